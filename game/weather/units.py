"""The map, and how a file's own units and names sit on it."""

import math

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

EDGE = 5.2
FAR_OFF = 1000
Points = NDArray[np.float64]
_FITTED_EDGE = 4.6
_TINY_SPAN = 2.5


class Units(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """map position = (own value − centre) / scale, on each axis."""

    axes: tuple[str, str] = ("km east", "km north")
    centre: tuple[float, float] = (0.0, 0.0)
    scale: tuple[float, float] = (1.0, 1.0)
    column: str = "y"
    ok: str = "ok"
    rough: str = "rough"

    def to_map(self, values: ArrayLike) -> Points:
        return (np.asarray(values, np.float64) - self.centre) / self.scale

    def from_map(self, points: ArrayLike) -> Points:
        return np.asarray(points, np.float64) * self.scale + self.centre

    def value_near(self, point: tuple[float, float]) -> tuple[float, float]:
        """A map position in the data's units, with no more digits than a hand can mean."""
        pairs = zip(self.from_map(point).tolist(), self.scale, strict=True)
        x, y = (round(value, 3 - math.floor(math.log10(scale))) for value, scale in pairs)
        return x, y

    def is_near(self, values: ArrayLike) -> bool:
        """New data for a model may stray off its map, but not so far that sums overflow."""
        with np.errstate(over="ignore"):
            return bool((np.abs(self.to_map(values)) <= FAR_OFF).all())

    def class_name(self, rough: bool) -> str:
        return self.rough if rough else self.ok

    def means_the_same(self, other: "Units") -> bool:
        return (self.axes, self.ok, self.rough) == (other.axes, other.ok, other.rough)

    def call_name(self, divert: bool) -> str:
        """Classes of the user's own are not air, and nothing diverts for them."""
        if (self.ok, self.rough) == ("ok", "rough"):
            return "Divert" if divert else "Stay on plan"
        return self.class_name(divert)

    def fitted_to(self, values: Points) -> "Units":
        """Data that is off the map, or tiny on it, is stretched to fill it. The rest stays put."""
        low, high = values.min(axis=0), values.max(axis=0)
        span = high - low
        tiny = ((span > 0) & (span < _TINY_SPAN)).any()
        if np.abs(values).max() <= EDGE and not tiny:
            return self
        centre = (low + high) / 2
        scale = np.where(span > 1e-200, span / (2 * _FITTED_EDGE), np.maximum(abs(centre) / 100, 1))
        return msgspec.structs.replace(
            self, centre=tuple(centre.tolist()), scale=tuple(scale.tolist())
        )


KILOMETRES = Units()


def map_grid(side: int) -> Points:
    """side × side map positions from edge to edge, row by row from the south-west corner."""
    line = np.linspace(-EDGE, EDGE, side)
    return np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
