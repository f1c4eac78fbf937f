"""The values at every stage of a net, for a fixed set of map positions.

Stage 0 is the input. Layer l has its sums at stage 2l + 1 and its activations at 2l + 2.
The last stage holds the chances of the two classes.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.data.features import features_at
from game.data.map import Points
from game.experiment.edits import BIAS
from game.experiment.measures import chance_of, log_odds_of
from game.net.evaluation import Inputs, Trace, scores_of
from game.net.network import Network


def last_stage(widths: Sequence[int]) -> int:
    return 2 * (len(widths) - 1)


def stage_width(widths: Sequence[int], stage: int) -> int:
    return 2 if stage == last_stage(widths) else widths[(stage + 1) // 2]


class Part(NamedTuple):
    """Something in the network that can be pointed at."""

    kind: Literal["layer", "neuron", "weight"]
    stage: int
    neuron: int = 0
    source: int = 0  # of a weight: one of the layer's inputs, or BIAS

    @property
    def layer(self) -> int:
        return (self.stage - 1) // 2

    def fits(self, widths: Sequence[int]) -> bool:
        if self.stage > last_stage(widths) or self.neuron >= stage_width(widths, self.stage):
            return False
        return self.kind != "weight" or BIAS <= self.source < widths[self.layer]


class Stages:
    def __init__(self, points: Points, features: Sequence[str]) -> None:
        self.points = points
        self.trace = Trace(Inputs(features_at(points, features)))

    @staticmethod
    def through(net: Network, points: Points, features: Sequence[str]) -> "Stages":
        return Stages(points, features).send(net)

    def send(self, net: Network) -> "Stages":
        self.trace.send(net)
        return self

    @property
    def log_odds(self) -> NDArray[np.float64]:
        return log_odds_of(self.trace.scores)

    def __getitem__(self, stage: int) -> NDArray[Any]:
        """[position, neuron]"""
        layer, is_sum = divmod(stage, 2)
        if layer == len(self.trace.z):
            caught = chance_of(self.log_odds)
            return np.stack([caught, 1 - caught], axis=1)
        return self.trace.z[layer] if is_sum else self.trace.a[layer]


def log_odds_on_map(net: Network, points: Points, features: Sequence[str]) -> NDArray[np.float64]:
    return log_odds_of(scores_of(net, Inputs(features_at(points, features))))
