"""The passes, losses and optimizers, against the oracle, finite differences and reference cases."""

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from game.net.activations import ACTIVATIONS, activation_curve
from game.net.evaluation import Inputs, scores_of
from game.net.landscape import LossPlane
from game.net.losses import CLASS_LOSSES, LOSSES, NUMBER_LOSSES, Objective, chances_of, losses_of
from game.net.network import MAX_CLASSES, MAX_HIDDEN_LAYERS, MAX_INPUTS, MAX_WIDTH, Network
from game.net.optimizers import OPTIMIZERS
from game.net.trainer import Dials, Examples, Trainer
from tests import oracle
from tests.net.cases import (
    CROSS_ENTROPY,
    TASK_NAMES,
    TASKS,
    dials,
    drawn,
    examples_for,
    with_biases,
)

# Inputs and hidden layers, and an activation for them.
BODIES = [
    ((1,), "linear"),
    ((2, 5, 3), "relu"),
    ((13, 16, 15), "sigmoid"),
    ((17, 17, 33), "leaky"),
    ((784, 64, 32), "tanh"),
]
every_task = pytest.mark.parametrize("objective,outputs", TASKS, ids=TASK_NAMES)


@every_task
@pytest.mark.parametrize("body,activation", BODIES, ids=str)
def test_loss_and_gradient_match_the_oracle(body, activation, objective, outputs):
    net = drawn((*body, outputs), activation)
    examples = examples_for(net, 39, objective)
    problem = (oracle.layers_of(net), activation, objective, examples.inputs.X, examples.y)
    losses = losses_of(objective, scores_of(net, examples.inputs), examples.y)
    assert losses.mean() == pytest.approx(oracle.mean_loss(*problem), 1e-5)
    found = Trainer(net).gradient(examples, objective)
    for ours, expected in zip(found, oracle.gradient(*problem), strict=True):
        assert_allclose(ours, expected, 1e-4, 1e-5)


@every_task
@pytest.mark.parametrize("body,activation", BODIES, ids=str)
def test_gradient_matches_finite_differences(body, activation, objective, outputs):
    net = drawn((*body, outputs), activation)
    examples, layers = examples_for(net, 7, objective), oracle.layers_of(net)
    random = np.random.RandomState(2)
    for index, gradient in enumerate(Trainer(net).gradient(examples, objective)):
        direction = random.normal(size=gradient.shape)
        W, b = layers[index]
        ends = []
        for nudge in (1e-7 * direction, -1e-7 * direction):
            moved = [*layers[:index], (W + nudge[:, :-1], b + nudge[:, -1]), *layers[index + 1 :]]
            ends.append(
                oracle.mean_loss(moved, activation, objective, examples.inputs.X, examples.y)
            )
        expected = (ends[0] - ends[1]) / 2e-7
        assert (gradient * direction).sum() == pytest.approx(expected, 2e-4, 5e-5)


@given(
    inputs=st.integers(1, 40) | st.integers(1, MAX_INPUTS),
    hidden=st.lists(st.integers(1, MAX_WIDTH), max_size=MAX_HIDDEN_LAYERS),
    outputs=st.integers(1, MAX_CLASSES),
    activation=st.sampled_from(["tanh", "sigmoid", "linear"]),  # with no kink to round across
    rows=st.integers(1, 70),
    zeros=st.sampled_from([0, 0.8, 0.999]),
)
def test_both_passes_of_any_shape(inputs, hidden, outputs, activation, rows, zeros):
    net = drawn((inputs, *hidden, outputs), activation)
    examples, trainer = examples_for(net, rows, zeros=zeros), Trainer(net)
    assert trainer.train(examples, dials(rate=1e-4), 0, 2) == 2
    layers, X = oracle.layers_of(net), examples.inputs.X
    assert_allclose(scores_of(net, examples.inputs), oracle.scores(layers, activation, X), 0, 1e-4)
    expected = oracle.gradient(layers, activation, CROSS_ENTROPY, X, examples.y)
    for ours, theirs in zip(trainer.gradient(examples, CROSS_ENTROPY), expected, strict=True):
        assert_allclose(ours, theirs, 1e-3, 1e-4)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_activation_curves(activation):
    z = np.concatenate([np.linspace(-9, 9, 37), [-1e30, 1e30]])
    values, slopes = activation_curve(activation, z)
    assert_allclose(values, oracle.ACTIVATIONS[activation](z), 1e-6, 1e-6)
    assert_allclose(slopes, oracle.SLOPES[activation](z), 1e-6, 1e-6)


def test_every_loss_has_a_task():
    assert {*CLASS_LOSSES, *NUMBER_LOSSES} == set(LOSSES)
    with pytest.raises(ValueError, match="does not suit"):
        losses_of(Objective("hinge", True, 0), np.zeros((1, 1)), [0])


@every_task
@pytest.mark.parametrize("size", [1, 30, 1e29])
def test_losses_are_right_and_never_overflow(objective, outputs, size):
    net = drawn((outputs, outputs))
    net.layers[0].W[:] = size * np.eye(outputs)
    examples = examples_for(net, 50, objective)
    scores = scores_of(net, examples.inputs)
    expected = oracle.losses(objective, scores, examples.y)
    assert_allclose(losses_of(objective, scores, examples.y), expected, 1e-5, 1e-6)
    step = Trainer(net).step(examples, dials(objective=objective, rate=0), 0, expected.argmax())
    assert np.abs(step.layers[0].dz).max() < 100 * size


