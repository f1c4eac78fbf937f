"""Why a net gives its answer for a picture, how to fool it, and what its neurons are for."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.data.dataset import Dataset
from game.data.schema import Values
from game.experiment.learner import Learner
from game.experiment.measures import answers_of
from game.experiment.stages import Stages
from game.net.evaluation import scores_of
from game.net.network import Network

_PULL_POWER = 2.5
_NUDGE, MOST_NUDGED = 0.02, 0.4  # of full ink: for one pixel in one step, and in all


def pull_on_pixels(net: Network, stages: Stages, layer: int, dz: Values) -> Values:
    """The chain rule, from a layer's sums down to the pixels of the one picture in `stages`."""
    for index in range(layer, 0, -1):
        below = net.layers[index - 1]
        dz = (dz @ net.layers[index].W) * stages.trace.slope[index - 1][0] * below.on
    return dz @ net.layers[0].W


def pull_towards(net: Network, stages: Stages, answer: int) -> Values:
    """The gradient of that answer's log-odds with respect to each pixel."""
    scores = stages.scores.astype(float)
    if scores.shape[1] == 1:
        dz = np.array([-1.0 if answer else 1.0])
    else:
        rivals = np.exp(np.delete(scores[0], answer) - np.delete(scores[0], answer).max())
        dz = np.insert(-rivals / rivals.sum(), answer, 1.0)
    return pull_on_pixels(net, stages, len(net.layers) - 1, dz)


def evidence_for(net: Network, stages: Stages, answer: int) -> Values:
    """Each pixel's ink times its pull: above 0 it argues for the answer, and below against."""
    return stages[0][0] * pull_towards(net, stages, answer)


def nudged(net: Network, stages: Stages, answer: int, original: Values) -> Values:
    """One small step along the gradient, which no pixel follows far from the `original`."""
    ink, pull = stages[0][0].astype(float), pull_towards(net, stages, answer)
    low, high = (original - MOST_NUDGED).clip(0), (original + MOST_NUDGED).clip(max=1)
    pull[((pull > 0) & (ink >= high - 1e-6)) | ((pull < 0) & (ink <= low + 1e-6))] = 0
    return (ink + _NUDGE * pull / (np.abs(pull).max() or 1)).clip(low, high)


def recalls_of(net: Network, learner: Learner, threshold: float) -> Values:
    """For each class, the share of its pictures that `net` gets right: held-out ones, if any."""
    data = learner.conditions.data
    rows, classes = data.held if data.held.any() else ~data.held, len(data.task.classes)
    right = answers_of(data.task, scores_of(net, learner.inputs), threshold) == data.y
    counts = np.bincount(data.y[rows], minlength=classes)
    return np.bincount(data.y[rows], right[rows], classes) / np.maximum(counts, 1)


def with_all_on(net: Network) -> Network:
    whole = net.copy()
    for layer in whole.layers:
        layer.on[:] = 1
    return whole


def sample_rows(data: Dataset, most: int) -> NDArray[np.intp]:
    """Spread evenly from the first to the last."""
    return np.unique(np.linspace(0, len(data) - 1, min(most, len(data))).astype(np.intp))


def ring_places(classes: int) -> Values:
    """[class, xy], clockwise from the top; or for two classes, left and right."""
    angles = 2 * np.pi * np.arange(classes) / classes - (np.pi / 2 if classes == 2 else 0)
    return np.column_stack([np.sin(angles), np.cos(angles)])


class Ring:
    """A flat view of a stage, in which each class has a place on a ring.

    A picture is pulled towards each place, the harder the nearer it is to that class's mean in this
    stage. The places never move, so the view is steady from epoch to epoch and from layer to layer.
    """

    def __init__(self, values: NDArray[Any], y: NDArray[np.int64], classes: int) -> None:
        members = np.eye(classes)[y]
        present = members.any(axis=0)
        self._means = (members.T @ values)[present] / members.sum(axis=0)[present, None]
        self._places = ring_places(classes)[present]

    def places_of(self, values: NDArray[Any]) -> Values:
        values, means = values.astype(float), self._means
        squares = (values**2).sum(1, keepdims=True) - 2 * values @ means.T + (means**2).sum(1)
        squares = np.maximum(squares, 1e-12)
        pulls = (squares.min(axis=1, keepdims=True) / squares) ** _PULL_POWER
        return pulls @ self._places / pulls.sum(axis=1, keepdims=True)
