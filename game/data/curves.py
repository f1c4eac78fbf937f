"""One input and a number to forecast: a first lecture's line, and a wave that needs bends."""

import numpy as np
from numpy.random import RandomState

from game.data.dataset import Dataset
from game.data.schema import Column, Schema, Task, Values

_SCHEMA = Schema((Column("x"),), Task(Column("y")), "fixed")
_REACH = 5.0
_SCATTER = 0.35  # the standard deviation of y about the curve


def _scattered(x: Values, y: Values, random: RandomState) -> Dataset:
    # Rounded, so that the last bit of a machine's sine cannot change a run.
    return Dataset.of(_SCHEMA, x, random.normal(y, _SCATTER).round(4))


def _places(count: int, random: RandomState) -> Values:
    return random.uniform(-_REACH, _REACH, count).round(4)


def line(count: int, shape: RandomState, random: RandomState) -> Dataset:
    slope, intercept = shape.choice([-1, 1]) * shape.uniform(0.4, 0.8), shape.uniform(-1, 1)
    x = _places(count, random)
    return _scattered(x, slope * x + intercept, random)


def wave(count: int, shape: RandomState, random: RandomState) -> Dataset:
    frequency, phase = shape.uniform(0.9, 1.3), shape.uniform(0, 2 * np.pi)
    x = _places(count, random)
    return _scattered(x, 3 * np.sin(frequency * x + phase), random)
