"""Asking a frozen net about a waypoint or a route."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.experiment.pace import Pace
from game.experiment.pass_player import STEP_SECONDS
from game.weather.patterns import Flags
from game.weather.units import EDGE, Points

_ROUTE_SAMPLES, _LONGEST_ROUTE = 400, 2000


class Inquiry:
    def __init__(self) -> None:
        self.waypoint = (1.0, 1.0)
        self.route: tuple[tuple[float, float], ...] = ()
        self.routing = False  # whether the pointer draws a route or moves the waypoint
        self.pace = Pace(2)
        self.playing = False
        self.stage: int | None = None  # how far the slow run has come; None: all the way
        self.progress = 1.0

    def move_to(self, x: float, y: float, extending: bool = True) -> None:
        self.waypoint = (max(-EDGE, min(x, EDGE)), max(-EDGE, min(y, EDGE)))
        if self.routing and len(route := self.route * extending) < _LONGEST_ROUTE:
            self.route = (*route, self.waypoint)

    def go_to(self, stage: int | None) -> None:
        self.stage, self.progress = stage, float(stage is None)

    def toggle(self) -> None:
        self.playing = not self.playing
        if self.playing and self.stage is None:
            self.go_to(0)

    def step(self, by: int, last: int) -> None:
        stage = (last if by < 0 else -1) + by if self.stage is None else self.stage + by
        self.go_to(max(0, stage) if stage < last else None)
        self.playing &= self.stage is not None

    def tick(self, seconds: float, last: int) -> bool:
        if self.stage is not None and self.stage >= last:
            self.step(0, last)
        if self.progress >= 1 and not self.playing:
            return False
        self.progress = min(1.0, self.progress + seconds * self.pace.speed / STEP_SECONDS)
        if self.playing and self.progress >= 1:
            self.step(1, last)
        return True


def distances_along(corners: Points) -> NDArray[np.float64]:
    return np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])


def evenly_along(route: Any, count: int = _ROUTE_SAMPLES) -> tuple[Points, NDArray[np.float64]]:
    """Points at equal distances along a route, and those distances."""
    corners = np.asarray(route, float)
    reached = distances_along(corners)
    distances = np.linspace(0, reached[-1], count)
    return np.column_stack([np.interp(distances, reached, axis) for axis in corners.T]), distances


def roc_curve(scores: NDArray[np.float64], rough: Flags) -> Points:
    """(share of ok air called rough, share of rough air caught), as the threshold falls."""
    order = np.argsort(-scores)
    ends = np.append(np.flatnonzero(np.diff(scores[order])), len(scores) - 1)  # ties move together
    caught, alarms = rough[order].cumsum()[ends], (~rough[order]).cumsum()[ends]
    return np.vstack([(0, 0), np.column_stack([alarms / alarms[-1], caught / caught[-1]])])
