"""Asks how to read a table: two columns for the map, the class column, and the positive class."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CAPTION_HEIGHT,
    CONTROL,
    GAP,
    MAP_RADIUS,
    NUMBER,
    ROW_GAP,
    STRONG,
    TICK,
    TINY_GAP,
    WIDE_GAP,
)
from game.errors import UserError
from game.experiment.architecture import check_has_map
from game.files.cells import all_cells, canonical, complete_rows
from game.files.datasets import Choice, Reading, read_dataset
from game.files.table import Table
from game.views.data_map import DataMap
from game.widgets.dialog import Dialog
from game.widgets.popup import Dropdown, Item

_ROLES = ("Across", "Up", "Class")
_PREVIEW_LINES, _PREVIEW_ROWS, _MOST_CHOICES = 2000, 6, 60
_MOST_CLASSES, _LONGEST_ERROR = 8, 220
_HEIGHT, _WIDEST_PLOT, _PLOT_SHARE, _ROLE_WIDTH, _ERROR_PADDING = 330, 300, 0.36, 68, 14


class ColumnsDialog(Dialog):
    """Offers a guess at each column's role, beside a preview of the map that it gives."""

    width = 900.0

    def __init__(self, table: Table, name: str, done: Callable[[Choice], object]) -> None:
        answers = (("Open", lambda: done(self.choice)), ("Cancel", None))
        super().__init__("columns", f"Which columns of {name}?", answers)
        self._table, self._useful = table, table.useful_columns()
        self._preview: Memo[Reading | str] = Memo()
        self._sky = DataMap()
        numeric = [column for column in self._useful if table.is_numeric(column)]
        label = min(self._useful, key=self._class_rank)
        self._columns = [*[c for c in (*numeric, *self._useful) if c != label][:2], label]
        self._positive = next(iter(self._values(label)), "")
        self._menus = [
            Dropdown(
                f"columns.{role.lower()}", partial(self._name, n), partial(self._column_items, n)
            )
            for n, role in enumerate(_ROLES)
        ]
        self._menus.append(Dropdown("columns.rough", lambda: self._positive, self._value_items))

    def _class_rank(self, column: int) -> tuple[bool, bool]:
        """Sorts the likeliest class column first: few values, and words before numbers."""
        kinds = len(set(map(canonical, self._table.sampled(column))))
        return kinds > _MOST_CLASSES or kinds == 0, self._table.is_numeric(column)

    @property
    def choice(self) -> Choice:
        return Choice(tuple(self._columns), (self._positive,))

    def _name(self, role: int) -> str:
        return self._table.name(self._columns[role])

    def _values(self, column: int) -> list[str]:
        try:
            complete, _ = complete_rows(self._table, all_cells(self._table, [column]))
            cells = Counter(map(str.strip, complete[column].texts))
        except UserError:
            cells = Counter(self._table.sampled(column))
        spellings = {canonical(cell): cell for cell, _ in cells.most_common(_MOST_CHOICES)}
        return list(spellings.values())

    def _column_items(self, role: int) -> list[Item]:
        name, chosen = self._table.name, self._columns[role]
        return [
            Item(str(c + 1), name(c), partial(self._choose, role, c), c == chosen)
            for c in self._useful
        ]

    def _value_items(self) -> list[Item]:
        choose = partial(setattr, self, "_positive")
        return [
            Item(str(n), value, partial(choose, value), value == self._positive)
            for n, value in enumerate(self._values(self._columns[2]), 1)
        ]

    def _choose(self, role: int, column: int) -> None:
        label = self._columns[2]
        if column in self._columns:
            self._columns[self._columns.index(column)] = self._columns[role]
        self._columns[role] = column
        if self._columns[2] != label:
            self._positive = next(iter(self._values(self._columns[2])), "")

    def _read(self) -> Reading | str:
        try:
            reading = read_dataset(self._table.thinned(_PREVIEW_LINES), self.choice, "")
            check_has_map(reading.data.schema)
        except UserError as error:
            return f"No preview: {error}"
        return reading

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        theme, area = canvas.theme, rect._replace(h=_HEIGHT)
        form, plot = area.columns(GROW, min(_WIDEST_PLOT, area.w * _PLOT_SHARE), gap=WIDE_GAP)
        menus, table = form.rows(2 * CONTROL + ROW_GAP, GROW, gap=GAP)
        places = menus.grid(2, 2, ROW_GAP)
        for title, menu, cell in zip((*_ROLES, "Catch"), self._menus, places, strict=True):
            canvas.label(title, cell, BODY, theme.muted)
            parent.show(menu, canvas, cell.trim(left=_ROLE_WIDTH))
        cells = table.grid(len(_ROLES), _PREVIEW_ROWS + 1, TINY_GAP)
        for role, column in enumerate(self._columns):
            head, *below = cells[role :: len(_ROLES)]
            canvas.label(self._name(role), head, STRONG)
            for cell, (_, row) in zip(below, self._table.sample, strict=False):
                canvas.label("".join(row[column : column + 1]), cell, NUMBER, theme.muted)
        reading, square = self._preview.get(self.choice, self._read), plot._replace(h=plot.w)
        canvas.card(square, theme.ground, MAP_RADIUS)
        if isinstance(reading, str):
            words = square.inset(_ERROR_PADDING)
            canvas.paragraph(reading[:_LONGEST_ERROR], words, TICK, theme.muted)
        else:
            self._sky.draw_reports(canvas, square, reading.data)
            key = Rect(plot.x, square.bottom + TINY_GAP, plot.w, CAPTION_HEIGHT)
            canvas.label(f"◆ {reading.data.task.classes[0]}", key, TICK, theme.orange)
        return area.h
