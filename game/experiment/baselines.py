"""How well two simple methods do on the training rows: what the data can be expected to give."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from game.data.schema import Task
from game.net.trainer import Examples

_MOST_ROWS, _NEIGHBOURS = 500, 5


class Baselines(NamedTuple):
    """Each is the share correct, or for a number the share of its variance explained."""

    line: float  # least squares
    neighbours: float  # the mean of each row's nearest others, which can follow a curve


_known: WeakKeyDictionary[Examples, Baselines] = WeakKeyDictionary()


def baselines_of(examples: Examples, task: Task) -> Baselines:
    if examples not in _known:
        rows = slice(None, None, -(-len(examples) // _MOST_ROWS))
        X, y = examples.inputs.take(rows).astype(float), examples.y[rows]
        wanted = y[:, None] if task.is_number else np.eye(len(task.classes))[y]

        def quality(guesses: np.ndarray) -> float:
            if task.is_number:
                return float(1 - np.mean((guesses - wanted) ** 2) / (y.var() or 1))
            return float(np.mean(guesses.argmax(axis=1) == y))

        terms = np.column_stack([X, np.ones(len(X))])
        line = terms @ np.linalg.lstsq(terms, wanted)[0]
        distances = (X**2).sum(axis=1) - 2 * X @ X.T  # squared, less a constant in each row
        np.fill_diagonal(distances, np.inf)
        nearest = distances.argsort(axis=1)[:, :_NEIGHBOURS]
        _known[examples] = Baselines(quality(line), quality(wanted[nearest].mean(axis=1)))
    return _known[examples]
