"""The loss curve as CSV, and the column that marks the hold-out."""

import csv
from pathlib import Path

import pytest

from game.cli import train
from game.files.experiment_file import write_experiment
from game.files.progress import unwatched
from game.files.proposal import propose
from game.files.request import Request
from game.files.table import Parsing
from game.files.table_file import TableFile
from tests.tables import written


def curve_in(name="c.csv"):
    heading, *rows = csv.reader(Path(name).read_text().splitlines())
    assert heading == ["epoch", "training_loss", "held_out_loss"]
    return {int(epoch): (float(own), held and float(held)) for epoch, own, held in rows}


def test_the_curve_has_the_losses_of_every_epoch(clearair):
    setup = "w=penguins&seed=1"
    clearair("train", setup, "--epochs", 12, "--curve", "c.csv")
    curve = curve_in()
    assert [*curve] == [*range(13)]
    for epoch in (0, 5, 12):
        result = clearair("train", setup, "--epochs", epoch, "--json")
        assert curve[epoch] == (result["loss"], result["val_loss"])


def test_the_curve_goes_on_from_an_experiment_and_thins_out(clearair, monkeypatch):
    run = Request("seed=1").open().run
    run.train(3)
    Path("run.json").write_bytes(write_experiment(run))
    monkeypatch.setattr(train, "_CURVE_ROWS", 4)
    result = clearair("train", "run.json", "--epochs", 10, "--curve", "c.csv", "--json")
    assert [*curve_in()] == [0, 1, 2, 3, 6, 9, 12, 13]
    assert curve_in()[13] == (result["loss"], "")


def test_the_curve_ends_where_the_run_diverges(clearair):
    setup = "w=line&lr=10&seed=1"
    result = clearair("train", setup, "--epochs", 99, "--curve", "c.csv", "--json")
    assert result["diverged"] and max(curve_in()) == result["epoch"]


def test_a_curve_replaces_only_a_curve(clearair):
    Path("d.csv").write_text(clearair("data", "seed=1"))
    command = ("train", "seed=1", "--epochs", 1, "--curve")
    assert "replace a table of data with a loss curve" in clearair(*command, "d.csv", status=2)
    assert "the same file" in clearair(*command, "a", "--save", "./a", status=2)
    clearair(*command, "c.csv")
    clearair(*command, "c.csv")


@pytest.mark.parametrize("data", ["w=xor", "w=line", "pixels", "exam", "sizes", "hills", "voyage"])
def test_the_mark_of_the_holdout_is_no_input_and_no_target(clearair, pixels, data):
    source, target = ["seed=1&val=0.25"], []
    if "=" in data:
        source[0] += f"&{data}"
    elif data == "pixels":
        source += ["--data", "pixels.csv"]
    else:
        path, name = written(data, Path())
        source += ["--data", path, "--target", name]
    plain, marked = clearair("data", *source), clearair("data", *source, "--held-out")
    cells = [line.rpartition(",") for line in marked.splitlines()]
    assert [rest for rest, _, _ in cells] == plain.splitlines()
    held = clearair("data", *source, "--json")["held_out"]
    assert any(held) and [mark for *_, mark in cells] == ["held_out", *(f"{h:d}" for h in held)]
    if data == "voyage":
        target = ["--target", 6]
    Path("plain.csv").write_text(plain)
    Path("marked.csv").write_text(marked)
    without = clearair("data", "plain.csv", *target, "--json")
    assert clearair("data", "marked.csv", *target, "--json") == without
    if data != "pixels":
        assert "'held_out' is unused" in clearair.said
        offers = [propose(TableFile(text), "", Parsing(), unwatched) for text in (plain, marked)]
        assert (offers[0].inputs, offers[0].target) == (offers[1].inputs, offers[1].target)


def test_a_model_reads_its_marked_data(clearair):
    Path("d.csv").write_text(clearair("data", "w=penguins&seed=1", "--held-out"))
    first = clearair("train", "w=penguins&seed=1", "--epochs", 3, "--save", "m.json", "--json")
    again = clearair("train", "m.json", "--data", "d.csv", "--epochs", 0, "--json")
    assert again["val_loss"] == pytest.approx(first["val_loss"])
    assert len(clearair("predict", "m.json", "--points", "d.csv", "--json")) == 342


def test_a_column_named_held_out_can_still_be_chosen(clearair):
    Path("d.csv").write_text(clearair("data", "w=xor&val=0.25&seed=1", "--held-out"))
    again = clearair("data", "d.csv", "--columns", "x0,held_out,y", "--held-out")
    assert again.startswith("x0,held_out,") and again.partition("\n")[0].endswith(",held_out_2")
    assert "No rows are held out" in clearair.said and "unused" not in clearair.said
    Path("e.csv").write_text(again)
    assert clearair("data", "e.csv", "--json")["columns"] == ["x0", "held_out"]
