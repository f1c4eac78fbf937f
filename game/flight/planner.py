"""The cheapest route over a grid of costs. It is given costs, and knows nothing of weather."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.data.map import EDGE, Points
from game.experiment.inference import evenly_along
from game.net.compiler import kernel

type Array = NDArray[Any]
SIDE = 61
CELL = 2 * EDGE / (SIDE - 1)
_MOVES = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1])
_LENGTHS = np.hypot(*_MOVES.T)


@kernel
def _relax(costs: Array, moves: Array, lengths: Array, to_go: Array, best_move: Array) -> None:
    """Sweeps from each corner in turn, until no cell finds a cheaper way to the goal."""
    side, sweep, improved = len(costs), 0, True
    while improved:
        improved, sweep = False, sweep + 1
        for i in range(side):
            y = i if sweep & 1 else side - 1 - i
            for j in range(side):
                x = j if sweep & 2 else side - 1 - j
                for move in range(len(moves)):
                    to_x, to_y = x + moves[move, 0], y + moves[move, 1]
                    if 0 <= to_x < side and 0 <= to_y < side:
                        cost = to_go[to_y, to_x] + lengths[move] * (costs[y, x] + costs[to_y, to_x])
                        if cost < to_go[y, x] - 1e-9:
                            to_go[y, x], best_move[y, x], improved = cost, move, True


@kernel
def _tighten(costs: Array, route: Array, limits: Array) -> None:
    """Pulls a route straight, like a string, wherever that does not lead into dearer air."""
    for _ in range(400):
        for k in range(1, len(route) - 1):
            x = (route[k - 1, 0] + route[k + 1, 0]) / 2
            y = (route[k - 1, 1] + route[k + 1, 1]) / 2
            if costs[int((y + EDGE) / CELL + 0.5), int((x + EDGE) / CELL + 0.5)] <= limits[k]:
                route[k, 0], route[k, 1] = x, y


def _cell(point: Any) -> tuple[int, int]:
    x, y = (min(SIDE - 1, max(0, round((value + EDGE) / CELL))) for value in point)
    return x, y


def plan(costs: Array, start: Any, goal: Any) -> Points:
    """`costs` are per km, on map_grid(SIDE)."""
    to_go, best_move = np.full((SIDE, SIDE), np.inf), np.zeros((SIDE, SIDE), np.int64)
    (x, y), end = _cell(start), _cell(goal)
    to_go[end[::-1]] = 0
    costs = np.asarray(costs, float).reshape(SIDE, SIDE)
    _relax(costs, _MOVES, _LENGTHS, to_go, best_move)
    cells = [(x, y)]
    while (x, y) != end:
        dx, dy = _MOVES[best_move[y, x]].tolist()
        x, y = x + dx, y + dy
        cells.append((x, y))
    route = np.vstack([start, np.reshape(cells[1:-1], (-1, 2)) * CELL - EDGE, goal])
    _tighten(costs, route, np.array([1.02 * costs[y, x] for x, y in cells]))
    route[1:-1] = (route[:-2] + 2 * route[1:-1] + route[2:]) / 4
    return route


def cost_of(costs: Array, route: Points) -> float:
    points, distances = evenly_along(route, 200)
    x, y = ((points + EDGE) / CELL).round().astype(int).clip(0, SIDE - 1).T
    return float(costs[y, x].mean() * distances[-1])


def warm_up() -> None:
    plan(np.ones(SIDE * SIDE), (0, 0), (1, 1))
