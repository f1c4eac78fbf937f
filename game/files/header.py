"""Tells a table's titles, header and data apart."""

import re
from collections import Counter

from game.files.numbers import is_gap, is_number

POSITION_NAMES = (("x0", "x1"), ("x1", "x2"), ("x", "y"), ("km east", "km north"))
Row = tuple[int, list[str]]  # its line number, and its cells
_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?[gmsl]|km/h|m/s|°[CF]?|%|-|\w+/\w+")


def numbers_in(row: list[str]) -> int:
    return sum(map(is_number, row))


def trimmed(row: list[str]) -> list[str]:
    return row[: max((i + 1 for i, cell in enumerate(row) if cell), default=0)]


def usual_width(rows: list[Row]) -> int:
    return Counter(len(trimmed(row)) for _, row in rows).most_common(1)[0][0]


def names_positions(row: list[str]) -> bool:
    names = {cell.lower() for cell in row}
    return any(names.issuperset(pair) for pair in POSITION_NAMES)


def split_header(sample: list[Row]) -> tuple[list[str] | None, list[Row]]:
    """Titles may stand above the header. Whatever stands below it is data."""
    numeric = [i for i, (_, row) in enumerate(sample) if numbers_in(row) >= 2]
    width = usual_width([sample[i] for i in numeric])
    while len(numeric) > 2 and _is_title(sample[numeric[0]][1], width):
        sample = [*sample[: numeric[0]], (0, []), *sample[numeric.pop(0) + 1 :]]
    for i, (_, row) in enumerate(sample[: min(numeric[-1], numeric[0] + 10)]):
        if names_positions(row) and sum(index < i for index in numeric) <= 1:
            if len(trimmed(sample[numeric[0]][1])) == len(trimmed(row)) and numeric[0] < i:
                break  # a full row of data above it: two files joined
            return row, sample[i + 1 :]
    first = numeric[0]
    if _names_by_number(sample[first][1], sample[first + 1 :]):
        row = sample[first][1]
        return None if all(map(is_number, filter(None, row))) else row, sample[first + 1 :]
    filled = sum(map(bool, sample[first][1]))
    named = [
        sum(map(bool, row)) + (row[:1] == [""]) for _, row in sample[:first]
    ]  # pandas' index has no name
    wide = [i for i in range(first) if named[i] >= max(2, min(3, filled))]
    if len(wide) > 1 and _is_units(sample[wide[-1]][1]) and not numbers_in(sample[wide[-2]][1]):
        return sample[wide[-2]][1], sample[wide[-1] + 1 :]
    for i in reversed(wide):
        row = sample[i][1]
        if not numbers_in(row) and not any(cell and is_gap(cell) for cell in row):
            return row, sample[i + 1 :]
    begun = [i for i in range(first) if len(sample[i][1]) > 2 and numbers_in(sample[i][1])]
    return None, sample[min([first, *begun]) :]


def split_header_of_words(rows: list[Row]) -> tuple[list[str] | None, list[Row]]:
    """The first full row is a header, unless it holds a number or a word that recurs below it."""
    width = usual_width(rows)
    first = next(i for i, (_, row) in enumerate(rows) if len(trimmed(row)) >= width)
    top, below = rows[first][1], rows[first + 1 :]
    recurs = any(
        cell and cell == other for _, row in below for cell, other in zip(top, row, strict=False)
    )
    if recurs or numbers_in(top) or not below:
        return None, rows[first:]
    return top, below


def _is_title(row: list[str], width: int) -> bool:
    """Such as "Flights from 2019 to 2024", above a table that spaces divide."""
    return len(trimmed(row)) != width and sum(cell.isalpha() for cell in row) >= 2


def _is_units(row: list[str]) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in row) > len(row)


def _names_by_number(row: list[str], below: list[Row]) -> bool:
    """pandas names columns 0, 1, 2, and people name them by year."""
    indexed = row[0] == ""
    names = row[indexed:]
    counted = [int(name) for name in names[:-1] if name.isdecimal() and len(name) < 5]
    if (
        len(counted) < max(2, len(names) - 1)
        or not below
        or counted != list(range(counted[0], counted[0] + len(counted)))
    ):
        return False
    classes = {other[-1] for _, other in below}
    if len(classes) > 1 and names[-1] not in classes:  # as data, it would be a class of its own
        return counted[0] == 0 or (counted[0] > 1900 and not is_number(names[-1]))
    floats = len(below) >= 3 and all(
        "." in cell for _, other in below for cell in other[indexed : indexed + 2]
    )
    return counted[0] == 0 and (indexed or floats)
