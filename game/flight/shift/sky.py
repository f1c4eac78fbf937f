"""The true sky of a shift. It depends on the code and the time alone, however anyone plays."""

import cmath
import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from game.data.map import Points
from game.data.schema import Values
from game.flight.shift.days import DAY_SECONDS, day_of
from game.flight.shift.region import INLAND, UNDER_THE_FRONT, airports_of
from game.flight.storms import Storm, bent_storm, ripples, roughened, storm_field
from game.net.chance import stream

_LIFE_SECONDS, _GROWING_SECONDS, _FADING_SECONDS = 150, 40, 20
_BIRTH_WITHIN_SECONDS = 12  # of its turn in the day
_DEPTH = 1.05  # a storm rises from this far under its grown self, so that its core comes first
_REACH_KM, _SAMPLES = 2.6, 80  # of the table that holds one storm's shape
_CELL_KM, _CELL_STRENGTH = (0.5, 0.62), 1.3
_SQUALL_KM, _SQUALL_REACHES, _SQUALL_BEND = (1.0, 1.3), (0.35, 0.5, 0.35), 0.9
_HOOK_KM, _HOOK_REACH, _HOOK_TURNS = (1.2, 1.65), 0.38, (0.9, 4.9)  # radii; radians from inland
_CLEARANCE_KM, _TRIES = 0.6, 200  # from every airport, for all its life
_APART_KM = 2.2  # from other storms, when it can be: together they could wall off an airport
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

    def grown_at(self, time: float) -> float:
        age = time - self.born
        return min(1.0, age / _GROWING_SECONDS, (_LIFE_SECONDS - age) / _FADING_SECONDS)


def _knots(places: list[complex], reaches: tuple[float, ...]) -> Storm:
    return tuple((at.real, at.imag, reach) for at, reach in zip(places, reaches, strict=True))


def _squall(random: RandomState) -> Storm:
    heading, bend = random.uniform(0, math.tau), random.uniform(-_SQUALL_BEND, _SQUALL_BEND)
    one, other = (cmath.rect(random.uniform(*_SQUALL_KM), heading + turn) for turn in (0, bend))
    return _knots([one, 0j, -other], _SQUALL_REACHES)


def _hook(inland: float, random: RandomState) -> Storm:
    """Most of a turn of a spiral, which leaves one way in."""
    turns = inland + random.choice((-1, 1)) * np.linspace(*_HOOK_TURNS, 7)
    places = np.linspace(*_HOOK_KM, len(turns)) * np.exp(1j * turns)
    return _knots(places.tolist(), (_HOOK_REACH,) * len(turns))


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
        day, random = day_of(number), stream(self._code, "storms", number)
        for turn in range(day.new_storms):
            born = DAY_SECONDS * (number - 1 + turn / (day.new_storms + 1))
            born += random.uniform(0, _BIRTH_WITHIN_SECONDS)
            if day.weather == "hook" and not turn:
                eye = self._airports[INLAND]
                self._storms.append(_Storm(born, eye, 0j, _hook(cmath.phase(-eye), random)))
                continue
            is_squall = day.weather == "squall" and not turn
            knots = (
                _squall(random) if is_squall else bent_storm(0j, random.uniform(*_CELL_KM), random)
            )
            airways = list(combinations(self._airports[: day.airports], 2))
            tries = (
                self._on_an_airway(born, knots, day.wind, airways, random) for _ in range(_TRIES)
            )
            best, most = None, -math.inf
            for storm in tries:
                if (room := self._room_for(storm)) > most:
                    best, most = storm, room
                if room >= 0:
                    break
            assert best
            self._storms.append(best)

    def _on_an_airway(
        self, born: float, knots: Storm, wind: float, airways: list[tuple[complex, complex]],
        random: RandomState,
    ) -> _Storm:  # fmt: skip
        """It crosses one halfway through its life."""
        start, end = airways[random.randint(len(airways))]
        velocity = cmath.rect(wind, random.uniform(0, math.tau))
        crossing = start + (end - start) * random.uniform(0.2, 0.8)
        return _Storm(born, crossing - velocity * _LIFE_SECONDS / 2, velocity, knots)

    def _room_for(self, storm: _Storm) -> float:
        """Below 0 by as much as it crowds an airport, or, counting less, another storm."""
        times = storm.born + np.linspace(
            _GROWING_SECONDS / 2, _LIFE_SECONDS - _FADING_SECONDS / 2, 5
        )
        east, north, reaches = np.transpose(storm.knots)
        centres = np.array([storm.centre_at(time) for time in times])
        knots = centres[:, None, None] + (east + 1j * north)[:, None]
        clearance = (np.abs(knots - self._airports) - reaches[:, None]).min() - _CLEARANCE_KM
        gaps = [
            abs(other.centre_at(time) - centre) - _APART_KM
            for other in self._storms[-8:]
            for time, centre in zip(times.tolist(), centres.tolist(), strict=True)
            if other.grown_at(time) > 0.5
        ]
        return float(min(10 * clearance, min(gaps, default=0)))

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
