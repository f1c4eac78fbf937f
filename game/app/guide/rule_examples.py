"""Worked examples of each loss, optimizer and activation, on one row of the run."""

import numpy as np

from game.app.guide.subject import Subject, class_scores
from game.app.guide.working import (
    LOSS_DECIMALS,
    PRODUCTS_SHOWN,
    Working,
    equation,
    filled,
    number,
    require,
    weighted_sum,
)
from game.experiment.single_pass import number_formulas
from game.net import losses, optimizers
from game.net.activations import ACTIVATION_FORMULAS, activation_curve
from game.net.losses import LOSSES
from game.widgets.figures import percent

_LEAST_DOUBT = 1e-5  # below this, 1 − p has too few digits to take its logarithm
# With many classes a sum would run to ten terms, so all but one are given as a single number.
_SHORT_LOSSES = {
    "lsce": "−keep × ln(p) − spread × mean",
    "kl": "−keep × ln(p) − spread × mean − least",
    "mse": "(1 − p)² + squares",
    "hinge": "max(0, 1 − m) + rivals",
    "sqhinge": "max(0, 1 − m)² + rivals",
}
# Spelled out, for a reader who has not met σ and would see no working in a bare z.
_BENDS = ACTIVATION_FORMULAS | {"sigmoid": "1 ÷ (1 + exp(−z))", "linear": "1 × z"}
_SIGMOID_BELOW_ZERO = "exp(z) ÷ (1 + exp(z))"  # the same, but it cannot overflow a calculator
_EPSILON, _ADAM_EPSILON = f"{optimizers.EPSILON:f}", f"{optimizers.ADAM_EPSILON:.8f}"
_VELOCITY, _SCALED = "mu × old − rate × g", f"−rate × g ÷ sqrt(new + {_EPSILON})"


def _blend(share: float, fresh: str) -> str:
    return f"{share} × old + {1 - share:g} × {fresh}"


# The new first memory, and then the step.
_RULES = {
    "sgd": (_VELOCITY, _VELOCITY),
    "nesterov": (_VELOCITY, "mu × new − rate × g"),
    "adagrad": ("old + g²", _SCALED),
    "windowgrad": (_blend(optimizers.RHO, "g²"), _SCALED),
    "adadelta": (
        _blend(optimizers.RHO, "g²"),
        f"−g × sqrt((u + {_EPSILON}) ÷ (new + {_EPSILON}))",
    ),
    "adam": (_blend(optimizers.BETA_1, "g"), f"−rate × mean ÷ (size + {_ADAM_EPSILON})"),
}


def loss(subject: Subject, key: str) -> Working:
    require(key in subject.task.losses, "classes" if subject.task.is_number else "number")
    return (_number_loss if subject.task.is_number else _class_loss)(subject, key)


def _number_loss(subject: Subject, key: str) -> Working:
    z, y = float(subject.stages.scores[0, 0]), float(subject.data.y[subject.row])
    formula = number_formulas(key, z - y)[0]
    cost, is_far = equation(formula, e=z - y), formula == LOSSES[key].far
    return filled("error", error=equation("z − y", z=z, y=y), **subject.names) + filled(
        f"number_loss.{'far' if is_far else key}", loss=cost
    )


def _class_loss(subject: Subject, key: str) -> Working:
    z, truth = class_scores(subject.stages), int(subject.data.y[subject.row])
    logs = z - np.logaddexp.reduce(z)
    p, leads = float(np.exp(logs[truth])), np.sort(z[truth] - np.delete(z, truth))
    spread = losses.SMOOTHING.get(key, 0.0)
    target = (1 - spread) * (np.arange(len(z)) == truth) + spread / len(z)
    values = {
        "p": p,
        "m": leads[0],
        "c": losses.CATCH_WEIGHT if truth == subject.task.catch else 1.0,
        "keep": 1 - spread,
        "spread": spread,
        "mean": logs.mean(),
        "least": -target @ np.log(target) if spread else 0.0,
        "squares": np.square(np.exp(np.delete(logs, truth))).sum(),
        "rivals": (np.maximum(0, 1 - leads[1:]) ** (2 if key == "sqhinge" else 1)).sum(),
    }
    is_short = key in _SHORT_LOSSES and (len(z) > 2 or (spread and 1 - p < _LEAST_DOUBT))
    cost = equation(_SHORT_LOSSES[key] if is_short else LOSSES[key].two, LOSS_DECIMALS, **values)
    if key in ("hinge", "sqhinge"):
        lead = equation("own − best", own=z[truth], best=z[truth] - leads[0])
        start = filled("lead", lead=lead, **subject.names)
    else:
        start = filled("chance", chance=percent(p), **subject.names)
    catch = subject.task.labels[subject.task.catch]
    return start + filled(f"{'short_loss' if is_short else 'loss'}.{key}", loss=cost, catch=catch)


def optimizer(subject: Subject, key: str) -> Working:
    """Of the weight into the first output that has the largest input."""
    layers, before, after = subject.trial(key)
    settings, place = subject.settings, (0, int(np.abs(layers[-1].inputs).argmax()))
    w = float(before.net.layers[-1].W[place])
    g = layers[-1].gradient[place] + settings.l2 * w + settings.l1 * np.sign(w)
    old, u = (float(memory[-1][0][place]) for memory in before.memory())
    new, squares = (float(memory[-1][0][place]) for memory in after.memory())
    steps = after.save()[1]
    mean, size = new / (1 - optimizers.BETA_1**steps), 0.0
    if key == "adam":
        size = np.sqrt(squares / (1 - optimizers.BETA_2**steps))
    values = {"g": g, "old": old, "new": new, "u": u, "mean": mean, "size": size}
    values |= {"mu": settings.momentum, "rate": settings.rate}
    memory, step = (equation(formula, **values) for formula in _RULES[key])
    working = filled("weight", weight=number(w), gradient=number(g), **subject.names)
    working += filled(f"opt.{key}", memory=memory, step=step)
    return working if key == settings.optimizer else working + filled("opt.unused")


def activation(subject: Subject, key: str) -> Working:
    require(subject.settings.hidden, "hidden")
    z = float(subject.stages[1][0, 0])
    slope = number(float(activation_curve(key, [z])[1][0]))
    bend = equation(_SIGMOID_BELOW_ZERO if key == "sigmoid" and z < 0 else _BENDS[key], z=z)
    return neuron(subject) + filled(f"act.{key}", bend=bend, slope=slope)


def neuron(subject: Subject) -> Working:
    """The first neuron's sum."""
    layer, x = subject.run.net.layers[0], subject.stages[0][0]
    total = weighted_sum(layer.W[0], x, layer.b[0])
    template = "long_sum" if len(x) > PRODUCTS_SHOWN else "sum"
    return filled(template, sum=total, inputs=f"{len(x):,}", **subject.names)
