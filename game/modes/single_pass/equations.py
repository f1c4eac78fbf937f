"""What the calculation panel writes for each step of a pass."""

import math
from typing import Any

import numpy as np

from game.experiment.pass_steps import PassStep
from game.experiment.single_pass import SinglePass
from game.modes.single_pass.ends import loss_working, output_working, sample_working, signal_working
from game.modes.single_pass.working import (
    DIGITS,
    FINE_DIGITS,
    Working,
    blame,
    matrix,
    precise,
    short,
    signed,
    sum_of,
)
from game.net.activations import ACTIVATIONS
from game.net.optimizers import OPTIMIZERS
from game.views import Array
from game.widgets.matrices import Matrix, Term

_TYPICAL_CHANGE = 1e-3  # sets the decimals when no weight changes
_NEGLIGIBLE_SHARE, _HUGE_WEIGHT_DIGITS, _FLOAT32_DIGITS = 1e-6, 5, 7


def _largest(values: Array) -> tuple[int, int]:
    """Returns the row and column of the entry that is furthest from zero."""
    return divmod(int(np.abs(values).argmax()), values.shape[1])


def _forward_sum(single: SinglePass, index: int, row: int) -> Working:
    layer = single.layers[index]
    weights, biases = layer.weights[:, :-1], layer.weights[:, -1]
    name = "a" if index else "x"
    terms: list[Term] = [
        matrix("W", weights, "sign", row=row), "·", matrix(name, layer.inputs, column=0), "+",
        matrix("b", biases, "sign", row=row), "=", matrix("z", layer.z, "gold", row=row),
    ]  # fmt: skip
    products = sum_of(list(zip(weights[row], layer.inputs, strict=True)))
    worked = f"{products} + {signed(biases[row])} = {short(layer.z[row])}"
    is_abridged = index == 0 and single.data.schema.is_pictures
    remarks = ["Blank pixels add nothing, and are left out."] if is_abridged else []
    return Working(f"z = W·{name} + b", terms, [worked, *remarks])


def _keep_terms(single: SinglePass, index: int) -> list[Term]:
    """Returns the terms that multiply by the dropout mask, if it changes anything."""
    keep = single.layers[index].keep
    return ["⊙", matrix("keep", keep)] if (keep != 1).any() else []


def _activation(single: SinglePass, index: int) -> Working:
    layer, keep = single.layers[index], _keep_terms(single, index)
    name = ACTIVATIONS[single.settings.activation]
    terms = [name, matrix("z", layer.z), *keep, "=", matrix("a", layer.outputs, "gold")]
    remark = "keep is 0 for a neuron that is dropped or off. Dropout scales up the rest."
    return Working("a = φ(z) ⊙ keep", terms, [remark]) if keep else Working("a = φ(z)", terms, [])


def _gradient(single: SinglePass, index: int) -> Working:
    layer, name = single.layers[index], "a" if index else "x"
    row, column = _largest(layer.gradient[:, :-1])
    terms: list[Term] = [
        blame("δz", layer.dz, row=row),
        "·",
        matrix(f"{name}ᵀ", layer.inputs[None], column=column),
        "=",
        blame("∂L/∂W", layer.gradient[:, :-1], row=row, column=column),
    ]
    # The factors have a digit more than the product, so that a calculator agrees.
    delta, value = (precise(x, FINE_DIGITS + 1) for x in (layer.dz[row], layer.inputs[column]))
    value = f"({value})" if layer.inputs[column] < 0 else value
    worked = f"{delta} × {value} = {precise(layer.gradient[row, column], FINE_DIGITS)}"
    return Working(f"∂L/∂W = δz·{name}ᵀ", terms, [worked, "A bias has the input 1, so ∂L/∂b = δz."])


