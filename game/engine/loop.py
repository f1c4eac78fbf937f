"""Fixed ticks from uneven frames, and the loop that feeds them."""

import gc
import sys
import time
from collections.abc import Callable, Sequence
from typing import Protocol

import pygame

TICK = 1 / 60
MOST_TICKS = 6  # after a stall, time is dropped rather than caught up with
_IDLE_POLL = 1 / 30


class Looped(Protocol):
    running: bool

    def frame(self, dt: float, events: Sequence[pygame.Event]) -> bool:
        """Returns whether anything was drawn."""


class Ticker:
    def __init__(self) -> None:
        self._owed = 0.0

    def ticks(self, dt: float) -> int:
        whole, self._owed = divmod(self._owed + dt / TICK + 1e-9, 1)
        return min(int(whole), MOST_TICKS)


class Governor:
    """Trades the detail of moving pictures for frame rate."""

    def __init__(self, software: bool) -> None:
        self._most = 1.0 if software else 64.0
        self.effort = self._most
        self._mean = TICK

    def record(self, seconds: float) -> None:
        self._mean += 0.1 * (min(seconds, 0.05) - self._mean)
        if self._mean > 0.02:
            self.effort = max(0.5, self.effort * 0.97)
        elif self._mean < 0.0175:
            self.effort = min(self._most, self.effort * 1.01)


def run_loop(
    app: Looped,
    events: Callable[[], Sequence[pygame.Event]],
    after_frame: Callable[[], object] = lambda: None,
) -> None:
    sys.setswitchinterval(0.001)  # a frame should not wait 5 ms for each turn beside a busy thread
    gc.freeze()  # so that no collection has to walk numba's many objects
    before = time.perf_counter()
    while app.running:
        now = time.perf_counter()
        drew = app.frame(now - before, events())
        before = now
        after_frame()
        # Vsync is only a request, so the rate is capped here as well.
        time.sleep(max(0.0, now + (TICK - 0.0002 if drew else _IDLE_POLL) - time.perf_counter()))
