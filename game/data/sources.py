"""The data that is built in, by its key in a setup string."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from numpy.random import RandomState

from game.data import curves
from game.data.dataset import Dataset
from game.data.digits import digits
from game.data.penguins import penguins
from game.data.weather.patterns import PATTERNS, Pattern
from game.data.weather.reports import draw_reports


class Source(NamedTuple):
    name: str
    about: str
    rows: int  # unless the setup asks for another count
    # From a count, the stream that decides the shape, and the stream that draws the rows.
    make: Callable[[int, RandomState, RandomState], Dataset]
    tasks: tuple[str, ...]  # the first is the default
    defaults: Mapping[str, Any]  # settings with which it trains well


def _weather(pattern: Pattern, count: int, shape: RandomState, random: RandomState) -> Dataset:
    return draw_reports(pattern.make(shape), count, random)


_WEATHER_TASKS = ("classes", "grades", "number")
_BENDING = {"act": "tanh", "opt": "adam", "val": 0.25}
PICTURE_DEFAULTS = {"h": (32,), "opt": "adam", "lr": 0.002, "b": 32, "jitter": 1.0}
SOURCES = {
    **{
        key: Source(
            pattern.name,
            pattern.about,
            pattern.reports,
            partial(_weather, pattern),
            _WEATHER_TASKS,
            {},
        )
        for key, pattern in PATTERNS.items()
    },
    "line": Source(
        "line",
        "One weight and one bias fit it.",
        40,
        curves.line,
        ("number",),
        {"h": (), "val": 0.25},
    ),
    "wave": Source(
        "wave",
        "It takes bends, and each neuron gives one.",
        120,
        curves.wave,
        ("number",),
        _BENDING | {"h": (16,), "lr": 0.03},
    ),
    "penguins": Source(
        "penguins",
        "Four measurements of 342 penguins, of three species.",
        0,
        lambda *_: penguins(),
        ("classes",),
        _BENDING | {"h": (6,)},
    ),
    "digits": Source(
        "digits",
        "10,000 handwritten digits, of 28×28 pixels each.",
        0,
        lambda *_: digits(),
        ("classes",),
        PICTURE_DEFAULTS | {"val": 0.2},
    ),
}
