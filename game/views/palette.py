"""The colour and the shape of each class, and the colours of a number."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.data.schema import Schema
from game.data.weather.reports import is_weather
from game.engine.meshes import CIRCLE, DIAMOND
from game.engine.theme import Color, Theme, mixed
from game.views import Array

RAMP_REACH, RAMP_BANDS = 2.25, 9  # standard deviations to each side of the mean, and steps
_DEEP_SHARE = 0.42  # of a class's colour, where the net is sure of it


class Palette(NamedTuple):
    """One entry for each class."""

    inks: tuple[Color, ...]  # for text and bars
    dots: tuple[Color, ...]
    deeps: tuple[Color, ...]  # on the map
    tiles: tuple[Color, ...]
    shapes: tuple[int, ...]


def palette_for(theme: Theme, schema: Schema) -> Palette:
    return _palette(theme, len(schema.task.classes), is_weather(schema))


@lru_cache(maxsize=32)
def _palette(theme: Theme, classes: int, weather: bool) -> Palette:
    if weather and classes == 2:
        return Palette(
            (theme.orange, theme.blue),
            (theme.orange_dot, theme.blue_dot),
            (theme.deep_orange, theme.deep_blue),
            (theme.orange_tile, theme.blue_tile),
            (DIAMOND, CIRCLE),
        )
    inks = (theme.grades if weather and classes == len(theme.grades) else theme.classes)[:classes]
    deeps = tuple(mixed(theme.unsure, ink, _DEEP_SHARE) for ink in inks)
    return Palette(inks, inks, deeps, inks, tuple(range(classes)))


def ramp_colors(theme: Theme, standardised: Array) -> Array:
    along = (standardised / RAMP_REACH + 1) / 2
    stops = np.linspace(0, 1, len(theme.ramp))
    return np.stack([np.interp(along, stops, channel) for channel in np.transpose(theme.ramp)], -1)
