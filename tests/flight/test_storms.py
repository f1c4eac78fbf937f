"""The shape of the true weather."""

import msgspec
import numpy as np
import pytest

from game.data.map import EDGE, map_grid
from game.flight.debrief import best_flight
from game.flight.missions import endless, missions

SIDE = 130
STEP = 2 * EDGE / (SIDE - 1)
SKIES = [*missions().values(), *map(endless, range(8))]


def field_of(mission):
    return mission.severity(map_grid(SIDE)).reshape(SIDE, SIDE)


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


@pytest.mark.parametrize("mission", SKIES, ids=lambda mission: mission.id)
def test_edges_are_ragged(mission):
    """How far the edge turns in a quarter of a km. Round a 1 km circle that is 14 degrees."""
    field = field_of(mission)
    edge = (field > 0) & grown(field <= 0)
    north, east = np.gradient(field)
    places, normals = np.argwhere(edge) @ (STEP, 1j * STEP), (east + 1j * north)[edge]
    first, second = np.nonzero(abs(abs(places[:, None] - places) - 0.25) < 0.05)
    turns = np.angle(normals[first] * normals[second].conj(), deg=True)
    assert np.median(abs(turns)) > 20


@pytest.mark.parametrize("name", ["front", "cell", "cyclone", "noise", "brain"])
def test_large_storms_have_several_cores_of_different_sizes(name):
    sizes = sizes_of_parts(field_of(missions()[name]) > 2 / 3)
    assert len(sizes) >= 4 and max(sizes) > 3 * np.median(sizes)


def test_a_front_has_no_gap_whatever_its_seed():
    """South of the front's end, no calm air joins the two airports."""
    front = missions()["front"]
    start, goal = (
        np.round((np.flip(at) + EDGE) / STEP).astype(int) for at in (front.start, front.goal)
    )
    for seed in range(20):
        south = field_of(msgspec.structs.replace(front, seed=seed))[: SIDE // 2] <= 0
        assert south[*start] and not filled(south, *start)[*goal], seed


@pytest.mark.parametrize("name", [name for name in missions() if name != "scattered"])
def test_the_best_route_clears_the_ragged_edges(name):
    assert best_flight(missions()[name]).rough_km < 0.05
