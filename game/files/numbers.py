"""Numbers as people and spreadsheets write them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from game.data.schema import LARGEST, Values

_GAPS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "?", "."})
_ERRORS = {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
_GAPS_AMONG_NUMBERS = _GAPS | _ERRORS | {"none", "-", "–", "—"}
_UNITS, _SPACES = "%$€£¥", " \u00a0\u202f"
_TIDY = str.maketrans("−–", "--", f"{_UNITS}{_SPACES}'’")
_DIGITS = (
    rf"\d+(\.\d*|,\d+)?|[.,]\d+|[1-9]\d{{0,2}}(?P<group>[.,'’{_SPACES}])\d{{3}}"
    r"((?P=group)\d{3})*((?!(?P=group))[.,]\d+)?"
)
_NUMBER = re.compile(
    rf"[-+−–]?([$€£¥][{_SPACES}]?-?)?({_DIGITS})([eE][-+−]?\d{{1,4}})?([{_SPACES}]?[{_UNITS}])?"
)
_GROUPED = {mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
OTHER_MARK = {".": ",", ",": "."}


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_gap(cell: str, among_numbers: bool = True) -> bool:
    """Among words, "none" or a dash may well be a class."""
    return cell.lower() in (_GAPS_AMONG_NUMBERS if among_numbers else _GAPS)


def proven_mark(cell: str) -> str | None:
    """The decimal mark that this cell proves, if any: 1,5 proves a comma, 1,500 does not."""
    position = max(cell.rfind("."), cell.rfind(","))
    if position < 0 or not is_number(cell):
        return None
    mark = cell[position]
    if not _GROUPED[mark].fullmatch(cell.translate(_TIDY)):
        return mark
    return OTHER_MARK[mark] if cell.count(mark) > 1 else None


def first_proof(cells: Iterable[str]) -> str | None:
    return next(filter(None, map(proven_mark, cells)), None)


def read_numbers(cells: Sequence[str], mark: str) -> Values:
    """NaN where a cell is no number. `mark` is for the cells that do not prove their own."""
    joined, numbers = "".join(cells), None
    if OTHER_MARK[mark] not in joined and "_" not in joined:
        pointed = cells if mark == "." else (cell.replace(",", ".") for cell in cells)
        with suppress(ValueError):
            numbers = np.fromiter(map(float, pointed), float, len(cells))
    if numbers is None:
        units = {cell: _unit_of(cell) for cell in set(cells) if is_number(cell)}
        # 45 % beside 0.45 has no one meaning, so only the commonest unit makes numbers.
        usual = [unit for unit, _ in Counter(units[c] for c in cells if c in units).most_common(1)]
        values = {cell: _value_of(cell, mark) for cell, unit in units.items() if unit in usual}
        numbers = np.array([values.get(cell, math.nan) for cell in cells], float)
    return np.where(np.abs(numbers) <= LARGEST, numbers + 0.0, math.nan)


def _unit_of(cell: str) -> str:
    return "".join(unit for unit in _UNITS if unit in cell)


def _value_of(cell: str, mark: str) -> float:
    thousands = OTHER_MARK[proven_mark(cell) or mark]
    try:
        return float(cell.translate(_TIDY).replace(thousands, "").replace(",", "."))
    except ValueError:
        return math.nan


def write_number(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")
