"""Turns time into whole epochs."""

import math

SPEEDS = (1, 3, 10, 30, 60, 200, 1000, 5000, math.inf)
DEFAULT_SPEED = 60
_FLAT_OUT = 10**9


class Pace:
    def __init__(self, speed: float = DEFAULT_SPEED) -> None:
        self.speed = speed  # epochs a second
        self._fraction = 0.0

    def shift(self, steps: int) -> str:
        """To a neighbouring speed. Returns its name."""
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + steps, len(SPEEDS) - 1))]
        return speed_name(self.speed)

    def due(self, seconds: float) -> int:
        """Epochs that go undone for lack of time are not owed later: training just slows."""
        if math.isinf(self.speed):
            return _FLAT_OUT
        whole, self._fraction = divmod(self._fraction + self.speed * seconds + 1e-9, 1)
        return int(whole)


def speed_name(speed: float) -> str:
    return "Flat out" if math.isinf(speed) else f"{speed:,.0f} epoch{'s' * (speed != 1)}/s"
