"""Asking a frozen net about a waypoint or a route."""

from game.data.map import EDGE
from game.experiment.playback import Walk
from game.experiment.stages import last_stage
from game.experiment.workspace import Workspace

_LONGEST_ROUTE = 2000
_SPEED = 2


class Inquiry(Walk):
    """The waypoint and the route, and the waypoint's slow run through the workspace's net."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(_SPEED)
        self._workspace = workspace
        self.clear()

    def clear(self) -> None:
        self.waypoint = (1.0, 1.0)
        self.route: tuple[tuple[float, float], ...] = ()
        self.routing = False  # whether the pointer draws a route or moves the waypoint
        self.stage: int | None = None  # how far the slow run has come; None: all the way
        self.playing, self.progress, self.pace.speed = False, 1.0, _SPEED

    @property
    def _last_stage(self) -> int:
        return last_stage(self._workspace.run.net.widths)

    def move_to(self, x: float, y: float, extending: bool = True) -> None:
        self.waypoint = (max(-EDGE, min(x, EDGE)), max(-EDGE, min(y, EDGE)))
        route = self.route if extending else ()
        if self.routing and len(route) < _LONGEST_ROUTE:
            self.route = (*route, self.waypoint)

    def go_to(self, stage: int | None) -> None:
        self.stage, self.progress = stage, float(stage is None)

    def toggle(self) -> None:
        super().toggle()
        if self.playing and self.stage is None:
            self.go_to(0)

    def step(self, by: int) -> None:
        start = self.stage
        if start is None:
            start = self._last_stage if by < 0 else -1
        self.go_to(max(0, start + by) if start + by < self._last_stage else None)
        self.playing &= self.stage is not None

    def forward(self) -> None:
        self.step(1)

    def tick(self, seconds: float) -> bool:
        if self.stage is not None and self.stage >= self._last_stage:  # the net has shrunk
            self.step(0)
        return super().tick(seconds)
