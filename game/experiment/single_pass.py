"""One real training step on one row, with every number that it used."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.experiment.learner import Learner
from game.experiment.measures import measure, outputs_of
from game.experiment.run import Run
from game.net.losses import LOSSES, losses_of
from game.net.network import Layer
from game.net.trainer import LayerStep

type Array = NDArray[np.float64]


def number_formulas(loss: str, error: float) -> tuple[str, str]:
    """The formulas of a number's loss and of its slope that hold at this error."""
    text = LOSSES[loss]
    is_far = text.far and abs(error) > 1
    return (text.far, "sign(e)") if is_far else (text.number, text.number_slope)


class LayerPass(NamedTuple):
    """A matrix has a row for each neuron. Its last column is the bias, whose input is 1."""

    weights: Array
    inputs: Array
    z: Array
    outputs: Array  # activations; in the last layer the chances, or the number
    keep: Array  # 0 where dropped or switched off
    slope: Array
    da: Array
    dz: Array
    gradient: Array
    change: Array
    after: Array


def _with_bias(layer: Layer) -> Array:
    return _finite(np.column_stack([layer.W, layer.b]))


def _finite(values: NDArray[Any]) -> Array:
    return np.nan_to_num(values).astype(float)


def _layer_pass(before: Layer, step: LayerStep, after: Layer) -> LayerPass:
    numbers = {name: _finite(values) for name, values in step._asdict().items()}
    return LayerPass(weights=_with_bias(before), after=_with_bias(after), **numbers)


def _without_blanks(layer: LayerPass) -> LayerPass:
    """Most of a picture is 0, which adds nothing to a sum or to a gradient."""
    inked = np.flatnonzero(layer.inputs) if layer.inputs.any() else np.arange(1)
    kept = np.append(inked, -1)  # with the bias
    matrices = {
        name: getattr(layer, name)[:, kept] for name in ("weights", "gradient", "change", "after")
    }
    return layer._replace(inputs=layer.inputs[inked], **matrices)


class SinglePass:
    def __init__(self, run: Run, row: int) -> None:
        self.row, self.epoch, self.settings = row, run.epoch, run.settings
        self.data, self.row_id = run.data, int(run.data.ids[row])
        self.truth = run.data.y[row].item()  # a class, or the standardised number
        self.before, self.after = run.learner.twin(), run.learner.twin()
        step = self.after.step_on(run.epoch, self.row_id)
        self.sound = step.sound
        self.layers = list(
            map(
                _layer_pass, self.before.net.layers, step.layers, self.after.net.layers, strict=True
            )
        )
        self.whole_first = self.layers[0]  # with every input
        if run.data.schema.is_pictures:
            self.layers[0] = _without_blanks(self.layers[0])
        task, last = run.data.task, self.layers[-1]
        self.layers[-1] = last._replace(outputs=outputs_of(task, last.z[None])[0])
        objective, scores = run.learner.dials.objective, last.z[None].astype(np.float32)
        self.loss = float(losses_of(objective, scores, [self.truth])[0])
        if not self.sound:
            self.after = self.before
        # With no dropout, as everywhere else on screen.
        self.measured = [measure(learner, run.threshold) for learner in (self.before, self.after)]
        self._finished: Learner | None = None
        self.finishes = True

    @property
    def chance(self) -> float:
        """Of the true class."""
        return float(self.layers[-1].outputs[self.truth])

    @property
    def error(self) -> float:
        """Of a number, on the net's scale."""
        return float(self.layers[-1].z[0] - self.truth)

    @property
    def margin(self) -> float:
        """How far the true class's score leads the best of the others."""
        z = self.layers[-1].z
        z = np.append(z, 0.0) if len(z) == 1 else z
        return float(z[self.truth] - np.delete(z, self.truth).max())

    @property
    def slope(self) -> float:
        """∂L/∂z of the number, or of the true class. Of two classes, that is ∂L/∂m."""
        dz = self.layers[-1].dz
        if self.data.task.is_number:
            return float(dz[0])
        return float(-dz[0] if self.truth == len(dz) else dz[self.truth])

    @property
    def signal(self) -> float:
        """∂L/∂z of a lone output, or else of the true class's score."""
        dz = self.layers[-1].dz
        return float(dz[0 if len(dz) == 1 else self.truth])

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
            self.finishes = self._finished.train(self.epoch, 1, self.row_id) == 1
        return self._finished

    def penalty(self, layer: int) -> Array:
        """What L2 and L1 add to each weight's gradient."""
        weights = self.layers[layer].weights
        added = self.settings.l2 * weights + self.settings.l1 * np.sign(weights)
        added[:, -1] = 0
        return added
