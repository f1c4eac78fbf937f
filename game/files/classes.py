"""Reads a class column: which of its values mean rough."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError, quoted
from game.files.numbers import is_number
from game.weather.reports import grades_for

_OK, _ROUGH = {"1", "ok", "true"}, {"0", "-1", "rough", "false"}
_YES = {"yes", "y", "t", "ja", "j", "wahr", "oui", "vrai", "sí", "si", "verdadero"}
_GRADES = {str(grade) for grade in range(1, 7)}
_ASKS_IF_ROUGH = re.compile(r"(is[ _]?)?(rough|turbulent|turbulence)\??", re.IGNORECASE)
# How our own files keep class names beside their 1s and 0s.
_NAMED = re.compile(r"(.{0,200}?) \(1=(.{0,200}?) 0=(.{0,200})\)", re.DOTALL)


class NeedsChoice(UserError):
    """The file is sound, but only its owner can say how to read it."""


class Classes(NamedTuple):
    grades: NDArray[np.int8]
    column: str = "y"
    ok: str = "ok"
    rough: str = "rough"
    remark: str = ""


def column_title(column: str, ok: str, rough: str) -> str:
    return column if (ok, rough) == ("ok", "rough") else f"{column} (1={ok} 0={rough})"


def plain_column(title: str) -> str:
    return named[1] if (named := _NAMED.fullmatch(title)) else title


def canonical(value: str) -> str:
    """One spelling for OK and ok, and for 1, +1 and 1.0."""
    if is_number(value):
        try:
            number = float(value.replace("−", "-").replace("–", "-").replace(",", "."))
        except ValueError:
            return value
        return f"{number + 0.0:.15g}"
    return " ".join(unicodedata.normalize("NFKC", value).casefold().split())


def read_classes(
    cells: Sequence[str],
    lines: Sequence[int],
    column: str,
    rough: str | None,
    inherited: bool = False,
) -> Classes:
    spelling = {cell: canonical(cell) for cell in dict.fromkeys(cells)}
    values = [spelling[cell] for cell in cells]
    names = {value: cell for cell, value in reversed(spelling.items())}
    present = set(names)

    def split(rough_values: set[str]) -> NDArray[np.int8]:
        return grades_for(np.array([value in rough_values for value in values]))

    if (named := _NAMED.fullmatch(column)) and present <= {"0", "1"}:
        if rough is None or canonical(rough) in ("0", canonical(named[3])):
            return Classes(split({"0"}), *named.groups())
        if canonical(rough) in ("1", canonical(named[2])):
            return Classes(split({"1"}), named[1], named[3], named[2])
    remark = ""
    if rough is not None:
        chosen = canonical(rough)
        if chosen not in present and inherited and not present <= _OK | _ROUGH:
            names[chosen] = rough
        elif chosen not in present:
            raise NeedsChoice(
                f"no row has {quoted(rough)} in {quoted(column)}. It holds {_listed(names)}."
            )
    elif column.lower() in ("grade", "grades") and present & (_GRADES - {"1"}):
        if present <= _GRADES:
            return Classes(np.array([int(value) for value in values], np.int8))
        stray = next(i for i, value in enumerate(values) if value not in _GRADES)
        raise NeedsChoice(f"line {lines[stray]}: a grade is 1 to 6, not {quoted(cells[stray])}.")
    elif present <= _OK | _ROUGH and not {"0", "-1"} <= present:
        if _ASKS_IF_ROUGH.fullmatch(column):  # under this heading, true means rough
            return Classes(split({"1", "true", "rough"}))
        return Classes(split(_ROUGH))
    elif len(present) == 2:
        by_order = sorted(present, key=lambda v: (v != "rough", v == "ok", _rank(v)))
        agreeing = sorted(present & _YES) if _ASKS_IF_ROUGH.fullmatch(column) else []
        chosen = (agreeing or by_order)[0]
        remark = f"{quoted(names[chosen])} is drawn as rough."
    else:
        rarest = Counter(values).most_common()[-1][0]
        raise NeedsChoice(
            f"line {lines[values.index(rarest)]}: {quoted(names[rarest])} makes {len(present):,} "
            f"kind{'s' * (len(present) > 1)} of value in {quoted(column)}, where two classes are "
            f"needed. It holds {_listed(names)}. Say which one is rough (--rough VALUE)."
        )
    if chosen in _ROUGH and present - {chosen} <= _OK and not _ASKS_IF_ROUGH.fullmatch(column):
        return Classes(split({chosen}))
    others = [names[value] for value in present - {chosen}]
    ok = others[0] if len(others) == 1 else f"not {names[chosen]}"
    return Classes(split({chosen}), plain_column(column), ok[:200], names[chosen][:200], remark)


def _rank(value: str) -> tuple[float, str]:
    return (float(value) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value) else 0.0, value)


def _listed(names: dict[str, str]) -> str:
    shown = [quoted(names[value]) for value in sorted(names, key=_rank)[:12]]
    return ", ".join(shown) + (" and more" if len(names) > 12 else "")
