"""What the calculation panel writes for each step of a pass."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.experiment.pass_steps import PassStep
from game.experiment.single_pass import SinglePass
from game.net.activations import ACTIVATIONS
from game.net.losses import CATCH_WEIGHT, LOSSES
from game.net.optimizers import OPTIMIZERS
from game.widgets.figures import figure, rounded
from game.widgets.matrices import Matrix, Term

Array = NDArray[Any]


class Working(NamedTuple):
    title: str
    terms: list[Term]
    lines: list[str]  # one entry worked out in full, and remarks


def _matrix(name: str, values: Array, ink: str = "text", decimals: int = 2, **more: Any) -> Matrix:
    """Very small or very large numbers share a power of ten."""
    values = values.reshape(len(values), -1)
    largest = float(np.abs(values).max())
    power = math.floor(math.log10(largest)) if largest and not 0.01 <= largest < 1000 else 0
    decimals += decimals == 2 and 0.01 <= largest < 0.1
    return Matrix(name, values, decimals, power, ink, **more)


def _sum_of(products: list[tuple[float, float]], most: int = 4) -> str:
    written = [f"{_signed(a)} × {_signed(b)}" for a, b in products]
    if len(written) > most:
        rest = sum(a * b for a, b in products[most - 1 :])
        written[most - 1 :] = [f"{len(written) - most + 1} more ({_short(rest)})"]
    return " + ".join(written)


def _short(value: float) -> str:
    return rounded(value) if value == 0 or abs(value) >= 0.1 else _precise(value, 2)


def _precise(value: float, digits: int = 3) -> str:
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    return (f"{mantissa}e{int(power)}" if power else mantissa).replace("-", "−")


def _signed(value: float) -> str:
    return f"({_short(value)})" if value < 0 else _short(value)


def _largest(values: Array) -> tuple[int, int]:
    return divmod(int(np.abs(values).argmax()), values.shape[1])


def _forward_sum(single: SinglePass, index: int, row: int) -> Working:
    layer = single.layers[index]
    weights, biases = layer.weights[:, :-1], layer.weights[:, -1]
    name = "a" if index else "x"
    terms: list[Term] = [
        _matrix("W", weights, "sign", row=row), "·", _matrix(name, layer.inputs, column=0), "+",
        _matrix("b", biases, "sign", row=row), "=", _matrix("z", layer.z, "gold", row=row),
    ]  # fmt: skip
    products = _sum_of(list(zip(weights[row], layer.inputs, strict=True)))
    return Working(
        f"z = W·{name} + b",
        terms,
        [f"{products} + {_signed(biases[row])} = {_short(layer.z[row])}"],
    )


def _keep_terms(single: SinglePass, index: int) -> list[Term]:
    keep = single.layers[index].keep
    return ["⊙", _matrix("keep", keep)] if (keep != 1).any() else []


def _activation(single: SinglePass, index: int) -> Working:
    layer, keep = single.layers[index], _keep_terms(single, index)
    name = ACTIVATIONS[single.settings.activation]
    terms = [name, _matrix("z", layer.z), *keep, "=", _matrix("a", layer.outputs, "gold")]
    remark = "keep is 0 for a neuron that is dropped or off. Dropout scales up the rest."
    return Working("a = φ(z) ⊙ keep", terms, [remark]) if keep else Working("a = φ(z)", terms, [])


def _probabilities(single: SinglePass) -> Working:
    layer, schema = single.layers[-1], single.data.schema
    chances = layer.outputs[: len(layer.z)]
    terms: list[Term] = [
        single.settings.output,
        _matrix("z", layer.z),
        "=",
        Matrix("P", chances[:, None], 4, 0, "gold"),
    ]
    lead = _short(layer.z[0]) + "".join(f" − {_signed(z)}" for z in layer.z[1:])
    first, second = schema.task.classes
    lines = [
        f"P({first}) = σ({lead}) = {rounded(layer.outputs[0], 4)}",
        f"P({second}) = 1 − {rounded(layer.outputs[0], 4)} = {rounded(layer.outputs[1], 4)}",
    ]
    return Working(f"P = {single.settings.output}(z)", terms, lines)


def _loss_lines(single: SinglePass) -> list[str]:
    truth, one_score = (
        single.data.task.class_name(single.caught),
        len(single.layers[-1].z) == 1,
    )
    margin = f"z({truth}) − the other score"
    if one_score:
        margin = "z" if single.caught else "−z"
    weight = []
    if single.settings.loss == "wce":
        weight.append(f"c = {CATCH_WEIGHT if single.caught else 1:g}")
    chance = rounded(single.chance, 4) if single.chance > 0.01 else _precise(single.chance)
    return [
        f"m = {margin} = {rounded(single.margin, 4)}",
        ",  ".join([f"p = P({truth}) = σ(m) = {chance}", *weight]),
    ]


def _signal(single: SinglePass) -> Working:
    dz = single.layers[-1].dz
    signs = np.array([1.0, -1.0])[: len(dz)] * (1 if single.caught else -1)
    terms: list[Term] = [
        _matrix("∂m/∂z", signs, decimals=0),
        "·",
        _matrix("∂L/∂m", np.array([single.slope]), "violet", 4),
        "=",
        _matrix("δz", dz, "violet", 4),
    ]
    formula = f"∂L/∂m = {LOSSES[single.settings.loss].slope} = {figure(single.slope, 4)}"
    return Working("The error signal δz", terms, [*_loss_lines(single), formula])


def _gradient(single: SinglePass, index: int) -> Working:
    layer, name = single.layers[index], "a" if index else "x"
    row, column = _largest(layer.gradient[:, :-1])
    terms: list[Term] = [
        _matrix("δz", layer.dz, "violet", 4, row=row),
        "·",
        _matrix(f"{name}ᵀ", layer.inputs[None], column=column),
        "=",
        _matrix("∂L/∂W", layer.gradient[:, :-1], "violet", 4, row=row, column=column),
    ]
    worked = (
        f"{_precise(layer.dz[row], 4)} × {_signed(layer.inputs[column])} ="
        f" {_precise(layer.gradient[row, column], 4)}"
    )
    return Working(f"∂L/∂W = δz·{name}ᵀ", terms, [worked, "A bias has the input 1, so ∂L/∂b = δz."])


def _pull(single: SinglePass, index: int, row: int) -> Working:
    layer, below = single.layers[index], single.layers[index - 1]
    turned = layer.weights[:, :-1].T
    terms: list[Term] = [
        _matrix("Wᵀ", turned, "sign", row=row), "·", _matrix("δz", layer.dz, "violet", 4, column=0),
        "=", _matrix("δa", below.da, "violet", 4, row=row),
    ]  # fmt: skip
    worked = f"{_sum_of(list(zip(turned[row], layer.dz, strict=True)))} = {_short(below.da[row])}"
    return Working("δa = Wᵀ·δz", terms, [worked])


def _gate(single: SinglePass, index: int) -> Working:
    layer, keep = single.layers[index], _keep_terms(single, index)
    terms = [
        _matrix("δa", layer.da, "violet", 4), "⊙", _matrix("φ′(z)", layer.slope, decimals=3), *keep,
        "=", _matrix("δz", layer.dz, "violet", 4),
    ]  # fmt: skip
    title = "δz = δa ⊙ φ′(z) ⊙ keep" if keep else "δz = δa ⊙ φ′(z)"
    return Working(title, terms, ["⊙ multiplies entry by entry."])


def _update(single: SinglePass, index: int) -> Working:
    layer, settings = single.layers[index], single.settings
    row, column = _largest(layer.change)
    change, gradient = layer.change[row, column], layer.gradient[row, column]
    penalty, optimizer = single.penalty(index)[row, column], settings.optimizer
    # Three digits of the largest change, as far as a float32 has them.
    room = 7 - max(0, math.floor(math.log10(max(np.abs(layer.after).max(), 1))))
    decimals = max(0, min(room, max(3, 2 - math.floor(math.log10(abs(change) or 1e-3)))))
    marks: dict[str, Any] = {"row": row, "column": column, "divided": True}
    terms: list[Term] = [
        Matrix("W | b", layer.weights, decimals, 0, "text", **marks), "+",
        Matrix("ΔW | Δb", layer.change, decimals, 0, "sign", **marks), "=",
        Matrix("W′ | b′", layer.after, decimals, 0, "gold", **marks),
    ]  # fmt: skip
    if room < 2:
        terms = [
            _matrix(t.name, t.values, t.ink, 5, **marks) if isinstance(t, Matrix) else t
            for t in terms
        ]
    if "lr" in OPTIMIZERS[optimizer].ignores:
        size = -change / (gradient + penalty) if gradient + penalty else 0
        parts = (
            f"−{_precise(size)} [{optimizer}] × ({_precise(gradient)} [gradient] +"
            f" {_precise(penalty)} [penalty])"
        )
    else:
        added = change + settings.rate * (gradient + penalty)
        parts = f"−{settings.rate:g} [rate] × {_precise(gradient)} [gradient]"
        source = "momentum" if optimizer in ("sgd", "nesterov") else optimizer
        for amount, name in ((-settings.rate * penalty, "penalty"), (added, source)):
            if abs(amount) > 1e-6 * abs(change):
                parts += f" {'−' if amount < 0 else '+'} {_precise(abs(amount))} [{name}]"
    return Working("W + ΔW = W′", terms, [f"{parts} = {_precise(change)}"])


def working_for(single: SinglePass, step: PassStep, progress: float = 1.0) -> Working:
    """`progress` moves the highlight down the rows of a product."""
    kind, index = step
    layer, reports = single.layers[index], single.data

    def row_of(count: int) -> int:
        return min(count - 1, int(progress * count))

    match kind:
        case "sample":
            x1, x2 = reports.values[single.row].tolist()
            lines = [f"{reports.schema.names[0]}: {x1:g}", f"{reports.schema.names[1]}: {x2:g}"]
            return Working("The inputs x", [_matrix("x", layer.inputs, "gold")], lines)
        case "sum":
            return _forward_sum(single, index, row_of(len(layer.z)))
        case "activate":
            return _activation(single, index)
        case "probabilities":
            return _probabilities(single)
        case "loss":
            text = LOSSES[single.settings.loss]
            return Working(
                f"Loss: {text.name}",
                [],
                [*_loss_lines(single), f"L = {text.formula} = {figure(single.loss, 4)}"],
            )
        case "signal":
            return _signal(single)
        case "gradient":
            return _gradient(single, index)
        case "pull":
            return _pull(single, index, row_of(len(layer.inputs)))
        case "gate":
            return _gate(single, index)
    return _update(single, index)
