"""The cells of a table's chosen columns, as numbers or as kinds of word."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from game.data.schema import LONGEST_NAME, Values
from game.errors import UserError, quoted
from game.files.numbers import BadNumber, is_gap, is_number, read_numbers
from game.files.table import Table

_MOST_LISTED = 12


def canonical(value: str) -> str:
    """One spelling for OK, ok and "ok.", and for 1, +1 and 1.0."""
    if is_number(value):
        try:
            number = float(value.strip("'").replace("−", "-").replace("–", "-").replace(",", "."))
        except ValueError:
            return value
        return f"{number + 0.0:.15g}"
    folded = unicodedata.normalize("NFKC", value[:LONGEST_NAME]).casefold()
    return " ".join(folded.split()).removesuffix(".")


def natural_order(key: str) -> tuple[float, str]:
    return (float(key) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", key) else 0.0, key)


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(quoted(name, LONGEST_NAME) for name in names[:_MOST_LISTED])
    return f"{shown} and more" if len(names) > _MOST_LISTED else shown


def _plain(text: str) -> str:
    """Without the quote that stops a spreadsheet from running it as a formula."""
    return re.sub(r"^'(?=[=+\-@][^']*$)", "", text.strip())


class Cells(NamedTuple):
    """One column. Each different cell is looked at once, which is what makes wide tables quick."""

    name: str
    texts: Sequence[str]  # as they stand in the file, spaces and all
    lines: Sequence[int]

    def keys(self) -> dict[str, str]:
        """The canonical spelling of each different cell, in order of appearance."""
        return {text: canonical(_plain(text)) for text in dict.fromkeys(self.texts)}

    def kinds(self) -> dict[str, str]:
        """For each canonical spelling, in natural order, the first way that the file writes it."""
        names = {key: _plain(text)[:LONGEST_NAME] for text, key in reversed(self.keys().items())}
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
                f" {quoted(stray.strip())} in {quoted(self.name)}. It knows {listed(known)}."
            )
        return self.looked_up({text: codes[key] for text, key in keys.items()})

    def looked_up(self, values: dict[str, float]) -> Values:
        return np.fromiter(map(values.__getitem__, self.texts), float, len(self.texts))


def codes_of(kinds: Iterable[str]) -> dict[str, int]:
    return {canonical(kind): code for code, kind in enumerate(kinds)}


def all_cells(table: Table, columns: Sequence[int]) -> dict[int, Cells]:
    lines, rows = table.rows(max(columns) + 1)
    texts = list(zip(*rows, strict=True)) or [()] * table.width
    return {column: Cells(table.name(column), texts[column], lines) for column in columns}


def gaps_in(cells: Cells, among_numbers: bool) -> set[str]:
    suspects = (text for text in set(cells.texts) if not text[-1:].isdigit())
    return {text for text in suspects if is_gap(text.strip(), among_numbers)}


def complete_rows(table: Table, cells: dict[int, Cells]) -> tuple[dict[int, Cells], list[int]]:
    """Without the rows that have a gap in any of these columns, and those rows' lines."""
    lines = next(iter(cells.values())).lines
    complete = np.ones(len(lines), bool)
    for column, each in cells.items():
        if gaps := gaps_in(each, table.is_numeric(column)):
            complete &= [text not in gaps for text in each.texts]
    if not complete.any():
        raise UserError("every row has a gap in the chosen columns.")
    if complete.all():
        return cells, []
    flags = complete.tolist()
    lines, left_out = list(compress(lines, flags)), list(compress(lines, ~complete))
    kept = {c: Cells(e.name, list(compress(e.texts, flags)), lines) for c, e in cells.items()}
    return kept, left_out


def numbers_of(columns: Sequence[Cells], delimiter: str) -> list[Values]:
    """Read together, so that they settle the decimal mark."""
    different = [list(dict.fromkeys(each.texts)) for each in columns]
    try:
        numbers = iter(read_numbers([t.strip() for texts in different for t in texts], delimiter))
    except BadNumber as error:
        line, name = min(
            (line, each.name)
            for each in columns
            for line, text in zip(each.lines, each.texts, strict=True)
            if text.strip() == error.cell
        )
        raise UserError(
            f"line {line}: {error} It is in {quoted(name)}: correct it, or leave that column out"
            " with --columns."
        ) from None
    return [
        cells.looked_up(dict(zip(texts, numbers, strict=False)))
        for cells, texts in zip(columns, different, strict=True)
    ]
