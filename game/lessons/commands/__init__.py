"""What a lesson's step can do. Each command also knows when a person has done it themselves."""

from collections.abc import Callable

from game.errors import UserError, quoted
from game.lessons.commands.base import Command
from game.lessons.commands.controls import Column, Press, Route, Select, Set, Waypoint, Weight
from game.lessons.commands.flying import Mission, Play
from game.lessons.commands.pictures import Draw, Fool, Picture
from game.lessons.commands.running import Passes, Phase, RunRace, Stage, Train, Vary

COMMANDS: dict[str, Callable[[str], Command]] = {
    "set": Set, "press": Press, "train": Train, "passes": Passes, "race": RunRace, "vary": Vary,
    "phase": Phase, "stage": Stage, "select": Select, "weight": Weight, "route": Route,
    "waypoint": Waypoint, "column": Column, "draw": Draw, "picture": Picture, "fool": Fool,
    "mission": Mission, "play": Play,
}  # fmt: skip
NEEDS_MODE = {
    "passes": "pass", "phase": "pass", "stage": "pass", "race": "race", "vary": "race",
    "route": "inference", "play": "fly",
}  # fmt: skip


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
