"""What a trainer does beyond the formulas: chance, switches, divergence and its state."""

import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from game.net import batches
from game.net.chance import scramble
from game.net.network import Network
from game.net.trainer import Examples, Trainer
from tests import oracle
from tests.net.cases import CROSS_ENTROPY, dials, drawn, examples_for, with_biases

luck = getattr(scramble, "py_func", scramble)
WIDTHS = [(2, 5, 3, 2), (19, 33, 17, 10)]
both_sizes = pytest.mark.parametrize("widths", WIDTHS, ids=str)


def start(widths, rows=23, activation="tanh"):
    net = drawn(widths, activation)
    return Trainer(net), examples_for(net, rows)


def in_order(examples, rows):
    return Examples(examples.inputs.X[rows], examples.y[rows])


@both_sizes
def test_a_step_shows_the_numbers_that_it_used(widths):
    trainer, examples = start(widths)
    layers, before = oracle.layers_of(trainer.net), with_biases(trainer.net.layers)
    step = trainer.step(examples, dials(dropout=0.3, l2=0.1), 4, 9)
    X, y, keep = examples.inputs.X[9:10], examples.y[9:10], [layer.keep for layer in step.layers]
    a, z = oracle.forward(layers, "tanh", X, keep)
    gradients = oracle.gradient(layers, "tanh", CROSS_ENTROPY, X, y, keep)
    assert step.sound and trainer.save()[1] == 1
    for index, (layer, after) in enumerate(
        zip(step.layers, with_biases(trainer.net.layers), strict=True)
    ):
        assert_allclose(layer.inputs, a[index][0], 0, 1e-5)
        assert_allclose(layer.z, z[index][0], 0, 1e-5)
        assert_allclose(layer.outputs, [*a, z[-1]][index + 1][0], 0, 1e-5)
        assert_allclose(layer.dz, layer.da * layer.keep * layer.slope, 1e-5)
        assert_allclose(layer.dz, gradients[index][:, -1], 0, 1e-5)
        assert_allclose(layer.gradient, gradients[index], 0, 1e-5)
        assert_allclose(layer.change, after - before[index], 0, 1e-6)


@both_sizes
def test_a_lead_row_is_a_batch_of_its_own_before_the_rest(widths):
    trainer, examples = start(widths)
    twin, chosen = trainer.copy(), dials(shuffle=False, optimizer="adam")
    trainer.train(examples, chosen, 0, 2, lead=9)
    twin.step(examples, chosen, 0, 9)
    twin.train(in_order(examples, np.delete(np.arange(23), 9)), chosen, 0, 1)
    twin.train(examples, chosen, 1, 1)
    assert trainer.save() == twin.save()


@pytest.mark.parametrize(
    "widths", [(17, 3), (256, 20, 2), (257, 48, 1), (1024, 64, 5, 10)], ids=str
)
def test_skipping_zeros_changes_no_bit(widths, monkeypatch):
    states = {}
    for share in (0, 1):
        monkeypatch.setattr(batches, "SPARSE_SHARE", share)
        trainer = Trainer(drawn(widths))
        examples = examples_for(trainer.net, 45, zeros=0.8)
        assert trainer.train(examples, dials(optimizer="adam", batch=40), 0, 3, lead=7) == 3
        states[examples.for_kernels(trainer.net).X.is_sparse] = trainer.save()
    assert states[True] == states[False]


def test_the_shuffle_is_fisher_yates_from_the_key_and_epoch():
    trainer, examples = start(WIDTHS[0])
    twin, key, order = trainer.copy(), luck(77, 5), []
    for row in range(len(examples)):
        order.append(row)
        other = luck(key, row) * (row + 1) >> 32
        order[row], order[other] = order[other], row
    trainer.train(examples, dials(key=77), 5, 1)
    twin.train(in_order(examples, order), dials(shuffle=False), 5, 1)
    assert trainer.save() == twin.save()


def test_dropout_in_narrow_layers_draws_as_stored_runs_expect():
    trainer, examples = start((2, 16, 9, 2))
    step = trainer.step(examples, dials(dropout=0.5, key=77), 5, 0)
    key = luck(luck(77, 5), -1)
    for index, layer in enumerate(step.layers[:-1]):
        kept = [luck(key, 16 * index + j) >= 2**31 for j in range(len(layer.keep))]
        assert_array_equal(layer.keep, 2 * np.array(kept))


def test_dropout_is_inverted_and_independent_and_acts_only_in_training():
    trainer, examples = start((2, 64, 64, 2))
    steps = [trainer.step(examples, dials(dropout=0.25), epoch, 0) for epoch in range(200)]
    kept = np.array([[*step.layers[0].keep, *step.layers[1].keep] for step in steps])
    assert np.unique(kept) == pytest.approx([0, 1 / 0.75])
    assert kept.mean() == pytest.approx(1, abs=0.02)
    assert np.unique(kept, axis=1).shape == kept.shape
    assert all((layer.keep == 1).all() for layer in trainer.step(examples, dials(), 0, 0).layers)


