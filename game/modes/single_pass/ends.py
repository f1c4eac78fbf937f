"""The workings at the two ends of a pass, which depend on the data: its inputs, answer and loss."""

import numpy as np

from game.experiment.settings import DEFAULTS
from game.experiment.single_pass import SinglePass, number_formulas
from game.modes.single_pass.working import Working, said
from game.net.losses import CATCH_WEIGHT, LOSSES, SMOOTHING
from game.views.names import input_names
from game.widgets.calculator import calculate
from game.widgets.digits import FINE_DECIMALS, Rounded, agreeing, digits_for, fine, worked
from game.widgets.matrices import Matrix, Term

_MOST_NAMED, _MOST_ON_OWN_LINES, _LARGEST_PLAIN_SCORE = 10, 4, 5
_LEAST_CHANCE = 1e-12


def _chances(single: SinglePass) -> Rounded:
    return Rounded(single.layers[-1].outputs, FINE_DECIMALS)


def _truth_vector(single: SinglePass) -> Matrix:
    true = np.eye(len(single.data.task.classes))[single.truth]
    return Matrix("y", Rounded(true, 0), row=single.truth)


def sample_working(single: SinglePass) -> Working:
    schema, inputs, named = single.data.schema, single.layers[0].inputs, []
    if schema.is_pictures:
        lead = said("pixels", blank=len(schema.columns) - len(inputs))
        terms = [Matrix("xᵀ", Rounded.of(inputs[None]), "gold")]
        return Working(said("inputs_title"), lead, terms=terms)
    for column, value in zip(
        schema.columns[:_MOST_NAMED], single.data.values[single.row], strict=False
    ):
        named.append(f"{column.name}: {column.text_of(value)}")
        if column.is_scaled or column.off:
            named[-1] += f" → {Rounded.of(schema.only(column).encoded(value)[0, 0]).text}"
    if len(schema.columns) > _MOST_NAMED:
        named.append("…")
    if single.settings.features != DEFAULTS.features:
        pairs = zip(input_names(schema, single.settings.features), inputs, strict=True)
        named = [f"{name}: {Rounded.of(value).text}" for name, value in pairs]
    lines = named if len(named) <= _MOST_ON_OWN_LINES else ["  ·  ".join(named)]
    terms = [Matrix("x", Rounded.of(inputs), "gold")]
    return Working(said("inputs_title"), said("inputs"), lines, terms)


def output_working(single: SinglePass) -> Working:
    task = single.data.task
    if task.is_number:
        return _forecast(single)
    return _two_chances(single) if task.is_binary else _softmax(single)


def _forecast(single: SinglePass) -> Working:
    layer, target = single.layers[-1], single.data.task.target
    result, scale, centre = map(Rounded.in_full, (layer.outputs[0], target.scale, target.centre))
    line = worked(said("forecast_formula"), result, z=layer.z[0], s=scale, m=centre)
    return Working(said("forecast_title"), said("forecast", target=target.name), [f"ŷ = {line}"])


def _two_chances(single: SinglePass) -> Working:
    layer, output = single.layers[-1], single.settings.output
    (first, second), chances = single.data.task.labels, _chances(single)
    formula = "σ(a)" if len(layer.z) == 1 else "σ(a − b)"
    z, P = agreeing(
        lambda z: calculate(formula, {"a": z[0], "b": z[-1]}), chances.at(0), Rounded.of(layer.z)
    )
    lines = [
        f"P({first}) = {worked(formula, P, a=z.at(0), b=z.at(-1))}",
        f"P({second}) = {worked('1 − p', chances.at(1), p=P)}",
    ]
    result = Matrix("P", P._replace(values=layer.outputs[: len(layer.z)]), "gold")
    lead = said("one_score" if len(layer.z) == 1 else "two_scores")
    return Working(f"P = {output}(z)", lead, lines, [output, Matrix("z", z), "=", result])


def _softmax(single: SinglePass) -> Working:
    scores, truth, name, remark = single.layers[-1].z, single.truth, "z", ""
    if abs(scores.max()) > _LARGEST_PLAIN_SCORE:
        scores, name, remark = scores - scores.max(), "z − max z", said("shifted")
    powers = np.exp(scores)
    # From the last link of the chain back to the first, since each may need more digits.
    given = Rounded(powers, FINE_DECIMALS), Rounded(np.asarray(powers.sum()), FINE_DECIMALS - 1)
    odds, total, P = agreeing(np.divide, _chances(single), *given)
    odds, total = agreeing(np.sum, total, odds)
    z, odds = agreeing(np.exp, odds, Rounded(scores, 2))
    terms: list[Term] = [
        "exp", Matrix(name, z, row=truth), "=", Matrix("eᶻ", odds, row=truth),
        f"÷ {total.text} =", Matrix("P", P, "gold", truth),
    ]  # fmt: skip
    line = worked("o ÷ t", P.at(truth), o=odds.at(truth), t=total)
    lines = [f"P({single.data.task.labels[truth]}) = {line}"]
    return Working("P = eᶻ ÷ Σ eᶻ", said("softmax"), lines, terms, remark)


