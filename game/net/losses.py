"""The losses, each beside its slope.

All are functions of the margin m = z[true] − z[other]. The true class gets p = σ(m).
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.net.compiler import inlined, kernel


class LossText(NamedTuple):
    name: str
    formula: str
    slope: str


LOSSES = {
    "ce": LossText("cross-entropy", "−ln p", "p − 1"),
    "wce": LossText("weighted CE", "−c ln p", "c (p − 1)"),
    "lsce": LossText("label smoothing", "−0.95 ln p − 0.05 ln(1 − p)", "p − 0.95"),
    "kl": LossText("KL divergence", "0.9 ln(0.9 / p) + 0.1 ln(0.1 / (1 − p))", "p − 0.9"),
    "focal": LossText("focal", "−(1 − p)² ln p", "(1 − p)² (2 p ln p + p − 1)"),
    "mse": LossText("squared error", "2 (1 − p)²", "−4 p (1 − p)²"),
    "hinge": LossText("hinge", "max(0, 1 − m)", "−step(1 − m)"),
    "sqhinge": LossText("squared hinge", "max(0, 1 − m)²", "−2 max(0, 1 − m)"),
}
CE, WCE, LSCE, KL, FOCAL, MSE, HINGE, SQHINGE = range(len(LOSSES))
ROUGH_WEIGHT = 2.5


@inlined
def loss_and_slope(kind: int, m: float, rough: bool) -> tuple[float, float]:
    """L and ∂L/∂m for one report."""
    small = math.exp(-abs(m))  # never overflows, whatever m is
    p = (1.0 if m >= 0.0 else small) / (1.0 + small)
    q = 1.0 - p
    ln_p = min(m, 0.0) - math.log(1.0 + small)
    ln_q = ln_p - m
    if kind == CE:
        return -ln_p, p - 1.0
    if kind == WCE:
        c = ROUGH_WEIGHT if rough else 1.0
        return -c * ln_p, c * (p - 1.0)
    if kind == LSCE:
        return -0.95 * ln_p - 0.05 * ln_q, p - 0.95
    if kind == KL:
        return 0.9 * (math.log(0.9) - ln_p) + 0.1 * (math.log(0.1) - ln_q), p - 0.9
    if kind == FOCAL:
        return -q * q * ln_p, q * q * (2.0 * p * ln_p + p - 1.0)
    if kind == MSE:
        return 2.0 * q * q, -4.0 * p * q * q
    v = max(0.0, 1.0 - m)
    if kind == HINGE:
        return v, -1.0 if v > 0.0 else 0.0
    return v * v, -2.0 * v


@kernel
def report_losses(
    kind: int, scores: NDArray[np.float64], rough: NDArray[np.bool_], out: NDArray[np.float64]
) -> float:
    """Each report's loss, into `out`, and their sum. A score is z[rough] − z[ok]."""
    loss_sum = 0.0
    for r in range(len(scores)):
        out[r] = loss_and_slope(kind, scores[r] if rough[r] else -scores[r], rough[r])[0]
        loss_sum += out[r]
    return loss_sum
