"""What a row is made of, what is to be forecast, and how each value becomes a number for a net."""

from functools import cached_property
from itertools import accumulate
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.net.batches import FULL_INK
from game.net.jitter import SIDE
from game.net.losses import CLASS_LOSSES, NUMBER_LOSSES
from game.net.network import MAX_CLASSES, MAX_INPUTS

type Values = NDArray[np.float64]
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

    @property
    def blank(self) -> float:
        """What each of its inputs is told while it is switched off, and otherwise NaN."""
        if not self.off:
            return np.nan
        return 1 / len(self.kinds) if self.kinds else 0.0

    def text_of(self, value: float) -> str:
        """A value in the user's own words or units."""
        if self.kinds:
            return self.kinds[int(value)]
        text = f"{value:.0f}" if 1e4 <= abs(value) < 1e12 else f"{value + 0.0:.5g}"
        return text.replace("-", "−")


PIXEL_COLUMNS = tuple(Column(f"pixel{n}", scale=float(FULL_INK)) for n in range(SIDE**2))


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
    def labels(self) -> tuple[str, ...]:
        """The classes as the screen names them. A bare 1 or 0 would not say of what."""
        if self.is_binary and all(name.lstrip("+-").isdecimal() for name in self.classes):
            return tuple(f"{self.target.name}={name}" for name in self.classes)
        return self.classes

    @property
    def kind(self) -> str:
        return "number" if self.is_number else "classes"

    @property
    def losses(self) -> tuple[str, ...]:
        return NUMBER_LOSSES if self.is_number else CLASS_LOSSES


class _Encoding(NamedTuple):
    """How columns become inputs. Each array has an item for each input."""

    columns: NDArray[np.intp]
    centres: Values
    scales: Values
    limits: Values
    kinds: Values  # the kind that an input stands for; NaN if its column is not one-hot
    constants: Values  # NaN unless its column is switched off


class Schema(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True, cache_hash=True):
    columns: Annotated[tuple[Column, ...], msgspec.Meta(min_length=1, max_length=MAX_INPUTS)]
    task: Task
    # "fitted" to the training rows, "fixed" because it was made for the map, or left "raw".
    # With "pixels", each row is a picture.
    scaling: Literal["fitted", "fixed", "raw", "pixels"] = "fitted"

    def __post_init__(self) -> None:
        if self.is_pictures and (self.columns != PIXEL_COLUMNS or self.task.is_number):
            raise ValueError(f"pictures have {len(PIXEL_COLUMNS)} pixels, and classes")

    @property
    def is_pictures(self) -> bool:
        return self.scaling == "pixels"

    @property
    def is_fitted(self) -> bool:
        """Whether its scaling follows its rows, or could."""
        return self.scaling in ("fitted", "raw")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(column.width for column in self.columns)]

    @property
    def input_count(self) -> int:
        return self._starts[-1]

    @property
    def has_map(self) -> bool:
        return self.input_count == 2

    def inputs_of(self, column: int) -> range:
        return range(self._starts[column], self._starts[column + 1])

    def switching(self, column: int, on: bool) -> Schema:
        columns = list(self.columns)
        columns[column] = msgspec.structs.replace(columns[column], off=not on)
        return msgspec.structs.replace(self, columns=tuple(columns))

    def only(self, column: Column) -> Schema:
        return Schema((column,), self.task, "fixed" if self.is_pictures else self.scaling)

    @cached_property
    def _encoding(self) -> _Encoding:
        inputs = [
            (index, c.centre, c.scale, c.limit or np.inf, kind if c.is_one_hot else np.nan, c.blank)
            for index, c in enumerate(self.columns)
            for kind in range(c.width)
        ]
        columns, *rest = np.array(inputs).T
        return _Encoding(columns.astype(np.intp), *rest)

    def encoded(self, values: ArrayLike) -> Values:
        """Rows in the user's units, as the net sees them. With two inputs, as map positions."""
        columns, centres, scales, limits, kinds, constants = self._encoding
        inputs = np.reshape(np.asarray(values, float), (-1, len(self.columns))).take(columns, 1)
        is_kind, is_off = ~np.isnan(kinds), ~np.isnan(constants)
        matches = inputs[:, is_kind] == kinds[is_kind]
        with np.errstate(over="ignore"):
            inputs -= centres
            inputs /= scales
        inputs.clip(-limits, limits, out=inputs)
        inputs[:, is_kind], inputs[:, is_off] = matches, constants[is_off]
        return inputs

    def is_near(self, values: ArrayLike) -> bool:
        """New data for a model may stray from the old, but only so far."""
        if self.is_pictures:
            ink = np.asarray(values)
            return bool(ink.min(initial=0) >= 0 and ink.max(initial=0) <= FULL_INK)
        farthest = _FARTHEST_RAW if self.scaling == "raw" else FARTHEST_SCALED
        return bool((np.abs(self.encoded(values)) <= farthest).all())

    def means_the_same(self, other: Schema) -> bool:
        """Whatever their scaling."""

        def meaning(schema: Schema) -> object:
            return [(c.name, c.kinds) for c in schema.columns], schema.task.classes

        return meaning(self) == meaning(other)
