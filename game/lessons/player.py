"""Plays one lesson on a set of modes."""

from collections.abc import Sequence

from game.engine.motion import Memo
from game.errors import UserError
from game.lessons.checks import QUOTE, Check
from game.lessons.commands import Command, read_command
from game.lessons.facts import FACTS, LABELS, PRINTED_AT, Moment, homes_of, spoken
from game.lessons.lesson import Lesson, LessonStep
from game.modes.mode_set import ModeSet
from game.widgets.figures import typed_number

OTHER_WAY = "Your run has gone its own way. Go back a step to see the lesson's."
_PANELS_OF_CONTROLS = {"fold": "filmstrip", "gradients": "network"}
_NEAR_ENOUGH = 0.01  # of the answer


class LessonPlayer:
    def __init__(self, modes: ModeSet, lesson: Lesson, seed: int) -> None:
        self._modes, self.lesson, self._seed = modes, lesson, seed
        self.index = self._entered_at = 0
        self.done = self.performing = False
        self.held: bool | None = None  # whether the step's claim held when the step was done
        self.outcome = self.answer = ""  # they are written when the step is done
        self.guess = ""  # at the step's question
        self._stages = 0  # of a pass, shown by the clicker in this step
        self._concluded_at: tuple[int, int] | None = None  # the latest step's epoch, and its stage
        self._waiting: list[Command] = []
        self._remembered: dict[str, Moment] = {}
        self._words, self._question = Memo[str](), Memo[str]()

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def words(self) -> str:
        return self._words.get(self.moment, lambda: self.filled(self.step.say))

    @property
    def question(self) -> str:
        ask = self.step.ask
        return self._question.get(self.moment, lambda: self.filled(ask.text) if ask else "")

    @property
    def moment(self) -> object:
        """Changes whenever a figure may have."""
        modes = self._modes
        return self.index, self.done, modes.workspace.run.version, modes.workspace.traced

    @property
    def is_stepwise(self) -> bool:
        return any(command.is_stepwise for command in self._waiting[:1])

    @property
    def is_right(self) -> bool | None:
        """None until there is both a guess and an answer."""
        if not (self.guess and self.answer and self.step.ask):
            return None
        if self.step.ask.choices:
            return self.guess == self.answer
        try:
            guess, answer = typed_number(self.guess), typed_number(self.answer.replace(",", ""))
        except UserError:
            return False
        return abs(guess - answer) <= _NEAR_ENOUGH * abs(answer)

    @property
    def labelled(self) -> list[str]:
        """The figures that the step needs and that no panel prints."""
        if self.step.ask and not self.done:
            return []
        stage = self._modes.single_pass.player.step.kind

        def is_needed(fact: str) -> bool:
            return fact not in PRINTED_AT or (self.done and stage not in PRINTED_AT[fact])

        return [f for f in self.lesson.quoted_in(self.index) if f in LABELS and is_needed(f)]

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
        earlier = [m for name, m in self._remembered.items() if name != self.step.remember]
        return FACTS[fact](Moment(self._modes, earlier[-1] if earlier else None))

    def filled(self, text: str) -> str:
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
        modes.selection.pad.clear()
        modes.selection.pad.explains = False
        modes.fly.choosing = True
        self._remembered.clear()
        self._concluded_at = None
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
        self.index, self.held, self._stages = index, None, 0
        self.outcome = self.answer = self.guess = ""
        self.done = self.performing = False
        modes.layout.shrink()
        self._entered_at = modes.workspace.run.epoch
        if step.tab != "inspector" and modes.selection.fold is None:
            modes.selection.select(None)
        self._bring_panels()
        epoch, stage = self._concluded_at or (None, 0)
        if step.ask and step.mode == "pass" and epoch == modes.workspace.run.epoch:
            modes.single_pass.player.go_to(stage)  # one who has stepped ahead is still asked
            modes.single_pass.player.progress = 1.0
        self._waiting = [read_command(text) for text in step.do]
        for command in self._waiting:
            command.begin(modes)
        self.tick()

    def _bring_panels(self) -> None:
        """The presenter layout shows what the step is about, and nothing else."""
        mode, step = self._modes.current, self.step
        pointed = _PANELS_OF_CONTROLS.get(step.point, step.point.partition(".")[0])
        subject = (
            [pointed] if pointed in mode.panels else [mode.usual[0], step.tab or mode.usual[1]]
        )
        homes = [home for fact in self.lesson.quoted_in(self.index) for home in homes_of(fact)]
        named: Sequence[str] = step.show or [*subject, *homes]
        wanted = [name for name in named if name in mode.panels]
        wanted = [*dict.fromkeys(reversed(wanted))][:2][::-1]
        for panel in (*wanted, step.tab):
            if panel and panel != "map":
                self._modes.layout.show_tab(panel)
        self._modes.layout.presented[mode.name] = wanted or mode.usual

    def advance(self) -> None:
        """One press of a clicker starts the step, or shows its next stage, or hurries it."""
        if self.performing:
            self.finish()
        else:
            self.performing = True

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
                    if self.is_stepwise:
                        self.performing, self._stages = False, self._stages + 1
                if not self._waiting[0].is_done(modes):
                    break
            self._waiting.pop(0)
        step = self.step
        is_only_asking = step.ask and not step.do and not self.performing
        if self._holds(step.until) if step.until else not (self._waiting or is_only_asking):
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
        stage = (modes.workspace.run.epoch, modes.single_pass.player.index)
        self._concluded_at = stage if step.mode == "pass" else None
        if step.claim:
            self.held = self._holds(step.claim.check)
            self.outcome = self.filled(step.claim.text) if self.held else OTHER_WAY
        if step.ask and self.held is not False:
            self.answer = self.filled(step.ask.answer_text)
            self.outcome = f"{self.outcome} {self.filled(step.ask.why or '')}".strip()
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

    @property
    def can_go_back(self) -> bool:
        return bool(self.index or self._stages)

    def previous(self) -> None:
        """Takes back one stage of a pass, or else goes to the step before."""
        stages = self._stages
        self.jump(self.index if stages else max(0, self.index - 1))
        for _ in range(stages - 1):
            self.advance()
            self.tick()
