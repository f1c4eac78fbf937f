"""Plans under the net's forecast. The true weather never comes here."""

from functools import lru_cache

import numpy as np

from game.data.features import features_at
from game.data.map import Points
from game.data.schema import Values
from game.experiment.measures import chance_of, log_odds_of
from game.experiment.run import Run
from game.flight.aircraft import Place
from game.flight.planner import SQUARE, Routes, cost_of, widened
from game.net.evaluation import Inputs, scores_of

_SIDE = SQUARE.rows
_WORTH_A_CHANGE = 0.9  # without this, two routes of equal cost make the plane dither
_SPREAD_KM = 0.45  # so that caution buys distance even from a net that is sure
# For each km. One step through rough air is dearer than the longest way round.
_ROUGH_COST, _SURE_COST, _BESIDE_COST, _NEAR_COST = 2000, 3000, 8, 6


@lru_cache(maxsize=2)
def _grid_inputs(features: tuple[str, ...]) -> Inputs:
    return Inputs(features_at(SQUARE.points, features))


def chances_on_grid(run: Run) -> Values:
    """Of rough air, at the planner's points."""
    scores = scores_of(run.net, _grid_inputs(run.settings.features))
    return chance_of(log_odds_of(scores)).reshape(_SIDE, _SIDE)


def forecast_costs(run: Run) -> Values:
    chances = chances_on_grid(run)
    rough = chances >= run.threshold
    nearness = (SQUARE.blurred(chances, _SPREAD_KM) / run.threshold).clip(0, 1)
    inside = rough * (_ROUGH_COST + _SURE_COST * chances)
    return 1 + _NEAR_COST * nearness**2 + _BESIDE_COST * widened(rough) + inside


def route_for(run: Run, start: Place, goal: Place, current: Points | None) -> Points:
    costs = forecast_costs(run)
    route = Routes(SQUARE, costs, goal).starting_at(start)
    if current is None:
        return route
    old_cost = cost_of(SQUARE, costs, np.vstack([start, current]))
    return route if cost_of(SQUARE, costs, route) < _WORTH_A_CHANGE * old_cost else current
