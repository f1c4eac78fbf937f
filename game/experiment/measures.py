"""How well a net is doing: losses, calls and mistakes."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.data.dataset import Dataset, Flags
from game.data.schema import Task, Values
from game.experiment.learner import Learner
from game.net.evaluation import scores_of
from game.net.losses import chances_of, losses_of


def log_odds_of(scores: NDArray[Any]) -> Values:
    """Of the class to catch, where there are two classes: its score less any other's."""
    first = scores[:, 0].astype(float)
    return first - scores[:, 1] if scores.shape[1] == 2 else first


def chance_of(log_odds: ArrayLike) -> Values:
    """The chance of the class to catch. Negate the log-odds for the other's."""
    return np.exp(-np.logaddexp(0.0, -np.asarray(log_odds, np.float64)))


def log_odds_at(chance: float) -> float:
    return math.log(chance / (1 - chance))


def outputs_of(task: Task, scores: NDArray[Any]) -> Values:
    """[row, output]: the chance of each class, or the number in the user's units."""
    return task.target.unscaled(scores.astype(float)) if task.is_number else chances_of(scores)


def answers_of(task: Task, scores: NDArray[Any], threshold: float) -> NDArray[Any]:
    """For each row, a class or a number in the user's units. The threshold is for two classes."""
    if task.is_number:
        return outputs_of(task, scores)[:, 0]
    if task.is_binary:
        return (log_odds_of(scores) < log_odds_at(threshold)).astype(np.int64)
    return scores.argmax(axis=1)


class Tally(NamedTuple):
    """The figures for one set of rows. What does not apply to it is None."""

    rows: int
    loss: float | None
    confusion: list[list[int]] | None = None  # [truth][answer]
    rmse: float | None = None  # in the user's units
    explained: float | None = None  # the share of the target's variance, R²

    @property
    def quality(self) -> float | None:
        """From 0 to 1, for any task: the share correct, or the share explained."""
        return self.accuracy if self.explained is None else max(0.0, self.explained)

    @property
    def misses(self) -> int:
        """Of two classes."""
        return self.confusion[0][1] if self.confusion else 0

    @property
    def false_alarms(self) -> int:
        return self.confusion[1][0] if self.confusion else 0

    @property
    def accuracy(self) -> float | None:
        if not (self.confusion and self.rows):
            return None
        return sum(line[truth] for truth, line in enumerate(self.confusion)) / self.rows


@dataclass(frozen=True)
class Measures:
    scores: NDArray[np.float32]  # [row, output]
    answers: NDArray[Any]
    losses: Values
    training: Tally
    held: Tally

    @property
    def log_odds(self) -> Values:
        return log_odds_of(self.scores)

    @property
    def misses(self) -> int:
        """Of two classes, over all rows."""
        return self.training.misses + self.held.misses

    @property
    def false_alarms(self) -> int:
        return self.training.false_alarms + self.held.false_alarms

    @property
    def fairest(self) -> Tally:
        """Of the held-out rows, where there are some."""
        return self.held if self.held.rows else self.training

    def margins(self, data: Dataset) -> Values:
        """How far each row is on the right side: the lead of its class, or minus its error."""
        if data.task.is_number:
            return -np.abs(self.answers - data.targets)
        if data.task.is_binary:
            return np.where(data.caught, 1, -1) * self.log_odds
        is_true = np.arange(self.scores.shape[1]) == data.y[:, None]
        return self.scores[is_true] - np.where(is_true, -np.inf, self.scores).max(axis=1)

    def wrong(self, data: Dataset) -> Flags:
        """A number is never simply wrong."""
        return np.zeros(len(data), bool) if data.task.is_number else self.answers != data.y


def measure(learner: Learner, threshold: float, loss: str | None = None) -> Measures:
    data, objective = learner.conditions.data, learner.dials.objective
    scores = scores_of(learner.net, learner.inputs)
    losses = losses_of(objective._replace(loss=loss or objective.loss), scores, data.y)
    answers = answers_of(data.task, scores, threshold)
    return Measures(scores, answers, losses, *_tallies(data, answers, losses))


def _tallies(data: Dataset, answers: NDArray[Any], losses: Values) -> list[Tally]:
    """Of the training rows, and of the held-out ones."""
    counts = np.bincount(data.held, minlength=2).tolist()

    def means(values: Values) -> list[float | None]:
        sums = np.bincount(data.held, values, minlength=2).tolist()
        return [total / count if count else None for total, count in zip(sums, counts, strict=True)]

    if data.task.is_number:
        squares = means((answers - data.targets) ** 2)
        errors = [None if square is None else math.sqrt(square) for square in squares]
        centres = np.array([mean or 0.0 for mean in means(data.targets)])
        spreads = means((data.targets - centres[data.held.astype(int)]) ** 2)
        pairs = zip(squares, spreads, strict=True)
        explained = [1 - (square or 0) / spread if spread else None for square, spread in pairs]
        return list(map(Tally, counts, means(losses), (None, None), errors, explained, strict=True))
    classes = len(data.task.classes)
    cells = (data.held * classes + data.y) * classes + answers
    tables = np.bincount(cells, minlength=2 * classes**2).reshape(2, classes, classes).tolist()
    return list(map(Tally, counts, means(losses), tables, strict=True))
