"""A sheet of cells as a file holds them, before anything is known of its header."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from game.data.dataset import MAX_ROWS, Flags
from game.data.schema import Values
from game.errors import UserError
from game.files.numbers import write_number
from game.files.progress import Watcher

MAX_GRID_ROWS = MAX_ROWS + 1000  # with room for titles and comments
MAX_COLUMNS = 1100  # the most inputs, with room for a target and some unused ones
MAX_CELLS = 50_000_000
BLOCK_CELLS = 50_000  # between two reports of progress, and so between two chances to draw
Texts = np.ndarray[Any, StringDType]
type Row = tuple[int, list[str]]  # its line number, and its cells


class Declared(NamedTuple):
    """What a format with a typed header says of its columns."""

    header: int  # the row of names
    first: int  # the first row of data
    target: int | None = None
    unused: frozenset[int] = frozenset()
    words: frozenset[int] = frozenset()  # even if they are written as numbers


@dataclass(frozen=True, eq=False)
class Grid:
    texts: Texts  # [row, column], with no empty rows
    lines: NDArray[np.int64]  # where each row is in the file, from 1
    lengths: NDArray[np.int64]  # how many cells each row has there
    comments: Flags
    delimiter: str = ","
    # A workbook's own numbers, which have no decimal mark and no text. Elsewhere NaN.
    numbers: Values | None = None
    declared: Declared | None = None

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def width(self) -> int:
        return self.texts.shape[1]

    def written(self, rows: Any, columns: Any) -> list[str]:
        """A row or a column, with a workbook's numbers as text."""
        texts = self.texts[rows, columns].tolist()
        if self.numbers is None:
            return texts
        pairs = zip(texts, self.numbers[rows, columns].tolist(), strict=True)
        return [text if number != number else write_number(number) for text, number in pairs]

    def row(self, index: int) -> list[str]:
        return self.written(index, slice(self.lengths[index]))


def trimmed(row: list[str]) -> list[str]:
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def check_size(rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    if rows > MAX_GRID_ROWS:
        raise too_many_rows()
    if columns > MAX_COLUMNS:
        raise UserError(f"the table has more columns than the limit of {MAX_COLUMNS:,}.")
    if rows * columns > most_cells:
        raise too_many_cells(most_cells)


def too_many_cells(limit: int) -> UserError:
    return UserError(f"the table spans more cells than the limit of {limit:,}.")


def too_many_rows() -> UserError:
    return UserError(f"the table has more rows than the limit of {MAX_ROWS:,}.")


def grid_of(rows: Iterable[Row], width: int, line_count: int, watcher: Watcher) -> Grid:
    """Rows are padded or cut to `width`. Their lengths still tell which were uneven."""
    check_size(0, width)
    room = min(line_count, MAX_GRID_ROWS, MAX_CELLS // width)
    texts = np.empty((room, width), StringDType(), order="F")  # it is read by the column
    lines: list[int] = []
    lengths: list[int] = []
    rows, step = iter(rows), max(1, BLOCK_CELLS // width)
    while block := list(islice(rows, step)):
        start = len(lines)
        check_size(start + len(block), width)
        if start:
            watcher(lines[-1], line_count)
        lines += [line for line, _ in block]
        lengths += [
            len(row) if len(row) <= width else max(width, len(trimmed(row))) for _, row in block
        ]
        even = [row if len(row) == width else (row + [""] * width)[:width] for _, row in block]
        texts[start : len(lines)] = np.strings.strip(np.array(even, StringDType()))
    count = len(lines)
    return Grid(texts[:count], np.array(lines, int), np.array(lengths, int), np.zeros(count, bool))
