"""A plane that turns towards where it is told to go."""

import math

import numpy as np

from game.data.map import EDGE, Points

SPEED = 0.62  # km a second, on screen
_TURN_RATE = 3.0  # radians a second
_LOOK_AHEAD = 0.4


class Aircraft:
    def __init__(self, start: tuple[float, float], towards: tuple[float, float]) -> None:
        self.position = start
        self.heading = self.bearing_to(towards)
        self.bank = 0.0  # −1 to 1; above 0 is to the left
        self.track = [start]
        self.flown = 0.0

    def bearing_to(self, point: tuple[float, float]) -> float:
        return math.atan2(point[1] - self.position[1], point[0] - self.position[0])

    def ahead_on(self, route: Points) -> Points:
        """The route without the part that has been passed."""
        far = np.hypot(*(route - self.position).T) > _LOOK_AHEAD
        return route[int(far.argmax()) :] if far.any() else route[-1:]

    def fly(self, seconds: float, bearing: float) -> None:
        error = (bearing - self.heading + math.pi) % math.tau - math.pi
        turn = max(-1.0, min(2.5 * error, 1.0))
        self.heading += turn * _TURN_RATE * seconds
        self.bank += (turn - self.bank) * min(1, 6 * seconds)
        step, (x, y) = SPEED * seconds, self.position
        x, y = x + step * math.cos(self.heading), y + step * math.sin(self.heading)
        self.position = (max(-EDGE, min(x, EDGE)), max(-EDGE, min(y, EDGE)))
        self.flown += step
        if math.dist(self.position, self.track[-1]) > 0.08:
            self.track.append(self.position)
