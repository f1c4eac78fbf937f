"""Missions: the eight in assets/missions, and endless ones made from a seed."""

import math
import tomllib
from functools import cache, lru_cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.data.map import Points
from game.flight.aircraft import Place
from game.flight.storms import (
    Severity,
    Storm,
    bent_storm,
    roughened,
    scattered_showers,
    storm_field,
)
from game.folders import ASSETS
from game.net.chance import stream

_ENDLESS_SIZES = (1.3, 0.88, 0.66, 0.5)  # km; no two storms of a sky are alike
_AIRPORT_CLEARANCE_KM = 1.1
_ENDLESS_PARS = (68, 84)


class Mission(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    brief: str
    lesson: str  # said after three stars
    tip: str  # said when nothing more particular would have helped
    seed: int
    start: Place
    goal: Place
    reports: int  # given at the start
    budget: int  # more that can be asked for
    storms: tuple[Storm, ...] = ()
    showers: int = 0  # small ones all over the map, this many each way: nothing that can be learned
    strength: float = 1.0  # how violent the rough air is
    noise: float = 0.0
    bump_cost: float = 4.0  # in km of fuel, for each km of rough air
    brain: str = "medium"
    pars: tuple[int, int] = (70, 88)  # the scores for two and three stars

    def severity(self, points: Points) -> NDArray[np.float64]:
        """The true field. Above 0 is rough."""
        return _true_field(self.seed, self.showers, self.storms, self.strength)(points)


@lru_cache(maxsize=16)
def _true_field(seed: int, showers: int, storms: tuple[Storm, ...], strength: float) -> Severity:
    shape = stream(seed, "shape")
    smooth = storm_field([*storms, *scattered_showers(showers, shape)], shape)
    return roughened(smooth, strength, stream(seed, "ripples"))


@cache
def missions() -> dict[str, Mission]:
    paths = sorted((ASSETS / "missions").glob("*.toml"))
    found = (
        tomllib.loads(p.read_text(encoding="utf-8")) | {"id": p.stem.partition("-")[2]}
        for p in paths
    )
    return {document["id"]: msgspec.convert(document, Mission) for document in found}


def endless(seed: int) -> Mission:
    """The first storm lies across the straight route. None lies on an airport."""
    random = stream(seed, "endless")
    angle = random.uniform(0, 2 * np.pi)
    way = np.array([np.cos(angle), np.sin(angle)])
    goal = (4.4 * way / np.abs(way).max()).round(2)
    storms: list[Storm] = []
    for size in _ENDLESS_SIZES[: random.randint(2, len(_ENDLESS_SIZES) + 1)]:
        while True:
            centre = random.uniform(-4, 4, 2) if storms else goal * random.uniform(-0.35, 0.35)
            storm = bent_storm(complex(*centre), size, random)
            if all(
                math.dist(knot, airport) > reach + _AIRPORT_CLEARANCE_KM
                for *knot, reach in storm
                for airport in (goal, -goal)
            ):
                break
        storms.append(storm)
    return Mission(
        f"endless-{seed}",
        f"Weather {seed}",
        "Nobody has flown this sky before. Find the storms, then find the way.",
        "Good reports in the right places beat many reports anywhere.",
        "Ask for reports along the route, where none is near.",
        seed,
        (-goal[0], -goal[1]),
        (goal[0], goal[1]),
        16,
        14,
        storms=tuple(storms),
        pars=_ENDLESS_PARS,
    )
