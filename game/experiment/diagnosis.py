"""Inside a net: its gradients, its dead relus, and what it makes of each column."""

from collections.abc import Sequence

import numpy as np

from game.data.schema import Column, Schema, Values
from game.experiment.architecture import inputs_for
from game.experiment.learner import Learner
from game.experiment.measures import outputs_of
from game.net import evaluation
from game.net.chance import stream
from game.net.network import Network

_HUGE = 1e38
_MOST_SHUFFLED = 300  # rows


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


def reliance_on(learner: Learner, columns: Sequence[int]) -> list[float]:
    """How far the forecast moves when a column is shuffled among the rows, from 0 to 1.

    For classes it is the share of chance that changes hands. For a number it is the typical move,
    as a share of the move when the whole row is exchanged.
    """
    data, settings = learner.conditions.data, learner.conditions.settings
    X = data.points[:: data.stride_for(_MOST_SHUFFLED)]
    if not len(X):
        return [0.0] * len(columns)
    others = X[stream(0, "reliance").permutation(len(X))]

    def forecast(points: Values) -> Values:
        inputs = evaluation.Inputs(inputs_for(settings, points))
        return outputs_of(data.task, evaluation.scores_of(learner.net, inputs))

    before = forecast(X)

    def moved(inputs: range) -> float:
        mixed = X.copy()
        mixed[:, inputs] = others[:, inputs]
        return float(np.abs(forecast(mixed) - before).sum(axis=1).mean())

    whole = moved(range(X.shape[1])) if data.task.is_number else 2.0
    return [min(1.0, moved(data.schema.inputs_of(column)) / (whole or 1)) for column in columns]


def line_in_units(net: Network, schema: Schema) -> tuple[Values, Values]:
    """The first layer's W and b, for inputs in the user's units rather than scaled ones.

    With no hidden layer and a number to forecast, the sums are in the user's units too.
    """
    W, b = net.layers[0].W.astype(float), net.layers[0].b.astype(float)
    gains = np.concatenate([[0 if c.off else 1 / c.scale] * c.width for c in schema.columns])
    at_zero = [np.full(c.width, c.blank) if c.off else _at_zero(c) for c in schema.columns]
    W, b = W * gains, b + W @ np.concatenate(at_zero)
    if len(net.layers) == 1 and schema.task.is_number:
        return W * schema.task.target.scale, schema.task.target.unscaled(b)
    return W, b


def _at_zero(column: Column) -> Values:
    return np.zeros(column.width) if column.is_one_hot else column.unlimited(np.zeros(1))
