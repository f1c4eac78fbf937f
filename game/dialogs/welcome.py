"""The story, in a few seconds: reports come in, the air between is unknown, should we divert?"""

from collections.abc import Callable

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import GROW, Point, Rect, clamp, smoothstep
from game.engine.node import Overlay
from game.engine.theme import LARGE, Style, faded
from game.experiment.playback import Pace
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.teaching import texts
from game.views.aircraft import draw_plane
from game.views.data_map import DataMap, draw_legend, map_axes
from game.views.snapshot import Snapshot
from game.widgets.button import Button, show_row

_BEAT_SECONDS, _EPOCHS = 2.6, 150
_ROUTE = (np.array([-4.6, -3.2]), np.array([4.6, 1.0]))
_UNKNOWN = ((-2.3, 1.0), (1.7, 1.9), (0.4, -2.5), (-4.4, 4.3), (4.4, -4.3))


class Welcome(Overlay):
    id = "welcome"

    def __init__(
        self,
        ready: Callable[[], bool],
        lesson: Callable[[], object],
        seen: Callable[[], object],
        calm: bool,
    ) -> None:
        """With reduced motion, which is `calm`, the story is told at once."""
        self._ready, self._seen = ready, seen
        self._length = len(texts("guide")["welcome"]["beats"]) * _BEAT_SECONDS
        self._time = self._length if calm else 0.0
        self.run = Run(
            Settings(count=60, hidden=(8,), activation="tanh", optimizer="adam", rate=0.01, seed=23)
        )
        self._asked, self._pace, self._sky = False, Pace(_EPOCHS / _BEAT_SECONDS), DataMap()
        words = texts("guide")["welcome"]

        def onward() -> None:
            if self._answered:
                self.close()
                lesson()
            self._asked = True

        self._go = Button(
            "welcome.go",
            lambda: words["lesson" if self._answered else "train"],
            onward,
            kind="primary",
            style=Style("bold", 26),
            enabled=lambda: self._answered or not self._asked,
        )
        self._skip = Button(
            "welcome.skip",
            lambda: words["alone"] if self._answered else "Skip",
            self.close,
            style=LARGE,
        )

    @property
    def _answered(self) -> bool:
        return self.run.epoch >= _EPOCHS

    @property
    def _told(self) -> bool:
        return self._time >= 2.3 * _BEAT_SECONDS

    def _verdict(self) -> str:
        scores = Snapshot.of(self.run).stages_at(np.linspace(*_ROUTE, 60)).log_odds
        return texts("guide")["welcome"]["divert" if scores.max() >= 0 else "stay"]

    def closed(self) -> None:
        self._seen()

    def place(self, screen: Rect) -> Rect:
        return screen

    def press(self, at: Point) -> bool:
        self._time = (self._time // _BEAT_SECONDS + 1) * _BEAT_SECONDS
        return True

    def key(self, chord: str) -> bool:
        if chord not in ("return", "space", "pagedown"):
            return False
        return self._go.key("return") if self._told else self.press((0, 0))

    def tick(self, seconds: float) -> bool:
        telling, learning = self._time < self._length, self._asked and not self._answered
        self._time += seconds
        if learning and self._ready():
            self.run.train(self._pace.due(seconds))
        return telling or learning

    def draw(self, canvas: Canvas) -> None:
        theme, whole, beats = canvas.theme, self.rect, texts("guide")["welcome"]["beats"]
        beat = self._time / _BEAT_SECONDS
        canvas.card(whole, theme.ground, 0)
        stage = whole.inset(whole.h * 0.06)
        if stage.w > stage.h:
            sky, words = stage.centred(stage.h * 1.85, stage.h).columns(
                GROW, GROW, gap=stage.h * 0.07
            )
        else:
            sky, words = stage.rows(GROW, GROW, gap=30)
        self._draw_sky(canvas, sky.square(), beat)
        size = round(clamp(min(words.w / 19, words.h / 17), 20, 44))
        words = words.centred(words.w, size * 17)
        canvas.label("Clear Air", words._replace(h=size * 2), Style("bold", size * 1.5))
        line = words.moved(0, size * 3)
        for index, text in enumerate(beats):
            color = theme.gold if index == len(beats) - 1 else theme.text
            height = canvas.paragraph(
                text, line, Style("text", size), faded(color, smoothstep(4 * (beat - index)))
            )
            line = line.moved(0, height + size * 0.6)
        if self._answered:
            canvas.paragraph(self._verdict(), line, Style("bold", size), theme.orange)
        buttons = [self._go, self._skip] if self._told else [self._skip]
        show_row(self, canvas, words.trim(top=words.h - 64), buttons, 0.0, 14)

    def _draw_sky(self, canvas: Canvas, rect: Rect, beat: float) -> None:
        theme, axes, count = canvas.theme, map_axes(rect), len(self.run.data)
        canvas.card(rect, theme.panel)
        if (run := self.run).epoch:
            self._sky.draw_forecast(canvas, rect, Snapshot.of(run), min(1, run.epoch / 10))
        self._sky.draw_reports(
            canvas,
            rect,
            self.run.data,
            1.3 * (6 * (1.3 * beat - np.arange(count) / count)).clip(0, 1),
        )
        draw_legend(canvas, rect.inset(20, 12)._replace(h=30), self.run.data.schema, held=False)
        for index, place in enumerate(() if run.epoch else _UNKNOWN):
            color = faded(theme.muted, smoothstep(4 * (beat - 1) - 0.5 * index))
            canvas.text("?", *axes.place(*place), Style("bold", round(rect.w / 12)), color, CENTRE)
        if beat > 2:
            start, end = _ROUTE
            here = start + (end - start) * 0.17 * smoothstep(min(1, beat - 2))
            canvas.add("stroke", meshes.strokes(axes.places([here, end]), 4, theme.gold, 9))
            draw_plane(canvas, axes.place(*here), 0.43, 0, rect.w / 24)
