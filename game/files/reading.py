"""What came of reading a table, and the words that tell the user."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.data.dataset import Dataset
from game.data.schema import LONGEST_NAME
from game.errors import quoted
from game.files.cells import listed, some_of
from game.files.columns import Unused
from game.files.numbers import is_number
from game.files.table import Table

_MOST_NAMED = 6


class LeftOut(NamedTuple):
    """Rows that cannot be used."""

    lines: Sequence[int] = ()
    with_gaps: Sequence[str] = ()  # the names of the columns, the worst first
    with_strays: Sequence[str] = ()  # of those that hold something else among their numbers
    uneven: bool = False  # some have more or fewer cells than the table

    def remarks(self, kept: int) -> list[str]:
        if not self.lines:
            return []
        count, where = len(self.lines), some_of([*map(str, self.lines)], _MOST_NAMED)
        remarks = [f"Left out {count:,} rows (lines {where}); kept {kept:,}."]
        if count == 1:
            remarks = [f"Left out 1 row (line {where}); kept {kept:,}."]
        return remarks + self.reasons(_some_names)

    def reasons(self, named: Callable[[Sequence[str]], str]) -> list[str]:
        """`named` lists columns as briefly as its reader needs."""
        reasons = []
        if self.with_gaps:
            reasons.append(f"There are gaps in {named(self.with_gaps)}.")
        if self.with_strays:
            reasons.append(f"Not every cell is a number in {named(self.with_strays)}.")
        if self.uneven:
            reasons.append("Not every row has one value for each column.")
        return reasons


class Reading(NamedTuple):
    table: Table
    data: Dataset
    left_out: LeftOut
    unused: dict[str, Unused]  # by the column's name
    is_weather: bool = False

    @property
    def caveats(self) -> list[str]:
        """What the user may not expect."""
        caveats = sheet_remarks(self.table) + self.left_out.remarks(len(self.data))
        caveats += text_remarks(self.table) + self._holdout_remarks()
        if self.unused:
            reasons = [f"{quoted(name)} ({why.value})" for name, why in self.unused.items()]
            caveats.append(f"Unused: {some_of(reasons, _MOST_NAMED)}.")
        return caveats

    def _holdout_remarks(self) -> list[str]:
        column, schema = self.table.holdout_column, self.data.schema
        if column is None or self.table.name(column) in (*schema.names, schema.task.target.name):
            return []
        name = quoted(self.table.name(column))
        return [f"The column {name} is unused: it marks an earlier hold-out, and sets no new one."]

    @property
    def summary(self) -> str:
        """One line that says how the table was read."""
        data, task = self.data, self.data.task
        target, names = quoted(task.target.name), data.schema.names
        sentences = [f"Read {len(data):,} rows from {data.source}."]
        if len(data) == 1:
            sentences = [f"Read 1 row from {data.source}."]
        if len(names) == 1:
            sentences.append(f"The input is {quoted(names[0])}.")
        else:
            sentences.append(f"The {len(names):,} inputs are {_some_names(names)}.")
        if task.is_number:
            sentences.append(f"The target is {target}, a number.")
        elif task.is_binary:
            caught, other = (quoted(name, LONGEST_NAME) for name in task.classes)
            sentences.append(f"The target is {target}: {caught}, the class to catch, or {other}.")
        else:
            count, classes = len(task.classes), listed(task.classes)
            sentences.append(f"The target is {target}, with {count} classes: {classes}.")
            if all(map(is_number, task.classes)):
                sentences.append("With task=number it would be a number.")
        return " ".join([*sentences, *self.caveats])


def sheet_remarks(table: Table) -> list[str]:
    others = [name for name in table.sheets if name != table.parsing.sheet]
    if not others:
        return []
    return [f"This is the sheet {quoted(table.parsing.sheet)}, not {_some_names(others)}."]


def text_remarks(table: Table) -> list[str]:
    remarks = []
    if lines := some_of([*map(str, table.commented_lines)], _MOST_NAMED):
        remarks.append(f"Lines that start with # are comments: {lines}.")
    if table.code_page:
        remarks.append(
            f"The file seems to be in {table.code_page}. If its letters look wrong, save it as"
            " CSV UTF-8."
        )
    return remarks


def _some_names(names: Sequence[str]) -> str:
    return some_of([*map(quoted, names)], _MOST_NAMED)
