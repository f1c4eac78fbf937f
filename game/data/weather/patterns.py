"""The built-in weathers. Each is a true field and a way to draw reports from it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from game.data.dataset import Flags
from game.data.map import Points
from game.data.schema import Values

_REACH = 5.0


class Weather(NamedTuple):
    severity: Callable[[Points], Values]  # −1 (calm) to 1; above 0 is rough
    draw: Callable[[RandomState, int], tuple[Points, Flags]]


def _polar(radius: Values | float, angle: Values | float) -> Points:
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)


def _radius(points: Points) -> Values:
    return np.hypot(points[:, 0], points[:, 1])


def _ring(random: RandomState, count: int, inner: float, outer: float) -> Points:
    """Evenly spread by area."""
    radius = np.sqrt(random.uniform(inner**2, outer**2, count))
    return _polar(radius, random.uniform(0, 2 * np.pi, count))


def _scatter(random: RandomState, count: int, allowed: Callable[[Points], Flags]) -> Points:
    found = np.empty((0, 2))
    while len(found) < count:
        tries = random.uniform(-_REACH, _REACH, (2 * count, 2))
        found = np.concatenate([found, tries[allowed(tries)]])
    return found[:count]


def _both(rough: Points, ok: Points) -> tuple[Points, Flags]:
    return np.concatenate([rough, ok]), np.arange(len(rough) + len(ok)) < len(rough)


def _half_each(severity: Callable[[Points], Values], gap: float) -> Weather:
    """Reports from all over the map, half of each class, clear of the boundary by `gap`."""

    def draw(random: RandomState, count: int) -> tuple[Points, Flags]:
        rough = _scatter(random, count // 2, lambda p: severity(p) > gap)
        return _both(rough, _scatter(random, count - count // 2, lambda p: severity(p) < -gap))

    return Weather(severity, draw)


def front(shape: RandomState) -> Weather:
    normal, offset = _polar(1.0, shape.uniform(0, 2 * np.pi)), shape.uniform(-1, 1)
    return _half_each(lambda p: np.tanh((p @ normal - offset) / 1.5), gap=0.25)


def cell(_shape: RandomState) -> Weather:
    def draw(random: RandomState, count: int) -> tuple[Points, Flags]:
        return _both(_ring(random, count // 2, 0, 2), _ring(random, count - count // 2, 3, _REACH))

    return Weather(lambda p: np.tanh((2.5 - _radius(p)) / 1.2), draw)


def cyclone(shape: RandomState) -> Weather:
    turn_per_km, phase = 1.25 * 2 * np.pi / _REACH, shape.uniform(0, 2 * np.pi)

    def severity(p: Points) -> Values:
        return np.cos(np.arctan2(p[:, 1], p[:, 0]) - turn_per_km * _radius(p) - phase)

    def band(random: RandomState, count: int, start: float) -> Points:
        radius = 0.3 + (_REACH - 0.3) * (np.arange(count) + random.uniform(0, 1, count)) / count
        return _polar(radius, start + turn_per_km * radius + random.uniform(-0.3, 0.3, count))

    def draw(random: RandomState, count: int) -> tuple[Points, Flags]:
        rough = band(random, count // 2, phase)
        return _both(rough, band(random, count - count // 2, phase + np.pi))

    return Weather(severity, draw)


def scattered(shape: RandomState) -> Weather:
    """Cells so small that one report says nothing about the next."""
    waves = _polar(shape.uniform(3.5, 6, 24), shape.uniform(0, 2 * np.pi, 24))
    phases = shape.uniform(0, 2 * np.pi, 24)
    return _half_each(lambda p: np.tanh(np.sin(p @ waves.T + phases).sum(axis=1) / 3), gap=0.1)


def rare(shape: RandomState) -> Weather:
    centre = _polar(shape.uniform(1.5, 2.8), shape.uniform(0, 2 * np.pi))

    def draw(random: RandomState, count: int) -> tuple[Points, Flags]:
        rough, fringe = max(1, round(count * 10 / 95)), round(count * 12 / 95)
        far = _scatter(random, count - rough - fringe, lambda p: _radius(p - centre) > 1.6)
        # The rough patch reaches 1.5 km and ok air begins at 0.8: no line gets both right.
        near = centre + _ring(random, fringe, 0.8, 1.9)
        return _both(centre + _ring(random, rough, 0, 1.5), np.concatenate([near, far]))

    return Weather(lambda p: np.tanh((1.25 - _radius(p - centre)) / 0.8), draw)


def xor(_shape: RandomState) -> Weather:
    return _half_each(lambda p: np.sign(p.prod(axis=1)) * np.tanh(abs(p).min(axis=1)), gap=0.25)


def eye(_shape: RandomState) -> Weather:
    def draw(random: RandomState, count: int) -> tuple[Points, Flags]:
        rough, inner = count // 2, count // 6
        calm = [_ring(random, inner, 0, 1.3), _ring(random, count - rough - inner, 3.9, _REACH)]
        return _both(_ring(random, rough, 2.0, 3.2), np.concatenate(calm))

    return Weather(lambda p: np.tanh((0.95 - abs(_radius(p) - 2.6)) / 0.6), draw)


def blobs(shape: RandomState) -> Weather:
    centre = _polar(2.8, shape.uniform(0, 2 * np.pi))

    def cloud(random: RandomState, count: int) -> Points:
        # A gaussian of sd 0.75 km, cut off at 2.2 km so that it stays on its side and on the map.
        share = random.uniform(0, 1 - np.exp(-0.5 * (2.2 / 0.75) ** 2), count)
        return _polar(0.75 * np.sqrt(-2 * np.log1p(-share)), random.uniform(0, 2 * np.pi, count))

    def draw(random: RandomState, count: int) -> tuple[Points, Flags]:
        return _both(centre + cloud(random, count // 2), cloud(random, count - count // 2) - centre)

    def severity(p: Points) -> Values:
        return np.exp(-(_radius(p - centre) ** 2) / 4) - np.exp(-(_radius(p + centre) ** 2) / 4)

    return Weather(severity, draw)


class Pattern(NamedTuple):
    name: str
    about: str
    reports: int
    make: Callable[[RandomState], Weather]


PATTERNS = {
    "front": Pattern("front", "One straight line parts rough air from calm.", 60, front),
    "cell": Pattern("storm cell", "A round storm, with calm air all around.", 100, cell),
    "cyclone": Pattern("cyclone", "Two bands spiral round each other. Hard.", 200, cyclone),
    "scattered": Pattern("scattered", "No pattern. A net can only memorise it.", 40, scattered),
    "rare": Pattern("rare rough", "One small rough patch that is easy to miss.", 95, rare),
    "xor": Pattern("xor", "Opposite corners match. No single line works.", 200, xor),
    "eye": Pattern("eye", "A calm eye inside a rough ring.", 200, eye),
    "blobs": Pattern("blobs", "Two clouds, far apart. The easiest.", 200, blobs),
}
