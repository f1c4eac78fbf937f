"""The picture's grid and rows, as each stage of the net has warped them."""

from collections.abc import Sequence

import numpy as np

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Rect, smoothstep
from game.engine.motion import Memo
from game.engine.theme import faded
from game.experiment.measures import log_odds_at
from game.experiment.stages import Stages, last_stage
from game.views import Array
from game.views.markers import row_markers
from game.views.shading import colors_of
from game.views.snapshot import Snapshot

_AIR, _GRID_OPACITY, _THREAD_WIDTH = 0.04, 0.26, 2.0


class Warp:
    """Sends a grid and some rows through the net, and draws them at any stage.

    With one input the grid is a single thread.
    """

    def __init__(self, side: int, line_every: int, most_rows: int) -> None:
        self._side, self._most = side, most_rows
        self._stages: Memo[Stages] = Memo()
        self._key: object = None
        self.rows = np.zeros(0, int)  # which are carried along
        pairs = np.arange(side * side).reshape(side, side)
        strips = np.stack([pairs[:-1], pairs[1:]], axis=-1).reshape(side - 1, -1)
        self._strip = np.column_stack([strips[:, 0], strips, strips[:, -1]]).ravel()
        self._lines = np.vstack([pairs[::line_every], pairs.T[::line_every]])

    def update(self, shown: Snapshot, traced: int | None = None) -> None:
        """Follows the net. The `traced` row is carried along last."""
        if (shown.version, traced) == self._key:
            return
        self._key, self._data, self._view = (shown.version, traced), shown.data, shown.view
        self.last = last_stage(shown.net.widths)
        data, view = shown.data, shown.view

        def prepare() -> Stages:
            rows = np.arange(0, len(data), data.stride_for(self._most))
            self.rows = rows if traced is None else np.append(rows, traced)
            grid = view.inputs_at(view.grid(self._side**2 if view.is_curve else self._side))
            return Stages(np.vstack([grid, shown.learner.inputs.X[self.rows]]), data.task)

        self.stages = self._stages.get((data, view, traced), prepare).send(shown.net)

    def spread(
        self, stage: int, neurons: Sequence[int], count: int = 2
    ) -> tuple[Array, Array, Array]:
        """Returns values as shares of their range, from 0 to 1, and the range's two ends."""
        values = np.zeros((count, len(self.stages)))
        values[: len(neurons)] = self.stages[stage].T[list(neurons)]
        low, high = values.min(axis=1), values.max(axis=1)
        if stage == self.last and self._data.task.classes:
            low, high = np.zeros(count), np.ones(count)
        flat = high - low <= 1e-6 * np.maximum(np.abs(high), 1e-12)
        margin = np.where(flat, np.maximum(np.abs(high), 1), _AIR * (high - low))
        low, high = low - margin, high + margin
        return ((values - low[:, None]) / (high - low)[:, None]).T, low, high

    def folded(self, fold: float, choices: Sequence[Sequence[int]]) -> Array:
        """Returns shares of the box, part of the way from one stage to the next."""
        stage = min(int(fold), self.last - 1)
        before, after = (self.spread(s, choices[s])[0] for s in (stage, stage + 1))
        return before + (after - before) * smoothstep(fold - stage)

    def _draw_cloth(self, canvas: Canvas, places: Array, threshold: float) -> None:
        schema, theme = self._data.schema, canvas.theme
        cloth = np.zeros(len(self._strip), meshes.CLOTH)
        cloth["place"] = places[self._strip]
        cloth["color"] = colors_of(theme, schema, self.stages.scores)[self._strip]
        if schema.task.is_binary:  # else it stays level, and has no line
            cloth["value"] = self.stages.log_odds[self._strip].clip(-1e6, 1e6)
        line = {"line_width": 2 * canvas.frame.scale, "line_color": theme.boundary}
        canvas.add("cloth", cloth.tobytes(), {**line, "level": log_odds_at(threshold)})

    def draw_grid(self, canvas: Canvas, places: Array, opacity: float) -> None:
        color = faded(canvas.theme.text, opacity)
        if self._view.is_curve:
            canvas.add("stroke", meshes.strokes(places[: self._side**2], _THREAD_WIDTH, color))
        else:
            canvas.add("stroke", meshes.strokes(places[self._lines], 1.0, color))

    def draw_rows(self, canvas: Canvas, places: Array, radius: float) -> None:
        data, rows, dots = self._data, self.rows, places[self._side**2 :]
        markers = row_markers(
            canvas.theme, data.schema, dots, data.y[rows], data.held[rows], radius
        )
        canvas.add("marker", markers)

    def draw(self, canvas: Canvas, places: Array, threshold: float, radius: float) -> None:
        if not self._view.is_curve:
            self._draw_cloth(canvas, places, threshold)
        self.draw_grid(canvas, places, _GRID_OPACITY)
        self.draw_rows(canvas, places, radius)


def on_box(shares: Array, rect: Rect) -> Array:
    return shares * (rect.w, -rect.h) + (rect.x, rect.bottom)
