"""The debrief's legend: the radar's scale, and every mark that is drawn over it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from game.data.weather.reports import OK, ROUGH, WEATHER
from game.engine.canvas import Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect
from game.engine.theme import BODY, RADAR, RADAR_BANDS, Color
from game.flight.debrief import Debrief
from game.modes.fly.flight_marks import DASH, draw_bumps, draw_route
from game.modes.fly.radar import BAND_FLOORS, FORECAST_WIDTH
from game.views.markers import row_markers

_ROW, _SAMPLE_WIDTH, _SAMPLE_HEIGHT = 28, 28, 18
_BEFORE_WORDS, _BETWEEN_ENTRIES = 7, 18
_FIRST_ROUGH_BAND = BAND_FLOORS.index(0)
_REPORT_RADIUS = 8.0


def _line(color: Color, canvas: Canvas, rect: Rect, **style: float) -> None:
    draw_route(canvas, [(rect.x, rect.cy), (rect.right, rect.cy)], color, **style)


def _report(kind: int, canvas: Canvas, rect: Rect) -> None:
    place, held = np.array([rect.cx, rect.cy]), np.array([False])
    canvas.add("marker", row_markers(RADAR, WEATHER, place, np.array([kind]), held, _REPORT_RADIUS))


def _missed(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, RADAR_BANDS[_FIRST_ROUGH_BAND], 0)
    for cell in rect.grid(3, 2):
        canvas.dot(cell.cx, cell.cy, 2, RADAR.dot_edge)


def _false_alarm(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, canvas.theme.radar_ground, 0)
    for step in range(3):
        x = rect.x + step * (rect.w - rect.h) / 2
        canvas.line((x, rect.bottom), (x + rect.h, rect.y), color=canvas.theme.radar_stripes)


_SAMPLES: dict[str, Callable[[Canvas, Rect], None]] = {
    "your_forecast": partial(_line, RADAR.text, width=FORECAST_WIDTH),
    "missed": _missed,
    "false_alarm": _false_alarm,
    "your_route": partial(_line, RADAR.primary),
    "best_route": partial(_line, RADAR.teal, dash=DASH),
    "bumps": lambda canvas, rect: draw_bumps(canvas, (rect.cx, rect.cy)),
    "calm_report": partial(_report, OK),
    "rough_report": partial(_report, ROUGH),
}


def _marks_in(debrief: Debrief) -> list[str]:
    rough, warned, said = debrief.rough, debrief.warned, debrief.run.data.y
    is_drawn = {
        "your_forecast": warned.any() and not warned.all(),
        "missed": (rough & ~warned).any(),
        "false_alarm": (warned & ~rough).any(),
        "your_route": True,
        "best_route": debrief.best is not debrief.own,
        "bumps": len(debrief.shaken_at) > 0,
        "calm_report": (said == OK).any(),
        "rough_report": (said == ROUGH).any(),
    }
    return [key for key in _SAMPLES if is_drawn[key]]


class RadarLegend:
    """Entries follow each other like words, on as many rows as they need."""

    def __init__(self, words: Callable[[str], str], debrief: Debrief) -> None:
        self._scale = [words(key) for key in ("calm", "rough", "violent")]
        self._marks = _marks_in(debrief)
        self._names = [words(key) for key in self._marks]

    def _places(self, rect: Rect) -> list[Rect]:
        """Returns the scale's place, and then each entry's."""
        widths = [min(rect.w, _words_width(self._scale) + (len(RADAR_BANDS) + 1) * _SAMPLE_WIDTH)]
        widths += [_SAMPLE_WIDTH + _BEFORE_WORDS + text_width(name, BODY) for name in self._names]
        places, x, y = [], rect.x, rect.y
        for width in widths:
            if x > rect.x and x + width > rect.right:
                x, y = rect.x, y + _ROW
            places.append(Rect(x, y, width, _ROW))
            x += width + _BETWEEN_ENTRIES
        return places

    def height(self, width: float) -> float:
        return self._places(Rect(0, 0, width, 0))[-1].bottom

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        scale, *places = self._places(rect)
        draw_scale(canvas, scale, self._scale)
        for name, mark, place in zip(self._names, self._marks, places, strict=True):
            sample = place._replace(w=_SAMPLE_WIDTH).centred(_SAMPLE_WIDTH, _SAMPLE_HEIGHT)
            _SAMPLES[mark](canvas, sample)
            canvas.text(name, place.x + _SAMPLE_WIDTH + _BEFORE_WORDS, place.cy)


def draw_scale(canvas: Canvas, rect: Rect, words: Sequence[str]) -> None:
    """`words` are for calm, rough and violent air. The second stands where rough air begins."""
    calm = (canvas.theme.radar_ground, *RADAR_BANDS[:_FIRST_ROUGH_BAND])
    rough = RADAR_BANDS[_FIRST_ROUGH_BAND:]
    step, x = (rect.w - _words_width(words)) / len(calm + rough), rect.x
    for word, colors in zip(words, (calm, rough), strict=False):
        x += canvas.text(word, x, rect.cy) + _BEFORE_WORDS
        bar = Rect(x, rect.cy - _SAMPLE_HEIGHT / 2, step * len(colors), _SAMPLE_HEIGHT)
        canvas.box(bar.inset(-1), canvas.theme.line, 0)
        for color, cell in zip(colors, bar.grid(len(colors), 1), strict=True):
            canvas.veil(cell, color)
        x = bar.right + _BEFORE_WORDS * (2 if colors is calm else 1)
    canvas.text(words[-1], x, rect.cy)


def _words_width(words: Sequence[str]) -> float:
    return sum(text_width(word, BODY) + 2 * _BEFORE_WORDS for word in words)
