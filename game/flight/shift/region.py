"""The map of a shift, and its airports."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.flight.aircraft import Place
from game.flight.planner import Grid
from game.net.chance import stream

GRID = Grid(37, 65)  # 16 by 9
EAST, NORTH = (-GRID.corner).tolist()
# Clear of the corners, where the controls are. They open in this order, and the front covers the
# fourth.
_SITES = ((-3.6, -0.9), (0.2, 1.8), (-0.5, -1.15), (3.9, -0.5), (-3.7, 1.35), (3.3, 1.5))
_NAMES = ("Alder", "Brack", "Cove", "Dune", "Eider", "Firth")
_WANDER_KM = 0.3
AIRPORTS, INLAND, UNDER_THE_FRONT = len(_SITES), 2, 3


class Airport(NamedTuple):
    name: str
    place: Place


@lru_cache(maxsize=8)
def airports_of(code: int) -> tuple[Airport, ...]:
    random = stream(code, "airports")
    mirror = (random.choice((-1, 1)), 1)
    places = np.multiply(_SITES, mirror) + random.uniform(-_WANDER_KM, _WANDER_KM, (AIRPORTS, 2))
    pairs = zip(_NAMES, places.round(2).tolist(), strict=True)
    return tuple(Airport(name, (east, north)) for name, (east, north) in pairs)
