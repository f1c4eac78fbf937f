"""Missions: the eight in assets/missions, and endless ones made from a seed."""

import tomllib
from functools import cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.folders import ASSETS
from game.net.chance import stream
from game.weather.patterns import PATTERNS
from game.weather.units import Points

Place = tuple[float, float]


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
    pattern: str = ""  # a built-in weather, or else:
    storms: tuple[tuple[float, float, float, float, float], ...] = ()  # from, to, and radius
    noise: float = 0.0
    bump_cost: float = 4.0  # in km of fuel, for each km of rough air
    brain: str = "medium"
    pars: tuple[int, int] = (70, 88)  # the scores for two and three stars

    def severity(self, points: Points) -> NDArray[np.float64]:
        """The true field. Above 0 is rough."""
        if self.pattern:
            return PATTERNS[self.pattern].make(stream(self.seed, "shape")).severity(points)
        depths = []
        for x0, y0, x1, y1, radius in self.storms:
            offsets, along = points - (x0, y0), np.array([x1 - x0, y1 - y0])
            shares = (offsets @ along / max(along @ along, 1e-9)).clip(0, 1)
            depths.append(radius - np.hypot(*(offsets - shares[:, None] * along).T))
        return np.tanh(np.max(depths, axis=0))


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
    storms: list[tuple[float, float, float, float, float]] = []
    for _ in range(random.randint(2, 5)):
        while True:
            centre = random.uniform(-4, 4, 2) if storms else goal * random.uniform(-0.35, 0.35)
            reach, radius = random.uniform(-1.3, 1.3, 2), random.uniform(0.9, 1.5)
            if (
                min(np.hypot(*(centre - goal)), np.hypot(*(centre + goal)))
                > np.hypot(*reach) + radius + 0.7
            ):
                break
        storms.append(tuple(np.round([*(centre - reach), *(centre + reach), radius], 2).tolist()))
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
    )
