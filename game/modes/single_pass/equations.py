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
_TINY, _SMALL, _HUGE = 0.01, 0.1, 1000  # where numbers need more digits, or a power of ten
_TYPICAL_CHANGE = 1e-3  # sets the decimals when no weight changes
_MOST_PRODUCTS, _NEGLIGIBLE_SHARE = 4, 1e-6
_DIGITS, _FINE_DIGITS, _HUGE_WEIGHT_DIGITS, _FLOAT32_DIGITS = 3, 4, 5, 7


class Working(NamedTuple):
    """A step's working is its title, its equation in matrices, and lines of text below."""

    title: str
    terms: list[Term]
    lines: list[str]  # one entry worked out in full, and remarks


def _matrix(name: str, values: Array, ink: str = "text", decimals: int = 2, **more: Any) -> Matrix:
    """Makes a matrix in which very small or very large numbers share a power of ten."""
    values = values.reshape(len(values), -1)
    largest = float(np.abs(values).max())
    power = 0
    if largest and not _TINY <= largest < _HUGE:
        power = math.floor(math.log10(largest))
    elif decimals == 2 and _TINY <= largest < _SMALL:
        decimals += 1
    return Matrix(name, values, decimals, power, ink, **more)


def _blame(name: str, values: Array, **more: Any) -> Matrix:
    """Makes a matrix of gradients, which are violet and need more digits."""
    return _matrix(name, values, "violet", _FINE_DIGITS, **more)


def _sum_of(products: list[tuple[float, float]], most: int = _MOST_PRODUCTS) -> str:
    """Writes out a sum of products. Those beyond the first few are given as one total."""
    written = [f"{_signed(a)} × {_signed(b)}" for a, b in products]
    if len(written) > most:
        rest = sum(a * b for a, b in products[most - 1 :])
        written[most - 1 :] = [f"{len(written) - most + 1} more ({_short(rest)})"]
    return " + ".join(written)


def _short(value: float) -> str:
    return rounded(value) if value == 0 or abs(value) >= _SMALL else _precise(value, 2)


def _precise(value: float, digits: int = _DIGITS) -> str:
    """Writes a number to so many significant digits."""
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    return (f"{mantissa}e{int(power)}" if power else mantissa).replace("-", "−")


def _signed(value: float) -> str:
    """Writes a number, in brackets if it is negative."""
    return f"({_short(value)})" if value < 0 else _short(value)


def _largest(values: Array) -> tuple[int, int]:
    """Returns the row and column of the entry that is furthest from zero."""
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
    worked = f"{products} + {_signed(biases[row])} = {_short(layer.z[row])}"
    return Working(f"z = W·{name} + b", terms, [worked])


def _keep_terms(single: SinglePass, index: int) -> list[Term]:
    """Returns the terms that multiply by the dropout mask, if it changes anything."""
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
    result = Matrix("P", chances[:, None], _FINE_DIGITS, 0, "gold")
    terms: list[Term] = [single.settings.output, _matrix("z", layer.z), "=", result]
    lead = _short(layer.z[0]) + "".join(f" − {_signed(z)}" for z in layer.z[1:])
    first, second = schema.task.classes
    p_first, p_second = (rounded(chance, _FINE_DIGITS) for chance in layer.outputs[:2])
    lines = [f"P({first}) = σ({lead}) = {p_first}", f"P({second}) = 1 − {p_first} = {p_second}"]
    return Working(f"P = {single.settings.output}(z)", terms, lines)


def _loss_lines(single: SinglePass) -> list[str]:
    truth = single.data.task.class_name(single.caught)
    margin = f"z({truth}) − the other score"
    if len(single.layers[-1].z) == 1:
        margin = "z" if single.caught else "−z"
    is_large = single.chance > _TINY
    chance = rounded(single.chance, _FINE_DIGITS) if is_large else _precise(single.chance)
    chance_line = f"p = P({truth}) = σ(m) = {chance}"
    if single.settings.loss == "wce":
        chance_line += f",  c = {CATCH_WEIGHT if single.caught else 1:g}"
    return [f"m = {margin} = {rounded(single.margin, _FINE_DIGITS)}", chance_line]


