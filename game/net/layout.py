"""Where each of a network's matrices lies in the buffers that kernels work on.

Padding is zero, and stays so: a lane past a layer's width is a neuron that is switched off.
"""

import functools
import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.net.compiler import inlined
from game.net.lanes import WIDTH, Floats
from game.net.matrices import Matrix, blocks_for
from game.net.products import SQUARE

CHUNK = 32  # rows go through the network together in groups this small, to stay in the cache

_PER_ROW = ("z", "a", "slope", "keep", "da", "dz")
_SIZES = ("fan_in", "width", "input_blocks", "blocks")
_PLAN = np.dtype(
    [(name, np.int64) for name in (*_SIZES, "W", "b", "on", "WT", "inputs", *_PER_ROW)], align=True
)


class Net(NamedTuple):
    """A network as kernels take it, with room to work in."""

    plan: NDArray[Any]  # for each layer: its sizes, and the block where each matrix starts
    is_narrow: bool  # every row of every matrix is one block
    activation: int
    parameters: Floats  # every layer's weights, and then every layer's biases
    switches: Floats
    work: Floats  # the gradient, laid out like the parameters, and then the values of a pass


class Dense(NamedTuple):
    """One fully connected layer at work on some rows."""

    width: int
    W: Matrix  # [input, neuron]
    b: Matrix  # one row
    on: Matrix  # one row: 1, or 0 for a neuron that is switched off
    WT: Matrix  # a copy of Wᵀ
    dW: Matrix  # ∂L/∂W, summed over the rows of a batch
    db: Matrix  # ∂L/∂b, likewise
    inputs: Matrix  # [row, input]: the `a` of the layer below
    z: Matrix  # [row, neuron], like all that follow: weighted sums
    a: Matrix  # φ(z) ⊙ keep
    slope: Matrix  # φ′(z)
    keep: Matrix  # 0 if dropped or switched off
    da: Matrix  # ∂L/∂a
    dz: Matrix  # ∂L/∂z


@inlined
def layer_of(net: Net, index: int, rows: int) -> Dense:
    at, work = net.plan[index], net.work
    blocks, input_blocks = (1, 1) if net.is_narrow else (at.blocks, at.input_blocks)
    return Dense(
        at.width,
        Matrix(net.parameters, at.W, at.fan_in, blocks),
        Matrix(net.parameters, at.b, 1, blocks),
        Matrix(net.switches, at.on, 1, blocks),
        Matrix(work, at.WT, at.width, input_blocks),
        Matrix(work, at.W, at.fan_in, blocks),
        Matrix(work, at.b, 1, blocks),
        Matrix(work, at.inputs, rows, input_blocks),
        Matrix(work, at.z, rows, blocks),
        Matrix(work, at.a, rows, blocks),
        Matrix(work, at.slope, rows, blocks),
        Matrix(work, at.keep, rows, blocks),
        Matrix(work, at.da, rows, blocks),
        Matrix(work, at.dz, rows, blocks),
    )


@inlined
def gradient_of(net: Net) -> Matrix:
    """Block for block beside the parameters."""
    return Matrix(net.work, 0, len(net.parameters), 1)


@inlined
def first_bias(net: Net) -> int:
    """The parameters before this block are weights."""
    return net.plan[0].b


class Layout:
    """The plan for one shape of network, with room for so many rows at once."""

    def __init__(self, widths: tuple[int, ...], room: int) -> None:
        layers = [
            {
                "fan_in": n,
                "width": width,
                "input_blocks": blocks_for(n),
                "blocks": blocks_for(width),
            }
            for n, width in itertools.pairwise(widths)
        ]
        end = 0

        def reserve(rows: int, blocks: int) -> int:
            nonlocal end
            start, end = end, end + rows * blocks
            return start

        first, *others = layers  # the first is never transposed: its inputs need no gradient
        first["W"], first["WT"] = reserve(first["fan_in"], first["blocks"]), 0
        for at in others:
            at["W"] = reserve(_in_squares(at["fan_in"]), at["blocks"])
        for at in layers:
            at["b"] = reserve(1, at["blocks"])
            at["on"] = at["b"] - first["b"]
        self.parameter_blocks, self.switch_blocks = end, end - first["b"]
        for at in others:
            at["WT"] = reserve(_in_squares(at["width"]), at["input_blocks"])
        inputs = reserve(room, first["input_blocks"])
        for at in layers:
            at.update({name: reserve(room, at["blocks"]) for name in _PER_ROW}, inputs=inputs)
            inputs = at["a"]
        self.work_blocks = end
        self.is_narrow = max(widths) <= WIDTH
        self._layers = layers
        records = [tuple(at[name] for name in _PLAN.names or ()) for at in layers]
        self.plan = np.array(records, np.dtype((np.record, _PLAN)))

    def weights_and_biases(self, buffer: NDArray[Any]) -> list[tuple[NDArray[Any], NDArray[Any]]]:
        """Each layer's W [neuron, input] and b, as views of a buffer laid out like parameters."""
        return [
            (
                Matrix(buffer, at["W"], at["fan_in"], at["blocks"]).numbers[:, : at["width"]].T,
                Matrix(buffer, at["b"], 1, at["blocks"]).numbers[0, : at["width"]],
            )
            for at in self._layers
        ]

    def switches(self, buffer: Floats) -> list[Floats]:
        return [
            Matrix(buffer, at["on"], 1, at["blocks"]).numbers[0, : at["width"]]
            for at in self._layers
        ]

    def values(self, work: Floats, name: str, rows: int) -> list[Floats]:
        """What a pass left under one of `Dense`'s names, as a [row, neuron] view for each layer."""
        return [
            Matrix(work, at[name], rows, at["blocks"]).numbers[:, : at["width"]]
            for at in self._layers
        ]

    @functools.cached_property
    def places(self) -> NDArray[np.intp]:
        """Where each parameter lies in its buffer: for each layer, W input by input, and then b."""
        numbered = np.arange(self.parameter_blocks * WIDTH).reshape(-1, WIDTH)
        pairs = self.weights_and_biases(numbered)
        return np.concatenate([part for W, b in pairs for part in (W.T.ravel(), b)])

    @functools.cached_property
    def memory_places(self) -> NDArray[np.intp]:
        """The same for an optimizer's two memories, which share a buffer of twice the size."""
        return np.concatenate([self.places, self.places + self.parameter_blocks * WIDTH])


@functools.lru_cache(maxsize=64)
def layout_for(widths: tuple[int, ...], room: int) -> Layout:
    return Layout(widths, room)


def _in_squares(rows: int) -> int:
    return -(-rows // SQUARE) * SQUARE
