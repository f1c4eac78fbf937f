"""What the first layer is told about a position on the map."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

type Doubles = NDArray[np.float64]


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


def features_at(points: Doubles, features: Sequence[str]) -> NDArray[np.float32]:
    """One row of inputs for each map position."""
    columns = [FEATURES[key].of(points[:, 0], points[:, 1]) for key in features]
    return np.column_stack(columns).astype(np.float32)
