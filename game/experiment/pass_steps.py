"""The steps that a single pass is shown in, and the part of the net that each one lights."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.experiment.single_pass import Array, SinglePass

PHASES = {
    "sample": ("sample",),
    "forward": ("sum", "activate", "probabilities"),
    "loss": ("loss",),
    "backward": ("signal", "gradient", "pull", "gate", "verdict"),
    "update": ("update",),
    "rest": ("rest",),
}


class PassStep(NamedTuple):
    kind: str
    layer: int

    @property
    def phase(self) -> str:
        return next(phase for phase, kinds in PHASES.items() if self.kind in kinds)


def steps_for(layers: int) -> list[PassStep]:
    last = layers - 1
    steps = [PassStep("sample", 0)]
    for layer in range(layers):
        steps += [
            PassStep("sum", layer),
            PassStep("activate" if layer < last else "probabilities", layer),
        ]
    steps += [PassStep("loss", last), PassStep("signal", last)]
    for layer in range(last, 0, -1):
        steps += [PassStep("gradient", layer), PassStep("pull", layer), PassStep("gate", layer - 1)]
    steps += [PassStep("gradient", 0), PassStep("verdict", 0)]
    return [*steps, PassStep("update", last), PassStep("rest", last)]


def find_step(steps: Sequence[PassStep], kind: str, layer: int | None) -> int | None:
    """Without a layer, the first of its kind."""
    found = (n for n, step in enumerate(steps) if step.kind == kind and layer in (None, step.layer))
    return next(found, None)


class Focus(NamedTuple):
    """The neuron that a step works out in full, or with a source, the weight."""

    layer: int
    neuron: int
    source: int | None = None


def largest_weights(matrices: Sequence[Array], count: int) -> list[Focus]:
    """Ranks the entries of each layer's matrix by size. Biases are left out."""
    found = []
    for layer, matrix in enumerate(matrices):
        sizes = np.abs(matrix[:, :-1])
        for place in np.argsort(-sizes, axis=None, kind="stable")[:count].tolist():
            found.append((sizes.flat[place], Focus(layer, *divmod(place, sizes.shape[1]))))
    return [focus for _, focus in sorted(found, key=lambda each: -each[0])[:count]]


def focus_of(single: SinglePass, step: PassStep, updated_layer: int | None = None) -> Focus | None:
    """On the way back it follows the most blame, so that each step leads on to the next."""
    kind, index = step
    layer = single.layers[index]
    match kind:
        case "sum" | "activate":
            return Focus(index, int(np.abs(layer.z).argmax()))
        case "gradient":
            return largest_weights([layer.gradient], 1)[0]._replace(layer=index)
        case "pull" | "gate":
            index -= kind == "pull"
            below = single.layers[index]
            return Focus(index, int(np.abs(below.dz if below.dz.any() else below.da).argmax()))
        case "verdict":
            return largest_weights([each.gradient for each in single.layers], 1)[0]
        case "update" | "rest":
            if updated_layer is None or updated_layer >= len(single.layers):
                return largest_weights([each.change for each in single.layers], 1)[0]
            changes = single.layers[updated_layer].change
            return largest_weights([changes], 1)[0]._replace(layer=updated_layer)
    return None


class PassPosition(NamedTuple):
    """How far a single pass has come."""

    single: SinglePass
    steps: list[PassStep]
    number: int  # of the current step
    progress: float  # through it
    focus: Focus | None

    @property
    def step(self) -> PassStep:
        return self.steps[self.number]

    def has_reached(self, kind: str, layer: int) -> bool:
        return PassStep(kind, layer) in self.steps[: self.number + 1]