def _signal(single: SinglePass) -> Working:
    dz = single.layers[-1].dz
    signs = np.array([1.0, -1.0])[: len(dz)] * (1 if single.caught else -1)
    terms: list[Term] = [
        _matrix("∂m/∂z", signs, decimals=0),
        "·",
        _blame("∂L/∂m", np.array([single.slope])),
        "=",
        _blame("δz", dz),
    ]
    formula = f"∂L/∂m = {LOSSES[single.settings.loss].slope} = {figure(single.slope, _FINE_DIGITS)}"
    return Working("The error signal δz", terms, [*_loss_lines(single), formula])


def _gradient(single: SinglePass, index: int) -> Working:
    layer, name = single.layers[index], "a" if index else "x"
    row, column = _largest(layer.gradient[:, :-1])
    terms: list[Term] = [
        _blame("δz", layer.dz, row=row),
        "·",
        _matrix(f"{name}ᵀ", layer.inputs[None], column=column),
        "=",
        _blame("∂L/∂W", layer.gradient[:, :-1], row=row, column=column),
    ]
    # The factors have a digit more than the product, so that a calculator agrees.
    blame, value = (_precise(x, _FINE_DIGITS + 1) for x in (layer.dz[row], layer.inputs[column]))
    value = f"({value})" if layer.inputs[column] < 0 else value
    worked = f"{blame} × {value} = {_precise(layer.gradient[row, column], _FINE_DIGITS)}"
    return Working(f"∂L/∂W = δz·{name}ᵀ", terms, [worked, "A bias has the input 1, so ∂L/∂b = δz."])


def _pull(single: SinglePass, index: int, row: int) -> Working:
    """Works out how the blame is pulled back through a layer's weights."""
    layer, below = single.layers[index], single.layers[index - 1]
    turned = layer.weights[:, :-1].T
    terms: list[Term] = [
        _matrix("Wᵀ", turned, "sign", row=row), "·", _blame("δz", layer.dz, column=0),
        "=", _blame("δa", below.da, row=row),
    ]  # fmt: skip
    worked = f"{_sum_of(list(zip(turned[row], layer.dz, strict=True)))} = {_short(below.da[row])}"
    return Working("δa = Wᵀ·δz", terms, [worked])


def _gate(single: SinglePass, index: int) -> Working:
    """Works out how the activation's slope lets the blame through."""
    layer, keep = single.layers[index], _keep_terms(single, index)
    terms = [
        _blame("δa", layer.da), "⊙", _matrix("φ′(z)", layer.slope, decimals=_DIGITS), *keep,
        "=", _blame("δz", layer.dz),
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
    needed = _DIGITS - 1 - math.floor(math.log10(abs(change) or _TYPICAL_CHANGE))
    decimals = max(0, min(room, max(_DIGITS, needed)))
    marks: dict[str, Any] = {"row": row, "column": column, "divided": True}
    terms: list[Term] = [
        Matrix("W | b", layer.weights, decimals, 0, "text", **marks), "+",
        Matrix("ΔW | Δb", layer.change, decimals, 0, "sign", **marks), "=",
        Matrix("W′ | b′", layer.after, decimals, 0, "gold", **marks),
    ]  # fmt: skip
    if room < 2:
        terms = [
            _matrix(t.name, t.values, t.ink, _HUGE_WEIGHT_DIGITS, **marks)
            if isinstance(t, Matrix)
            else t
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
            if abs(amount) > _NEGLIGIBLE_SHARE * abs(change):
                parts += f" {'−' if amount < 0 else '+'} {_precise(abs(amount))} [{name}]"
    return Working("W + ΔW = W′", terms, [f"{parts} = {_precise(change)}"])


def working_for(single: SinglePass, step: PassStep, progress: float = 1.0) -> Working:
    """Works out one step. `progress` moves the highlight down the rows of a product."""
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
            worked = f"L = {text.formula} = {figure(single.loss, _FINE_DIGITS)}"
            return Working(f"Loss: {text.name}", [], [*_loss_lines(single), worked])
        case "signal":
            return _signal(single)
        case "gradient":
            return _gradient(single, index)
        case "pull":
            return _pull(single, index, row_of(len(layer.inputs)))
        case "gate":
            return _gate(single, index)
    return _update(single, index)
