"""The map's grid and reports, as each stage of the net has warped them."""

from collections.abc import Sequence

import numpy as np

from game.data.map import map_grid
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Rect, smoothstep
from game.engine.motion import Memo
from game.engine.theme import faded
from game.experiment.measures import log_odds_at
from game.experiment.stages import Stages, last_stage
from game.views import Array
from game.views.data_map import report_markers
from game.views.score_field import map_colors
from game.views.snapshot import Snapshot

_AIR, _GRID_OPACITY = 0.04, 0.26


class Warp:
    """Sends a grid and some reports through the net, and draws them at any stage."""

    def __init__(self, side: int, line_every: int, most_reports: int) -> None:
        self._side, self._most = side, most_reports
        self._stages: Memo[Stages] = Memo()
        self._key: object = None
        self.rows = np.zeros(0, int)  # which reports are carried along
        pairs = np.arange(side * side).reshape(side, side)
        strips = np.stack([pairs[:-1], pairs[1:]], axis=-1).reshape(side - 1, -1)
        self._strip = np.column_stack([strips[:, 0], strips, strips[:, -1]]).ravel()
        self._lines = np.vstack([pairs[::line_every], pairs.T[::line_every]])

    def update(self, shown: Snapshot, traced: int | None = None) -> None:
        """Follows the net. The `traced` row is carried along last."""
        if (shown.version, traced) == self._key:
            return
        self._key = (shown.version, traced)
        self._reports = reports = shown.data
        features = shown.settings.features
        self.last = last_stage(shown.net.widths)

        def prepare() -> Stages:
            rows = np.arange(0, len(reports), reports.stride_for(self._most))
            self.rows = rows if traced is None else np.append(rows, traced)
            return Stages(np.vstack([map_grid(self._side), reports.points[self.rows]]), features)

        self.stages = self._stages.get((reports, features, traced), prepare)
        self.stages.send(shown.net)

    def spread(
        self, stage: int, neurons: Sequence[int], count: int = 2
    ) -> tuple[Array, Array, Array]:
        """Returns values as shares of their range, from 0 to 1, and the range's two ends."""
        values = np.zeros((count, len(self.stages.points)))
        values[: len(neurons)] = self.stages[stage].T[list(neurons)]
        low, high = values.min(axis=1), values.max(axis=1)
        if stage == self.last:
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

    def draw_cloth(self, canvas: Canvas, places: Array, threshold: float) -> None:
        cloth = np.empty(len(self._strip), meshes.CLOTH)
        cloth["place"] = places[self._strip]
        cloth["value"] = self.stages.log_odds[self._strip].clip(-1e6, 1e6)
        line = {"line_width": 2 * canvas.frame.scale, "line_color": canvas.theme.boundary}
        uniforms = {**map_colors(canvas.theme), **line, "level": log_odds_at(threshold)}
        canvas.add("cloth", cloth.tobytes(), uniforms)

    def draw_grid(self, canvas: Canvas, places: Array, opacity: float) -> None:
        color = faded(canvas.theme.text, opacity)
        canvas.add("stroke", meshes.strokes(places[self._lines], 1.0, color))

    def draw_reports(self, canvas: Canvas, places: Array, radius: float) -> None:
        reports, rows = self._reports, self.rows
        dots = places[self._side**2 :]
        positive, held = reports.caught[rows], reports.held[rows]
        canvas.add("shape", report_markers(canvas.theme, dots, positive, held, radius))

    def draw(self, canvas: Canvas, places: Array, threshold: float, radius: float) -> None:
        self.draw_cloth(canvas, places, threshold)
        self.draw_grid(canvas, places, _GRID_OPACITY)
        self.draw_reports(canvas, places, radius)


def on_box(shares: Array, rect: Rect) -> Array:
    return shares * (rect.w, -rect.h) + (rect.x, rect.bottom)
