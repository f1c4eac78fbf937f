"""What version 1.0 wrote, and the runs that it gave. The files beside this one never change."""

import json
from pathlib import Path

import numpy as np
import pytest

from game.files.experiment_file import write_experiment
from game.files.logbook import LogBook
from game.files.memory import Preferences, Scores, recall
from game.files.model import model_of, write_model
from game.files.opening import open_file, read_content
from game.files.request import Request

RELEASED = Path(__file__).with_name("version-1")
EXPECTED = json.loads((RELEASED / "expected.json").read_text())


def numbers_in(layers):
    return np.concatenate([np.append(layer["weights"], layer["biases"]) for layer in layers])


def assert_has_layers(run, layers):
    saved = json.loads(write_model(model_of(run)))["layers"]
    assert numbers_in(saved) == pytest.approx(numbers_in(layers), abs=1e-5)


@pytest.mark.parametrize("name", EXPECTED["experiments"])
def test_an_experiment_opens_where_it_stood_and_trains_on_as_it_would_have(name):
    """Each replays many shuffled batches. Version 1.0 itself refused `rewound` and `cut-short`."""
    run, expected = open_file(RELEASED / name), EXPECTED["experiments"][name]
    assert (run.epoch, run.end) == (expected["epoch"], expected["end"])
    assert run.measures.training.loss == pytest.approx(expected["loss"], 1e-5)
    assert_has_layers(run, expected["layers"])
    run.seek(run.end)
    run.train(20)
    assert_has_layers(run, expected["layers_20_epochs_past_the_end"])


@pytest.mark.parametrize("setup", EXPECTED["setups_after_30_epochs"])
def test_a_setup_string_gives_the_same_run(setup):
    run = Request(setup).open()[0]
    run.train(30)
    assert_has_layers(run, EXPECTED["setups_after_30_epochs"][setup])


def test_a_model_holds_the_weights_of_its_experiment():
    run, model = open_file(RELEASED / "experiment.json"), open_file(RELEASED / "model.json")
    assert (run.epoch, len(run.data), len(run.history.edits)) == (10, 11, 4)
    assert run.net.parameters() == pytest.approx(model.parameters, abs=1e-6)


def test_a_table_keeps_its_names_units_and_hold_out():
    data = open_file(RELEASED / "table.json").data
    stored = json.loads((RELEASED / "table.json").read_text())["reports"]
    assert (data.schema.names, data.task.classes) == (("mass", "length"), ("cat", "dog"))
    assert data.values.T.tolist() == [stored["x1"], stored["x2"]]
    assert data.caught.tolist() == [grade > 3 for grade in stored["grades"]]
    assert data.ids[data.held].tolist() == stored["held"]


@pytest.mark.parametrize("name", EXPECTED["experiments"])
def test_nothing_is_lost_when_an_experiment_is_saved_again(name):
    run, old = open_file(RELEASED / name), json.loads((RELEASED / name).read_text())
    new = json.loads(write_experiment(run))
    assert (new["edit_epochs"], new["losses"]) == (old["edit_epochs"], old["losses"])
    again = read_content(json.dumps(new))
    assert again.learner.save() == run.learner.save() and again.data.same_as(run.data)


def test_log_book_entries_open():
    book = LogBook(RELEASED)
    (edited, plain), remarks = book.entries()
    assert (book.run(plain).epoch, book.picture(plain).size, remarks) == (10, (2, 2), [])
    assert_has_layers(book.run(edited), EXPECTED["experiments"]["edited.json"]["layers"])


def test_preferences_and_scores_open():
    assert recall(RELEASED / "preferences.json", Preferences).theme == "light"
    assert recall(RELEASED / "scores.json", Scores).stars == {"cell": 3}


def test_a_large_net_saved_after_a_rewind_opens(shared):
    run = open_file(shared / "cases/unopenable.json")
    assert (run.epoch, run.end) == (3000, 6000)
    assert run.measures.training.loss == pytest.approx(0.0002168, abs=1e-7)