def test_a_sure_answer_keeps_its_small_loss_and_slope():
    net = Network((1, 2), "linear")
    net.layers[0].b[0] = 20
    examples = Examples([[0]], [0])
    loss = losses_of(CROSS_ENTROPY, scores_of(net, examples.inputs), examples.y)
    assert_allclose(loss, np.exp(-20), 1e-5)
    slopes = Trainer(net).gradient(examples, CROSS_ENTROPY)[0][:, -1]
    assert_allclose(slopes, [-np.exp(-20), np.exp(-20)], 1e-5)


def test_chances():
    assert_allclose(chances_of([[np.log(3)], [-1e30]]), [[0.75, 0.25], [0, 1]])
    assert_allclose(chances_of(1000 + np.log([[1, 2, 5]])), [[1 / 8, 2 / 8, 5 / 8]])
    assert chances_of(np.zeros((0, 3))).shape == (0, 3)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("widths,batch", [((2, 4, 3, 2), 1), ((3, 5, 1), 7), ((20, 17, 3), 35)])
def test_optimizers_follow_their_formulas(optimizer, widths, batch):
    net = drawn(widths)
    examples, trainer = examples_for(net, 40), Trainer(net)
    chosen = dials(optimizer=optimizer, rate=0.005, batch=batch, l2=0.01, l1=0.003, shuffle=False)
    weights = with_biases(net.layers)
    optimizers = [oracle.Optimizer(optimizer, chosen.rate, chosen.momentum) for _ in weights]
    for start in [*range(0, len(examples), batch)] * 2:
        X, y = examples.inputs.X[start : start + batch], examples.y[start : start + batch]
        layers = [(w[:, :-1], w[:, -1]) for w in weights]
        gradients = oracle.gradient(layers, "tanh", CROSS_ENTROPY, X, y)
        for w, g, rule in zip(weights, gradients, optimizers, strict=True):
            g[:, :-1] += chosen.l2 * w[:, :-1] + chosen.l1 * np.sign(w[:, :-1])
            w += rule.change(g)
    assert trainer.train(examples, chosen, 0, 2) == 2
    first, second = map(with_biases, trainer.memory())
    for index, rule in enumerate(optimizers):
        assert_allclose(with_biases(net.layers)[index], weights[index], 0, 1e-5)
        assert_allclose(first[index], rule.first, 1e-3, 1e-6)
        assert_allclose(second[index], rule.second, 1e-3, 1e-9)


def test_textbook_check():
    net = Network((2, 1, 1), "relu")
    hidden, output = net.layers
    hidden.b[0], output.W[0, 0], output.b[0] = 0.6, 0.5, -0.1
    examples = Examples(np.zeros((1, 2)), [0])
    scores = scores_of(net, examples.inputs)
    assert chances_of(scores)[0, 0] == pytest.approx(0.5498, abs=5e-5)
    assert losses_of(CROSS_ENTROPY, scores, examples.y)[0] == pytest.approx(0.598, abs=5e-4)
    step = Trainer(net).step(examples, dials(rate=0.1, momentum=0), 0, 0)
    assert step.layers[1].dz[0] == pytest.approx(-0.4502, abs=5e-5)
    assert step.layers[1].gradient[0, 0] == pytest.approx(-0.2701, abs=5e-5)
    assert output.W[0, 0] - 0.5 == pytest.approx(0.02701, abs=5e-6)


def reference_net(model):
    def numbers(volume):
        return [volume["w"][str(index)] for index in range(len(volume["w"]))]

    dense = [layer for layer in model["net"]["layers"] if layer["layer_type"] == "fc"]
    net = Network((2, *(layer["out_depth"] for layer in dense)), model["settings"]["activation"])
    for ours, theirs in zip(net.layers, dense, strict=True):
        ours.W[:] = [numbers(neuron) for neuron in theirs["filters"]]
        ours.b[:] = numbers(theirs["biases"])
    return net


def test_reference_cases(shared):
    table = np.loadtxt(shared / "reference/reports.csv", delimiter=",", skiprows=1)
    examples = Examples(table[:, :2], table[:, 2].astype(int))
    cases = (shared / "reference/training-cases.jsonl").read_text().splitlines()
    assert len(cases) == 40
    for case in map(json.loads, cases):
        net, given = reference_net(case["model"]), case["model"]["settings"]
        objective, batch = Objective(given["lossFn"], False, 0), given["batch"]
        rule = (given["optimizer"], given["lr"], given["momentum"], batch, given["l2"] / batch)
        for moment in ("before", "after"):
            chances = chances_of(scores_of(net, Inputs(case["probes"])))
            assert chances[:, 1] == pytest.approx(case[moment]["p_ok"], abs=1e-5), case["name"]
            loss = losses_of(objective, scores_of(net, examples.inputs), examples.y).mean()
            assert loss == pytest.approx(case[moment]["loss"], abs=1e-5), case["name"]
            Trainer(net).train(examples, Dials(objective, *rule, 0, 0, False, 0), 0, case["epochs"])


def trained_briefly():
    results = []
    for (objective, outputs), zeros in zip(TASKS[::3], itertools.cycle([0, 0.8])):
        net = drawn((18, 17, 3, outputs))
        examples = examples_for(net, 7, objective, zeros)
        Trainer(net).train(examples, dials(objective=objective, batch=3, dropout=0.2), 0, 2)
        results += losses_of(objective, scores_of(net, examples.inputs), examples.y).tolist()
        flat = net.parameters()
        results += (
            LossPlane(net, flat, flat, flat, objective, examples).losses_at([[1, -0.5]]).tolist()
        )
    return results


def test_plain_python_runs_the_same_code():
    printed = subprocess.check_output(
        [sys.executable, "-c", "from tests.net.test_maths import *; print(trained_briefly())"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )
    assert_allclose(json.loads(printed), trained_briefly(), 1e-4, 1e-5)
