"""The values at every stage of a net, for a fixed set of map positions.

Stage 0 is the input. Layer l has its sums at stage 2l + 1 and its activations at 2l + 2.
The last stage holds P(rough) and P(ok).
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.experiment.measures import chance_of
from game.net.activations import tabulate_activation
from game.net.features import inputs_at
from game.net.lanes import WIDTH, zero_rows
from game.net.network import BIAS, Net, evaluate, new_work
from game.weather.units import Points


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
        return self.kind != "weight" or self.source == BIAS or self.source < widths[self.layer]


class Stages:
    def __init__(self, points: Points, features: Sequence[str], layers: int) -> None:
        self.points = points
        self._inputs = inputs_at(points, features)
        self.work = new_work(layers, max(1, len(points)))
        self.scores = np.empty(len(points))
        self._widths: list[int] = []

    @staticmethod
    def through(net: Net, points: Points, features: Sequence[str]) -> "Stages":
        return Stages(points, features, len(net.weights)).send(net)

    def send(self, net: Net) -> "Stages":
        evaluate(net, self.work, self._inputs, self.scores)
        self._widths = net.widths.tolist()
        return self

    def __getitem__(self, stage: int) -> NDArray[Any]:
        """[position, neuron]"""
        if stage == last_stage(self._widths):
            rough = chance_of(self.scores)
            return np.stack([rough, 1 - rough], axis=1)
        values = self.work.z if stage % 2 else self.work.a
        return values[stage // 2, : len(self.scores), : stage_width(self._widths, stage)]


def activation_curve(activation: int, z: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """φ(z) and φ′(z), from the code that trains."""
    sums, values, slopes = zero_rows(3, -(-len(z) // WIDTH))
    sums.reshape(-1)[: len(z)] = z
    tabulate_activation(activation, sums, values, slopes)
    return values.reshape(-1)[: len(z)], slopes.reshape(-1)[: len(z)]
