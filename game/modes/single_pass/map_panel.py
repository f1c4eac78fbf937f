"""The small map of a single pass: its report, and the boundary before and after."""

from collections.abc import Callable

import numpy as np

from game.data.map import map_grid
from game.data.weather.reports import tail_number
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Point, Rect
from game.engine.motion import Memo
from game.engine.node import Node
from game.engine.theme import BODY, CONTROL, GAP, NUMBER, ROW_GAP, SMALL_GAP, STRONG, TICK
from game.experiment.measures import log_odds_at
from game.experiment.pass_player import PassPlayer
from game.experiment.stages import Stages
from game.modes.single_pass.narration import before_and_after
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.boundary import boundary_segments
from game.views.data_map import DataMap, dot_radius, draw_gold_ring, map_axes
from game.views.snapshot import Snapshot
from game.widgets.button import action_button, show_row
from game.widgets.figures import figure, percent

_SAMPLES = 90
_MAP_DETAIL, _OLD_BOUNDARY_WIDTH, _RING_GAP, _REACH = 0.6, 1.6, 6, 24
_NARROWEST_FACTS, _SHORTEST_FACTS, _TALLEST_FACTS = 220, 130, 300
_LINE_HEIGHT, _FEWEST_LINES, _NARROWEST_WITH_LARGE_LOSS = 26, 3, 240


class _Sky(Node):
    id, cursor, tip = "map.sky", "hand", "Click a report to follow it"

    def __init__(self, player: PassPlayer, snapshot: Callable[[], Snapshot]) -> None:
        self._player, self._snapshot, self._sky = player, snapshot, DataMap(_MAP_DETAIL)
        self._before: Memo[bytes] = Memo()

    def draw(self, canvas: Canvas) -> None:
        shown, rect, single = self._snapshot(), self.rect, self._player.current
        self._sky.draw_forecast(canvas, rect, shown)

        def old_boundary() -> bytes:
            net, settings = single.before.net, shown.settings
            scores = Stages.through(net, map_grid(_SAMPLES), settings.features).log_odds
            level = log_odds_at(settings.threshold)
            segments = boundary_segments(scores.reshape(_SAMPLES, -1), level)
            return meshes.strokes(
                map_axes(rect).places(segments), _OLD_BOUNDARY_WIDTH, canvas.theme.gold
            )

        if self._player.step.phase in ("update", "rest"):
            canvas.add("stroke", self._before.get((single, rect, canvas.theme), old_boundary))
        self._sky.draw_reports(canvas, rect, single.data)
        at = map_axes(rect).place(*single.data.points[single.row])
        if rect.contains(at):
            draw_gold_ring(canvas, *at, dot_radius(rect, len(single.data)) + _RING_GAP)

    def press(self, at: Point) -> bool:
        reports = self._snapshot().data
        offsets = map_axes(self.rect).places(reports.points) - at
        gaps = np.where(reports.held, np.inf, np.hypot(*offsets.T))
        if gaps.min() < _REACH:
            self._player.trace(int(gaps.argmin()))
        return True


class PassMap(Panel):
    title = "Airspace"

    def __init__(
        self, context: Context, player: PassPlayer, snapshot: Callable[[], Snapshot]
    ) -> None:
        super().__init__(context, "map")
        self._player, self._sky = player, _Sky(player, snapshot)
        self._picks = [
            action_button(context.actions, f"pass.{name}", name.capitalize())
            for name in ("worst", "easiest")
        ]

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
        report = f"{tail_number(single.row_id)} · {single.data.task.class_name(single.caught)}"
        at_start = single.measured[0]
        loss = f"{before} → {after}" if updated else figure(at_start.losses[single.row])
        lines = [
            (report, STRONG, theme.gold),
            (loss, NUMBER if facts.w > _NARROWEST_WITH_LARGE_LOSS else TICK, theme.violet),
            ("its loss, before and after" if updated else "its loss", TICK, theme.muted),
            ("", TICK, theme.muted),
            (f"Epoch {single.epoch:,}", BODY, theme.text),
            (f"{percent(at_start.training.accuracy)} correct at its start", TICK, theme.muted),
            ("", TICK, theme.muted),
            ("Gold line: the old boundary" if updated else "", TICK, theme.gold),
        ]
        lines = lines[: max(_FEWEST_LINES, int(facts.h / _LINE_HEIGHT))]
        for (text, style, color), line in zip(lines, facts.grid(1, len(lines)), strict=True):
            canvas.label(text, line, style, color)
        if not self.bare:
            show_row(self, canvas, picks, self._picks)
