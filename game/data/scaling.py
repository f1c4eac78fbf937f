"""Scales data for a net: by its training rows alone, and in spite of wild values.

Two inputs are fitted to the map. Any other number of them are standardised, as is a number to
forecast, because that is what trains best.
"""

from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed

from game.data.dataset import Dataset
from game.data.map import EDGE
from game.data.schema import FARTHEST_SCALED, Column, Schema, Values
from game.errors import quoted

_FITTED_EDGE = 4.6
_TINY_SPAN = 2.5
_MOST_WILD = 0.05  # the share of a column, at each end
_FEWEST_FOR_WILD = 10  # values
_WILD_GAP = 1.5  # an empty stretch this many times the span of the usual values cuts them off
_FARTHEST_TARGET = 100  # standard deviations, beyond which a step could diverge
_NO_SPREAD = 1e-200
_MOST_NAMED = 3


def _within_reach(values: Values, low: float, high: float) -> Values:
    reach = _WILD_GAP * (high - low)
    return values[(values >= low - reach) & (values <= high + reach)]


def _most_wild(count: int) -> int:
    return 0 if count < _FEWEST_FOR_WILD else max(1, int(_MOST_WILD * count))


def usual_values(column: Values) -> Values:
    """All but the wild values: from the middle outwards, as far as they follow on. Sorted."""
    values = middle = np.sort(column)
    ends = _most_wild(len(values))
    if values[ends] == values[-1 - ends]:  # nearly all alike, so the rest carry the information
        middle = np.unique(values)
        ends = _most_wild(len(middle))
    low, high = middle[ends], middle[-1 - ends]
    while True:
        near = _within_reach(values, low, high)
        if (near[0], near[-1]) == (low, high):
            return near
        low, high = near[0], near[-1]


def _suits_the_map(values: Values) -> bool:
    return np.abs(values).max() <= EDGE and not 0 < np.ptp(values) < _TINY_SPAN


def _placed(column: Column, centre: float, spread: float) -> Column:
    scale = spread if spread > _NO_SPREAD else max(abs(centre) / 100, 1)
    return Column(column.name, column.kinds, float(centre), float(scale), off=column.off)


def _plain(column: Column) -> Column:
    return Column(column.name, column.kinds, off=column.off)


def _onto_map(column: Column, usual: Values) -> Column:
    return _placed(column, (usual[0] + usual[-1]) / 2, np.ptp(usual) / (2 * _FITTED_EDGE))


def _standardised(column: Column, usual: Values) -> Column:
    if column.kinds:
        return _plain(column)
    return _placed(column, usual.mean(), usual.std() if np.ptp(usual) else 0)


def _for_many_inputs(column: Column, usual: Values) -> Column:
    """Standardising a column of mostly 0s, such as a pixel's, would make the rest huge."""
    if not column.kinds and usual[0] == usual[len(usual) // 2] == 0:
        return _placed(column, 0, usual[-1])
    return _standardised(column, usual)


def _limited(column: Column, values: Values, usual: Values) -> Column:
    """Only a column that has wild values gets a limit, and no usual value lies beyond it."""
    if column.kinds or len(_within_reach(values, usual[0], usual[-1])) == len(values):
        return column
    limit = max(EDGE, float(np.abs(column.unlimited(usual[[0, -1]])).max()))
    return (
        changed(column, limit=limit) if np.abs(column.unlimited(values)).max() > limit else column
    )


def _fitted_inputs(data: Dataset) -> tuple[Column, ...]:
    columns, by_column = data.schema.columns, data.values.T
    if data.schema.scaling == "raw":
        return tuple(map(_plain, columns))
    usuals = [usual_values(values[~data.held]) for values in by_column]
    if not data.schema.has_map:
        scaled = map(_for_many_inputs, columns, usuals, strict=True)
    elif all(map(_suits_the_map, by_column)) or all(map(_suits_the_map, usuals)):
        scaled = map(_plain, columns)
    else:
        scaled = map(_onto_map, columns, usuals, strict=True)
    return tuple(map(_limited, scaled, by_column, usuals, strict=True))


def _fitted_target(data: Dataset) -> Column:
    """Wild targets are not clipped, or the loss would be measured against the wrong answers."""
    training = data.targets[~data.held]
    target = _standardised(data.task.target, usual_values(training))
    farthest = float(np.abs(training - target.centre).max())
    target = changed(target, scale=max(target.scale, farthest / _FARTHEST_TARGET))
    if np.abs(target.unlimited(data.targets)).max() > FARTHEST_SCALED:  # a held-out one, then
        return changed(target, limit=FARTHEST_SCALED)
    return target


def fitted(data: Dataset) -> Dataset:
    """Scaled for a new net."""
    schema, task = data.schema, data.task
    if data.held.all():
        return data
    if schema.is_fitted:
        schema = changed(schema, columns=_fitted_inputs(data))
    if task.is_number:
        schema = changed(schema, task=changed(task, target=_fitted_target(data)))
    return data if schema == data.schema else replace(data, schema=schema)


def scaled_as(schema: Schema, data: Dataset) -> Dataset:
    """On the scale of a trained net, whose weights mean nothing on any other."""
    if schema.scaling in ("raw", "pixels") or not len(data):
        return replace(data, schema=schema)

    def guarded(column: Column, values: Values) -> Column:
        usual = usual_values(values)
        if column.limit or not schema.only(column).is_near(usual[[0, -1]]):
            return column
        return _limited(column, values, usual)

    columns = tuple(map(guarded, schema.columns, data.values.T, strict=True))
    return replace(data, schema=changed(schema, columns=columns))


def wild_target_remarks(data: Dataset) -> list[str]:
    if not (data.task.is_number and len(data)) or len(usual_values(data.targets)) == len(data):
        return []
    farthest = data.targets[np.abs(data.y).argmax()]
    return [
        f"In {quoted(data.task.target.name)}, {farthest:.10g} is far from the rest, and pulls hard"
        " on squared error. If it is a slip, correct it, or try loss=huber."
    ]


def wild_value_remarks(schema: Schema, values: Values) -> list[str]:
    """Names the values that a limit holds back, the farthest first."""
    wild: list[tuple[float, str]] = []
    for column, each in zip(schema.columns, values.T, strict=True):
        if column.limit:
            distances = np.abs(column.unlimited(each))
            name = quoted(column.name)[1:-1]
            rows = np.flatnonzero(distances > column.limit)
            wild += [(-distances[row], f"{name} {each[row]:.10g}") for row in rows]
    examples = ", ".join(list(dict.fromkeys(words for _, words in sorted(wild)))[:_MOST_NAMED])
    if not wild:
        return []
    if len(wild) == 1:
        return [f"One value is far from the rest: {examples}. The net sees a milder one."]
    return [
        f"{len(wild):,} values are far from the rest, such as {examples}. The net sees milder ones."
    ]
