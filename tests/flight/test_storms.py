"""The shape of the true weather."""

from itertools import pairwise

import numpy as np
import pytest

from game.data.map import EDGE, map_grid
from game.flight.mission_sky import sky_of
from game.flight.missions import missions

SIDE = 130
STEP = 2 * EDGE / (SIDE - 1)


def field_of(name, code=1):
    return sky_of(missions()[name], code).severity(map_grid(SIDE)).reshape(SIDE, SIDE)


def grown(area):
    padded = np.pad(area, 1)
    return area | padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2]


def filled(area, row, column):
    """The part of `area` that is joined to that sample."""
    part, larger = None, np.zeros_like(area)
    larger[row, column] = True
    while not np.array_equal(part, larger):
        part, larger = larger, grown(larger) & area
    return part


def sizes_of_parts(area):
    sizes = []
    while area.any():
        part = filled(area, *np.argwhere(area)[0])
        sizes.append(part.sum())
        area = area & ~part
    return sizes


@pytest.mark.parametrize("name", missions())
def test_edges_are_ragged(name):
    """How far the edge turns in a quarter of a km. Round a 1 km circle that is 14 degrees."""
    field = field_of(name)
    edge = (field > 0) & grown(field <= 0)
    north, east = np.gradient(field)
    places, normals = np.argwhere(edge) @ (STEP, 1j * STEP), (east + 1j * north)[edge]
    first, second = np.nonzero(abs(abs(places[:, None] - places) - 0.25) < 0.05)
    turns = np.angle(normals[first] * normals[second].conj(), deg=True)
    assert np.median(abs(turns)) > 20


@pytest.mark.parametrize("name", ["front", "cell", "cyclone", "noise", "brain"])
def test_large_storms_have_several_cores_of_different_sizes(name):
    sizes = sizes_of_parts(field_of(name) > 2 / 3)
    assert len(sizes) >= 4 and max(sizes) > 3 * np.median(sizes)


@pytest.mark.parametrize("name", [name for name in missions() if name != "scattered"])
def test_a_code_draws_its_own_sky_with_clear_airports_and_weather_between(name):
    skies, places = [sky_of(missions()[name], code) for code in range(12)], map_grid(30)
    for sky in skies:
        assert (sky.severity(np.array([sky.start, sky.goal])) < 0).all()
        assert (sky.severity(np.linspace(sky.start, sky.goal)) > 0).any()
    rough = [sky.severity(places) > 0 for sky in skies]
    assert (rough[0] == (sky_of(missions()[name], 0).severity(places) > 0)).all()
    assert np.mean([(a & b).sum() / (a | b).sum() for a, b in pairwise(rough)]) < 0.5
