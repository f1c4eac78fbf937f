import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.experiment import edits, history
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.workspace import Workspace
from game.files.experiment_file import write_experiment
from game.files.opening import read_content
from game.net.optimizers import OPTIMIZERS

SETTINGS = Settings(count=20, holdout=0.25, hidden=(3, 2), activation="tanh", seed=5)
places = st.tuples(st.floats(-5, 5), st.floats(-5, 5))
any_edit = st.one_of(
    st.builds(edits.SetDial, st.just("opt"), st.sampled_from(list(OPTIMIZERS))),
    st.builds(edits.SetDial, st.sampled_from(["lr", "mom", "drop"]), st.sampled_from([0.01, 0.2])),
    st.builds(edits.SetDial, st.just("b"), st.integers(1, 30)),
    st.builds(edits.AddRow, places, st.integers(0, 1)),
    st.builds(edits.MoveRow, st.integers(0, 9), places),
    st.builds(edits.FlipRow, st.integers(0, 9)),
    st.builds(edits.SetWeight, st.just(0), st.integers(0, 1), st.integers(0, 2), st.floats(-2, 2)),
    st.builds(edits.SwitchNeuron, st.just(0), st.integers(0, 2), st.booleans()),
    st.builds(edits.Lead, st.integers(0, 9)),
)
moves = st.one_of(
    st.tuples(st.just("train"), st.integers(1, 40) | st.just(2500)),
    st.tuples(st.just("edit"), any_edit),
    st.tuples(st.just("seek"), st.floats(0, 1)),
    st.tuples(st.sampled_from(["fork", "save"]), st.none()),
)


def straight_run(script, epoch):
    """No rewinding, and no checkpoint is ever read."""
    run = Run(SETTINGS)
    for at, edit in script:
        if at <= epoch:
            run.train(at - run.epoch)
            run.edit(edit)
    run.train(epoch - run.epoch)
    return run


@given(st.lists(moves, max_size=14))
def test_any_mix_of_moves_equals_a_straight_run_to_the_bit(sequence):
    run, script = Run(SETTINGS), []
    for move, value in sequence:
        if move in ("train", "edit"):
            script = [(at, edit) for at, edit in script if at <= run.epoch]
        if move == "train":
            run.train(value)
        elif move == "edit":
            script.append((run.epoch, value))
            run.edit(value)
        elif move == "seek":
            run.seek(round(value * run.end))
        else:
            run = run.fork() if move == "fork" else read_content(write_experiment(run).decode())
    for epoch in (run.epoch, run.end // 3, run.end):
        run.seek(epoch)
        straight = straight_run(script, epoch)
        assert run.learner.save() == straight.learner.save()
        assert run.data.same_as(straight.data)
        assert run.settings == straight.settings


@pytest.mark.parametrize("checkpoint_bytes,fewest", [(18_000, history.SAMPLES // 2), (630_000, 30)])
def test_history_stays_within_its_bytes_and_evenly_spread_at_ten_million_epochs(
    checkpoint_bytes, fewest
):
    """The sizes are those of the largest net on a map, and of one that reads digits."""
    state = (bytes(checkpoint_bytes), 0)
    record, epoch, most = history.History(Run(SETTINGS).history.origin, state), 0, 0
    while epoch < 10_000_000:
        epoch = record.next_stop(epoch)
        record.wants_sample(epoch)
        if record.wants_checkpoint(epoch):
            record.add_checkpoint(epoch, state)
        most = max(most, len(record.checkpoints))
    assert most * (checkpoint_bytes + 200) + record.losses.nbytes < 81e6
    assert np.diff([*sorted(record.checkpoints), epoch]).max() <= epoch / fewest


def test_a_diverging_run_stops_finite_and_can_be_rewound():
    workspace = Workspace(
        Run(Settings(rate=10, momentum=0.9, activation="linear", hidden=(8, 8), seed=1))
    )
    workspace.toggle()
    workspace.work(10, float("inf"))
    assert workspace.run.diverged and not workspace.playing
    assert np.isfinite(workspace.run.net.parameters()).all() and np.isfinite(
        workspace.run.measures.training.loss
    )
    workspace.rewind_gently()
    assert workspace.run.settings.rate == 1 and not workspace.run.diverged


def test_frame_rate_never_changes_a_result():
    slow, fast = Workspace(Run(SETTINGS)), Workspace(Run(SETTINGS))
    for workspace, frames in ((slow, 7), (fast, 120)):
        workspace.toggle()
        for _ in range(frames):
            workspace.work(2 / frames, float("inf"))
    assert slow.run.epoch == 120
    assert slow.run.learner.save() == fast.run.learner.save()


@pytest.mark.parametrize("change,kept", [({"lr": 0.1}, True), ({"opt": "adam"}, False)])
def test_only_a_new_optimizer_clears_the_memory(change, kept):
    workspace = Workspace(Run(SETTINGS))
    workspace.step(5)
    weights = workspace.run.net.parameters()
    workspace.change(change)
    assert workspace.run.learner.trainer.memory()[0][0][0].any() == kept
    assert (workspace.run.net.parameters() == weights).all()
