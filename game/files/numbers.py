"""Numbers as people and spreadsheets write them."""

import math
import re
from collections.abc import Sequence

from game.data.schema import LARGEST
from game.errors import UserError, quoted

_GAPS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "?", "."})
_GAPS_AMONG_NUMBERS = _GAPS | {
    "none",
    "-",
    "–",
    "—",
    "#div/0!",
    "#value!",
    "#ref!",
    "#name?",
    "#num!",
    "#null!",
}
_TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": "", "\u202f": "", "’": "", "'": ""})
_NUMBER = re.compile(r"[+-]?(\d[\d.,]{0,400}|[.,]\d{1,400})([eE][+-]?\d{1,4})?")
_GROUPED = {mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
_OTHER = {".": ",", ",": "."}


class BadNumber(UserError):
    def __init__(self, cell: str, message: str) -> None:
        super().__init__(message)
        self.cell = cell


def is_number(cell: str) -> bool:
    cell = cell.translate(_TIDY)
    return bool(_NUMBER.fullmatch(cell)) and not cell.endswith(",")


def is_gap(cell: str, among_numbers: bool = True) -> bool:
    """Among words, "none" or a dash may well be a class."""
    return cell.lower() in (_GAPS_AMONG_NUMBERS if among_numbers else _GAPS)


def _decimal_mark(cell: str) -> str | None:
    """The decimal mark that this cell proves, if any: 1,5 proves a comma, 1,500 does not."""
    position = max(cell.rfind("."), cell.rfind(","))
    if position < 0:
        return None
    mark = cell[position]
    if not _GROUPED[mark].fullmatch(cell):
        return mark
    return _OTHER[mark] if cell.count(mark) > 1 else None


def read_numbers(cells: Sequence[str], delimiter: str) -> list[float]:
    """The cells of a file's number columns, read together so that they settle the decimal mark."""
    joined = "".join(cells)
    tidy = cells if joined.isascii() and "'" not in joined else [c.translate(_TIDY) for c in cells]
    # Where semicolons divide, 1.250 beside 980 is more likely to be over a thousand.
    if "," in joined or (
        delimiter == ";" and "." in joined and any("." not in cell for cell in tidy)
    ):
        marks = [_decimal_mark(cell) for cell in tidy]
        proven = {mark for mark in marks if mark} or (
            {","} if delimiter == ";" and "," in joined else set()
        )
        tidy = [_with_point(*each, proven) for each in zip(tidy, marks, cells, strict=True)]
    numbers = []
    for text, cell in zip(tidy, cells, strict=True):
        try:
            number = math.nan if "_" in text else float(text)
        except ValueError:
            number = math.nan
        if not abs(number) <= LARGEST:
            cause = "not a number" if math.isnan(number) else "too large or not finite"
            raise BadNumber(cell, f"{quoted(cell)} is {cause}.")
        numbers.append(number + 0.0)
    return numbers


def _with_point(cell: str, mark: str | None, as_typed: str, proven: set[str]) -> str:
    if mark is None:
        present = "," if "," in cell else "." if "." in cell else None
        if present is None:
            return cell
        if proven != {present} and (present == "," or "." not in proven):
            raise BadNumber(
                as_typed,
                f"in {quoted(cell)}, is the {quoted(present)} a decimal mark or a "
                "thousands mark? Write numbers with a decimal point and no thousands marks.",
            )
        mark = present
    whole, _, fraction = cell.partition(mark)
    if _GROUPED[_OTHER[mark]].fullmatch(whole):
        whole = whole.replace(_OTHER[mark], "")
    return f"{whole}.{fraction}" if mark in cell else whole


def write_number(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")
