"""What each day of a shift brings. The pressure never stops growing."""

import math
from typing import Literal, NamedTuple

from game.flight.shift.parts import Part
from game.flight.shift.region import AIRPORTS, UNDER_THE_FRONT

DAY_SECONDS = 60
type Weather = Literal["front", "cell", "cells", "squall", "false", "wind", "hook", "more"]

_FIRST_DAYS: tuple[tuple[Weather, Part], ...] = (
    ("front", "neurons"),
    ("cell", "neurons"),
    ("cells", "neurons"),
    ("squall", "layer"),
    ("false", "decay"),
    ("wind", "balloon"),
    ("hook", "neurons"),
)
_LATER_DAYS: tuple[tuple[Weather, Part], ...] = (
    ("more", "doubt"),
    ("squall", "layer"),
    ("wind", "balloon"),
    ("more", "squares"),
    ("hook", "neurons"),
)
_FALSE_FROM_DAY, _FALSE_SHARE = 5, 0.03
_FIRST_WIND, _WIND_A_DAY, _GALE = 0.009, 0.0005, 1.5  # km a second; and a windy day's multiple
_FIRST_FLIGHTS, _FLIGHTS_A_DAY = 0.28, 0.064  # a second
# For which each flight may keep a plane. A straight one needs about 11 seconds.
_FIRST_ALLOWANCE, _LESS_A_DAY, _LEAST_ALLOWANCE = 17.5, 0.28, 10


class Day(NamedTuple):
    weather: Weather
    needs: Part  # on offer the evening before
    airports: int
    new_storms: int
    wind: float
    false_reports: float
    flights: float  # a second
    fleet: int  # planes that can be in the air at once


def day_of(number: int) -> Day:
    """Days count from 1."""
    later = number - len(_FIRST_DAYS)
    weather, needs = (
        _LATER_DAYS[(later - 1) % len(_LATER_DAYS)] if later > 0 else _FIRST_DAYS[number - 1]
    )
    flights = _FIRST_FLIGHTS + _FLIGHTS_A_DAY * (number - 1)
    return Day(
        weather,
        needs,
        airports=min(AIRPORTS, UNDER_THE_FRONT + 1 + number // 2),
        new_storms=(weather != "front") + (weather in ("cells", "more")) + number // 9,
        wind=(_FIRST_WIND + _WIND_A_DAY * number) * (_GALE if weather == "wind" else 1),
        false_reports=_FALSE_SHARE * (number >= _FALSE_FROM_DAY) * (2 if weather == "false" else 1),
        flights=flights,
        fleet=1
        + math.ceil(flights * max(_LEAST_ALLOWANCE, _FIRST_ALLOWANCE - _LESS_A_DAY * number)),
    )
