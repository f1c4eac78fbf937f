"""Prints a network's weights and biases on its diagram.

On a wire, a number could belong to any wire that crosses there. So the numbers stand in stacks at
the wires' ends, and w₃₁ is the weight into neuron 3 from 1.
"""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect
from game.engine.theme import SMALL_RADIUS, TICK, TINY_GAP, faded
from game.experiment.edits import BIAS
from game.experiment.stages import Part
from game.views.names import subscript
from game.views.snapshot import Snapshot
from game.views.wiring import Wiring
from game.widgets.figures import rounded

_LINE, _OPACITY, _CLEARANCE, _MOST_WIRES = 18, 0.88, 8, 160
_FEW_WIRES, _ASIDE = 3, 92  # so few stand aside, and leave their wires in view

type Label = tuple[Part, str, Rect]  # a weight, its symbol and its place


def _symbol(part: Part, wiring: Wiring, is_selected: bool) -> str:
    if part.source == BIAS:
        return "b "
    if is_selected or len(wiring.places) <= _FEW_WIRES:
        return "" if is_selected else "w "
    comma = "," if max(part.neuron, part.source) >= 9 else ""
    return f"w{subscript(part.neuron + 1)}{comma}{subscript(part.source + 1)} "


def _stacks(wiring: Wiring, selected: Part | None) -> dict[tuple[int, int], list[Part]]:
    """By stage and neuron. A layer's weights go to the end that has more neurons to share them."""
    wires = wiring.places[wiring.touching(selected)] if selected else wiring.places
    stacks = defaultdict(list)
    for layer in np.unique(wires[:, 0]).tolist():
        pairs, stage = wires[wires[:, 0] == layer, 1:].tolist(), 2 * layer + 1
        sources, neurons = ({*ends} for ends in zip(*pairs, strict=True))
        for source, neuron in pairs:
            end = (stage - 1, source) if len(sources) > len(neurons) else (stage, neuron)
            stacks[end].append(Part("weight", stage, neuron, source))
        for neuron in neurons if not selected or selected.layer == layer else ():
            stacks[stage, neuron].append(Part("weight", stage, neuron, BIAS))
    return stacks


@lru_cache(maxsize=4)
def _labels(wiring: Wiring, selected: Part | None) -> list[Label] | None:
    """None unless there is room for all."""
    if not selected and len(wiring.places) > _MOST_WIRES:
        return None
    labels, plates = list[Label](), [wiring.row_box(stage) for stage in range(wiring.last + 1)]
    for (stage, neuron), parts in _stacks(wiring, selected).items():
        symbols, end = (
            [_symbol(p, wiring, bool(selected)) for p in parts],
            wiring.box(stage, neuron),
        )
        width = max(text_width(f"{symbol}−0.00", TICK) for symbol in symbols) + TINY_GAP
        height = _LINE * len(parts)
        y = end.y - _CLEARANCE - height if stage % 2 else end.bottom + _CLEARANCE
        x = end.cx - width / 2 - (_ASIDE if len(wiring.places) <= _FEW_WIRES else 0)
        plate = Rect(x, y, width, height)
        if _is_taken(plate, plates):  # neighbours take turns, near and far
            plate = plate.moved(0, -height if stage % 2 else height)
        if _is_taken(plate, plates):
            return None
        plates.append(plate)
        labels += zip(parts, symbols, plate.grid(1, len(parts)), strict=True)
    return labels


def _is_taken(a: Rect, plates: list[Rect]) -> bool:
    return any(
        a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom for b in plates
    )


def draw_weights(canvas: Canvas, wiring: Wiring, shown: Snapshot) -> bool:
    """With a neuron selected, only its own. Returns whether there was room."""
    part = shown.selected
    is_neuron = part and part.kind == "neuron" and part.fits(shown.shape)
    labels, theme = _labels(wiring, part if is_neuron else None), canvas.theme
    for part, symbol, plate in labels or ():
        weight = shown.weight_of(part)
        canvas.box(plate, faded(theme.panel, _OPACITY), SMALL_RADIUS)
        canvas.text(
            symbol + rounded(weight), plate.cx, plate.cy, TICK, theme.sign_color(weight), CENTRE
        )
    return labels is not None
