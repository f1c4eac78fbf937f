"""The app: modes, menus and files around one experiment."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.app.autosave import Autosave
from game.app.commands import (
    add_file_commands,
    add_help_commands,
    add_mode_commands,
    add_presenting_commands,
    add_undo_commands,
)
from game.app.file_actions import FileActions
from game.app.guide import Guide
from game.app.lesson_launcher import LessonLauncher
from game.app.menus import Menus
from game.app.notices import Notices
from game.app.opener import Opener
from game.app.photographer import Photographer
from game.app.picture_actions import PictureActions
from game.app.preferences import PreferenceStore
from game.app.quitting import unsaved_work_dialog
from game.app.recent import RecentList
from game.app.saves import Saves, Subject
from game.app.screen import Screen
from game.app.spotlight import Spotlight
from game.app.workspaces import Workspaces
from game.dialogs.welcome import Welcome
from game.engine.actions import Actions
from game.engine.canvas import Canvas
from game.engine.events import Contact, Dropped, Input, Key, Signal
from game.engine.gpu import Size
from game.engine.host import Host
from game.engine.jobs import Jobs
from game.engine.node import Node
from game.engine.scale import large_scale, normal_scale
from game.engine.shell import Shell
from game.engine.theme import THEMES
from game.errors import UserError
from game.experiment.run import Run, divergence_reason
from game.experiment.warmup import Warmup
from game.experiment.workspace import Workspace
from game.files.logbook import LogBook
from game.files.memory import Scores, recall, store_scores
from game.files.recent import RecentRuns
from game.flight import planner
from game.folders import data_folder
from game.lessons.course import open_lesson_or_course
from game.lessons.lesson import lessons
from game.modes.fly.shift.records import Records
from game.modes.fly.shift.session import Session
from game.modes.mode_set import ModeSet
from game.panels.context import AppServices
from game.views.score_field import compile_fields
from game.widgets.dialog import Message
from game.widgets.hints import Toast, draw_focus_ring, draw_tooltip

_SCORES = "scores.json"


class App(Shell):
    def __init__(
        self, host: Host, run: Run, remembers: bool = True, home: Path | None = None
    ) -> None:
        """Unless it `remembers`, it leaves preferences, scores and autosaves alone."""
        super().__init__(host)
        self.home, self.remembers = home or data_folder(), remembers
        self.jobs, self.opener = Jobs(), Opener()
        self.saves = Saves(self.jobs)
        self.preferences = PreferenceStore(
            self.home if remembers else None, self.saves, self._apply_preferences
        )
        self._apply_preferences(())
        self.toast, self.spotlight = Toast(), Spotlight(self.input)
        services = AppServices(
            self.input,
            Actions(),
            preferences=lambda: self.preferences.chosen,
            prefer=self.preferences.change,
            open_run=lambda run, label: self.workspaces.swap_in(run, label),
            say=self.toast.say,
            describe=lambda panel, insist: self.guide.describe(panel, insist),
            file_picture=lambda panel: self.pictures.file_picture(panel),
        )
        self._runs = RecentRuns(self.home / "autosave")
        by_hand = ("Save elsewhere…", lambda: self.files.rescue())
        self.autosave = Autosave(self._runs, self.jobs, self.saves, by_hand, run, remembers)
        scores = recall(self.home / _SCORES, Scores) if remembers else Scores()
        records = Records(
            self.home if remembers else None, partial(self.saves.start, Subject.SHIFT)
        )
        self._session = Session(records, services.preferences)
        modes_for = partial(ModeSet, services, scores, self._keep_scores, self._session)
        self.workspaces = Workspaces(run, modes_for, self.autosave, self.input)
        self.workspace.ready = False
        self._add_parts(services)
        self._add_commands(services.actions)
        self._warmup: Warmup | None = None
        self._resumes_shift = False  # as soon as the trainer is ready

    def _add_parts(self, services: AppServices) -> None:
        workspaces, jobs, opener, saves = self.workspaces, self.jobs, self.opener, self.saves
        self.guide: Guide = Guide(workspaces, self.spotlight, lambda each: self.lessons.start(each))
        self.lessons: LessonLauncher = LessonLauncher(workspaces, self.guide, self.input)
        menus = Menus(workspaces, services, self.host, self.preferences, self.spotlight)
        notices = Notices(workspaces, saves, opener, self.cancel_replay)
        self.screen = Screen(workspaces, menus, self.guide, notices, self.lessons)
        self.photographer = Photographer(self, self.screen, workspaces)
        self.files: FileActions = FileActions(
            workspaces, services, self.host, opener, saves, self.autosave
        )
        self.recent = RecentList(workspaces, services, self._runs, self.autosave, jobs, opener)
        book = LogBook(self.home / "log book")
        self.pictures: PictureActions = PictureActions(
            workspaces, services, self.photographer, self.files, jobs, opener, saves, book
        )

    def _add_commands(self, actions: Actions) -> None:
        workspaces, router, preferences = self.workspaces, self.input, self.preferences
        add_mode_commands(actions, workspaces, router, self.opener, self.pictures)
        add_undo_commands(actions, workspaces, self.toast.say)
        add_file_commands(actions, workspaces, self.files, self.pictures, self.recent, self.open)
        add_help_commands(actions, workspaces, router, self.guide, preferences, self.welcome)
        actions.add("quit", "Quit", self.quit, "ctrl+q")
        add_presenting_commands(
            actions, workspaces, router, self.host, preferences, self.spotlight, self.lessons
        )

    @property
    def modes(self) -> ModeSet:
        """The set on screen: the user's own, or a lesson's."""
        return self.workspaces.modes

    @property
    def workspace(self) -> Workspace:
        return self.workspaces.current

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self.jobs.start(lambda: open_lesson_or_course(path), self.lessons.start)
        else:
            self.files.open(path)

    def greet(self) -> None:
        """The welcome is for someone who has no work to come back to."""
        if self._session.records.was_interrupted:
            self._resumes_shift = True
        elif self.preferences.chosen.welcomed or self._runs.has_any():
            self.recent.offer_to_continue()
        else:
            self.welcome()

    def welcome(self) -> None:
        first = partial(self.lessons.start, next(iter(lessons().values())))
        seen = partial(self.preferences.change, welcomed=True)
        self.input.open(Welcome(lambda: self.workspace.ready, first, seen, self.calm))

    def _keep_scores(self, scores: Scores) -> None:
        if self.remembers:
            self.saves.start(Subject.SCORES, partial(store_scores, self.home / _SCORES, scores))

    def _apply_preferences(self, changed: Collection[str]) -> None:
        chosen = self.preferences.chosen
        self.theme, self.calm = THEMES[chosen.theme], chosen.reduced_motion
        if "display" in changed:
            self.host.move_to_display(chosen.display)

    def get_ready(self, wait: bool) -> bool:
        self._warmup = self._warmup or Warmup(planner.warm_up, compile_fields(self.host.gpu))
        self.workspace.ready = self._warmup.is_done(wait)
        return self.workspace.ready

    def quit(self) -> None:
        """Asks first if that would lose work."""
        self._save_everything()
        if dialog := unsaved_work_dialog(self.saves, len(self.autosave.runs_at_risk()), self.close):
            self.workspace.playing, self.spotlight.blank = False, False
            self.input.open(dialog)
        else:
            self.close()

    def close(self) -> None:
        """Saves what can be saved, and asks nothing."""
        self._save_everything()
        self._runs.close()
        self.running = False

    def _save_everything(self) -> None:
        self.workspaces.save()
        self._session.save(on_screen=self.modes.current.fills_window)
        while self.jobs.busy:
            self.jobs.wait()
            with suppress(UserError):  # of a file that was being read; saves report their own
                self.jobs.deliver()
        self.cancel_replay()
        self.input.close_all()

    def cancel_replay(self) -> None:
        self.opener.cancel()
        self.workspace.stop_replay()

    def scale_for(self, pixels: Size, density: float) -> float:
        if self.modes.context.large and not self.modes.current.fills_window:
            return large_scale(pixels)
        return normal_scale(pixels, density, self.preferences.chosen.zoom)

    def shortcut(self, chord: str) -> bool:
        return self.modes.actions.press(chord)

    def receive(self, event: Input) -> None:
        match event:
            case Signal("quit"):
                self.quit()
            case Key(_, True) | Contact("down") if self.spotlight.blank:
                self.spotlight.blank = False
            case Key("pagedown" | "pageup" as chord, True) if self.lessons.player:
                self.input.pointer = None  # or a resting mouse leaves tooltips over the lesson
                self.lessons.click(forward=chord == "pagedown")
            case Signal("blur"):
                self.modes.fly.shift.pause()
                self.input.handle(event)
            case Dropped(path):
                self.input.close_all()
                self.open(path)
            case _:
                self.input.handle(event)

    def complain(self, error: UserError) -> None:
        self.input.open(Message("trouble", "That did not work", str(error)))

    def tick(self, seconds: float) -> bool:
        # The warm-up starts after the first frame, which it would otherwise slow down.
        changed = not self.workspace.ready and self.frames > 0 and self.get_ready(wait=False)
        if self._resumes_shift and self.workspace.ready:
            self._resumes_shift, changed = False, True
            self.modes.switch("fly")
            self.modes.fly.shift.resume()
        changed |= self.jobs.deliver() | self.opener.jobs.deliver()
        changed |= self.files.chooser.poll() | self.pictures.tick()
        if changed:
            self.redraw()
        self.autosave.tick(self.workspace.run, self.time)
        moved = bool(self.workspace.replay) or self.opener.has_news(self.time)
        self.workspace.continue_replay()
        moved |= self.modes.current.tick(seconds)
        if self.lessons.tick():
            self.redraw()
        if self.workspace.stumbled:
            self._offer_rewind()
        return moved

    def _offer_rewind(self) -> None:
        workspace = self.workspace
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

    def default_focus(self) -> Node | None:
        return self.modes.current.default_focus()

    def draw(self, canvas: Canvas) -> None:
        self.show(self.screen, canvas, self.rect)

    def draw_above(self, canvas: Canvas) -> None:
        player = self.lessons.player
        if player and player.target:
            self.spotlight.ring(canvas, self.lessons.target, (player, player.index))
        draw_focus_ring(canvas, self.input)
        self.toast.draw(canvas, self.modes.current.rect.y + 62)
        draw_tooltip(canvas, self.input)
        self.spotlight.draw(canvas)
