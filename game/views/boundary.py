"""Where a grid of scores crosses a level, as line segments."""

import math

import numpy as np
from numpy.typing import NDArray

from game.data.map import EDGE
from game.data.schema import Task
from game.experiment.measures import log_odds_at, log_odds_of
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


def borders_of(task: Task, scores: Array, threshold: float) -> NDArray[np.float64]:
    """Between the classes, for scores on a square grid. For a number, where it crosses its mean."""
    side = math.isqrt(len(scores))
    if len(task.classes) <= 2:
        level = log_odds_at(threshold) if task.is_binary else 0.0
        return boundary_segments(log_odds_of(scores).reshape(side, side), level)
    # Around each region that there is, but one: its borders are the others' too.
    by_class, borders = scores.T.reshape(-1, side, side), [np.empty((0, 2, 2))]
    for index in np.unique(scores.argmax(axis=1))[1:]:
        lead = by_class[index] - np.delete(by_class, index, axis=0).max(axis=0)
        borders.append(boundary_segments(lead, 0.0))
    return np.concatenate(borders)
