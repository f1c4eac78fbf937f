"""Walks through single passes, step by step and epoch after epoch."""

from functools import lru_cache

import numpy as np

from game.experiment.edits import Lead
from game.experiment.learner import Learner
from game.experiment.pass_steps import Focus, PassPosition, PassStep, focus_of, steps_for
from game.experiment.playback import Walk
from game.experiment.single_pass import SinglePass
from game.experiment.workspace import Workspace
from game.net.evaluation import Inputs, Trace

_MOST_CANDIDATES = 256


class PassPlayer(Walk):
    least_paused_speed = 1.5

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(speed=1)
        self.workspace = workspace
        self.progress = 0.0
        self.updated_layer: int | None = None  # to work out, if not the one that moves most
        self._index = 0
        self._focus_of = lru_cache(maxsize=1)(focus_of)
        self._pass: tuple[object, SinglePass] | None = None

    @property
    def steps(self) -> list[PassStep]:
        return steps_for(len(self.workspace.run.net.layers))

    @property
    def index(self) -> int:
        return min(self._index, len(self.steps) - 1)

    @property
    def step(self) -> PassStep:
        return self.steps[self.index]

    @property
    def at_end(self) -> bool:
        return self.step.kind == "rest"

    @property
    def current(self) -> SinglePass:
        key = (self.workspace.run.version, self.workspace.traced)
        if self._pass is None or self._pass[0] != key:
            self._pass = (key, SinglePass(self.workspace.run, self._row()))
        return self._pass[1]

    @property
    def focus(self) -> Focus | None:
        return self._focus_of(self.current, self.step, self.updated_layer)

    @property
    def position(self) -> PassPosition:
        return PassPosition(self.current, self.steps, self.index, self.progress, self.focus)

    @property
    def shown(self) -> Learner:
        """The old weights, until the update has happened."""
        if self.step.kind == "rest":
            return self.current.finished
        return self.current.after if self.step.kind == "update" else self.current.before

    def _row(self) -> int:
        """The traced row, the one that led this epoch before, or one that the net gets wrong."""
        run = self.workspace.run
        data = run.data
        for row in (self.workspace.traced_row, data.row_of(run.history.lead_at(run.epoch))):
            if row is not None and not data.held[row]:
                return row
        wrong = np.flatnonzero(run.measures.wrong(data) & ~data.held)[:_MOST_CANDIDATES]
        if len(wrong):  # where a whole layer is silent, there is little to see on the way back
            slopes = Trace(Inputs(run.learner.inputs.take(wrong))).send(run.net).slope
            lively = wrong[np.all([layer.any(axis=1) for layer in slopes], axis=0)]
            wrong = lively if len(lively) else wrong
        return int(wrong[run.epoch % len(wrong)]) if len(wrong) else self._extreme_row(1)

    def _extreme_row(self, sign: int) -> int:
        run = self.workspace.run
        margins = run.measures.margins(run.data)
        return int(np.where(run.data.held, np.inf, sign * margins).argmin())

    def trace(self, row: int) -> None:
        self.workspace.traced = int(self.workspace.run.data.ids[row])
        self.go_to(0)

    def trace_extreme(self, worst: bool) -> None:
        self.trace(self._extreme_row(1 if worst else -1))

    def go_to(self, index: int) -> None:
        self._index, self.progress, self.updated_layer = index, 0.0, None

    def go_to_phase(self, phase: str) -> None:
        self.pause()
        self.go_to([step.phase for step in self.steps].index(phase))

    def forward(self) -> None:
        if not self.at_end:
            self.go_to(self.index + 1)
            return
        workspace, row_id = self.workspace, self.current.row_id
        if workspace.run.history.lead_at(workspace.run.epoch) != row_id:
            workspace.edit(Lead(row_id))
        workspace.step(1)
        self.pause_at_stop(workspace.run.epoch)
        self.playing &= not workspace.run.diverged or workspace.run.epoch < workspace.run.end
        self.go_to(0)

    def back(self) -> None:
        if self.index:
            self.go_to(self.index - 1)
        elif self.workspace.run.epoch:
            self._to_prior_epoch()
            self.go_to(len(self.steps) - 1)

    def undo_pass(self) -> None:
        """Back to before the latest update that was shown."""
        self.pause()
        if self.step.phase not in ("update", "rest") and self.workspace.run.epoch:
            self._to_prior_epoch()
        self.go_to(0)

    def _to_prior_epoch(self) -> None:
        run, prior = self.workspace.run, self.workspace.run.epoch - 1
        self.workspace.seek(prior)
        if self.workspace.traced is not None and (lead := run.history.lead_at(prior)) is not None:
            self.workspace.traced = lead
