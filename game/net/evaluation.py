"""Sends rows through a network, without training it."""

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.net.batches import Batch, Pixels, Table, ink_of, table_of, table_of_pixels
from game.net.compiler import kernel
from game.net.lanes import WIDTH, Floats
from game.net.layout import CHUNK, Net, layout_for
from game.net.matrices import Matrix, blocks_for, whole, zero_blocks
from game.net.network import Network
from game.net.passes import forward, keep_all

_ROWS_AT_ONCE = 256  # while looking for dead neurons


class Inputs:
    """A table X of [row, input], prepared once for any number of passes. Never write to X.

    A table of bytes holds pictures, whose pixels the net is fed from 0 to 1.
    """

    def __init__(self, X: ArrayLike) -> None:
        table = np.asarray(X)
        rows, columns = self._shape = table.shape
        self.pixels: Pixels | None = table if table.dtype == np.uint8 else None
        if self.pixels is None:
            self._table = table_of(table)
            self.X = Matrix(self._table.blocks, 0, rows, blocks_for(columns)).numbers[:, :columns]
        else:
            self._table = table_of_pixels(self.pixels)

    def __len__(self) -> int:
        return self._shape[0]

    @functools.cached_property
    def X(self) -> Floats:
        return self.take(slice(None))

    def take(self, rows: Any) -> Floats:
        """X[rows], without making all of X."""
        return self.X[rows] if self.pixels is None else ink_of(self.pixels[rows])

    @functools.cached_property
    def largest(self) -> float:
        if self.pixels is not None:
            return 1.0
        return float(max(self.X.max(initial=0), -self.X.min(initial=0)))

    def for_kernels(self, net: Network) -> Table:
        """Only for this package. Kernels check no index, so the shapes are checked here."""
        if self._shape[1] != net.widths[0]:
            raise ValueError(f"the network takes {net.widths[0]} inputs, not {self._shape[1]}")
        return self._table


def scores_of(net: Network, inputs: Inputs) -> Floats:
    """The last layer's z, as [row, output]."""
    scores = np.empty((len(inputs), WIDTH), np.float32)
    _evaluate(net.for_kernels(), CHUNK, inputs.for_kernels(net), np.arange(len(inputs)), scores)
    return scores[:, : net.widths[-1]].copy()


class Trace:
    """Every value of a forward pass, as [layer][row, neuron]. Each `send` overwrites the last.

    `a[layer]` is what that layer receives, so `a[0]` is X.
    """

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.z: list[Floats] = []
        self.a: list[Floats] = []
        self.slope: list[Floats] = []
        self._widths: tuple[int, ...] = ()
        self._room = max(1, len(inputs))
        self._order = np.arange(len(inputs))
        self._scores = np.empty((len(inputs), WIDTH), np.float32)

    @property
    def scores(self) -> Floats:
        return self.z[-1]

    def send(self, net: Network) -> Trace:
        X = self.inputs.for_kernels(net)
        if net.widths != self._widths:
            self._make_room(net)
        _evaluate(net.for_kernels(self._room, self._work), self._room, X, self._order, self._scores)
        return self

    def _make_room(self, net: Network) -> None:
        layout, rows = layout_for(net.widths, self._room), len(self.inputs)
        self._widths, self._work = net.widths, zero_blocks(layout.work_blocks)
        self.z = layout.values(self._work, "z", rows)
        self.a = [self.inputs.X, *layout.values(self._work, "a", rows)[:-1]]
        self.slope = layout.values(self._work, "slope", rows)
        self.slope[-1][:] = 1  # the last layer has no activation


def dead_neurons(net: Network, inputs: Inputs) -> list[tuple[int, int]]:
    """(layer, neuron) for each relu that no row wakes."""
    if net.activation != "relu" or not len(inputs):
        return []
    asleep = [np.ones(width, bool) for width in net.widths[1:-1]]
    spacious, X = net.for_kernels(_ROWS_AT_ONCE), inputs.for_kernels(net)
    sums = layout_for(net.widths, _ROWS_AT_ONCE).values(spacious.work, "z", _ROWS_AT_ONCE)
    for start in range(0, len(inputs), _ROWS_AT_ONCE):
        rows = np.arange(start, min(start + _ROWS_AT_ONCE, len(inputs)))
        _evaluate(spacious, _ROWS_AT_ONCE, X, rows, np.empty((len(rows), WIDTH), np.float32))
        for neurons, z in zip(asleep, sums, strict=False):
            neurons &= z[: len(rows)].max(axis=0) <= 0
        if not any(neurons.any() for neurons in asleep):
            break
    return [
        (layer, neuron)
        for layer, neurons in enumerate(asleep)
        for neuron in np.flatnonzero(neurons).tolist()
    ]


@kernel
def _evaluate(net: Net, room: int, X: Table, order: NDArray[np.int64], scores: Floats) -> None:
    """The scores of the rows in `order`. A net with room for them all keeps every value."""
    keep_all(net, min(room, len(scores)))
    for start in range(0, len(scores), room):
        rows = min(room, len(scores) - start)
        last = forward(net, Batch(X, order, start, rows))
        for row in range(rows):
            whole(scores)[start + row] = last.z[row]
