"""What the panels share: the experiment, and what is being looked at."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from game.engine.actions import Actions
from game.engine.motion import Memo
from game.engine.router import Router
from game.experiment.edits import AnyEdit
from game.experiment.learner import Learner
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.stages import Part, Stages, last_stage, stage_width
from game.experiment.workspace import Workspace
from game.net.network import Net
from game.views.warp import neuron_choice
from game.widgets.dialog import Message
from game.widgets.hints import Toast


class Preview(NamedTuple):
    """A net from the loss landscape, shown on the map until the run moves."""

    net: Net
    shares: Any
    version: int


class Desk:
    def __init__(self, workspace: Workspace, router: Router, in_game: bool = False) -> None:
        self.workspace, self.router = workspace, router
        self.in_game = in_game  # the weather is given, and starting again costs nothing
        self.actions = Actions()
        self.toast = Toast()
        self.mode = "train"
        self.tab = "first"  # no such tab: each layout shows the one that suits it
        self.enlarged: str | None = None
        self.presenting = False
        self.pilot_view = False
        self.coaching = self.in_lesson = False
        self.gradient_bars = False
        self.pointed: Part | None = None
        self.fold: float | None = None  # between two stages; None shows the selected one
        self.turns: dict[int, int] = {}  # how often each layer's choice of axes has been cycled
        self.stand_in: tuple[object, Learner] | None = None  # shown in place of the run's net
        self.followed: int | None = None  # the report of the single pass on screen
        self.describe: Callable[[str, bool], object] = lambda _panel, _insist: None
        self.file_picture: Callable[[str], object] | None = None
        self._selected: Part | None = None
        self._preview: Preview | None = None
        self._example: Memo[Stages | None] = Memo()

    @property
    def run(self) -> Run:
        return self.workspace.run

    @property
    def settings(self) -> Settings:
        return self.workspace.run.settings

    @property
    def learner(self) -> Learner:
        return self.stand_in[1] if self.stand_in else self.workspace.run.learner

    @property
    def version(self) -> object:
        return self.stand_in[0] if self.stand_in else self.workspace.run.version

    @property
    def locked(self) -> bool:
        return self.workspace.started and not (self.in_game or self.in_lesson)

    @property
    def large(self) -> bool:
        return self.presenting or self.enlarged is not None

    @property
    def selected(self) -> Part | None:
        return (
            self._selected if self._selected and self._selected.fits(self.settings.widths) else None
        )

    def select(self, part: Part | None) -> None:
        self._selected, self.fold = part, None
        if part:
            self.tab = "inspector"

    @property
    def preview(self) -> Preview | None:
        return (
            self._preview if self._preview and self._preview.version == self.run.version else None
        )

    @preview.setter
    def preview(self, preview: Preview | None) -> None:
        self._preview = preview

    def axes_of(self, stage: int, count: int = 2) -> tuple[int, ...]:
        """Which neurons a stage is plotted against. A layer's two stages agree."""
        width = stage_width(self.settings.widths, stage)
        return neuron_choice(width, self.turns.get((stage + 1) // 2, 0), count)

    def all_axes(self) -> list[tuple[int, ...]]:
        return [self.axes_of(stage) for stage in range(last_stage(self.settings.widths) + 1)]

    @property
    def example_row(self) -> int | None:
        """A single pass's report, or the traced one, or else the first training report."""
        held = self.run.reports.held
        if self.followed is not None:
            return self.run.reports.row_of(self.followed)
        if self.workspace.traced_row is not None or held.all():
            return self.workspace.traced_row
        return int(np.argmin(held))

    @property
    def example(self) -> Stages | None:
        """That report's values at every stage."""
        row, points = self.example_row, self.run.reports.points

        def send() -> Stages | None:
            if row is None:
                return None
            return Stages.through(self.learner.net, points[row : row + 1], self.settings.features)

        return self._example.get((self.version, row), send)

    def say(self, text: str) -> None:
        self.toast.say(text)

    def edit(self, edit: AnyEdit) -> None:
        self.workspace.edit(edit, self.router.gesture)

    def change(self, values: Mapping[str, Any]) -> None:
        """Asks first if the change would end a run."""
        if not self.locked or not self.workspace.needs_reset(values):
            self.workspace.change(values, self.router.gesture)
            return
        text = "This change starts again from epoch 0. Undo brings the present run back."
        answers = (
            ("Reset and change", lambda: self.workspace.change(values)),
            ("Keep this run", None),
        )
        self.router.open(Message("unlock", "Start a new run?", text, answers))
