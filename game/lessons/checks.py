"""Comparisons such as `held_loss > 1.5 * before.held_loss`. They are parsed, never run as code."""

import operator
import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from game.errors import UserError, quoted
from game.lessons.facts import FACTS

_NUMBER = r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?"
_NAME = r"[a-z_][a-z0-9_]*(?:\.[a-z_][a-z0-9_]*)?"
_TERM = re.compile(rf"({_NUMBER})|(?:({_NUMBER})\s*\*\s*)?({_NAME})")
QUOTE = re.compile(rf"\{{({_NAME})\}}")
_SIGNS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
type Lookup = Callable[[str], float | None]


class _Term(NamedTuple):
    """A term is a number, or a number times a named figure."""

    factor: str
    name: str | None

    def value(self, lookup: Lookup) -> float | None:
        value = lookup(self.name) if self.name else 1
        return None if value is None else float(self.factor) * value


def check_name(name: str, remembered: Collection[str]) -> None:
    moment, _, fact = name.rpartition(".")
    if fact not in FACTS:
        raise UserError(f"there is no figure called {quoted(fact)}.")
    if moment and moment not in remembered:
        raise UserError(f"no earlier step remembers {quoted(moment)}.")


class Check:
    """A check is one or more comparisons, joined by "and"."""

    def __init__(self, text: str, remembered: Collection[str]) -> None:
        self._comparisons = []
        for part in text.replace("−", "-").split(" and "):
            left, *rest = re.split(r"(<=|>=|==|<|>|~)", part)
            terms = [_TERM.fullmatch(side.strip()) for side in (left, *rest[1:])]
            if len(terms) != 2 or not (terms[0] and terms[1]):
                raise UserError(f"{quoted(part)} is not a comparison, such as accuracy >= 0.9.")
            a, b = (_Term(term[1] or term[2] or "1", term[3]) for term in (terms[0], terms[1]))
            for name in filter(None, (a.name, b.name)):
                check_name(name, remembered)
            self._comparisons.append((a, rest[0], b))

    def holds(self, lookup: Lookup) -> bool:
        """`~` means equal when rounded to the digits that are written on the right."""
        for left, sign, right in self._comparisons:
            a, b = left.value(lookup), right.value(lookup)
            if a is None or b is None:
                return False
            digits = len(right.factor.partition(".")[2])
            is_true = abs(a - b) <= 0.5 * 10.0**-digits if sign == "~" else _SIGNS[sign](a, b)
            if not is_true:
                return False
        return True
