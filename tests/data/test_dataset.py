import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from game.data.dataset import Dataset
from game.data.scaling import fitted
from game.data.schema import Column, Schema, Task
from game.experiment.conditions import data_for
from game.experiment.settings import Settings

seeds, shares = st.integers(0, 10**6), st.floats(0, 0.5)


@given(seeds, shares, st.sampled_from([{"w": "penguins"}, {"task": "grades"}, {"w": "wave"}]))
def test_noise_changes_its_exact_share_of_any_target(seed, share, setup):
    data = data_for(Settings.of(setup | {"seed": seed, "noise": share}))
    clean = data.clean_targets
    assert (data.targets != clean).sum() == int(share * len(data) + 0.5)
    assert np.isin(data.targets, range(len(data.task.classes))).all() != data.task.is_number


@given(seeds, shares)
def test_the_hold_out_takes_its_share_from_each_of_many_classes(seed, share):
    data = data_for(Settings.of({"w": "penguins", "seed": seed, "val": share}))
    held, all_rows = (np.bincount(y, minlength=3) for y in (data.y[data.held], data.y))
    assert all_rows.tolist() == [151, 68, 123] and np.abs(held - share * all_rows).max() <= 0.5001


sizes = st.sampled_from([0.0, 1.0, -3.0, 0.001, 250.0, 999.0, 1e9, -1e90]) | st.floats(-9, 9)


@pytest.mark.parametrize("columns", [1, 2, 5])
@given(st.data(), seeds)
def test_any_values_scale_to_what_a_net_can_take_whatever_is_held_out(columns, draws, seed):
    table = draws.draw(arrays(float, (24, columns + 1), elements=sizes))
    schema = Schema(tuple(Column(f"in{n}") for n in range(columns)), Task(Column("out")))
    data = Dataset.of(schema, table[:, :-1], table[:, -1])
    data = fitted(data.with_holdout(0.25, np.random.RandomState(seed)))
    assert data.schema.is_near(data.values) and np.abs(data.y).max() <= 1000
    alone = fitted(data.without(data.ids[data.held].tolist()))
    assert np.array_equal(data.y[~data.held], alone.y)
    if columns != 2:  # whether two columns already suit the map is judged by all rows
        assert np.array_equal(data.points[~data.held], alone.points)
