"""What the marks and colours on a picture of the data mean."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.data.schema import Schema
from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import abridged_apart, text_width
from game.engine.geometry import Rect
from game.engine.theme import BODY, CLEAR, LINE_HEIGHT, TICK, Color, Theme
from game.views.markers import draw_class_mark, rings
from game.views.palette import RAMP_BANDS, RAMP_REACH, ramp_colors
from game.widgets.figures import ticks

_RADIUS, _MARK_WIDTH, _LINE_MARK_WIDTH, _GAP, _LINE_WIDTH = 7, 21, 30, 16, 3
_LONGEST_NAME, _SHORTEST_NAME, _MOST_ROWS = 190, 60, 3
_SCALE_WIDTH, _SCALE_HEIGHT, _SCALE_TICKS = 280, 22, 4


class Entry(NamedTuple):
    name: str
    draw_mark: Callable[[Canvas, Rect], None]
    mark_width: float = _MARK_WIDTH
    from_data: bool = False  # only such names are abridged


def _class_mark(schema: Schema, index: int, canvas: Canvas, rect: Rect) -> None:
    draw_class_mark(canvas, schema, index, rect.x + _RADIUS, rect.cy, _RADIUS)


def dot_entry(name: str, fill: Color, edge: Color = CLEAR, diamond: bool = False) -> Entry:
    def draw(canvas: Canvas, rect: Rect) -> None:
        border = 0 if edge is CLEAR else 2
        canvas.dot(rect.x + _RADIUS, rect.cy, _RADIUS, fill, edge, border, diamond)

    return Entry(name, draw)


def line_entry(name: str, color: Color, dash: float = 0) -> Entry:
    def draw(canvas: Canvas, rect: Rect) -> None:
        ends = [(rect.x, rect.cy), (rect.right - _RADIUS, rect.cy)]
        canvas.add("stroke", meshes.strokes(ends, _LINE_WIDTH, color, dash))

    return Entry(name, draw, _LINE_MARK_WIDTH)


def ring_entry(name: str, color: Color) -> Entry:
    def draw(canvas: Canvas, rect: Rect) -> None:
        canvas.add("marker", rings(np.array([rect.x + _RADIUS, rect.cy]), _RADIUS + 2, color))

    return Entry(name, draw)


def _draw_scale(schema: Schema, canvas: Canvas, rect: Rect) -> None:
    bar, target = rect.trim(right=_RADIUS).centred(rect.w, _SCALE_HEIGHT), schema.task.target
    middles = RAMP_REACH * ((2 * np.arange(RAMP_BANDS) + 1) / RAMP_BANDS - 1)
    for cell, color in zip(
        bar.grid(RAMP_BANDS, 1), ramp_colors(canvas.theme, middles), strict=True
    ):
        canvas.veil(cell, tuple(color))
    low, high = target.unscaled(np.array([-RAMP_REACH, RAMP_REACH])).tolist()
    free = bar.x
    for value, label in ticks(low, high, _SCALE_TICKS):
        x, half = bar.x + bar.w * (value - low) / (high - low), text_width(label, TICK) / 2
        if free < x - half and x + half < bar.right:
            canvas.text(label, x, bar.cy, TICK, align=CENTRE)
            free = x + half + _RADIUS


def data_entries(theme: Theme, schema: Schema, held: bool) -> list[Entry]:
    task = schema.task
    if not task.is_number:
        order = (1, 0) if task.is_binary else range(len(task.classes))  # the one to catch is last
        marks = {task.labels[n]: partial(_class_mark, schema, n) for n in order}
        entries = [Entry(name, mark, from_data=True) for name, mark in marks.items()]
        held_out = dot_entry("held out", CLEAR, theme.muted)
    elif len(schema.columns) == 1:
        entries = [dot_entry("training", theme.text)]
        held_out = dot_entry("held out", CLEAR, theme.teal)
    else:
        entries = [Entry(task.target.name, partial(_draw_scale, schema), _SCALE_WIDTH, True)]
        held_out = dot_entry("held out", CLEAR, theme.teal, diamond=True)
    return [*entries, held_out] if held else entries


class Legend:
    """Entries follow each other like words. Long names give way before there are more `rows`."""

    def __init__(self, entries: list[Entry], width: float, rows: int = _MOST_ROWS) -> None:
        self._entries, longest = entries, _LONGEST_NAME
        names = [entry.name for entry in entries]
        own = tuple(entry.name for entry in entries if entry.from_data)
        while True:
            short = iter(abridged_apart(own, BODY, longest))
            self._names = [next(short) if entry.from_data else entry.name for entry in entries]
            self._places = self._flowed(width)
            longest = longest * 3 // 4
            fits = self.height <= rows * LINE_HEIGHT and self.width <= width
            if fits or rows == 1 or longest < _SHORTEST_NAME:
                break
        self.is_whole = fits and self._names == names

    def _flowed(self, width: float) -> list[Rect]:
        places, x, y = [], 0.0, 0.0
        for entry, name in zip(self._entries, self._names, strict=True):
            needed = entry.mark_width + text_width(name, BODY)
            if x and x + needed > width:
                x, y = 0, y + LINE_HEIGHT
            places.append(Rect(x, y, needed, LINE_HEIGHT))
            x += needed + _GAP
        return places

    @property
    def height(self) -> float:
        return self._places[-1].bottom

    @property
    def width(self) -> float:
        return max(place.right for place in self._places)

    def draw(self, canvas: Canvas, rect: Rect, align: float = 0.0) -> None:
        left, top = rect.x + align * (rect.w - self.width), rect.cy - self.height / 2
        for entry, name, place in zip(self._entries, self._names, self._places, strict=True):
            place = place.moved(left, top)
            entry.draw_mark(canvas, place._replace(w=entry.mark_width))
            canvas.text(name, place.x + entry.mark_width, place.cy, BODY, canvas.theme.muted)


def draw_short_legend(canvas: Canvas, rect: Rect, schema: Schema) -> None:
    """The classes on one line, from the right, if they fit."""
    legend = Legend(data_entries(canvas.theme, schema, held=False), rect.w, rows=1)
    if legend.is_whole:
        legend.draw(canvas, rect, align=1.0)
