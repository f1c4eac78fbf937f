"""What the calculation panel writes for each step of a pass."""

import math
from typing import Any

import numpy as np

from game.experiment.pass_steps import Focus, PassStep
from game.experiment.single_pass import LayerPass, SinglePass
from game.modes.single_pass.ends import loss_working, output_working, sample_working, signal_working
from game.modes.single_pass.working import Working, names_of, said
from game.net.activations import ACTIVATION_FORMULAS, ACTIVATIONS
from game.net.optimizers import OPTIMIZERS
from game.widgets.calculator import calculate
from game.widgets.digits import Rounded, agreeing, fine, product_sum, worked
from game.widgets.matrices import Matrix, Term

_TYPICAL_CHANGE = 1e-3  # sets the decimals when no weight changes
_NEGLIGIBLE_SHARE = 0.2  # of the last digit
_CHANGE_DIGITS, _FLOAT32_DIGITS = 3, 7


def _sum(single: SinglePass, focus: Focus) -> Working:
    layer, row, name = single.layers[focus.layer], focus.neuron, "a" if focus.layer else "x"
    given = (layer.z, layer.weights[:, :-1], layer.inputs, layer.weights[:, -1])
    W, x, b, z = agreeing(lambda W, x, b: W @ x + b, *map(Rounded.of, given))
    terms: list[Term] = [
        Matrix("W", W, "sign", row), "·", Matrix(name, x, column=0), "+",
        Matrix("b", b, "sign", row), "=", Matrix("z", z, "gold", row),
    ]  # fmt: skip
    line = product_sum(W.at(row), x, z.at(row), b.at(row))
    is_abridged = focus.layer == 0 and single.data.schema.is_pictures
    lead, remark = said("sum", **names_of(single, focus)), said("blanks") if is_abridged else ""
    return Working(f"z = W·{name} + b", lead, [line], terms, remark)


def _drops(layer: LayerPass) -> bool:
    return bool((layer.keep != 1).any())


def _activation(single: SinglePass, focus: Focus) -> Working:
    layer, row, key = single.layers[focus.layer], focus.neuron, single.settings.activation
    formula = (
        f"{ACTIVATION_FORMULAS[key]} × k [keep]" if _drops(layer) else ACTIVATION_FORMULAS[key]
    )
    z, keep, a = agreeing(
        lambda z, k: calculate(formula, {"z": z, "k": k}),
        *map(Rounded.of, (layer.outputs, layer.z, layer.keep)),
    )
    lead = said("activate", activation=ACTIVATIONS[key], **names_of(single, focus))
    lines = [worked(formula, a.at(row), z=z.at(row), k=keep.at(row))]
    start: list[Term] = [ACTIVATIONS[key], Matrix("z", z, row=row)]
    end: list[Term] = ["=", Matrix("a", a, "gold", row)]
    if not _drops(layer):
        return Working("a = φ(z)", lead, lines, start + end)
    terms = [*start, "⊙", Matrix("keep", keep, row=row), *end]
    return Working("a = φ(z) ⊙ keep", lead, lines, terms, said("keep"))


def _gradient(single: SinglePass, focus: Focus) -> Working:
    layer, name = single.layers[focus.layer], "a" if focus.layer else "x"
    row, column = focus.neuron, focus.source or 0
    gradients = layer.gradient[:, :-1]
    dz, a, dW = agreeing(np.outer, fine(gradients), fine(layer.dz), Rounded.of(layer.inputs[None]))
    terms: list[Term] = [
        Matrix("δz", dz, "violet", row), "·", Matrix(f"{name}ᵀ", a, column=column), "=",
        Matrix("∂L/∂W", dW, "violet", row, column),
    ]  # fmt: skip
    result = fine(gradients[row, column])
    line = worked(said("gradient_formula"), result, d=dz.at(row), a=a.at(0, column))
    key = "gradient" if result.values else "no_gradient"
    lead = said(key, **names_of(single, focus))
    return Working(f"∂L/∂W = δz·{name}ᵀ", lead, [line], terms, said("bias_gradient"))


def _pull(single: SinglePass, focus: Focus) -> Working:
    """Works out how the blame is pulled back through the next layer's weights."""
    layer, following, row = *single.layers[focus.layer : focus.layer + 2], focus.neuron
    turned = Rounded.of(following.weights[:, :-1].T)
    WT, dz, da = agreeing(np.matmul, fine(layer.da), turned, fine(following.dz))
    terms: list[Term] = [
        Matrix("Wᵀ", WT, "sign", row), "·", Matrix("δz", dz, "violet", column=0), "=",
        Matrix("δa", da, "violet", row),
    ]  # fmt: skip
    line = product_sum(WT.at(row), dz, da.at(row), None)
    return Working("δa = Wᵀ·δz", said("pull", **names_of(single, focus)), [line], terms)


