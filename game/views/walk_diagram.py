"""Values travelling down the network diagram."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import smoothstep
from game.engine.theme import faded
from game.views import Array
from game.views.diagram import Diagram

_ARRIVAL = 0.55  # the share of a step that the journey takes
_UNREACHED_OPACITY, _LIGHT_OPACITY, _LIGHT_EDGE_OPACITY = 0.7, 0.08, 0.8
_LIGHT_INSET, _LIGHT_RADIUS, _BAND_OPACITY = (-8, -5), 12, 0.13
_LARGEST_PULSE, _SIDES_PER_PULSE = 8, 6


class WalkDiagram(Diagram):
    """A diagram that can light a row, and send pulses along its wires."""

    def draw_forward(
        self, canvas: Canvas, values: Sequence[Array], stage: int, progress: float
    ) -> None:
        """Shows a walk that has reached `stage`. Rows below it are still dark."""
        wiring, theme = self.wiring, canvas.theme
        travelling = stage % 2 == 1 and progress < _ARRIVAL
        for later in range(stage + 2 - stage % 2, wiring.last + 1, 2):
            canvas.box(wiring.row_box(later).inset(-1), faded(theme.panel, _UNREACHED_OPACITY), 0)
        if travelling:
            layer, source, _ = wiring.places.T
            mine = layer == stage // 2
            carried = self.wire_weights()[mine] * values[stage - 1][source[mine]]
            colors = np.where(carried[:, None] >= 0, theme.blue_dot, theme.orange_dot)
            strengths = np.tanh(np.abs(carried) / 2)
            self.draw_pulses(canvas, mine, progress / _ARRIVAL, strengths, colors)
        else:
            self.light_row(canvas, stage, theme.gold)
        if self.labelled:
            for done in range(stage if travelling else stage + 1):
                color = theme.gold if done == stage else theme.text
                self.print_values(canvas, done, values[done], color)

    def light_row(self, canvas: Canvas, stage: int, color: Any) -> None:
        fill, edge = faded(color, _LIGHT_OPACITY), faded(color, _LIGHT_EDGE_OPACITY)
        row = self.wiring.row_box(stage).inset(*_LIGHT_INSET)
        if self.labelled:  # an edge would run through the numbers
            canvas.box(row, faded(color, _BAND_OPACITY), _LIGHT_RADIUS)
        else:
            canvas.box(row, fill, _LIGHT_RADIUS, edge, 2)

    def draw_pulses(
        self, canvas: Canvas, wires: Array, share: float, strengths: Array, colors: Any
    ) -> None:
        """Draws a dot on each of `wires`, `share` of the way down it."""
        places = self.wiring.along(np.array([smoothstep(share)]))[wires, 0]
        largest = min(_LARGEST_PULSE, self.wiring.side / _SIDES_PER_PULSE)
        radii = np.where(strengths > 0, 2 + strengths * largest, 0)
        shown = radii > 0
        colors = np.broadcast_to(colors, (len(radii), 4))[shown]
        canvas.add("marker", meshes.markers(places[shown], radii[shown], meshes.CIRCLE, colors))
