"""Matrices whose rows are whole blocks of lanes.

As in lanes.py, the first half of the file says what each operation means, in plain Python, and
the second half teaches numba the same. It holds no maths of the network.
"""

import operator
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import make_attribute_wrapper, models, register_model
from numpy.typing import NDArray

from game.net.compiler import compiles, inlined
from game.net.lanes import LANES, VECTOR, WIDTH, Floats, Lanes, LanesType, broadcast


def blocks_for(columns: int) -> int:
    return -(-columns // WIDTH)


def zero_blocks(count: int) -> Floats:
    """A buffer of [block, lane], each block on a cache line of its own."""
    raw = np.zeros((count + 1) * WIDTH, np.float32)
    skip = -raw.ctypes.data // raw.itemsize % WIDTH
    return raw[skip : skip + count * WIDTH].reshape(count, WIDTH)


def padded(table: NDArray[Any]) -> Floats:
    """A buffer with the table's rows, each filled up with zeros to whole blocks."""
    rows, columns = table.shape
    buffer = zero_blocks(rows * blocks_for(columns))
    Matrix(buffer, 0, rows, blocks_for(columns)).numbers[:, :columns] = table
    return buffer


class Matrix:
    """A part of a buffer, seen as rows. `matrix[k]` is its kth block, counting row by row."""

    def __init__(self, buffer: Floats, start: int, rows: int, blocks: int) -> None:
        self.rows, self.blocks = rows, blocks
        self._buffer = buffer[start : start + rows * blocks]
        self.numbers = self._buffer.reshape(rows, blocks * WIDTH)  # for Python, not for kernels

    def __len__(self) -> int:
        return len(self._buffer)

    def __getitem__(self, k: int) -> Lanes:
        return self._buffer[k].copy()

    def __setitem__(self, k: int, value: Lanes) -> None:
        self._buffer[k] = value


@inlined
def whole(buffer: Floats) -> Matrix:
    """All of a buffer, one block to a row."""
    return Matrix(buffer, 0, len(buffer), 1)


@inlined
def copy_row(source: Matrix, source_row: int, out: Matrix, row: int) -> None:
    for block in range(out.blocks):
        out[row * out.blocks + block] = source[source_row * out.blocks + block]


def number_at(matrix: Matrix, row: int, column: int) -> float:
    return float(matrix.numbers[row, column])


def set_number(out: Matrix, row: int, column: int, number: float) -> None:
    out.numbers[row, column] = number


INDEX = ir.IntType(64)
_FLOAT_BYTES = 4


class MatrixType(types.Type):
    def __init__(self) -> None:
        super().__init__("Matrix")


@register_model(MatrixType)
class _MatrixModel(models.StructModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        data = types.CPointer(types.float32)
        members = [("data", data), ("rows", types.int64), ("blocks", types.int64)]
        super().__init__(manager, numba_type, members)


_MATRIX = MatrixType()
make_attribute_wrapper(MatrixType, "rows", "rows")
make_attribute_wrapper(MatrixType, "blocks", "blocks")


class Emitted(NamedTuple):
    """A matrix in the code being written: its fields are LLVM values."""

    builder: Any
    data: Any
    rows: Any
    blocks: Any

    def address(self, row: Any, column: Any) -> Any:
        builder = self.builder
        row_start = builder.mul(row, builder.mul(self.blocks, INDEX(WIDTH)))
        return builder.gep(self.data, [builder.add(row_start, column)], source_etype=VECTOR.element)

    def load(self, row: Any, column: Any, kind: Any = VECTOR) -> Any:
        pointer = self.builder.bitcast(self.address(row, column), kind.as_pointer())
        return self.builder.load(pointer, align=_FLOAT_BYTES, typ=kind)

    def store(self, row: Any, column: Any, value: Any) -> None:
        pointer = self.builder.bitcast(self.address(row, column), value.type.as_pointer())
        self.builder.store(value, pointer, align=_FLOAT_BYTES)

    def in_all_lanes(self, row: Any, column: Any) -> Any:
        return broadcast(self.builder, self.load(row, column, VECTOR.element))


def opened(builder: Any, *matrices: Any) -> list[Emitted]:
    return [Emitted(builder, *cgutils.unpack_tuple(builder, matrix, 3)) for matrix in matrices]


@compiles(Matrix, _MATRIX, types.Array, types.Integer, types.Integer, types.Integer)
def _emit_matrix(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    buffer, start, rows, blocks = values
    data = context.make_array(kinds[0])(context, builder, buffer).data
    first = Emitted(builder, data, rows, INDEX(1)).address(start, INDEX(0))
    return cgutils.make_anonymous_struct(builder, [first, rows, blocks])


@compiles(len, types.int64, MatrixType)
def _emit_len(_context: Any, builder: Any, _kinds: Any, values: Any) -> Any:
    (matrix,) = opened(builder, *values)
    return builder.mul(matrix.rows, matrix.blocks)


@compiles(operator.getitem, LANES, MatrixType, types.Integer)
def _emit_getitem(_context: Any, builder: Any, _kinds: Any, values: Any) -> Any:
    (matrix,) = opened(builder, values[0])
    return matrix.load(INDEX(0), builder.mul(values[1], INDEX(WIDTH)))


@compiles(operator.setitem, types.none, MatrixType, types.Integer, LanesType)
def _emit_setitem(_context: Any, builder: Any, _kinds: Any, values: Any) -> None:
    (matrix,) = opened(builder, values[0])
    matrix.store(INDEX(0), builder.mul(values[1], INDEX(WIDTH)), values[2])


@compiles(number_at, types.float32, MatrixType, types.Integer, types.Integer)
def _emit_number_at(_context: Any, builder: Any, _kinds: Any, values: Any) -> Any:
    (matrix,) = opened(builder, values[0])
    return matrix.load(values[1], values[2], VECTOR.element)


@compiles(set_number, types.none, MatrixType, types.Integer, types.Integer, types.Number)
def _emit_set_number(context: Any, builder: Any, kinds: Any, values: Any) -> None:
    (matrix,) = opened(builder, values[0])
    matrix.store(values[1], values[2], context.cast(builder, values[3], kinds[3], types.float32))
