"""The small map of a single pass: its row, and the forecast before and after."""

from collections.abc import Callable

import numpy as np

from game.data.wording import row_name, target_text
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.fonts import abridged
from game.engine.geometry import GROW, Point, Rect
from game.engine.motion import Memo
from game.engine.node import Node
from game.engine.theme import BODY, CONTROL, GAP, NUMBER, ROW_GAP, SMALL_GAP, STRONG, TICK
from game.experiment.measures import Tally
from game.experiment.pass_player import PassPlayer
from game.modes.single_pass.narration import before_and_after
from game.panels.context import Context
from game.panels.data_panel import DataPanel
from game.views.boundary import borders_of
from game.views.curve import curve_colors, curve_places
from game.views.data_map import DataMap
from game.views.graticule import map_axes
from game.views.markers import dot_radius, draw_gold_ring
from game.views.snapshot import Snapshot
from game.widgets.button import action_button, show_row
from game.widgets.figures import figure, percent, quantity

_SAMPLES = 90
_MAP_DETAIL, _OLD_WIDTH, _RING_GAP, _REACH = 0.6, 1.6, 6, 24
_NARROWEST_FACTS, _SHORTEST_FACTS, _TALLEST_FACTS = 220, 130, 300
_LINE_HEIGHT, _FEWEST_LINES, _NARROWEST_WITH_LARGE_LOSS = 26, 3, 240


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


def _standing(tally: Tally) -> str:
    if tally.rmse is None:
        return f"Training: {percent(tally.accuracy)} correct"
    return f"Typical error {quantity(tally.rmse)}"


class PassMap(DataPanel):
    def __init__(
        self, context: Context, player: PassPlayer, snapshot: Callable[[], Snapshot]
    ) -> None:
        super().__init__(context)
        self._player, self._sky = player, _Sky(player, snapshot)
        self._picks = [
            action_button(context.actions, f"pass.{name}", name.capitalize())
            for name in ("worst", "easiest")
        ]

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        """There is no room for a legend. The row's class is named below."""

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if rect.w > rect.h:
            sky, facts = rect.columns(min(rect.h, rect.w - _NARROWEST_FACTS), GROW, gap=GAP)
        else:
            sky, facts = rect.rows(min(rect.w, rect.h - _SHORTEST_FACTS), GROW, gap=ROW_GAP)
        self.show(self._sky, canvas, sky.square())
        single, theme = self._player.current, canvas.theme
        facts = facts._replace(h=min(facts.h, _TALLEST_FACTS))
        facts, picks = facts.rows(GROW, CONTROL, gap=SMALL_GAP)
        before, after = before_and_after(*(float(m.losses[single.row]) for m in single.measured))
        updated = self._player.step.phase in ("update", "rest")
        data = single.data
        name = f"{row_name(data.schema, single.row_id)} · {target_text(data, single.row)}"
        at_start = single.measured[0]
        loss = f"{before} → {after}" if updated else figure(at_start.losses[single.row])
        lines = [
            (abridged(name, STRONG, facts.w), STRONG, theme.gold),
            (loss, NUMBER if facts.w > _NARROWEST_WITH_LARGE_LOSS else TICK, theme.violet),
            ("its loss, before and after" if updated else "its loss", TICK, theme.muted),
            ("", TICK, theme.muted),
            (f"Epoch {single.epoch:,}", BODY, theme.text),
            (_standing(at_start.training), TICK, theme.muted),
            ("", TICK, theme.muted),
            ("Gold line: before the step" if updated else "", TICK, theme.gold),
        ]
        lines = lines[: max(_FEWEST_LINES, int(facts.h / _LINE_HEIGHT))]
        for (text, style, color), line in zip(lines, facts.grid(1, len(lines)), strict=True):
            canvas.label(text, line, style, color)
        if not self.bare:
            show_row(self, canvas, picks, self._picks)
