"""A network's shape and numbers, and how they start."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.net.activations import ACTIVATION_CODES
from game.net.lanes import Floats
from game.net.layout import CHUNK, Net, layout_for
from game.net.matrices import zero_blocks

MAX_INPUTS = 1024
MAX_HIDDEN_LAYERS = 6
MAX_WIDTH = 64
MAX_CLASSES = 10

INITS = {"auto": "auto", "zero": "all zero", "tiny": "tiny", "huge": "huge"}
# Times the spread that keeps signals the same size from layer to layer. With zeros every neuron
# learns the same; tiny weights make signals vanish, and huge ones saturate or explode.
INIT_SCALES = {"auto": 1.0, "zero": 0.0, "tiny": 0.01, "huge": 10.0}
RELU_BIAS = 0.1  # so that a relu starts awake


class Layer(NamedTuple):
    """Views of the network's own numbers: writing to them changes it."""

    W: Floats  # [neuron, input]
    b: Floats  # [neuron]
    on: Floats  # [neuron]: 1, or 0 for a hidden neuron that is switched off


class Network:
    """Fully connected layers. `widths` counts the inputs, each hidden layer, and the outputs."""

    def __init__(self, widths: Sequence[int], activation: str) -> None:
        self.widths, self.activation = tuple(map(int, widths)), activation
        _check_widths(self.widths)
        self._layout = layout_for(self.widths, CHUNK)
        self._parameters = zero_blocks(self._layout.parameter_blocks)
        self._switches = zero_blocks(self._layout.switch_blocks)
        for on in self._layout.switches(self._switches):
            on[:] = 1

    @functools.cached_property
    def layers(self) -> list[Layer]:
        pairs = self._layout.weights_and_biases(self._parameters)
        switches = self._layout.switches(self._switches)
        return [Layer(W, b, on) for (W, b), on in zip(pairs, switches, strict=True)]

    def draw(self, random: np.random.RandomState, init: str = "auto") -> None:
        """Starting weights: normal, with variance 2/n for the relus and 1/n otherwise."""
        rectified, scale = self.activation in ("relu", "leaky"), INIT_SCALES[init]
        for layer in self.layers:
            width, fan_in = layer.W.shape
            deviation = scale * np.sqrt((2 if rectified else 1) / fan_in)
            layer.W[:] = random.normal(0, deviation, (fan_in, width)).T
            hidden = layer is not self.layers[-1]
            layer.b[:] = RELU_BIAS if rectified and hidden and scale else 0

    def parameters(self) -> Floats:
        """A flat copy: for each layer, W input by input, and then b."""
        return self._parameters.take(self._layout.places)

    def set_parameters(self, flat: ArrayLike) -> None:
        self._parameters.ravel()[self._layout.places] = flat

    def copy(self) -> Network:
        twin = Network.__new__(Network)
        twin.widths, twin.activation, twin._layout = self.widths, self.activation, self._layout
        twin._parameters = zero_blocks(len(self._parameters))
        twin._parameters[:] = self._parameters
        twin._switches = self._switches.copy()
        return twin

    def __deepcopy__(self, _memo: Any) -> Network:
        """Copied one by one, the layers would no longer be views of the network."""
        return self.copy()

    def for_kernels(self, room: int = CHUNK, work: Floats | None = None) -> Net:
        """These very numbers, with space to work on `room` rows. Only for this package."""
        layout = layout_for(self.widths, room)
        if work is None:
            work = zero_blocks(layout.work_blocks)
        activation = ACTIVATION_CODES[self.activation]
        return Net(
            layout.plan, layout.is_narrow, activation, self._parameters, self._switches, work
        )


def _check_widths(widths: tuple[int, ...]) -> None:
    limits = (MAX_INPUTS, *[MAX_WIDTH] * (len(widths) - 2), MAX_CLASSES)
    if not 2 <= len(widths) <= MAX_HIDDEN_LAYERS + 2 or not all(
        1 <= width <= limit for width, limit in zip(widths, limits, strict=True)
    ):
        raise ValueError(f"no network has the widths {widths}")
