"""The cheapest routes over a grid of costs. It is given costs, and knows nothing of weather."""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.data.map import EDGE, Points
from game.net.compiler import kernel

type Array = NDArray[Any]
_STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]


def _brushed(x: int, y: int) -> tuple[int, int, int, int]:
    """The two cells that a move passes between."""
    if abs(x) == abs(y):
        return x, 0, 0, y
    return math.floor(x / 2), math.floor(y / 2), math.ceil(x / 2), math.ceil(y / 2)


_MOVES = np.array([(*step, *_brushed(*step)) for step in _STEPS])
_ROUNDING_COST = 20.0
_LENGTHS = np.hypot(*_MOVES.T[:2])


@dataclass(frozen=True)
class Grid:
    """Points from the map's west edge to its east edge, and as far north as south."""

    rows: int
    columns: int

    @property
    def cell(self) -> float:
        return 2 * EDGE / (self.columns - 1)

    @cached_property
    def corner(self) -> Points:
        return np.array([-EDGE, -self.cell * (self.rows - 1) / 2])

    @cached_property
    def points(self) -> Points:
        """Row by row, from the south-west corner."""
        indices = np.stack(np.meshgrid(range(self.columns), range(self.rows)), axis=-1)
        return self.corner + self.cell * indices.reshape(-1, 2)

    def nearest(self, places: ArrayLike) -> tuple[Array, Array]:
        """The row and column of each place."""
        indices = np.rint((np.asarray(places) - self.corner) / self.cell).astype(int)
        columns, rows = np.minimum(np.maximum(indices, 0), (self.columns - 1, self.rows - 1)).T
        return rows, columns

    def blurred(self, values: Array, km: float) -> Array:
        return _blur(self.rows, km / self.cell) @ values @ _blur(self.columns, km / self.cell).T


@cache
def _blur(count: int, cells: float) -> Array:
    weights = np.exp(-0.5 * (np.subtract.outer(range(count), range(count)) / cells) ** 2)
    return weights / weights.sum(axis=1, keepdims=True)


def widened(flags: Array) -> Array:
    """By one point of a grid."""
    wider = flags.copy()
    wider[1:] |= flags[:-1]
    wider[:-1] |= flags[1:]
    wider[:, 1:] |= flags[:, :-1]
    wider[:, :-1] |= flags[:, 1:]
    return wider


SQUARE = Grid(61, 61)


@kernel
def _relax(
    costs: Array, moves: Array, lengths: Array, to_go: Array, best_move: Array, is_news: Array
) -> None:
    """Sweeps from each corner in turn. A cell that has found a cheaper way tells its neighbours."""
    (rows, columns), sweep, improved = costs.shape, 0, True
    while improved:
        improved, sweep = False, sweep + 1
        for i in range(rows):
            to_y = i if sweep & 1 else rows - 1 - i
            for j in range(columns):
                to_x = j if sweep & 2 else columns - 1 - j
                if not is_news[to_y, to_x]:
                    continue
                is_news[to_y, to_x] = False
                for move in range(len(moves)):
                    x, y = to_x - moves[move, 0], to_y - moves[move, 1]
                    if 0 <= x < columns and 0 <= y < rows and to_go[to_y, to_x] < to_go[y, x]:
                        between = costs[y + moves[move, 3], x + moves[move, 2]]
                        between += costs[y + moves[move, 5], x + moves[move, 4]]
                        ends = costs[y, x] + costs[to_y, to_x]
                        cost = to_go[to_y, to_x] + lengths[move] * max(ends, between)
                        if cost < to_go[y, x] - 1e-9:
                            to_go[y, x], best_move[y, x] = cost, move
                            is_news[y, x] = improved = True


@kernel
def _trace(costs: Array, moves: Array, best_move: Array, route: Array, limits: Array) -> int:
    """Follows the best moves from the first point, in cells. Returns the number of points."""
    x, y, count = round(route[0, 0]), round(route[0, 1]), 1
    while best_move[y, x] >= 0:
        x, y = x + moves[best_move[y, x], 0], y + moves[best_move[y, x], 1]
        route[count, 0], route[count, 1], limits[count] = x, y, 1.02 * costs[y, x]
        count += 1
    # The route is pulled straight, like a string, wherever that does not lead into dearer air.
    # The last pull rounds the corners, for which slightly dearer air will do.
    for pulls_left in range(2 * count, -1, -1):
        share, dearer = (1.0, 0.0) if pulls_left else (0.5, _ROUNDING_COST)
        for k in range(1, count - 1):
            east = route[k, 0] + share * ((route[k - 1, 0] + route[k + 1, 0]) / 2 - route[k, 0])
            north = route[k, 1] + share * ((route[k - 1, 1] + route[k + 1, 1]) / 2 - route[k, 1])
            if costs[int(north + 0.5), int(east + 0.5)] <= limits[k] + dearer:
                route[k, 0], route[k, 1] = east, north
    return count


class Routes:
    """The cheapest way from everywhere to one goal. `costs` are for each km, at a grid's points."""

    def __init__(self, grid: Grid, costs: Array, goal: ArrayLike) -> None:
        self._grid, self._goal = grid, goal
        self._costs = np.asarray(costs, float).reshape(grid.rows, grid.columns)
        self._to_go, self._best_move = (
            np.full(self._costs.shape, np.inf),
            np.full(self._costs.shape, -1),
        )
        self._to_go[grid.nearest(goal)] = 0
        _relax(self._costs, _MOVES, _LENGTHS, self._to_go, self._best_move, self._to_go == 0)

    def dearest(self, starts: ArrayLike) -> float:
        """The most that the way from any of these costs."""
        return float(self._to_go[self._grid.nearest(starts)].max()) * self._grid.cell / 2

    def starting_at(self, start: ArrayLike) -> Points:
        grid, room = self._grid, self._costs.size + 1
        cells, limits = np.empty((room, 2)), np.empty(room)
        cells[0] = grid.nearest(start)[::-1]
        count = _trace(self._costs, _MOVES, self._best_move, cells, limits)
        route = grid.corner + grid.cell * cells[: max(2, count)]
        route[0], route[-1] = start, self._goal
        return route


@kernel
def _cost_along(costs: Array, cells: Array) -> float:
    total = 0.0
    for k in range(1, len(cells)):
        east, north = cells[k, 0] - cells[k - 1, 0], cells[k, 1] - cells[k - 1, 1]
        length = math.sqrt(east * east + north * north)
        pieces = int(2 * length) + 1
        for piece in range(pieces):
            back = (piece + 0.5) / pieces
            x, y = int(cells[k, 0] - back * east + 0.5), int(cells[k, 1] - back * north + 0.5)
            total += costs[min(y, len(costs) - 1), min(x, costs.shape[1] - 1)] * length / pieces
    return total


def cost_of(grid: Grid, costs: Array, route: Points) -> float:
    return grid.cell * _cost_along(costs, np.maximum((route - grid.corner) / grid.cell, 0))


def warm_up() -> None:
    costs = np.ones((SQUARE.rows, SQUARE.columns))
    cost_of(SQUARE, costs, Routes(SQUARE, costs, (1, 1)).starting_at((0, 0)))