def _gate(single: SinglePass, focus: Focus) -> Working:
    """Works out how the activation's slope lets the blame through."""
    layer, row = single.layers[focus.layer], focus.neuron
    given = fine(layer.dz), fine(layer.da), Rounded.of(layer.slope), Rounded.of(layer.keep)
    da, slope, keep, dz = agreeing(lambda d, s, k: d * s * k, *given)
    title, formula = "δz = δa ⊙ φ′(z)", said("gate_formula")
    terms: list[Term] = [Matrix("δa", da, "violet", row), "⊙", Matrix("φ′(z)", slope, row=row)]
    if _drops(layer):
        title, formula = f"{title} ⊙ keep", f"{formula} × k [keep]"
        terms += ["⊙", Matrix("keep", keep, row=row)]
    line = worked(formula, dz.at(row), d=da.at(row), s=slope.at(row), k=keep.at(row))
    lead = said("gate", **names_of(single, focus))
    terms += ["=", Matrix("δz", dz, "violet", row)]
    return Working(title, lead, [line], terms, said("entrywise"))


def _step_line(single: SinglePass, focus: Focus) -> str:
    """Accounts for one weight's change."""
    layer, settings = single.layers[focus.layer], single.settings
    place, optimizer = (focus.neuron, focus.source or 0), OPTIMIZERS[settings.optimizer]
    change, gradient = layer.change[place], layer.gradient[place]
    penalty = single.penalty(focus.layer)[place]
    if "lr" in optimizer.ignores:
        size = -change / (gradient + penalty) if gradient + penalty else 0.0
        formula = said("sized_step_formula", optimizer=optimizer.name)
        return worked(formula, fine(change), s=size, g=fine(gradient), p=penalty)
    formula, operands = said("step_formula"), {}
    has_momentum = "mom" not in optimizer.ignores
    for symbol, amount, name in (
        ("p", -settings.rate * penalty, said("penalty")),
        (
            "m",
            change + settings.rate * (gradient + penalty),
            said("momentum") if has_momentum else optimizer.name,
        ),
    ):
        if abs(amount) > _NEGLIGIBLE_SHARE * fine(change).unit:
            formula += f" {'−' if amount < 0 else '+'} {symbol} [{name}]"
            operands[symbol] = abs(amount)
    return worked(formula, fine(change), r=settings.rate, g=fine(gradient), **operands)


def _update(single: SinglePass, focus: Focus) -> Working:
    layer, place = single.layers[focus.layer], (focus.neuron, focus.source or 0)
    # Three digits of the largest change, as far as a float32 has them.
    size = math.floor(math.log10(max(np.abs(layer.after).max(), 1)))
    largest = np.abs(layer.change).max() or _TYPICAL_CHANGE
    needed = max(_CHANGE_DIGITS, _CHANGE_DIGITS - 1 - math.floor(math.log10(largest)))
    decimals, power = min(needed, _FLOAT32_DIGITS - size), 0
    if decimals < 2:
        decimals, power = _CHANGE_DIGITS, size
    given = (Rounded(each, decimals, power) for each in (layer.after, layer.weights, layer.change))
    W, change, after = agreeing(np.add, *given)
    marks: dict[str, Any] = {"row": place[0], "column": place[1], "divided": True}
    terms: list[Term] = [
        Matrix("W | b", W, **marks), "+", Matrix("ΔW | Δb", change, "sign", **marks), "=",
        Matrix("W′ | b′", after, "gold", **marks),
    ]  # fmt: skip
    lead = said("update", **names_of(single, focus))
    return Working("W + ΔW = W′", lead, [_step_line(single, focus)], terms)


def _verdict(single: SinglePass, focus: Focus) -> Working:
    gradient = single.layers[focus.layer].gradient[focus.neuron, focus.source or 0]
    key = "blameless" if not gradient else "should_fall" if gradient > 0 else "should_rise"
    return Working(said("verdict_title"), said(key, **names_of(single, focus)))


_OF_A_PART = {
    "sum": _sum, "activate": _activation, "gradient": _gradient, "pull": _pull, "gate": _gate,
    "verdict": _verdict, "update": _update, "rest": _update,
}  # fmt: skip
_OF_AN_END = {
    "sample": sample_working, "probabilities": output_working, "loss": loss_working,
    "signal": signal_working,
}  # fmt: skip


def working_for(single: SinglePass, step: PassStep, focus: Focus | None) -> Working:
    return _OF_A_PART[step.kind](single, focus) if focus else _OF_AN_END[step.kind](single)
