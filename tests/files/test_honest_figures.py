"""Hold-outs stay held out, columns are matched by name, and one wild value spoils nothing."""

import json

import numpy as np
import pytest

from game.data.map import EDGE
from game.errors import UserError
from game.experiment import edits
from game.experiment.workspace import Workspace
from game.files.experiment_file import write_experiment
from game.files.model import model_of, write_model
from game.files.opening import read_content
from game.files.request import Request
from tests.driver import Driver

MEMORISING = "seed=1&val=0.25&split=1&h=16.16&opt=adam&lr=0.01"


def write_table(path, rows, header="age,chol,y"):
    path.write_text("\n".join([header, *(",".join(f"{v:.12g}" for v in row) for row in rows)]))
    return path


def coin_tosses(seed=0, count=60):
    random = np.random.RandomState(seed)
    return np.column_stack(
        [random.uniform(20, 70, (count, 2)).round(2), random.randint(2, size=count)]
    )


def patients(seed):
    """Those over 45 are one class."""
    random = np.random.RandomState(seed)
    age = random.randint(20, 71, 200)
    return np.column_stack([age, random.randint(150, 299, 200), age > 45]).astype(float)


def trained(setup, data=None, epochs=300):
    run = Request(setup, data).open()[0]
    run.train(epochs)
    return run


def saved(run, path):
    path.write_bytes(write_model(model_of(run)))
    return path


def held_rows(run):
    return sorted(run.data.values[run.data.held].tolist())


@pytest.mark.parametrize("setup", [None, "val=0.25", "val=0.5", "val=0.25&split=7", "seed=9"])
@pytest.mark.parametrize("order", ["same", "sorted"])
def test_a_model_keeps_its_hold_out(tmp_path, setup, order):
    rows = coin_tosses()
    run = trained(MEMORISING, write_table(tmp_path / "coin.csv", rows))
    rows = rows if order == "same" else sorted(rows.tolist())
    request = Request(setup, write_table(tmp_path / "again.csv", rows), saved(run, tmp_path / "m"))
    again, remarks, *_ = request.open()
    assert held_rows(again) == held_rows(run) != []
    assert again.measures.held.accuracy == run.measures.held.accuracy
    assert again.measures.held.loss == pytest.approx(run.measures.held.loss)
    assert bool(remarks) == (setup in ("val=0.5", "val=0.25&split=7"))


def test_rows_added_to_the_file_do_not_unsettle_the_hold_out(tmp_path):
    run = trained(MEMORISING, write_table(tmp_path / "coin.csv", coin_tosses()))
    longer = write_table(tmp_path / "more.csv", [*coin_tosses(), *coin_tosses(1, 8)])
    again = Request(None, longer, saved(run, tmp_path / "m")).open()[0]
    assert (again.data.held[:60] == run.data.held).all()


def test_the_hold_out_outlasts_edits(tmp_path):
    table = write_table(tmp_path / "coin.csv", coin_tosses())
    run = trained(MEMORISING, table)
    run.edit(edits.RemoveRows((int(np.argmin(run.data.held)),)))
    assert held_rows(Request(None, table, saved(run, tmp_path / "m")).open()[0]) == held_rows(run)


def test_a_corrected_table_is_not_passed_off_as_held_out_afterwards(tmp_path):
    rows = coin_tosses()
    run = trained(MEMORISING, first := write_table(tmp_path / "coin.csv", rows))
    rows[0, 0] += 1
    corrected = write_table(tmp_path / "corrected.csv", rows)
    onward, (remark,), *_ = Request(None, corrected, saved(run, tmp_path / "m")).open()
    assert "its hold-out does not apply" in remark
    onward.train(5)
    assert not Request(None, first, saved(onward, tmp_path / "m")).open()[0].data.held.any()


@pytest.mark.parametrize("from_a_file", [False, True])
def test_rows_that_were_trained_on_are_never_held_out(tmp_path, from_a_file):
    data = write_table(tmp_path / "coin.csv", coin_tosses()) if from_a_file else None
    model = saved(trained("w=scattered&seed=1", data), tmp_path / "m")
    again, (remark,), *_ = Request("val=0.25", data, model).open()
    assert again.measures.held.accuracy is None and "trained on all" in remark
    untrained = saved(trained("w=scattered&seed=1", data, epochs=0), tmp_path / "m")
    assert Request("val=0.25", data, untrained).open()[0].data.held.any()


def test_a_hold_out_of_unknown_data_comes_with_a_doubt(tmp_path):
    run = trained(MEMORISING, write_table(tmp_path / "coin.csv", coin_tosses()))
    fewer = write_table(tmp_path / "fewer.csv", coin_tosses()[5:])
    assert "too good" in Request("val=0.25", fewer, saved(run, tmp_path / "m")).open()[1][0]


