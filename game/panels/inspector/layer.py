"""A stage of the warped map, flat or in 3D."""

import itertools

import numpy as np

from game.desk import Desk
from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.motion import Rest
from game.engine.node import Node
from game.engine.theme import TICK
from game.experiment.stages import Part, last_stage, stage_width
from game.views.data_map import dot_radius
from game.views.fold import draw_fold
from game.views.names import value_name
from game.views.warp import Warp
from game.widgets.button import Button
from game.widgets.figures import rounded
from game.widgets.orbit import Orbit

_CUBE = np.array(list(itertools.product((-1, 1), repeat=3)))
_EDGES = np.array([(a, b) for a, b in itertools.combinations(_CUBE, 2) if (a != b).sum() == 1])
_SIZE = 0.86


class _Solid(Orbit):
    id, tip = "inspector.solid", "Drag to orbit"

    def __init__(self, view: "LayerView") -> None:
        self._view = view

    def draw(self, canvas: Canvas) -> None:
        desk, warp, stage = self._view.desk, self._view.warp, self._view.part.stage
        warp.update(desk.version, desk.learner)
        neurons, theme, rect = desk.axes_of(stage, 3), canvas.theme, self.rect
        shares, low, high = warp.spread(stage, neurons, 3)
        places = self.camera.project((2 * shares - 1) * _SIZE, rect)[:, :2]
        with canvas.clipped(rect):
            edges = self.camera.project(_EDGES * _SIZE, rect)[..., :2]
            canvas.add("stroke", meshes.strokes(edges, 1.3, theme.line))
            warp.draw(canvas, places, desk.settings.threshold, dot_radius(rect, len(warp.rows)))
            # Each axis is named at the edge that lies furthest out: below for two, left for one.
            for axis, neuron in enumerate(neurons):
                middles = edges[_EDGES[:, 0, axis] != _EDGES[:, 1, axis]].mean(axis=1)
                x, y = middles[middles[:, 0].argmin() if axis == 2 else middles[:, 1].argmax()]
                name = value_name(desk.settings, desk.run.reports.units, stage, neuron)
                x, y = min(max(x, rect.x + 58), rect.right - 58), min(y + 18, rect.bottom - 30)
                canvas.text(name, x, max(y, rect.y + 10), TICK, theme.text, CENTRE)
                span = f"{rounded(low[axis], 1)} to {rounded(high[axis], 1)}"
                canvas.text(span, x, max(y, rect.y + 10) + 19, TICK, theme.muted, CENTRE, 116)


class LayerView(Node):
    id = "inspector.layer"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.part, self.solid = desk, Part("layer", 0), False
        self._coarse, self._fine, self._rest = Warp(21, 2, 400), Warp(61, 6, 2000), Rest()
        self.warp = self._coarse
        self._solid = _Solid(self)
        self._buttons = [
            Button("inspector.axes", "Axes", self._cycle, tip="Plot the next neurons", style=TICK),
            Button("inspector.3d", "3D", lambda: setattr(self, "solid", not self.solid),
                   on=lambda: self.solid, tip="Plot three neurons at once", style=TICK),
        ]  # fmt: skip

    def buttons(self) -> list[Button]:
        return self._buttons * (stage_width(self.desk.settings.widths, self.part.stage) > 2)

    def _cycle(self) -> None:
        row = (self.part.stage + 1) // 2
        self.desk.turns[row] = self.desk.turns.get(row, 0) + 1

    def draw(self, canvas: Canvas) -> None:
        desk = self.desk
        resting = self._rest.reached((desk.version, desk.fold, self._solid.camera), canvas)
        self.warp = self._fine if resting or not canvas.gpu.is_software else self._coarse
        if desk.fold is None and self.solid and self.buttons():
            self.show(self._solid, canvas, self.rect)
        else:
            fold = self.part.stage if desk.fold is None else desk.fold
            draw_fold(
                canvas, self.rect, self.warp, desk, min(fold, last_stage(desk.settings.widths))
            )
