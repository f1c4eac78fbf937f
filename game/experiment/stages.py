"""The values at every stage of a net, for a fixed set of inputs.

Stage 0 is the input. Layer l has its sums at stage 2l + 1 and its activations at 2l + 2.
The last stage holds the chance of each class, or the number in the user's units.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.data.features import features_at
from game.data.map import Points
from game.data.schema import Task
from game.experiment.edits import BIAS
from game.experiment.measures import log_odds_of, outputs_of
from game.net.evaluation import Inputs, Trace, scores_of
from game.net.network import Network

type Shape = tuple[int, ...]  # how many values each stage has


def shape_of(net: Network, task: Task) -> Shape:
    inputs, *hidden, scores = net.widths
    return (inputs, *(width for width in hidden for _ in "za"), scores, len(task.classes) or 1)


def last_stage(widths: Sequence[int]) -> int:
    return 2 * (len(widths) - 1)


class Part(NamedTuple):
    """Something in the network that can be pointed at."""

    kind: Literal["layer", "neuron", "weight"]
    stage: int
    neuron: int = 0
    source: int = 0  # of a weight: one of the layer's inputs, or BIAS

    @property
    def layer(self) -> int:
        return (self.stage - 1) // 2

    def fits(self, shape: Shape) -> bool:
        if self.stage >= len(shape) or self.neuron >= shape[self.stage]:
            return False
        return self.kind != "weight" or BIAS <= self.source < shape[self.stage - 1]


class Stages:
    def __init__(self, inputs: ArrayLike, task: Task) -> None:
        self.trace, self._task = Trace(Inputs(inputs)), task

    def __len__(self) -> int:
        return len(self.trace.inputs)

    def send(self, net: Network) -> Stages:
        self.trace.send(net)
        return self

    @property
    def scores(self) -> NDArray[np.float32]:
        return self.trace.scores

    @property
    def log_odds(self) -> NDArray[np.float64]:
        return log_odds_of(self.scores)

    @property
    def outputs(self) -> NDArray[np.float64]:
        return outputs_of(self._task, self.scores)

    def __getitem__(self, stage: int) -> NDArray[Any]:
        """[row, neuron]"""
        layer, is_sum = divmod(stage, 2)
        if layer == len(self.trace.z):
            return self.outputs
        return self.trace.z[layer] if is_sum else self.trace.a[layer]


def log_odds_on_map(net: Network, points: Points, features: Sequence[str]) -> NDArray[np.float64]:
    return log_odds_of(scores_of(net, Inputs(features_at(points, features))))
