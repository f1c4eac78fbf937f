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


class _Sky(Node):
    id, cursor, keeps_swipes = "map.sky", "cross", True

    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        self._context, self._inquiry, self._sky = context, inquiry, DataMap()

    def draw(self, canvas: Canvas) -> None:
        run, rect, theme, axes = self._context.run, self.rect, canvas.theme, map_axes(self.rect)
        self._sky.draw_forecast(
            canvas, rect, Snapshot.of(run), float(not self._context.layout.pilot_view)
        )
        draw_graticule(canvas, rect, run.data.schema)
        self._sky.draw_reports(canvas, rect, run.data)
        if len(self._inquiry.route) > 1:
            line = without_repeats(axes.places(self._inquiry.route))
            canvas.add(
                "stroke",
                meshes.strokes([line, line], (7, 3.5), (theme.dot_edge, theme.gold), jagged=True),
            )
            canvas.dot(line[0, 0], line[0, 1], 6, theme.gold, theme.dot_edge, 1.5)
        x, y = axes.place(*self._inquiry.waypoint)
        draw_gold_ring(canvas, x, y, 16)
        canvas.dot(x, y, 7, theme.primary, theme.dot_edge, 1.5)
        if run.epoch == 0 and not run.from_model:
            canvas.layer()
            draw_tag(
                canvas,
                "This net is untrained. Its forecast is a guess.",
                rect.cx,
                rect.y + 52,
                rect,
            )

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
        sky, tools = rect.rows(GROW, 0 if self.bare else CONTROL, gap=12)
        self.show(self._sky, canvas, sky.square())
        if not self.bare:
            show_row(self, canvas, tools.centred(max(340, sky.square().w), CONTROL), self._tools)
