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
        used = canvas.label(
            call_name(run.data.task, called), rect, STRONG, canvas.theme.class_color(called)
        )
        highest = percent(float(chance_of(self._scores.max())))
        peak = f"P({run.data.task.class_name(caught=True)}) peaks at {highest}"
        if rect.w - used > 240:
            canvas.label(peak, rect.trim(left=used + 12), BODY, canvas.theme.muted, RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if not len(self._scores):
            self.draw_notice(canvas, rect, "Choose Route, then drag across the map.")
            return
        run, theme, length = self.context.run, canvas.theme, float(self._distances[-1])
        axes = Axes(rect.trim(left=56, top=4, right=30, bottom=16), 0, max(length, 1e-6), 0, 1)
        if run.data.schema.names == WEATHER.names:
            across = tuple((value, f"{text} km") for value, text in ticks(0, axes.right, 6))
        else:
            across = ((0, "start"), (length, "end"))
        axes.draw_ticks(canvas, across, ((0, "0"), (1, "100 %")))
        chances = chance_of(self._scores)
        line, limit = (
            axes.curve(self._distances, chances),
            axes.curve(self._distances, np.minimum(chances, run.threshold)),
        )
        floor = axes.curve(self._distances, 0 * chances)
        canvas.add(
            "stroke",
            meshes.band(floor, limit, faded(theme.blue, 0.25))
            + meshes.band(limit, line, faded(theme.orange, 0.6)),
        )
        canvas.add("stroke", meshes.strokes(line, 2.4, theme.text, jagged=True))
        level = axes.curve([0, length], [run.threshold] * 2)
        canvas.add("stroke", meshes.strokes(level, 2, theme.gold, 6))
