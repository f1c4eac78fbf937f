"""What every command of a lesson has, and how its words are read."""

from typing import Any

from game.errors import UserError
from game.modes.mode_set import ModeSet


class Command:
    is_errand = False
    is_stepwise = False  # each press of a clicker performs one more stage of it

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


def read_numbers(
    words: str, count: int | None, low: float, high: float, kind: type = int
) -> list[Any]:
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


def one_of(word: str, allowed: Any) -> str:
    if word not in allowed:
        raise UserError(f"it needs one of {', '.join(allowed)}.")
    return word
