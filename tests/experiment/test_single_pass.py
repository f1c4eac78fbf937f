import itertools

import numpy as np
import pytest

from game.experiment.learner import Learner
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.single_pass import SinglePass
from game.net.activations import ACTIVATIONS
from game.net.losses import CLASS_LOSSES
from game.net.optimizers import OPTIMIZERS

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


def a_pass(settings):
    run = Run(settings)
    run.train(3)
    return run, SinglePass(run, int(run.measures.losses.argmax()))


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
