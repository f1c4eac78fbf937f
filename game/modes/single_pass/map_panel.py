"""The small map of a single pass: its row, and the forecast before and after."""

from collections.abc import Callable

import numpy as np

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Point, Rect
from game.engine.motion import Memo
from game.engine.node import Node
from game.experiment.pass_player import PassPlayer
from game.modes.single_pass.example_panel import ExamplePanel
from game.panels.context import Context
from game.panels.data_panel import title_of
from game.views.boundary import borders_of
from game.views.curve import curve_colors, curve_places
from game.views.data_map import DataMap
from game.views.graticule import map_axes
from game.views.markers import dot_radius, draw_gold_ring
from game.views.snapshot import Snapshot

_SAMPLES = 90
_MAP_DETAIL, _OLD_WIDTH, _RING_GAP, _REACH = 0.6, 1.6, 6, 24


class _Sky(Node):
    id, cursor, tip = "map.sky", "hand", "Click a mark to follow it"

    def __init__(self, player: PassPlayer, snapshot: Callable[[], Snapshot]) -> None:
        self._player, self._snapshot, self._sky = player, snapshot, DataMap(_MAP_DETAIL)
        self._before: Memo[bytes] = Memo()

    def draw(self, canvas: Canvas) -> None:
        shown, rect, single = self._snapshot(), self.rect, self._player.current
        self._sky.draw_forecast(canvas, rect, shown)

        def old_forecast() -> bytes:
            view, gold = shown.view, canvas.theme.gold
            stages = view.stages(_SAMPLES).send(single.before.net)
            if view.is_curve:
                lines = curve_places(rect, view.up.place_of(stages.outputs))
                return meshes.strokes(
                    lines[: len(curve_colors(canvas.theme, view))], _OLD_WIDTH, gold
                )
            segments = borders_of(view.schema.task, stages.scores, shown.settings.threshold)
            return meshes.strokes(map_axes(rect).places(segments), _OLD_WIDTH, gold)

        if self._player.step.phase in ("update", "rest"):
            key = (single, rect, canvas.theme, shown.view)
            with canvas.clipped(rect):
                canvas.add("stroke", self._before.get(key, old_forecast))
        self._sky.draw_rows(canvas, rect, shown.view, single.data)
        at = map_axes(rect).place(*shown.view.place_of(single.data, single.row))
        draw_gold_ring(canvas, *at, dot_radius(rect, len(single.data)) + _RING_GAP)

    def press(self, at: Point) -> bool:
        shown = self._snapshot()
        offsets = map_axes(self.rect).places(shown.view.places_of(shown.data)) - at
        gaps = np.where(shown.data.held, np.inf, np.hypot(*offsets.T))
        if gaps.min() < _REACH:
            self._player.trace(int(gaps.argmin()))
        return True


class PassMap(ExamplePanel):
    note_after = "Gold line: before the step"

    def __init__(
        self, context: Context, player: PassPlayer, snapshot: Callable[[], Snapshot]
    ) -> None:
        super().__init__(context, player)
        self._sky = _Sky(player, snapshot)

    @property
    def heading(self) -> str:
        return title_of(self.context.selection.slice)

    def draw_example(self, canvas: Canvas, rect: Rect) -> None:
        self.show(self._sky, canvas, rect)
