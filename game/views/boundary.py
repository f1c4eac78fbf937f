"""Where a grid of scores crosses a level, as line segments."""

import numpy as np
from numpy.typing import NDArray

from game.data.map import EDGE
from game.views import Array

_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])  # round a cell, as (column, row)


def boundary_segments(scores: Array, level: float) -> NDArray[np.float64]:
    """Runs marching squares over the whole map, and returns [segment, end, xy]."""
    above = scores > level
    corner = above[:-1, :-1]
    crossed = (corner != above[:-1, 1:]) | (corner != above[1:, 1:]) | (corner != above[1:, :-1])
    cells = np.argwhere(crossed)[:, None, ::-1] + _CORNERS
    values = scores[cells[..., 1], cells[..., 0]] - level
    cell, edge = np.nonzero((values > 0) != (values[:, [1, 2, 3, 0]] > 0))
    start, end = values[cell, edge], values[cell, (edge + 1) % 4]
    steps = _CORNERS[(edge + 1) % 4] - _CORNERS[edge]
    points = cells[cell, edge] + steps * (start / (start - end))[:, None]
    return (points * (2 * EDGE / (len(scores) - 1)) - EDGE).reshape(-1, 2, 2)
