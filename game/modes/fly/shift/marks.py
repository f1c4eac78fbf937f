"""Small drawings that several parts of Shift use."""

import math

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Point, Rect
from game.engine.theme import STRONG, Color, Theme, faded

_AIRPORT_COLORS = (5, 1, 2, 9, 0, 7)  # of the theme's classes: none is like rough air or gold
_PLATE_OPACITY, _PLATE_RADIUS = 0.9, 18
_AIRPORT_EDGE, _LETTERED_FROM = 0.2, 14  # a share of the radius; a radius
_ARC_POINTS = 40
_CUP = np.array([(-0.8, -0.7), (0.5, -0.7), (0.36, 0.8), (-0.66, 0.8)])
_HANDLE = (0.48, -0.05) + 0.42 * np.array(
    [(math.sin(a), math.cos(a)) for a in np.linspace(0, math.pi, 9)]
)
_CUP_LINE, _DROPS = 0.15, ((-1.25, 0.95), (-1.6, 0.75), (-0.85, 1.1))


def airport_color(theme: Theme, airport: int) -> Color:
    return theme.classes[_AIRPORT_COLORS[airport]]


def draw_plate(canvas: Canvas, rect: Rect, color: Color | None = None) -> None:
    """What controls stand on. Planes show faintly through it."""
    canvas.layer()
    canvas.box(rect, faded(color or canvas.theme.panel, _PLATE_OPACITY), _PLATE_RADIUS)


def draw_airport(canvas: Canvas, at: Point, radius: float, index: int, name: str) -> None:
    color = airport_color(canvas.theme, index)
    canvas.dot(*at, radius, canvas.theme.ground, color, _AIRPORT_EDGE * radius)
    if radius >= _LETTERED_FROM:
        canvas.text(name[0], *at, STRONG, color, CENTRE)


def draw_arc(
    canvas: Canvas, at: Point, radius: float, share: float, color: Color, width: float
) -> None:
    """Clockwise from the top."""
    angles = np.linspace(0, math.tau * share, _ARC_POINTS)
    arc = at + radius * np.column_stack([np.sin(angles), -np.cos(angles)])
    canvas.add("stroke", meshes.strokes(arc, width, color))


def draw_cup(canvas: Canvas, at: Point, size: float, spilled: float) -> None:
    """From 0, full, it tips over and empties, to 1."""
    theme, tilt = canvas.theme, -1.3 * math.sin(math.pi * spilled)
    turn = size * np.array([(math.cos(tilt), math.sin(tilt)), (-math.sin(tilt), math.cos(tilt))])
    color = theme.line if spilled >= 1 else theme.warning if spilled else theme.text
    body = at + _CUP @ turn
    if spilled < 1 / 2:
        canvas.add("stroke", meshes.band(body[:2], body[:1:-1], color))
    canvas.line(*map(tuple, body[[0, 1, 2, 3, 0]].tolist()), color=color, width=size * _CUP_LINE)
    canvas.add("stroke", meshes.strokes(at + _HANDLE @ turn, size * _CUP_LINE, color))
    if 0 < spilled < 1:
        for x, y in (at + size * np.multiply(_DROPS, (1, 2 * spilled))).tolist():
            canvas.dot(x, y, size * _CUP_LINE, color)
