"""One column of a table: its gaps, and its cells as numbers or as words."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.data.dataset import Flags
from game.data.schema import LARGEST, Values
from game.errors import quoted
from game.files.cells import Cells
from game.files.grid import Grid
from game.files.numbers import OTHER_MARK, first_proof, is_gap, is_number, proven_mark, read_numbers
from game.files.questions import NeedsChoice, NeedsDecimalMark

_SAMPLE_CELLS = 200


class Series:
    def __init__(
        self, name: str, grid: Grid, column: int, rows: NDArray[np.intp], decimal: str | None,
        table_marks: Callable[[], set[str]],
    ) -> None:  # fmt: skip
        """`decimal` is the mark that the user gave, and `table_marks` those that cells prove."""
        self.name, self._grid, self._column, self._rows = name, grid, column, rows
        self._decimal, self._table_marks = decimal, table_marks

    def __len__(self) -> int:
        return len(self._rows)

    def texts(self, which: Flags | slice | NDArray[np.intp] = slice(None)) -> list[str]:
        return self._grid.written(self._rows[which], self._column)

    def cells(self, which: Flags) -> Cells:
        return Cells(self.name, self.texts(which), self._grid.lines[self._rows[which]].tolist())

    @cached_property
    def _exact(self) -> Flags:
        """Where a workbook holds a number."""
        if self._grid.numbers is None:
            return np.zeros(len(self), bool)
        return ~np.isnan(self._grid.numbers[self._rows, self._column])

    @cached_property
    def _gaps(self) -> tuple[Flags, Flags]:
        """As they would be among words, and among numbers."""
        among_words, among_numbers = np.zeros((2, len(self)), bool)
        column = self._grid.texts[:, self._column]
        no_last_digit = np.strings.rstrip(column, "0123456789") == column
        suspects = np.flatnonzero(no_last_digit[self._rows] & ~self._exact)
        texts = self.texts(suspects)
        for flags, is_numeric in ((among_words, False), (among_numbers, True)):
            gaps = {text for text in set(texts) if is_gap(text, is_numeric)}
            flags[suspects] = [text in gaps for text in texts]
        return among_words, among_numbers

    @property
    def gaps(self) -> Flags:
        return self._gaps[self.is_numeric]

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all through the column."""
        filled = np.flatnonzero(~self._gaps[True])
        return self.texts(filled[:: len(filled) // _SAMPLE_CELLS + 1])

    @cached_property
    def is_numeric(self) -> bool:
        declared = self._grid.declared
        if declared and self._column in declared.words:
            return False
        return 2 * sum(map(is_number, self.sample)) > len(self.sample)

    @cached_property
    def kind_count(self) -> int:
        filled = ~self.gaps
        return len(set(self.texts(filled)) if self.is_numeric else self.cells(filled).kinds())

    @cached_property
    def proven_mark(self) -> str | None:
        texts = self.texts(~self._exact) if self.is_numeric else []
        return first_proof(texts) if _marks_in(texts) else None

    @cached_property
    def numbers(self) -> Values:
        """NaN for a gap, and for anything else that is no number."""
        numbers, written = np.full(len(self), np.nan), ~self.gaps & ~self._exact
        if self._grid.numbers is not None:
            exact = self._grid.numbers[self._rows, self._column] + 0.0
            numbers = np.where(np.abs(exact) <= LARGEST, exact, np.nan)
        texts = self.texts(written)
        numbers[written] = read_numbers(texts, self._mark_for(texts))
        return numbers

    @property
    def strays(self) -> Flags:
        """Cells that are neither numbers nor gaps."""
        return np.isnan(self.numbers) & ~self.gaps

    def _mark_for(self, texts: list[str]) -> str:
        present = _marks_in(texts)
        if not present:
            return "."
        own = first_proof(texts)
        if self._decimal and own == OTHER_MARK[self._decimal]:
            cell = next(filter(proven_mark, texts))
            raise NeedsDecimalMark(
                f"line {self._line_of(cell)}: {quoted(cell)} in {quoted(self.name)} does not have"
                f" {quoted(self._decimal)} as its decimal mark."
            )
        if self._decimal or own:
            return self._decimal or own or "."
        doubtful = [text for text in texts if _marks_in([text]) and is_number(text)]
        delimiter = self._grid.delimiter
        native = "," if delimiter == ";" else "."
        if not doubtful or (present == {"."} and delimiter in ", " and not self._exact.any()):
            return "."
        if len(marks := self._table_marks()) == 1:
            return next(iter(marks))
        if present == {native} and len(doubtful) == (~self.gaps).sum():  # three decimals throughout
            return native
        cell = doubtful[0]
        raise NeedsDecimalMark(
            f"line {self._line_of(cell)}: in {quoted(cell)}, is the"
            f" {quoted(min(_marks_in([cell])))} a decimal mark or a thousands mark?",
            "Name the decimal mark with --decimal . or --decimal ,",
        )

    def _line_of(self, text: str) -> int:
        return int(self._grid.lines[self._rows[self.texts().index(text)]])

    def check_numbers(self, which: Flags) -> None:
        strays = self.cells(which & np.isnan(self.numbers))
        if not strays.texts:
            return
        line, cell, name = strays.lines[0], quoted(strays.texts[0]), quoted(self.name)
        cause = f"line {line}: {cell} is not a number. It is in {name}."
        if is_number(strays.texts[0]):
            is_sound = not np.isnan(read_numbers(strays.texts[:1], "."))[0]
            cause = f"line {line}: {cell} is too large. It is in {name}."
            if is_sound:
                cause = f"line {line}: {cell} is not in the same unit as the rest of {name}."
        raise NeedsChoice(cause, "Correct it, or leave that column out with --columns.")


def _marks_in(texts: Iterable[str]) -> set[str]:
    joined = "".join(texts)
    return {mark for mark in OTHER_MARK if mark in joined}
