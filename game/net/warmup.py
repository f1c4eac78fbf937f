"""Compiles every kernel, or loads it from the cache, so that no later call has to wait."""

import numpy as np

from game.net.activations import activation_curve
from game.net.evaluation import scores_of
from game.net.jitter import SIDE
from game.net.landscape import LossPlane
from game.net.losses import Objective, losses_of
from game.net.network import Network
from game.net.trainer import Dials, Examples, Trainer


def warm_up() -> None:
    net, examples = Network((SIDE**2, 2), "relu"), Examples(np.zeros((1, SIDE**2), np.uint8), [0])
    objective, trainer, flat = Objective("ce", False, 0), Trainer(net), net.parameters()
    trainer.is_sound()
    trainer.train(examples, Dials(objective, "sgd", 0, 0, 1, 0, 0, 0, False, 0, jitter=1), 0, 1)
    losses_of(objective, scores_of(net, examples.inputs), examples.y)
    activation_curve("relu", np.zeros(1))
    LossPlane(net, flat, flat, flat, objective, examples).losses_at(np.zeros((1, 2)))
