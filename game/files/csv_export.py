"""A dataset as clean CSV, which reads back as the same data."""

import csv
import io
import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.data.dataset import Dataset
from game.data.weather.reports import WEATHER, is_air
from game.files.classes import YES, titled_with_classes
from game.files.numbers import is_number, write_number
from game.files.table import HELD_OUT
from game.files.weather_labels import POSITIONS

_BYTES = np.array([str(number) for number in range(256)], object)
_FORMULA_STARTS = ("=", "+", "-", "@")


def _as_text(word: str) -> str:
    """Spreadsheets run a cell that starts like a formula."""
    return f"'{word}" if word.startswith(_FORMULA_STARTS) and not is_number(word) else word


def _cells(values: NDArray[Any], kinds: Sequence[str]) -> list[str]:
    if values.dtype == np.uint8:
        return _BYTES[values].tolist()
    if not kinds:
        return [write_number(value) for value in values.tolist()]
    words = [_as_text(kind) for kind in kinds]
    return [words[code] for code in values.astype(int).tolist()]


def _name_for_holdout(header: Sequence[str]) -> str:
    taken = {name.lower() for name in header}
    names = itertools.chain([HELD_OUT], (f"{HELD_OUT}_{n}" for n in itertools.count(2)))
    return next(name for name in names if name not in taken)


def write_csv(data: Dataset, marks_holdout: bool = False) -> str:
    """With the labels as shown, noise included. The mark is a last column, 1 if held out."""
    task, columns = data.task, data.schema.columns
    names = POSITIONS[0] if data.schema.names == WEATHER.names else data.schema.names
    title, classes = task.target.name, task.classes
    if task.is_binary and not (task.classes[0].lower() in YES and is_number(task.classes[1])):
        classes = ("0", "1")
        if not (is_air(task) and names in POSITIONS):
            title = titled_with_classes(task)
    by_column = [_cells(values, c.kinds) for c, values in zip(columns, data.values.T, strict=True)]
    header, text = [_as_text(name) for name in (*names, title)], io.StringIO()
    by_column.append(_cells(data.targets, classes))
    if marks_holdout:
        header.append(_name_for_holdout(header))
        by_column.append(_cells(data.held, ("0", "1")))
    starts = (header[0], *columns[0].kinds)
    is_comment = any(word.startswith(("#", "//")) for word in starts)
    quoting: Any = csv.QUOTE_ALL if is_comment else csv.QUOTE_MINIMAL
    writer = csv.writer(text, lineterminator="\n", quoting=quoting)
    writer.writerows([header, *zip(*by_column, strict=True)])
    return text.getvalue()
