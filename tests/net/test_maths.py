import json
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.experiment.conditions import Conditions, reports_for
from game.experiment.learner import Learner, scores_of, stages_of
from game.experiment.measures import chance_of, measure
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS, Settings
from game.files.nn_example import read_nn_example_model
from game.files.opening import Request
from game.net.activations import ACTIVATIONS
from game.net.features import inputs_at
from game.net.lanes import zero_rows
from game.net.losses import LOSSES, report_losses
from game.net.network import BIAS
from game.net.optimizers import OPTIMIZERS
from game.weather.reports import Reports
from tests import oracle


def learner_for(**values):
    settings = Settings(**values)
    return Learner(Conditions(settings, reports_for(settings)))


@pytest.mark.parametrize("output", ["softmax", "sigmoid"])
@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("loss", LOSSES)
def test_gradient_matches_finite_differences(loss, activation, output):
    learner = learner_for(
        loss=loss, activation=activation, output=output, hidden=(5, 3), count=40, batch=40,
        features=("x1", "x2", "sinx1"), seed=3,
    )  # fmt: skip
    settings, weights = learner.conditions.settings, learner.net.weights.astype(float)
    learner.train(0, 1)
    for place in map(tuple, np.argwhere(learner.used)):
        nudge = np.zeros_like(weights)
        nudge[place] = 1e-6
        up, down = (
            oracle.mean_loss(settings, weights + sign * nudge, learner.examples) for sign in (1, -1)
        )
        assert learner.work.gradient[place] / 40 == pytest.approx((up - down) / 2e-6, 2e-4, 2e-5)


def test_textbook_check():
    settings = Settings(hidden=(1,), output="sigmoid", rate=0.1, momentum=0, l2=0)
    weights = zero_rows(2, BIAS + 1)
    weights[0, BIAS, 0], weights[1, 0, 0], weights[1, BIAS, 0] = 0.6, 0.5, -0.1
    run = Run(settings, Reports.of(np.zeros((1, 2)), np.array([5], np.int8)), weights)
    assert chance_of(run.measures.scores[0]) == pytest.approx(0.5498, abs=5e-5)
    assert run.measures.training.loss == pytest.approx(0.598, abs=5e-4)
    assert run.learner.step_on(0, 0)
    assert run.learner.work.dz[1, 0, 0] == pytest.approx(-0.4502, abs=5e-5)
    assert run.learner.work.gradient[1, 0, 0] == pytest.approx(-0.2701, abs=5e-5)
    assert run.net.weights[1, 0, 0] - 0.5 == pytest.approx(0.02701, abs=5e-6)


def test_reference_cases(shared):
    reports = Request(data=shared / "reference/reports.csv").open()[0].reports
    cases = (shared / "reference/training-cases.jsonl").read_text().splitlines()
    assert len(cases) == 40
    for case in map(json.loads, cases):
        model = read_nn_example_model(case["model"])
        settings = DEFAULTS.changed(model.values)
        learner = Learner(Conditions(settings, reports), model.weights, shuffle=False)
        for moment in ("before", "after"):
            scores = scores_of(learner.net, inputs_at(np.array(case["probes"]), settings.features))
            assert chance_of(-scores) == pytest.approx(case[moment]["p_ok"], abs=1e-5), case["name"]
            loss = measure(learner, 0.5).training.loss
            assert loss == pytest.approx(case[moment]["loss"], abs=1e-5), case["name"]
            learner.train(0, case["epochs"])


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_optimizers_follow_their_formulas(optimizer):
    rate, mu, l2, l1 = 0.02, 0.7, 0.01, 0.003
    learner = learner_for(optimizer=optimizer, rate=rate, momentum=mu, l2=l2, l1=l1, batch=100)
    v = s = u = 0
    for step in range(1, 6):
        w = learner.net.weights.astype(float)
        learner.train(step, 1)
        penalty = l2 * w + l1 * np.sign(w)
        penalty[:, BIAS] = 0
        g = learner.work.gradient / 100 + penalty
        if optimizer in ("sgd", "nesterov"):
            v = mu * v - rate * g
            change = v if optimizer == "sgd" else mu * v - rate * g
        elif optimizer == "adam":
            v, s = 0.9 * v + 0.1 * g, 0.999 * s + 0.001 * g * g
            change = -rate * v / (1 - 0.9**step) / (np.sqrt(s / (1 - 0.999**step)) + 1e-8)
        else:
            s = s + g * g if optimizer == "adagrad" else 0.95 * s + 0.05 * g * g
            change = (
                -g * (np.sqrt(u + 1e-6) if optimizer == "adadelta" else rate) / np.sqrt(s + 1e-6)
            )
            u = 0.95 * u + 0.05 * change**2
        assert learner.net.weights == pytest.approx(w + change, abs=1e-6)


@given(
    hidden=st.lists(st.integers(1, 16), max_size=6),
    activation=st.sampled_from(list(ACTIVATIONS)),
    output=st.sampled_from(["softmax", "sigmoid"]),
    seed=st.integers(0, 2**63 - 1),
)
def test_forward_pass_of_any_shape(hidden, activation, output, seed):
    learner = learner_for(hidden=tuple(hidden), activation=activation, output=output, seed=seed)
    assert learner.train(0, 2) == 2
    expected = oracle.scores(learner.conditions.settings, learner.net.weights, learner.inputs)
    assert scores_of(learner.net, learner.inputs) == pytest.approx(expected, 1e-4, 1e-4)
    assert not learner.net.weights[~learner.used].any()


@pytest.mark.parametrize("code,key", list(enumerate(LOSSES)))
def test_losses_are_right_and_never_overflow(code, key):
    margins = np.linspace(-30, 30, 241)
    rough, out = np.ones(len(margins), bool), np.empty(len(margins))
    report_losses(code, margins, rough, out)
    assert out == pytest.approx(oracle.loss(key, margins, rough), 1e-6, 1e-7)
    assert np.isfinite(report_losses(code, np.array([-1e30, 1e30]), rough, out))


def test_dropout_is_inverted_and_acts_only_in_training():
    learner = learner_for(hidden=(16, 16), dropout=0.25, batch=32, count=32)
    kept = []
    for epoch in range(20):
        learner.train(epoch, 1)
        kept.append(learner.work.keep[:2].copy())
    assert np.unique(kept) == pytest.approx([0, 1 / 0.75])
    assert np.mean(kept) == pytest.approx(1, abs=0.02)
    assert (stages_of(learner.net, learner.inputs).keep == 1).all()


def test_plain_python_runs_the_same_code():
    code = (
        "from game.experiment.run import *; r = Run(Settings(count=20, activation='tanh'));"
        "r.train(2); print(r.measures.training.loss)"
    )
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment)
    run = Run(Settings(count=20, activation="tanh"))
    run.train(2)
    assert float(printed) == pytest.approx(run.measures.training.loss, abs=1e-5)
