"""The story, in a few seconds: reports come in, the air between is unknown, should we divert?"""

from collections.abc import Callable

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, LEFT, Canvas
from game.engine.geometry import GROW, Point, Rect, clamp, smoothstep
from game.engine.node import Overlay
from game.engine.theme import LARGE, Style, faded
from game.experiment.playback import Pace
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.slicing import WEATHER_MAP
from game.texts import texts
from game.views.aircraft import draw_plane
from game.views.data_map import DataMap
from game.views.graticule import map_axes
from game.views.legend import draw_short_legend
from game.views.snapshot import Snapshot
from game.widgets.button import Button, show_row

_BEAT_SECONDS, _EPOCHS = 2.6, 150
_SETTINGS = Settings(count=60, hidden=(8,), activation="tanh", optimizer="adam", rate=0.01, seed=23)
_ROUTE = (np.array([-4.6, -3.2]), np.array([4.6, 1.0]))
_UNKNOWN = ((-2.3, 1.0), (1.7, 1.9), (0.4, -2.5), (-4.4, 4.3), (4.4, -4.3))
_TOLD_BEAT, _FADES_PER_BEAT, _FADE_IN_EPOCHS = 2.3, 4, 10
_ARRIVALS_PER_BEAT, _GROWTH_RATE, _DOT_SCALE = 1.3, 6, 1.3
_MARGIN, _WIDEST_STAGE, _COLUMN_GAP = 0.06, 1.85, 0.07  # as shares of the height
_TYPE_RANGE, _ROW_GAP, _BUTTON_HEIGHT, _BUTTON_GAP = (20, 44), 30, 64, 14
_TEXT_WIDTH, _TEXT_HEIGHT, _TITLE_SIZE, _TITLE_ROOM, _BEAT_GAP = 19, 17, 1.5, 3, 0.6  # type sizes
_GO_STYLE, _LEGEND_INSET, _LEGEND_HEIGHT = Style("bold", 26), (20, 12), 30
_MARKS_ACROSS, _PLANES_ACROSS = 12, 24  # how many would span the sky
_ROUTE_SAMPLES, _ROUTE_LINE, _ROUTE_DASH, _FLOWN, _HEADING = 60, 4, 9, 0.17, 0.43


class Welcome(Overlay):
    """Tells the story a beat at a time over the whole screen, then trains a net to answer it."""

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
        self.run = Run(_SETTINGS)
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
            style=_GO_STYLE,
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
        return self._time >= _TOLD_BEAT * _BEAT_SECONDS

    def _verdict(self) -> str:
        scores = Snapshot.of(self.run).stages_at(np.linspace(*_ROUTE, _ROUTE_SAMPLES)).log_odds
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
        stage = whole.inset(whole.h * _MARGIN)
        if stage.w > stage.h:
            stage = stage.centred(stage.h * _WIDEST_STAGE, stage.h)
            sky, words = stage.columns(GROW, GROW, gap=stage.h * _COLUMN_GAP)
        else:
            sky, words = stage.rows(GROW, GROW, gap=_ROW_GAP)
        self._draw_sky(canvas, sky.square(), beat)
        size = round(clamp(min(words.w / _TEXT_WIDTH, words.h / _TEXT_HEIGHT), *_TYPE_RANGE))
        words = words.centred(words.w, size * _TEXT_HEIGHT)
        canvas.label("Clear Air", words._replace(h=size * 2), Style("bold", size * _TITLE_SIZE))
        line = words.moved(0, size * _TITLE_ROOM)
        for index, text in enumerate(beats):
            color = theme.gold if index == len(beats) - 1 else theme.text
            color = faded(color, smoothstep(_FADES_PER_BEAT * (beat - index)))
            height = canvas.paragraph(text, line, Style("text", size), color)
            line = line.moved(0, height + size * _BEAT_GAP)
        if self._answered:
            canvas.paragraph(self._verdict(), line, Style("bold", size), theme.orange)
        buttons = [self._go, self._skip] if self._told else [self._skip]
        foot = words.trim(top=words.h - _BUTTON_HEIGHT)
        show_row(self, canvas, foot, buttons, LEFT, _BUTTON_GAP)

    def _draw_sky(self, canvas: Canvas, rect: Rect, beat: float) -> None:
        theme, axes, run = canvas.theme, map_axes(rect), self.run
        canvas.card(rect, theme.panel)
        if run.epoch:
            strength = min(1, run.epoch / _FADE_IN_EPOCHS)
            self._sky.draw_forecast(canvas, rect, Snapshot.of(run), strength)
        ages = _ARRIVALS_PER_BEAT * beat - np.arange(len(run.data)) / len(run.data)
        sizes = _DOT_SCALE * (_GROWTH_RATE * ages).clip(0, 1)
        self._sky.draw_rows(canvas, rect, WEATHER_MAP, run.data, sizes)
        legend = rect.inset(*_LEGEND_INSET)._replace(h=_LEGEND_HEIGHT)
        draw_short_legend(canvas, legend, run.data.schema)
        if not run.epoch:
            style = Style("bold", round(rect.w / _MARKS_ACROSS))
            for index, place in enumerate(_UNKNOWN):
                color = faded(theme.muted, smoothstep(_FADES_PER_BEAT * (beat - 1) - 0.5 * index))
                canvas.text("?", *axes.place(*place), style, color, CENTRE)
        if beat > 2:
            start, end = _ROUTE
            here = start + (end - start) * _FLOWN * smoothstep(min(1, beat - 2))
            ahead = axes.places([here, end])
            canvas.add("stroke", meshes.strokes(ahead, _ROUTE_LINE, theme.gold, _ROUTE_DASH))
            draw_plane(canvas, axes.place(*here), _HEADING, 0, rect.w / _PLANES_ACROSS)
