"""A saved run does not depend on the trainer that opens it."""

import json

import pytest

from game.experiment import edits
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files.experiment_file import write_experiment
from game.files.opening import read_content
from game.net.trainer import Trainer


@pytest.fixture
def saved():
    run = Run(Settings(count=10, hidden=(16, 16, 16), optimizer="adam", dropout=0.1, seed=4))
    run.train(700)
    run.edit(edits.SetWeight(1, edits.BIAS, 2, 0.5))
    run.train(2301)
    run.seek(1235)
    run.edit(edits.SetWeight(0, 1, 2, -0.5))
    run.train(1002)
    run.seek(1235)
    return run


def from_another_revision(run):
    document = json.loads(write_experiment(run))
    return read_content(json.dumps(document | {"trainer": document["trainer"] + 1}))


def test_opening_trains_nothing(saved, monkeypatch):
    text = write_experiment(saved).decode()
    monkeypatch.setattr(Trainer, "train", lambda *_: pytest.fail("it replayed"))
    assert read_content(text).learner.save() == saved.learner.save()


def test_another_revisions_run_opens_exactly_and_moves_between_its_checkpoints(saved, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(Trainer, "train", lambda *_: pytest.fail("it replayed"))
        run = from_another_revision(saved)
        visited = {run.epoch: run.learner.save()}
        for goal in (0, 333, 1236, run.end):
            run.seek(goal)
            visited[run.epoch] = run.learner.save()
        while run.epoch:
            before = run.epoch
            run.seek(run.epoch - 1)
            assert run.epoch < before
            visited[run.epoch] = run.learner.save()
    assert {0, 1235, saved.end} < visited.keys() and 333 not in visited and len(visited) > 20
    for epoch, state in visited.items():
        saved.seek(epoch)
        assert saved.learner.save() == state


def test_training_on_from_it_can_be_replayed_and_what_came_before_is_kept(saved):
    run = from_another_revision(saved)
    stops = {epoch for epoch in run.history.checkpoints if epoch <= 1235}
    run.train(7)
    state = run.learner.save()
    run.train(20_000)
    run = read_content(write_experiment(run).decode())
    run.seek(1242)
    assert run.epoch == 1242 and run.learner.save() == state
    run.seek(333)
    assert run.epoch in stops and stops <= run.history.checkpoints.keys()


@pytest.mark.parametrize(
    "setup", [{"w": "penguins", "noise": 0.1}, {"w": "wave", "noise": 0.1}, {"task": "grades"}]
)
def test_a_run_on_any_data_reopens_and_trains_on_alike(setup):
    run = Run(Settings.of(setup))
    run.train(5)
    run.edit(edits.AddRow(tuple(run.data.values[0].tolist()), float(run.data.targets[1])))
    again = read_content(write_experiment(run).decode())
    for each in (run, again):
        each.train(5)
    assert again.data.same_as(run.data) and again.learner.save() == run.learner.save()
