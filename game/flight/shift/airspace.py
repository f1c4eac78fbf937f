"""Where planes may fly, by the forecast alone."""

from functools import cached_property

import numpy as np

from game.data.map import Points
from game.data.schema import Values
from game.flight.aircraft import Place
from game.flight.planner import Routes, cost_of, widened
from game.flight.shift.region import EAST, GRID, NORTH

_SPREAD_KM = 0.3  # so that caution buys distance even from a net that is sure
_ROUGH_COST, _CLOSED_COST, _BESIDE_COST, _RIM_COST, _RIM_KM = 3000, 200, 4, 0.6, 0.3
_CORNER_KM = (2.9, 1.1)  # where the screen has its controls, under which planes would be hidden
_TO_EDGES = ((EAST, NORTH) - np.abs(GRID.points)).reshape(GRID.rows, GRID.columns, 2)
_RIM = (_TO_EDGES < _RIM_KM).any(axis=2) | (_TO_EDGES < _CORNER_KM).all(axis=2)


class Airspace:
    """Air is closed where the chance of rough air, there or close by, reaches `caution`."""

    def __init__(self, chances: Values, caution: float) -> None:
        self.chances, self.caution = chances, caution
        self.risks = np.maximum(chances, GRID.blurred(chances, _SPREAD_KM))
        self.closed = self.risks >= caution

    @cached_property
    def _costs(self) -> Values:
        inside = self.closed * (_CLOSED_COST + _ROUGH_COST * self.chances)
        return 1 + _RIM_COST * _RIM + _BESIDE_COST * widened(self.closed) + inside

    def routes_to(self, goal: Place) -> Routes:
        return Routes(GRID, self._costs, goal)

    def cost_of(self, route: Points) -> float:
        return cost_of(GRID, self._costs, route)

    def closed_on(self, route: Points) -> Points:
        return route[self.closed[GRID.nearest(route)]]

    def expects_rough_on(self, route: Points) -> bool:
        return bool((self.chances[GRID.nearest(route)] >= max(0.5, self.caution)).any())

    def is_closed_at(self, place: Place) -> bool:
        return bool(self.closed[GRID.nearest(place)])
