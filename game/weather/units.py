"""The map, and how a file's own units and names sit on it."""

import math
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

EDGE = 5.2
FAR_OFF = 1000
Points = NDArray[np.float64]


class Units(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """map position = (own value − centre) / scale, on each axis, kept within any ±limit."""

    axes: tuple[str, str] = ("km east", "km north")
    centre: tuple[float, float] = (0.0, 0.0)
    scale: tuple[float, float] = (1.0, 1.0)
    column: str = "y"
    ok: str = "ok"
    rough: str = "rough"
    limit: Annotated[float, msgspec.Meta(ge=EDGE, le=FAR_OFF)] | msgspec.UnsetType = msgspec.UNSET

    @property
    def is_fitted(self) -> bool:
        """Whether the data did not suit the map as it was."""
        return (self.centre, self.scale, self.limit) != ((0, 0), (1, 1), msgspec.UNSET)

    def to_map(self, values: ArrayLike) -> Points:
        points = self.to_open_map(values)
        return points if self.limit is msgspec.UNSET else points.clip(-self.limit, self.limit)

    def to_open_map(self, values: ArrayLike) -> Points:
        """As if there were no limit."""
        with np.errstate(over="ignore"):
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


KILOMETRES = Units()


def map_grid(side: int) -> Points:
    """side × side map positions from edge to edge, row by row from the south-west corner."""
    line = np.linspace(-EDGE, EDGE, side)
    return np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
