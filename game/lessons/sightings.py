"""Finds which of a sentence's figures are missing from the text on screen."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

_FIGURE = re.compile(r"(?<![\w.])(−?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?)(?!\w)( %)?")
_LARGEST_COUNT = 100  # a larger whole number may be a rounded quantity


class Figure(NamedTuple):
    text: str
    value: float
    unit: float  # one in its last digit

    def is_shown_by(self, other: Figure) -> bool:
        """With as many digits or more. A size may be shown with its sign."""
        seen = abs(other.value) if self.value >= 0 else other.value
        is_exact = abs(seen - self.value) < self.unit / 1000  # such as 0.6 for 0.600
        is_count = self.unit == 1 and abs(self.value) < _LARGEST_COUNT
        is_finer = other.unit < self.unit / 2 and abs(seen - self.value) <= 0.5001 * self.unit
        return is_exact or (is_finer and not is_count)


def figures_in(text: str) -> list[Figure]:
    found = []
    for match in _FIGURE.finditer(re.sub(r"(?<!\w)-(?=\d)", "−", text)):
        number = Decimal(match[1].replace("−", "-").replace(",", "")).scaleb(-2 if match[2] else 0)
        unit = 10.0 ** int(number.as_tuple().exponent)
        found.append(Figure(match[0].rstrip(","), float(number), unit))
    return found


def missing(figures: Iterable[Figure], screen: str) -> list[str]:
    shown = figures_in(screen)
    return [each.text for each in figures if not any(map(each.is_shown_by, shown))]
