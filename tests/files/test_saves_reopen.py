"""Whatever is done to a run, its saves open again with the same weights."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import UserError
from game.experiment import edits
from game.experiment.edits import BIAS
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.workspace import Workspace
from game.files.experiment_file import write_experiment
from game.files.model import model_of, write_model
from game.files.opening import read_content
from game.net.activations import ACTIVATIONS
from game.net.optimizers import OPTIMIZERS

LARGEST = (16,) * 6
nets = st.builds(
    Settings,
    count=st.just(10),
    holdout=st.sampled_from([0.0, 0.25]),
    hidden=st.just(LARGEST) | st.lists(st.integers(1, 16), max_size=6).map(tuple),
    activation=st.sampled_from(list(ACTIVATIONS)),
    output=st.sampled_from(["softmax", "sigmoid"]),
    start=st.sampled_from([0, 10**9]),
    batch=st.sampled_from([3, 10]),
    seed=st.integers(0, 99),
)
changes = st.sampled_from(
    [
        *({"opt": name} for name in OPTIMIZERS),
        {"lr": 0.1},
        {"lr": 10},
        {"drop": 0.2},
        {"thr": 0.3},
        {"val": 0.5},
        {"h": LARGEST},
    ]
)
hand_edits = st.one_of(
    st.builds(edits.AddRow, st.tuples(st.floats(-5, 5), st.floats(-5, 5)), st.integers(0, 1)),
    st.builds(edits.FlipRow, st.integers(0, 9)),
    st.builds(edits.Lead, st.integers(0, 9)),
    st.builds(
        edits.SetWeight, st.just(0), st.sampled_from([0, BIAS]), st.just(0), st.floats(-100, 100)
    ),
)
moves = st.one_of(
    st.tuples(st.just("train"), st.sampled_from([1, 30, 2500, 5000])),
    st.tuples(st.just("seek"), st.sampled_from([0, 0.01, 0.5, 0.9])),
    st.tuples(st.just("change"), changes),
    st.tuples(st.just("edit"), hand_edits),
    st.tuples(st.sampled_from(["undo", "redo", "reset", "rewind_gently"])),
    st.tuples(st.just("reopen")),
)


def reopened(run):
    return read_content(write_experiment(run.fork()).decode())


def play(workspace, move, *values):
    if move == "reopen":
        workspace.start_over(reopened(workspace.run))
    elif move == "seek":
        workspace.seek(round(values[0] * workspace.run.end))
    else:
        getattr(workspace, move)(*values)
    while workspace.replay:
        workspace.continue_replay()


@given(nets, st.lists(moves, min_size=4, max_size=12))
def test_after_any_mix_of_moves_a_save_reopens_with_the_same_weights(settings, sequence):
    workspace = Workspace(Run(settings))
    for move in sequence:
        play(workspace, *move)
        run, again = workspace.run, reopened(workspace.run)
        assert again.learner.save() == run.learner.save()
        assert (again.epoch, again.end, again.settings) == (run.epoch, run.end, run.settings)
        assert again.data.same_as(run.data)
    model = read_content(write_model(model_of(workspace.run)).decode())
    assert np.array_equal(model.parameters, workspace.run.net.parameters())


@pytest.mark.parametrize("sittings", [2, 5])
def test_a_run_that_is_continued_keeps_checkpoints_all_along(sittings):
    run = Run(Settings(count=10, hidden=LARGEST, seed=1))
    for _ in range(sittings):
        run.train(3000)
        run = reopened(run)
    stops = [*sorted(run.history.checkpoints), run.end]
    assert max(b - a for a, b in itertools.pairwise(stops)) < run.end / 8
    run.seek(3000)
    assert 3000 in reopened(run).history.checkpoints


def test_a_hand_cannot_tip_a_huge_net_into_a_model_that_would_not_open():
    workspace = Workspace(Run(Settings(hidden=(1,), activation="linear")))
    workspace.run.net.layers[0].W[0, 0] = 1e28
    workspace.run.net.layers[1].W[:] = 0.01
    with pytest.raises(UserError, match="too large to hold"):
        workspace.edit(edits.SetWeight(1, 0, 0, 100))
    assert read_content(write_model(model_of(workspace.run)).decode()).parameters[3] < 1
