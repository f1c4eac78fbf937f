"""How well a net is doing: losses, calls and mistakes."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.data.dataset import Dataset
from game.data.schema import Task, Values
from game.experiment.learner import Learner
from game.net.evaluation import scores_of
from game.net.losses import losses_of


def log_odds_of(scores: NDArray[Any]) -> Values:
    """Of the class to catch, where there are two classes: its score less any other's."""
    first = scores[:, 0].astype(float)
    return first - scores[:, 1] if scores.shape[1] == 2 else first


def chance_of(log_odds: ArrayLike) -> Values:
    """The chance of the class to catch. Negate the log-odds for the other's."""
    return np.exp(-np.logaddexp(0.0, -np.asarray(log_odds, np.float64)))


def log_odds_at(chance: float) -> float:
    return math.log(chance / (1 - chance))


def answers_of(task: Task, scores: NDArray[Any], threshold: float) -> NDArray[Any]:
    """For each row, a class or a number in the user's units. The threshold is for two classes."""
    if task.is_number:
        return task.target.unscaled(scores[:, 0].astype(float))
    if task.is_binary:
        return (log_odds_of(scores) < log_odds_at(threshold)).astype(np.int64)
    return scores.argmax(axis=1)


class Tally(NamedTuple):
    """The figures for one set of rows. What does not apply to it is None."""

    rows: int
    loss: float | None
    confusion: list[list[int]] | None = None  # [truth][answer]
    rmse: float | None = None  # in the user's units

    @property
    def accuracy(self) -> float | None:
        if not (self.confusion and self.rows):
            return None
        return sum(line[truth] for truth, line in enumerate(self.confusion)) / self.rows


@dataclass(frozen=True)
class Measures:
    scores: NDArray[np.float32]  # [row, output]
    losses: Values
    training: Tally
    held: Tally

    @property
    def log_odds(self) -> Values:
        return log_odds_of(self.scores)

    @property
    def misses(self) -> int:
        """Of two classes, over all rows."""
        return self._count(truth=0, answer=1)

    @property
    def false_alarms(self) -> int:
        return self._count(truth=1, answer=0)

    def _count(self, truth: int, answer: int) -> int:
        tables = (self.training.confusion, self.held.confusion)
        return sum(table[truth][answer] for table in tables if table)


def measure(learner: Learner, threshold: float, loss: str | None = None) -> Measures:
    data, objective = learner.conditions.data, learner.dials.objective
    scores = scores_of(learner.net, learner.inputs)
    losses = losses_of(objective._replace(loss=loss or objective.loss), scores, data.y)
    training, held = _tallies(data, answers_of(data.task, scores, threshold), losses)
    return Measures(scores, losses, training, held)


def _tallies(data: Dataset, answers: NDArray[Any], losses: Values) -> list[Tally]:
    """Of the training rows, and of the held-out ones."""
    counts = np.bincount(data.held, minlength=2).tolist()

    def means(values: Values) -> list[float | None]:
        sums = np.bincount(data.held, values, minlength=2).tolist()
        return [total / count if count else None for total, count in zip(sums, counts, strict=True)]

    if data.task.is_number:
        squares = means((answers - data.targets) ** 2)
        errors = [None if square is None else math.sqrt(square) for square in squares]
        return list(map(Tally, counts, means(losses), (None, None), errors))
    classes = len(data.task.classes)
    cells = (data.held * classes + data.y) * classes + answers
    tables = np.bincount(cells, minlength=2 * classes**2).reshape(2, classes, classes).tolist()
    return list(map(Tally, counts, means(losses), tables))
