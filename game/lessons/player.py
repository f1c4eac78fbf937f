"""Plays one lesson on a set of modes."""

from game.engine.motion import Memo
from game.lessons.checks import QUOTE, Check
from game.lessons.commands import Command, read_command
from game.lessons.facts import FACTS, Moment, spoken
from game.lessons.lesson import Lesson, LessonStep
from game.modes.mode_set import ModeSet

OTHER_WAY = "Your run has gone its own way. Go back a step to see the lesson's."


class LessonPlayer:
    def __init__(self, modes: ModeSet, lesson: Lesson, seed: int) -> None:
        self._modes, self.lesson, self._seed = modes, lesson, seed
        self.index = self._entered_at = 0
        self.done = self.performing = False
        self.held: bool | None = None  # whether the step's claim held when the step was done
        self.outcome = ""
        self._waiting: list[Command] = []
        self._remembered: dict[str, Moment] = {}
        self._words: Memo[str] = Memo()

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def words(self) -> str:
        return self._words.get(
            (self.index, self._modes.workspace.run.version), lambda: self._filled(self.step.say)
        )

    @property
    def target(self) -> str:
        """The control to ring. It moves on as the step's commands are done."""
        if self.done:
            return "" if self.step.do else self.step.point
        control = self._waiting[0].control(self._modes) if self._waiting else ""
        return control or self.step.point

    @property
    def remark(self) -> str:
        """The outcome, or a hint for one who trains before the step is set up."""
        run = self._modes.workspace.run
        if self._waiting and not self.performing and run.epoch not in (0, self._entered_at):
            return self._waiting[0].hint(self._modes)
        return self.outcome

    def _lookup(self, name: str) -> float | None:
        moment, _, fact = name.rpartition(".")
        if moment:
            return FACTS[fact](self._remembered[moment]) if moment in self._remembered else None
        return FACTS[fact](Moment(self._modes, next(reversed(self._remembered.values()), None)))

    def _filled(self, text: str) -> str:
        return QUOTE.sub(lambda name: spoken(name[1], self._lookup(name[1])), text)

    def _holds(self, check: str) -> bool:
        return Check(check, [step.remember or "" for step in self.lesson.steps]).holds(self._lookup)

    def jump(self, index: int) -> None:
        """Starts again, and does every step before this one at once."""
        modes = self._modes
        modes.switch("train")
        modes.workspace.start_over(self.lesson.run_on(self._seed))
        modes.selection.select(None)
        modes.layout.reset_switches()
        modes.race.setup.clear()
        modes.inference.inquiry.clear()
        self._remembered.clear()
        for command in map(read_command, self.lesson.prepare):
            if not command.is_errand:
                command.finish(modes)
        modes.workspace.undos.clear()
        for earlier in range(index):
            self._enter(earlier)
            self.finish(errands=False)
        self._enter(index)

    def _enter(self, index: int) -> None:
        modes, step = self._modes, self.lesson.steps[index]
        modes.switch(step.mode)
        self.index, self.held, self.outcome = index, None, ""
        self.done = self.performing = False
        modes.layout.shrink()
        self._entered_at = modes.workspace.run.epoch
        if step.tab != "inspector" and modes.selection.fold is None:
            modes.selection.select(None)
        if step.tab:
            modes.current.bring(step.tab)
        self._waiting = [read_command(text) for text in step.do]
        for command in self._waiting:
            command.begin(modes)
        self.tick()

    def tick(self) -> bool:
        """Returns whether the step has just been done."""
        modes = self._modes
        if self.done:
            return False
        while self._waiting:
            if not self._waiting[0].is_done(modes):
                self._waiting[0].watch(modes)
                if self.performing:
                    self._waiting[0].perform(modes)
                if not self._waiting[0].is_done(modes):
                    break
            self._waiting.pop(0)
        reached = self._holds(self.step.until) if self.step.until else not self._waiting
        if reached:
            self._conclude()
        return self.done

    def finish(self, errands: bool = True) -> None:
        for command in self._waiting:
            if not command.is_done(self._modes) and (errands or not command.is_errand):
                command.finish(self._modes)
        if not self.done:
            self._conclude()

    def _conclude(self) -> None:
        step, modes = self.step, self._modes
        self.done, self.performing, self._waiting = True, False, []
        self.release()
        if step.claim:
            self.held = self._holds(step.claim.check)
            self.outcome = self._filled(step.claim.text) if self.held else OTHER_WAY
        if step.remember:
            self._remembered[step.remember] = Moment(modes, None, keep=True)

    def release(self) -> None:
        """Lets training run on past the step's epoch."""
        modes = self._modes
        modes.workspace.stop_at = modes.single_pass.player.stop_at = None
        if modes.current.name == "race" and modes.workspace.run.can_train:
            modes.race.race.stop_at = None

    def next(self) -> None:
        self.finish(errands=False)
        if not self.is_last:
            self._enter(self.index + 1)

    def previous(self) -> None:
        self.jump(max(0, self.index - 1))
