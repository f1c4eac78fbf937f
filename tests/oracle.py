"""The maths again, in plain float64 numpy, to check the compiled code against.

A net here is a list of (W, b), with W as [neuron, input]. Nothing is imported from the game.
"""

import numpy as np

ACTIVATIONS = {
    "relu": lambda z: np.maximum(z, 0),
    "leaky": lambda z: np.where(z > 0, z, 0.01 * z),
    "tanh": np.tanh,
    "sigmoid": lambda z: 0.5 + 0.5 * np.tanh(z / 2),
    "linear": lambda z: z,
}
SLOPES = {
    "relu": lambda z: 1.0 * (z > 0),
    "leaky": lambda z: np.where(z > 0, 1, 0.01),
    "tanh": lambda z: 1 - np.tanh(z) ** 2,
    "sigmoid": lambda z: 0.25 * (1 - np.tanh(z / 2) ** 2),
    "linear": np.ones_like,
}
NUDGE = 1e-6


def layers_of(net):
    return [(layer.W.astype(float), layer.b.astype(float)) for layer in net.layers]


def forward(layers, activation, X, keep=None):
    """What each layer receives, and its sums. `keep` multiplies each hidden layer's output."""
    a, z = [np.asarray(X, float)], []
    for index, (W, b) in enumerate(layers):
        z.append(a[-1] @ W.T + b)
        if index < len(layers) - 1:
            a.append(ACTIVATIONS[activation](z[-1]) * (1 if keep is None else keep[index]))
    return a, z


def scores(layers, activation, X, keep=None):
    return forward(layers, activation, X, keep)[1][-1]


def losses(objective, z, y):
    key, is_number, catch = objective
    z = np.asarray(z, float)
    if is_number:
        e = np.abs(z[:, 0] - y)
        return {"mse": e**2, "mae": e, "huber": np.where(e <= 1, e**2 / 2, e - 0.5)}[key]
    if z.shape[1] == 1:
        z = np.column_stack([z, np.zeros(len(z))])
    classes = z.shape[1]
    true = np.arange(classes) == np.asarray(y)[:, None]
    ln_P = z - np.logaddexp.reduce(z, axis=1, keepdims=True)
    ln_p = ln_P[true]
    v = np.where(true, 0, np.maximum(0, 1 - (z[true][:, None] - z)))
    smooth, smoother = 0.9 * true + 0.1 / classes, 0.8 * true + 0.2 / classes
    return {
        "ce": -ln_p,
        "wce": -np.where(np.asarray(y) == catch, 2.5, 1) * ln_p,
        "lsce": -(smooth * ln_P).sum(axis=1),
        "kl": (smoother * (np.log(smoother) - ln_P)).sum(axis=1),
        "focal": -((1 - np.exp(ln_p)) ** 2) * ln_p,
        "mse": ((np.exp(ln_P) - true) ** 2).sum(axis=1),
        "hinge": v.sum(axis=1),
        "sqhinge": (v**2).sum(axis=1),
    }[key]


def mean_loss(layers, activation, objective, X, y, keep=None):
    return losses(objective, scores(layers, activation, X, keep), y).mean()


def gradient(layers, activation, objective, X, y, keep=None):
    """Each layer's mean ∂L/∂W, as [neuron, input + 1]. ∂L/∂z comes from finite differences."""
    a, z = forward(layers, activation, X, keep)
    dz = np.column_stack(
        [
            (losses(objective, z[-1] + nudge, y) - losses(objective, z[-1] - nudge, y))
            / (2 * NUDGE)
            for nudge in NUDGE * np.eye(z[-1].shape[1])
        ]
    )
    gradients = []
    for index in reversed(range(len(layers))):
        gradients.insert(0, dz.T @ np.column_stack([a[index], np.ones(len(dz))]) / len(dz))
        if index:
            kept = 1 if keep is None else keep[index - 1]
            dz = dz @ layers[index][0] * kept * SLOPES[activation](z[index - 1])
    return gradients


class Optimizer:
    """For one array of weights."""

    def __init__(self, key, rate, momentum):
        self.key, self.rate, self.momentum = key, rate, momentum
        self.first = self.second = self.steps = 0

    def change(self, g):
        self.steps += 1
        if self.key in ("sgd", "nesterov"):
            self.first = self.momentum * self.first - self.rate * g
            return self.first if self.key == "sgd" else self.momentum * self.first - self.rate * g
        if self.key == "adam":
            self.first = 0.9 * self.first + 0.1 * g
            self.second = 0.999 * self.second + 0.001 * g**2
            mean, square = self.first / (1 - 0.9**self.steps), self.second / (1 - 0.999**self.steps)
            return -self.rate * mean / (np.sqrt(square) + 1e-8)
        self.first = self.first + g**2 if self.key == "adagrad" else 0.95 * self.first + 0.05 * g**2
        if self.key != "adadelta":
            return -self.rate * g / np.sqrt(self.first + 1e-6)
        change = -g * np.sqrt((self.second + 1e-6) / (self.first + 1e-6))
        self.second = 0.95 * self.second + 0.05 * change**2
        return change
