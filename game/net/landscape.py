"""The loss over a plane in the space of all weights."""

import numpy as np
from numpy.typing import NDArray

from game.net.compiler import kernel
from game.net.lanes import Floats, load, store
from game.net.losses import report_losses
from game.net.network import BIAS, Net, Work, evaluate
from game.net.training import Examples


@kernel
def survey(
    net: Net,
    work: Work,
    plane: tuple[Floats, Floats, Floats],
    loss: int,
    examples: Examples,
    scores: NDArray[np.float64],
    places: NDArray[np.float64],
    losses: NDArray[np.float64],
) -> None:
    """The mean loss with weights origin + u·d₁ + v·d₂, at each place (u, v). Overwrites `net`."""
    origin, d1, d2 = plane
    for k in range(len(places)):
        u, v = places[k, 0], places[k, 1]
        for layer in range(len(net.weights)):
            for row in range(net.widths[layer] + 1):
                i = row if row < net.widths[layer] else BIAS
                w = load(origin, layer, i) + u * load(d1, layer, i) + v * load(d2, layer, i)
                store(w, net.weights, layer, i)
        evaluate(net, work, examples.inputs, scores)
        losses[k] = report_losses(loss, scores, examples.rough, scores) / len(scores)
