"""A number's forecast against its truth. A perfect net puts every row on the diagonal."""

import numpy as np

from game.data.dataset import Dataset
from game.data.map import EDGE
from game.data.overview import Axis
from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import abridged, text_width
from game.engine.geometry import Rect
from game.engine.theme import CLEAR, ROW_GAP, SMALL_GAP, THIN_LINE, TICK, TICK_INSET
from game.views import Array
from game.views.markers import dot_radius
from game.widgets.axes import Axes
from game.widgets.figures import ticks

SHORTEST_SCATTER = 190
_MARGINS, _MOST_DOTS, _DIAGONAL_DASH, _DOT_SCALE, _TICKS = (26, 14, 48), 500, 5, 0.8, 8


def draw_scatter(
    canvas: Canvas, rect: Rect, axis: Axis, data: Dataset, answers: Array, held: bool
) -> Axes:
    """Of the held-out rows, or of the training rows."""
    theme, low, high = canvas.theme, axis.value_at(-EDGE), axis.value_at(EDGE)
    left = max(text_width(label, TICK) for _, label in ticks(low, high, _TICKS)) + ROW_GAP
    axes = Axes(rect.trim(left, *_MARGINS).square(), low, high, low, high)
    axes.draw_ticks(canvas)
    perfect, plot = axes.places([(low, low), (high, high)]), axes.rect
    canvas.add("stroke", meshes.strokes(perfect, THIN_LINE, theme.muted, _DIAGONAL_DASH))
    rows = np.flatnonzero(data.held == held)
    rows = rows[:: len(rows) // _MOST_DOTS + 1]
    places = axes.curve(data.targets[rows].clip(low, high), answers[rows].clip(low, high))
    radius = _DOT_SCALE * dot_radius(plot, len(rows))
    fill, edge = (CLEAR, theme.teal) if held else (theme.violet, theme.panel)
    canvas.add("marker", meshes.markers(places, radius, meshes.CIRCLE, fill, edge, radius / 3))
    canvas.text("forecast", plot.x, plot.y - TICK_INSET - SMALL_GAP, TICK, theme.muted)
    truth, foot = abridged(f"true {axis.name}", TICK, plot.w), plot.bottom + _MARGINS[2]
    canvas.text(truth, plot.cx, foot - TICK_INSET, TICK, theme.muted, CENTRE)
    return axes
