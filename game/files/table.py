"""A table: the named columns of a grid, below its titles and its header."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.data.dataset import MAX_ROWS, Flags
from game.errors import UserError, quoted
from game.files.grid import Grid, too_many_rows, trimmed
from game.files.header import Top, find_top, names_in
from game.files.questions import NeedsChoice
from game.files.series import Series

NO_HEADER = 0
HELD_OUT = "held_out"  # the column that marks the hold-out; numbered, if the data has that name
_HOLDOUT_NAME, _HOLDOUT_MARKS = re.compile(rf"{HELD_OUT}(_[0-9]+)?"), {"0", "1", "true", "false"}
_INDEX_NAMES = ("", "unnamed: 0", "index", "id", "#", "...1")
_COUNTER_NAMES = (None, "row", "no", "nr")  # an index only if it counts up


class Parsing(NamedTuple):
    """What the user has said of where a table is and how it is written. None leaves it open."""

    sheet: str | None = None
    header: int | None = None  # its line, or NO_HEADER
    decimal: str | None = None


class EmptyTable(UserError):
    def __init__(self) -> None:
        super().__init__("the table has no rows of data.")


class Table:
    def __init__(
        self, grid: Grid, parsing: Parsing, sheets: Sequence[str] = (), code_page: str = ""
    ) -> None:
        """`sheets` are all of its workbook's, and `code_page` is the guess at a legacy text's."""
        if grid.comments.all():
            raise EmptyTable
        self.grid, self.parsing, self.sheets = grid, parsing, sheets
        self.code_page = code_page
        top = _chosen_top(grid, parsing.header)
        self.header = None if top.header is None else names_in(grid, top.header)
        self.header_line = NO_HEADER if top.header is None else int(grid.lines[top.header])
        rows = _data_rows(grid, top)
        if not len(rows):
            raise EmptyTable
        if len(rows) > MAX_ROWS:
            raise too_many_rows()
        # R writes a name before each row, and none above those. They are no column.
        is_short = top.header is not None and grid.lengths[top.header] == top.width - 1
        has_row_names = is_short and len(set(grid.written(rows, 0))) == len(rows)
        self._skipped = int(has_row_names)
        self.width = len(self.header) if self.header else top.width
        if grid.numbers is not None:  # a workbook's cells cannot slip out of their columns
            self.width = grid.width
        self.width = min(self.width, grid.width - self._skipped)
        self.lines, self._rows = grid.lines[rows], rows
        self.columns = [
            Series(self.name(c), grid, c + self._skipped, rows, parsing.decimal, self.proven_marks)
            for c in range(self.width)
        ]

    def __len__(self) -> int:
        return len(self.lines)

    def _heading(self, column: int) -> str | None:
        return None if self.header is None else "".join(self.header[column : column + 1])

    def name(self, column: int) -> str:
        return " ".join((self._heading(column) or "").split()) or f"column {column + 1}"

    @property
    def marked_target(self) -> int | None:
        target = self.grid.declared.target if self.grid.declared else None
        return target if target in range(self.width) else None

    @property
    def commented_lines(self) -> list[int]:
        """Among the data, and as wide as it, so that someone may miss them."""
        grid = self.grid
        like_data = grid.comments & (grid.lengths == grid.lengths[self._rows[0]])
        return grid.lines[like_data & (grid.lines > (self.header_line or self.lines[0]))].tolist()

    def proven_marks(self) -> set[str]:
        """The decimal marks that its numbers prove."""
        return {series.proven_mark for series in self.columns if series.proven_mark}

    @cached_property
    def holdout_column(self) -> int | None:
        """The one that says which rows were held out, which is no part of the data."""
        for column, series in reversed([*enumerate(self.columns)]):
            is_named_so = _HOLDOUT_NAME.fullmatch(series.name.lower())
            if is_named_so and {cell.lower() for cell in series.sample} <= _HOLDOUT_MARKS:
                return column
        return None

    @cached_property
    def useful_columns(self) -> list[int]:
        """All but the empty ones, a leading index and the mark of a hold-out."""
        columns = [c for c in range(self.width) if self._heading(c) or self.columns[c].sample]
        columns = [column for column in columns if column != self.holdout_column]
        return columns[1:] if columns and self._is_index(columns[0], len(columns)) else columns

    def _is_index(self, column: int, among: int) -> bool:
        heading = self._heading(column)
        name = heading and heading.lower()
        if name in _INDEX_NAMES:
            return True
        # Three bare columns are a position and a class. R calls an index that it has read back X.
        spare = among > 3 or (name is not None and among > 2)
        from_r = heading == "X" and not self.has(["y"])
        return spare and (name in _COUNTER_NAMES or from_r) and counts_up(self.columns[column])

    def has(self, names: Sequence[str]) -> bool:
        """With no header, its columns go by the names that `name` gives them."""
        return {name.lower() for name in names} <= {each.name.lower() for each in self.columns}

    def find(self, wanted: str) -> int | None:
        """A column by its name, in any case, or else by its number from 1."""
        names = [series.name for series in self.columns]
        for spell in (str, str.lower):
            found = [c for c, name in enumerate(names) if spell(name) == spell(wanted.strip())]
            if len(found) > 1:
                raise UserError(f"two columns are named {quoted(wanted)}. Choose by number.")
            if found:
                return found[0]
        numbers = [str(column + 1) for column in range(self.width)]
        return numbers.index(wanted.strip()) if wanted.strip() in numbers else None

    def uneven_rows(self, last_column: int) -> Flags:
        """Those that end before that column, or have cells beyond the table's last."""
        end, lengths = self.width + self._skipped, self.grid.lengths[self._rows]
        least = end if self.grid.delimiter == " " else last_column + 1 + self._skipped
        beyond = (self.grid.texts[:, end:] != "").any(axis=1)[self._rows]
        return (lengths < least) | (lengths > self.grid.width) | beyond

    def check_even(self, uneven: Flags) -> None:
        if uneven.any():
            row = self._rows[uneven.argmax()]
            count = max(len(trimmed(self.grid.row(row))), self.grid.lengths[row]) - self._skipped
            raise NeedsChoice(
                f"line {self.grid.lines[row]}: {count} values, where the table has {self.width}."
            )


def _chosen_top(grid: Grid, line: int | None) -> Top:
    top = find_top(grid)
    if line is None or grid.declared or (top.header is not None and grid.lines[top.header] == line):
        return top
    if line == NO_HEADER:
        return top._replace(header=None, first=top.first if top.header is None else top.header)
    if line not in grid.lines:
        raise UserError(f"line {line} is empty, so it cannot be the header.")
    index = int(np.searchsorted(grid.lines, line))
    return top._replace(header=index, first=index + 1)


def _data_rows(grid: Grid, top: Top) -> NDArray[np.intp]:
    """Without comments, or the header again, as it comes in files that have been joined."""
    wanted = ~grid.comments
    wanted[: top.first] = False
    if top.header is not None and grid.texts[top.header, 0] + grid.texts[top.header, -1]:
        names = grid.texts[top.header]
        alike = (grid.texts[:, 0] == names[0]) & (grid.texts[:, -1] == names[-1]) & wanted
        header = grid.row(top.header)
        if not all(map(str.isdecimal, header)):
            wanted[[row for row in np.flatnonzero(alike).tolist() if grid.row(row) == header]] = (
                False
            )
    return np.flatnonzero(wanted)


def counts_up(series: Series) -> bool:
    cells = series.sample
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    return all(int(a) < int(b) for a, b in pairwise(cells))
