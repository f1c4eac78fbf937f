"""Starting and leaving lessons.

The experiment that was on screen waits until the lesson is over.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from game.errors import UserError
from game.experiment.lineage import is_blank
from game.lessons.lesson import Lesson, lessons
from game.lessons.player import LessonPlayer
from game.widgets.dialog import Message

if TYPE_CHECKING:
    from game.app import App

_DESK_STATE = ("tab", "pilot_view", "gradient_bars", "in_lesson")


class LessonLauncher:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.player: LessonPlayer | None = None
        self._wanted: Lesson | None = None  # until the kernels are ready
        self._kept: list[tuple[object, dict[str, Any]]] = []
        self._mode = "train"

    def start(self, lesson: Lesson) -> None:
        self._wanted = lesson

    def _begin(self, lesson: Lesson) -> None:
        app, desk = self._app, self._app.desk
        self.leave()
        app.autosave.enter_lesson(lesson.title, desk.run)
        self._mode = desk.mode
        app.switch("train")
        whole = (
            desk.workspace,
            desk.workspace.pace,
            app.race.setup,
            app.inference.inquiry,
            app.single_pass.player.pace,
        )
        self._kept = [(thing, dict(vars(thing))) for thing in whole]
        self._kept.append((desk, {name: getattr(desk, name) for name in _DESK_STATE}))
        app.input.hidden, app.guide.is_open = frozenset(lesson.hide), False
        desk.in_lesson = True
        self.player = LessonPlayer(app, lesson, lesson.seed)
        try:
            self.player.jump(0)
        except UserError:
            self.leave()
            raise

    def leave(self) -> None:
        app = self._app
        if self.player:
            self.player.release()
            app.autosave.leave_lesson(app.desk.run)
            app.switch("train")
            app.desk.select(None)
            for thing, state in self._kept:
                vars(thing).update(state)
            self.player, self._kept, app.input.hidden = None, [], frozenset()
            app.switch(self._mode if app.desk.run.can_train else "train")

    def ask_to_leave(self) -> None:
        if is_blank(self._app.desk.run):
            self.leave()
            return
        words = (
            "Go on with the net from this lesson, or go back to the experiment that you had."
            " The other one stays in Recent runs."
        )
        answers = (
            ("Back to my experiment", self.leave),
            ("Keep this net", self._leave_with_net),
            ("Stay", None),
        )
        self._app.input.open(Message("leaving", "Keep this lesson's net?", words, answers, 760))

    def _leave_with_net(self) -> None:
        self._app.files.swap_in(self._app.desk.run.fork(), "Net kept from the lesson")

    def click(self, forward: bool) -> None:
        """A clicker does the step, then hurries it, then goes on."""
        player = self.player
        if player is None:
            return
        ending = self._app.input.find("finished")
        self._app.input.close_all()
        if forward and ending:
            self._after(player.lesson)[1]()
            return
        if not forward:
            player.previous()
        elif player.done:
            self.go_on()
        elif player.performing:
            player.finish()
        else:
            player.performing = True

    def go_on(self) -> None:
        if self.player and self.player.is_last:
            self.player.finish(errands=False)
            label, onward = self._after(self.player.lesson)
            answers = {label: onward, "All lessons": self._to_the_list}
            words = "Leaving gives you back the experiment that you had."
            if not is_blank(self._app.desk.run):
                answers["Keep this net"] = self._leave_with_net
                words += " Or keep this lesson's net, and go on with it."
            answers["Leave"] = self.leave
            self._app.input.open(
                Message(
                    "finished", "That is the end of this lesson", words, list(answers.items()), 900
                )
            )
        elif self.player:
            self.player.next()

    def _after(self, lesson: Lesson) -> tuple[str, Callable[[], object]]:
        order = list(lessons().values())
        if lesson not in order[:-1]:
            return "Leave", self.leave
        following = order[order.index(lesson) + 1]
        return f"Next: {following.title}", lambda: self.start(following)

    def _to_the_list(self) -> None:
        self.leave()
        self._app.guide.turn_to("lessons")

    def tick(self) -> bool:
        if self._wanted and self._app.desk.workspace.ready:
            lesson, self._wanted = self._wanted, None
            self._begin(lesson)
            return True
        if self.player is None:
            return False
        try:
            return self.player.tick() or self.player.performing
        except UserError:
            self.player.performing = False
            raise
