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
_STAR_COUNT, _STAR_LINE, _STAR_LINE_OPACITY = 3, 1.6, 0.7
_STAR_PITCH, _STAR_DROP, _STAR_OUTLINE = 2.2, 0.1, 0.94  # in star radii
_EDGE, _BODY_WIDTH, _BODY_REACH = 0.14, 0.3, 0.85  # in wing lengths
_FORESHORTENING, _DIP, _WING_SHADE = 0.3, 0.14, 0.35  # at full bank


def draw_plane(canvas: Canvas, at: Point, heading: float, bank: float, size: float) -> None:
    theme = canvas.theme
    forward = np.array([math.cos(heading), -math.sin(heading)]) * size
    left = np.array([forward[1], -forward[0]])
    place = np.array(at)
    # Twice: the first is an edge, which keeps the plane clear of whatever it flies over.
    for edge, color in ((size * _EDGE, theme.dot_edge), (0, theme.text)):
        for side in (1, -1):
            # The lower wing looks shorter.
            span = side * (1 - _FORESHORTENING * abs(bank) - _DIP * bank * side)
            shade = mixed(color, theme.dot_edge, max(0, _WING_SHADE * bank * side))
            for wing in _WINGS:
                outline = place + wing[:, :1] * forward + wing[:, 1:] * left * span
                canvas.add("stroke", meshes.polygon(outline, outline.mean(axis=0), shade))
                if edge:
                    ring = np.vstack([outline, outline[0]])
                    canvas.add("stroke", meshes.strokes(ring, edge, shade, jagged=True))
        body = forward * _BODY_REACH
        nose, tail = tuple((place + body).tolist()), tuple((place - body).tolist())
        canvas.line(nose, tail, color=color, width=size * _BODY_WIDTH + edge)


def draw_stars(canvas: Canvas, rect: Rect, stars: float) -> None:
    """Draws a rating. A fraction is a star that is still popping in."""
    theme, radius = canvas.theme, min(rect.h / 2, rect.w / (_STAR_COUNT * _STAR_PITCH))
    for index in range(_STAR_COUNT):
        x = rect.cx + (index - 1) * radius * _STAR_PITCH
        centre = np.array([x, rect.cy + radius * _STAR_DROP])
        ring = centre + np.vstack([_STAR, _STAR[0]]) * radius * _STAR_OUTLINE
        color = faded(theme.muted, _STAR_LINE_OPACITY)
        canvas.add("stroke", meshes.strokes(ring, _STAR_LINE, color, jagged=True))
        grown = min(1, stars - index)
        if grown > 0:
            outline = centre + _STAR * radius * (grown + 2 * grown * (1 - grown))
            canvas.add("stroke", meshes.polygon(outline, centre, theme.primary))
