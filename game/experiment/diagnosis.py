"""What is going on inside a net: its gradients, and which of its relus never fire."""

import numpy as np
from numpy.typing import NDArray

from game.experiment.learner import Learner, scores_of
from game.net.activations import RELU
from game.net.network import BIAS, new_work
from game.net.training import NO_LEAD, train

_CHUNK = 256


def mean_gradient(learner: Learner) -> NDArray[np.float64]:
    """∂(training loss)/∂w at the current weights, with no penalty and no dropout."""
    twin, count = learner.twin(), len(learner.examples.rough)
    dials = twin.dials._replace(batch=max(1, count), dropout=0.0, shuffle=False)
    train(twin.net, twin.memory, twin.work, dials, twin.examples, 0, 1, NO_LEAD, count)
    return np.nan_to_num(twin.work.gradient.astype(float), posinf=1e38, neginf=-1e38) / max(
        1, count
    )


def gradient_sizes(learner: Learner) -> list[float]:
    """The root mean square of each layer's weight gradients."""
    gradient, used = mean_gradient(learner)[:, :BIAS], learner.used[:, :BIAS]
    return [float(np.sqrt(np.mean(g[mask] ** 2))) for g, mask in zip(gradient, used, strict=True)]


def dead_neurons(learner: Learner) -> list[tuple[int, int]]:
    """(layer, neuron) for each relu that no training report wakes."""
    net, inputs = learner.net, learner.examples.inputs
    if net.activation != RELU or not len(inputs):
        return []
    asleep = learner.used[:-1, BIAS].copy()
    work = new_work(len(net.weights), min(_CHUNK, len(inputs)))
    for start in range(0, len(inputs), _CHUNK):
        chunk = inputs[start : start + _CHUNK]
        scores_of(net, chunk, work)
        asleep &= work.z[:-1, : len(chunk)].max(axis=1) <= 0
        if not asleep.any():
            break
    return [(layer, neuron) for layer, neuron in np.argwhere(asleep).tolist()]
