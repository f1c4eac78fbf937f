import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.data.map import EDGE
from game.data.weather.patterns import PATTERNS
from game.experiment.conditions import data_for, weather_of
from game.experiment.settings import Settings

seeds = st.integers(0, 10**6)


@pytest.mark.parametrize("key", PATTERNS)
@given(seed=seeds)
def test_reports_lie_on_the_map_and_agree_with_the_true_field(key, seed):
    settings = Settings(source=key, seed=seed)
    reports = data_for(settings)
    assert len(reports) == PATTERNS[key].reports
    assert np.abs(reports.points).max() <= EDGE
    agree = (weather_of(settings).severity(reports.points) > 0) == reports.caught
    assert agree.mean() >= (0.8 if key == "rare" else 1)
    assert reports.same_as(data_for(settings))


def test_rare_has_ten_rough_reports():
    assert data_for(Settings(source="rare")).caught.sum() == 10


@given(seed=seeds, noise=st.integers(0, 50), held=st.sampled_from([0, 0.1, 0.25, 0.5]))
def test_noise_and_hold_out_take_exact_shares(seed, noise, held):
    clean = data_for(Settings(seed=seed))
    reports = data_for(Settings(seed=seed, noise=noise / 100, holdout=held))
    assert (reports.caught != clean.caught).sum() == noise
    assert (reports.grades == clean.grades).all()
    for members in (reports.caught, ~reports.caught):
        assert abs(reports.held[members].sum() - held * members.sum()) <= 0.5
