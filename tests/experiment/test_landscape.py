import math

import numpy as np
import pytest

from game.experiment.diagnosis import dead_neurons, mean_gradient
from game.experiment.edits import BIAS, SetWeight
from game.experiment.learner import Learner
from game.experiment.measures import measure
from game.experiment.plane import path_of, plane_for, weights_now
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.survey import Survey, Surveyor
from game.net.losses import CLASS_LOSSES
from tests import oracle


@pytest.mark.parametrize("principal", [False, True])
@pytest.mark.parametrize("loss", CLASS_LOSSES)
def test_grid_points_are_the_trainers_own_loss(loss, principal):
    run = Run(Settings(loss=loss, holdout=0.25, dropout=0.1, seed=2))
    run.train(80)
    survey = Survey([run], "principal" if principal else "run", math.inf)
    assert survey.work() and survey.losses.shape == (65, 65) and survey.is_whole
    for row, column in np.random.RandomState(1).randint(0, 65, (12, 2)):
        net = survey.net_at(np.array([column, row]) / 64)
        expected = measure(Learner(run.learner.conditions, net.parameters()), 0.5).training.loss
        assert survey.losses[row, column] == pytest.approx(expected, 1e-4)
    plane = survey.plane
    assert plane.weights_at(survey.trails[0, -1]) == pytest.approx(weights_now(run))
    assert plane.axes @ plane.axes.T == pytest.approx(np.eye(2), abs=1e-9)
    assert ((survey.trails > 0) & (survey.trails < 1)).all()


@pytest.mark.parametrize("principal", [False, True])
def test_axes_never_flip_as_a_run_goes_on(principal):
    run, before = Run(Settings(source="cyclone", hidden=(6, 6), rate=0.01)), None
    for _ in range(60):
        run.train(10)
        plane = plane_for([path_of(run)], 0, principal, before)
        assert before is None or ((plane.axes * before.axes).sum(axis=1) > 0).all()
        before = plane
    if principal:
        spreads = np.linalg.svd(path_of(run) - path_of(run).mean(axis=0))[1] ** 2
        assert plane.explained == pytest.approx(spreads[:2] / spreads.sum())


def test_a_big_survey_is_coarse_while_moving_and_whole_at_rest():
    run, surveyor, now = Run(Settings(hidden=(16,) * 4, count=300)), Surveyor(), 0
    while surveyor.latest is None:
        surveyor.work([run], "run", now := now + 0.1, 0.01)
    assert surveyor.latest.side < 65 and surveyor.latest.sampled < 300
    while surveyor.work([run], "run", now := now + 0.1, 0.01):
        pass
    assert surveyor.latest.is_whole


def test_the_inspectors_gradient_is_that_of_the_training_loss():
    run = Run(Settings(activation="tanh", holdout=0.25, dropout=0.3, l2=0.5))
    layers, examples = oracle.layers_of(run.net), run.learner.examples
    losses = []
    for nudge in (1e-6, -2e-6):
        layers[1][0][3, 2] += nudge
        objective = run.learner.dials.objective
        losses.append(oracle.mean_loss(layers, "tanh", objective, examples.inputs.X, examples.y))
    slope = (losses[0] - losses[1]) / 2e-6
    assert mean_gradient(run.learner)[1][3, 2] == pytest.approx(slope, 1e-3)


def test_a_relu_that_no_report_wakes_is_dead():
    run = Run(Settings(hidden=(4,), count=600))
    assert dead_neurons(run.learner) == []
    run.edit(SetWeight(0, BIAS, 2, -100))
    assert dead_neurons(run.learner) == [(0, 2)]


def test_a_slice_through_two_nets_has_each_at_its_own_loss():
    runs = [
        Run(Settings.of({"w": "xor", "h": (6,), "lr": 0.1, "start": n, "seed": 1})) for n in (0, 1)
    ]
    for run in runs:
        run.train(100)
    survey = Survey(runs, "pair", math.inf)
    for run, trail in zip(runs, survey.trails, strict=True):
        assert survey.net_at(trail[-1]).parameters() == pytest.approx(
            run.net.parameters(), abs=1e-5
        )
        assert ((trail > 0) & (trail < 1)).all()
