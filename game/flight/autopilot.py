"""Plans under the net's forecast. The true weather never comes here."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.data.features import features_at
from game.data.map import Points, map_grid
from game.experiment.measures import chance_of, log_odds_of
from game.experiment.run import Run
from game.flight.planner import SQUARE, Routes, cost_of
from game.net.evaluation import Inputs, scores_of

SIDE = SQUARE.rows
_WORTH_A_CHANGE = 0.96  # without this, two routes of equal cost make the plane dither
# Spreads the forecast over some 400 m, so that caution buys distance even from a net that is sure.
_BLUR = np.exp(-0.5 * (np.subtract.outer(np.arange(SIDE), np.arange(SIDE)) / 2.4) ** 2)
_BLUR /= _BLUR.sum(axis=1, keepdims=True)


@lru_cache(maxsize=2)
def _grid_inputs(features: tuple[str, ...]) -> Inputs:
    return Inputs(features_at(map_grid(SIDE), features))


def forecast_costs(run: Run, bump_cost: float) -> NDArray[np.float64]:
    """Air past the threshold costs what rough air would. Air near such air costs a part of that."""
    scores = scores_of(run.net, _grid_inputs(run.settings.features))
    chances = chance_of(log_odds_of(scores)).reshape(SIDE, SIDE)
    nearness = (_BLUR @ chances @ _BLUR.T / run.threshold).clip(0, 1)
    return 1 + bump_cost * np.where(chances >= run.threshold, 1, 0.7 * nearness**2)


def route_for(run: Run, bump_cost: float, start: Any, goal: Any, current: Points | None) -> Points:
    costs = forecast_costs(run, bump_cost)
    route = Routes(SQUARE, costs, goal).starting_at(start)
    if current is None or cost_of(SQUARE, costs, route) < _WORTH_A_CHANGE * cost_of(
        SQUARE, costs, np.vstack([start, current])
    ):
        return route
    return current
