"""How rows of inputs reach the first layer.

Most of a picture is blank. A table with so many zeros also lists its other numbers, and the first
layer's two products then skip the zeros. They add the same terms in the same order as
a dense product, so the results are the same.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.net.compiler import inlined, kernel
from game.net.lanes import WIDTH, Floats
from game.net.matrices import Matrix, copy_row, padded, whole, zero_blocks
from game.net.products import add_listed_outer_product, add_listed_product

SPARSE_SHARE = 0.4  # with more numbers than this that are not zero, skipping saves nothing
BAND = 256  # a batch is taken so many columns at a time, whose weights then stay in the cache
FULL_INK, _PICTURES_AT_ONCE = 255, 128
type Pixels = NDArray[np.uint8]


class Table(NamedTuple):
    """Inputs as kernels take them."""

    blocks: Floats
    is_sparse: bool
    starts: NDArray[np.int64]  # [row, band]: where its part of the list starts; one more ends it
    columns: NDArray[np.uint16]
    values: Floats


class Batch(NamedTuple):
    """The rows `order[start : start + rows]` of a table."""

    X: Table
    order: NDArray[np.int64]
    start: int
    rows: int


def table_of(X: NDArray[np.float32]) -> Table:
    blocks = padded(X)
    count = np.count_nonzero(blocks != 0) if X.shape[1] > WIDTH else X.size
    is_sparse = bool(count < SPARSE_SHARE * X.size)
    rows, count = (len(X), count) if is_sparse else (0, 0)
    # One place to spare, for the zero that `_list_numbers` may write last.
    columns, values = np.empty(count + 1, np.uint16), np.empty(count + 1, np.float32)
    starts = np.zeros((rows, math.ceil(X.shape[1] / BAND) + 1), np.int64)
    if is_sparse:
        _list_numbers(blocks.reshape(rows, -1), 0, starts, columns, values)
    return Table(blocks, is_sparse, starts, columns, values)


def ink_of(pixels: Pixels) -> Floats:
    """From 0 to 1."""
    return np.divide(pixels, FULL_INK, dtype=np.float32)


def table_of_pixels(*parts: Pixels) -> Table:
    """Only as lists, since many pictures take much room as floats. The parts follow each other."""
    count, rows = sum(map(np.count_nonzero, parts)), sum(map(len, parts))
    columns, values = np.empty(count + 1, np.uint16), np.empty(count + 1, np.float32)
    starts = np.zeros((rows, math.ceil(parts[0].shape[1] / BAND) + 1), np.int64)
    row = 0
    for pixels in parts:
        for first in range(0, len(pixels), _PICTURES_AT_ONCE):
            some, listed = pixels[first : first + _PICTURES_AT_ONCE], starts[row - 1, -1]
            _list_numbers(ink_of(some), listed, starts[row : row + len(some)], columns, values)
            row += len(some)
    return Table(zero_blocks(0), True, starts, columns, values)


@kernel
def _list_numbers(
    X: Floats, count: int, starts: NDArray[np.int64], columns: NDArray[np.uint16], values: Floats
) -> None:
    """After the `count` that are listed already."""
    for row in range(X.shape[0]):
        starts[row, 0] = count
        for band in range(starts.shape[1] - 1):
            for column in range(band * BAND, min((band + 1) * BAND, X.shape[1])):
                # A zero is written and then overwritten, which is quicker than a branch.
                columns[count], values[count] = column, X[row, column]
                count += X[row, column] != 0
            starts[row, band + 1] = count


@inlined
def gather(batch: Batch, out: Matrix) -> None:
    for row in range(batch.rows):
        copy_row(whole(batch.X.blocks), batch.order[batch.start + row], out, row)


@inlined
def sparse_product_plus(batch: Batch, B: Matrix, c: Matrix, out: Matrix) -> None:
    """out = X·B, with the one row c added to each row."""
    for row in range(batch.rows):
        copy_row(c, 0, out, row)
    for band in range(batch.X.starts.shape[1] - 1):
        for row in range(batch.rows):
            start, stop = _listed(batch, row, band)
            add_listed_product(batch.X.columns, batch.X.values, start, stop, row, B, out)


@inlined
def add_sparse_outer_products(batch: Batch, B: Matrix, out: Matrix) -> None:
    """out += Xᵀ·B"""
    for band in range(batch.X.starts.shape[1] - 1):
        for row in range(batch.rows):
            start, stop = _listed(batch, row, band)
            add_listed_outer_product(batch.X.columns, batch.X.values, start, stop, row, B, out)


@inlined
def _listed(batch: Batch, row: int, band: int) -> tuple[int, int]:
    source = batch.order[batch.start + row]
    return batch.X.starts[source, band], batch.X.starts[source, band + 1]
