import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.experiment.conditions import reports_for, weather_of
from game.experiment.settings import Settings
from game.weather.patterns import PATTERNS
from game.weather.units import EDGE

seeds = st.integers(0, 10**6)


@pytest.mark.parametrize("key", PATTERNS)
@given(seed=seeds)
def test_reports_lie_on_the_map_and_agree_with_the_true_field(key, seed):
    settings = Settings(weather=key, seed=seed)
    reports = reports_for(settings)
    assert len(reports) == PATTERNS[key].reports
    assert np.abs(reports.points).max() <= EDGE
    agree = (weather_of(settings).severity(reports.points) > 0) == reports.rough
    assert agree.mean() >= (0.8 if key == "rare" else 1)
    assert reports.same_as(reports_for(settings))


def test_rare_has_ten_rough_reports():
    assert reports_for(Settings(weather="rare")).rough.sum() == 10


@given(seed=seeds, noise=st.integers(0, 50), held=st.sampled_from([0, 0.1, 0.25, 0.5]))
def test_noise_and_hold_out_take_exact_shares(seed, noise, held):
    clean = reports_for(Settings(seed=seed))
    reports = reports_for(Settings(seed=seed, noise=noise / 100, holdout=held))
    assert (reports.rough != clean.rough).sum() == noise
    assert (reports.grades == clean.grades).all()
    for members in (reports.rough, ~reports.rough):
        assert abs(reports.held[members].sum() - held * members.sum()) <= 0.5
