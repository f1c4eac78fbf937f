"""Products of matrices: where nearly all the time goes.

The first half of the file says what each means, in plain Python. The second half writes the same
as LLVM loops. They work on a tile of the result at a time, whose sums stay in registers and share
their loads. Every sum adds its terms in order, so the size of a tile never changes a result.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numpy.typing import NDArray

from game.net.compiler import compiles
from game.net.lanes import VECTOR, WIDTH, Floats, broadcast, shuffle
from game.net.matrices import INDEX, Emitted, Matrix, MatrixType, opened

SQUARE = 4  # `transpose` moves whole squares of this side, so both matrices need rows to spare
type Columns = NDArray[np.uint16]


def product(A: Matrix, B: Matrix, out: Matrix) -> None:
    """out = A·B"""
    out.numbers[:] = A.numbers[:, : B.rows] @ B.numbers


def product_plus(A: Matrix, B: Matrix, c: Matrix, out: Matrix) -> None:
    """out = A·B, with the one row c added to each row."""
    out.numbers[:] = A.numbers[:, : B.rows] @ B.numbers + c.numbers


def add_outer_products(A: Matrix, B: Matrix, out: Matrix) -> None:
    """out += Aᵀ·B, which is the outer product of A's row and B's, summed over the rows."""
    out.numbers += A.numbers[:, : out.rows].T @ B.numbers


def add_rows(B: Matrix, out: Matrix) -> None:
    """out += the sum of B's rows."""
    out.numbers += B.numbers.sum(axis=0)


def add_listed_product(
    columns: Columns, values: Floats, start: int, stop: int, row: int, B: Matrix, out: Matrix
) -> None:
    """out[row] += x·B, for an x that is zero but for the values listed from start to stop."""
    out.numbers[row] += values[start:stop] @ B.numbers[columns[start:stop]]


def add_listed_outer_product(
    columns: Columns, values: Floats, start: int, stop: int, row: int, B: Matrix, out: Matrix
) -> None:
    """out += the outer product of such an x and B[row]."""
    np.add.at(out.numbers, columns[start:stop], np.outer(values[start:stop], B.numbers[row]))


def transpose(A: Matrix, out: Matrix) -> None:
    """out = Aᵀ"""
    out.numbers[:, : A.rows] = A.numbers[:, : out.rows].T


# The sizes of tile, each used for as long as it fits what is left.
# Without AVX-512 a block takes two or four registers, and the sums of a wide tile would not fit.
_TILE_ROWS = (4, 1)
_TILE_BLOCKS = (2, 1) if "+avx512f" in get_host_cpu_features() else (1,)
_FROM_REGISTER = 4
_LISTED_TILE_BLOCKS = (4, 2, 1)
_LISTED = (types.Array, types.Array, *[types.Integer] * 3, MatrixType, MatrixType)


@contextmanager
def _loop(builder: Any, stop: Any, step: int = 1) -> Iterator[Any]:
    """for index in range(0, stop, step), with no test before the first turn."""
    before, body = builder.block, builder.append_basic_block()
    builder.branch(body)
    builder.position_at_end(body)
    index = builder.phi(INDEX)
    index.add_incoming(INDEX(0), before)
    yield index
    following, after = builder.add(index, INDEX(step), flags=["nsw"]), builder.append_basic_block()
    index.add_incoming(following, builder.block)
    builder.cbranch(builder.icmp_signed("<", following, stop), body, after)
    builder.position_at_end(after)


def _tiles(builder: Any, count: Any, sizes: tuple[int, ...], unit: int = 1) -> Iterator[list[Any]]:
    """Covers range(count) with a loop for each size. Yields a tile's indices, times `unit`."""
    done = INDEX(0)
    for size in sizes:
        stop = builder.and_(count, INDEX(-size))  # rounds down, as sizes are powers of two
        with cgutils.for_range_slice(builder, done, stop, INDEX(size)) as (first, _):
            yield [builder.mul(builder.add(first, INDEX(k)), INDEX(unit)) for k in range(size)]
        done = stop


def _add_term(builder: Any, so_far: Any, left: Any, right: Any) -> None:
    builder.store(builder.fadd(builder.load(so_far), builder.fmul(left, right)), so_far)


def _add_to(out: Emitted, row: Any, column: Any, left: Any, right: Any) -> None:
    out.store(row, column, out.builder.fadd(out.load(row, column), out.builder.fmul(left, right)))


def _emit_sums(
    start: Callable[[Any, Any], Any],
    factor: Callable[[Any, Any], Any],
    B: Emitted,
    out: Emitted,
    A: Emitted | None = None,
) -> None:
    """out[row, column] = start(row, column) + Σᵢ factor(row, i) · B[i, column]

    If the factors are the numbers of a matrix A, a lone row of it has probably just been written.
    Its first few are then picked from the register, while the rest arrive in memory.
    """
    builder = out.builder

    def add_terms(sums: list[Any], lefts: list[Any], i: Any, columns: list[Any]) -> None:
        pairs = itertools.product(lefts, [B.load(i, column) for column in columns])
        for so_far, pair in zip(sums, pairs, strict=True):
            _add_term(builder, so_far, *pair)

    for columns in _tiles(builder, out.blocks, _TILE_BLOCKS, WIDTH):
        for rows in _tiles(builder, out.rows, _TILE_ROWS):
            cells = list(itertools.product(rows, columns))
            sums = [cgutils.alloca_once_value(builder, start(*cell)) for cell in cells]
            if A and len(cells) == 1:
                lanes = A.load(rows[0], INDEX(0))
                for k in range(_FROM_REGISTER):
                    with builder.if_then(builder.icmp_signed("<", INDEX(k), B.rows), likely=True):
                        left = shuffle(builder, lanes, lanes, [k] * WIDTH)
                        add_terms(sums, [left], INDEX(k), columns)
                rest = cgutils.for_range_slice(builder, INDEX(_FROM_REGISTER), B.rows, INDEX(1))
                with rest as (i, _):
                    add_terms(sums, [factor(rows[0], i)], i, columns)
            else:
                with _loop(builder, B.rows) as i:
                    add_terms(sums, [factor(row, i) for row in rows], i, columns)
            for cell, finished in zip(cells, sums, strict=True):
                out.store(*cell, builder.load(finished))


