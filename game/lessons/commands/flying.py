"""Commands that play the game, for a class to watch."""

import numpy as np

from game.data.map import map_grid
from game.flight.mission_sky import read_code
from game.flight.missions import missions
from game.lessons.commands.base import Command, one_of
from game.modes.mode_set import ModeSet

_PLACES_ACROSS, _INSIDE, _LONG_ENOUGH_SECONDS = 21, 0.8, 60
_PHASES = ("scout", "learn", "fly", "debrief")


class Mission(Command):
    """`mission cell` has a new sky each time, and `mission cell 7` always the same."""

    def __init__(self, words: str) -> None:
        name, _, code = words.partition(" ")
        self._mission = missions()[one_of(name, missions())]
        self._code = read_code(code) if code else None

    def is_done(self, modes: ModeSet) -> bool:
        return not modes.fly.choosing

    def finish(self, modes: ModeSet) -> None:
        modes.fly.start(self._mission, self._code)


class Play(Command):
    """`play scout`, `play learn` and `play fly` each see one phase of a mission through."""

    def __init__(self, words: str) -> None:
        self._phase = _PHASES.index(one_of(words, _PHASES[:-1]))

    def is_done(self, modes: ModeSet) -> bool:
        game = modes.fly.game
        is_over = (game.asked >= game.mission.thrifty_budget, not game.epochs_left, False)[
            self._phase
        ]
        return not modes.fly.choosing and _PHASES.index(game.phase) + is_over > self._phase

    def perform(self, modes: ModeSet) -> None:
        if modes.fly.choosing:
            modes.fly.start(modes.fly.game.mission)
        game, places = modes.fly.game, _INSIDE * map_grid(_PLACES_ACROSS)
        while _PHASES.index(game.phase) < self._phase:
            game.advance()
        if self._phase == 0 and not self.is_done(modes):  # as far as can be from every report
            gaps = np.linalg.norm(places[:, None] - game.run.data.points, axis=2).min(axis=1)
            game.ask(*places[gaps.argmax()].tolist())

    def finish(self, modes: ModeSet) -> None:
        while not self.is_done(modes):
            self.perform(modes)
            modes.fly.game.tick(_LONG_ENOUGH_SECONDS if self._phase else 0)
