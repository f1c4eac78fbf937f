"""What a row is made of, what is to be forecast, and how each value becomes a number for a net."""

from typing import Annotated, Literal

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.net.losses import CLASS_LOSSES, NUMBER_LOSSES
from game.net.network import MAX_CLASSES, MAX_INPUTS

Values = NDArray[np.float64]
LARGEST = 1e100  # of any value in a file
LONGEST_NAME = 200
Name = Annotated[str, msgspec.Meta(max_length=LONGEST_NAME + 20)]  # with room for "not …"
# How far from 0 an input may lie before sums overflow or the forecast means nothing.
FARTHEST_SCALED, _FARTHEST_RAW = 1000, 1e12


class Column(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The net sees (value − centre) / scale, kept within any ±limit.

    In a column of words, a value is an index into `kinds`. More than two kinds make an input each.
    """

    name: Name
    kinds: Annotated[tuple[Name, ...], msgspec.Meta(max_length=MAX_INPUTS)] = ()
    centre: Annotated[float, msgspec.Meta(ge=-LARGEST, le=LARGEST)] = 0.0
    scale: Annotated[float, msgspec.Meta(gt=1e-250, le=LARGEST)] = 1.0
    limit: Annotated[float, msgspec.Meta(gt=0, le=FARTHEST_SCALED)] | None = None
    off: bool = False  # the net is told the same for every row

    @property
    def is_one_hot(self) -> bool:
        return len(self.kinds) > 2

    @property
    def is_scaled(self) -> bool:
        return not self.kinds and (self.centre, self.scale) != (0, 1)

    @property
    def width(self) -> int:
        return len(self.kinds) if self.is_one_hot else 1

    def unlimited(self, values: Values) -> Values:
        with np.errstate(over="ignore"):
            return (values - self.centre) / self.scale

    def scaled(self, values: Values) -> Values:
        scaled = self.unlimited(values)
        return scaled if self.limit is None else scaled.clip(-self.limit, self.limit)

    def unscaled(self, scaled: Values) -> Values:
        return scaled * self.scale + self.centre

    def encoded(self, values: Values) -> Values:
        """[row, input]"""
        if self.off:
            return np.full((len(values), self.width), 1 / len(self.kinds) if self.kinds else 0.0)
        if self.is_one_hot:
            return (values[:, None] == np.arange(self.width)).astype(float)
        return self.scaled(values)[:, None]

    def text_of(self, value: float) -> str:
        """A value in the user's own words or units."""
        if self.kinds:
            return self.kinds[int(value)]
        text = f"{value:.0f}" if 1e4 <= abs(value) < 1e12 else f"{value + 0.0:.5g}"
        return text.replace("-", "−")


class Task(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One of 2 to 10 `classes`, or with none, a number. Of two, the one to catch is the first."""

    target: Column
    classes: Annotated[tuple[Name, ...], msgspec.Meta(max_length=MAX_CLASSES)] = ()
    catch: int = 0  # the class that matters most

    def __post_init__(self) -> None:
        choices = len(self.classes) if len(self.classes) > 2 else 1
        if len(self.classes) == 1 or not 0 <= self.catch < choices:
            raise ValueError("the classes, or the class to catch, are out of range")

    @property
    def is_number(self) -> bool:
        return not self.classes

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def kind(self) -> str:
        return "number" if self.is_number else "classes"

    @property
    def losses(self) -> tuple[str, ...]:
        return NUMBER_LOSSES if self.is_number else CLASS_LOSSES


class Schema(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    columns: Annotated[tuple[Column, ...], msgspec.Meta(min_length=1, max_length=MAX_INPUTS)]
    task: Task
    # "fitted" to the training rows, "fixed" because it was made for the map, or left "raw".
    scaling: Literal["fitted", "fixed", "raw"] = "fitted"

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def input_count(self) -> int:
        return sum(column.width for column in self.columns)

    @property
    def has_map(self) -> bool:
        return self.input_count == 2

    def inputs_of(self, column: int) -> range:
        start = sum(each.width for each in self.columns[:column])
        return range(start, start + self.columns[column].width)

    def switching(self, column: int, on: bool) -> "Schema":
        columns = list(self.columns)
        columns[column] = msgspec.structs.replace(columns[column], off=not on)
        return msgspec.structs.replace(self, columns=tuple(columns))

    def only(self, column: Column) -> "Schema":
        return msgspec.structs.replace(self, columns=(column,))

    def encoded(self, values: ArrayLike) -> Values:
        """Rows in the user's units, as the net sees them. With two inputs, as map positions."""
        by_column = np.reshape(np.asarray(values, float), (-1, len(self.columns))).T
        pairs = zip(self.columns, by_column, strict=True)
        return np.hstack([column.encoded(each) for column, each in pairs])

    def is_near(self, values: ArrayLike) -> bool:
        """New data for a model may stray from the old, but only so far."""
        farthest = _FARTHEST_RAW if self.scaling == "raw" else FARTHEST_SCALED
        return bool((np.abs(self.encoded(values)) <= farthest).all())

    def means_the_same(self, other: "Schema") -> bool:
        """Whatever their scaling."""

        def meaning(schema: Schema) -> object:
            return [(c.name, c.kinds) for c in schema.columns], schema.task.classes

        return meaning(self) == meaning(other)
