"""The player's net, which learns from the reports that it remembers. The truth never comes here."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec.structs import astuple

from game.data.features import features_at
from game.data.schema import Values
from game.data.weather.reports import reports_of
from game.experiment.conditions import Conditions
from game.experiment.learner import Learner
from game.experiment.measures import chance_of, log_odds_of
from game.experiment.run import Run
from game.flight.shift.parts import Part, settings_for
from game.flight.shift.region import GRID
from game.flight.shift.state import STEPS_A_SECOND, Report
from game.net.evaluation import Inputs, scores_of
from game.net.network import Network

_ROWS_A_STEP = 1000
_CALM_AT_FIRST = -2.5  # log-odds at the most, so that a new net closes no air
_FRESH_STEPS = STEPS_A_SECOND * np.array([4, 10, 20])  # each that a report is under adds a copy
_NEW_WIRES = 0.05  # of their usual size, so that a new neuron does not upset the forecast


def _inherit(new: Network, old: Network) -> None:
    """Keeps what the old net knew. A new last hidden layer starts by passing its inputs on."""
    *hidden, output = old.layers
    sources = [(layer.W, layer.b) for layer in hidden]
    if len(new.layers) > len(old.layers):
        width = old.widths[-2]
        sources.append((2 * np.eye(width, dtype=np.float32), np.zeros(width, np.float32)))
    for layer, (W, b) in zip(new.layers, [*sources, (output.W, output.b)], strict=True):
        layer.W[: len(b)] *= _NEW_WIRES
        layer.W[: len(b), : W.shape[1]], layer.b[: len(b)] = W, b


class Forecaster:
    def __init__(self, code: int, parts: Sequence[Part]) -> None:
        self._code = code
        self.learners: list[Learner] = []  # two, with a second net
        self._rows = np.zeros((0, 4))
        self.fit(parts)

    def fit(self, parts: Sequence[Part]) -> None:
        settings, before = settings_for(parts, self._code), self.learners
        starts = range(1 + parts.count("doubt"))
        self.learners = [
            Learner(Conditions(replace(settings, start=n), reports_of([], []))) for n in starts
        ]
        for new, old in zip(self.learners, before, strict=False):
            _inherit(new.net, old.net)
        for new in self.learners[len(before) :]:
            output = new.net.layers[-1]
            output.b[:] = _CALM_AT_FIRST - np.abs(output.W).sum()
        self._grid = Inputs(features_at(GRID.points, settings.features))
        self.look()

    @property
    def neurons(self) -> int:
        return sum(self.learners[0].conditions.settings.hidden)

    def remember(self, reports: Sequence[Report], step: int) -> None:
        """A fresh report is studied several times over, so the forecast snaps to it."""
        rows = np.reshape([astuple(report) for report in reports], (-1, 4))
        repeats = 1 + (step - rows[:, 2:3] < _FRESH_STEPS).sum(axis=1)
        self._rows, studied = rows, rows.repeat(repeats, axis=0)
        data = reports_of(studied[:, :2], studied[:, 3])
        for learner in self.learners:
            learner.conditions = replace(learner.conditions, data=data)

    def learn(self, step: int) -> None:
        """The same work each step, so a net with many reports goes through them less often."""
        for learner in self.learners:
            if rows := len(learner.examples):
                first, last = (_ROWS_A_STEP * n // rows for n in (step, step + 1))
                learner.train(first, last - first)

    def look(self) -> None:
        """Works out the forecast on the grid."""
        each = [log_odds_of(scores_of(learner.net, self._grid)) for learner in self.learners]
        self.opinions: Values = np.reshape(each, (-1, GRID.rows, GRID.columns))  # log-odds
        self.chances: Values = chance_of(self.opinions).mean(axis=0)

    def as_run(self) -> Run:
        learner = self.learners[0]
        data = reports_of(self._rows[:, :2], self._rows[:, 3])
        return Run(learner.conditions.settings, data, learner.net.parameters())