def test_a_model_holds_none_of_its_data(tmp_path):
    rows = coin_tosses()
    text = write_model(
        model_of(trained(MEMORISING, write_table(tmp_path / "c.csv", rows)))
    ).decode()
    assert set(json.loads(text)["trained_on"][0]) == {"rows", "digest", "held", "val", "split"}
    assert not any(f"{value:g}," in text for value in rows[:, :2].ravel() if value % 1)


@pytest.mark.parametrize("first", ["model", "data"])
def test_the_window_keeps_a_models_hold_out_too(tmp_path, first):
    data = write_table(tmp_path / "coin.csv", coin_tosses())
    run = trained(MEMORISING, data)
    files, ui = [saved(run, tmp_path / "m.json"), data], Driver.of("seed=4")
    for path in files if first == "model" else files[::-1]:
        ui.drop(path)
        if ui.has("preview"):
            ui.click("preview.yes")
    assert ui.run.measures.held == run.measures.held and run.measures.held.rows == 15


@pytest.mark.parametrize("header", ["chol,Age_years,y", "years,mmol,y", "x,y,label"])
def test_data_with_other_names_is_refused_by_a_model(tmp_path, header):
    model = saved(trained("seed=1", write_table(tmp_path / "a.csv", patients(0))), tmp_path / "m")
    with pytest.raises(UserError, match="needs the columns 'age', 'chol'"):
        Request(None, write_table(tmp_path / "b.csv", patients(1), header), model).open()


def test_a_model_finds_its_columns_in_any_order(tmp_path):
    run = trained("seed=1", write_table(tmp_path / "a.csv", patients(0)))
    swapped = write_table(tmp_path / "b.csv", patients(0)[:, [1, 0, 2]], "Chol,Age,sick")
    again = Request(None, swapped, saved(run, tmp_path / "m")).open()[0]
    assert again.measures.training == run.measures.training


@pytest.mark.parametrize("value", [140, 200, 999, -999, 1e9, 1e90])
@pytest.mark.parametrize("count", [1, 8])
def test_wild_values_cost_little_more_than_their_own_rows(tmp_path, value, count):
    for seed in range(3):
        rows = patients(seed)
        clean = trained(f"seed={seed}", write_table(tmp_path / "a.csv", rows), 2000)
        rows[:count, 0] = value
        run = trained(f"seed={seed}", write_table(tmp_path / "a.csv", rows), 2000)
        assert (
            run.measures.training.accuracy > clean.measures.training.accuracy - count / 200 - 0.05
        )
        assert run.data.values[0, 0] == value and np.abs(run.data.points).max() <= EDGE
        assert read_content(write_experiment(run).decode()).data.same_as(run.data)


def test_a_wild_value_is_named_and_a_long_tail_is_not(tmp_path):
    rows = patients(0)
    rows[:, 1] = np.random.RandomState(0).lognormal(size=200).round(3)
    assert Request("seed=1", write_table(tmp_path / "a.csv", rows)).open()[1] == []
    rows[4, 0] = 999
    (remark,) = Request("seed=1", write_table(tmp_path / "a.csv", rows)).open()[1]
    ui = Driver.of()
    ui.drop(tmp_path / "a.csv")
    ui.click("preview.yes")
    assert "age 999" in remark and "age 999" in ui.text


def test_held_out_values_have_no_say_in_the_scaling(tmp_path):
    rows = patients(0)
    run = trained("val=0.25&seed=1", write_table(tmp_path / "a.csv", rows))
    rows[run.data.held, :2] *= 1.3
    other = trained("val=0.25&seed=1", write_table(tmp_path / "a.csv", rows))
    assert other.data.schema == run.data.schema
    assert (other.net.parameters() == run.net.parameters()).all()
    workspace = Workspace(other)
    workspace.change({"val": 0.5})
    training = workspace.run.data.points[~workspace.run.data.held]
    assert np.abs([training.min(axis=0), training.max(axis=0)]) == pytest.approx(4.6)


def test_the_window_says_when_a_table_is_not_for_the_model(tmp_path):
    run, ui = trained("seed=1", write_table(tmp_path / "a.csv", patients(0))), Driver.of()
    ui.drop(saved(run, tmp_path / "m.json"))
    ui.drop(write_table(tmp_path / "b.csv", patients(0), "years,mmol,y"))
    ui.click("preview.yes")
    assert "a new, untrained net" in ui.text and not ui.run.from_model
