"""The workings at the two ends of a pass, which depend on the data: its inputs, answer and loss."""

import numpy as np

from game.experiment.single_pass import SinglePass
from game.modes.single_pass.working import (
    FINE_DIGITS,
    TINY,
    Working,
    blame,
    matrix,
    precise,
    short,
    signed,
)
from game.net.losses import CATCH_WEIGHT, LOSSES
from game.widgets.figures import figure, quantity, rounded
from game.widgets.matrices import Matrix, Term

_MOST_NAMED, _MOST_ON_OWN_LINES, _LARGEST_PLAIN_SCORE = 10, 4, 5


def _fine(value: float) -> str:
    return rounded(value, FINE_DIGITS)


def _chances(name: str, values: np.ndarray, ink: str, row: int | None = None) -> Matrix:
    return Matrix(name, values[:, None], FINE_DIGITS, 0, ink, row)


def sample_working(single: SinglePass) -> Working:
    schema, named = single.data.schema, []
    if schema.is_pictures:
        inputs = single.layers[0].inputs
        remark = (
            f"Each pixel is its ink, from 0 to 1. The {len(schema.columns) - len(inputs)} blank"
            " ones add nothing to any sum, so they are left out here."
        )
        return Working("The inputs x", [matrix("xᵀ", inputs[None], "gold")], [remark])
    for column, value in zip(
        schema.columns[:_MOST_NAMED], single.data.values[single.row], strict=False
    ):
        named.append(f"{column.name}: {column.text_of(value)}")
        if column.is_scaled or column.off:
            named[-1] += f" → {short(schema.only(column).encoded(value)[0, 0])}"
    if len(schema.columns) > _MOST_NAMED:
        named.append("…")
    lines = named if len(named) <= _MOST_ON_OWN_LINES else ["  ·  ".join(named)]
    return Working("The inputs x", [matrix("x", single.layers[0].inputs, "gold")], lines)


def output_working(single: SinglePass) -> Working:
    task = single.data.task
    if task.is_number:
        return _forecast(single)
    return _two_chances(single) if task.is_binary else _softmax(single)


def _forecast(single: SinglePass) -> Working:
    layer, target = single.layers[-1], single.data.task.target
    scale, centre = target.text_of(target.scale), target.text_of(abs(target.centre))
    terms: list[Term] = [
        matrix("z", layer.z, decimals=FINE_DIGITS),
        f"× {scale}",
        f"− {centre}" if target.centre < 0 else f"+ {centre}",
        "=",
        Matrix("ŷ", layer.outputs[:, None], _decimals(layer.outputs[0]), 0, "gold"),
    ]
    remark = f"The spread and the mean turn z, on the net's own scale, into {target.name}."
    return Working("ŷ = z × spread + mean", terms, [remark])


def _decimals(value: float) -> int:
    return len(quantity(value).partition(".")[2].partition("e")[0])


def _two_chances(single: SinglePass) -> Working:
    layer, output = single.layers[-1], single.settings.output
    result = _chances("P", layer.outputs[: len(layer.z)], "gold")
    lead = short(layer.z[0]) + "".join(f" − {signed(z)}" for z in layer.z[1:])
    (first, second), (p_first, p_second) = single.data.task.labels, map(_fine, layer.outputs)
    lines = [f"P({first}) = σ({lead}) = {p_first}", f"P({second}) = 1 − {p_first} = {p_second}"]
    return Working(f"P = {output}(z)", [output, matrix("z", layer.z), "=", result], lines)


