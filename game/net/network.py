"""A network's numbers, and the two walks through it: forward and backward.

`weights[layer, i, j]` joins input i to neuron j, and `weights[layer, BIAS, j]` is j's bias. Lanes
past a layer's width stay zero. That makes a one-score (sigmoid) output the pair of scores (z, 0).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.net.activations import LEAKY, RELU, activate
from game.net.compiler import inlined, kernel
from game.net.lanes import WIDTH, Floats, load, spread, store, total, with_lane, zero_rows

BIAS = WIDTH
MAX_HIDDEN_LAYERS = 6
ROUGH, OK = 0, 1  # the order of the two scores
CHUNK = 32  # reports walk through together in groups this small, to stay in the fastest cache


class Net(NamedTuple):
    widths: NDArray[np.int64]  # inputs, hidden layers, scores
    activation: int
    weights: Floats  # [layer, input or BIAS, neuron]
    gates: Floats  # [layer, neuron]: 1, or 0 for a neuron that is switched off


class Work(NamedTuple):
    """Every value of a pass, as [layer, report, neuron]."""

    a: Floats  # what each layer receives; a[0] holds the inputs
    z: Floats  # weighted sums
    slope: Floats  # φ′(z)
    keep: Floats  # what a is multiplied by: 0 if dropped or switched off
    da: Floats  # ∂L/∂a, for the layer's own output
    dz: Floats  # ∂L/∂z
    gradient: Floats  # shaped like the weights, summed over the batch
    change: Floats  # shaped like the weights: the latest Δw


def blank_net(widths: Sequence[int], activation: int) -> Net:
    layers = len(widths) - 1
    gates = zero_rows(layers)
    gates[:] = 1
    return Net(np.array(widths, np.int64), activation, zero_rows(layers, BIAS + 1), gates)


def copy_of(net: Net) -> Net:
    twin = blank_net(net.widths.tolist(), net.activation)
    twin.weights[:], twin.gates[:] = net.weights, net.gates
    return twin


def new_work(layers: int, reports: int = CHUNK) -> Work:
    per_report = (zero_rows(layers, reports) for _ in range(6))
    return Work(*per_report, *(zero_rows(layers, BIAS + 1) for _ in range(2)))


def used_mask(widths: Sequence[int]) -> NDArray[np.bool_]:
    """Which entries of the weights array are real weights and biases."""
    used = np.zeros((len(widths) - 1, BIAS + 1, WIDTH), bool)
    for layer in range(len(widths) - 1):
        used[layer, : widths[layer], : widths[layer + 1]] = True
        used[layer, BIAS, : widths[layer + 1]] = True
    return used


def draw_weights(net: Net, random: np.random.RandomState) -> None:
    rectified = net.activation in (RELU, LEAKY)
    for layer in range(len(net.weights)):
        fan_in, width = net.widths[layer : layer + 2]
        deviation = np.sqrt((2 if rectified else 1) / fan_in)
        net.weights[layer, :fan_in, :width] = random.normal(0, deviation, (fan_in, width))
        hidden = layer < len(net.weights) - 1
        net.weights[layer, BIAS, :width] = 0.1 if rectified and hidden else 0


@inlined
def open_gates(net: Net, work: Work, count: int) -> None:
    for layer in range(len(net.gates)):
        for r in range(count):
            store(load(net.gates, layer), work.keep, layer, r)


@inlined
def forward(net: Net, work: Work, count: int) -> None:
    """z = W·a + b, then a = φ(z), for the first `count` reports in `work.a[0]`."""
    last = len(net.weights) - 1
    for layer in range(last + 1):
        fan_in = net.widths[layer]
        for r in range(count):
            z = load(net.weights, layer, BIAS)
            for i in range(fan_in):
                z = z + work.a[layer, r, i] * load(net.weights, layer, i)
            store(z, work.z, layer, r)
            if layer < last:
                a, slope = activate(net.activation, z)
                store(a * load(work.keep, layer, r), work.a, layer + 1, r)
                store(slope, work.slope, layer, r)


@inlined
def backward(net: Net, work: Work, count: int) -> None:
    """From the last layer's δz: δa = Wᵀ·δz and δz = δa ⊙ φ′(z), layer by layer."""
    for layer in range(len(net.weights) - 1, 0, -1):
        below, fan_in = layer - 1, net.widths[layer]
        for r in range(count):
            dz, da = load(work.dz, layer, r), spread(0.0)
            for i in range(fan_in):
                da = with_lane(da, i, total(load(net.weights, layer, i) * dz))
            store(da, work.da, below, r)
            passed = load(work.keep, below, r) * load(work.slope, below, r)
            store(da * passed, work.dz, below, r)


@inlined
def scale_blame(work: Work, r: int, factor: float) -> None:
    for layer in range(len(work.dz)):
        store(factor * load(work.da, layer, r), work.da, layer, r)
        store(factor * load(work.dz, layer, r), work.dz, layer, r)


@inlined
def add_gradient(net: Net, work: Work, count: int, first_chunk: bool) -> None:
    """∂L/∂W = δz·aᵀ, summed over the reports."""
    for layer in range(len(net.weights)):
        for i in range(net.widths[layer]):
            g = spread(0.0) if first_chunk else load(work.gradient, layer, i)
            for r in range(count):
                g = g + work.a[layer, r, i] * load(work.dz, layer, r)
            store(g, work.gradient, layer, i)
        g = spread(0.0) if first_chunk else load(work.gradient, layer, BIAS)
        for r in range(count):
            g = g + load(work.dz, layer, r)
        store(g, work.gradient, layer, BIAS)


@inlined
def score_of(work: Work, r: int) -> float:
    """z[rough] − z[ok]. P(rough) is its sigmoid."""
    last = len(work.z) - 1
    return np.float64(work.z[last, r, ROUGH]) - np.float64(work.z[last, r, OK])


@kernel
def evaluate(net: Net, work: Work, inputs: Floats, scores: NDArray[np.float64]) -> None:
    """The score at each row of `inputs`. A `work` with room for them all keeps every stage."""
    room = work.a.shape[1]
    open_gates(net, work, min(room, len(inputs)))
    start = 0
    while start < len(inputs):
        count = min(room, len(inputs) - start)
        for r in range(count):
            store(load(inputs, start + r), work.a, 0, r)
        forward(net, work, count)
        for r in range(count):
            scores[start + r] = score_of(work, r)
        start += count
