"""What to show on the diagram of a net that reads pictures: at rest, or in a pass."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from game.experiment.pass_steps import PassPosition
from game.experiment.stages import Stages, last_stage
from game.net.network import Network
from game.views import Array

VOTES = "The strongest votes: blue for the answer, orange against"
_MOST_WIRES = 10  # between two layers


class Wire(NamedTuple):
    layer: int
    source: int
    neuron: int
    strength: float  # from −1 to 1, against the strongest between its layers


class Flow(NamedTuple):
    caption: str
    picture: Array | None = None
    levels: Sequence[Array | None] = ()  # for each layer, its neurons' bars, from −1 to 1
    wires: Sequence[Wire] = ()
    lit: int | None = None  # an output
    kind: Literal["values", "blame"] = "values"
    tiles: Array | None = None  # in place of the first layer's weights


def _relative(values: Array) -> Array:
    return values / max(float(np.abs(values).max()), 1e-30)


def strongest_wires(layer: int, sizes: Array, most: int = _MOST_WIRES) -> list[Wire]:
    """`sizes` are [neuron, source]."""
    sizes = _relative(sizes)
    places = np.argsort(-np.abs(sizes), axis=None)[:most][::-1].tolist()
    pairs = (divmod(place, sizes.shape[1]) for place in places)
    return [
        Wire(layer, source, n, float(sizes[n, source])) for n, source in pairs if sizes[n, source]
    ]


def _votes(net: Network, values: Sequence[Array], answer: int) -> list[Wire]:
    """The largest terms of the answer's sum, then the largest of their sums, and so on upwards."""
    wires, neurons = list[Wire](), [min(answer, net.widths[-1] - 1)]
    most = _MOST_WIRES if len(net.layers) == 2 else _MOST_WIRES // 2
    for layer in range(len(net.layers) - 1, 0, -1):
        terms = np.zeros_like(net.layers[layer].W)
        terms[neurons] = net.layers[layer].W[neurons] * values[2 * layer]
        wires += (found := strongest_wires(layer, terms, most))
        neurons = [wire.source for wire in found]
    return wires


def forward_flow(net: Network, values: Sequence[Array], answer: int, reached: int) -> Flow:
    """`values` are one picture's at each stage, and it has come as far as `reached`."""
    last, stages = last_stage(net.widths), range(2, last_stage(net.widths), 2)
    levels = [_relative(values[min(n, reached)]) if n <= reached + 1 else None for n in stages]
    if reached < last:
        wires = _votes(net, values, answer) if reached == last - 1 else []
        caption = "Each bar is a sum: gold above 0" if reached % 2 else "Gold is how it fires"
        return Flow(
            caption if reached else "The picture goes in", values[0], [*levels, None], wires
        )
    caption = VOTES if levels else "Each class's template: ink on blue counts for it"
    return Flow(caption, values[0], [*levels, values[last]], _votes(net, values, answer), answer)


def asked_flow(
    net: Network, stages: Stages | None, answer: int | None, reached: int | None
) -> Flow:
    if stages is None or answer is None:
        return Flow("With a picture on the pad, its neurons light up")
    last = last_stage(net.widths)
    values = [stages[stage][0] for stage in range(last + 1)]
    return forward_flow(net, values, answer, last if reached is None else reached)


def pass_flow(position: PassPosition) -> Flow:
    single, step = position.single, position.step
    layers, first = single.layers, single.whole_first
    values = [first.inputs, *single.stages[1:]]
    answer = int(layers[-1].outputs.argmax())
    if step.phase in ("sample", "forward", "loss"):
        reached = len(values) - 1 if step.phase == "loss" else position.number
        return forward_flow(single.before.net, values, answer, reached)
    if step.phase == "backward":
        last = len(layers) - 1
        known = [n == last or position.has_reached("gate", n) for n in range(last + 1)]
        levels = [
            _relative(each.dz) if has else None for each, has in zip(layers, known, strict=True)
        ]
        wires = [
            wire
            for n in range(1, last + 1)
            if position.has_reached("gradient", n)
            for wire in strongest_wires(n, layers[n].gradient[:, :-1])
        ]
        caption, tiles = "Violet is blame, against the most in its layer", None
        if position.has_reached("gradient", 0):
            caption = "Each box is now its gradient: the picture × its blame"
            tiles = first.gradient[:, :-1]
        return Flow(caption, values[0], levels, wires, single.truth, "blame", tiles)
    if step.phase == "rest":
        return Flow("The weights after the rest of the epoch", values[0])
    wires = [w for n in range(1, len(layers)) for w in strongest_wires(n, layers[n].change[:, :-1])]
    caption = "Each box is now its change: blue up, orange down"
    return Flow(caption, values[0], (), wires, single.truth, tiles=first.change[:, :-1])
