"""The inference map: a waypoint to move, and a route to draw."""

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Point, Rect
from game.engine.node import Node
from game.engine.theme import CONTROL
from game.experiment.inquiry import Inquiry
from game.panels.context import Context
from game.panels.panel import Panel, view_button
from game.views.data_map import (
    DataMap,
    draw_gold_ring,
    draw_graticule,
    draw_legend,
    draw_tag,
    map_axes,
)
from game.views.snapshot import Snapshot
from game.views.terrain import without_repeats
from game.widgets.button import action_button, show_row

_ROUTE_WIDTHS = (7, 3.5)  # of its dark edge, and of the line
_START_RADIUS, _WAYPOINT_RADIUS, _RING_RADIUS, _DOT_EDGE = 6, 7, 16, 1.5
_TAG_DROP, _GAP_UNDER_MAP, _NARROWEST_TOOLS = 52, 12, 340


class _Sky(Node):
    id, cursor, keeps_swipes = "map.sky", "cross", True

    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        self._context, self._inquiry, self._sky = context, inquiry, DataMap()

    def draw(self, canvas: Canvas) -> None:
        run, rect, theme, axes = self._context.run, self.rect, canvas.theme, map_axes(self.rect)
        strength = 0.0 if self._context.layout.pilot_view else 1.0
        self._sky.draw_forecast(canvas, rect, Snapshot.of(run), strength)
        draw_graticule(canvas, rect, run.data.schema)
        self._sky.draw_reports(canvas, rect, run.data)
        if len(self._inquiry.route) > 1:
            line = without_repeats(axes.places(self._inquiry.route))
            colors = (theme.dot_edge, theme.gold)
            canvas.add("stroke", meshes.strokes([line, line], _ROUTE_WIDTHS, colors, jagged=True))
            canvas.dot(line[0, 0], line[0, 1], _START_RADIUS, theme.gold, theme.dot_edge, _DOT_EDGE)
        x, y = axes.place(*self._inquiry.waypoint)
        draw_gold_ring(canvas, x, y, _RING_RADIUS)
        canvas.dot(x, y, _WAYPOINT_RADIUS, theme.primary, theme.dot_edge, _DOT_EDGE)
        if run.epoch == 0 and not run.from_model:
            canvas.layer()
            words = "This net is untrained. Its forecast is a guess."
            draw_tag(canvas, words, rect.cx, rect.y + _TAG_DROP, rect)

    def press(self, at: Point) -> bool:
        self._inquiry.move_to(*map_axes(self.rect).value_at(at), extending=False)
        return True

    def drag(self, at: Point) -> None:
        self._inquiry.move_to(*map_axes(self.rect).value_at(at))


class WaypointMap(Panel):
    title = "Airspace"

    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        super().__init__(context, "map")
        self._sky = _Sky(context, inquiry)
        self._tools = [
            action_button(
                context.actions, "inference.waypoint", "Waypoint", on=lambda: not inquiry.routing
            ),
            action_button(context.actions, "inference.route", "Route", on=lambda: inquiry.routing),
            view_button(context),
        ]

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        draw_legend(canvas, rect, self.context.run.data.schema, bool(self.context.settings.holdout))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        sky, tools = rect.rows(GROW, 0 if self.bare else CONTROL, gap=_GAP_UNDER_MAP)
        self.show(self._sky, canvas, sky.square())
        if not self.bare:
            row = tools.centred(max(_NARROWEST_TOOLS, sky.square().w), CONTROL)
            show_row(self, canvas, row, self._tools)