def _pull(single: SinglePass, index: int, row: int) -> Working:
    """Works out how the blame is pulled back through a layer's weights."""
    layer, below = single.layers[index], single.layers[index - 1]
    turned = layer.weights[:, :-1].T
    terms: list[Term] = [
        matrix("Wᵀ", turned, "sign", row=row), "·", blame("δz", layer.dz, column=0),
        "=", blame("δa", below.da, row=row),
    ]  # fmt: skip
    worked = f"{sum_of(list(zip(turned[row], layer.dz, strict=True)))} = {short(below.da[row])}"
    return Working("δa = Wᵀ·δz", terms, [worked])


def _gate(single: SinglePass, index: int) -> Working:
    """Works out how the activation's slope lets the blame through."""
    layer, keep = single.layers[index], _keep_terms(single, index)
    terms = [
        blame("δa", layer.da), "⊙", matrix("φ′(z)", layer.slope, decimals=DIGITS), *keep,
        "=", blame("δz", layer.dz),
    ]  # fmt: skip
    title = "δz = δa ⊙ φ′(z) ⊙ keep" if keep else "δz = δa ⊙ φ′(z)"
    return Working(title, terms, ["⊙ multiplies entry by entry."])


def _update(single: SinglePass, index: int) -> Working:
    layer, settings = single.layers[index], single.settings
    row, column = _largest(layer.change)
    change, gradient = layer.change[row, column], layer.gradient[row, column]
    penalty, optimizer = single.penalty(index)[row, column], settings.optimizer
    # Three digits of the largest change, as far as a float32 has them.
    room = _FLOAT32_DIGITS - max(0, math.floor(math.log10(max(np.abs(layer.after).max(), 1))))
    needed = DIGITS - 1 - math.floor(math.log10(abs(change) or _TYPICAL_CHANGE))
    decimals = max(0, min(room, max(DIGITS, needed)))
    marks: dict[str, Any] = {"row": row, "column": column, "divided": True}
    terms: list[Term] = [
        Matrix("W | b", layer.weights, decimals, 0, "text", **marks), "+",
        Matrix("ΔW | Δb", layer.change, decimals, 0, "sign", **marks), "=",
        Matrix("W′ | b′", layer.after, decimals, 0, "gold", **marks),
    ]  # fmt: skip
    if room < 2:
        terms = [
            matrix(t.name, t.values, t.ink, _HUGE_WEIGHT_DIGITS, **marks)
            if isinstance(t, Matrix)
            else t
            for t in terms
        ]
    if "lr" in OPTIMIZERS[optimizer].ignores:
        size = -change / (gradient + penalty) if gradient + penalty else 0
        parts = (
            f"−{precise(size)} [{optimizer}] × ({precise(gradient)} [gradient] +"
            f" {precise(penalty)} [penalty])"
        )
    else:
        added = change + settings.rate * (gradient + penalty)
        parts = f"−{settings.rate:g} [rate] × {precise(gradient)} [gradient]"
        source = "momentum" if optimizer in ("sgd", "nesterov") else optimizer
        for amount, name in ((-settings.rate * penalty, "penalty"), (added, source)):
            if abs(amount) > _NEGLIGIBLE_SHARE * abs(change):
                parts += f" {'−' if amount < 0 else '+'} {precise(abs(amount))} [{name}]"
    return Working("W + ΔW = W′", terms, [f"{parts} = {precise(change)}"])


def working_for(single: SinglePass, step: PassStep, progress: float = 1.0) -> Working:
    """Works out one step. `progress` moves the highlight down the rows of a product."""
    kind, index = step
    layer = single.layers[index]

    def row_of(count: int) -> int:
        return min(count - 1, int(progress * count))

    match kind:
        case "sample":
            return sample_working(single)
        case "sum":
            return _forward_sum(single, index, row_of(len(layer.z)))
        case "activate":
            return _activation(single, index)
        case "probabilities":
            return output_working(single)
        case "loss":
            return loss_working(single)
        case "signal":
            return signal_working(single)
        case "gradient":
            return _gradient(single, index)
        case "pull":
            return _pull(single, index, row_of(len(layer.inputs)))
        case "gate":
            return _gate(single, index)
    return _update(single, index)
