"""The plane, and the stars that it earns."""

import math

import numpy as np

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Point, Rect
from game.engine.theme import faded, mixed

# One wing and one tailplane, as (forward, outward).
_WINGS = (
    np.array([(0.3, 0), (-0.28, 1), (-0.46, 1), (-0.2, 0)]),
    np.array([(-0.62, 0), (-0.92, 0.42), (-1.02, 0.42), (-0.92, 0)]),
)
_STAR = np.array([(math.sin(n * math.pi / 5), -math.cos(n * math.pi / 5)) for n in range(10)])
_STAR[1::2] *= 0.46


def draw_plane(canvas: Canvas, at: Point, heading: float, bank: float, size: float) -> None:
    theme = canvas.theme
    forward = np.array([math.cos(heading), -math.sin(heading)]) * size
    left = np.array([forward[1], -forward[0]])
    place = np.array(at)
    # Twice: the first is an edge, which keeps the plane clear of whatever it flies over.
    for edge, color in ((size * 0.14, theme.dot_edge), (0, theme.text)):
        for side in (1, -1):
            span = side * (1 - 0.3 * abs(bank) - 0.14 * bank * side)  # the lower wing looks shorter
            shade = mixed(color, theme.dot_edge, max(0, 0.35 * bank * side))
            for wing in _WINGS:
                outline = place + wing[:, :1] * forward + wing[:, 1:] * left * span
                canvas.add("stroke", meshes.polygon(outline, outline.mean(axis=0), shade))
                if edge:
                    ring = np.vstack([outline, outline[0]])
                    canvas.add("stroke", meshes.strokes(ring, edge, shade, jagged=True))
        nose, tail = (tuple((place + forward * reach).tolist()) for reach in (0.85, -0.85))
        canvas.line(nose, tail, color=color, width=size * 0.3 + edge)


def draw_stars(canvas: Canvas, rect: Rect, stars: float) -> None:
    """A fraction is a star that is still popping in. Empty stars are outlines."""
    theme, radius = canvas.theme, min(rect.h / 2, rect.w / 6.6)
    for index in range(3):
        centre = np.array([rect.cx + (index - 1) * radius * 2.2, rect.cy + radius * 0.1])
        ring = centre + _STAR[[*range(10), 0]] * radius * 0.94
        canvas.add("stroke", meshes.strokes(ring, 1.6, faded(theme.muted, 0.7), jagged=True))
        if (grown := min(1, stars - index)) > 0:
            outline = centre + _STAR * radius * (grown + 2 * grown * (1 - grown))
            canvas.add("stroke", meshes.polygon(outline, centre, theme.primary))
