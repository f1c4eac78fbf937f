"""The app: modes, menus and files around one experiment."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from game.app.autosave import Autosave
from game.app.chooser import Chooser
from game.app.commands import add_commands
from game.app.file_actions import FileActions
from game.app.guide import Guide
from game.app.lesson_launcher import LessonLauncher
from game.app.opener import Opener
from game.app.picture_actions import PictureActions
from game.app.quitting import unsaved_work_dialog
from game.app.recent import RecentList
from game.app.saves import Saves, Subject
from game.app.screen import Screen
from game.app.spotlight import Spotlight
from game.desk import Desk
from game.dialogs.welcome import Welcome
from game.engine.canvas import Canvas
from game.engine.events import Contact, Dropped, Input, Key, Signal
from game.engine.gpu import Size
from game.engine.host import Host, Offscreen
from game.engine.jobs import Jobs
from game.engine.scale import large_scale, normal_scale
from game.engine.shell import Shell
from game.engine.theme import THEMES
from game.errors import UserError
from game.experiment.run import Run, divergence_reason
from game.experiment.warmup import Warmup
from game.experiment.workspace import Workspace
from game.files.logbook import LogBook
from game.files.memory import Preferences, Scores, recall, store, store_scores
from game.files.recent import RecentRuns
from game.flight import planner
from game.folders import data_folder
from game.lessons.lesson import lessons, open_lesson
from game.modes.fly import FlyMode
from game.modes.inference import InferenceMode
from game.modes.mode import Mode
from game.modes.race import RaceMode
from game.modes.single_pass import PassMode
from game.modes.train import TrainMode
from game.views.score_field import compile_fields
from game.widgets.dialog import Message
from game.widgets.hints import draw_focus_ring, draw_tooltip

PREFERENCES, _SCORES = "preferences.json", "scores.json"


class App(Shell):
    def __init__(
        self, host: Host, run: Run, remembers: bool = True, home: Path | None = None
    ) -> None:
        """Unless it `remembers`, it leaves preferences, scores and autosaves alone."""
        super().__init__(host)
        self.home, self.remembers = home or data_folder(), remembers
        self.desk = desk = Desk(Workspace(run), self.input)
        desk.workspace.ready = False
        self.jobs, self.opener = Jobs(), Opener()
        self.saves = Saves(self.jobs)
        scores = recall(self.home / _SCORES, Scores) if remembers else Scores()
        to_train = partial(self.switch, "train")
        self.train = TrainMode(desk)
        self.single_pass, self.inference = PassMode(desk), InferenceMode(desk)
        self.race, self.fly = RaceMode(desk, to_train), FlyMode(desk, scores, self._keep_scores)
        modes = (self.train, self.single_pass, self.inference, self.race, self.fly)
        self.modes: dict[str, Mode] = {mode.name: mode for mode in modes}
        chooser = Chooser(self.input, system=not isinstance(host, Offscreen))
        self._runs = runs = RecentRuns(self.home / "autosave")
        by_hand = ("Save the experiment…", lambda: self.files.save_experiment())
        self.autosave = Autosave(runs, self.jobs, self.saves, by_hand, run, remembers)
        desk.workspace.leaving, desk.workspace.cutting = (
            self.autosave.keep,
            self.autosave.keep_whole,
        )
        self.files: FileActions = FileActions(
            desk, host, self.opener, self.saves, chooser, self._clear_desk,
            self.autosave.note_saved_by_hand,
        )  # fmt: skip
        self.recent = RecentList(
            desk, runs, self.autosave, self.jobs, self.opener, self.files.swap_in
        )
        self.pictures = PictureActions(self, LogBook(self.home / "log book"))
        desk.file_picture = self.pictures.file_picture
        self.preferences = (
            recall(self.home / PREFERENCES, Preferences) if remembers else Preferences()
        )
        self._apply_preferences()
        self.guide, self.lessons = Guide(self), LessonLauncher(self)
        self.spotlight = Spotlight(self.input)
        desk.describe = self.guide.describe
        add_commands(self)
        self.screen = Screen(self)
        self._pointed: object = None
        self._warmup: Warmup | None = None

    @property
    def mode(self) -> Mode:
        return self.modes[self.desk.mode]

    def switch(self, name: str) -> None:
        if name != self.desk.mode:
            self.modes[name].check()
            self.mode.leave()
            self.desk.mode, self.desk.enlarged = name, None
            self.mode.enter()

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self.jobs.start(lambda: open_lesson(path), self.lessons.start)
        else:
            self.files.open(path)

    def welcome(self) -> None:
        first = partial(self.lessons.start, next(iter(lessons().values())))
        self.input.open(
            Welcome(lambda: self.desk.workspace.ready, first, partial(self.prefer, welcomed=True))
        )

    def _clear_desk(self) -> None:
        """What a person opens is their own experiment, not a part of a lesson."""
        self.lessons.leave()
        self.switch("train")

    def prefer(self, **changes: Any) -> None:
        self.preferences = chosen = msgspec.structs.replace(self.preferences, **changes)
        self._apply_preferences()
        if "display" in changes:
            self.host.move_to_display(chosen.display)
        if self.remembers:
            self.saves.start(Subject.PREFERENCES, partial(store, self.home / PREFERENCES, chosen))

    def _keep_scores(self, scores: Scores) -> None:
        if self.remembers:
            self.saves.start(Subject.SCORES, partial(store_scores, self.home / _SCORES, scores))

    def _apply_preferences(self) -> None:
        self.theme, self.calm = THEMES[self.preferences.theme], self.preferences.reduced_motion
        self.desk.presenting = self.preferences.presenting

    def get_ready(self, wait: bool) -> bool:
        self._warmup = self._warmup or Warmup(planner.warm_up, compile_fields(self.host.gpu))
        self.desk.workspace.ready = self._warmup.is_done(wait)
        return self.desk.workspace.ready

    def quit(self) -> None:
        """Asks first if that would lose work."""
        self._save_everything()
        if dialog := unsaved_work_dialog(self.saves, self.autosave.runs_at_risk(), self.close):
            self.desk.workspace.playing, self.spotlight.blank = False, False
            self.input.open(dialog)
        else:
            self.close()

    def close(self) -> None:
        """Saves what can be saved, and asks nothing."""
        self._save_everything()
        self._runs.close()
        self.running = False

    def _save_everything(self) -> None:
        self.autosave.save(self.desk.run)
        while self.jobs.busy:
            self.jobs.wait()
            with suppress(UserError):  # of a file that was being read; saves report their own
                self.jobs.deliver()
        self.cancel_replay()
        self.input.close_all()

    def cancel_replay(self) -> None:
        self.opener.cancel()
        self.desk.workspace.stop_replay()

    def scale_for(self, pixels: Size, density: float) -> float:
        return (
            large_scale(pixels)
            if self.desk.large
            else normal_scale(pixels, density, self.preferences.zoom)
        )

    def shortcut(self, chord: str) -> bool:
        return self.desk.actions.press(chord)

    def receive(self, event: Input) -> None:
        match event:
            case Signal("quit"):
                self.quit()
            case Key(_, True) | Contact("down") if self.spotlight.blank:
                self.spotlight.blank = False
            case Key("pagedown" | "pageup" as chord, True) if self.lessons.player:
                self.lessons.click(forward=chord == "pagedown")
            case Dropped(path):
                self.input.close_all()
                self.open(path)
            case _:
                self.input.handle(event)

    def complain(self, error: UserError) -> None:
        self.input.open(Message("trouble", "That did not work", str(error)))

    def tick(self, seconds: float) -> bool:
        # The warm-up starts after the first frame, which it would otherwise slow down.
        changed = not self.desk.workspace.ready and self.frames > 0 and self.get_ready(wait=False)
        changed |= self.jobs.deliver() | self.opener.jobs.deliver()
        changed |= self.files.chooser.poll() | self.pictures.tick()
        if changed:
            self.redraw()
        self.autosave.tick(self.desk.run, self.time)
        moved = bool(self.desk.workspace.replay) or self.opener.has_news(self.time)
        self.desk.workspace.continue_replay()
        moved |= self.mode.tick(seconds)
        if self.lessons.tick():
            self.redraw()
        if self.desk.workspace.stumbled:
            self._offer_rewind()
        return moved

    def _offer_rewind(self) -> None:
        workspace = self.desk.workspace
        workspace.stumbled = False
        run = workspace.run
        text = (
            f"{divergence_reason(run.settings)} It is paused at epoch {run.end:,}, its last finite"
            " one."
        )
        answers = (
            ("Rewind with a tenth of the rate", workspace.rewind_gently),
            ("Stay here", None),
        )
        self.input.open(Message("diverged", "The run diverged", text, answers))
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        self.show(self.screen, canvas, self.rect)

    def draw_above(self, canvas: Canvas) -> None:
        player = self.lessons.player
        if player and player.target:
            self._point_at(canvas, player.target, (player, player.index))
        draw_focus_ring(canvas, self.input)
        self.desk.toast.draw(canvas, self.mode.rect.y + 62)
        draw_tooltip(canvas, self.input)
        self.spotlight.draw(canvas)

    def _point_at(self, canvas: Canvas, control: str, step: object) -> None:
        """A control may be in a menu, behind a tab, or in the presenter's drawer."""
        if not self.input.find(control) and control in ("book", "share", "files"):
            control = "menu"
        if not self.input.find(control) and control.startswith(("set.", "layer.", "more")):
            if self.desk.presenting:
                control = "dials"
            elif self._pointed != step:
                self.desk.tab = "controls"
                canvas.again()
        self._pointed = step
        self.spotlight.ring(canvas, control, step)
