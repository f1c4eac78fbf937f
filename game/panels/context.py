"""What modes and panels are given: the state that they show, and the way up to the app."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from game.engine.actions import Actions
from game.engine.router import Router
from game.experiment.edits import AnyEdit
from game.experiment.run import Run
from game.experiment.selection import Selection
from game.experiment.settings import Settings
from game.experiment.workspace import Workspace
from game.files.memory import Preferences
from game.panels.layout import Layout
from game.views.snapshot import Snapshot
from game.widgets.dialog import Message


@dataclass(frozen=True)
class AppServices:
    """All that a mode or a panel can ask of the app."""

    router: Router
    actions: Actions  # those that work in every mode
    preferences: Callable[[], Preferences]
    prefer: Callable[..., object]  # changes preferences, by name
    open_run: Callable[[Run, str], object]  # in Train, with a label for Undo
    say: Callable[[str], object]
    describe: Callable[[str, bool], object]  # a panel's id, and whether to open the guide for it
    file_picture: Callable[[str], object]  # a panel's id


@dataclass(frozen=True)
class Context:
    """One workspace and what belongs to it. The state is in its parts; it has none of its own."""

    app: AppServices
    workspace: Workspace
    selection: Selection
    layout: Layout
    actions: Actions

    @property
    def run(self) -> Run:
        return self.workspace.run

    @property
    def settings(self) -> Settings:
        return self.workspace.run.settings

    @property
    def presenting(self) -> bool:
        return self.app.preferences().presenting

    @property
    def large(self) -> bool:
        return self.presenting or self.layout.enlarged is not None

    def snapshot(self) -> Snapshot:
        workspace, selection = self.workspace, self.selection
        return Snapshot.of(
            self.run, workspace.traced_row, selection.part, workspace.playing, view=selection.slice
        )

    def edit(self, edit: AnyEdit) -> None:
        self.workspace.edit(edit, self.app.router.gesture)

    def change(self, values: Mapping[str, Any]) -> None:
        """Changes settings, and asks first if that would end a run."""
        workspace, router = self.workspace, self.app.router
        if not workspace.locked or not workspace.needs_reset(values):
            workspace.change(values, router.gesture)
            return
        text = "This change starts again from epoch 0. Undo brings the present run back."
        answers = (("Reset and change", lambda: workspace.change(values)), ("Keep this run", None))
        router.open(Message("unlock", "Start a new run?", text, answers))
