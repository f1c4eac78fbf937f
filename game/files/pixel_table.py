"""A table whose rows are pictures: 784 columns of pixels, and perhaps a label at either end."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.data.dataset import MAX_ROWS
from game.data.schema import PIXEL_COLUMNS
from game.files.cells import Cells
from game.files.classes import plain_column
from game.files.grid import too_many_rows
from game.files.labelled_pictures import Pictures
from game.files.numbers import is_gap, is_number
from game.files.progress import Watcher
from game.files.table import Table
from game.net.batches import FULL_INK, Pixels
from game.net.jitter import SIDE

_PIXELS, _ROWS_AT_ONCE = len(PIXEL_COLUMNS), 2000
_LABEL_NAMES = ("label", "class", "target", "digit", "y")


def _label_is_first(names: Sequence[str], column: Callable[[int], Sequence[object]]) -> bool:
    """By its name. Otherwise, a corner pixel is nearly always the same, and a label is not."""
    for end in (0, -1):
        if plain_column(names[end]).lower() in _LABEL_NAMES:
            return end == 0

    def sameness(end: int) -> int:
        return int(np.unique(np.array(column(end), str), return_counts=True)[1].max())

    return sameness(0) <= sameness(-1)


def _in_order(pixels: NDArray[Any], names: Sequence[str]) -> NDArray[Any]:
    """Columns that are numbered, as pixel10 or 1x2, may have been sorted as words."""
    numbers = [tuple(map(int, re.findall(r"[0-9]{1,9}", name))) for name in names]
    if len(set(numbers)) < _PIXELS or numbers == sorted(numbers):
        return pixels
    return pixels[:, sorted(range(_PIXELS), key=numbers.__getitem__)]


def _first_gap(labels: Cells) -> int | None:
    kinds = set(labels.texts)
    gaps = {text for text in kinds if is_gap(text, among_numbers=any(map(is_number, kinds)))}
    return next(
        (n for n, text in zip(labels.lines, labels.texts, strict=True) if text in gaps), None
    )


def _as_ink(numbers: NDArray[Any]) -> Pixels:
    """They may run to 1 or to 255, and the paper may be either end."""
    numbers = numbers * FULL_INK if numbers.max() <= 1 else numbers
    pixels = np.ascontiguousarray(numbers.round(), np.uint8)
    top_and_bottom = np.concatenate([pixels[:, :SIDE], pixels[:, -SIDE:]])
    return FULL_INK - pixels if np.median(top_and_bottom) > FULL_INK / 2 else pixels


def plain_pixel_table(text: str, watcher: Watcher) -> Pictures | None:
    """Whole numbers between commas, as MNIST is passed around; None for anything else.

    Such files are large, and numpy reads them many times faster than cell by cell.
    """
    first = text[: text.find("\n") + 1 or None].strip().split(",")
    if len(first) != _PIXELS + 1:
        return None
    has_header = not all(map(is_number, first)) or first == [*map(str, range(_PIXELS + 1))]
    lines = text.splitlines()[has_header:]
    while lines and not lines[-1].strip():
        lines.pop()
    if len(lines) > MAX_ROWS:
        raise too_many_rows()
    numbers = np.empty((len(lines), _PIXELS + 1), np.uint8)
    for start in range(0, len(lines), _ROWS_AT_ONCE):
        if start:
            watcher(start, len(lines))
        some = lines[start : start + _ROWS_AT_ONCE]
        try:
            read = np.loadtxt(some, np.int16, delimiter=",", comments=None, ndmin=2)
        except ValueError:
            return None
        if read.shape != (len(some), _PIXELS + 1) or not 0 <= read.min() <= read.max() <= FULL_INK:
            return None
        numbers[start : start + len(some)] = read
    if not lines:
        return None
    names = [name.strip('" ') for name in first] if has_header else ["", ""]
    end = 0 if _label_is_first(names, lambda end: numbers[:, end].tolist()) else -1
    others = slice(-1) if end else slice(1, None)
    pixels = _in_order(numbers[:, others], names[others])
    at = range(1 + has_header, 1 + has_header + len(lines))
    return Pictures(_as_ink(pixels), Cells(names[end] or "label", [*map(str, numbers[:, end])], at))


def pixel_table(table: Table) -> Pictures | None:
    """However it is written. None if it is some other table."""
    if not _PIXELS <= table.width <= _PIXELS + 2:
        return None
    series = [table.columns[column] for column in table.useful_columns]
    every, labels = np.ones(len(table), bool), None
    if len(series) == _PIXELS + 1:
        names = [each.name for each in series]
        is_first = _label_is_first(names, lambda end: series[end].texts())
        labels = series.pop(0 if is_first else -1).cells(every)
    if len(series) != _PIXELS or not all(each.is_numeric for each in series):
        return None
    table.check_even(table.uneven_rows(table.width - 1))
    pixels = np.empty((len(table), _PIXELS), np.float32)
    for column, each in enumerate(series):
        if np.nanmin(each.numbers) < 0 or np.nanmax(each.numbers) > FULL_INK:
            return None
        pixels[:, column] = each.numbers
    for each in series:
        each.check_numbers(every)
    ink = _as_ink(_in_order(pixels, [each.name for each in series]))
    return Pictures(ink, labels, unlabelled_line=_first_gap(labels) if labels else None)
