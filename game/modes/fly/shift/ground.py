"""Land and sea. They are only scenery."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.engine.motion import Memo
from game.engine.theme import Color, Theme, mixed
from game.flight.shift.region import EAST, NORTH, airports_of
from game.flight.storms import ripples
from game.net.chance import stream
from game.views import Array
from game.widgets.axes import Axes

_HILLS = ((6.5, 0.5), (2.8, 0.3), (1.2, 0.13), (0.5, 0.05), (0.22, 0.018))  # km, and height
_SEA_LEVEL, _AIRPORT_HEIGHT, _AIRPORT_KM = 0.22, 0.45, 0.75
_CELLS, _FINER = 8160, 2  # the patches are runs of cells, each so many samples across
_DEPTH_LINE, _LINE_REACH = -0.3, 0.004
_LAND_SHADE = 0.22


def axes_in(rect: Rect) -> Axes:
    """The whole region, as large as it fits."""
    width = max(1, min(rect.w, rect.h * EAST / NORTH))
    return Axes(rect.centred(width, width * NORTH / EAST), -EAST, EAST, -NORTH, NORTH)


@lru_cache(maxsize=4)
def _heights(code: int, aspect: float) -> Array:
    """Over a picture of this shape, which may reach beyond the region. Above 0 is land."""
    half = max(NORTH, EAST / aspect)
    rows = max(1, round((_CELLS / aspect) ** 0.5))
    across, up = (np.linspace(-half, half, _FINER * n + 1) for n in (max(1, _CELLS // rows), rows))
    points = np.stack(np.meshgrid(aspect * across, up), axis=-1).reshape(-1, 2)
    hills = ripples(_HILLS, stream(code, "land"))
    heights = hills(points) - _SEA_LEVEL
    for _, place in airports_of(code):
        lacking = max(0, _AIRPORT_HEIGHT + _SEA_LEVEL - hills(np.array([place]))[0])
        heights += lacking * np.exp(-((points - place) ** 2).sum(axis=1) / _AIRPORT_KM**2)
    return heights.reshape(len(up), len(across))


def _aspect(rect: Rect) -> float:
    return round(max(1, rect.w) / max(1, rect.h), 2) or 1


def _colors(theme: Theme) -> tuple[Color, Color]:
    """Of the sea and of the land."""
    return theme.radar_ground, mixed(theme.radar_ground, theme.radar_stripes, _LAND_SHADE)


def draw_ground(canvas: Canvas, rect: Rect, code: int, radius: float = 0) -> None:
    """Too slow for every frame: see `Ground`."""
    heights, (sea, land) = (
        Sheet(1, "f4").upload(canvas.gpu, _heights(code, _aspect(rect))),
        _colors(canvas.theme),
    )
    uniforms = {
        "heights": heights,
        "samples": heights.size,
        "depth": _DEPTH_LINE,
        "sea_color": sea,
        "land_color": land,
        "coast_color": canvas.theme.radar_stripes,
    }
    canvas.picture("land", rect, uniforms, radius)


def _parts(heights: Array, rect: Rect, scale: float, theme: Theme) -> tuple[bytes, bytes]:
    """Flats for inland, and patches for the cells that a line runs through."""
    cells = sliding_window_view(heights, (_FINER + 1,) * 2)[::_FINER, ::_FINER]
    low, high = cells.min(axis=(2, 3)) - _LINE_REACH, cells.max(axis=(2, 3)) + _LINE_REACH
    lined = np.any([(low < level) & (level < high) for level in (0, _DEPTH_LINE)], axis=0)
    runs = meshes.patches(~lined & (low >= 0), rect)
    flats = np.empty(len(runs), meshes.FLAT)
    flats["corner"], flats["size"] = scale * runs["corner"], scale * runs["size"]
    flats["color"] = _colors(theme)[1]
    return flats.tobytes(), meshes.patches(lined, rect).tobytes()


class Ground:
    """Draws the ground once, and then copies only what is not of one colour."""

    def __init__(self) -> None:
        self._picture = Sheet()
        self._parts: Memo[tuple[bytes, bytes]] = Memo()

    def draw(self, canvas: Canvas, rect: Rect, code: int) -> None:
        canvas.fill(self._picture, rect, code, lambda inner: draw_ground(inner, rect, code))
        key = (code, rect, canvas.frame.scale, canvas.theme)
        flats, patches = self._parts.get(
            key, lambda: _parts(_heights(code, _aspect(rect)), *key[1:])
        )
        if rect == canvas.bounds:
            canvas.background = canvas.theme.radar_ground
        else:
            canvas.card(rect, canvas.theme.radar_ground, 0)
        canvas.add("flat", flats)
        canvas.add("patch", patches, {"image": self._picture.texture})
