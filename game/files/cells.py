"""A column's cells as kinds of word, however each is spelled."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.data.schema import LONGEST_NAME, Values
from game.errors import UserError, quoted
from game.files.numbers import is_number

_MOST_LISTED = 12


def canonical(value: str) -> str:
    """One spelling for OK, ok and "ok.", and for 1, +1 and 1.0."""
    if is_number(value):
        try:
            number = float(value.replace("−", "-").replace("–", "-").replace(",", "."))
        except ValueError:
            return value
        return f"{number + 0.0:.15g}"
    folded = unicodedata.normalize("NFKC", value[:LONGEST_NAME]).casefold()
    return " ".join(folded.split()).removesuffix(".")


def natural_order(key: str) -> tuple[float, str]:
    return (float(key) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", key) else 0.0, key)


def listed(names: Sequence[str]) -> str:
    return some_of([quoted(name, LONGEST_NAME) for name in names], _MOST_LISTED)


def some_of(items: Sequence[str], most: int) -> str:
    shown = ", ".join(items[:most])
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


class Cells(NamedTuple):
    """One column. Each different cell is looked at once, which is what makes wide tables quick."""

    name: str
    texts: Sequence[str]
    lines: Sequence[int]

    def keys(self) -> dict[str, str]:
        """The canonical spelling of each different cell, in order of appearance."""
        return {text: canonical(text) for text in dict.fromkeys(self.texts)}

    def kinds(self) -> dict[str, str]:
        """For each canonical spelling, in natural order, the first way that the file writes it."""
        names = {key: text[:LONGEST_NAME] for text, key in reversed(self.keys().items())}
        return {key: names[key] for key in sorted(names, key=natural_order)}

    def line_of(self, key: str) -> int:
        keys = self.keys()
        return next(n for n, text in zip(self.lines, self.texts, strict=True) if keys[text] == key)

    def coded(self, codes: dict[str, int], known: Sequence[str] = ()) -> Values:
        """By canonical spelling. `known` lists the names for a cell that has no code."""
        keys = self.keys()
        if (stray := next((t for t, key in keys.items() if key not in codes), None)) is not None:
            raise UserError(
                f"line {self.line_of(keys[stray])}: the model does not know"
                f" {quoted(stray)} in {quoted(self.name)}. It knows {listed(known)}."
            )
        return self.looked_up({text: codes[key] for text, key in keys.items()})

    def looked_up(self, values: dict[str, float]) -> Values:
        return np.fromiter(map(values.__getitem__, self.texts), float, len(self.texts))


def codes_of(kinds: Iterable[str]) -> dict[str, int]:
    return {canonical(kind): code for code, kind in enumerate(kinds)}
