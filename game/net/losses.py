"""The losses, each beside its derivative with respect to the scores z.

With K classes, P = softmax(z), and p is the true class's share of it. A lone score z stands for
the two scores (z, 0). A number is one output, and e is its error.
"""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.net.activations import exp
from game.net.compiler import inlined, kernel
from game.net.lanes import (
    Doubles,
    Floats,
    Lanes,
    dot,
    if_positive,
    largest,
    maximum,
    one_hot,
    only_first,
    spread,
    total,
)
from game.net.matrices import padded, whole
from game.net.network import MAX_CLASSES


class LossText(NamedTuple):
    """With two classes, m = z[true] − z[other]. With more, y is 1 for the true class, else 0,
    q is y after smoothing, and t is z[true]. Each formula can be typed into a calculator.
    """

    name: str
    two: str = ""  # L for two classes
    slope: str = ""  # ∂L/∂m
    many: str = ""  # L for more classes
    number: str = ""  # L for a number
    number_slope: str = ""  # ∂L/∂e
    far: str = ""  # L for a number, if it differs past |e| = 1, where the slope is then sign(e)


# fmt: off
LOSSES = {
    "ce": LossText("cross-entropy", "−ln(p)", "p − 1", "−ln(p)"),
    "wce": LossText("weighted CE", "−c × ln(p)", "c × (p − 1)", "−c × ln(p)"),
    "lsce": LossText("label smoothing", "−0.95 × ln(p) − 0.05 × ln(1 − p)", "p − 0.95",
                     "−Σ(q × ln(P))"),
    "kl": LossText("KL divergence", "0.9 × ln(0.9 ÷ p) + 0.1 × ln(0.1 ÷ (1 − p))", "p − 0.9",
                   "Σ(q × (ln(q) − ln(P)))"),
    "focal": LossText("focal", "−(1 − p)² × ln(p)", "(1 − p)² × (2 × p × ln(p) + p − 1)",
                      "−(1 − p)² × ln(p)"),
    "mse": LossText("squared error", "2 × (1 − p)²", "−4 × p × (1 − p)²", "Σ((P − y)²)",
                    "e²", "2 × e"),
    "hinge": LossText("hinge", "max(0, 1 − m)", "−step(1 − m)", "Σ((1 − y) × max(0, 1 − t + z))"),
    "sqhinge": LossText("squared hinge", "max(0, 1 − m)²", "−2 × max(0, 1 − m)",
                        "Σ((1 − y) × max(0, 1 − t + z)²)"),
    "mae": LossText("absolute error", number="|e|", number_slope="sign(e)"),
    "huber": LossText("Huber", number="e² ÷ 2", number_slope="e", far="|e| − 0.5"),
}
# fmt: on
CE, WCE, LSCE, KL, FOCAL, MSE, HINGE, SQHINGE, MAE, HUBER = range(len(LOSSES))
CLASS_LOSSES = ("ce", "wce", "lsce", "kl", "focal", "mse", "hinge", "sqhinge")
NUMBER_LOSSES = ("mse", "mae", "huber")

CATCH_WEIGHT = 2.5
LSCE_SMOOTHING, KL_SMOOTHING = 0.1, 0.2
SMOOTHING = {"lsce": LSCE_SMOOTHING, "kl": KL_SMOOTHING}
# A score this far below the best has no chance: under 1e-16, whose squares soon turn denormal.
HOPELESS = 37.0
ROOT_2, LN_2 = math.sqrt(2), math.log(2)


class Objective(NamedTuple):
    loss: str
    is_number: bool
    catch: int  # the class that wce weights


class Goal(NamedTuple):
    """An objective as kernels take it."""

    loss: int
    is_number: bool
    catch: int


@functools.lru_cache(maxsize=64)
def goal_of(objective: Objective) -> Goal:
    if objective.loss not in (NUMBER_LOSSES if objective.is_number else CLASS_LOSSES):
        raise ValueError(f"the loss {objective.loss} does not suit this task")
    return Goal(list(LOSSES).index(objective.loss), bool(objective.is_number), int(objective.catch))


@inlined
def loss_and_slope(goal: Goal, z: Lanes, outputs: int, y: float) -> tuple[float, Lanes]:
    """L and ∂L/∂z for one row, whose right answer is y."""
    if goal.is_number:
        loss, slope = number_loss(goal.loss, np.float64(total(z, 1)) - y)
        return loss, only_first(1, slope)
    classes = max(outputs, 2)
    if goal.loss == HINGE or goal.loss == SQHINGE:
        loss, dz = margin_loss(goal.loss, z, one_hot(y), classes)
    else:
        loss, dz = chance_loss(goal.loss, z, one_hot(y), classes, y == goal.catch)
    return loss, only_first(outputs, dz)


@inlined
def number_loss(kind: int, e: float) -> tuple[float, float]:
    if kind == MSE:
        return e * e, 2.0 * e
    sign = math.copysign(1.0, e) if e else 0.0
    if kind == MAE:
        return abs(e), sign
    if abs(e) <= 1.0:
        return 0.5 * e * e, e
    return abs(e) - 0.5, sign


