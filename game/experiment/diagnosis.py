"""What is going on inside a net: its gradients, and which of its relus never fire."""

import numpy as np

from game.data.schema import Values
from game.experiment.learner import Learner
from game.net import evaluation

_HUGE = 1e38


def mean_gradient(learner: Learner) -> list[Values]:
    """∂(training loss)/∂w for each layer, as [neuron, input or BIAS]. No penalty, no dropout."""
    layers = learner.trainer.gradient(learner.examples, learner.dials.objective)
    return [np.nan_to_num(layer.astype(float), posinf=_HUGE, neginf=-_HUGE) for layer in layers]


def gradient_sizes(learner: Learner) -> list[float]:
    """The root mean square of each layer's weight gradients."""
    return [float(np.sqrt(np.mean(layer[:, :-1] ** 2))) for layer in mean_gradient(learner)]


def dead_neurons(learner: Learner) -> list[tuple[int, int]]:
    """(layer, neuron) for each relu that no training row wakes."""
    return evaluation.dead_neurons(learner.net, learner.examples.inputs)
