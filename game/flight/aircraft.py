"""A plane that turns towards where it is told to go."""

import math
from typing import Annotated

import msgspec

from game.data.map import EDGE, Points

type Km = Annotated[float, msgspec.Meta(ge=-EDGE, le=EDGE)]
type Place = tuple[Km, Km]

SPEED = 0.62  # km a second, on screen
_TURN_RATE = 3.0  # radians a second
_LOOK_AHEAD_SECONDS = 0.6


def bearing(start: Place, to: Place) -> float:
    return math.atan2(to[1] - start[1], to[0] - start[0])


class Aircraft(msgspec.Struct, kw_only=True):
    position: Place
    heading: float
    speed: Annotated[float, msgspec.Meta(gt=0, le=1)] = SPEED
    bank: Annotated[float, msgspec.Meta(ge=-1, le=1)] = 0.0  # above 0 is to the left
    flown: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = 0.0

    def ahead_on[Route: (Points, list[Place])](self, route: Route) -> Route:
        """The route without the part that has been passed."""
        for index in range(len(route) - 1):
            if math.dist(route[index], self.position) > _LOOK_AHEAD_SECONDS * self.speed:
                return route[index:]
        return route[-1:]

    def fly(self, seconds: float, towards: Place) -> None:
        error = (bearing(self.position, towards) - self.heading + math.pi) % math.tau - math.pi
        turn = max(-1.0, min(2.5 * error, 1.0))
        self.heading += turn * _TURN_RATE * seconds
        self.bank += (turn - self.bank) * min(1, 6 * seconds)
        step, (x, y) = self.speed * seconds, self.position
        x, y = x + step * math.cos(self.heading), y + step * math.sin(self.heading)
        self.position = (max(-EDGE, min(x, EDGE)), max(-EDGE, min(y, EDGE)))
        self.flown += step
