"""A layer's 16 neurons as one value, so that `z + a * w` is a few processor instructions.

In plain Python (NUMBA_DISABLE_JIT=1) a `Lanes` is a numpy array of 16 floats, and the functions
here mean what their bodies say. The second half of the file teaches numba the same operations on
an LLVM vector. It holds no maths of the network.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

WIDTH = 16
Floats: TypeAlias = NDArray[np.float32]
Lanes: TypeAlias = NDArray[Any]


def load(array: Floats, *row: int) -> Lanes:
    return np.array(array[row])


def store(value: Lanes, array: Floats, *row: int) -> None:
    array[row] = value


def spread(value: float) -> Lanes:
    return np.full(WIDTH, value, np.float32)


def if_positive(test: Lanes, yes: Lanes | float, no: Lanes | float) -> Lanes:
    return np.where(test > 0, yes, no).astype(np.float32)


def with_lane(value: Lanes, lane: int, number: float) -> Lanes:
    return np.where(np.arange(WIDTH) == lane, np.float32(number), value)


def sqrt(value: Lanes) -> Lanes:
    return np.sqrt(value)


def power_of_two(whole: Lanes) -> Lanes:
    return np.exp2(whole)


def total(value: Lanes) -> float:
    return float(value.sum())


_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_WHOLES = ir.VectorType(ir.IntType(32), WIDTH)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    indices = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(vector, vector, indices)


def _operand(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Lanes as they are; a number spread over all lanes."""
    if kind == _LANES:
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(ir.Constant(_VECTOR, None), number, ir.IntType(32)(0))
    return _shuffle(builder, first, [0] * WIDTH)


def _teach(function: Any, emit: Callable[..., Any], arity: int, result: Any = _LANES) -> None:
    """Compile `function`, on any mix of lanes and numbers, to `emit(builder, *vectors)`."""
    builtin = function.__module__ != __name__

    def infer(*kinds: Any) -> Any:
        return result if _LANES in kinds or not builtin else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args, values, strict=True)
        return emit(builder, *(_operand(context, builder, *pair) for pair in pairs))

    typers = {1: lambda a: infer(a), 2: lambda a, b: infer(a, b), 3: lambda a, b, c: infer(a, b, c)}
    type_callable(function)(lambda _context: typers[arity])
    if not builtin:
        lower_builtin(function, types.VarArg(types.Any))(lower)
    elif arity == 1:
        lower_builtin(function, _LANES)(lower)
    else:
        for kinds in ((_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)):
            lower_builtin(function, *kinds)(lower)


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, value: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f32")
        return builder.call(function, [value])

    return emit


def _emit_if_positive(builder: Any, test: Any, yes: Any, no: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, ir.Constant(_VECTOR, None)), yes, no)


def _emit_with_lane(builder: Any, value: Any, lane: Any, number: Any) -> Any:
    chosen = builder.fcmp_ordered("==", lane, ir.Constant(_VECTOR, list(range(WIDTH))))
    return builder.select(chosen, number, value)


def _emit_power_of_two(builder: Any, whole: Any) -> Any:
    exponent = builder.add(builder.fptosi(whole, _WHOLES), ir.Constant(_WHOLES, [127] * WIDTH))
    return builder.bitcast(builder.shl(exponent, ir.Constant(_WHOLES, [23] * WIDTH)), _VECTOR)


def _emit_total(builder: Any, value: Any) -> Any:
    for half in (8, 4, 2, 1):
        low, high = list(range(half)), list(range(half, 2 * half))
        value = builder.fadd(_shuffle(builder, value, low), _shuffle(builder, value, high))
    return builder.extract_element(value, ir.IntType(32)(0))


_teach(operator.add, ir.IRBuilder.fadd, 2)
_teach(operator.sub, ir.IRBuilder.fsub, 2)
_teach(operator.mul, ir.IRBuilder.fmul, 2)
_teach(operator.truediv, ir.IRBuilder.fdiv, 2)
_teach(operator.neg, ir.IRBuilder.fneg, 1)
_teach(abs, _llvm("fabs"), 1)
_teach(sqrt, _llvm("sqrt"), 1)
_teach(spread, lambda _builder, value: value, 1)
_teach(if_positive, _emit_if_positive, 3)
_teach(with_lane, _emit_with_lane, 3)
_teach(power_of_two, _emit_power_of_two, 1)
_teach(total, _emit_total, 1, types.float32)


def _access(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    """The address of one row of a C-ordered array, given (array, *indices)."""
    array = context.make_array(kinds[0])(context, builder, values[0])
    shape = cgutils.unpack_tuple(builder, array.shape)
    row = context.get_constant(types.intp, 0)
    for size, kind, index in zip(shape, kinds[1:], values[1:], strict=False):
        row = builder.add(builder.mul(row, size), context.cast(builder, index, kind, types.intp))
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])


def _is_rows(array: Any, *row: Any) -> bool:
    indices = sum(index is not None for index in row)
    return bool((array.dtype, array.layout, array.ndim) == (types.float32, "C", indices + 1))


type_callable(load)(lambda _: lambda array, i, j=None: _LANES if _is_rows(array, i, j) else None)
type_callable(store)(
    lambda _: lambda value, array, i, j=None: types.none if _is_rows(array, i, j) else None
)


@lower_builtin(load, types.VarArg(types.Any))
def _lower_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_access(context, builder, signature.args, values), align=4)


@lower_builtin(store, types.VarArg(types.Any))
def _lower_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[0], _access(context, builder, signature.args[1:], values[1:]), align=4)
    return context.get_dummy_value()


def zero_rows(*shape: int) -> Floats:
    """Zeroed rows of lanes, each on a cache line of its own."""
    size = math.prod(shape) * WIDTH
    raw = np.zeros(size + WIDTH, np.float32)
    skip = -raw.ctypes.data // 4 % WIDTH
    return raw[skip : skip + size].reshape(*shape, WIDTH)
