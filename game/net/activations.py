"""The activation functions, each beside its slope."""

import numpy as np
from numpy.typing import ArrayLike

from game.net.compiler import inlined, kernel
from game.net.lanes import Floats, Lanes, if_positive, maximum, minimum, power_of_two, spread
from game.net.matrices import padded, whole

ACTIVATIONS = {
    "relu": "relu",
    "leaky": "leaky relu",
    "tanh": "tanh",
    "sigmoid": "sigmoid",
    "linear": "linear",
}
RELU, LEAKY, TANH, SIGMOID, LINEAR = range(len(ACTIVATIONS))
ACTIVATION_CODES = {key: code for code, key in enumerate(ACTIVATIONS)}
LEAK = 0.01
ACTIVATION_FORMULAS = {
    "relu": "max(0, z)",
    "leaky": f"max({LEAK} × z, z)",
    "tanh": "tanh(z)",
    "sigmoid": "σ(z)",
    "linear": "z",
}
LARGEST_POWER = 60.0


@inlined
def exp(x: Lanes) -> Lanes:
    """eˣ up to the largest power, as 2ⁿ·eʳ with |r| < 0.35, where seven terms fill a float32."""
    x = maximum(x, -LARGEST_POWER)
    n = (x * 1.4426950409 + 12582912.0) - 12582912.0  # adding 1.5·2²³ rounds to a whole number
    r = (x - n * 0.693359375) + n * 2.12194440e-4  # ln 2 in two parts keeps r exact
    r2 = r * r  # the terms are paired, so that the processor can work on the pairs at once
    tail = (1 / 2 + r * (1 / 6)) + r2 * ((1 / 24 + r * (1 / 120)) + r2 * (1 / 720))
    return (1.0 + (r + r2 * tail)) * power_of_two(n)


@inlined
def activate(kind: int, z: Lanes) -> tuple[Lanes, Lanes]:
    """φ(z) and φ′(z)."""
    if kind == RELU:
        return maximum(z, 0.0), if_positive(z, 1.0, 0.0)
    if kind == LEAKY:
        return if_positive(z, z, LEAK * z), if_positive(z, 1.0, LEAK)
    if kind == TANH:
        a = 1.0 - 2.0 / (exp(minimum(2.0 * z, LARGEST_POWER)) + 1.0)
        return a, 1.0 - a * a
    if kind == SIGMOID:
        a = 1.0 / (1.0 + exp(minimum(-z, LARGEST_POWER)))
        return a, a * (1.0 - a)
    return z, spread(1.0)


def activation_curve(activation: str, z: ArrayLike) -> tuple[Floats, Floats]:
    """φ(z) and φ′(z), from the code that trains."""
    sums = np.asarray(z, np.float32)
    values = padded(sums.reshape(1, -1))
    slopes = np.empty_like(values)
    _activate_all(ACTIVATION_CODES[activation], values, slopes)
    return (
        values.ravel()[: sums.size].reshape(sums.shape),
        slopes.ravel()[: sums.size].reshape(sums.shape),
    )


@kernel
def _activate_all(kind: int, values: Floats, slopes: Floats) -> None:
    z, slope = whole(values), whole(slopes)
    for k in range(len(z)):
        z[k], slope[k] = activate(kind, z[k])
