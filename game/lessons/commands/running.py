"""Commands that run something on: training, passes and races."""

from game.errors import UserError
from game.experiment.line_ups import INGREDIENTS
from game.experiment.pass_steps import PHASES, PassStep, find_step
from game.experiment.playback import SPEEDS, WALK_SPEEDS, Playback, speed_for
from game.experiment.race import LONGEST
from game.lessons.commands.base import Command, one_of, read_numbers
from game.modes.mode_set import ModeSet
from game.net.network import MAX_HIDDEN_LAYERS

_WATCHING_SECONDS = 7
_SLOWEST_SPEED = 30


class Train(Command):
    """Training pauses at the epoch named, so that what a lesson says of it is true."""

    def __init__(self, words: str) -> None:
        (self._epoch,) = read_numbers(words, 1, 1, LONGEST)

    def is_done(self, modes: ModeSet) -> bool:
        run = modes.workspace.run
        return run.epoch >= self._epoch or run.diverged or not run.can_train

    def playback(self, modes: ModeSet) -> Playback:
        return modes.workspace

    def watch(self, modes: ModeSet) -> None:
        self.playback(modes).stop_at = self._epoch

    def control(self, modes: ModeSet) -> str:
        return "play" if modes.current.name == "train" else f"{modes.current.name}.play"

    def begin(self, modes: ModeSet) -> None:
        slowest = min(_SLOWEST_SPEED, speed_for(modes.workspace.run.data))
        needed = max(slowest, self._epoch / _WATCHING_SECONDS)
        modes.workspace.pace.speed = next(speed for speed in SPEEDS if speed >= needed)

    def perform(self, modes: ModeSet) -> None:
        if modes.current.name == "train":
            modes.workspace.playing = True
        else:
            self.finish(modes)

    def finish(self, modes: ModeSet) -> None:
        modes.workspace.pause()
        modes.workspace.train(self._epoch - modes.workspace.run.epoch)


class Passes(Train):
    def begin(self, modes: ModeSet) -> None:
        modes.single_pass.player.pace.speed = WALK_SPEEDS[-1]

    def playback(self, modes: ModeSet) -> Playback:
        return modes.single_pass.player

    def perform(self, modes: ModeSet) -> None:
        modes.single_pass.player.playing = True

    def finish(self, modes: ModeSet) -> None:
        modes.single_pass.player.pause()
        while not self.is_done(modes):
            modes.single_pass.player.forward()


class RunRace(Train):
    def is_done(self, modes: ModeSet) -> bool:
        if not modes.workspace.run.can_train:
            return True
        race = modes.race.race
        return race.epoch >= self._epoch or all(runner.run.diverged for runner in race.runners)

    def playback(self, modes: ModeSet) -> Playback:
        return modes.race.race

    def perform(self, modes: ModeSet) -> None:
        modes.race.race.playing = True

    def finish(self, modes: ModeSet) -> None:
        modes.race.race.pause()
        modes.race.race.advance(self._epoch - modes.race.race.epoch)


class Vary(Command):
    def __init__(self, words: str) -> None:
        self._ingredient = one_of(words, INGREDIENTS)

    def is_done(self, modes: ModeSet) -> bool:
        return modes.race.setup.ingredient == self._ingredient and not modes.race.setup.opinions

    def finish(self, modes: ModeSet) -> None:
        modes.race.setup.vary(self._ingredient)


class Phase(Command):
    """`phase forward` goes to the end of that phase, and is done once that is on screen."""

    is_stepwise = True

    def __init__(self, words: str) -> None:
        self._phase = one_of(words, PHASES)

    def goal(self, steps: list[PassStep]) -> int:
        return max(n for n, step in enumerate(steps) if step.phase == self._phase)

    def is_done(self, modes: ModeSet) -> bool:
        return modes.single_pass.player.index >= self.goal(modes.single_pass.player.steps)

    def perform(self, modes: ModeSet) -> None:
        player = modes.single_pass.player
        player.pause()
        first = [step.phase for step in player.steps].index(self._phase)
        player.go_to(max(first, player.index + 1))

    def finish(self, modes: ModeSet) -> None:
        player = modes.single_pass.player
        player.pause()
        player.go_to(self.goal(player.steps))


class Stage(Phase):
    """`stage gradient 2` goes to one stage of one layer, through every stage on the way."""

    def __init__(self, words: str) -> None:
        kind, _, layer = words.partition(" ")
        self._kind = one_of(kind, [kind for kinds in PHASES.values() for kind in kinds])
        self._layer = read_numbers(layer, 1, 1, MAX_HIDDEN_LAYERS + 1)[0] - 1 if layer else None

    def goal(self, steps: list[PassStep]) -> int:
        if (index := find_step(steps, self._kind, self._layer)) is None:
            raise UserError("The lesson goes to a stage that this network does not have.")
        return index

    def perform(self, modes: ModeSet) -> None:
        modes.single_pass.player.pause()
        modes.single_pass.player.forward()