@both_sizes
@pytest.mark.parametrize("dropout", [0, 0.3])
def test_a_neuron_switched_off_neither_speaks_nor_learns(widths, dropout):
    trainer, examples = start(widths)
    hidden, above = trainer.net.layers[:2]
    trainer.train(examples, dials(momentum=0), 0, 1)
    hidden.on[-1] = 0
    incoming, outgoing = hidden.W.copy(), above.W.copy()
    trainer.train(examples, dials(momentum=0, dropout=dropout), 1, 2)
    assert (incoming != hidden.W).all(axis=1).tolist() == [True] * (len(hidden.W) - 1) + [False]
    assert_array_equal(above.W[:, -1], outgoing[:, -1])


@both_sizes
def test_divergence_stops_at_the_last_sound_epoch(widths):
    trainer, examples = start(widths, activation="linear")
    twin, wild = trainer.copy(), dials(rate=1.0, l2=8.0)
    done = trainer.train(examples, wild, 0, 1000)
    assert 0 < done < 1000 and trainer.is_sound()
    assert twin.train(examples, wild, 0, done) == done
    assert trainer.save() == twin.save()
    assert twin.train(examples, wild, done, 1) == 0
    assert trainer.save() == twin.save()


@both_sizes
def test_nothing_of_a_diverging_step_is_left(widths):
    trainer, examples = start(widths, activation="linear")
    twin = trainer.copy()
    step = trainer.step(examples, dials(rate=1e39), 0, 0)
    assert not step.sound
    assert all(np.isfinite(values).all() for layer in step.layers for values in layer)
    assert trainer.train(examples, dials(rate=1e39), 0, 3) == 0
    assert [each.train(examples, dials(), 0, 2) for each in (trainer, twin)] == [2, 2]
    assert trainer.save() == twin.save()


@both_sizes
@pytest.mark.parametrize("value", [np.nan, np.inf, 1e31])
@pytest.mark.parametrize("part", range(3))
def test_one_wild_number_is_unsound(widths, value, part):
    trainer, _ = start(widths)
    assert trainer.is_sound()
    [trainer.net.layers, *trainer.memory()][part][1][0][-1, -1] = value
    assert not trainer.is_sound()


def test_training_allows_for_the_largest_input():
    trainer = Trainer(Network((1, 2), "linear"))
    trainer.net.layers[0].W[:] = 1e25
    assert trainer.train(Examples([[5]], [0]), dials(rate=0), 0, 1) == 1
    assert trainer.train(Examples([[-1e6]], [0]), dials(rate=0), 0, 1) == 0


def test_values_that_decay_become_zero_before_they_turn_denormal():
    trainer, examples = start(WIDTHS[0])
    trainer.net.layers[0].W[0, 0] = trainer.memory()[0][0][0][0, 0] = 1e-32
    trainer.train(examples, dials(rate=0), 0, 1)
    assert trainer.net.layers[0].W[0, 0] == trainer.memory()[0][0][0][0, 0] == 0


def test_a_negligible_gradient_is_not_squared():
    trainer, examples = Trainer(Network((2, 2), "linear")), Examples([[1e-16, 1e-13]], [0])
    trainer.step(examples, dials(optimizer="adagrad"), 0, 0)
    assert_allclose(trainer.memory()[0][0][0][0], [0, 0.25e-26], 1e-5)


@both_sizes
def test_a_state_holds_parameters_and_both_memories(widths):
    trainer, examples = start(widths)
    trainer.train(examples, dials(optimizer="adam"), 0, 2)
    parts = [trainer.net.layers, *trainer.memory()]
    flat = np.concatenate([[*W.T.ravel(), *b] for part in parts for W, b, *_ in part])
    assert trainer.save() == (flat.astype("<f4").tobytes(), 6)
    trainer.forget()
    assert trainer.save() == Trainer(trainer.net).save()


@both_sizes
def test_training_goes_on_alike_from_a_state_or_a_copy(widths):
    trainer, examples = start(widths)
    chosen, whole = dials(optimizer="adam", dropout=0.2, key=3), trainer.copy()
    whole.train(examples, chosen, 0, 5)
    trainer.train(examples, chosen, 0, 2)
    restored = Trainer(Network(widths, "tanh"))
    restored.restore(trainer.save())
    trainer.gradient(examples, CROSS_ENTROPY)
    for each in (trainer, trainer.copy(), copy.deepcopy(trainer), restored):
        each.train(examples, chosen, 2, 3)
        assert each.save() == whole.save()


def test_no_examples_change_nothing():
    trainer, examples = start(WIDTHS[0], rows=0)
    before = trainer.save()
    assert trainer.train(examples, dials(l2=0.1), 0, 3) == 3
    assert trainer.save() == before
    assert not any(part.any() for part in trainer.gradient(examples, CROSS_ENTROPY))


def test_what_does_not_fit_never_reaches_a_kernel():
    trainer, examples = start(WIDTHS[0])
    with pytest.raises(ValueError, match="takes 2 inputs"):
        trainer.train(start(WIDTHS[1])[1], dials(), 0, 1)
    with pytest.raises(ValueError, match="one answer"):
        Examples(np.zeros((3, 2)), [0, 1])
    with pytest.raises(ValueError, match="at least one row"):
        trainer.train(examples, dials(batch=0), 0, 1)
    with pytest.raises(IndexError):
        trainer.step(examples, dials(), 0, len(examples))
    with pytest.raises(ValueError, match="another shape"):
        trainer.restore(start(WIDTHS[1])[0].save())
