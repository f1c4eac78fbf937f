"""The true sky of a shift. It depends on the code and the time alone, however anyone plays."""

import cmath
import math
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike, NDArray

from game.data.map import Points
from game.data.schema import Values
from game.flight.planner import Grid, Routes
from game.flight.shift.days import DAY_SECONDS, day_of
from game.flight.shift.region import INLAND, UNDER_THE_FRONT, airports_of
from game.flight.storms import Storm, bent_storm, ripples, roughened, storm_field
from game.net.chance import stream

_LIFE_SECONDS, _GROWING_SECONDS, _FADING_SECONDS = 150, 40, 20
_BIRTH_WITHIN_SECONDS = 12  # of its turn in the day
_GROWN_AGES = np.linspace(_GROWING_SECONDS / 2, _LIFE_SECONDS - _FADING_SECONDS / 2, 7)
_HOOK_NOTICE_DAYS, _MOST_ALIVE = 2, 12
_DEPTH = 1.05  # a storm rises from this far under its grown self, so that its core comes first
_REACH_KM, _SAMPLES = 2.6, 80  # of the table that holds one storm's shape
_CELL_KM, _CELL_STRENGTH = (0.5, 0.62), 1.3
_SQUALL_KM, _SQUALL_REACHES, _SQUALL_BEND = (1.4, 1.75), (0.25, 0.32, 0.32, 0.32, 0.25), 0.9
_HOOK_KM, _HOOK_REACH, _HOOK_TURNS = (1.2, 1.65), 0.38, (0.9, 4.9)  # radii; radians from inland
_CLEARANCE_KM, _TRIES = 0.3, 60  # from every airport, for all its life
_COARSE = Grid(19, 33)
_COARSE_PLACES = _COARSE.points @ (1, 1j)
_BERTH_KM, _LONGEST_WAY_KM, _ROUGH_COST = 0.27, 10, 100
_LOBES_REACH = 1.7  # in reaches of their knot
_FRONT_KM, _FRONT_SLOPE, _FRONT_SLANT = 1.1, 0.9, 0.4  # inland of its airport; a km; radians
_FRONT_PATCHES = ((1.6, 0.45), (0.7, 0.25), (0.3, 0.1))  # km, and strength; its edge stays straight
_FRONT_LEAVES, _FRONT_SPEED = 58, 0.1  # seconds; km a second


class _Storm(NamedTuple):
    born: float
    start: complex
    velocity: complex
    knots: Storm  # around 0

    def centre_at(self, time: float) -> complex:
        return self.start + self.velocity * (time - self.born)

    def distances(self, places: ArrayLike, times: Values) -> Values:
        """Beyond the lobes of its nearest knot, as [time, place]."""
        east, north, reaches = np.transpose(self.knots)
        knots = np.add.outer(self.start + self.velocity * (times - self.born), east + 1j * north)
        return (np.abs(np.subtract.outer(knots, places)) - _LOBES_REACH * reaches[:, None]).min(
            axis=1
        )

    def grown_at(self, time: float) -> float:
        age = time - self.born
        return min(1.0, age / _GROWING_SECONDS, (_LIFE_SECONDS - age) / _FADING_SECONDS)


def _knots(places: list[complex], reaches: tuple[float, ...]) -> Storm:
    return tuple((at.real, at.imag, reach) for at, reach in zip(places, reaches, strict=True))


def _squall(random: RandomState) -> Storm:
    heading, bend = random.uniform(0, math.tau), random.uniform(-_SQUALL_BEND, _SQUALL_BEND)
    one, other = (cmath.rect(random.uniform(*_SQUALL_KM), heading + turn) for turn in (0, bend))
    return _knots([one, one / 2, 0j, -other / 2, -other], _SQUALL_REACHES)


def _hook(inland: float, random: RandomState) -> Storm:
    """Most of a turn of a spiral, which leaves one way in."""
    turns = inland + random.choice((-1, 1)) * np.linspace(*_HOOK_TURNS, 7)
    places = np.linspace(*_HOOK_KM, len(turns)) * np.exp(1j * turns)
    return _knots(places.tolist(), (_HOOK_REACH,) * len(turns))


def _on_an_airway(
    born: float,
    knots: Storm,
    wind: float,
    airways: list[tuple[complex, complex]],
    random: RandomState,
) -> _Storm:
    """It crosses one halfway through its life."""
    start, end = airways[random.randint(len(airways))]
    velocity = cmath.rect(wind, random.uniform(0, math.tau))
    crossing = start + (end - start) * random.uniform(0.2, 0.8)
    return _Storm(born, crossing - velocity * _LIFE_SECONDS / 2, velocity, knots)


