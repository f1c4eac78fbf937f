"""The forecast along a route, and of two classes whether the one to catch is met."""

import numpy as np

from game.data.weather.reports import WEATHER, call_name
from game.data.wording import wording
from game.engine import meshes
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import fits
from game.engine.geometry import Rect
from game.engine.theme import BODY, STRONG, faded
from game.experiment.inference import evenly_along
from game.experiment.inquiry import Inquiry
from game.panels.context import Context
from game.panels.panel import Panel
from game.views import Array
from game.views.curve import curve_colors
from game.views.palette import palette_for
from game.widgets.axes import Axes, Ticks
from game.widgets.figures import percent, ticks

_PLOT_MARGINS = (56, 4, 30, 16)
_PEAK_GAP, _SHORTEST_ROUTE, _TICKS, _NUMBER_MARGIN = 12, 1e-6, 6, 0.1
_BELOW_OPACITY, _ABOVE_OPACITY, _LINE_WIDTH, _THRESHOLD_DASH = 0.25, 0.6, 2.4, 6


class RouteProfile(Panel):
    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        super().__init__(context, "route")
        self._inquiry = inquiry
        self._outputs = self._distances = np.zeros(0)

    @property
    def heading(self) -> str:
        return wording(self.context.run.data.schema)["route"]

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        run, route, task = self.context.run, self._inquiry.route, self.context.run.data.task
        self._outputs = np.zeros(0)
        if len(set(route)) < 2 or not self.context.selection.slice.is_whole_map:
            return
        points, self._distances = evenly_along(route)
        self._outputs = self.context.snapshot().stages_at(points).outputs
        if not task.is_binary:
            return
        highest = float(self._outputs[:, 0].max())
        answer, theme = int(highest < run.threshold), canvas.theme
        call = f"Along it: {call_name(task, answer)}"
        used = canvas.label(call, rect, STRONG, palette_for(theme, run.data.schema).inks[answer])
        peak, room = f"P({task.labels[0]}) peaks at {percent(highest)}", rect.w - used - _PEAK_GAP
        if fits(peak, BODY, room):
            canvas.label(peak, rect, BODY, theme.muted, RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        schema, outputs = self.context.run.data.schema, self._outputs
        if not len(outputs):
            self.draw_notice(canvas, rect, wording(schema)["no_route"])
            return
        length = max(float(self._distances[-1]), _SHORTEST_ROUTE)
        axes = Axes(rect.trim(*_PLOT_MARGINS), 0, length, 0, 1)
        across: Ticks = ((0, "start"), (length, "end"))
        if schema.names == WEATHER.names:
            across = tuple((value, f"{text} km") for value, text in ticks(0, length, _TICKS))
        if schema.task.is_number:
            margin = _NUMBER_MARGIN * schema.task.target.scale
            axes = axes._replace(bottom=outputs.min() - margin, top=outputs.max() + margin)
        axes.draw_ticks(canvas, across, None if schema.task.is_number else ((0, "0"), (1, "100 %")))
        if schema.task.is_binary:
            self._draw_against_threshold(canvas, axes, outputs[:, 0])
        else:
            lines = axes.curve(*np.broadcast_arrays(self._distances, outputs.T))
            colors = curve_colors(canvas.theme, self.context.selection.slice)
            canvas.add("stroke", meshes.strokes(lines, _LINE_WIDTH, colors, jagged=True))

    def _draw_against_threshold(self, canvas: Canvas, axes: Axes, chances: Array) -> None:
        run, theme = self.context.run, canvas.theme
        above, below = palette_for(theme, run.data.schema).inks
        line = axes.curve(self._distances, chances)
        limit = axes.curve(self._distances, np.minimum(chances, run.threshold))
        floor = axes.curve(self._distances, np.zeros_like(chances))
        canvas.add("stroke", meshes.band(floor, limit, faded(below, _BELOW_OPACITY)))
        canvas.add("stroke", meshes.band(limit, line, faded(above, _ABOVE_OPACITY)))
        canvas.add("stroke", meshes.strokes(line, _LINE_WIDTH, theme.text, jagged=True))
        level = axes.curve([0, axes.right], [run.threshold] * 2)
        canvas.add("stroke", meshes.strokes(level, 2, theme.gold, _THRESHOLD_DASH))
