"""A table trains well with no settings, and a forecast says when it is a guess."""

from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def marks(clearair):
    """They level off with the hours, give or take 4."""
    random = np.random.RandomState(0)
    hours, sleep = np.linspace(0, 10, 81), random.uniform(4, 9, 81).round(1)
    mark = (90 - 70 * np.exp(-hours / 3) + 2 * (sleep - 6) + random.normal(0, 4, 81)).round()
    rows = [f"{h},{s},{m},{int(m > 70)}" for h, s, m in zip(hours, sleep, mark, strict=True)]
    Path("marks.csv").write_text("\n".join(["hours,sleep,mark,passed", *rows]))
    return "--data", "marks.csv", "--columns", "hours,sleep,mark"


@pytest.mark.parametrize("epochs", [180, 2000])
def test_every_seed_learns_soon_and_stays_good(clearair, marks, epochs):
    for seed in range(10):
        result = clearair("train", f"val=0.25&seed={seed}", *marks, "--epochs", epochs, "--json")
        assert result["val_rmse"] < 8


@pytest.mark.parametrize("setup", ["", "opt=sgd&h=4.4&act=relu&lr=0.003&l2=0.0001", "h=&b=5"])
def test_what_is_named_is_honoured_and_the_printed_setup_gives_the_same_run(clearair, marks, setup):
    first = clearair("train", setup, *marks, "--epochs", 20, "--json")
    assert set(filter(None, setup.split("&"))) <= set(first["setup"].split("&"))
    again = clearair("train", first["setup"], *marks, "--epochs", 20, "--json")
    assert (again["loss"], again["setup"]) == (first["loss"], first["setup"])


def test_two_columns_and_two_classes_train_as_the_weather_does(clearair, marks):
    data = ("--data", "marks.csv", "--columns", "hours,sleep,passed", "--epochs", 20, "--json")
    plain = clearair("train", "seed=1", *data)
    named = clearair("train", "seed=1&h=4.4&act=relu&opt=sgd&lr=0.003&b=10&l2=0.0001", *data)
    assert plain["setup"] == "seed=1" and plain["loss"] == named["loss"]


def test_a_forecast_far_from_the_training_data_says_so(clearair, marks):
    clearair("train", *marks, "--epochs", 5, "--save", "m.json")
    clearair("predict", "m.json", "--at", "12,7")
    assert clearair.said == ""
    assert len(clearair("predict", "m.json", "--at", "5,7", "--at", "40,7", "--json")) == 2
    assert clearair.said == (
        "In 'hours', 40 lies far outside the training data, which lies between 0 and 10. That"
        " forecast is a guess.\n"
    )
