"""Whatever opens can be saved as an experiment, and opened again."""

import numpy as np

from game.files.experiment_file import write_experiment
from game.files.opening import open_file
from game.files.request import Request


def test_the_largest_count_of_rows_saves_and_reopens(tmp_path):
    values = np.random.RandomState(0).normal(size=(100_000, 3))
    np.savetxt(tmp_path / "big.csv", values, "%.6f", ",", header="a,b,y")
    run = Request("val=0.25", tmp_path / "big.csv").open().run
    (tmp_path / "e.json").write_bytes(write_experiment(run))
    assert len(run.data) == 100_000 and open_file(tmp_path / "e.json").data.same_as(run.data)


def test_an_experiment_may_be_larger_than_a_table(tmp_path):
    run = Request("seed=1").open().run
    (tmp_path / "e.json").write_bytes(write_experiment(run) + b" " * 201 * 2**20)
    assert open_file(tmp_path / "e.json").data.same_as(run.data)
