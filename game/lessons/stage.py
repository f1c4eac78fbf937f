"""As much of the app as a lesson can reach."""

from typing import Protocol

from game.desk import Desk
from game.modes.inference import InferenceMode
from game.modes.mode import Mode
from game.modes.race import RaceMode
from game.modes.single_pass import PassMode


class Stage(Protocol):
    desk: Desk
    single_pass: PassMode
    inference: InferenceMode
    race: RaceMode

    @property
    def mode(self) -> Mode: ...

    def switch(self, name: str) -> None: ...
