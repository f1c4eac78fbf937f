"""The square on which data with two inputs is drawn."""

import numpy as np
from numpy.typing import NDArray

EDGE = 5.2
type Points = NDArray[np.float64]


def map_grid(side: int) -> Points:
    """side × side map positions from edge to edge, row by row from the south-west corner."""
    line = np.linspace(-EDGE, EDGE, side)
    return np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
