"""P(positive) along a route, and whether to fly it."""

import numpy as np

from game.data.weather.reports import WEATHER, call_name
from game.engine import meshes
from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import Rect
from game.engine.theme import BODY, STRONG, faded
from game.experiment.inference import evenly_along
from game.experiment.inquiry import Inquiry
from game.experiment.measures import chance_of, log_odds_at
from game.panels.context import Context
from game.panels.panel import Panel
from game.widgets.axes import Axes
from game.widgets.figures import percent, ticks

_PLOT_MARGINS = (56, 4, 30, 16)
_NARROWEST_WITH_PEAK, _PEAK_GAP, _SHORTEST_ROUTE, _TICKS = 240, 12, 1e-6, 6
_BELOW_OPACITY, _ABOVE_OPACITY, _LINE_WIDTH, _THRESHOLD_DASH = 0.25, 0.6, 2.4, 6


class RouteProfile(Panel):
    title = "Route"

    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        super().__init__(context, "route")
        self._inquiry = inquiry
        self._scores = self._distances = np.zeros(0)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        run, route = self.context.run, self._inquiry.route
        self._scores = np.zeros(0)
        if len(set(route)) < 2:
            return
        points, self._distances = evenly_along(route)
        self._scores = self.context.snapshot().stages_at(points).log_odds
        called = bool(self._scores.max() >= log_odds_at(run.threshold))
        call = call_name(run.data.task, called)
        used = canvas.label(call, rect, STRONG, canvas.theme.class_color(called))
        highest = percent(float(chance_of(self._scores.max())))
        peak = f"P({run.data.task.class_name(caught=True)}) peaks at {highest}"
        if rect.w - used > _NARROWEST_WITH_PEAK:
            canvas.label(peak, rect.trim(left=used + _PEAK_GAP), BODY, canvas.theme.muted, RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if not len(self._scores):
            self.draw_notice(canvas, rect, "Choose Route, then drag across the map.")
            return
        run, theme, length = self.context.run, canvas.theme, float(self._distances[-1])
        axes = Axes(rect.trim(*_PLOT_MARGINS), 0, max(length, _SHORTEST_ROUTE), 0, 1)
        if run.data.schema.names == WEATHER.names:
            across = tuple((value, f"{text} km") for value, text in ticks(0, axes.right, _TICKS))
        else:
            across = ((0, "start"), (length, "end"))
        axes.draw_ticks(canvas, across, ((0, "0"), (1, "100 %")))
        chances = chance_of(self._scores)
        line = axes.curve(self._distances, chances)
        limit = axes.curve(self._distances, np.minimum(chances, run.threshold))
        floor = axes.curve(self._distances, np.zeros_like(chances))
        canvas.add("stroke", meshes.band(floor, limit, faded(theme.blue, _BELOW_OPACITY)))
        canvas.add("stroke", meshes.band(limit, line, faded(theme.orange, _ABOVE_OPACITY)))
        canvas.add("stroke", meshes.strokes(line, _LINE_WIDTH, theme.text, jagged=True))
        level = axes.curve([0, length], [run.threshold] * 2)
        canvas.add("stroke", meshes.strokes(level, 2, theme.gold, _THRESHOLD_DASH))
