import itertools
import re

import numpy as np
import pytest

from game.experiment.learner import Learner
from game.experiment.pass_steps import steps_for
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.single_pass import SinglePass
from game.modes.single_pass.equations import working_for
from game.modes.single_pass.narration import narrate
from game.net.activations import ACTIVATIONS
from game.net.losses import CLASS_LOSSES
from game.net.optimizers import OPTIMIZERS
from tests import oracle

SHAPES = [((), 0), ((3,), 0), ((8, 5), 0.3), ((16, 2, 9), 0), ((4, 4), 0)]
CASES = [
    Settings(
        loss=loss,
        optimizer=optimizer,
        hidden=SHAPES[n % 5][0],
        dropout=SHAPES[n % 5][1],
        rate=0.01,
        activation=list(ACTIVATIONS)[n // 5 % 5],
        output=("softmax", "sigmoid")[n // 3 % 2],
        momentum=0.5,
        l2=0.01,
        l1=0.001 * (n % 2),
        seed=n,
    )
    for n, (loss, optimizer) in enumerate(itertools.product(CLASS_LOSSES, OPTIMIZERS))
]
NUMBER = r"−?\d+\.?\d*(?:e−?\d+)?"


def a_pass(settings):
    run = Run(settings)
    run.train(3)
    return run, SinglePass(run, int(run.measures.losses.argmax()))


def shown(matrix):
    """The printed numbers, and how far rounding may have moved them."""
    cells = np.array([[float(cell.replace("−", "-")) for cell in row] for row in matrix.cells()])
    return (
        cells * 10.0**matrix.power,
        0.5 * 10.0 ** (matrix.power - matrix.decimals) + 2e-7 * abs(matrix.values).max(),
    )


def recompute(terms):
    """Left to right, as printed."""
    function, terms = (terms[0], terms[1:]) if isinstance(terms[0], str) else (None, terms)
    value, slack = shown(terms[0])
    if function == "softmax":
        value = np.exp(value) / np.exp(value).sum()
    elif function:
        value = oracle.ACTIVATIONS[function.split()[0]](value)
    for sign, term in zip(terms[1:-2:2], terms[2:-2:2], strict=True):
        other, other_slack = shown(term)
        if sign == "+":
            value, slack = value + other, slack + other_slack
        else:
            times = np.matmul if sign == "·" else np.multiply
            slack = times(abs(value) + slack, abs(other) + other_slack) - times(
                abs(value), abs(other)
            )
            value = times(value, other)
    return value, slack


def loss_at(key, margin, caught):
    return oracle.losses((key, False, 0), [[margin if caught else -margin]], [int(not caught)])[0]


def numbers_in(text):
    return [float(number.replace("−", "-")) for number in re.findall(NUMBER, text)]


@pytest.mark.parametrize("settings", CASES)
def test_every_displayed_equation_follows_from_its_displayed_operands(settings):
    single = a_pass(settings)[1]
    caught = single.truth == 0
    for step in steps_for(len(single.layers))[1:]:
        working = working_for(single, step)
        assert "nan" not in narrate(single, step)
        if step.kind == "loss":
            margin, chance, loss = (numbers_in(line.split(",  ")[0])[-1] for line in working.lines)
            assert chance == pytest.approx(1 / (1 + np.exp(-margin)), abs=1e-4)
            assert loss == pytest.approx(loss_at(settings.loss, margin, caught), 0.02, 2e-3)
            continue
        (value, slack), (result, result_slack) = recompute(working.terms), shown(working.terms[-1])
        assert (abs(value - result) <= slack + result_slack + 1e-12).all(), working.title
        if step.kind == "signal":
            up, down = (loss_at(settings.loss, single.margin + d, caught) for d in (1e-6, -1e-6))
            assert shown(working.terms[2])[0] == pytest.approx((up - down) / 2e-6, abs=1e-3)
        if step.kind == "update":
            a, b, *rest, change = numbers_in(working.lines[0].replace(" − ", " −"))
            terms = [a * b, *rest] if settings.optimizer != "adadelta" else [a * b, a * rest[0]]
            assert change == pytest.approx(sum(terms), abs=0.012 * sum(map(abs, terms)))


@pytest.mark.parametrize("settings", CASES)
def test_a_pass_is_the_trainers_own_step(settings):
    run, single = a_pass(settings)
    if not settings.dropout:
        others = tuple(np.delete(run.data.ids, single.row).tolist())
        alone = Learner(type(run.learner.conditions)(settings, run.data.without(others)))
        alone.restore(run.learner.save())
        alone.train(run.epoch, 1)
        assert alone.save() == single.after.save()
    lead = run.learner.twin()
    lead.dials = lead.dials._replace(batch=1000)
    lead.train(run.epoch, 1, single.row_id)
    assert lead.save()[1] == single.after.save()[1] + 1  # the lead, then all the rest
    for layer in single.layers:
        assert (layer.weights + layer.change).astype(np.float32) == pytest.approx(
            layer.after, abs=1e-7
        )