def _with_numbers(single: SinglePass, name: str, formula: str, result: float) -> list[str]:
    """Writes a formula of the loss, after a line for the letter that it is in."""
    task, z, shown = single.data.task, single.layers[-1].z, fine(result)
    if task.is_number:
        e = digits_for(formula, shown, e=fine(single.error))[0]
        first = f"e = z − y = {worked('z − y', e, z=z[0], y=single.truth)}"
        return [first, f"{name} = {formula} = {worked(formula, shown, e=e)}"]
    truth = task.labels[single.truth]
    if "m)" in formula:
        m = digits_for(formula, shown, m=fine(single.margin))[0]
        first = said("margin", name=truth, m=m.text)
        return [first, f"{name} = {formula} = {worked(formula, shown, m=m)}"]
    if not _LEAST_CHANCE < single.chance < 1 - _LEAST_CHANCE:  # more digits than a calculator has
        return [said("margin", name=truth, m=fine(single.margin).text), f"{name} = {shown.text}"]
    c = CATCH_WEIGHT if single.truth == task.catch else 1
    p = digits_for(formula, shown, p=fine(single.chance), c=c)[0]
    return [
        f"p = P({truth}) = {p.text}",
        f"{name} = {formula} = {worked(formula, shown, p=p, c=c)}",
    ]


def _summed_loss(single: SinglePass) -> tuple[str, list[Term], str]:
    """A loss with a term for each class: its line, its vectors and a remark."""
    loss, scores, truth, y = (
        single.settings.loss,
        single.layers[-1].z,
        single.truth,
        _truth_vector(single),
    )
    formula, result = LOSSES[loss].many, fine(single.loss)
    terms: list[Term]
    if loss in SMOOTHING:
        aim = (1 - SMOOTHING[loss]) * y.numbers.values + SMOOTHING[loss] / len(scores)
        logs = scores - np.logaddexp.reduce(scores)
        q, ln_P, result = agreeing(
            lambda q, ln_P: calculate(formula.replace("ln(P)", "lnP"), {"q": q, "lnP": ln_P}),
            result, Rounded.of(aim), Rounded.of(logs),
        )  # fmt: skip
        terms = [Matrix("ln(P)", ln_P, "gold", truth), said("against"), Matrix("q", q, row=truth)]
        return f"L = {formula} = {result.text}", terms, said("smoothed")
    name, given = ("P", _chances(single)) if "P" in formula else ("z", Rounded.of(scores))
    given, result = agreeing(
        lambda v: calculate(formula, {name: v, "t": v[truth], "y": y.numbers.values}), result, given
    )
    terms = [Matrix(name, given, "gold", truth), said("against"), y]
    return f"L = {formula} = {result.text}", terms, said("true_score") if name == "z" else ""


def loss_working(single: SinglePass) -> Working:
    """It has no terms where a plot of the loss says more."""
    text, task = LOSSES[single.settings.loss], single.data.task
    title = said("loss_title", name=text.name)
    if task.is_number:
        value, y = task.target.text_of(single.data.targets[single.row]), fine(single.truth).text
        formula = number_formulas(single.settings.loss, single.error)[0]
        lines = _with_numbers(single, "L", formula, single.loss)
        return Working(title, said("number_loss", value=value, y=y), lines)
    lead = said("loss", name=task.labels[single.truth])
    if task.is_binary:
        return Working(title, lead, _with_numbers(single, "L", text.two, single.loss))
    if "Σ" in text.many:
        line, terms, remark = _summed_loss(single)
        return Working(title, lead, [line], terms, remark)
    terms = [
        Matrix("P", _chances(single), "gold", single.truth),
        said("against"),
        _truth_vector(single),
    ]
    return Working(title, lead, _with_numbers(single, "L", text.many, single.loss), terms)


def signal_working(single: SinglePass) -> Working:
    text, task, layer = LOSSES[single.settings.loss], single.data.task, single.layers[-1]
    title, dz = said("signal_title"), Matrix("δz", fine(layer.dz), "violet")
    if task.is_number:
        formula = number_formulas(single.settings.loss, single.error)[1]
        lines = _with_numbers(single, "δz", formula, single.slope)
        return Working(title, said("number_signal"), lines, [dz])
    lead = said("signal", name=task.labels[single.truth])
    if len(layer.dz) == 1:  # the score speaks for the first class, and so against the second
        formula = f"−({text.slope})" if single.truth else text.slope
        lines = _with_numbers(single, "δz", formula, single.signal)
        return Working(title, said("lone_signal"), lines, [dz])
    if task.is_binary:
        signs = np.array([1.0, -1.0]) * (-1 if single.truth else 1)
        slope = Matrix("∂L/∂m", fine(np.array([single.slope])), "violet")
        terms: list[Term] = [Matrix("∂m/∂z", Rounded(signs, 0)), "·", slope, "=", dz]
        lines = _with_numbers(single, "∂L/∂m", text.slope, single.slope)
        return Working(title, lead, lines, terms, said("lead", name=task.labels[single.truth]))
    dz = dz._replace(row=single.truth)
    if single.settings.loss != "ce":
        return Working(title, lead, (), [dz], said("slopes", formula=text.many))
    y = _truth_vector(single)
    P, result = agreeing(lambda P: P - y.numbers.values, dz.numbers, _chances(single))
    terms = [Matrix("P", P, row=single.truth), "−", y, "=", dz._replace(numbers=result)]
    lines = _with_numbers(single, "δz", text.slope, single.slope)
    return Working("δz = P − y", lead, lines, terms, said("balanced"))