class Sky:
    def __init__(self, code: int) -> None:
        self._code = code
        self._airports = [complex(*airport.place) for airport in airports_of(code)]
        covered = self._airports[UNDER_THE_FRONT]
        slant = stream(code, "front").uniform(-_FRONT_SLANT, _FRONT_SLANT)
        self._outward = cmath.rect(1, cmath.phase(covered) + slant)
        self._front = covered - _FRONT_KM * self._outward
        self._patchiness = ripples(_FRONT_PATCHES, stream(code, "patches"))
        self._storms: list[_Storm] = []
        self._days = 0
        self._shapes: dict[_Storm, Values] = {}

    def severity(self, points: Points, time: float) -> Values:
        """From −1 to 1. Above 0 is rough."""
        places = points[:, 0] + 1j * points[:, 1]
        beyond = ((places - self._front) / self._outward).real
        values = _FRONT_SLOPE * (beyond - _FRONT_SPEED * max(0, time - _FRONT_LEAVES))
        if (near := values > -1).any():
            values[near] *= np.exp(self._patchiness(points[near]))
        for storm in self._storms_at(time):
            offsets = places - storm.centre_at(time)
            near = np.abs(offsets) < _REACH_KM
            if near.any():
                rising = self._sampled(storm, offsets[near]) - _DEPTH * (1 - storm.grown_at(time))
                values[near] = np.maximum(values[near], rising)
        return values.clip(-1, 1)

    def _storms_at(self, time: float) -> list[_Storm]:
        while self._days * DAY_SECONDS <= time:
            self._days += 1
            self._add_storms(self._days)
        return [storm for storm in self._storms if 0 < time - storm.born < _LIFE_SECONDS]

    def _add_storms(self, number: int) -> None:
        """A storm for which there is no room never forms."""
        self._add_hook(number + _HOOK_NOTICE_DAYS)
        day, random = day_of(number), stream(self._code, "storms", number)
        airways = list(combinations(self._airports[: day.airports], 2))
        for turn in range(day.weather == "hook", day.new_storms):
            born = DAY_SECONDS * (number - 1 + turn / (day.new_storms + 1))
            born += random.uniform(0, _BIRTH_WITHIN_SECONDS)
            if day.weather == "squall" and not turn:
                knots = _squall(random)
            else:
                knots = bent_storm(0j, random.uniform(*_CELL_KM), random)
            tries = (_on_an_airway(born, knots, day.wind, airways, random) for _ in range(_TRIES))
            self._storms += islice(filter(self._has_room, tries), 1)

    def _add_hook(self, number: int) -> None:
        """Days ahead, so that the storms before it leave it room."""
        if day_of(number).weather == "hook":
            eye = self._airports[INLAND]
            knots = _hook(cmath.phase(-eye), stream(self._code, "hook", number))
            self._storms.append(_Storm(DAY_SECONDS * (number - 1), eye, 0j, knots))

    def _has_room(self, storm: _Storm) -> bool:
        """Whether it stays clear of the airports, and leaves a way between them all."""
        times = storm.born + _GROWN_AGES
        if storm.distances(self._airports, times).min() < _CLEARANCE_KM:
            return False
        gaps = storm.distances(_COARSE_PLACES, times)
        for other in self._storms[-_MOST_ALIVE:]:
            alive = (other.born < times) & (times < other.born + _LIFE_SECONDS)
            gaps[alive] = np.minimum(gaps[alive], other.distances(_COARSE_PLACES, times[alive]))
        places = [(at.real, at.imag) for at in self._airports]
        for is_rough in gaps < _BERTH_KM:
            routes = Routes(_COARSE, 1 + _ROUGH_COST * is_rough, places[INLAND])
            if routes.dearest(places) > _LONGEST_WAY_KM:
                return False
        return True

    def _sampled(self, storm: _Storm, offsets: NDArray[np.complex128]) -> Values:
        """From a table, since working out a ragged shape for every plane would be too slow."""
        if storm not in self._shapes:
            self._shapes = dict([*self._shapes.items()][-16:]) | {storm: self._shape_of(storm)}
        table, scale = self._shapes[storm], (_SAMPLES - 1) / (2 * _REACH_KM)
        at = (offsets + _REACH_KM * (1 + 1j)) * scale
        x, y = at.real.astype(int), at.imag.astype(int)
        across = at.real - x
        south = table[y, x] + (table[y, x + 1] - table[y, x]) * across
        north = table[y + 1, x] + (table[y + 1, x + 1] - table[y + 1, x]) * across
        return south + (north - south) * (at.imag - y)

    def _shape_of(self, storm: _Storm) -> Values:
        random = stream(self._code, "shape", self._storms.index(storm))
        field = roughened(storm_field([storm.knots], random), _CELL_STRENGTH, random)
        line = np.linspace(-_REACH_KM, _REACH_KM, _SAMPLES)
        return field(np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)).reshape(
            _SAMPLES, -1
        )