@compiles(product, types.none, *[MatrixType] * 3)
def _emit_product(_context: Any, builder: Any, _kinds: Any, values: Any) -> None:
    A, B, out = opened(builder, *values)
    nothing = ir.Constant(VECTOR, [-0.0] * WIDTH)  # unlike 0.0, the compiler need not add it
    _emit_sums(lambda _row, _column: nothing, A.in_all_lanes, B, out, A)


@compiles(product_plus, types.none, *[MatrixType] * 4)
def _emit_product_plus(_context: Any, builder: Any, _kinds: Any, values: Any) -> None:
    A, B, c, out = opened(builder, *values)
    _emit_sums(lambda _row, column: c.load(INDEX(0), column), A.in_all_lanes, B, out, A)


@compiles(add_outer_products, types.none, *[MatrixType] * 3)
def _emit_add_outer_products(_context: Any, builder: Any, _kinds: Any, values: Any) -> None:
    A, B, out = opened(builder, *values)
    with builder.if_else(builder.icmp_signed("==", B.rows, INDEX(1))) as (one_row, more):
        with one_row, _loop(builder, builder.mul(out.blocks, INDEX(WIDTH)), WIDTH) as column:
            right = B.load(INDEX(0), column)  # once, while it is still in a register
            with _loop(builder, out.rows) as row:
                _add_to(out, row, column, A.in_all_lanes(INDEX(0), row), right)
        with more:
            _emit_sums(out.load, lambda row, i: A.in_all_lanes(i, row), B, out)


@compiles(add_rows, types.none, *[MatrixType] * 2)
def _emit_add_rows(_context: Any, builder: Any, _kinds: Any, values: Any) -> None:
    B, out = opened(builder, *values)
    _emit_sums(out.load, lambda _row, _i: ir.Constant(VECTOR, [1.0] * WIDTH), B, out)


@contextmanager
def _each_listed(context: Any, builder: Any, kinds: Any, values: Any) -> Iterator[tuple[Any, Any]]:
    """A loop over the column and the value, in all lanes, of each listed number."""
    lists = [context.make_array(kinds[k])(context, builder, values[k]).data for k in range(2)]
    with cgutils.for_range_slice(builder, values[2], values[3], INDEX(1)) as (k, _):
        column, value = (builder.load(builder.gep(data, [k])) for data in lists)
        yield builder.zext(column, INDEX), broadcast(builder, value)


@compiles(add_listed_product, types.none, *_LISTED)
def _emit_add_listed_product(context: Any, builder: Any, kinds: Any, values: Any) -> None:
    row, (B, out) = values[4], opened(builder, *values[5:])
    for columns in _tiles(builder, B.blocks, _LISTED_TILE_BLOCKS, WIDTH):
        sums = [cgutils.alloca_once_value(builder, out.load(row, column)) for column in columns]
        with _each_listed(context, builder, kinds, values) as (i, x):
            for column, so_far in zip(columns, sums, strict=True):
                _add_term(builder, so_far, x, B.load(i, column))
        for column, finished in zip(columns, sums, strict=True):
            out.store(row, column, builder.load(finished))


@compiles(add_listed_outer_product, types.none, *_LISTED)
def _emit_add_listed_outer_product(context: Any, builder: Any, kinds: Any, values: Any) -> None:
    row, (B, out) = values[4], opened(builder, *values[5:])
    for columns in _tiles(builder, B.blocks, _LISTED_TILE_BLOCKS, WIDTH):
        factors = [B.load(row, column) for column in columns]
        with _each_listed(context, builder, kinds, values) as (i, x):
            for column, factor in zip(columns, factors, strict=True):
                _add_to(out, i, column, x, factor)


@compiles(transpose, types.none, *[MatrixType] * 2)
def _emit_transpose(_context: Any, builder: Any, _kinds: Any, values: Any) -> None:
    A, out = opened(builder, *values)
    side, pair = ir.VectorType(VECTOR.element, SQUARE), list(range(2 * SQUARE))
    with _loop(builder, A.rows, SQUARE) as i, _loop(builder, out.rows, SQUARE) as j:
        rows = [A.load(builder.add(i, INDEX(k)), j, side) for k in range(SQUARE)]
        upper = shuffle(builder, rows[0], rows[1], pair)
        lower = shuffle(builder, rows[2], rows[3], pair)
        for k in range(SQUARE):
            column = shuffle(builder, upper, lower, list(range(k, SQUARE * SQUARE, SQUARE)))
            out.store(builder.add(j, INDEX(k)), i, column)
