"""Divides lines of text into cells: CSV, and its kin with other delimiters."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from game.errors import UserError
from game.files.grid import MAX_GRID_ROWS, Grid, Row, grid_of, too_many_rows, trimmed
from game.files.numbers import is_gap, is_number
from game.files.progress import Watcher

_MAX_LINES, _MAX_LINE_LENGTH = 20 * MAX_GRID_ROWS, 100_000
_DELIMITERS = "\t;,|"
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 100_000
_COMMENT = re.compile(r"\s*(#+( |$)|//|```)")
_SEPARATOR_LINE = re.compile(r'\s*"?sep=([\t;,| ])', re.IGNORECASE)
_SPACED_NUMBERS = re.compile(r"\d\.?\s+[-+−]?\.?\d")
# Quotes around a cell, and the quote that stops a spreadsheet from running one as a formula.
_SINGLE_QUOTES = re.compile(r"^\s*'(?:([^']*)'\s*|([=+\-@].*))$", re.DOTALL)


def lines_of(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MAX_LINES:
        raise too_many_rows()
    lines = text.rstrip("\x1a").split("\n")
    if max(map(len, lines)) > _MAX_LINE_LENGTH:
        raise UserError(f"a line is longer than the limit of {_MAX_LINE_LENGTH:,} characters.")
    # Where no quoted cell spans lines, rows can be counted without reading them.
    filled = sum(bool(line.strip(f'{_DELIMITERS} "')) for line in lines)
    if filled > MAX_GRID_ROWS and not any(line.count('"') % 2 for line in lines):
        raise too_many_rows()
    return lines


def read_delimited(lines: list[str], watcher: Watcher) -> Grid:
    if stated := _SEPARATOR_LINE.match(lines[0]):
        delimiter, lines = stated[1], ["", *lines[1:]]
    else:
        delimiter = _delimiter_of(lines)
    sample = _sample(lines, delimiter)
    if not sample:
        raise _no_table()
    width = max(len(trimmed(row)) for row in sample)
    grid = grid_of(_rows(lines, delimiter, strict=True), width, len(lines), watcher)
    starts = [row[0] for row in sample if not row[0].startswith("#")]
    starts_with_words = 2 * sum(map(is_number, starts)) < max(1, len(starts) - 1)
    length = Counter(map(len, sample)).most_common(1)[0][0]

    def is_comment(row: int, line: str) -> bool:
        """A # that is part of a cell, as in an id or #N/A, does not start one."""
        if not line.lstrip().startswith("#") or _COMMENT.match(line):
            return bool(_COMMENT.match(line))
        fits = grid.lengths[row] == min(length, width)
        return not (fits and (starts_with_words or is_gap(grid.texts[row, 0])))

    comments = [is_comment(row, lines[line - 1]) for row, line in enumerate(grid.lines.tolist())]
    return replace(grid, delimiter=delimiter, comments=np.array(comments, bool))


def _no_table() -> UserError:
    return UserError("no rows of numbers found, and no columns of words.")


def _rows(lines: list[str], delimiter: str, strict: bool) -> Iterator[Row]:
    """All but the empty ones."""

    def prepared() -> Iterator[str]:
        for line in lines:
            if _COMMENT.match(line):
                line = line.replace('"', "")
            if delimiter == " ":
                line = re.sub(r"[ \t]+", " ", re.sub(r"^\s*# ", "#", line))
            yield line.rstrip(" ") + "\n"

    reader = csv.reader(prepared(), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            if "'" in lines[line - 1]:
                row = [_SINGLE_QUOTES.sub(r"\1\2", cell) for cell in row]
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise UserError(f"line {line}: a quotation mark is unclosed or out of place.") from None


def _sample(lines: list[str], delimiter: str) -> list[list[str]]:
    sample, characters = [], 0
    rows = _rows(lines, delimiter, strict=False)
    uncommented = (row for line, row in rows if not _COMMENT.match(lines[line - 1]))
    for row in islice(uncommented, _SAMPLE_ROWS):
        sample.append([cell.strip() for cell in row])
        characters += sum(map(len, row))
        if characters > _SAMPLE_CHARACTERS:
            break
    return sample


def _fit(rows: list[list[str]]) -> int:
    """The right delimiter gives many rows, and leaves their numbers whole."""
    return len(rows) + sum(len(cell) for row in rows for cell in row if is_number(cell))


def _even_rows(sample: list[list[str]]) -> list[list[str]]:
    by_length: dict[int, list[list[str]]] = {}
    for row in sample:
        if len(trimmed(row)) > 1:
            by_length.setdefault(len(row), []).append(row)
    return max(by_length.values(), key=_fit, default=[])


def _delimiter_of(lines: list[str]) -> str:
    samples = {delimiter: _sample(lines, delimiter) for delimiter in f"{_DELIMITERS} "}
    if _is_one_column(samples[";"]):
        return ";"
    even = {delimiter: _even_rows(sample) for delimiter, sample in samples.items()}
    best = max(_DELIMITERS, key=lambda delimiter: _fit(even[delimiter]))
    rows, spaced = even[best], even[" "]
    # Spaces are also inside cells and prose, so they divide only what the others leave joined.
    joined = sum(any(map(_SPACED_NUMBERS.search, row)) for row in rows)
    has_numbers = 2 * sum(any(map(is_number, row)) for row in spaced) >= len(spaced) > 0
    unsplit = 2 * joined > len(rows) or 2 * len(rows) <= len(spaced)
    if has_numbers and unsplit and _fit(spaced) > _fit(rows):
        return " "
    if _fit(rows) < 2:
        raise _no_table()
    return best


def _is_one_column(sample: list[list[str]]) -> bool:
    """Of numbers. Under a name, 4,5 is one number; with none, it is two."""
    if not sample or any(len(trimmed(row)) > 1 for row in sample):
        return False
    top, *below = [row[0] for row in sample]
    named = not is_number(top) and not re.search("[,\t|]", top)
    cells = [cell for cell in (below if named else [top, *below]) if not is_gap(cell)]
    whole = (is_number(c) and " " not in c and c.count(",") <= int(named) for c in cells)
    return bool(cells) and all(whole)