def _softmax(single: SinglePass) -> Working:
    layer, truth, lines = single.layers[-1], single.truth, []
    z, name = layer.z, "z"
    if abs(z.max()) > _LARGEST_PLAIN_SCORE:
        z, name = z - z.max(), "z − max z"
        lines = ["Taking the largest score from each changes no chance, and keeps eᶻ small."]
    powers = np.exp(z)
    terms: list[Term] = [
        "exp", Matrix(name, z[:, None], FINE_DIGITS, 0, "text", truth), "=",
        _chances("eᶻ", powers, "text", truth), f"÷ {_fine(powers.sum())} =",
        _chances("P", layer.outputs, "gold", truth),
    ]  # fmt: skip
    worked = f"{_fine(powers[truth])} ÷ {_fine(powers.sum())} = {_fine(single.chance)}"
    return Working(
        "P = eᶻ ÷ Σ eᶻ", terms, [f"P({single.data.task.labels[truth]}) = {worked}", *lines]
    )


def _loss_lines(single: SinglePass) -> list[str]:
    task = single.data.task
    if task.is_number:
        value = task.target.text_of(single.data.targets[single.row])
        z, y = _fine(single.layers[-1].z[0]), _bracketed(single.truth)
        return [
            f"The truth, {value}, is y = {_fine(single.truth)} on the net's scale",
            f"e = z − y = {z} − {y} = {_fine(single.error)}",
        ]
    truth = task.labels[single.truth]
    chance = _fine(single.chance) if single.chance > TINY else precise(single.chance)
    weight = f",  c = {CATCH_WEIGHT if single.truth == task.catch else 1:g}"
    weight = weight if single.settings.loss == "wce" else ""
    if not task.is_binary:
        return [f"p = P({truth}) = {chance}{weight}"]
    margin = f"z({truth}) − the other score"
    if len(single.layers[-1].z) == 1:
        margin = "−z" if single.truth else "z"
    return [f"m = {margin} = {_fine(single.margin)}", f"p = P({truth}) = σ(m) = {chance}{weight}"]


def _bracketed(value: float) -> str:
    return f"({_fine(value)})" if value < 0 else _fine(value)


def _truth_vector(single: SinglePass) -> Matrix:
    true = np.eye(len(single.data.task.classes))[single.truth]
    return Matrix("y", true[:, None], 0, 0, "text", single.truth)


def loss_working(single: SinglePass) -> Working:
    """It has no terms where a plot of the loss says more."""
    text, task, layer = LOSSES[single.settings.loss], single.data.task, single.layers[-1]
    formula, terms = text.number if task.is_number else text.two, list[Term]()
    if len(task.classes) > 2:
        formula, said = text.many, _chances("P", layer.outputs, "gold", single.truth)
        if "z[" in formula:
            said = _chances("z", layer.z, "gold", single.truth)
        terms = [said, "against", _truth_vector(single)]
    worked = f"L = {formula} = {figure(single.loss, FINE_DIGITS)}"
    return Working(f"Loss: {text.name}", terms, [*_loss_lines(single), worked])


def signal_working(single: SinglePass) -> Working:
    text, task, layer = LOSSES[single.settings.loss], single.data.task, single.layers[-1]
    title, slope, result = (
        "The error signal δz",
        figure(single.slope, FINE_DIGITS),
        blame("δz", layer.dz),
    )
    if task.is_number:
        return Working(
            title, [result], [*_loss_lines(single), f"δz = {text.number_slope} = {slope}"]
        )
    if task.is_binary:
        signs = np.array([1.0, -1.0])[: len(layer.dz)] * (-1 if single.truth else 1)
        by_margin = matrix("∂m/∂z", signs, decimals=0), blame("∂L/∂m", np.array([single.slope]))
        lines = [*_loss_lines(single), f"∂L/∂m = {text.slope} = {slope}"]
        return Working(title, [by_margin[0], "·", by_margin[1], "=", result], lines)
    result, remark = result._replace(row=single.truth), "The entries add up to 0."
    if single.settings.loss != "ce":
        return Working(
            title, [result], [f"Each is the slope of L = {text.many} along one score.", remark]
        )
    chances = _chances("P", layer.outputs, "text", single.truth)
    return Working("δz = P − y", [chances, "−", _truth_vector(single), "=", result], [remark])
