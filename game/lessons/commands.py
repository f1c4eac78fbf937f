"""What a lesson's step can do. Each command also knows when a person has done it themselves."""

from collections.abc import Callable
from typing import Any

from game.data.map import EDGE
from game.errors import UserError, quoted
from game.experiment.edits import BIAS, LARGEST_HAND_WEIGHT, SetWeight
from game.experiment.line_ups import INGREDIENTS
from game.experiment.pass_steps import PHASES
from game.experiment.playback import SPEEDS, WALK_SPEEDS, Playback
from game.experiment.race import LONGEST
from game.experiment.settings import MAX_MAP_WIDTH, described
from game.experiment.stages import Part
from game.files.setup_string import read_setup
from game.modes.mode_set import ModeSet

# These open a dialog or file something, so they are left out when a lesson catches up with a jump.
_ERRANDS = ("camera", "book", "share", "save.experiment", "save.model")
ACTIONS = (
    "reset",
    "random",
    "fold",
    "view",
    "gradients",
    "pass.worst",
    "pass.easiest",
    "race.opinions",
    "inference.play",
    *_ERRANDS,
)
_WATCHING_SECONDS = 7
_SLOWEST_SPEED = 30


class Command:
    is_errand = False

    def begin(self, modes: ModeSet) -> None:
        """Notes how things stand when the step comes up."""

    def is_done(self, modes: ModeSet) -> bool:
        raise NotImplementedError

    def finish(self, modes: ModeSet) -> None:
        """Does it at once."""
        raise NotImplementedError

    def perform(self, modes: ModeSet) -> None:
        """Does it for all to watch. It is called each tick until it is done."""
        self.finish(modes)

    def control(self, modes: ModeSet) -> str:
        """Returns the id of the control that a person would use next, if it is known."""
        return ""

    def hint(self, modes: ModeSet) -> str:
        """Returns what is still to do, for a person who has gone on without it."""
        return ""

    def watch(self, modes: ModeSet) -> None:
        """Keeps watch, each tick, while the command waits to be done."""


def _numbers(words: str, count: int | None, low: float, high: float, kind: type = int) -> list[Any]:
    """Reads `count` numbers within a range, or with None any number of them."""
    try:
        numbers = [kind(word) for word in words.replace("−", "-").split()]
    except ValueError:
        numbers = []
    enough = len(numbers) == count if count else bool(numbers)
    if not enough or not all(low <= n <= high for n in numbers):
        if count == 1:
            raise UserError(f"it needs 1 number from {low:g} to {high:g}.")
        if count is None:
            raise UserError(f"it needs some numbers from {low:g} to {high:g}.")
        raise UserError(f"it needs {count} numbers from {low:g} to {high:g}.")
    return numbers


def _one_of(word: str, allowed: Any) -> str:
    if word not in allowed:
        raise UserError(f"it needs one of {', '.join(allowed)}.")
    return word


class Set(Command):
    def __init__(self, words: str) -> None:
        self.values = read_setup(words)

    def is_done(self, modes: ModeSet) -> bool:
        return not self._missing(modes)

    def finish(self, modes: ModeSet) -> None:
        modes.workspace.change(self.values)

    def _missing(self, modes: ModeSet) -> dict[str, Any]:
        settings = modes.workspace.run.settings
        return {key: value for key, value in self.values.items() if settings.get(key) != value}

    def control(self, modes: ModeSet) -> str:
        now, wanted = modes.workspace.run.settings.hidden, self._missing(modes).get("h")
        if wanted is None:
            return ""
        differing = [n for n, (a, b) in enumerate(zip(now, wanted, strict=False), 1) if a != b]
        if differing:
            return f"layer.{differing[0]}"
        return "layer.add" if len(wanted) > len(now) else f"layer.{len(now)}"

    def hint(self, modes: ModeSet) -> str:
        return f"Still to set. {described(self._missing(modes))}"


class Press(Command):
    def __init__(self, words: str) -> None:
        self._name, self._before = _one_of(words, ACTIONS), 0
        self.is_errand = words in _ERRANDS

    def begin(self, modes: ModeSet) -> None:
        self._before = modes.actions.uses[self._name]

    def control(self, modes: ModeSet) -> str:
        return self._name if self._name in ("reset", "book") else ""

    def is_done(self, modes: ModeSet) -> bool:
        return modes.actions.uses[self._name] > self._before

    def finish(self, modes: ModeSet) -> None:
        if modes.actions[self._name].enabled():
            modes.actions[self._name].run()


