"""The run that an example is about, and the one row that it follows through the net."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.app.guide.working import require
from game.data.schema import Values
from game.data.wording import row_name, target_text
from game.experiment.stages import Stages
from game.modes.mode_set import ModeSet
from game.net.trainer import Examples, LayerStep, Trainer


class Trial(NamedTuple):
    """One training step on the row alone, taken by a copy of the trainer."""

    layers: list[LayerStep]
    before: Trainer
    after: Trainer


class Subject:
    def __init__(self, modes: ModeSet, own: bool = False) -> None:
        """In a race it is the leader, and in a flight the game's net, unless `own` is set."""
        self.modes = modes
        own = own or (modes.fly.active and modes.fly.choosing)
        self.run = modes.workspace.run if own else modes.current.subject()
        self.data, self.task, self.settings = self.run.data, self.run.data.task, self.run.settings

    @property
    def key(self) -> object:
        """Changes whenever an example might."""
        modes, selection = self.modes, self.modes.selection
        asked = (selection.pad.version, modes.inference.inquiry.route)
        values = None if modes.workspace.run.data.schema.is_pictures else selection.values
        flight = modes.fly.active and modes.fly.game.plane.flown
        race = modes.race.active and modes.race.race.epoch
        run = (self.run.version, self.run.threshold, self.run.diverged)
        return run, modes.workspace.run.version, modes.workspace.traced, asked, values, flight, race

    @cached_property
    def row(self) -> int:
        """It stays the same while the net trains, so that its numbers can be watched."""
        if self.modes.single_pass.active:
            return self.modes.single_pass.player.current.row
        workspace = self.modes.workspace
        traced = workspace.traced_row if self.run is workspace.run else None
        return int(np.argmin(self.data.held)) if traced is None else traced

    @property
    def names(self) -> dict[str, str]:
        """The placeholders `row` and `truth`."""
        name = row_name(self.data.schema, int(self.data.ids[self.row]))
        return {"row": name, "truth": target_text(self.data, self.row)}

    @cached_property
    def stages(self) -> Stages:
        return self.stages_of([self.row])

    def stages_of(self, rows: list[int], times: float = 1.0) -> Stages:
        return Stages(times * self.run.learner.inputs.take(rows), self.task).send(self.run.net)

    @property
    def asked(self) -> Stages:
        """What Inference asks about."""
        if not self.data.schema.is_pictures:
            return self.modes.inference.inquiry.stages()
        stages = self.modes.selection.pad.stages
        require(stages, "drawing")
        assert stages
        return stages

    def trial(self, optimizer: str | None = None) -> Trial:
        """With another optimizer than the run's, its memory starts empty, as after a switch."""
        learner, rows = self.run.learner, [self.row]
        optimizer, before = optimizer or self.settings.optimizer, learner.trainer.copy()
        if optimizer != self.settings.optimizer:
            before.forget()
        after = before.copy()
        dials = learner.dials._replace(optimizer=optimizer, dropout=0.0, jitter=0.0)
        step = after.step(Examples(learner.inputs.take(rows), self.data.y[rows]), dials, 0, 0)
        require(step.sound, "smaller")
        return Trial(step.layers, before, after)


def class_scores(stages: Stages) -> Values:
    """Of the first row. A lone score stands for the pair (z, 0)."""
    scores = stages.scores[0].astype(float)
    return np.append(scores, 0.0) if len(scores) == 1 else scores
