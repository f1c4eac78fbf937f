"""A confusion table, with each class's recall and precision."""

from collections.abc import Callable

import numpy as np

from game.data.schema import Schema
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import abridged_apart, fits, largest_fitting, text_width
from game.engine.geometry import NOWHERE, Point, Rect, clamp
from game.engine.node import ARROWS, Node
from game.engine.theme import BODY, SMALL_GAP, SMALL_RADIUS, TICK, TINY_GAP, Color, faded
from game.views import Array
from game.views.markers import draw_class_mark
from game.views.palette import palette_for
from game.widgets.figures import percent

_LINE, _MARK, _MARK_ROOM, _RECALL_WIDTH, _NAME_SHARE = 22, 6, 18, 52, 0.3
_WIDEST_CELL, _TALLEST_CELL, _CELL_GAP, _COUNT_SIZES = 130, 76, 1.5, (28, 22, 18, 16)
_FAINTEST, _STRONGEST, _LOW_CELL, _NARROW_CELL, _STAGGER = 0.16, 0.5, 44, 34, 17
_BINARY_WORDS = {(0, 1): "misses", (1, 0): "false alarms"}

Place = tuple[int, int]  # the truth and the answer


class ConfusionTable(Node):
    """Rows are the truth, and columns the answer. Set what it shows before showing it."""

    focusable, cursor = True, "hand"
    schema: Schema
    counts: Array

    def __init__(self, node_id: str, on_choose: Callable[[Place | None], object]) -> None:
        self.id, self._on_choose = node_id, on_choose
        self.chosen: Place | None = None
        self._grid = NOWHERE

    @staticmethod
    def tallest(classes: int) -> float:
        return classes * _TALLEST_CELL + 3 * _LINE

    def cell(self, truth: int, answer: int) -> Rect:
        x, y, w, h = self._grid
        w, h = w / len(self.counts), h / len(self.counts)
        return Rect(x + answer * w, y + truth * h, w, h)

    def _place_at(self, at: Point | None) -> Place | None:
        grid, count = self._grid, len(self.counts)
        if at is None or not grid.contains(at):
            return None
        return int((at[1] - grid.y) / grid.h * count), int((at[0] - grid.x) / grid.w * count)

    def draw(self, canvas: Canvas) -> None:
        classes, muted = self.schema.task.labels, canvas.theme.muted
        longest = max(text_width(name, TICK) for name in classes) + _MARK_ROOM + SMALL_GAP
        spare = self.rect.w - _RECALL_WIDTH - len(classes) * _NARROW_CELL
        room = min(longest, spare, self.rect.w * _NAME_SHARE)
        left = max(text_width("precision", TICK) + TINY_GAP, room)
        width = len(classes) * _WIDEST_CELL + left + _RECALL_WIDTH
        whole = self.rect.centred(width, self.tallest(len(classes)))
        foot_lines = 1 if whole.w - left - _RECALL_WIDTH >= len(classes) * _NARROW_CELL else 2
        below = _LINE + (foot_lines - 1) * _STAGGER
        self._grid = grid = whole.trim(left, 2 * _LINE, _RECALL_WIDTH, below)
        top, names, foot = whole.y + _LINE / 2, grid.y - _LINE / 2, grid.bottom + _LINE / 2
        canvas.text("it said", grid.cx, top, TICK, muted, CENTRE)
        canvas.text("it was", whole.x, names, TICK, muted)
        canvas.text("recall", whole.right, names, TICK, muted, RIGHT)
        canvas.text("precision", whole.x, foot, TICK, muted)
        self._draw_cells(canvas)
        right, cell_width = np.diagonal(self.counts), grid.w / len(classes)
        at_side = abridged_apart(classes, TICK, left - _MARK_ROOM - TINY_GAP)
        on_top = all(fits(name, TICK, cell_width - TINY_GAP) for name in classes)
        inks = palette_for(canvas.theme, self.schema).inks
        for index, (name, ink) in enumerate(zip(classes, inks, strict=True)):
            cell = self.cell(index, index)
            draw_class_mark(canvas, self.schema, index, whole.x + _MARK, cell.cy, _MARK)
            if cell.h >= TICK.size:
                canvas.text(at_side[index], whole.x + _MARK_ROOM, cell.cy, TICK, ink)
                recall = _share(right[index], self.counts[index].sum())
                canvas.text(recall, whole.right, cell.cy, TICK, align=RIGHT)
            if on_top:
                canvas.text(name, cell.cx, names, TICK, ink, CENTRE)
            else:
                draw_class_mark(canvas, self.schema, index, cell.cx, names, _MARK)
            precision = _share(right[index], self.counts[:, index].sum())
            if not fits("100 %", TICK, cell_width - TINY_GAP):
                precision = precision.removesuffix(" %").lstrip("<>")
            if fits(precision, TICK, cell_width * foot_lines):
                y = foot + index % foot_lines * _STAGGER
                canvas.text(precision, cell.cx, y, TICK, align=CENTRE)

    def _draw_cells(self, canvas: Canvas) -> None:
        theme, counts = canvas.theme, self.counts
        first = self.cell(0, 0)
        sizes = [size for size in _COUNT_SIZES if size <= max(first.h / 2, TICK.size)]
        style = largest_fitting(str(counts.max()), sizes, first.w - TINY_GAP, font="mono")
        for (truth, answer), count in np.ndenumerate(counts):
            cell = self.cell(truth, answer).inset(_CELL_GAP)
            canvas.box(cell, self._fill(canvas, truth, answer), SMALL_RADIUS)
            word = _BINARY_WORDS.get((truth, answer), "") if len(counts) == 2 else ""
            if word and cell.h > _LOW_CELL and fits(word, TICK, cell.w):
                canvas.text(word, cell.cx, cell.bottom - _LINE / 2, TICK, align=CENTRE)
                cell = cell.trim(bottom=_LINE - TINY_GAP)
            if count and fits(str(count), style, first.w) and first.h >= TICK.size:
                canvas.label(str(count), cell.inset(-_CELL_GAP), style, align=CENTRE)
            elif not count and word:
                canvas.label("0", cell, BODY, theme.muted, CENTRE)
        if self.chosen:
            canvas.outline(self.cell(*self.chosen), theme.gold, SMALL_RADIUS, 3)

    def _fill(self, canvas: Canvas, truth: int, answer: int) -> Color:
        count, theme = self.counts[truth, answer], canvas.theme
        if not count:
            return theme.ground
        strength = _FAINTEST + (_STRONGEST - _FAINTEST) * (count / self.counts[truth].sum()) ** 0.5
        if truth == answer:
            return faded(theme.muted, strength / 2)
        return faded(theme.alert, strength)

    def tooltip(self) -> str:
        place = self.chosen if self.router.by_keyboard else self._place_at(self.router.pointer)
        if place is None:
            return (
                "Recall is the share of a class that the net finds. Precision is the share of its"
                " answers that are right."
            )
        truth, answer = (self.schema.task.labels[index] for index in place)
        return f"It was {truth}, and it said {answer}: {self.counts[place]:,}. A click lights them."

    def press(self, at: Point) -> bool:
        place = self._place_at(at)
        self._on_choose(None if place == self.chosen else place)
        return place is not None

    def key(self, chord: str) -> bool:
        if chord == "escape" and self.chosen:
            self._on_choose(None)
            return True
        if chord not in ARROWS or not self.focused:
            return False
        (dx, dy), last = ARROWS[chord], len(self.counts) - 1
        truth, answer = self.chosen or (-dy, -dx)
        self._on_choose((int(clamp(truth + dy, 0, last)), int(clamp(answer + dx, 0, last))))
        return True


def _share(part: int, whole: int) -> str:
    return percent(part / whole if whole else None)