class Train(Command):
    """Training pauses at the epoch named, so that what a lesson says of it is true."""

    def __init__(self, words: str) -> None:
        (self._epoch,) = _numbers(words, 1, 1, LONGEST)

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
        needed = max(_SLOWEST_SPEED, self._epoch / _WATCHING_SECONDS)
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
        self._ingredient = _one_of(words, INGREDIENTS)

    def is_done(self, modes: ModeSet) -> bool:
        return modes.race.setup.ingredient == self._ingredient and not modes.race.setup.opinions

    def finish(self, modes: ModeSet) -> None:
        modes.race.setup.vary(self._ingredient)


class Phase(Command):
    """`phase forward` goes to the end of that phase, and is done once that is on screen."""

    def __init__(self, words: str) -> None:
        self._phase = _one_of(words, PHASES)

    def _goal(self, modes: ModeSet) -> int:
        steps = modes.single_pass.player.steps
        return max(n for n, step in enumerate(steps) if step.phase == self._phase)

    def is_done(self, modes: ModeSet) -> bool:
        return modes.single_pass.player.index >= self._goal(modes)

    def perform(self, modes: ModeSet) -> None:
        player = modes.single_pass.player
        player.pause()
        if player.step.phase != self._phase:
            player.go_to_phase(self._phase)
        elif player.progress >= 1:
            player.forward()

    def finish(self, modes: ModeSet) -> None:
        modes.single_pass.player.pause()
        modes.single_pass.player.go_to(self._goal(modes))


class Select(Command):
    """`select` takes a layer and a neuron, from 1. Any neuron that a person selects will do."""

    def __init__(self, words: str) -> None:
        layer, neuron = _numbers(words, 2, 1, MAX_MAP_WIDTH)
        self._part = Part("neuron", 2 * layer, neuron - 1)

    def is_done(self, modes: ModeSet) -> bool:
        return modes.selection.part is not None and modes.selection.part.kind == "neuron"

    def finish(self, modes: ModeSet) -> None:
        if not self._part.fits(modes.selection.shape):
            raise UserError("The lesson selects a neuron that this network does not have.")
        modes.selection.select(self._part)


class Weight(Command):
    """`weight` takes a layer, an input (0 for the bias), a neuron and a value."""

    def __init__(self, words: str) -> None:
        place, _, value = words.rpartition(" ")
        layer, source, neuron = _numbers(place, 3, 0, MAX_MAP_WIDTH)
        (number,) = _numbers(value, 1, -LARGEST_HAND_WEIGHT, LARGEST_HAND_WEIGHT, float)
        if not layer or not neuron:
            raise UserError("layers and neurons count from 1.")
        self._edit = SetWeight(layer - 1, source - 1 if source else BIAS, neuron - 1, number)

    def is_done(self, modes: ModeSet) -> bool:
        return self._edit in modes.workspace.run.history.edits

    def finish(self, modes: ModeSet) -> None:
        if not self._edit.fits(modes.workspace.run.net.widths):
            raise UserError("The lesson sets a weight that this network does not have.")
        modes.workspace.edit(self._edit)


class Route(Command):
    """One position moves the waypoint. More draw a route. Any move by a person will do."""

    def __init__(self, words: str) -> None:
        numbers = _numbers(words, None, -EDGE, EDGE, float)
        if len(numbers) % 2:
            raise UserError("it needs pairs of numbers.")
        self._points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        self._before: object = None

    def begin(self, modes: ModeSet) -> None:
        self._before = modes.inference.inquiry.waypoint
        modes.inference.inquiry.routing = len(self._points) > 1

    def is_done(self, modes: ModeSet) -> bool:
        return modes.inference.inquiry.waypoint != self._before

    def finish(self, modes: ModeSet) -> None:
        inquiry, self._before = modes.inference.inquiry, None
        inquiry.waypoint = self._points[-1]
        inquiry.route = self._points if len(self._points) > 1 else ()


COMMANDS: dict[str, Callable[[str], Command]] = {
    "set": Set, "press": Press, "train": Train, "passes": Passes, "race": RunRace, "vary": Vary,
    "phase": Phase, "select": Select, "weight": Weight, "route": Route,
}  # fmt: skip
NEEDS_MODE = {
    "passes": "pass",
    "phase": "pass",
    "race": "race",
    "vary": "race",
    "route": "inference",
}


def read_command(text: str) -> Command:
    word, _, rest = " ".join(text.split()).partition(" ")
    if word not in COMMANDS:
        raise UserError(
            f"there is no command {quoted(word)}. The commands are {', '.join(COMMANDS)}."
        )
    try:
        return COMMANDS[word](rest)
    except UserError as error:
        raise UserError(f"in {quoted(text)}: {error}") from None
