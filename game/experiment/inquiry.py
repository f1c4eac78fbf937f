"""Asking a frozen net about a waypoint or a route."""

from game.data.map import EDGE
from game.experiment.architecture import inputs_for
from game.experiment.inference import evenly_along
from game.experiment.playback import Walk
from game.experiment.selection import Selection
from game.experiment.stages import Stages, last_stage
from game.experiment.workspace import Workspace

_LONGEST_ROUTE = 2000
_SPEED = 2


class Inquiry(Walk):
    """The waypoint and the route, and the waypoint's slow run through the workspace's net."""

    def __init__(self, workspace: Workspace, selection: Selection) -> None:
        super().__init__(_SPEED)
        self._workspace, self._selection = workspace, selection
        self._worst: tuple[object, tuple[float, float] | None] | None = None
        self.clear()

    def clear(self) -> None:
        self._selection.hold(None)
        self.route: tuple[tuple[float, float], ...] = ()
        self.routing = False  # whether the pointer draws a route or moves the waypoint
        self.stage: int | None = None  # how far the slow run has come; None: all the way
        self.playing, self.progress, self.pace.speed = False, 1.0, _SPEED

    @property
    def waypoint(self) -> tuple[float, float]:
        """Where the values that are asked about lie on the picture."""
        view, values = self._selection.slice, self._selection.values
        x, y, *_ = (*(axis.place_of(values[column]) for column, axis in view.columns.items()), 0.0)
        return max(-EDGE, min(x, EDGE)), max(-EDGE, min(y, EDGE))

    @waypoint.setter
    def waypoint(self, point: tuple[float, float]) -> None:
        self._selection.hold(self._selection.slice.row_near(point, self._selection.values))

    @property
    def worst(self) -> tuple[float, float] | None:
        """Of a route, where the class to catch is likeliest. That place then decides the call."""
        key = (self._workspace.run.version, self._selection.slice, self.route)
        if self._worst is None or self._worst[0] != key:
            self._worst = (key, self._find_worst())
        return self._worst[1]

    def _find_worst(self) -> tuple[float, float] | None:
        run, view = self._workspace.run, self._selection.slice
        if len(set(self.route)) < 2 or not (view.is_whole_map and run.data.task.is_binary):
            return None
        points = evenly_along(self.route)[0]
        x, y = points[Stages(view.inputs_at(points), run.data.task).send(run.net).log_odds.argmax()]
        return float(x), float(y)

    def stages(self) -> Stages:
        """Not for pictures, which are asked about on the pad."""
        run = self._workspace.run
        if worst := self.worst:
            inputs = self._selection.slice.inputs_at([worst])
        else:
            inputs = inputs_for(run.settings, run.data.schema.encoded(self._selection.values))
        return Stages(inputs, run.data.task).send(run.net)

    @property
    def _last_stage(self) -> int:
        return last_stage(self._workspace.run.net.widths)

    def move_to(self, x: float, y: float, extending: bool = True) -> None:
        self.waypoint = (max(-EDGE, min(x, EDGE)), max(-EDGE, min(y, EDGE)))
        route = self.route if extending else ()
        if not self.routing:
            self.route = ()
        elif len(route) < _LONGEST_ROUTE:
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
