"""One real training step on one report, with every number that it used."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.experiment.learner import Learner
from game.experiment.measures import chance_of, measure
from game.experiment.run import Run
from game.net.losses import report_losses
from game.net.network import BIAS

Array = NDArray[np.float64]


class LayerPass(NamedTuple):
    """A matrix has a row for each neuron. Its last column is the bias, whose input is 1."""

    weights: Array
    inputs: Array
    z: Array
    outputs: Array  # activations, or the two probabilities
    keep: Array  # 0 where dropped or switched off
    slope: Array
    da: Array
    dz: Array
    gradient: Array
    change: Array
    after: Array


class SinglePass:
    def __init__(self, run: Run, row: int) -> None:
        self.row, self.epoch, self.settings = row, run.epoch, run.settings
        self.reports, self.report = run.reports, int(run.reports.ids[row])
        self.rough = bool(run.reports.rough[row])
        self.before, self.after = run.learner.twin(), run.learner.twin()
        self.sound = self.after.step_on(run.epoch, self.report)
        self.layers = [self._read(layer) for layer in range(len(run.net.weights))]
        scores = self.layers[-1].z
        score = float(scores[0] - scores[1:].sum())
        self.layers[-1] = self.layers[-1]._replace(outputs=chance_of([score, -score]))
        self.margin = score if self.rough else -score
        self.chance = float(chance_of(self.margin))  # of the true class
        self.loss = report_losses(
            run.learner.dials.loss, np.array([score]), np.array([self.rough]), np.empty(1)
        )
        self.slope = float(self.layers[-1].dz[0]) * (1 if self.rough else -1)  # ∂L/∂m
        if not self.sound:
            self.after = self.before
        # With no dropout, as everywhere else on screen.
        self.measured = [measure(learner, run.threshold) for learner in (self.before, self.after)]
        self._finished: Learner | None = None
        self.finishes = True

    def _read(self, layer: int) -> LayerPass:
        work, (fan_in, width) = self.after.work, self.settings.widths[layer : layer + 2]

        def finite(values: NDArray[Any]) -> Array:
            return np.nan_to_num(values).astype(float)

        def matrix(values: NDArray[Any]) -> Array:
            return finite(values[layer, [*range(fan_in), BIAS], :width].T)

        outputs = work.a[min(layer + 1, len(work.a) - 1), 0, :width]
        return LayerPass(
            matrix(self.before.net.weights),
            finite(work.a[layer, 0, :fan_in]),
            finite(work.z[layer, 0, :width]),
            finite(outputs),
            finite(work.keep[layer, 0, :width]),
            finite(work.slope[layer, 0, :width]),
            finite(work.da[layer, 0, :width]),
            finite(work.dz[layer, 0, :width]),
            matrix(work.gradient),
            matrix(work.change),
            matrix(self.after.net.weights),
        )

    @property
    def stages(self) -> list[Array]:
        return [
            self.layers[0].inputs,
            *(v for layer in self.layers for v in (layer.z, layer.outputs)),
        ]

    @property
    def finished(self) -> Learner:
        """After the rest of the epoch too."""
        if self._finished is None:
            self._finished = self.before.twin()
            self.finishes = self._finished.train(self.epoch, 1, self.report) == 1
        return self._finished

    def penalty(self, layer: int) -> Array:
        """What L2 and L1 add to each weight's gradient."""
        weights = self.layers[layer].weights
        added = self.settings.l2 * weights + self.settings.l1 * np.sign(weights)
        added[:, -1] = 0
        return added
