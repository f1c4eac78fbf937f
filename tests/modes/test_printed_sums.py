"""Reads Single pass off the screen, and does each sum again from the printed digits alone."""

import os
import random
import re
from typing import NamedTuple

import numpy as np
import pytest

from game.experiment.stages import Part
from game.files.request import Request
from game.net.activations import ACTIVATIONS
from game.net.losses import CLASS_LOSSES, NUMBER_LOSSES
from game.net.optimizers import OPTIMIZERS
from tests import oracle
from tests.calculator import NUMBER, equations_in, last_digit, number, wrong_sums

NETS = int(os.environ.get("CLEARAIR_EXAMPLES", 38))
KINDS = [
    *(f"w=cell&loss={loss}" for loss in CLASS_LOSSES),
    *(f"w=penguins&loss={loss}" for loss in CLASS_LOSSES),
    *(f"w=wave&loss={loss}" for loss in NUMBER_LOSSES),
]
POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
SIGNS = {"·": np.matmul, "+": np.add, "−": np.subtract, "⊙": np.multiply}
SUMMED = {
    "−Σ(q × ln(P))": lambda m: -(m["q"] * m["ln(P)"]).sum(),
    "Σ(q × (ln(q) − ln(P)))": lambda m: (m["q"] * (np.log(m["q"]) - m["ln(P)"])).sum(),
    "Σ((P − y)²)": lambda m: ((m["P"] - m["y"]) ** 2).sum(),
    "Σ((1 − y) × max(0, 1 − t + z))": lambda m: shortfalls(m).sum(),
    "Σ((1 − y) × max(0, 1 − t + z)²)": lambda m: (shortfalls(m) ** 2).sum(),
}


class Printed(NamedTuple):
    name: str
    values: np.ndarray
    last_digit: float


def shortfalls(m):
    return (1 - m["y"]) * np.maximum(0, 1 - (m["y"] * m["z"]).sum() + m["z"])


def random_run(seed):
    pick = random.Random(seed).choice
    kind = KINDS[seed % len(KINDS)]
    setup = (
        f"{kind}&h={pick(['', '1', '3', '4.2', '6', '2.3.2'])}&act={pick([*ACTIVATIONS])}"
        f"&opt={pick([*OPTIMIZERS])}&lr={pick([0.0001, 0.01, 0.3])}&drop={pick([0, 0, 0.3])}"
        f"&l2={pick([0, 0.01])}&l1={pick([0, 0.001])}&init={pick(['auto', 'auto', 'tiny', 'huge'])}"
        f"&out={pick(['softmax', 'sigmoid']) if 'cell' in kind else 'softmax'}&seed={seed}"
    )
    run = Request(setup).open()[0]
    run.train(pick([0, 3, 200]))
    return setup, run


def texts_in(ui, node):
    rect = ui.node(node).rect
    return [piece.text for piece in ui.app.written if rect.contains((piece.rect.cx, piece.rect.cy))]


def unwrapped(lines):
    """A line that follows a whole sentence or a whole equation starts anew."""
    text = ""
    for line in lines:
        has_ended = re.search(rf"(= {NUMBER}|[.?]|(is|→) {NUMBER})$", text) and line[:2] not in (
            "+ ", "− ", "× ", "÷ ", "= ",
        )  # fmt: skip
        text += ("\n" if has_ended else " ") + line
    return text


def terms_in(texts):
    """Each matrix is written as its name, its shape, and then its cells."""
    terms, texts = [], list(texts)
    while texts:
        first = texts.pop(0)
        if not (texts and (shape := re.fullmatch(r"  (\d+)×(\d+)", texts[0]))):
            terms.append(first)
            continue
        name, _, power = first.partition("  ×10")
        rows, columns, unit = (
            int(shape[1]),
            int(shape[2]),
            10.0 ** int(power.translate(POWERS) or 0),
        )
        cells, texts = texts[1 : 1 + rows * columns], texts[1 + rows * columns :]
        values = np.reshape([number(cell) for cell in cells], (rows, columns)) * unit
        terms.append(Printed(name, values, last_digit(cells[0]) * unit))
    return terms


def applied(function, z):
    if function == "softmax":
        return np.exp(z - z.max()) / np.exp(z - z.max()).sum()
    if function == "sigmoid":
        return np.exp(-np.logaddexp(0, -z))
    return np.exp(z) if function == "exp" else oracle.ACTIVATIONS[function.split()[0]](z)


def misses(terms):
    """Left to right: by how many last digits each printed result is off."""
    function, terms = (terms[0], terms[1:]) if isinstance(terms[0], str) else (None, terms)
    value = applied(function, terms[0].values) if function else terms[0].values
    for sign, term in zip(terms[1::2], terms[2::2], strict=True):
        if sign in SIGNS:
            value = SIGNS[sign](value, term.values)
            continue
        if sign != "=":
            total = sign.split()[1]
            yield abs(value.sum() - number(total)) / last_digit(total)
            value = value / number(total)
        yield abs(value - term.values).max() / term.last_digit
        value = term.values


def check_step(ui, where):
    """Returns how many equations there were."""
    equation = texts_in(ui, "calculation.equation") if ui.has("calculation.equation") else []
    if {"⋯", "⋮"} & {*equation}:
        return 1  # of a matrix that is cut off, no product is in full view
    lines, terms = unwrapped(texts_in(ui, "calculation")), terms_in(equation)
    lines = lines.partition(" ".join(equation))[0] if equation else lines
    assert not wrong_sums(lines), where
    found = len(equations_in(lines))
    if "against" in terms:
        named = {term.name: term.values for term in terms[::2]}
        for formula, result in re.findall(rf"L = (−?Σ.*) = ({NUMBER})", lines):
            assert abs(SUMMED[formula](named) - number(result)) <= 1.001 * last_digit(result), where
            found += 1
    elif len(terms) > 1:
        assert max(misses(terms)) <= 1.001, where
        found += 1
    return found


def test_every_printed_equation_and_product_checks_to_one_in_its_last_digit(ui):
    ui.press("2")
    player = ui.modes.single_pass.player
    for seed in range(NETS):
        setup, run = random_run(seed)
        ui.workspace.start_over(run)
        player.trace_extreme(worst=seed % 2)
        for index, step in enumerate(player.steps[:-1]):
            player.go_to(index)
            ui.app.redraw()
            ui.frame(0, last=False)
            found = check_step(ui, f"{setup}: {step}")
            assert found or step.kind in ("sample", "loss", "signal", "verdict"), f"{setup}: {step}"


@pytest.mark.parametrize("seed", range(0, len(KINDS), 3))
def test_the_inspectors_products_add_up_to_its_sum(ui, seed):
    ui.workspace.start_over(random_run(seed)[1])
    ui.selection.select(Part("neuron", 2))
    ui.layout.enlarged = "inspector"
    ui.app.redraw()
    ui.frame(0)
    text = " ".join(texts_in(ui, "inspector"))
    terms, total = re.search(rf"ringed in gold (.*?) ({NUMBER}) sum z", text).groups()
    lines = re.findall(rf"{NUMBER} × {NUMBER} = {NUMBER}", text)
    products = re.findall(rf"× {NUMBER} = ({NUMBER})", terms)
    assert len(products) == ui.run.net.widths[0] + 1 and not wrong_sums("\n".join(lines))
    assert abs(sum(map(number, products)) - number(total)) <= 1.001 * last_digit(total)
