"""The arithmetic of inference: points along a route, and the ROC curve."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.data.dataset import Flags
from game.data.map import Points

_ROUTE_SAMPLES = 400


def distances_along(corners: Points) -> NDArray[np.float64]:
    return np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])


def evenly_along(route: Any, count: int = _ROUTE_SAMPLES) -> tuple[Points, NDArray[np.float64]]:
    """Points at equal distances along a route, and those distances."""
    corners = np.asarray(route, float)
    reached = distances_along(corners)
    distances = np.linspace(0, reached[-1], count)
    return np.column_stack([np.interp(distances, reached, axis) for axis in corners.T]), distances


def roc_curve(scores: NDArray[np.float64], positive: Flags) -> Points:
    """(share of negatives called positive, share of positives caught), as the threshold falls."""
    order = np.argsort(-scores)
    ends = np.append(np.flatnonzero(np.diff(scores[order])), len(scores) - 1)  # ties move together
    caught, alarms = positive[order].cumsum()[ends], (~positive[order]).cumsum()[ends]
    return np.vstack([(0, 0), np.column_stack([alarms / alarms[-1], caught / caught[-1]])])