@inlined
def margin_loss(kind: int, z: Lanes, true: Lanes, classes: int) -> tuple[float, Lanes]:
    """v is how far each other class comes within a margin of 1 below the true one."""
    v = maximum(1.0 - (total(true * z, classes) - z), 0.0) * (1.0 - true)
    if kind == HINGE:
        return np.float64(total(v, classes)), balanced(if_positive(v, 1.0, 0.0), true, classes)
    return dot(v, v, classes), balanced(2.0 * v, true, classes)


@inlined
def chance_loss(
    kind: int, z: Lanes, true: Lanes, classes: int, to_catch: bool
) -> tuple[float, Lanes]:
    z = z - largest(z, classes)  # leaves softmax as it is, and now nothing overflows
    odds = if_positive(z + HOPELESS, exp(z), 0.0)
    if kind == CE:
        return cross_entropy(true, z, odds, classes), error_of(odds, true, classes)
    P, error = odds / total(odds, classes), error_of(odds, true, classes)
    if kind == WCE:
        c = CATCH_WEIGHT if to_catch else 1.0
        return c * cross_entropy(true, z, odds, classes), c * error
    if kind == FOCAL:
        p, miss = total(true * P, classes), -total(true * error, classes)  # miss = 1 − p
        ln_p = -cross_entropy(true, z, odds, classes)
        return -miss * miss * ln_p, miss * (miss - 2.0 * p * ln_p) * error
    if kind == MSE:
        dz = 2.0 * P * (error - total(P * error, classes))
        return dot(error, error, classes), balanced(dz, true, classes)
    smoothing = LSCE_SMOOTHING if kind == LSCE else KL_SMOOTHING
    share = smoothing / classes
    q = (1.0 - smoothing) * true + share
    loss = cross_entropy(q, z, odds, classes)
    if kind == KL:
        most = 1.0 - smoothing + share
        loss += most * math.log(most) + (classes - 1) * share * math.log(share)  # Σ q ln q
    return loss, balanced(P - q, true, classes)


@inlined
def error_of(odds: Lanes, true: Lanes, classes: int) -> Lanes:
    """P − true"""
    return balanced(odds, true, classes) / total(odds, classes)


@inlined
def cross_entropy(q: Lanes, z: Lanes, odds: Lanes, classes: int) -> float:
    """−Σ q ln P, where ln P = z − ln Σ odds. In float64, where a tiny loss is not rounded to 0."""
    return ln(dot(odds, spread(1.0), classes)) - dot(q, z, classes)


@inlined
def ln(x: float) -> float:
    """For x from 1 to 11, to nine digits. A call of math.log would take longer than a small net."""
    halvings = (x > ROOT_2) + (x > 2 * ROOT_2) + (x > 4 * ROOT_2)
    power = 1 << halvings
    t = (x - power) / (x + power)  # x = 2ⁿ (1 + t) / (1 − t), with |t| < 0.18
    t2 = t * t
    series = 1.0 + t2 * (1 / 3 + t2 * (1 / 5 + t2 * (1 / 7 + t2 * (1 / 9))))
    return halvings * LN_2 + 2.0 * t * series


@inlined
def balanced(dz: Lanes, true: Lanes, classes: int) -> Lanes:
    """The slopes, with the true class's set to minus the sum of the others.

    Raising every score alike changes no loss, so the slopes add up to 0. This also finds p − 1
    without the subtraction, which would round to 0 as p nears 1.
    """
    return if_positive(true, -total(if_positive(true, 0.0, dz), classes), dz)


def losses_of(objective: Objective, scores: ArrayLike, y: ArrayLike) -> Doubles:
    """Each row's loss, from its scores [row, output] and its class or number."""
    table, answers = np.asarray(scores), np.array(y, np.float32)
    if answers.shape != table.shape[:1]:
        raise ValueError("each row of scores needs one answer")
    if not 1 <= table.shape[1] <= MAX_CLASSES:
        raise ValueError(f"a row cannot have {table.shape[1]} scores")
    losses = np.empty(len(table))
    _find_losses(goal_of(objective), padded(table), table.shape[1], answers, losses)
    return losses


@kernel
def _find_losses(goal: Goal, scores: Floats, outputs: int, y: Floats, losses: Doubles) -> None:
    z = whole(scores)
    for row in range(len(losses)):
        losses[row] = loss_and_slope(goal, z[row], outputs, y[row])[0]


def chances_of(scores: ArrayLike) -> Doubles:
    """The softmax of scores [row, output], as [row, class]."""
    table = np.asarray(scores)
    z = np.zeros((max(table.shape[1], 2), len(table)))  # numpy is slow along short rows
    z[: table.shape[1]] = table.T
    odds = np.exp(z - z.max(axis=0))
    return (odds / odds.sum(axis=0)).T
