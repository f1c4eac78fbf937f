"""The plane, and the stars that it earns."""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Point, Rect
from game.engine.theme import faded

_STAR = np.array([(math.sin(n * math.pi / 5), -math.cos(n * math.pi / 5)) for n in range(10)])
_STAR[1::2] *= 0.46
_STAR_COUNT, _STAR_LINE, _STAR_LINE_OPACITY = 3, 1.6, 0.7
_STAR_PITCH, _STAR_DROP, _STAR_OUTLINE = 2.2, 0.1, 0.94  # in star radii


def planes(
    places: ArrayLike, headings: ArrayLike, banks: ArrayLike, span: ArrayLike, fill: ArrayLike,
    edge: ArrayLike,
) -> bytes:  # fmt: skip
    """For the plane program. `span` is the length of a wing."""
    packed = np.empty(np.size(headings), meshes.PLANE)
    packed["centre"], packed["heading"], packed["bank"] = places, headings, banks
    packed["span"], packed["fill"], packed["edge"] = span, fill, edge
    return packed.tobytes()


def draw_plane(canvas: Canvas, at: Point, heading: float, bank: float, size: float) -> None:
    canvas.add("plane", planes(at, heading, bank, size, canvas.theme.text, canvas.theme.dot_edge))


def draw_star(canvas: Canvas, at: Point, radius: float, grown: float) -> None:
    """Draws an empty star at 0, and a full one at 1. In between it is popping in."""
    theme, centre = canvas.theme, np.array([at[0], at[1] + radius * _STAR_DROP])
    ring = centre + np.vstack([_STAR, _STAR[0]]) * radius * _STAR_OUTLINE
    color = faded(theme.muted, _STAR_LINE_OPACITY)
    canvas.add("stroke", meshes.strokes(ring, _STAR_LINE, color, jagged=True))
    if grown > 0:
        outline = centre + _STAR * radius * (grown + 2 * grown * (1 - grown))
        canvas.add("stroke", meshes.polygon(outline, centre, theme.primary))


def draw_stars(canvas: Canvas, rect: Rect, stars: float) -> None:
    """Draws a rating. A fraction is a star that is still popping in."""
    radius = min(rect.h / 2, rect.w / (_STAR_COUNT * _STAR_PITCH))
    for index in range(_STAR_COUNT):
        x = rect.cx + (index - 1) * radius * _STAR_PITCH
        draw_star(canvas, (x, rect.cy), radius, min(1, stars - index))
