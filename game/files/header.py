"""Tells a table's titles, header and data apart."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from game.files.grid import Grid, trimmed
from game.files.numbers import is_gap, is_number

_SAMPLE_ROWS, _SAMPLE_CELLS, _LEAST_SAMPLE = 200, 20_000, 30
_ENOUGH_NAMES = 3
_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?[gmsl]|km/h|m/s|°[CF]?|%|-|\w+/\w+")
_COMMENT_SIGN = re.compile(r"^#\s*(?!\s*of )")  # but "# of rooms" is a name
_FIRST_YEAR = 1900


class Top(NamedTuple):
    """Rows of a grid, by index. Those above both are titles."""

    header: int | None
    first: int  # of the data
    width: int  # that most rows fill


def names_in(grid: Grid, index: int) -> list[str]:
    first, *rest = grid.row(index)
    return trimmed([_COMMENT_SIGN.sub("", first) if grid.comments[index] else first, *rest])


def find_top(grid: Grid) -> Top:
    """The data starts where the columns of numbers do, and the header is the full row above."""
    if grid.declared:
        return Top(
            grid.declared.header, grid.declared.first, len(names_in(grid, grid.declared.header))
        )
    count = min(_SAMPLE_ROWS, max(_LEAST_SAMPLE, _SAMPLE_CELLS // grid.width))
    rows = {int(i): trimmed(grid.row(i)) for i in np.flatnonzero(~grid.comments)[:count]}
    lower = list(rows.values())[len(rows) // 2 :]
    widths = Counter(map(len, lower))
    width = max(widths, key=lambda each: (widths[each] * min(each, 2), each))
    lower = [row for row in lower if len(row) >= width]
    numeric = [c for c in range(width) if _is_mostly_numbers([row[c] for row in lower])]
    needed = min(_ENOUGH_NAMES, max(sum(map(bool, row)) for row in lower))

    def is_full(row: list[str]) -> bool:
        named = sum(map(bool, row)) + (len(row) < width or row[0] == "")  # an index has no name
        fits = len(row) >= width - 1 and not (grid.delimiter == " " and len(row) > width)
        return fits and named >= needed and sum(map(bool, row)) >= min(2, width - 1)

    def is_data(row: list[str]) -> bool:
        cells = [row[c] for c in numeric if c < len(row) and not is_gap(row[c])]
        is_title = len(row) != width and not is_full(row) and not all(map(is_number, row))
        return 2 * sum(map(is_number, cells)) >= len(cells) > 0 and not is_title

    full = [index for index, row in rows.items() if is_full(row)] or [*rows]
    first = next((index for index, row in rows.items() if is_data(row)), full[0])
    below = [row for index, row in rows.items() if index > first and row]
    above = [i for i in full if i < first and not any(c and is_gap(c) for c in rows[i][1:])]
    if len(above) > 1 and _is_units(rows[above[-1]]):
        return Top(above[-2], above[-1] + 1, width)
    if above:
        return Top(above[-1], above[-1] + 1, width)
    is_header = _names_by_number if numeric else _names_words
    if (below or not numeric) and is_header(rows[first], below):
        return Top(first, first + 1, width)
    first = min(first, full[0])
    if first and grid.comments[first - 1]:  # numpy writes its header as a comment
        names = names_in(grid, first - 1)
        if len(names) == width and not any(map(is_number, names)):
            return Top(first - 1, first, width)
    return Top(None, first, width)


def _is_mostly_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_gap(cell)]
    return 2 * sum(map(is_number, filled)) >= len(filled) > 0


def _is_units(row: list[str]) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in row) > sum(map(bool, row))


def _names_words(row: list[str], below: list[list[str]]) -> bool:
    """Among words, a name is one that does not come again."""
    pairs = (pair for other in below for pair in zip(row, other, strict=False))
    return not any(name and name == cell for name, cell in pairs)


def _names_by_number(row: list[str], below: list[list[str]]) -> bool:
    """pandas names columns 0, 1, 2, and people name them by year."""
    counted = [int(name) for name in row if name.isdecimal() and len(name) < 5]
    if len(counted) > 2 and counted[-1] == 0:  # pandas, joining a table and a column
        counted.pop()
    if len(counted) < 2 or counted != list(range(counted[0], counted[0] + len(counted))):
        return False
    if counted[0] > _FIRST_YEAR:
        return not is_number(row[-1]) or not is_number(row[0]) or len(counted) > 2
    if counted[0] or len(counted) < sum(map(bool, row)) - 1:
        return False
    # As data it would be unlike the rest: apart from them, or with no decimals where they have.
    pairs = [(name, [each[c] for each in below if c < len(each)]) for c, name in enumerate(row)]
    unlike = [not any(cell.isdecimal() and len(cell) == 1 for cell in cells) for _, cells in pairs]
    is_new_class = len({*pairs[-1][1]}) > 1 and row[-1] not in pairs[-1][1]
    return row[0] == "" or is_new_class or (len(below) > 2 and all(unlike[:2]))
