"""What a net has been trained on, so that such a row is never passed off as held out."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.experiment.settings import Settings
from game.weather.reports import MAX_REPORTS, Reports

MOST_REMEMBERED = 8


class Holdout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """It knows its data again in any order, or with rows added, yet holds none of the values."""

    rows: Annotated[int, msgspec.Meta(ge=1, le=MAX_REPORTS)]
    digest: str  # of the positions, sorted
    held: bytes  # a bit for each row, in that order
    val: Annotated[float, msgspec.Meta(ge=0, le=0.5)]
    split: Annotated[int, msgspec.Meta(ge=0, le=10**9)]

    @staticmethod
    def of(reports: Reports, settings: Settings) -> "Holdout":
        order = _sorted_rows(reports, len(reports))
        held = np.packbits(reports.held[order]).tobytes()
        return Holdout(len(order), _digest(reports, order), held, settings.holdout, settings.split)

    def is_of(self, reports: Reports) -> bool:
        if len(reports) < self.rows:
            return False
        return _digest(reports, _sorted_rows(reports, self.rows)) == self.digest

    def applied_to(self, reports: Reports) -> Reports:
        """Rows that have been added since stay as they are."""
        held = reports.held.copy()
        bits = np.unpackbits(np.frombuffer(self.held, np.uint8), count=self.rows)
        held[_sorted_rows(reports, self.rows)] = bits
        return replace(reports, held=held)


def holdout_for(reports: Reports, known: Sequence[Holdout]) -> Holdout | None:
    return next((holdout for holdout in reversed(known) if holdout.is_of(reports)), None)


def after_training_on(
    reports: Reports, settings: Settings, known: Sequence[Holdout]
) -> tuple[Holdout, ...]:
    if not len(reports):
        return tuple(known)
    others = [holdout for holdout in known if not holdout.is_of(reports)]
    return (*others, Holdout.of(reports, settings))[-MOST_REMEMBERED:]


def _sorted_rows(reports: Reports, count: int) -> NDArray[np.intp]:
    x1, x2 = reports.values[:count].T
    return np.lexsort((reports.grades[:count] > 3, x2, x1))


def _digest(reports: Reports, order: NDArray[np.intp]) -> str:
    positions = (reports.values[order] + 0.0).astype("<f8")  # + 0.0: no −0
    return hashlib.sha256(positions.tobytes()).hexdigest()[:32]
