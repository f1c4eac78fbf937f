"""Starts lessons, takes a clicker through them, and asks what to do at their end."""

from collections.abc import Callable

from game.app.guide import Guide
from game.app.workspaces import Workspaces
from game.engine.router import Router
from game.errors import UserError
from game.experiment.lineage import is_blank
from game.lessons.course import Course
from game.lessons.lesson import Lesson, lessons
from game.lessons.player import LessonPlayer
from game.widgets.dialog import Message

_DIALS = ("set.", "layer.", "more")  # how the ids on the panel of dials begin


class LessonLauncher:
    def __init__(self, workspaces: Workspaces, guide: Guide, router: Router) -> None:
        self._workspaces, self._guide, self._router = workspaces, guide, router
        self._wanted: tuple[Course | None, int, Lesson] | None = None  # until the kernels are ready
        self._course: Course | None = None
        self.part = 0  # of the course
        self._announced: object = None  # the latest step with a control to point at
        self._looking_for_target = False

    @property
    def player(self) -> LessonPlayer | None:
        return self._workspaces.lesson

    @property
    def course(self) -> Course | None:
        return self._course if self.player else None

    @property
    def has_next_part(self) -> bool:
        return self.course is not None and self.part + 1 < len(self.course.parts)

    def start(self, chosen: Lesson | Course) -> None:
        self._wanted = (
            (chosen, 0, chosen.parts[0]) if isinstance(chosen, Course) else (None, 0, chosen)
        )

    def go_to_part(self, part: int) -> None:
        if course := self.course:
            self._workspaces.begin_lesson(course.parts[part])
            self.part = part

    @property
    def can_go_back(self) -> bool:
        return self.player is not None and (self.player.can_go_back or self.part > 0)

    def go_back(self) -> None:
        if self.player and (self.player.can_go_back or not self.part):
            self.player.previous()
        elif course := self.course:
            self.go_to_part(self.part - 1)
            if self.player:
                self.player.jump(len(course.parts[self.part].steps) - 1)

    def leave(self) -> None:
        self._workspaces.leave_lesson()

    @property
    def target(self) -> str:
        """The control to ring: the step's own, or the menu or drawer that holds it."""
        control = self.player.target if self.player else ""
        if not control or self._router.find(control):
            return control
        if self._router.find(f"tab.{control}"):
            return f"tab.{control}"
        if control in ("book", "share", "files"):
            return "menu"
        if control.startswith(_DIALS) and self._workspaces.modes.context.presenting:
            return "dials"
        return control

    def _uncover_target(self, player: LessonPlayer) -> bool:
        """A step's first frame shows if its dial is behind a tab. The next tick turns to it."""
        if player.target and self._announced != (player, player.index):
            self._announced, self._looking_for_target = (player, player.index), True
            return True
        looking, self._looking_for_target = self._looking_for_target, False
        if looking and self.target.startswith(_DIALS) and not self._router.find(self.target):
            self._workspaces.modes.layout.show_tab("controls")
            return True
        return False

    def ask_to_leave(self) -> None:
        if is_blank(self._workspaces.worked_on):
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
        self._router.open(Message("leaving", "Keep this lesson's net?", words, answers, 760))

    def _leave_with_net(self) -> None:
        self._workspaces.swap_in(
            self._workspaces.worked_on.carried_on(), "Net kept from the lesson"
        )

    def click(self, forward: bool) -> None:
        """A clicker does the step, then hurries it, then goes on."""
        player = self.player
        if player is None:
            return
        ending = self._router.find("finished")
        self._router.close_all()
        if forward and ending and not self.course:
            self._after(player.lesson)[1]()
            return
        if ending and not forward:
            return
        if not forward:
            self.go_back()
        elif player.done:
            self.go_on()
        else:
            player.advance()

    def go_on(self) -> None:
        if self.player and self.player.is_last and self.has_next_part:
            self.go_to_part(self.part + 1)
        elif self.player and self.player.is_last:
            self.player.finish(errands=False)
            label, onward = self._after(self.player.lesson)
            answers = {label: onward, "All lessons": self._to_the_list}
            words = "Leaving gives you back the experiment that you had."
            if not is_blank(self._workspaces.worked_on):
                answers["Keep this net"] = self._leave_with_net
                words += " Or keep this lesson's net, and go on with it."
            answers["Leave"] = self.leave
            title = (
                "That is the end of this course"
                if self.course
                else "That is the end of this lesson"
            )
            self._router.open(Message("finished", title, words, list(answers.items()), 900))
        elif self.player:
            self.player.next()

    def _after(self, lesson: Lesson) -> tuple[str, Callable[[], object]]:
        order = list(lessons().values())
        if self.course or lesson not in order[:-1]:
            return "Leave", self.leave
        following = order[order.index(lesson) + 1]
        return f"Next: {following.title}", lambda: self.start(following)

    def _to_the_list(self) -> None:
        self.leave()
        self._guide.turn_to("lessons")

    def tick(self) -> bool:
        if self._wanted and self._workspaces.current.ready:
            (self._course, self.part, lesson), self._wanted = self._wanted, None
            self._guide.close()
            self._workspaces.begin_lesson(lesson)
            return True
        if self.player is None:
            return False
        try:
            changed = self.player.tick() or self.player.performing
        except UserError:
            self.player.performing = False
            raise
        return self._uncover_target(self.player) or changed
