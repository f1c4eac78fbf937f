"""Several runs in step, alike in all but one ingredient."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from game.data.schema import Task
from game.errors import UserError
from game.experiment.architecture import widths_for
from game.experiment.line_ups import FEWEST, MOST, Entrant, Ingredient, ingredient_for, seeds
from game.experiment.measures import measure
from game.experiment.playback import Pace, Playback
from game.experiment.run import Run

LONGEST = 20_000  # epochs
OPINIONS = 16
_SEEK_SECONDS, _GRACE_SECONDS = 0.03, 0.002


class Runner:
    def __init__(self, number: int, name: str, run: Run) -> None:
        self.number, self.name, self.run = number, name, run
        run.history.most_bytes //= OPINIONS  # so that all of them take the room of one
        self.losses = np.full(LONGEST + 1, np.nan)  # on the race's common measure
        self.best_quality = np.zeros(LONGEST + 1)  # so far

    def record(self, mixed_losses: bool) -> None:
        run = self.run
        tally = (
            measure(run.learner, run.threshold, run.data.task.losses[0])
            if mixed_losses
            else run.measures
        ).training
        self.losses[run.epoch] = tally.loss
        self.best_quality[run.epoch] = max(
            tally.quality or 0, self.best_quality[max(0, run.epoch - 1)]
        )

    def reached(self, target: float) -> int | None:
        """The first epoch, up to where it stands, with at least this quality."""
        epoch = int(np.searchsorted(self.best_quality[: self.run.epoch + 1], target - 1e-9))
        return epoch if epoch <= self.run.epoch else None


class Race(Playback):
    def __init__(self, base: Run, entrants: Sequence[Entrant], pace: Pace) -> None:
        super().__init__(pace)
        start = base.learner.twin()
        start.restore(base.history.checkpoints[0])
        self.runners = []
        for number, (name, values) in enumerate(entrants, 1):
            settings = base.settings.changed(values)
            shared = (
                widths_for(settings, base.data.schema) == base.net.widths and "start" not in values
            )
            run = Run(settings, base.data, start.net.parameters() if shared else None)
            run.learner.borrow(start)
            self.runners.append(Runner(number, name, run))
        everyone = [runner.run.settings for runner in self.runners]
        self.mixed_losses = len({settings.loss for settings in everyone}) > 1
        self.shares_terrain = len({(s.hidden, s.activation, s.loss) for s in everyone}) == 1
        self.epoch = self.end = 0
        self._catching_up = False
        self._in_mid_epoch = False  # some runners have done the next one, and time ran out
        for runner in self.runners:
            runner.record(self.mixed_losses)

    def is_out(self, runner: Runner) -> bool:
        return runner.run.diverged and self.epoch > runner.run.end

    def ranking(self, target: float) -> list[Runner]:
        def rank(runner: Runner) -> tuple[bool, float, float]:
            reached = runner.reached(target)
            return (
                self.is_out(runner),
                math.inf if reached is None else reached,
                runner.losses[runner.run.epoch],
            )

        return sorted(self.runners, key=rank)

    def work(self, seconds: float, deadline: float) -> bool:
        """Returns whether anything moved."""
        moving = self.playing or self._catching_up or self._in_mid_epoch
        if self._catching_up:
            self._stand_at(self.epoch)
        elif self._in_mid_epoch:
            self.pace.idle(seconds)
            self.within(deadline, partial(self.advance, 1))
        elif self.playing:
            self.within(deadline, partial(self.advance, self.epochs_due(seconds, self.epoch)))
        return moving

    def advance(self, epochs: int, deadline: float = math.inf) -> None:
        """A race has no edits, so running on from an earlier epoch just replays it."""
        goal = self.epoch + epochs
        while self.epoch < goal and time.perf_counter() < deadline:
            running = [r for r in self.runners if not (r.run.diverged and r.run.end <= self.epoch)]
            if self.epoch >= self.end and (not running or self.epoch == LONGEST):
                self.pause()
                return
            self._in_mid_epoch, epoch = True, self.epoch + 1
            for runner in running:
                if runner.run.epoch < epoch and time.perf_counter() >= deadline + _GRACE_SECONDS:
                    return
                runner.run.seek(epoch)
                if runner.run.epoch < epoch and runner.run.train(1):
                    runner.record(self.mixed_losses)
            self._in_mid_epoch, self.epoch = False, epoch
            self.end = max(self.end, self.epoch)
            self.pause_at_stop(self.epoch)

    def seek(self, epoch: int) -> None:
        self.pause()
        self._stand_at(max(0, min(epoch, self.end)))

    def _stand_at(self, epoch: int) -> None:
        self._in_mid_epoch = False
        self.epoch, deadline = epoch, time.perf_counter() + _SEEK_SECONDS
        arrived = [runner.run.seek(epoch, deadline) for runner in self.runners]
        self._catching_up = not all(arrived)


class RaceSetup:
    """The line-up that has been chosen, and its race. A change to either side starts a new one."""

    def __init__(self, leaving: Callable[[Run], object]) -> None:
        """`leaving` is shown the leader of each race that is about to be dropped."""
        self._leaving = leaving
        self._race: tuple[object, Race] | None = None
        self.clear()

    def clear(self) -> None:
        self.start_again()
        self.vary("opt")
        self.target = 0.95
        self.pace = Pace()

    @property
    def leader(self) -> Run | None:
        """Of the latest race, if it has begun."""
        race = self._race[1] if self._race else None
        return race.ranking(self.target)[0].run if race and race.end else None

    def vary(self, ingredient: str) -> None:
        self.ingredient, self.opinions = ingredient, False
        self._chosen: tuple[Ingredient, tuple[int, ...]] | None = None

    def chosen(self, task: Task) -> tuple[int, ...]:
        ingredient = ingredient_for(self.ingredient, task)
        if self._chosen and self._chosen[0] is ingredient:
            return self._chosen[1]
        return ingredient.line_up

    def toggle(self, entrant: int, task: Task) -> None:
        chosen = tuple(sorted({*self.chosen(task)} ^ {entrant}))
        if not FEWEST <= len(chosen) <= MOST:
            raise UserError(f"A race has {FEWEST} to {MOST} runners.")
        self._chosen = (ingredient_for(self.ingredient, task), chosen)

    def race_on(self, base: Run) -> Race:
        task = base.data.task
        key = (
            base.data,
            base.settings,
            base.history.checkpoints[0],
            self.ingredient,
            self.chosen(task),
            self.opinions,
        )
        if self._race is None or self._race[0] != key:
            self.start_again()
            entrants = [
                ingredient_for(self.ingredient, task).entrants[n] for n in self.chosen(task)
            ]
            self._race = (
                key,
                Race(base, seeds(OPINIONS) if self.opinions else entrants, self.pace),
            )
        return self._race[1]

    def keep_leader(self) -> None:
        if leader := self.leader:
            self._leaving(leader)

    def start_again(self) -> None:
        self.keep_leader()
        self._race = None
