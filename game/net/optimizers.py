"""The optimizers: from a gradient g and their memory to a change Δw."""

from typing import NamedTuple

from game.net.compiler import inlined
from game.net.lanes import Lanes, if_positive, sqrt


class OptimizerText(NamedTuple):
    name: str
    ignores: tuple[str, ...]
    memory: tuple[str, ...]
    rule: str


OPTIMIZERS = {
    "sgd": OptimizerText("sgd", (), ("v",), "v ← μv − ηg,  Δw = v"),
    "nesterov": OptimizerText("nesterov", (), ("v",), "v ← μv − ηg,  Δw = μv − ηg"),
    "adagrad": OptimizerText("adagrad", ("mom",), ("s",), "s ← s + g²,  Δw = −ηg / √(s + ε)"),
    "windowgrad": OptimizerText(
        "rmsprop", ("mom",), ("s",), "s ← ρs + (1 − ρ)g²,  Δw = −ηg / √(s + ε)"
    ),
    "adadelta": OptimizerText(
        "adadelta", ("mom", "lr"), ("s", "u"), "s ← ρs + (1 − ρ)g²,  Δw = −g √((u + ε) / (s + ε))"
    ),
    "adam": OptimizerText(
        "adam", ("mom",), ("m", "s"), "Δw = −η · (mean of g) / √(mean of g²), over recent steps"
    ),
}
SGD, NESTEROV, ADAGRAD, WINDOWGRAD, ADADELTA, ADAM = range(len(OPTIMIZERS))
OPTIMIZER_CODES = {key: code for code, key in enumerate(OPTIMIZERS)}
RHO, EPSILON = 0.95, 1e-6
BETA_1, BETA_2, ADAM_EPSILON = 0.9, 0.999, 1e-8
NEGLIGIBLE = 1e-16  # a smaller gradient moves nothing, and its square is denormal and slow


@inlined
def adam_corrections(kind: int, step: int) -> tuple[float, float]:
    """Adam's means start at zero; these factors undo that bias at step 1, 2, …"""
    if kind != ADAM:
        return 1.0, 1.0
    return 1.0 / (1.0 - BETA_1 ** float(step)), 1.0 / (1.0 - BETA_2 ** float(step))


@inlined
def optimize(
    kind: int,
    rate: float,
    momentum: float,
    corrections: tuple[float, float],
    g: Lanes,
    first: Lanes,
    second: Lanes,
) -> tuple[Lanes, Lanes, Lanes]:
    """Δw, and the two memories after this step."""
    if kind <= NESTEROV:
        v = momentum * first - rate * g
        return (v if kind == SGD else momentum * v - rate * g), v, second
    g = if_positive(NEGLIGIBLE - abs(g), 0.0, g)
    if kind == ADAM:
        mean = BETA_1 * first + (1.0 - BETA_1) * g
        s = BETA_2 * second + (1.0 - BETA_2) * g * g
        return -rate * corrections[0] * mean / (sqrt(corrections[1] * s) + ADAM_EPSILON), mean, s
    s = first + g * g if kind == ADAGRAD else RHO * first + (1.0 - RHO) * g * g
    if kind == ADADELTA:
        change = -g * sqrt((second + EPSILON) / (s + EPSILON))
        return change, s, RHO * second + (1.0 - RHO) * change * change
    return -rate * g / sqrt(s + EPSILON), s, second
