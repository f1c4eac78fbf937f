"""What is compiled, and for which processor."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

from game.net import activations, batches, evaluation, landscape, losses, soundness, training
from game.net.trainer import Examples, Trainer
from game.net.warmup import warm_up
from tests.net.cases import CROSS_ENTROPY, TASKS, dials, drawn, examples_for

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")
MODULES = (activations, batches, evaluation, landscape, losses, soundness, training)


def in_a_new_process(function, **environment):
    code = f"from tests.net.test_compiling import *; print({function.__name__}())"
    return subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env=os.environ | environment,
        text=True,
    ).strip()


def compiled():
    everything = (thing for module in MODULES for thing in vars(module).values())
    return sum(len(thing.signatures) for thing in everything if hasattr(thing, "py_func"))


def compiled_after_warming_up():
    warm_up()
    before = compiled()
    for rows, inputs, kind in [(0, 1, float), (1, 2, np.uint8), (5, 300, np.float32)]:
        X, y = np.asfortranarray(np.eye(rows, inputs, dtype=kind)), np.zeros(rows, kind)
        X.flags.writeable = y.flags.writeable = False
        net, examples = drawn((inputs, 20, 1), "relu"), Examples(X, y)
        trainer, flat = Trainer(net), net.parameters()
        trainer.train(examples, dials(rate=1, batch=np.int32(3), key=np.uint32(4)), np.int16(0), 1)
        trainer.gradient(examples, CROSS_ENTROPY)
        trainer.is_sound()
        evaluation.dead_neurons(net, examples.inputs)
        losses.losses_of(CROSS_ENTROPY, evaluation.Trace(examples.inputs).send(net).scores, y)
        activations.activation_curve("tanh", X)
        landscape.LossPlane(net, flat, flat, flat, CROSS_ENTROPY, examples).losses_at([[0, 1]])
    return compiled() - before


def test_nothing_compiles_after_the_warm_up():
    assert in_a_new_process(compiled_after_warming_up) == "0"


def digest_of_training():
    digest = hashlib.sha256()
    for objective, outputs in TASKS:
        for body, zeros in [((2, 7), 0), ((40, 33), 0), ((300, 50, 9), 0.8)]:
            trainer = Trainer(drawn((*body, outputs)))
            examples = examples_for(trainer.net, 20, objective, zeros)
            trainer.train(examples, dials(objective=objective, optimizer="adam", batch=6), 0, 3)
            digest.update(trainer.save()[0])
    return digest.hexdigest()


def test_the_plainest_processor_gives_the_same_bits():
    plainest = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    assert in_a_new_process(digest_of_training, **plainest) == digest_of_training()
