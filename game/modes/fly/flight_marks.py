"""Routes and bumps. Each has a dark edge, so that it can be read over any weather."""

import numpy as np
from numpy.typing import ArrayLike

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.theme import RADAR, Color

DASH = 7
ROUTE_WIDTH, _EDGE_WIDTH = 3.5, 3.2
_CROSS, _CROSS_WIDTH = 5.5 * np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]), 2.2


def draw_route(
    canvas: Canvas, line: ArrayLike, color: Color, dash: float = 0, width: float = ROUTE_WIDTH
) -> None:
    canvas.add("stroke", meshes.strokes(line, width + _EDGE_WIDTH, RADAR.dot_edge, dash))
    canvas.add("stroke", meshes.strokes(line, width, color, dash))


def draw_bumps(canvas: Canvas, places: ArrayLike) -> None:
    """Draws a cross at each place, since circles and diamonds are reports."""
    arms = np.reshape(places, (-1, 1, 1, 2)) + _CROSS
    draw_route(canvas, arms.reshape(-1, 2, 2), RADAR.text, width=_CROSS_WIDTH)
