"""One training step, and epochs made of it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.net.activations import SIGMOID, TANH
from game.net.chance import scramble
from game.net.compiler import inlined, kernel
from game.net.features import LARGEST_INPUT
from game.net.lanes import Floats, if_positive, load, spread, store, total, with_lane
from game.net.losses import loss_and_slope
from game.net.network import (
    BIAS,
    CHUNK,
    OK,
    ROUGH,
    Net,
    Work,
    add_gradient,
    backward,
    forward,
    open_gates,
    scale_blame,
    score_of,
)
from game.net.optimizers import ADADELTA, adam_corrections, optimize

# float32 ends at 3e38. A net that could pass this anywhere on the map has diverged.
LARGEST_VALUE = 1e30
NO_LEAD = -1


class Dials(NamedTuple):
    loss: int
    optimizer: int
    rate: float
    momentum: float
    batch: int
    l2: float
    l1: float
    dropout: float
    shuffle: bool
    key: int  # with the epoch, decides the shuffle and the dropout


class Memory(NamedTuple):
    """What the optimizer carries from step to step."""

    first: Floats
    second: Floats
    steps: NDArray[np.int64]  # one counter


class Examples(NamedTuple):
    inputs: Floats
    rough: NDArray[np.bool_]
    order: NDArray[np.int64]  # the order of the current epoch


@inlined
def drop_neurons(net: Net, work: Work, r: int, share: float, key: int) -> None:
    """Inverted dropout: survivors are scaled up, so nothing needs scaling after training."""
    for layer in range(len(net.weights) - 1):
        for j in range(net.widths[layer + 1]):
            dropped = scramble(key, layer * BIAS + j) < share * 2.0**32
            work.keep[layer, r, j] = 0.0 if dropped else net.gates[layer, j] / (1.0 - share)


@inlined
def walk(
    net: Net,
    work: Work,
    dials: Dials,
    examples: Examples,
    at: int,
    count: int,
    key: int,
    first_chunk: bool,
) -> None:
    """Adds the reports `order[at : at + count]` to the gradient.

    The loss sees only the score, so ∂L/∂z = ∂L/∂score · ∂score/∂z. Walking back from the score
    lets the processor do that while it is still waiting for the loss.
    """
    last = len(net.weights) - 1
    # ∂score/∂z: 1 for rough and −1 for ok, where the output has a neuron for it.
    score_signs = with_lane(with_lane(spread(0.0), ROUGH, 1.0), OK, 1 - net.widths[last + 1])
    for r in range(count):
        store(load(examples.inputs, examples.order[at + r]), work.a, 0, r)
        store(score_signs, work.dz, last, r)
        if dials.dropout > 0.0:
            drop_neurons(net, work, r, dials.dropout, scramble(key, -1 - at - r))
    forward(net, work, count)
    backward(net, work, count)
    for r in range(count):
        rough = examples.rough[examples.order[at + r]]
        sign = 1.0 if rough else -1.0
        scale_blame(work, r, sign * loss_and_slope(dials.loss, sign * score_of(work, r), rough)[1])
    add_gradient(net, work, count, first_chunk)


@inlined
def find_gradient(
    net: Net, work: Work, dials: Dials, examples: Examples, start: int, stop: int, key: int
) -> None:
    """∂L/∂W, summed over the reports `order[start:stop]`."""
    if stop - start == 1:  # told that it is one, the compiler drops every loop over reports
        walk(net, work, dials, examples, start, 1, key, True)
        return
    for at in range(start, stop, CHUNK):
        walk(net, work, dials, examples, at, min(CHUNK, stop - at), key, at == start)


@inlined
def update(net: Net, memory: Memory, work: Work, dials: Dials, batch: int) -> None:
    """g = the mean gradient + l2·w + l1·sign(w), and w ← w + Δw. Biases take no penalty."""
    memory.steps[0] += 1
    corrections = adam_corrections(dials.optimizer, memory.steps[0])
    for layer in range(len(net.weights)):
        fan_in = net.widths[layer]
        for row in range(fan_in + 1):
            i = row if row < fan_in else BIAS
            w = load(net.weights, layer, i)
            g = load(work.gradient, layer, i) * (1.0 / batch)
            if i != BIAS:
                g = g + dials.l2 * w
                if dials.l1 > 0.0:
                    g = g + if_positive(w, dials.l1, if_positive(-w, -dials.l1, 0.0))
            first, second = load(memory.first, layer, i), load(memory.second, layer, i)
            change, first, second = optimize(
                dials.optimizer, dials.rate, dials.momentum, corrections, g, first, second
            )
            store(first, memory.first, layer, i)
            if dials.optimizer >= ADADELTA:  # the others have one memory
                store(second, memory.second, layer, i)
            store(change, work.change, layer, i)
            store(w + change, net.weights, layer, i)


@inlined
def flush_tiny(net: Net, values: Floats) -> None:
    """Values that decay for ever turn denormal, which many processors are very slow at."""
    for layer in range(len(values)):
        for row in range(net.widths[layer] + 1):
            i = row if row < net.widths[layer] else BIAS
            x = load(values, layer, i)
            store(if_positive(1e-30 - abs(x), 0.0, x), values, layer, i)


@inlined
def arrange(order: NDArray[np.int64], shuffle: bool, key: int, lead: int) -> None:
    """A Fisher-Yates shuffle, with report `lead` moved to the front."""
    for i in range(len(order)):
        j = (scramble(key, i) * (i + 1)) >> 32 if shuffle else i
        order[i] = order[j]
        order[j] = i
    if lead != NO_LEAD:
        for i in range(len(order) - 1, 0, -1):
            if order[i] == lead:
                order[i], order[i - 1] = order[i - 1], lead


@kernel
def is_sound(net: Net, memory: Memory) -> bool:
    """Whether every number is finite, and stays so in a forward pass anywhere on the map."""
    largest = LARGEST_INPUT
    for layer in range(len(net.weights)):
        reach = abs(load(net.weights, layer, BIAS))
        remembered = spread(0.0)
        for i in range(BIAS + 1):
            if i < net.widths[layer]:
                reach = reach + largest * abs(load(net.weights, layer, i))
            remembered = remembered + abs(load(memory.first, layer, i))
            remembered = remembered + abs(load(memory.second, layer, i))
        largest = total(reach)
        if not (largest < LARGEST_VALUE and total(remembered) < LARGEST_VALUE):
            return False
        if net.activation == TANH or net.activation == SIGMOID:
            largest = 1.0
    return True


@kernel
def train(
    net: Net,
    memory: Memory,
    work: Work,
    dials: Dials,
    examples: Examples,
    first_epoch: int,
    epochs: int,
    lead: int,
    reports: int,
) -> int:
    """Train, and return how many epochs ended soundly.

    A `lead` report opens the first epoch as a batch of its own. Each epoch stops after `reports`
    reports, so that 1 leaves a single step's values in `work`.
    """
    open_gates(net, work, work.a.shape[1])
    for done in range(epochs):
        key = scramble(dials.key, first_epoch + done)
        arrange(examples.order, dials.shuffle, key, lead)
        start: Any = np.int64(0)  # a plain 0 would compile everything twice
        while start < reports:
            stop = min(start + (dials.batch if lead == NO_LEAD else 1), reports)
            find_gradient(net, work, dials, examples, start, stop, key)
            update(net, memory, work, dials, stop - start)
            start, lead = stop, NO_LEAD
        flush_tiny(net, net.weights)
        flush_tiny(net, memory.first)
        flush_tiny(net, memory.second)
        if not is_sound(net, memory):
            return done
    return epochs
