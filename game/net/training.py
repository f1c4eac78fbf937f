"""One training step, and epochs made of it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.net.batches import Batch, Table
from game.net.chance import scramble
from game.net.compiler import inlined, kernel
from game.net.lanes import Floats, if_positive, spread
from game.net.layout import CHUNK, Net, first_bias, gradient_of, layer_of
from game.net.losses import Goal, loss_and_slope
from game.net.matrices import Matrix, number_at, set_number, whole
from game.net.network import MAX_HIDDEN_LAYERS
from game.net.optimizers import ADADELTA, SGD, adam_corrections, optimize
from game.net.passes import backward, forward, keep_all, transpose_weights
from game.net.soundness import flush_tiny, is_sound

NO_LEAD = -1
DROPOUT_GROUP = 16  # neurons are numbered for dropout in groups of this many, layer by layer


class Rule(NamedTuple):
    """The dials as kernels take them."""

    goal: Goal
    optimizer: int
    rate: float
    momentum: float
    batch: int
    l2: float
    l1: float
    dropout: float
    shuffle: bool
    key: int


class Rows(NamedTuple):
    """The examples as kernels take them."""

    X: Table
    y: Floats
    order: NDArray[np.int64]  # of the current epoch
    largest_input: float


@inlined
def add_gradient(net: Net, rule: Rule, batch: Batch, y: Floats, key: int) -> None:
    """Backpropagation: forward to the scores, ∂L/∂z there, and back."""
    if rule.dropout > 0.0:
        drop_neurons(net, rule.dropout, batch.start, batch.rows, key)
    last = forward(net, batch)
    for row in range(batch.rows):
        answer = y[batch.order[batch.start + row]]
        _, last.dz[row] = loss_and_slope(rule.goal, last.z[row], last.width, answer)
    backward(net, batch, last)


@inlined
def find_gradient(net: Net, rule: Rule, examples: Rows, start: int, stop: int, key: int) -> None:
    """∂L/∂W, summed over the examples `order[start:stop]`."""
    transpose_weights(net)
    # The same call three times: the compiler fits each copy to what it knows there, and drops
    # the loops over rows, and over blocks.
    if net.is_narrow and stop == start + 1:
        add_gradient(net, rule, Batch(examples.X, examples.order, start, 1), examples.y, key)
        return
    for at in range(start, stop, CHUNK):
        batch = Batch(examples.X, examples.order, at, min(CHUNK, stop - at))
        if net.is_narrow:
            add_gradient(net, rule, batch, examples.y, key)
        else:
            add_gradient(net, rule, batch, examples.y, key)


@inlined
def update(net: Net, memory: Floats, rule: Rule, batch: int, step: int, record: Floats) -> None:
    """g = the mean gradient + l2·w + l1·sign(w), and w ← w + Δw. Biases take no penalty.

    It leaves the gradient at zero for the next batch. A `record` that is not empty receives the
    mean gradient, and after it Δw.
    """
    parameters, gradient = whole(net.parameters), gradient_of(net)
    count, weights = len(parameters), first_bias(net)
    first, second = Matrix(memory, 0, count, 1), Matrix(memory, count, count, 1)
    corrections = adam_corrections(rule.optimizer, step)
    for k in range(count):
        w = parameters[k]
        g = mean = gradient[k] * (1.0 / batch)
        if k < weights:
            g = g + rule.l2 * w
            if rule.l1 > 0.0:
                g = g + if_positive(w, rule.l1, if_positive(-w, -rule.l1, 0.0))
        change, first[k], remembered = optimize(
            rule.optimizer, rule.rate, rule.momentum, corrections, g, first[k], second[k]
        )
        if rule.optimizer >= ADADELTA:  # the others have one memory
            second[k] = remembered
        parameters[k], gradient[k] = w + change, spread(0.0)
        if len(record):
            whole(record)[k], whole(record)[count + k] = mean, change


@inlined
def drop_neurons(net: Net, share: float, at: int, rows: int, key: int) -> None:
    """Inverted dropout: survivors are scaled up, so nothing needs scaling after training."""
    for index in range(len(net.plan) - 1):
        layer = layer_of(net, index, rows)
        for row in range(rows):
            row_key = scramble(key, -1 - at - row)
            for j in range(layer.width):
                group = index + MAX_HIDDEN_LAYERS * (j // DROPOUT_GROUP)
                luck = scramble(row_key, group * DROPOUT_GROUP + j % DROPOUT_GROUP)
                kept = number_at(layer.on, 0, j) / (1.0 - share)
                set_number(layer.keep, row, j, 0.0 if luck < share * 2.0**32 else kept)


@inlined
def arrange(order: NDArray[np.int64], shuffle: bool, key: int, lead: int) -> None:
    """A Fisher-Yates shuffle, with the row `lead` moved to the front."""
    for i in range(len(order)):
        j = (scramble(key, i) * (i + 1)) >> 32 if shuffle else i
        order[i] = order[j]
        order[j] = i
    if lead != NO_LEAD:
        for i in range(len(order) - 1, 0, -1):
            if order[i] == lead:
                order[i], order[i - 1] = order[i - 1], lead


@kernel
def train(
    net: Net,
    memory: Floats,
    steps: int,
    rule: Rule,
    examples: Rows,
    first_epoch: int,
    epochs: int,
    lead: int,
    record: Floats,
) -> tuple[int, int]:
    """Returns how many epochs ended soundly, and the new count of steps.

    A `lead` row opens the first epoch as a batch of its own. With a `record` to fill, an epoch
    ends after its first step.
    """
    count = len(examples.order)
    keep_all(net, min(CHUNK, rule.batch))
    for done in range(epochs):
        key = scramble(rule.key, first_epoch + done)
        arrange(examples.order, rule.shuffle, key, lead)
        start = 0
        while start < count:
            stop = min(start + (rule.batch if lead == NO_LEAD else 1), count)
            find_gradient(net, rule, examples, start, stop, key)
            steps += 1
            # As in `find_gradient`: the copy for plain descent has no branches left in its loop.
            if rule.optimizer == SGD and not rule.l1 > 0.0:
                update(net, memory, rule, stop - start, steps, record)
            else:
                update(net, memory, rule, stop - start, steps, record)
            start, lead = (count if len(record) else stop), NO_LEAD
        flush_tiny(net.parameters)
        flush_tiny(memory)
        if not is_sound(net, memory, examples.largest_input):
            return done, steps
    return epochs, steps
