"""Commands for the pad."""

import numpy as np

from game.errors import UserError, quoted
from game.lessons.commands.base import Command, read_numbers
from game.modes.mode_set import ModeSet

_LONG_ENOUGH_SECONDS, _STROKE_PLACES = 60, 100  # for any fooling to end; across the pad


def _class_of(modes: ModeSet, name: str) -> int:
    schema = modes.workspace.run.data.schema
    if not schema.is_pictures or name not in schema.task.classes:
        raise UserError(f"The lesson's data has no pictures of the class {quoted(name)}.")
    return schema.task.classes.index(name)


class _OnThePad(Command):
    """Any picture that a person puts there will do."""

    _before = 0

    def begin(self, modes: ModeSet) -> None:
        self._before = modes.selection.pad.version

    def is_done(self, modes: ModeSet) -> bool:
        pad, is_drawing = modes.selection.pad, modes.context.app.router.captor is not None
        return pad.version != self._before and pad.pixels is not None and not is_drawing


class Draw(_OnThePad):
    """`draw` takes strokes, parted by commas. Each is pairs from 0 to 100, right and down."""

    def __init__(self, words: str) -> None:
        strokes = [read_numbers(part, None, 0, _STROKE_PLACES, float) for part in words.split(",")]
        if any(len(stroke) % 2 for stroke in strokes):
            raise UserError("it needs pairs of numbers.")
        self._strokes = [np.reshape(stroke, (-1, 2)) / _STROKE_PLACES for stroke in strokes]

    def finish(self, modes: ModeSet) -> None:
        pad = modes.selection.pad
        pad.clear()
        for first, *others in map(np.ndarray.tolist, self._strokes):
            pad.begin_stroke(tuple(first))
            for place in others:
                pad.extend_stroke(tuple(place))


class Picture(_OnThePad):
    """`picture 3` shows the first held-out picture of that class that the net reads rightly."""

    def __init__(self, words: str) -> None:
        self._name = words

    def finish(self, modes: ModeSet) -> None:
        run = modes.workspace.run
        rows = np.flatnonzero(run.data.y == _class_of(modes, self._name))
        merit = 2 * run.data.held[rows] + (run.measures.answers[rows] == run.data.y[rows])
        if len(rows):
            modes.selection.pad.show_row(int(rows[merit.argmax()]))


class Fool(Command):
    def __init__(self, words: str) -> None:
        self._name = words

    def is_done(self, modes: ModeSet) -> bool:
        fooling = modes.selection.pad.fooling
        return fooling is not None and fooling.is_over

    def perform(self, modes: ModeSet) -> None:
        if modes.selection.pad.pixels is None:
            raise UserError("There is no picture on the pad to nudge.")
        if modes.selection.pad.fooling is None:
            modes.selection.pad.fool(_class_of(modes, self._name))

    def finish(self, modes: ModeSet) -> None:
        self.perform(modes)
        modes.selection.pad.tick(_LONG_ENOUGH_SECONDS)
