"""The story, in a few seconds: reports come in, the air between is unknown, should we divert?"""

from collections.abc import Callable

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import GROW, Point, Rect, clamp, smoothstep
from game.engine.node import Overlay
from game.engine.theme import Style, faded
from game.experiment.conditions import reports_for
from game.experiment.settings import Settings
from game.pictures.aircraft import draw_plane
from game.pictures.sky_map import SkyMap, draw_legend, map_axes
from game.teaching import texts
from game.widgets.button import Button, show_row

_BEAT_SECONDS = 2.6
_UNKNOWN = ((-2.3, 1.0), (1.7, 1.9), (0.4, -2.5), (-4.4, 4.3), (4.4, -4.3))


class Welcome(Overlay):
    id = "welcome"

    def __init__(self, train: Callable[[], object], seen: Callable[[], object]) -> None:
        self._seen, self._time = seen, 0.0
        self._reports, self._sky = reports_for(Settings(count=60, seed=4)), SkyMap()

        def begin() -> None:
            self.close()
            train()

        self._go = Button(
            "welcome.go",
            texts("guide")["welcome"]["next"],
            begin,
            kind="primary",
            style=Style("bold", 26),
        )
        self._skip = Button("welcome.skip", "Skip", self.close, style=Style("text", 22))

    def closed(self) -> None:
        self._seen()

    def place(self, screen: Rect) -> Rect:
        return screen

    def press(self, at: Point) -> bool:
        self._time = (self._time // _BEAT_SECONDS + 1) * _BEAT_SECONDS
        return True

    def key(self, chord: str) -> bool:
        return self._go.key(chord) or (chord == "pagedown" and self.press((0, 0)))

    def draw(self, canvas: Canvas) -> None:
        theme, whole, beats = canvas.theme, self.rect, texts("guide")["welcome"]["beats"]
        self._time += canvas.frame.dt
        beat = len(beats) if canvas.frame.calm else self._time / _BEAT_SECONDS
        if beat < len(beats):
            canvas.again()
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
        buttons = [self._go, self._skip] if beat >= len(beats) - 0.7 else [self._skip]
        show_row(self, canvas, words.trim(top=words.h - 64), buttons, 0.0, 14)

    def _draw_sky(self, canvas: Canvas, rect: Rect, beat: float) -> None:
        theme, axes, count = canvas.theme, map_axes(rect), len(self._reports)
        canvas.card(rect, theme.panel)
        self._sky.draw_reports(
            canvas,
            rect,
            self._reports,
            1.3 * (6 * (1.3 * beat - np.arange(count) / count)).clip(0, 1),
        )
        draw_legend(canvas, rect.inset(20, 12)._replace(h=30), self._reports.units, held=False)
        for index, place in enumerate(_UNKNOWN):
            color = faded(theme.muted, smoothstep(4 * (beat - 1) - 0.5 * index))
            canvas.text("?", *axes.place(*place), Style("bold", round(rect.w / 12)), color, CENTRE)
        if beat > 2:
            start, end = np.array([-4.6, -3.6]), np.array([4.6, 0.6])
            here = start + (end - start) * 0.17 * smoothstep(min(1, beat - 2))
            canvas.add("stroke", meshes.strokes(axes.places([here, end]), 4, theme.gold, 9))
            draw_plane(canvas, axes.place(*here), 0.43, 0, rect.w / 24)
