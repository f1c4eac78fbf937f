"""What the first layer is told about a position."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.net.lanes import Floats, zero_rows

Doubles = NDArray[np.float64]


class Feature(NamedTuple):
    label: str
    of: Callable[[Doubles, Doubles], Doubles]


FEATURES = {
    "x1": Feature("x₁", lambda x1, x2: x1),
    "x2": Feature("x₂", lambda x1, x2: x2),
    "x1sq": Feature("x₁²", lambda x1, x2: x1 * x1),
    "x2sq": Feature("x₂²", lambda x1, x2: x2 * x2),
    "x1x2": Feature("x₁x₂", lambda x1, x2: x1 * x2),
    "sinx1": Feature("sin x₁", lambda x1, x2: np.sin(x1)),
    "sinx2": Feature("sin x₂", lambda x1, x2: np.sin(x2)),
}
LARGEST_INPUT = 5.2**2


def inputs_at(points: Doubles, features: Sequence[str]) -> Floats:
    """One row of inputs for each map position."""
    inputs = zero_rows(len(points))
    for lane, key in enumerate(features):
        inputs[:, lane] = FEATURES[key].of(points[:, 0], points[:, 1])
    return inputs
