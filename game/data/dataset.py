"""Rows to learn from. A dataset never changes: each edit makes a new one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike, NDArray

from game.data.schema import Schema, Task, Values

MAX_ROWS = 100_000
type Flags = NDArray[np.bool_]
_SPARE_ROWS = 256
_ARRAYS = ("ids", "values", "targets", "clean_targets", "grades", "held")


def value_type(schema: Schema) -> np.dtype[Any]:
    return np.dtype("u1" if schema.is_pictures else "<f8")


class _Room:
    """Rows with space after them. Undo keeps many versions of a growing dataset, which share it."""

    def __init__(self, rows: NDArray[Any], row: ArrayLike) -> None:
        self.rows = np.empty((len(rows) + _SPARE_ROWS, rows.shape[1]), rows.dtype)
        self.rows[: len(rows)], self.rows[len(rows)] = rows, row
        self._filled = len(rows) + 1

    def takes(self, rows: NDArray[Any], row: ArrayLike) -> bool:
        """Whether its first rows are now these, and then `row`."""
        count = len(rows)
        is_its_start = rows.__array_interface__ == self.rows[:count].__array_interface__
        if not is_its_start or count == len(self.rows):
            return False
        if count == self._filled:
            self.rows[count], self._filled = row, count + 1
        return np.array_equal(self.rows[count], row)


@dataclass(frozen=True, eq=False)
class Dataset:
    schema: Schema
    ids: NDArray[np.int64]  # ascending, and stable through edits
    values: NDArray[Any]  # [row, column], in the user's units; for pictures, bytes
    targets: Values  # an index into the classes, or a number in the user's units; noise included
    clean_targets: Values
    grades: NDArray[np.int8]  # a finer label from 1 to 6, where the source has one; otherwise 0
    held: Flags
    source: str = ""  # the file that it came from, if any
    # By id, from a column of names. They are never saved, so that no shared run gives them away.
    row_names: Mapping[int, str] = field(default_factory=dict)
    _room: _Room | None = None

    @staticmethod
    def of(
        schema: Schema, values: ArrayLike, targets: ArrayLike, grades: ArrayLike = 0,
        source: str = "",
    ) -> Dataset:  # fmt: skip
        rows = np.reshape(np.asarray(values, value_type(schema)), (-1, len(schema.columns)))
        targets, count = np.asarray(targets, float), len(rows)
        graded, held = np.full(count, grades, np.int8), np.zeros(count, bool)
        return Dataset(schema, np.arange(count), rows, targets, targets, graded, held, source)

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def task(self) -> Task:
        return self.schema.task

    @cached_property
    def points(self) -> Values:
        """[row, input], scaled for the net. With two inputs, these are map positions."""
        return self.schema.encoded(self.values)

    @cached_property
    def y(self) -> NDArray[Any]:
        """The class, or the standardised number."""
        if self.task.is_number:
            return self.task.target.scaled(self.targets)
        return self.targets.astype(np.int64)

    @cached_property
    def caught(self) -> Flags:
        """Which rows are of the class to catch."""
        return self.targets == self.task.catch

    def row_of(self, row_id: int | None) -> int | None:
        if row_id is None:
            return None
        row = int(np.searchsorted(self.ids, row_id))
        return row if row < len(self) and self.ids[row] == row_id else None

    def same_as(self, other: Dataset) -> bool:
        return self.schema == other.schema and all(
            np.array_equal(getattr(self, name), getattr(other, name)) for name in _ARRAYS[1:]
        )

    def adding(self, values: ArrayLike, target: float, grade: int = 0) -> Dataset:
        row_id = self.ids[-1] + 1 if len(self) else 0
        row = (row_id, float(target), float(target), np.int8(grade), False)
        pairs = zip([name for name in _ARRAYS if name != "values"], row, strict=True)
        longer: Any = {name: np.concatenate([getattr(self, name), [new]]) for name, new in pairs}
        room = self._room
        if room is None or not room.takes(self.values, values):
            room = _Room(self.values, values)
        return replace(self, **longer, values=room.rows[: len(self) + 1], _room=room)

    def without(self, row_ids: Sequence[int]) -> Dataset:
        return self._only(~np.isin(self.ids, row_ids))

    def stride_for(self, most: int) -> int:
        """Every so many rows make `most` at the most."""
        return max(1, math.ceil(len(self) / most))

    def thinned(self, most: int) -> Dataset:
        """For pictures too small to show them all."""
        return self._only(slice(None, None, self.stride_for(most)))

    def moving(self, row_id: int, values: Sequence[float], target: float | None) -> Dataset:
        chosen = self.ids == row_id
        moved = replace(self, values=np.where(chosen[:, None], values, self.values))
        return moved if target is None else moved._retargeting(chosen, target)

    def flipping(self, row_id: int) -> Dataset:
        """To the next class."""
        return self._retargeting(self.ids == row_id, (self.targets + 1) % len(self.task.classes))

    def _retargeting(self, rows: Flags, targets: ArrayLike) -> Dataset:
        """A change by hand states the truth: the row stops counting as noise."""
        return replace(
            self,
            targets=np.where(rows, targets, self.targets),
            clean_targets=np.where(rows, targets, self.clean_targets),
        )

    def with_noise(self, share: float, random: RandomState) -> Dataset:
        """That share of the rows get another class, or any number within the range."""
        rows = random.permutation(len(self))[: _share_of(share, len(self))]
        targets, classes = self.clean_targets.copy(), len(self.task.classes)
        if classes:
            targets[rows] = (targets[rows] + random.randint(1, classes, len(rows))) % classes
        elif len(rows):
            targets[rows] = random.uniform(targets.min(), targets.max(), len(rows))
        return replace(self, targets=targets)

    def with_holdout(self, share: float, random: RandomState) -> Dataset:
        """It takes its share from each class, and leaves each a row to train on."""
        held, order = np.zeros(len(self), bool), random.permutation(len(self))
        classes = range(len(self.task.classes))
        for members in [order[self.targets[order] == each] for each in classes] or [order]:
            held[members[: min(_share_of(share, len(members)), len(members) - 1)]] = True
        return replace(self, held=held)

    def _only(self, rows: Flags | slice) -> Dataset:
        return replace(self, **{name: getattr(self, name)[rows] for name in _ARRAYS})


def _share_of(share: float, count: int) -> int:
    return math.floor(share * count + 0.5)
