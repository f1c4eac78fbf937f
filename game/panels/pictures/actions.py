"""The pad's keys, which work in every mode that shows it."""

from collections.abc import Callable
from functools import partial

from game.panels.context import Context


def add_pad_actions(context: Context, shows_pad: Callable[[], bool]) -> None:
    pad = context.selection.pad

    def is_there() -> bool:
        return context.run.data.schema.is_pictures and shows_pad()

    def has_picture() -> bool:
        return is_there() and pad.pixels is not None

    def has_rows() -> bool:
        return is_there() and len(context.run.data) > 0

    add = partial(context.actions.add, group="Pictures")
    add("pad.next", "The next held-out picture", partial(pad.step, 1), "k", enabled=has_rows)
    add("pad.previous", "The one before", partial(pad.step, -1), "j", enabled=has_rows)
    add(
        "pad.why", "Which pixels argue for the answer", pad.toggle_explaining, "y", enabled=is_there
    )
    add("pad.clear", "Clear the pad", pad.clear, "delete", "backspace", enabled=has_picture)
