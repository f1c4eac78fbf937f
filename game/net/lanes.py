"""Sixteen numbers as one value, so that `z + a * w` is a few processor instructions.

In plain Python (NUMBA_DISABLE_JIT=1) a `Lanes` is a numpy array of 16 floats, and the functions
here mean what their bodies say. The second half of the file teaches numba the same operations on
an LLVM vector. It holds no maths of the network.
"""

import itertools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model
from numpy.typing import NDArray

from game.net.compiler import compiles

WIDTH = 16
type Floats = NDArray[np.float32]
type Doubles = NDArray[np.float64]
type Lanes = NDArray[Any]


def spread(value: float) -> Lanes:
    return np.full(WIDTH, value, np.float32)


def one_hot(lane: float) -> Lanes:
    return (np.arange(WIDTH) == lane).astype(np.float32)


def only_first(count: int, value: Lanes | float) -> Lanes:
    """Zero in the other lanes."""
    return np.where(np.arange(WIDTH) < count, value, 0).astype(np.float32)


def if_positive(test: Lanes, yes: Lanes | float, no: Lanes | float) -> Lanes:
    return np.where(test > 0, yes, no).astype(np.float32)


def maximum(left: Lanes, right: Lanes | float) -> Lanes:
    return np.where(left > right, left, right).astype(np.float32)


def minimum(left: Lanes, right: Lanes | float) -> Lanes:
    return np.where(left < right, left, right).astype(np.float32)


def sqrt(value: Lanes) -> Lanes:
    return np.sqrt(value)


def power_of_two(whole: Lanes) -> Lanes:
    return np.exp2(whole)


def total(value: Lanes, count: int) -> float:
    """The sum of the first `count` lanes."""
    return float(value[:count].sum())


def largest(value: Lanes, count: int) -> float:
    """The largest of the first `count` lanes."""
    return float(value[:count].max())


def dot(left: Lanes, right: Lanes, count: int) -> float:
    """Σ left·right over the first `count` lanes, in float64, where no product overflows."""
    return float(left[:count].astype(float) @ right[:count].astype(float))


VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_WHOLES = ir.VectorType(ir.IntType(32), WIDTH)
_DOUBLES = ir.VectorType(ir.DoubleType(), WIDTH)
_ZEROS = ir.Constant(VECTOR, None)
_LANE_NUMBERS = ir.Constant(VECTOR, list(range(WIDTH)))


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


LANES = LanesType()


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


def shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    """Lanes picked from two vectors laid end to end."""
    indices = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(first, second, indices)


def broadcast(builder: Any, number: Any) -> Any:
    vector = builder.insert_element(_ZEROS, number, ir.IntType(32)(0))
    return shuffle(builder, vector, vector, [0] * WIDTH)


def _lane_by_lane(function: Any, arity: int, emit: Callable[..., Any]) -> None:
    """Compiles `function`, on any mix of lanes and numbers, to `emit(builder, *vectors)`."""

    def on_vectors(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
        def vector(kind: Any, value: Any) -> Any:
            if kind == LANES:
                return value
            return broadcast(builder, context.cast(builder, value, kind, types.float32))

        return emit(builder, *map(vector, kinds, values, strict=True))

    is_ours = function.__module__ == __name__  # Python's own keep their meaning on plain numbers
    for kinds in itertools.product((LanesType, types.Number), repeat=arity):
        if is_ours or LanesType in kinds:
            compiles(function, LANES, *kinds)(on_vectors)


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, value: Any) -> Any:
        kind = ir.FunctionType(VECTOR, [VECTOR])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f32")
        return builder.call(function, [value])

    return emit


def _emit_one_hot(builder: Any, lane: Any) -> Any:
    return builder.uitofp(builder.fcmp_ordered("==", _LANE_NUMBERS, lane), VECTOR)


def _emit_only_first(builder: Any, count: Any, value: Any, rest: Any = _ZEROS) -> Any:
    return builder.select(builder.fcmp_ordered("<", _LANE_NUMBERS, count), value, rest)


def _emit_if_positive(builder: Any, test: Any, yes: Any, no: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, _ZEROS), yes, no)


def _emit_maximum(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _emit_minimum(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", left, right), left, right)


def _emit_power_of_two(builder: Any, whole: Any) -> Any:
    exponent = builder.add(builder.fptosi(whole, _WHOLES), ir.Constant(_WHOLES, [127] * WIDTH))
    return builder.bitcast(builder.shl(exponent, ir.Constant(_WHOLES, [23] * WIDTH)), VECTOR)


_lane_by_lane(operator.add, 2, ir.IRBuilder.fadd)
_lane_by_lane(operator.sub, 2, ir.IRBuilder.fsub)
_lane_by_lane(operator.mul, 2, ir.IRBuilder.fmul)
_lane_by_lane(operator.truediv, 2, ir.IRBuilder.fdiv)
_lane_by_lane(operator.neg, 1, ir.IRBuilder.fneg)
_lane_by_lane(abs, 1, _llvm("fabs"))
_lane_by_lane(sqrt, 1, _llvm("sqrt"))
_lane_by_lane(spread, 1, lambda _builder, value: value)
_lane_by_lane(one_hot, 1, _emit_one_hot)
_lane_by_lane(only_first, 2, _emit_only_first)
_lane_by_lane(if_positive, 3, _emit_if_positive)
_lane_by_lane(maximum, 2, _emit_maximum)
_lane_by_lane(minimum, 2, _emit_minimum)
_lane_by_lane(power_of_two, 1, _emit_power_of_two)


def _reduce(builder: Any, combine: Any, neutral: float, value: Any, count: Any) -> Any:
    """Combines the first `count` lanes, by halves. Two lanes, the usual case, take one step."""

    def by_halves(vector: Any, lanes: int) -> Any:
        while lanes := lanes // 2:
            low = shuffle(builder, vector, vector, list(range(lanes)))
            high = shuffle(builder, vector, vector, list(range(lanes, 2 * lanes)))
            vector = combine(builder, low, high)
        return builder.extract_element(vector, ir.IntType(32)(0))

    result = cgutils.alloca_once(builder, value.type.element)
    with builder.if_else(builder.icmp_signed("==", count, count.type(2))) as (two, more):
        with two:
            builder.store(by_halves(value, 2), result)
        with more:
            counts = broadcast(builder, builder.sitofp(count, ir.FloatType()))
            rest = ir.Constant(value.type, [neutral] * WIDTH)
            builder.store(by_halves(_emit_only_first(builder, counts, value, rest), WIDTH), result)
    return builder.load(result)


@compiles(total, types.float32, LanesType, types.Integer)
def _emit_total(_context: Any, builder: Any, _kinds: Any, values: Any) -> Any:
    return _reduce(builder, ir.IRBuilder.fadd, 0.0, *values)


@compiles(largest, types.float32, LanesType, types.Integer)
def _emit_largest(_context: Any, builder: Any, _kinds: Any, values: Any) -> Any:
    return _reduce(builder, _emit_maximum, -np.inf, *values)


@compiles(dot, types.float64, LanesType, LanesType, types.Integer)
def _emit_dot(_context: Any, builder: Any, _kinds: Any, values: Any) -> Any:
    left, right, count = values
    products = builder.fmul(builder.fpext(left, _DOUBLES), builder.fpext(right, _DOUBLES))
    return _reduce(builder, ir.IRBuilder.fadd, 0.0, products, count)
