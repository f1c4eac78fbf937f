"""The user's own workspace, and the one that a lesson puts in front of it."""

import copy
import gc
from collections.abc import Callable

from game.app.autosave import Autosave
from game.engine.router import Router
from game.errors import UserError
from game.experiment.playback import speed_for
from game.experiment.run import Run
from game.experiment.workspace import Workspace
from game.lessons.lesson import Lesson
from game.lessons.player import LessonPlayer
from game.modes.mode_set import ModeSet
from game.panels.layout import Layout


class Workspaces:
    def __init__(
        self,
        run: Run,
        modes_for: Callable[[Workspace, Layout], ModeSet],
        autosave: Autosave,
        router: Router,
    ) -> None:
        self._modes_for, self._autosave, self._router = modes_for, autosave, router
        self._own = self._autosaved(Workspace(run), Layout())
        self._own_mode = "train"  # to go back to after a lesson
        self.modes = self._own  # the set on screen
        self.lesson: LessonPlayer | None = None

    def _autosaved(self, workspace: Workspace, layout: Layout) -> ModeSet:
        workspace.leaving, workspace.cutting = self._autosave.keep, self._autosave.keep_whole
        return self._modes_for(workspace, layout)

    @property
    def current(self) -> Workspace:
        return self.modes.workspace

    @property
    def run(self) -> Run:
        return self.current.run

    @property
    def worked_on(self) -> Run:
        """In a race, its leader."""
        race = self.modes.race
        return (race.active and race.setup.leader) or self.run

    def save(self) -> None:
        """Everything that quitting would lose."""
        self.modes.race.setup.keep_leader()
        self._autosave.save(self.run)

    def begin_lesson(self, lesson: Lesson) -> LessonPlayer:
        self.leave_lesson()
        gc.collect()  # earlier lessons' modes hold textures, whose size the collector cannot see
        own = self._own
        self._own_mode = own.current.name
        own.switch("train")
        self._autosave.enter_lesson(lesson.title, own.workspace.run)
        workspace = Workspace(lesson.run_on(lesson.seed), "lesson")
        if speed_for(workspace.run.data) == speed_for(own.workspace.run.data):
            workspace.pace.speed = own.workspace.pace.speed
        self.modes = self._autosaved(workspace, copy.deepcopy(own.layout))
        self._router.hidden = frozenset(lesson.hide)
        self.lesson = LessonPlayer(self.modes, lesson, lesson.seed)
        try:
            self.lesson.jump(0)
        except UserError:
            self.leave_lesson()
            raise
        return self.lesson

    def leave_lesson(self) -> None:
        if self.lesson:
            self.modes.race.setup.keep_leader()
            self._autosave.leave_lesson(self.run)
            self.modes, self.lesson, self._router.hidden = self._own, None, frozenset()
            self.modes.selection.select(None)
            self.modes.switch(self._own_mode if self.run.can_train else "train")

    def return_to_own(self) -> None:
        """Leaves any lesson, and goes to Train."""
        self.leave_lesson()
        self.modes.switch("train")

    def swap_in(self, run: Run, label: str) -> None:
        """What a person opens is their own experiment, not a part of a lesson."""
        self.return_to_own()
        self.current.replace(run, label)
