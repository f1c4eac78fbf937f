"""The missions in assets/missions. Each is a kind of sky, and the bars for its three stars."""

import tomllib
from functools import cache
from typing import Literal

import msgspec

from game.flight.aircraft import Place
from game.flight.storms import Storm
from game.folders import ASSETS


class Bars(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    score: int  # at least
    accuracy: int  # at least, in per cent
    thrift: int  # at most
    thrift_in: Literal["reports", "neurons"] = "reports"


class Mission(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    brief: str
    lesson: str  # said after three stars, so it must hold however they were earned
    reports: int  # given at the start
    budget: int  # more that can be asked for
    bars: Bars
    unflown_km: float = 0.0  # no given report is this close to the straight line
    # A sketch of the sky. Its airports are within 4.7 km of the centre, so that it can be turned.
    start: Place = (-4.4, 0.0)
    goal: Place = (4.4, 0.0)
    storms: tuple[Storm, ...] = ()
    drift: tuple[float, float] = (0.0, 0.0)  # how far each storm may move, east and north, in km
    wobble: float = 0.3  # how far each of its knots may move besides
    showers: int = 0  # small ones all over the map, this many each way: nothing that can be learned
    strength: float = 1.0  # how violent the rough air is
    noise: float = 0.0  # the share of reports that are wrong
    bump_cost: float = 3.0  # in km of fuel
    brain: str = "medium"

    @property
    def thrifty_budget(self) -> int:
        """The reports that can be asked for without losing a star."""
        return self.bars.thrift if self.bars.thrift_in == "reports" else self.budget


@cache
def missions() -> dict[str, Mission]:
    paths = sorted((ASSETS / "missions").glob("*.toml"))
    found = (
        tomllib.loads(p.read_text(encoding="utf-8")) | {"id": p.stem.partition("-")[2]}
        for p in paths
    )
    return {document["id"]: msgspec.convert(document, Mission) for document in found}
