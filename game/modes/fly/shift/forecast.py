"""A forecast and its reports, on a map."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec.structs import astuple

from game.data.weather.reports import ROUGH, class_of
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.gpu import Sheet
from game.engine.theme import Theme
from game.experiment.measures import log_odds_at
from game.flight.shift.airspace import Airspace
from game.flight.shift.region import GRID
from game.flight.shift.state import STEPS_A_SECOND, Report
from game.views import Array
from game.widgets.axes import Axes

_SUREST, _DISAGREEMENT = 1e-4, 0.45
_FINER = 2  # samples of the texture in a cell of the grid
_NEAR_THE_LINE = 0.5  # in log-odds: the outline has a width
_STRIPES_ACROSS, _CLOSEST_STRIPES = 120, 10
_MOST_DRAWN, _FAINTEST, _FADE_SECONDS = 900, 0.22, 120
_ROUGH_SIZE, _REPORT_EDGE = 1.25, 1.2


def field_of(airspace: Airspace, doubt: Array | float = 0.0) -> Array:
    """[channel, row, column]: above 0 where it is rough, where it is closed, and in doubt."""
    chances = np.array([airspace.chances, airspace.risks]).clip(_SUREST, 1 - _SUREST)
    rough, closed = np.log(chances / (1 - chances))
    level = log_odds_at(airspace.caution)
    doubted = np.broadcast_to(doubt, rough.shape) - _DISAGREEMENT
    return np.array([rough - max(0, level), closed - level, doubted])


@cache
def _stretcher(count: int, finer: int) -> Array:
    """A matrix that puts a smooth curve through `count` samples, by cubic convolution."""
    places = np.arange((count - 1) * finer + 1) / finer
    gaps = np.abs(places[:, None] - np.arange(count))
    weights = np.where(
        gaps < 1, (1.5 * gaps - 2.5) * gaps**2 + 1, -0.5 * (gaps - 1) * (gaps - 2) ** 2
    )
    weights[gaps >= 2] = 0
    return (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


def smoothed(field: Array, finer: int) -> Array:
    return (
        _stretcher(GRID.rows, finer) @ field.astype(np.float32) @ _stretcher(GRID.columns, finer).T
    )


def _in_every_corner(points: Array) -> Array:
    """For each cell of the grid."""
    return points[1:, 1:] & points[1:, :-1] & points[:-1, 1:] & points[:-1, :-1]


class Stripes:
    def __init__(self) -> None:
        self._sheet = Sheet(4, "f4")

    def draw(self, canvas: Canvas, axes: Axes, field: Array) -> None:
        theme, fine = canvas.theme, smoothed(field, _FINER)
        rough, closed, doubted = field
        no_doubt = doubted < 0
        open_air, bold, faint = (
            _in_every_corner(no_doubt & points)
            for points in (
                (rough < -_NEAR_THE_LINE) & (closed < -_NEAR_THE_LINE / 8),
                rough > _NEAR_THE_LINE,
                (rough < -_NEAR_THE_LINE) & (closed > _NEAR_THE_LINE / 8),
            )
        )
        margin = 0.5 / np.array(fine.shape[:0:-1])
        uniforms = {
            "field": self._sheet.upload(canvas.gpu, np.dstack([*fine, fine[0]])),
            "stripe_color": theme.warning,
            "line_color": theme.orange_dot,
            "doubt_color": theme.violet,
            "spacing": max(_CLOSEST_STRIPES, axes.rect.w / _STRIPES_ACROSS),
        }
        parts = (
            ("stripes", ~(open_air | bold | faint), 0),
            ("plain_stripes", bold, 1),
            ("plain_stripes", faint, 0),
        )
        for kind, cells, boldness in parts:
            patches = meshes.patches(cells, axes.rect, margin).tobytes()
            canvas.add(kind, patches, {**uniforms, "boldness": boldness})


def report_markers(
    theme: Theme, places: Array, is_rough: Array, radius: float, opacity: Array | float = 1
) -> bytes:
    fills, edges = (
        np.where(is_rough[:, None], theme.orange_dot, theme.blue_dot),
        np.tile(theme.dot_edge, (len(places), 1)),
    )
    fills[:, 3] = edges[:, 3] = opacity
    shapes = np.where(is_rough, meshes.DIAMOND, meshes.CIRCLE)
    radii = radius * np.where(is_rough, _ROUGH_SIZE, 1)
    return meshes.markers(places, radii, shapes, fills, edges, _REPORT_EDGE)


def fading_reports(
    theme: Theme, axes: Axes, reports: Sequence[Report], time: float, memory: float, radius: float
) -> bytes:
    rows = np.reshape([astuple(report) for report in reports[-_MOST_DRAWN:]], (-1, 4))
    ages = (time - rows[:, 2] / STEPS_A_SECOND) / min(memory, _FADE_SECONDS)
    opacity = _FAINTEST + (1 - _FAINTEST) * (1 - ages.clip(0, 1))
    return report_markers(
        theme, axes.places(rows[:, :2]), class_of(rows[:, 3]) == ROUGH, radius, opacity
    )
