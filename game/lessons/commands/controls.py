"""Commands that stand for one use of a control."""

from typing import Any

import numpy as np

from game.data.map import EDGE, map_grid
from game.errors import UserError, quoted
from game.experiment.edits import BIAS, LARGEST_HAND_WEIGHT, SetWeight, SwitchColumn
from game.experiment.settings import MAX_MAP_WIDTH, described
from game.experiment.stages import Part
from game.files.setup_string import read_setup
from game.lessons.commands.base import Command, one_of, read_numbers
from game.modes.mode_set import ModeSet
from game.net.network import MAX_WIDTH

# These open a dialog or file something, so they are left out when a lesson catches up with a jump.
_ERRANDS = ("camera", "book", "share", "save.experiment", "save.model")
ACTIONS = (
    "reset", "random", "fold", "view", "gradients", "weights", "shares", "best", "valleys",
    "pass.worst", "pass.easiest", "race.opinions", "inference.play",
    "pad.why", "pad.next", "pad.clear", *_ERRANDS,
)  # fmt: skip
_WAYPOINTS_ACROSS = 101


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
        self._name, self._before = one_of(words, ACTIONS), 0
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


class Select(Command):
    """`select` takes a layer and a neuron, from 1. Any neuron that a person selects will do."""

    def __init__(self, words: str) -> None:
        layer, neuron = read_numbers(words, 2, 1, MAX_WIDTH)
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
        layer, source, neuron = read_numbers(place, 3, 0, MAX_MAP_WIDTH)
        (number,) = read_numbers(value, 1, -LARGEST_HAND_WEIGHT, LARGEST_HAND_WEIGHT, float)
        if not layer or not neuron:
            raise UserError("layers and neurons count from 1.")
        self._edit = SetWeight(layer - 1, source - 1 if source else BIAS, neuron - 1, number)

    def is_done(self, modes: ModeSet) -> bool:
        return self._edit in modes.workspace.run.history.edits

    def finish(self, modes: ModeSet) -> None:
        if not self._edit.fits(modes.workspace.run.net.widths):
            raise UserError("The lesson sets a weight that this network does not have.")
        modes.workspace.edit(self._edit)


def _waypoint(modes: ModeSet) -> tuple[float, float]:
    if modes.workspace.run.data.schema.is_pictures:
        raise UserError("The lesson moves a waypoint, and pictures have none.")
    return modes.inference.inquiry.waypoint


class Route(Command):
    """One position moves the waypoint. More draw a route. Any move by a person will do."""

    def __init__(self, words: str) -> None:
        numbers = read_numbers(words, None, -EDGE, EDGE, float)
        if len(numbers) % 2:
            raise UserError("it needs pairs of numbers.")
        self._points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        self._before: object = None

    def begin(self, modes: ModeSet) -> None:
        self._before = _waypoint(modes)
        modes.inference.inquiry.routing = len(self._points) > 1

    def is_done(self, modes: ModeSet) -> bool:
        return _waypoint(modes) != self._before

    def finish(self, modes: ModeSet) -> None:
        inquiry, self._before = modes.inference.inquiry, None
        inquiry.waypoint = self._points[-1]
        inquiry.route = self._points if len(self._points) > 1 else ()


class Waypoint(Route):
    """`waypoint 0.35` finds a place where the class to catch has about that chance."""

    def __init__(self, words: str) -> None:
        (self._chance,) = read_numbers(words, 1, 0, 1, float)
        super().__init__("0 0")

    def finish(self, modes: ModeSet) -> None:
        self.begin(modes)
        places, task = map_grid(_WAYPOINTS_ACROSS), modes.workspace.run.data.task
        chances = modes.context.snapshot().stages_at(places).outputs[:, task.catch]
        self._points = (tuple(places[np.abs(chances - self._chance).argmin()].tolist()),)
        super().finish(modes)


class Column(Command):
    """`column off NAME` stops telling the net a column, and `column on NAME` tells it again."""

    def __init__(self, words: str) -> None:
        state, _, self._name = words.partition(" ")
        self._on = one_of(state, ("off", "on")) == "on"

    def _index(self, modes: ModeSet) -> int:
        names = [" ".join(name.split()) for name in modes.workspace.run.data.schema.names]
        if self._name not in names:
            raise UserError(f"The lesson's data has no column {quoted(self._name)}.")
        return names.index(self._name)

    def is_done(self, modes: ModeSet) -> bool:
        schema = modes.workspace.run.data.schema
        return any(
            c.name.split() == self._name.split() and c.off != self._on for c in schema.columns
        )

    def finish(self, modes: ModeSet) -> None:
        modes.workspace.edit(SwitchColumn(self._index(modes), self._on))
