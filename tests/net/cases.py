"""Small nets and made-up examples for the tests of the learner."""

import numpy as np

from game.net.losses import CLASS_LOSSES, NUMBER_LOSSES, Objective
from game.net.network import Network
from game.net.trainer import Dials, Examples

CROSS_ENTROPY = Objective("ce", False, 0)
# Every loss with every task: (objective, outputs).
TASKS = [
    *((Objective(loss, False, 1), outputs) for loss in CLASS_LOSSES for outputs in (1, 2, 3, 10)),
    *((Objective(loss, True, 0), 1) for loss in NUMBER_LOSSES),
]
TASK_NAMES = [f"{o.loss}-{'number' if o.is_number else outputs}" for o, outputs in TASKS]


def drawn(widths, activation="tanh"):
    net = Network(widths, activation)
    net.draw(np.random.RandomState(0))
    return net


def examples_for(net, rows, objective=CROSS_ENTROPY, zeros=0.0):
    random = np.random.RandomState(1)
    X = random.normal(size=(rows, net.widths[0]))
    X *= np.random.RandomState(2).uniform(size=X.shape) >= zeros
    if objective.is_number:
        return Examples(X, random.normal(size=rows).astype(np.float32))
    return Examples(X, random.randint(max(2, net.widths[-1]), size=rows))


def dials(**changes):
    return Dials(CROSS_ENTROPY, "sgd", 0.02, 0.7, 10, 0.0, 0.0, 0.0, True, 0)._replace(**changes)


def with_biases(pairs):
    return [np.column_stack([W, b]).astype(float) for W, b, *_ in pairs]
