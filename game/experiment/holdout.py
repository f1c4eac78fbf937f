"""What a net has been trained on, so that such a row is never passed off as held out."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.data.dataset import MAX_ROWS, Dataset, value_type
from game.experiment.settings import Settings


class Holdout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """It knows its data again in any order, or with rows added, yet holds none of the values."""

    rows: Annotated[int, msgspec.Meta(ge=1, le=MAX_ROWS)]
    digest: str  # of the inputs' values, sorted
    held: bytes  # a bit for each row, in that order
    val: Annotated[float, msgspec.Meta(ge=0, le=0.5)]
    split: Annotated[int, msgspec.Meta(ge=0, le=10**9)]

    @staticmethod
    def of(data: Dataset, settings: Settings) -> Holdout:
        order = _sorted_rows(data, len(data))
        held = np.packbits(data.held[order]).tobytes()
        return Holdout(len(order), _digest(data, order), held, settings.holdout, settings.split)

    def is_of(self, data: Dataset) -> bool:
        if len(data) < self.rows:
            return False
        return _digest(data, _sorted_rows(data, self.rows)) == self.digest

    def applied_to(self, data: Dataset) -> Dataset:
        """Rows that have been added since stay as they are."""
        held = data.held.copy()
        bits = np.unpackbits(np.frombuffer(self.held, np.uint8), count=self.rows)
        held[_sorted_rows(data, self.rows)] = bits
        return replace(data, held=held)


def holdout_for(data: Dataset, known: Sequence[Holdout]) -> Holdout | None:
    return next((holdout for holdout in reversed(known) if holdout.is_of(data)), None)


def _row_bytes(data: Dataset, count: int) -> NDArray[np.void]:
    values = np.ascontiguousarray(data.values[:count] + 0, value_type(data.schema))  # + 0: no −0
    return values.view(f"V{values.itemsize * values.shape[1]}")[:, 0]


def _sorted_rows(data: Dataset, count: int) -> NDArray[np.intp]:
    by_target = np.argsort(data.clean_targets[:count], kind="stable")
    return by_target[np.argsort(_row_bytes(data, count)[by_target], kind="stable")]


def _digest(data: Dataset, order: NDArray[np.intp]) -> str:
    return hashlib.sha256(_row_bytes(data, len(order))[order].tobytes()).hexdigest()[:32]
