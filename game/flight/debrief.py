"""A flight against the best possible one, and what would have helped."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.data.map import Points, map_grid
from game.data.schema import Values
from game.experiment.inference import evenly_along
from game.experiment.measures import log_odds_at
from game.experiment.run import Run
from game.experiment.stages import log_odds_on_map
from game.flight.missions import Mission
from game.flight.planner import SQUARE, Routes
from game.texts import texts

SIDE = SQUARE.rows


class Flight(NamedTuple):
    route: Points
    km: float
    rough_km: float


def _flight_avoiding(mission: Mission, rough_share: Values) -> Flight:
    route = Routes(SQUARE, 1 + mission.bump_cost * rough_share, mission.goal).starting_at(
        mission.start
    )
    points, distances = evenly_along(route, 1000)
    return Flight(
        route, float(distances[-1]), float(distances[-1] * (mission.severity(points) > 0).mean())
    )


def best_flight(mission: Mission) -> Flight:
    """The same planner, shown the truth.

    A ragged edge juts out between the planner's points, so it also tries keeping one point away.
    """
    exact = (0.5 + 6 * mission.severity(map_grid(SIDE))).clip(0, 1).reshape(SIDE, SIDE)
    widened = sliding_window_view(np.pad(exact, 1, "edge"), (3, 3)).max(axis=(2, 3))
    flights = (_flight_avoiding(mission, share) for share in (exact, widened))
    return min(flights, key=lambda flight: flight.km + mission.bump_cost * flight.rough_km)


@dataclass(frozen=True)
class Debrief:
    mission: Mission
    best: Flight
    km: float
    rough_km: float
    landed: bool
    unspent: int
    run: Run
    at_take_off: Run  # the net goes on learning in flight, even from the bumps that it missed

    def cost_of(self, flight: Flight | Debrief) -> float:
        """From distances as they are shown, so that a player can check the score."""
        return round(round(flight.km, 1) + self.mission.bump_cost * round(flight.rough_km, 1), 1)

    @property
    def score(self) -> int:
        return min(100, round(100 * self.cost_of(self.best) / self.cost_of(self)))

    @property
    def stars(self) -> int:
        return 1 + sum(self.landed and self.score >= par for par in self.mission.pars)

    @cached_property
    def forecast_rough_air(self) -> bool:
        """Without any, the map has no forecast line."""
        run = self.at_take_off
        log_odds = log_odds_on_map(run.net, map_grid(SIDE), run.settings.features)
        return bool((log_odds >= log_odds_at(run.threshold)).any())

    @cached_property
    def advice(self) -> str:
        mission, run = self.mission, self.run
        if self.stars == 3:
            return mission.lesson
        bumpy = mission.bump_cost * (self.rough_km - self.best.rough_km) > self.km - self.best.km
        learnable = not mission.showers
        fit, size = self.at_take_off.measures.training.accuracy or 0, sum(run.settings.hidden)
        causes = {
            "fuel": not self.landed,
            "diverged": run.diverged,
            "larger": learnable and size < 8 and fit < 0.92 - mission.noise,
            "scout": learnable and self.unspent > mission.budget / 3,
            "smaller": size > 20 and (mission.noise > 0 or not learnable),
            "careful": learnable and bumpy and run.threshold >= 0.5,
            "bolder": not bumpy and run.threshold < 0.5,
        }
        cause = next((cause for cause, applies in causes.items() if applies), None)
        return (
            texts("flight")["advice"][cause].format(unspent=self.unspent) if cause else mission.tip
        )
