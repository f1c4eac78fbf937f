"""The loss over a plane in the space of all weights."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.net.compiler import inlined, kernel
from game.net.evaluation import Trace
from game.net.lanes import Doubles, Floats, Lanes
from game.net.layout import CHUNK, Net, layer_of
from game.net.losses import Goal, Objective, goal_of, loss_and_slope
from game.net.matrices import padded, whole
from game.net.network import Network
from game.net.passes import carry_forward, keep_all
from game.net.trainer import Examples


class Span(NamedTuple):
    """Numbers that are linear in the place (u, v)."""

    origin: Floats
    d1: Floats
    d2: Floats


class LossPlane:
    """The weights origin + u·d₁ + v·d₂, given flat, in a net shaped and switched like `net`."""

    def __init__(
        self,
        net: Network,
        origin: ArrayLike,
        d1: ArrayLike,
        d2: ArrayLike,
        objective: Objective,
        examples: Examples,
    ) -> None:
        self._net, self._goal = net.copy().for_kernels(), goal_of(objective)
        self._y = examples.for_kernels(net).y
        twin, trace = net.copy(), Trace(examples.inputs)
        parameters, first_sums = [], []
        for flat in (origin, d1, d2):
            twin.set_parameters(flat)
            parameters.append(padded(twin.for_kernels().parameters))
            first_sums.append(padded(trace.send(twin).z[0]))
        self._parameters, self._first_sums = Span(*parameters), Span(*first_sums)

    def losses_at(self, places: ArrayLike) -> Doubles:
        """The mean loss at each place (u, v)."""
        places = np.array(places, float, order="C").reshape(-1, 2)
        losses = np.empty(len(places))
        _survey(self._net, self._parameters, self._first_sums, self._goal, self._y, places, losses)
        return losses


@inlined
def _block_at(span: Span, k: int, u: float, v: float) -> Lanes:
    return whole(span.origin)[k] + u * whole(span.d1)[k] + v * whole(span.d2)[k]


@kernel
def _survey(
    net: Net,
    parameters: Span,
    first_sums: Span,
    goal: Goal,
    y: Floats,
    places: Doubles,
    losses: Doubles,
) -> None:
    """The first layer's z is linear in the place too, so the inputs are never weighed again."""
    keep_all(net, CHUNK)
    for place in range(len(places)):
        u, v = places[place, 0], places[place, 1]
        for k in range(len(layer_of(net, 0, 0).W), len(net.parameters)):
            whole(net.parameters)[k] = _block_at(parameters, k, u, v)
        loss = 0.0
        for start in range(0, len(y), CHUNK):
            rows = min(CHUNK, len(y) - start)
            first = layer_of(net, 0, rows)
            for k in range(len(first.z)):
                first.z[k] = _block_at(first_sums, start * first.z.blocks + k, u, v)
            last = carry_forward(net, first)
            for row in range(rows):
                loss += loss_and_slope(goal, last.z[row], last.width, y[start + row])[0]
        losses[place] = loss / max(1, len(y))
