"""Each weight printed on its wire, and each bias beside its sum."""

from functools import lru_cache

import numpy as np

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect
from game.engine.theme import SMALL_RADIUS, TICK, TINY_GAP, faded
from game.experiment.edits import BIAS
from game.experiment.stages import Part
from game.views.snapshot import Snapshot
from game.views.wiring import Wiring
from game.widgets.figures import rounded

_ALONG = np.array([0.3, 0.7, *np.linspace(0.1, 0.9, 33)])  # the shares of a wire to try
_HEIGHT, _OPACITY, _MOST_WIRES, _BIAS_GAP = 17, 0.9, 160, 26


def _overlap(a: Rect, b: Rect) -> bool:
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


@lru_cache(maxsize=4)
def _places(wiring: Wiring, selected: Part | None, covered: Rect | None) -> dict[Part, Rect] | None:
    """Gives each label the first free place on its wire. None unless every weight has one."""
    wanted = np.flatnonzero(wiring.touching(selected)) if selected else range(len(wiring.places))
    if len(wanted) > _MOST_WIRES:
        return None
    taken = [wiring.row_box(stage) for stage in range(wiring.last + 1)]
    taken += [covered] if covered else []
    width, spots = text_width("−0.00", TICK) + TINY_GAP, wiring.along(_ALONG)
    places: dict[Part, Rect] = {}
    for wire in wanted:
        layer, source, neuron = wiring.places[wire].tolist()
        plates = (Rect.around(x, y, width, _HEIGHT) for x, y in spots[wire].tolist())
        free = next((p for p in plates if not any(_overlap(p, each) for each in taken)), None)
        if free is None:
            return None
        taken.append(places.setdefault(Part("weight", 2 * layer + 1, neuron, source), free))
    width = text_width("b −0.00", TICK)
    for stage, neuron in {(part.stage, part.neuron) for part in places}:
        if wiring.pitches[stage] > width + 2 * _BIAS_GAP:
            x, y = wiring.centres[stage][neuron].tolist()
            plate = Rect(x + _BIAS_GAP, y - _HEIGHT / 2 - 1, width, _HEIGHT)
            places[Part("weight", stage, neuron, BIAS)] = plate
    return places


def draw_weights(canvas: Canvas, wiring: Wiring, shown: Snapshot, covered: Rect | None) -> bool:
    """With a part selected, only its own. Returns whether there was room."""
    selected = shown.selected if shown.selected and shown.selected.fits(shown.shape) else None
    places, theme = _places(wiring, selected, covered), canvas.theme
    for part, plate in (places or {}).items():
        weight = shown.weight_of(part)
        text = f"b {rounded(weight)}" if part.source == BIAS else rounded(weight)
        canvas.box(plate, faded(theme.panel, _OPACITY), SMALL_RADIUS)
        canvas.text(text, plate.cx, plate.cy, TICK, theme.sign_color(weight), CENTRE)
    return places is not None
