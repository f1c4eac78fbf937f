"""The inference map: a waypoint to move, and a route to draw."""

from game.data.wording import wording
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Point, Rect, clamp
from game.engine.node import Node
from game.engine.theme import CONTROL, MEDIUM_GAP
from game.experiment.inquiry import Inquiry
from game.panels.context import Context
from game.panels.data_panel import DataPanel, view_button
from game.views.data_map import DataMap
from game.views.graticule import draw_graticule, draw_note, map_axes
from game.views.markers import draw_gold_ring
from game.views.snapshot import Snapshot
from game.views.terrain import without_repeats
from game.widgets.button import action_button, show_row

_ROUTE_WIDTHS = (7, 3.5)  # of its dark edge, and of the line
_START_RADIUS, _WAYPOINT_RADIUS, _RING_RADIUS, _DOT_EDGE = 6, 7, 16, 1.5
_GAP_BY_MAP, _NARROWEST_TOOLS, _COLUMN_WIDTH, _COLUMN_FROM_SPARE_WIDTH = 12, 340, 116, 90


class _Sky(Node):
    id, cursor, keeps_swipes = "map.sky", "cross", True

    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        self._context, self._inquiry, self._sky = context, inquiry, DataMap()

    def draw(self, canvas: Canvas) -> None:
        run, rect, theme, axes = self._context.run, self.rect, canvas.theme, map_axes(self.rect)
        strength = 0.0 if self._context.layout.pilot_view else 1.0
        view = self._context.selection.slice
        self._sky.draw_forecast(canvas, rect, Snapshot.of(run, view=view), strength)
        draw_graticule(canvas, rect, view)
        self._sky.draw_rows(canvas, rect, view, run.data)
        if len(self._inquiry.route) > 1 and view.is_whole_map:
            line = without_repeats(axes.places(self._inquiry.route))
            colors = (theme.dot_edge, theme.gold)
            canvas.add("stroke", meshes.strokes([line, line], _ROUTE_WIDTHS, colors, jagged=True))
            canvas.dot(line[0, 0], line[0, 1], _START_RADIUS, theme.gold, theme.dot_edge, _DOT_EDGE)
        x, y = axes.place(*(self._inquiry.worst or self._inquiry.waypoint))
        if view.is_curve:
            canvas.line((x, rect.y), (x, rect.bottom), color=theme.gold, width=_DOT_EDGE)
            outputs = self._inquiry.stages().outputs[0]
            height = view.up.place_of(outputs[0] if len(outputs) <= 2 else outputs.max())
            y = clamp(axes.y(height), rect.y, rect.bottom)
        draw_gold_ring(canvas, x, y, _RING_RADIUS)
        canvas.dot(x, y, _WAYPOINT_RADIUS, theme.primary, theme.dot_edge, _DOT_EDGE)
        if run.epoch == 0 and not run.from_model:
            canvas.layer()
            words = "This net is untrained. Its forecast is a guess."
            draw_note(canvas, rect, view, words)

    def press(self, at: Point) -> bool:
        self._inquiry.move_to(*map_axes(self.rect).value_at(at), extending=False)
        return True

    def drag(self, at: Point) -> None:
        self._inquiry.move_to(*map_axes(self.rect).value_at(at))


class WaypointMap(DataPanel):
    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        super().__init__(context)
        self._sky = _Sky(context, inquiry)
        self._tools = [
            action_button(
                context.actions,
                "inference.waypoint",
                lambda: wording(context.run.data.schema)["waypoint"],
                on=lambda: not inquiry.routing,
            ),
            action_button(
                context.actions,
                "inference.route",
                lambda: wording(context.run.data.schema)["route"],
                on=lambda: inquiry.routing,
            ),
            view_button(context),
        ]

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if self.bare or not self.context.selection.slice.is_whole_map:
            self.show(self._sky, canvas, self.picture_in(self.around_picture(canvas, rect)))
        elif rect.w - rect.h > _COLUMN_FROM_SPARE_WIDTH:
            room = self.around_picture(canvas, rect)
            sky = self.picture_in(room.trim(right=_GAP_BY_MAP + _COLUMN_WIDTH))
            self.show(self._sky, canvas, sky)
            for index, button in enumerate(self._tools):
                y = sky.y + index * (CONTROL + MEDIUM_GAP)
                self.show(button, canvas, Rect(sky.right + _GAP_BY_MAP, y, _COLUMN_WIDTH, CONTROL))
        else:
            room, tools = rect.rows(GROW, CONTROL, gap=_GAP_BY_MAP)
            sky = self.picture_in(self.around_picture(canvas, room))
            self.show(self._sky, canvas, sky)
            tools = tools.centred(max(_NARROWEST_TOOLS, sky.w), CONTROL)
            show_row(self, canvas, tools, self._tools)
