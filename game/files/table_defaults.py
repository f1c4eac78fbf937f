"""The settings with which a table trains, unless the user names others."""

import math
from typing import Any

from game.data.dataset import Dataset
from game.data.sources import PICTURE_DEFAULTS
from game.experiment.settings import FIELDS

_HELD_OUT = 0.25
_WIDTH, _WIDE = 8, 16
_FEW_PICTURES, _SMALL_BATCH = 500, 5
_FEW_CLASSES, _FEW_INPUTS = 6, 40  # with more of either, the wide layer does better
_PENALTY_PER_INPUT, _LEAST_PENALTY, _MOST_PENALTY = 0.4, 0.0001, 0.03
_STEPS_PER_EPOCH, _LEAST_BATCH, _MOST_BATCH = 50, 10, 200


def _stop_near(key: str, value: float, least: float, most: float) -> float:
    """A value at which its dial stops."""
    stops = [stop for stop in FIELDS[key].stops if least <= stop <= most]
    return min(stops, key=lambda stop: abs(math.log(stop / value)))


def suited_to(data: Dataset) -> dict[str, Any]:
    """The fewer rows there are for each input, the harder L2 must hold the weights back."""
    rows, inputs = max(1, len(data)), data.schema.input_count
    if data.schema.is_pictures:
        return PICTURE_DEFAULTS | ({"b": _SMALL_BATCH} if rows < _FEW_PICTURES else {})
    is_large = len(data.task.classes) > _FEW_CLASSES or inputs > _FEW_INPUTS
    return {
        "h": (_WIDE if is_large else _WIDTH,),
        "act": "tanh",
        "opt": "adam",
        "lr": 0.01,
        "b": _stop_near("b", rows / _STEPS_PER_EPOCH, _LEAST_BATCH, _MOST_BATCH),
        "l2": _stop_near("l2", _PENALTY_PER_INPUT * inputs / rows, _LEAST_PENALTY, _MOST_PENALTY),
    }


def command_defaults(data: Dataset) -> dict[str, Any]:
    """Two columns of numbers and two classes train as the weather does, as scripts rely on."""
    columns = data.schema.columns
    is_like_weather = len(columns) == 2 and not any(column.kinds for column in columns)
    return {} if is_like_weather and data.task.is_binary else suited_to(data)


def window_defaults(data: Dataset) -> dict[str, Any]:
    return suited_to(data) | {"val": _HELD_OUT}
