"""Rows as marks: a colour and a shape for each class, hollow if held out, counted if stacked."""

from typing import Any, NamedTuple

import numpy as np

from game.data.schema import Schema
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect
from game.engine.theme import CLEAR, TICK, Color, Theme, faded
from game.views import Array
from game.views.palette import palette_for, ramp_colors

_SMALLEST_DOT, _LARGEST_DOT, _BASE_DOT, _WIDTH_PER_DOT_RADIUS = 1.5, 8.5, 2.2, 140
_CROWD, _CROWD_SHRINKING = 300, 0.3  # beyond this many, dots shrink by this power of their count
_SMALLEST_EDGED = 3
_DOT_EDGE, _HOLLOW_EDGE, _HOLLOW_OPACITY = 0.2, 0.3, 0.35  # edges are shares of the radius
_RING_WIDTH, _RING_CASING, _THIN_RING = 3, 1.2, 1.8
_STACK_GROWTH, _LARGEST_STACK, _STACK_SPREAD = 0.2, 1.8, 0.9  # a power of the count; in radii
_MOST_COUNTS, _COUNT_GAP, _COUNT_PADDING, _TALL_STACK = 40, 1.0, 5, 4


def dot_radius(rect: Rect, count: int) -> float:
    roomy = min(_LARGEST_DOT, _BASE_DOT + rect.w / _WIDTH_PER_DOT_RADIUS)
    return max(_SMALLEST_DOT, roomy * min(1, (_CROWD / max(1, count)) ** _CROWD_SHRINKING))


def row_markers(
    theme: Theme, schema: Schema, places: Array, y: Array, held: Array, radius: Any
) -> bytes:
    """`y` is each row's class, or its standardised number."""
    hollow, outline = held[:, None], np.array(theme.dot_edge)
    if not schema.task.is_number:
        palette = palette_for(theme, schema)
        color, shapes = np.array(palette.dots)[y], np.array(palette.shapes)[y]
    elif len(schema.columns) == 1:  # its height already shows the number
        color, shapes = np.where(hollow, theme.teal, theme.text), np.array(meshes.CIRCLE)
    else:  # the colour is the map's own, so the edge has to tell them apart
        color, outline = ramp_colors(theme, y), np.where(hollow, theme.teal, theme.text)
        shapes, hollow = held * meshes.DIAMOND, np.zeros_like(hollow)
    fill = np.where(hollow, faded(theme.dot_edge, _HOLLOW_OPACITY), color)
    solid_edge = _DOT_EDGE if np.max(radius, initial=0) > _SMALLEST_EDGED else 0.0
    border = np.where(hollow[:, 0], _HOLLOW_EDGE, solid_edge) * radius
    return meshes.markers(places, radius, shapes, fill, np.where(hollow, color, outline), border)


def draw_class_mark(
    canvas: Canvas, schema: Schema, index: int, x: float, y: float, radius: float
) -> None:
    palette = palette_for(canvas.theme, schema)
    color = faded(palette.dots[index], canvas.opacity)
    canvas.add("marker", meshes.markers((x, y), radius, palette.shapes[index], color))


def rings(places: Array, radius: Any, color: Color) -> bytes:
    return meshes.markers(places, radius, meshes.CIRCLE, CLEAR, color, _THIN_RING)


def draw_gold_ring(canvas: Canvas, x: float, y: float, radius: float) -> None:
    casing = _RING_WIDTH + 2 * _RING_CASING
    canvas.dot(x, y, radius + _RING_CASING, CLEAR, canvas.theme.dot_edge, casing)
    canvas.dot(x, y, radius, CLEAR, canvas.theme.gold, _RING_WIDTH)


class Stacks(NamedTuple):
    """One mark for all rows that share a place and a look. A place's marks stand in a ring."""

    rows: Array  # one that stands for each mark
    counts: Array
    offsets: Array  # from the place, in radii
    sizes: Array  # in radii


def stacks_of(places: Array, looks: Array) -> Stacks | None:
    """None if no two rows share a place. `looks` are small whole numbers."""
    spots, spot = np.unique(places[:, 0] + 1j * places[:, 1], return_inverse=True)
    if len(spots) == len(places):
        return None
    kinds = int(looks.max()) + 1
    keys, rows, counts = np.unique(spot * kinds + looks, return_index=True, return_counts=True)
    spot = keys // kinds
    neighbours, turn = np.bincount(spot)[spot], np.arange(len(keys)) - np.searchsorted(spot, spot)
    sizes = np.minimum(counts**_STACK_GROWTH, _LARGEST_STACK)
    angles = np.pi + 2 * np.pi * turn / neighbours
    reach = np.where(neighbours > 1, _STACK_SPREAD * sizes * np.sqrt(neighbours / 2), 0)
    offsets = reach[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return Stacks(rows, counts, offsets, sizes)


def count_labels(
    stacks: Stacks, places: Array, radius: float, room: Rect
) -> list[tuple[str, Rect]]:
    """Beside the largest stacks, as far as they fit. `places` are those of the stacks' marks."""
    labels: list[tuple[str, Rect]] = []
    for mark in np.argsort(-stacks.counts, kind="stable")[: 2 * _MOST_COUNTS].tolist():
        if stacks.counts[mark] < 2 or len(labels) == _MOST_COUNTS:
            break
        text, (x, y) = f"×{stacks.counts[mark]:,}", places[mark].tolist()
        width, gap = (
            text_width(text, TICK) + _COUNT_PADDING,
            radius * stacks.sizes[mark] + _COUNT_GAP,
        )
        left = x - gap - width if stacks.offsets[mark, 0] < -0.1 else x + gap
        box = Rect(left, y - TICK.size / 2, width, TICK.size)
        clear = all(min(box.overlap(other)[2:]) == 0 for _, other in labels)
        if clear and box.kept_inside(room) == box and _covers_none(box, places, mark, stacks):
            labels.append((text, box))
    return labels


def _covers_none(box: Rect, places: Array, mark: int, stacks: Stacks) -> bool:
    """A pair or so is not worth hiding its neighbours for. A tall stack is."""
    under = (np.abs(places - (box.cx, box.cy)) < (box.w / 2, box.h * 0.75)).all(axis=1)
    return bool(stacks.counts[mark] >= _TALL_STACK or not under.any())
