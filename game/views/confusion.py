"""A confusion table, with each class's recall and precision."""

from collections.abc import Callable

import numpy as np

from game.data.schema import Schema
from game.engine.canvas import CENTRE, LEFT, RIGHT, Canvas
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

type Place = tuple[int, int]  # the truth and the answer


class ConfusionTable(Node):
    """Rows are the truth, and columns the answer. Set what it shows before showing it."""

    focusable, cursor = True, "hand"
    has_shares = True  # recall and precision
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
        right = _RECALL_WIDTH if self.has_shares else 0
        # Marks are the map's. Pictures have none, and their names can stand alone.
        mark_room = 0 if self.schema.is_pictures else _MARK_ROOM
        longest = max(text_width(name, TICK) for name in classes) + mark_room + SMALL_GAP
        spare = self.rect.w - right - len(classes) * _NARROW_CELL
        corner = "it was" if self.has_shares else "was"
        left = text_width("precision" if self.has_shares else corner, TICK) + TINY_GAP
        left = max(left, min(longest, spare, self.rect.w * _NAME_SHARE))
        width = len(classes) * _WIDEST_CELL + left + right
        whole = self.rect.centred(width, self.tallest(len(classes)))
        foot_lines = 1 if whole.w - left - right >= len(classes) * _NARROW_CELL else 2
        below = _LINE + (foot_lines - 1) * _STAGGER if self.has_shares else 0
        self._grid = grid = whole.trim(left, 2 * _LINE, right, below)
        names = grid.y - _LINE / 2
        canvas.text("it said", grid.cx, whole.y + _LINE / 2, TICK, muted, CENTRE)
        canvas.text(corner, whole.x, names, TICK, muted)
        self._draw_cells(canvas)
        at_side = abridged_apart(classes, TICK, left - mark_room - TINY_GAP)
        on_top = abridged_apart(classes, TICK, grid.w / len(classes) - TINY_GAP)
        for index, ink in enumerate(palette_for(canvas.theme, self.schema).inks):
            cell = self.cell(index, index)
            if mark_room:
                draw_class_mark(canvas, self.schema, index, whole.x + _MARK, cell.cy, _MARK)
            if cell.h >= TICK.size:
                x, align = (whole.x + mark_room, LEFT) if mark_room else (grid.x - SMALL_GAP, RIGHT)
                canvas.text(at_side[index], x, cell.cy, TICK, ink, align)
            if on_top == classes or not mark_room:
                canvas.text(on_top[index], cell.cx, names, TICK, ink, CENTRE)
            else:
                draw_class_mark(canvas, self.schema, index, cell.cx, names, _MARK)
        if self.has_shares:
            self._draw_shares(canvas, whole, foot_lines)

    def _draw_shares(self, canvas: Canvas, whole: Rect, foot_lines: int) -> None:
        counts, grid, muted = self.counts, self._grid, canvas.theme.muted
        foot = grid.bottom + _LINE / 2
        canvas.text("recall", whole.right, grid.y - _LINE / 2, TICK, muted, RIGHT)
        canvas.text("precision", whole.x, foot, TICK, muted)
        for index, right in enumerate(np.diagonal(counts)):
            cell = self.cell(index, index)
            if cell.h >= TICK.size:
                recall = _share(right, counts[index].sum())
                canvas.text(recall, whole.right, cell.cy, TICK, align=RIGHT)
            precision = _share(right, counts[:, index].sum())
            if not fits("100 %", TICK, cell.w - TINY_GAP):
                precision = precision.removesuffix(" %").lstrip("<>")
            if fits(precision, TICK, cell.w * foot_lines):
                y = foot + index % foot_lines * _STAGGER
                canvas.text(precision, cell.cx, y, TICK, align=CENTRE)

    def _draw_cells(self, canvas: Canvas) -> None:
        wrong = [(int(a), int(b)) for a, b in np.argwhere(self.counts) if a != b]
        for place in np.ndindex(self.counts.shape):
            if place not in wrong:
                self._draw_count(canvas, *place)
        self.draw_mistakes(canvas, wrong)
        if self.chosen:
            canvas.outline(self.cell(*self.chosen), canvas.theme.gold, SMALL_RADIUS, 3)

    def draw_mistakes(self, canvas: Canvas, places: list[Place]) -> None:
        """The cells off the diagonal that hold any."""
        for place in places:
            self._draw_count(canvas, *place)

    def _draw_count(self, canvas: Canvas, truth: int, answer: int) -> None:
        counts, whole = self.counts, self.cell(truth, answer)
        cell, count = whole.inset(_CELL_GAP), counts[truth, answer]
        canvas.box(cell, self._fill(canvas, truth, answer), SMALL_RADIUS)
        is_a_call = len(counts) == 2 and not self.schema.is_pictures
        word = _BINARY_WORDS.get((truth, answer), "") if is_a_call else ""
        if word and cell.h > _LOW_CELL and fits(word, TICK, cell.w):
            canvas.text(word, cell.cx, cell.bottom - _LINE / 2, TICK, align=CENTRE)
            cell = cell.trim(bottom=_LINE - TINY_GAP)
        if count:
            sizes = [size for size in _COUNT_SIZES if size <= max(whole.h / 2, TICK.size)]
            style = largest_fitting(str(counts.max()), sizes, whole.w - TINY_GAP, font="mono")
            if fits(str(count), style, whole.w) and whole.h >= TICK.size:
                canvas.label(str(count), cell.inset(-_CELL_GAP), style, align=CENTRE)
        elif word:
            canvas.label("0", cell, BODY, canvas.theme.muted, CENTRE)

    def _fill(self, canvas: Canvas, truth: int, answer: int) -> Color:
        count, theme = self.counts[truth, answer], canvas.theme
        if not count:
            return theme.ground
        strength = _FAINTEST + (_STRONGEST - _FAINTEST) * (count / self.counts[truth].sum()) ** 0.5
        if truth == answer and self.schema.is_pictures:
            return faded(palette_for(theme, self.schema).inks[truth], strength / 2)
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
        return self.describe(truth, answer, int(self.counts[place]))

    def describe(self, truth: str, answer: str, count: int) -> str:
        return f"It was {truth}, and it said {answer}: {count:,}. A click lights them."

    def choose(self, place: Place | None) -> None:
        self._on_choose(None if place == self.chosen else place)

    def press(self, at: Point) -> bool:
        place = self._place_at(at)
        self.choose(place)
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
