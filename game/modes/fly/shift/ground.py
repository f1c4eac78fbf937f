"""Land and sea. They are only scenery."""

import numpy as np

from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.engine.theme import mixed
from game.flight.shift.region import EAST, NORTH, airports_of
from game.flight.storms import ripples
from game.net.chance import stream
from game.views import Array
from game.widgets.axes import Axes

_HILLS = ((6.5, 0.5), (2.8, 0.3), (1.2, 0.13), (0.5, 0.05), (0.22, 0.018))  # km, and height
_SEA_LEVEL, _AIRPORT_HEIGHT, _AIRPORT_KM = 0.22, 0.45, 0.75
_SAMPLES = 36_000
_LAND_SHADE = 0.22


def axes_in(rect: Rect) -> Axes:
    """The whole region, as large as it fits."""
    width = max(1, min(rect.w, rect.h * EAST / NORTH))
    return Axes(rect.centred(width, width * NORTH / EAST), -EAST, EAST, -NORTH, NORTH)


def _heights(code: int, rect: Rect) -> Array:
    """Over all of `rect`, which may reach beyond the region."""
    km = 2 * EAST / axes_in(rect).rect.w
    columns = max(2, round((_SAMPLES * rect.w / max(1, rect.h)) ** 0.5))
    lines = (
        km * side * np.linspace(-0.5, 0.5, count, dtype=np.float32)
        for side, count in ((rect.w, columns), (rect.h, max(2, _SAMPLES // columns)))
    )
    points = np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2)
    hills = ripples(_HILLS, stream(code, "land"))
    heights = hills(points) - _SEA_LEVEL
    for _, place in airports_of(code):
        lacking = max(0, _AIRPORT_HEIGHT + _SEA_LEVEL - hills(np.array([place]))[0])
        heights += lacking * np.exp(-((points - place) ** 2).sum(axis=1) / _AIRPORT_KM**2)
    return heights.reshape(-1, columns)


class Ground:
    def __init__(self) -> None:
        self._heights, self._picture = Sheet(1, "f4"), Sheet()

    def draw(self, canvas: Canvas, rect: Rect, code: int, radius: float = 0) -> None:
        theme, shape = canvas.theme, (code, round(rect.w / max(1, rect.h), 2))
        if self._heights.holds != shape:
            self._heights.upload(canvas.gpu, _heights(code, rect), shape)
        uniforms = {
            "heights": self._heights.texture,
            "samples": self._heights.texture.size,
            "sea_color": theme.radar_ground,
            "land_color": mixed(theme.radar_ground, theme.radar_stripes, _LAND_SHADE),
            "coast_color": theme.radar_stripes,
        }
        canvas.cached(
            self._picture, rect, shape, lambda inner: inner.picture("land", rect, uniforms, radius)
        )
