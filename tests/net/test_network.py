"""A network's numbers, and what can be read from it without training."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from game.net.evaluation import Inputs, Trace, dead_neurons, scores_of
from game.net.landscape import LossPlane
from game.net.network import INIT_SCALES, INITS, Network
from tests import oracle
from tests.net.cases import TASK_NAMES, TASKS, drawn, examples_for


@pytest.mark.parametrize(
    "widths", [(2,), (0, 2), (1025, 2), (2, 65, 2), (2, 0, 2), (2, 11), (2, *[4] * 7, 2)], ids=str
)
def test_shapes_past_the_limits_are_refused(widths):
    with pytest.raises(ValueError, match="no network"):
        Network(widths, "relu")


@pytest.mark.parametrize("activation,gain,bias", [("relu", 2, 0.1), ("tanh", 1, 0)])
def test_weights_are_drawn_input_by_input(activation, gain, bias):
    random = np.random.RandomState(0)
    hidden, output = random.normal(size=3 * 20), random.normal(size=20 * 2)
    expected = [*hidden * np.sqrt(gain / 3), *[bias] * 20, *output * np.sqrt(gain / 20), 0, 0]
    assert_allclose(drawn((3, 20, 2), activation).parameters(), expected, 1e-6)


@pytest.mark.parametrize("init", INITS)
def test_each_init_scales_the_same_draw(init):
    net, usual = Network((3, 20, 2), "relu"), drawn((3, 20, 2), "relu")
    net.draw(np.random.RandomState(0), init)
    assert_allclose(net.layers[1].W, INIT_SCALES[init] * usual.layers[1].W, 1e-6)
    assert net.parameters().any() == (init != "zero")


def test_layers_are_views_and_copies_are_not():
    net = Network((2, 3, 1), "relu")
    hidden, output = net.layers
    net.set_parameters(np.arange(13))
    hidden.on[1] = 0
    twin = net.copy()
    assert hidden.W.tolist() == [[0, 3], [1, 4], [2, 5]] and hidden.b.tolist() == [6, 7, 8]
    output.b[0], hidden.on[0] = -1, 0
    assert (net.parameters()[-1], twin.parameters()[-1]) == (-1, 12)
    assert twin.layers[0].on.tolist() == [1, 0, 1]


def test_a_trace_follows_nets_of_any_shape():
    X = np.random.RandomState(1).normal(size=(45, 18)).astype(np.float32)
    trace = Trace(Inputs(X))
    for widths, activation in [
        ((18, 20, 5, 3), "tanh"),
        ((18, 20, 5, 3), "leaky"),
        ((18, 4, 1), "sigmoid"),
    ]:
        net = drawn(widths, activation)
        net.layers[0].on[len(activation) % 4] = 0
        a, z = oracle.forward(oracle.layers_of(net), activation, X, [on for *_, on in net.layers])
        trace.send(net)
        for ours, expected in zip([*trace.a, *trace.z], [*a, *z], strict=True):
            assert_allclose(ours, expected, 0, 1e-5)
        assert_allclose(trace.slope[0], oracle.SLOPES[activation](z[0]), 0, 1e-5)
        assert_array_equal(trace.scores, scores_of(net, trace.inputs))


def test_no_rows_have_no_scores():
    net, inputs = drawn((2, 4, 3), "relu"), Inputs(np.zeros((0, 2)))
    assert scores_of(net, inputs).shape == Trace(inputs).send(net).scores.shape == (0, 3)
    assert dead_neurons(net, inputs) == []


def test_a_relu_that_one_row_wakes_is_not_dead():
    net = Network((1, 18, 2, 2), "relu")
    net.layers[0].b[:], net.layers[1].b[0] = 1, 1
    net.layers[0].W[17], net.layers[0].b[17] = 1, -0.5
    X = np.zeros((700, 1))
    assert dead_neurons(net, Inputs(X)) == [(0, 17), (1, 1)]
    X[-1] = 1
    assert dead_neurons(net, Inputs(X)) == [(1, 1)]
    assert dead_neurons(Network(net.widths, "leaky"), Inputs(X)) == []


@pytest.mark.parametrize("objective,outputs", TASKS[::2], ids=TASK_NAMES[::2])
@pytest.mark.parametrize("body", [(3,), (2, 5, 4), (40, 33, 17)], ids=str)
def test_a_plane_holds_the_real_losses(body, objective, outputs):
    net = drawn((*body, outputs))
    net.layers[0].on[0] = 0
    examples, origin = examples_for(net, 45, objective), net.parameters()
    d1, d2 = np.random.RandomState(2).normal(0, 0.1, (2, len(origin)))
    places = np.array([[0, 0], [1, 0], [-0.5, 2]])
    losses = LossPlane(net, origin, d1, d2, objective, examples).losses_at(places)
    assert_array_equal(net.parameters(), origin)
    for (u, v), loss in zip(places, losses, strict=True):
        net.set_parameters(origin + u * d1 + v * d2)
        layers, keep = oracle.layers_of(net), [layer.on for layer in net.layers]
        expected = oracle.mean_loss(layers, "tanh", objective, examples.inputs.X, examples.y, keep)
        assert loss == pytest.approx(expected, 1e-5)
