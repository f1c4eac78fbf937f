"""The maths again, in plain float64 numpy, to check the compiled code against."""

import numpy as np

from game.net.network import BIAS

ACTIVATIONS = {
    "relu": lambda z: np.maximum(z, 0),
    "leaky": lambda z: np.where(z > 0, z, 0.01 * z),
    "tanh": np.tanh,
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "linear": lambda z: z,
}


def loss(key, margin, rough):
    p = 1 / (1 + np.exp(-margin))
    q = 1 / (1 + np.exp(margin))
    return {
        "ce": -np.log(p),
        "wce": -np.where(rough, 2.5, 1) * np.log(p),
        "lsce": -0.95 * np.log(p) - 0.05 * np.log(q),
        "kl": 0.9 * np.log(0.9 / p) + 0.1 * np.log(0.1 / q),
        "focal": -(q**2) * np.log(p),
        "mse": 2 * q**2,
        "hinge": np.maximum(0, 1 - margin),
        "sqhinge": np.maximum(0, 1 - margin) ** 2,
    }[key]


def scores(settings, weights, inputs):
    a, widths = inputs[:, : settings.widths[0]].astype(float), settings.widths
    for layer in range(len(widths) - 1):
        block = weights[layer, :, : widths[layer + 1]].astype(float)
        z = a @ block[: widths[layer]] + block[BIAS]
        a = ACTIVATIONS[settings.activation](z)
    return z[:, 0] - (z[:, 1] if widths[-1] == 2 else 0)


def mean_loss(settings, weights, examples):
    score = scores(settings, weights, examples.inputs)
    return loss(settings.loss, np.where(examples.rough, score, -score), examples.rough).mean()
