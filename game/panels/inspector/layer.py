"""A stage of the warped map, flat or in 3D."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import abridged
from game.engine.geometry import clamp
from game.engine.motion import Rest
from game.engine.node import Node
from game.engine.theme import GRID_LINE, TICK, TICK_INSET
from game.experiment.selection import Selection
from game.experiment.stages import Part, last_stage
from game.views.fold import draw_fold
from game.views.markers import dot_radius
from game.views.names import value_name
from game.views.snapshot import Snapshot
from game.views.warp import Warp
from game.widgets.button import Button
from game.widgets.figures import rounded
from game.widgets.orbit import Orbit

_CUBE = np.array(list(itertools.product((-1, 1), repeat=3)))
_EDGES = np.array([(a, b) for a, b in itertools.combinations(_CUBE, 2) if (a != b).sum() == 1])
_SIZE = 0.86
_LABEL_WIDTH, _NAME_DROP, _LOWEST_NAME, _RANGE_DROP = 116, 18, 30, 19
_COARSE, _FINE = (21, 2, 400), (61, 6, 2000)  # points a side, points between lines, and rows


class _Solid(Orbit):
    """An orbiting view that leaves its drawing to a function."""

    id, tip = "inspector.solid", "Drag to orbit"

    def __init__(self, draw: Callable[[Canvas], object]) -> None:
        self._draw = draw

    def draw(self, canvas: Canvas) -> None:
        self._draw(canvas)


def _draw_solid(
    canvas: Canvas, orbit: Orbit, warp: Warp, shown: Snapshot, stage: int, neurons: Sequence[int]
) -> None:
    """Draws the warped map in a cube whose three axes are `neurons`."""
    theme, rect = canvas.theme, orbit.rect
    warp.update(shown)
    shares, low, high = warp.spread(stage, neurons, 3)
    places = orbit.camera.project((2 * shares - 1) * _SIZE, rect)[:, :2]
    with canvas.clipped(rect):
        edges = orbit.camera.project(_EDGES * _SIZE, rect)[..., :2]
        canvas.add("stroke", meshes.strokes(edges, GRID_LINE, theme.line))
        warp.draw(canvas, places, shown.settings.threshold, dot_radius(rect, len(warp.rows)))
        # Each axis is named at the edge that lies furthest out: below for two, left for one.
        for axis, neuron in enumerate(neurons):
            middles = edges[_EDGES[:, 0, axis] != _EDGES[:, 1, axis]].mean(axis=1)
            x, y = middles[middles[:, 0].argmin() if axis == 2 else middles[:, 1].argmax()]
            name = value_name(shown.settings, shown.data.schema, stage, neuron)
            x = min(max(x, rect.x + _LABEL_WIDTH / 2), rect.right - _LABEL_WIDTH / 2)
            y = clamp(y + _NAME_DROP, rect.y + TICK_INSET, rect.bottom - _LOWEST_NAME)
            canvas.text(abridged(name, TICK, _LABEL_WIDTH), x, y, TICK, theme.text, CENTRE)
            span = f"{rounded(low[axis], 1)} to {rounded(high[axis], 1)}"
            canvas.text(span, x, y + _RANGE_DROP, TICK, theme.muted, CENTRE, _LABEL_WIDTH)


class LayerView(Node):
    """Plots the selected stage against two of its neurons, or three."""

    id = "inspector.layer"

    def __init__(self, selection: Selection, snapshot: Callable[[], Snapshot]) -> None:
        self._selection, self._snapshot, self._in_3d = selection, snapshot, False
        self._coarse, self._fine, self._rest = Warp(*_COARSE), Warp(*_FINE), Rest()
        self._warp = self._coarse
        self._solid = _Solid(self._draw_solid)
        self._buttons = [
            Button("inspector.axes", "Axes", lambda: selection.turn_axes(self.part.stage),
                   tip="Plot the next neurons", style=TICK),
            Button("inspector.3d", "3D", lambda: setattr(self, "_in_3d", not self._in_3d),
                   on=lambda: self._in_3d, tip="Plot three neurons at once", style=TICK),
        ]  # fmt: skip

    @property
    def part(self) -> Part:
        """What is selected, or else the first layer's activations."""
        return self._selection.part or Part("layer", 2)

    def buttons(self) -> list[Button]:
        wide = self._selection.shape[self.part.stage] > 2
        return self._buttons if wide else []

    def draw(self, canvas: Canvas) -> None:
        shown, fold = self._snapshot(), self._selection.fold
        resting = self._rest.reached((shown.version, fold, self._solid.camera), canvas)
        self._warp = self._fine if resting or not canvas.gpu.is_software else self._coarse
        if fold is None and self._in_3d and self.buttons():
            self.show(self._solid, canvas, self.rect)
            return
        fold = min(self.part.stage if fold is None else fold, last_stage(shown.net.widths))
        draw_fold(canvas, self.rect, self._warp, shown, self._selection.all_axes(), fold)

    def _draw_solid(self, canvas: Canvas) -> None:
        stage = self.part.stage
        neurons = self._selection.axes_of(stage, 3)
        _draw_solid(canvas, self._solid, self._warp, self._snapshot(), stage, neurons)
