"""Where planes may fly, by the forecast alone."""

from functools import cached_property

import numpy as np

from game.data.map import Points
from game.data.schema import Values
from game.flight.aircraft import Place
from game.flight.planner import Routes, cost_of
from game.flight.shift.region import EAST, GRID, NORTH

_SPREAD_KM = 0.3  # so that caution buys distance even from a net that is sure
_ROUGH_COST, _CLOSED_COST, _BESIDE_COST, _RIM_COST, _RIM_KM = 3000, 200, 4, 0.6, 0.3
_CORNER_KM = (2.9, 1.1)  # where the screen has its controls, under which planes would be hidden
_TO_EDGES = ((EAST, NORTH) - np.abs(GRID.points)).reshape(GRID.rows, GRID.columns, 2)
_RIM = (_TO_EDGES < _RIM_KM).any(axis=2) | (_TO_EDGES < _CORNER_KM).all(axis=2)


def _blur(count: int) -> Values:
    weights = np.exp(-0.5 * (np.subtract.outer(*[range(count)] * 2) * GRID.cell / _SPREAD_KM) ** 2)
    return weights / weights.sum(axis=1, keepdims=True)


_BLUR_ROWS, _BLUR_COLUMNS = _blur(GRID.rows), _blur(GRID.columns).T


class Airspace:
    """Air is closed where the chance of rough air, there or close by, reaches `caution`."""

    def __init__(self, chances: Values, caution: float) -> None:
        self.chances, self.caution = chances, caution
        self.risks = np.maximum(chances, _BLUR_ROWS @ chances @ _BLUR_COLUMNS)
        self.closed = self.risks >= caution

    @cached_property
    def _costs(self) -> Values:
        beside = self.closed.copy()
        beside[1:] |= self.closed[:-1]
        beside[:-1] |= self.closed[1:]
        beside[:, 1:] |= self.closed[:, :-1]
        beside[:, :-1] |= self.closed[:, 1:]
        inside = self.closed * (_CLOSED_COST + _ROUGH_COST * self.chances)
        return 1 + _RIM_COST * _RIM + _BESIDE_COST * beside + inside

    def routes_to(self, goal: Place) -> Routes:
        return Routes(GRID, self._costs, goal)

    def cost_of(self, route: Points) -> float:
        return cost_of(GRID, self._costs, route)

    def closed_on(self, route: Points) -> Points:
        return route[self.closed[GRID.nearest(route)]]

    def is_closed_at(self, place: Place) -> bool:
        return bool(self.closed[GRID.nearest(place)])
