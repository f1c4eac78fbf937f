"""What a flight through the true sky costs, and the cheapest one."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from game.data.map import Points
from game.data.schema import Values
from game.experiment.inference import evenly_along
from game.flight.mission_sky import MissionSky
from game.flight.planner import SQUARE, Routes

_LIGHTEST, _WORST = 0.5, 4.0  # bumps in a km of rough air: at its edge, and at its most violent
_SAMPLES = 600


def bumps_a_km(severity: Values) -> Values:
    return np.where(severity > 0, _LIGHTEST + (_WORST - _LIGHTEST) * severity, 0)


class Flight(NamedTuple):
    """Its figures are rounded as they are shown, so that a player can check the score."""

    route: Points
    km: float
    bumps: float
    cost: float  # in km of fuel


def flight_along(sky: MissionSky, route: ArrayLike) -> Flight:
    points, distances = evenly_along(route, _SAMPLES)
    km = round(float(distances[-1]), 1)
    bumps = round(float(km * bumps_a_km(sky.severity(points)).mean()), 1)
    return Flight(np.asarray(route), km, bumps, round(km + sky.mission.bump_cost * bumps, 1))


def planned_on_truth(sky: MissionSky) -> Flight:
    """A ragged edge juts out between the planner's points, so it also tries keeping one away."""
    exact = bumps_a_km(sky.severity(SQUARE.points)).reshape(SQUARE.rows, -1)
    widened = sliding_window_view(np.pad(exact, 1, "edge"), (3, 3)).mean(axis=(2, 3))
    routes = (
        Routes(SQUARE, 1 + sky.mission.bump_cost * bumps, sky.goal).starting_at(sky.start)
        for bumps in (exact, widened)
    )
    return min((flight_along(sky, route) for route in routes), key=lambda flight: flight.cost)
