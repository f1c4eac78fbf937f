"""The activation functions, each beside its slope."""

from game.net.compiler import inlined, kernel
from game.net.lanes import Floats, Lanes, if_positive, load, power_of_two, spread, store

ACTIVATIONS = {
    "relu": "relu",
    "leaky": "leaky relu",
    "tanh": "tanh",
    "sigmoid": "sigmoid",
    "linear": "linear",
}
RELU, LEAKY, TANH, SIGMOID, LINEAR = range(len(ACTIVATIONS))
LEAK = 0.01


@inlined
def exp(x: Lanes) -> Lanes:
    """eˣ = 2ⁿ·eʳ with |r| < 0.35, where seven terms of the series fill a float32."""
    x = if_positive(x - 60.0, 60.0, if_positive(x + 60.0, x, -60.0))
    n = (x * 1.4426950409 + 12582912.0) - 12582912.0  # adding 1.5·2²³ rounds to a whole number
    r = (x - n * 0.693359375) + n * 2.12194440e-4  # ln 2 in two parts keeps r exact
    series = 1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))))
    return (1.0 + r * (1.0 + r * series)) * power_of_two(n)


@inlined
def activate(kind: int, z: Lanes) -> tuple[Lanes, Lanes]:
    """φ(z) and φ′(z)."""
    if kind == RELU:
        return if_positive(z, z, 0.0), if_positive(z, 1.0, 0.0)
    if kind == LEAKY:
        return if_positive(z, z, LEAK * z), if_positive(z, 1.0, LEAK)
    if kind == TANH:
        a = 1.0 - 2.0 / (exp(2.0 * z) + 1.0)
        return a, 1.0 - a * a
    if kind == SIGMOID:
        a = 1.0 / (1.0 + exp(-z))
        return a, a * (1.0 - a)
    return z, spread(1.0)


@kernel
def tabulate_activation(kind: int, z: Floats, values: Floats, slopes: Floats) -> None:
    for row in range(len(z)):
        a, slope = activate(kind, load(z, row))
        store(a, values, row)
        store(slope, slopes, row)
