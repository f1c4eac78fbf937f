"""How well a net is doing: losses, calls and mistakes."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.experiment.learner import Learner, scores_of
from game.net.losses import report_losses


def chance_of(scores: ArrayLike) -> NDArray[np.float64]:
    """P(rough) for a score. Negate the score for P(ok)."""
    return np.exp(-np.logaddexp(0.0, -np.asarray(scores, np.float64)))


def divert_score(threshold: float) -> float:
    """The score at which P(rough) reaches the threshold."""
    return math.log(threshold / (1 - threshold))


class Tally(NamedTuple):
    """A confusion table and the mean loss, for one set of reports."""

    ok_called_ok: int
    false_alarms: int
    misses: int
    rough_called_rough: int
    loss: float | None

    @property
    def count(self) -> int:  # type: ignore[override]
        return self.ok_called_ok + self.false_alarms + self.misses + self.rough_called_rough

    @property
    def accuracy(self) -> float | None:
        return (self.ok_called_ok + self.rough_called_rough) / self.count if self.count else None


@dataclass(frozen=True)
class Measures:
    scores: NDArray[np.float64]  # one for each report
    losses: NDArray[np.float64]
    training: Tally
    held: Tally

    @property
    def misses(self) -> int:
        return self.training.misses + self.held.misses

    @property
    def false_alarms(self) -> int:
        return self.training.false_alarms + self.held.false_alarms


def measure(learner: Learner, threshold: float, loss: int | None = None) -> Measures:
    reports = learner.conditions.reports
    scores = scores_of(learner.net, learner.inputs, learner.work)
    losses = np.empty_like(scores)
    report_losses(learner.dials.loss if loss is None else loss, scores, reports.rough, losses)
    cells = 4 * reports.held + 2 * reports.rough + (scores >= divert_score(threshold))
    counts = np.bincount(cells, minlength=8).reshape(2, 4).tolist()
    sums = np.bincount(reports.held, losses, minlength=2).tolist()
    training, held = (
        Tally._make([*table, loss_sum / sum(table) if any(table) else None])
        for table, loss_sum in zip(counts, sums, strict=True)
    )
    return Measures(scores, losses, training, held)
