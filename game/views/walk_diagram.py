"""Values travelling down the network diagram."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import smoothstep
from game.engine.theme import faded
from game.views.diagram import Diagram

Array = NDArray[Any]
_ARRIVAL = 0.55  # the share of a step that the journey takes


class WalkDiagram(Diagram):
    def draw_forward(
        self, canvas: Canvas, values: Sequence[Array], stage: int, progress: float
    ) -> None:
        """The walk has reached `stage`. Rows below it are still dark."""
        wiring, theme = self.wiring, canvas.theme
        travelling = stage % 2 == 1 and progress < _ARRIVAL
        for later in range(stage + 2 - stage % 2, wiring.last + 1, 2):
            canvas.box(wiring.row_box(later).inset(-1), faded(theme.panel, 0.7), 0)
        if travelling:
            layer, source, _ = wiring.places.T
            mine = layer == stage // 2
            carried = self.wire_weights()[mine] * values[stage - 1][source[mine]]
            colors = np.where(carried[:, None] >= 0, theme.blue_dot, theme.orange_dot)
            self.draw_pulses(
                canvas, mine, progress / _ARRIVAL, np.tanh(np.abs(carried) / 2), colors
            )
        else:
            self.light_row(canvas, stage, theme.gold)
        for done in range(stage + 1 - travelling if self.labelled else 0):
            self.print_values(
                canvas, done, values[done], theme.gold if done == stage else theme.text
            )

    def light_row(self, canvas: Canvas, stage: int, color: Any) -> None:
        canvas.box(
            self.wiring.row_box(stage).inset(-8, -5), faded(color, 0.08), 12, faded(color, 0.8), 2
        )

    def draw_pulses(
        self, canvas: Canvas, wires: Array, share: float, strengths: Array, colors: Any
    ) -> None:
        places = self.wiring.along(np.array([smoothstep(share)]))[wires, 0]
        radii = np.where(strengths > 0, 2 + strengths * min(8, self.wiring.side / 6), 0)
        shown = radii > 0
        colors = np.broadcast_to(colors, (len(radii), 4))[shown]
        canvas.add("shape", meshes.markers(places[shown], radii[shown], False, colors))
