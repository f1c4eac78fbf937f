"""What a picture needs to know of each column: its range, a typical value, and what it tells."""

import math
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from game.data.dataset import Dataset
from game.data.map import EDGE
from game.data.scaling import usual_values
from game.data.schema import Column, Schema, Values

_SAMPLED_ROWS, _BINS = 3000, 6
_INPUT_REACH, TARGET_REACH = 4.6, 4.0  # how far across the map the usual values go
_REACH_WITHOUT_ROWS = 2.5  # in the column's scale
_FEW_KINDS = 8
LANE, _CHANCE_MARGIN = 0.07, 0.13  # as shares of the way from never to certain
_OFF_THE_ORIGIN = 1.0  # at 0 every product with a weight would be 0


class Axis(NamedTuple):
    """One direction of a picture. Places along it run from −EDGE to EDGE."""

    column: int | None  # None for the target, or for the chance of its classes
    name: str
    kinds: tuple[str, ...]
    centre: float
    scale: float  # the user's units for each unit of place
    whole: bool = False  # it holds only whole numbers
    bands: tuple[int, ...] = ()  # words, or a few whole numbers. Rows are scattered over theirs.

    def place_of(self, values: Any) -> Any:
        return (values - self.centre) / self.scale

    def value_at(self, places: Any) -> Any:
        values = places * self.scale + self.centre
        return np.clip(np.round(values), self.bands[0], self.bands[-1]) if self.bands else values

    def holds(self, value: float) -> bool:
        """Whether a value lies among the data, or near it."""
        return bool(abs(self.place_of(value)) <= EDGE + 1e-9)

    def value_near(self, place: float) -> float:
        """With no more digits than a hand can mean."""
        digits = 0 if self.whole else 3 - math.floor(math.log10(self.scale))
        return round(float(self.value_at(place)), digits)


class Overview(NamedTuple):
    axes: tuple[Axis, ...]  # one for each column
    target: Axis
    typical: tuple[float, ...]
    telling: tuple[int, ...]  # the columns, from the one that says most about the target


_NO_AXIS = Axis(None, "", (), 0.0, 1.0)
_known: WeakKeyDictionary[Dataset, Overview] = WeakKeyDictionary()


def overview_of(data: Dataset) -> Overview:
    if data.schema.is_pictures:  # they have no axes, and no slices
        return Overview((), _NO_AXIS, (), ())
    if data not in _known:
        sample, schema = data.thinned(_SAMPLED_ROWS), data.schema
        by_column = list(zip(schema.columns, sample.values.T, strict=True))
        _known[data] = Overview(
            tuple(_axis(schema, index, values) for index, values in enumerate(sample.values.T)),
            _target_axis(sample),
            tuple(_typical(schema, column, values) for column, values in by_column),
            _by_what_they_tell(sample),
        )
    return _known[data]


def _axis(schema: Schema, index: int, values: Values) -> Axis:
    column = schema.columns[index]
    if count := len(column.kinds):
        return _banded(index, column, 0, count - 1)
    if schema.scaling == "fixed" or (schema.has_map and schema.scaling == "fitted"):
        return Axis(index, column.name, (), column.centre, column.scale)  # made for the map
    axis = _spanning(index, column, values, _INPUT_REACH)
    if axis.whole and len(schema.columns) > 2 and np.ptp(values) < _FEW_KINDS:
        return _banded(index, column, int(values.min()), int(values.max()))
    return axis


def _banded(index: int, column: Column, first: int, last: int) -> Axis:
    centre, scale = (first + last) / 2, (last - first + 1) / (2 * EDGE)
    return Axis(
        index, column.name, column.kinds, centre, scale, True, tuple(range(first, last + 1))
    )


def _spanning(index: int | None, column: Column, values: Values, reach: float) -> Axis:
    if not len(values):
        scale = column.scale * _REACH_WITHOUT_ROWS / reach
        return Axis(index, column.name, (), column.centre, scale)
    low, high = usual_values(values)[[0, -1]].tolist()
    span, whole = high - low or max(abs(low), 1), bool((values == values.round()).all())
    return Axis(index, column.name, (), (low + high) / 2, span / (2 * reach), whole)


def lane_heights(classes: int) -> Values:
    """On an axis of chance: two classes lie just beyond 1 and 0, and more in lanes below 0."""
    return (
        np.array([1 + LANE, -LANE])
        if classes == 2
        else -LANE * (1.0 + np.arange(classes, dtype=float))
    )


def _target_axis(data: Dataset) -> Axis:
    task = data.task
    if task.is_number:
        return _spanning(None, task.target, data.targets, TARGET_REACH)
    lanes = lane_heights(len(task.classes))
    low, high = lanes.min() - _CHANCE_MARGIN, max(1, lanes.max()) + _CHANCE_MARGIN
    name = f"P({task.labels[0]})" if task.is_binary else "chance"
    return Axis(None, name, (), float(low + high) / 2, float(high - low) / (2 * EDGE))


def _typical(schema: Schema, column: Column, values: Values) -> float:
    if schema.scaling == "fixed":
        return _OFF_THE_ORIGIN
    if not len(values):
        return 0.0 if column.kinds else column.centre
    if column.kinds:
        return float(np.bincount(values.astype(int)).argmax())
    return float(np.sort(values)[len(values) // 2])


def _by_what_they_tell(data: Dataset) -> tuple[int, ...]:
    """By the share of the target's variance that a few bins of the column explain."""
    columns, task = data.schema.columns, data.task
    if len(columns) <= 2 or not len(data):
        return tuple(range(len(columns)))
    y = data.y[:, None] if task.is_number else np.eye(len(task.classes))[data.y]
    y = y - y.mean(axis=0)

    def told(index: int) -> float:
        values, kinds = data.values[:, index], len(columns[index].kinds)
        if kinds > _FEW_KINDS:  # too many to name along an axis
            return -1
        bins = values.astype(int) if kinds else _binned(values)
        sums = np.array([np.bincount(bins, each) for each in y.T])
        return float((sums**2 / np.maximum(np.bincount(bins), 1)).sum())

    return tuple(sorted(range(len(columns)), key=told, reverse=True))


def _binned(values: Values) -> NDArray[np.intp]:
    return np.searchsorted(np.sort(values)[len(values) * np.arange(1, _BINS) // _BINS], values)
