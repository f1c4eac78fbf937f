"""Jitter: each epoch sees every picture a little turned, stretched, slanted and shifted.

A picture is a list of its inked pixels. Jitter moves each to the nearest whole place, and leaves
its ink as it is. That leaves small gaps and overlaps, which a weighted sum hardly notices, and it
costs a small part of what resampling all 784 pixels would.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.net.batches import Pixels, Table, table_of_pixels
from game.net.chance import scramble
from game.net.compiler import inlined, kernel

SIDE = 28
_TURN, _STRETCH, _SLANT, _SHIFT = 0.26, 0.12, 0.15, 2.0  # at most: radians, shares and pixels
_ONE = 1 << 16  # places are in fixed point, so that every processor rounds them alike
_MIDDLE = (SIDE - 1) / 2
_STAND_IN_SHARE = 0.5


class StandIns(NamedTuple):
    """Other ways to draw some of the pictures. Jitter now and then shows one instead."""

    rows: NDArray[np.intp]
    pixels: Pixels


class Jitter:
    def __init__(self, pixels: Pixels, stand_ins: StandIns | None = None) -> None:
        self._stand_in = np.arange(len(pixels))
        if stand_ins:
            self._stand_in[stand_ins.rows] = len(pixels) + np.arange(len(stand_ins.rows))
        self._still = still = table_of_pixels(pixels, *([stand_ins.pixels] if stand_ins else []))
        self._moved = still._replace(
            starts=still.starts[: len(pixels)].copy(), columns=still.columns.copy()
        )

    def table_for(self, key: int, epoch: int, amount: float, spared: int) -> Table:
        """The row `spared` stays as it is. Each call overwrites the last one's table."""
        _jitter(self._still, self._moved, self._stand_in, key, epoch, amount, spared)
        return self._moved


@inlined
def _either_way(key: int, index: int, most: float) -> float:
    """The sum of two dice, so that small moves are the commonest."""
    dice = scramble(key, index)
    return most * (((dice >> 16) + (dice & 0xFFFF)) / 2.0**16 - 1.0)


@inlined
def _fixed(value: float) -> np.int32:
    return np.int32(value * _ONE)


@inlined
def _on_the_picture(place: np.int32) -> np.int32:
    return min(max(np.int32(place) >> np.int32(16), np.int32(0)), np.int32(SIDE - 1))


@kernel
def _jitter(
    still: Table,
    moved: Table,
    stand_in: NDArray[np.int64],
    key: int,
    epoch: int,
    amount: float,
    spared: int,
) -> None:
    epoch_key = scramble(scramble(key, -1), epoch)
    for row in range(len(stand_in)):
        luck, size = scramble(epoch_key, row), 0.0 if row == spared else amount
        source = stand_in[row] if scramble(luck, 0) < size * _STAND_IN_SHARE * 2.0**32 else row
        for band in range(still.starts.shape[1]):
            moved.starts[row, band] = still.starts[source, band]

        # x′ = a·x + b·y + e and y′ = c·x + d·y + f, about the middle of the picture.
        sine = _either_way(luck, 1, size * _TURN)
        cosine = 1.0 - sine * sine / 2.0
        wide = 1.0 + _either_way(luck, 2, size * _STRETCH)
        tall = 1.0 + _either_way(luck, 3, size * _STRETCH)
        a, b = wide * cosine, -wide * sine + _either_way(luck, 4, size * _SLANT)
        c, d = tall * sine, tall * cosine
        e = _MIDDLE * (1.0 - a - b) + 0.5 + _either_way(luck, 5, size * _SHIFT)
        f = _MIDDLE * (1.0 - c - d) + 0.5 + _either_way(luck, 6, size * _SHIFT)

        first, stop = still.starts[source, 0], still.starts[source, -1]
        for k in range(np.uint64(first), np.uint64(stop)):  # unsigned, so that it is vectorised
            y = np.int32(still.columns[k] // np.uint16(SIDE))
            x = np.int32(np.int32(still.columns[k]) - y * np.int32(SIDE))
            across = _on_the_picture(_fixed(a) * x + _fixed(b) * y + _fixed(e))
            down = _on_the_picture(_fixed(c) * x + _fixed(d) * y + _fixed(f))
            moved.columns[k] = down * SIDE + across
