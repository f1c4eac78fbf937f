"""Adding, moving, erasing and picking reports, by pointer or by keyboard."""

import math
from collections.abc import Callable

import numpy as np

from game.data.map import EDGE
from game.data.weather.reports import caption
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Point, Rect
from game.engine.node import ARROWS
from game.engine.theme import CLEAR, SMALL_GAP, TICK, TINY_GAP
from game.experiment.edits import FlipRow, MoveRow, RemoveRows
from game.experiment.stages import Part
from game.modes.train.map_view import MapView
from game.panels.context import Context
from game.views.crosshair import Crosshair
from game.views.data_map import dot_radius, map_axes
from game.widgets.button import Button, row_width, show_row
from game.widgets.popup import draw_sheet

TOOLS = {
    "select": ("Select", "Click a report to trace, flip or remove it. Drag to move it."),
    "ok": ("+ ok", "Click or drag to file reports of calm air."),
    "rough": ("+ rough", "Click or drag to file reports of rough air."),
    "erase": ("Erase", "Click or drag over reports to remove them."),
}
_REACH, _PAINT_SPACING, _KEY_STEP = 20, 26, 0.25
_ERASER_WIDTH, _PICKED_RING_GAP = 1.5, 3.5
_BAR_HEIGHT, _BAR_PADDING, _BAR_OFFSET, _ROOM_FOR_BAR, _CAPTION_HEIGHT = 86, 10, 66, 116, 30


class MapEditor(MapView):
    focusable = keeps_swipes = True

    def __init__(self, context: Context, pointed: Callable[[], Part | None]) -> None:
        super().__init__(context, pointed)
        self.tool = "select"
        self._picked: tuple[object, int] | None = None  # a report, in one weather
        self._painted: Point | None = None
        self._crosshair = Crosshair(_KEY_STEP)
        self._bar = [
            Button("report.trace", "Trace", self._trace, tip="Follow it through the network",
                   on=lambda: context.workspace.traced == self._report),
            Button("report.flip", "Flip class", lambda: context.edit(FlipRow(self._report))),
            Button("report.remove", "Remove", self._remove),
        ]  # fmt: skip

    @property
    def _report(self) -> int:
        return self._picked[1] if self._picked else -1

    @property
    def _row(self) -> int | None:
        run = self.context.run
        if self._picked is None or self._picked[0] is not run.history.origin.data:
            return None
        return run.data.row_of(self._report)

    def choose(self, tool: str) -> None:
        self.tool, self._picked = tool, None
        self.cursor = "arrow" if tool == "select" else "cross"

    def tooltip(self) -> str:
        keys = "Arrows aim, Enter uses the tool, Shift+arrows move a picked report."
        return keys if self.router.by_keyboard else ""

    def _trace(self) -> None:
        workspace = self.context.workspace
        workspace.traced = None if workspace.traced == self._report else self._report

    def _remove(self) -> None:
        self.context.edit(RemoveRows((self._report,)))
        self._picked = None

    def tick(self) -> bool:
        """Lets go of the picked report once attention is elsewhere. Returns whether it did."""
        router = self.context.app.router
        if self._picked is None or {router.focus, router.last_pressed} & {self, *self._bar}:
            return False
        self._picked = None
        return True

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        theme, axes, pointer = canvas.theme, map_axes(self.rect), self.router.pointer
        if self.focused and self.router.by_keyboard:
            self._crosshair.draw(canvas, self.rect)
        elif self.tool == "erase" and self.hovered and pointer:
            canvas.dot(*pointer, _REACH, CLEAR, theme.text, _ERASER_WIDTH)
        row = self._row
        if row is not None:
            reports = self.context.run.data
            x, y = axes.place(*reports.points[row].clip(-EDGE, EDGE))
            radius = dot_radius(self.rect, len(reports)) + _PICKED_RING_GAP
            canvas.dot(x, y, radius, CLEAR, theme.text, 2)
            if not self.pressed and not canvas.frame.still:
                self._draw_bar(canvas, row, x, y)

    def _draw_bar(self, canvas: Canvas, row: int, x: float, y: float) -> None:
        reports = self.context.run.data
        offset = -_BAR_OFFSET if y - self.rect.y > _ROOM_FOR_BAR else _BAR_OFFSET
        width = row_width(self._bar, SMALL_GAP) + 2 * _BAR_PADDING
        bar = Rect.around(x, y + offset, width, _BAR_HEIGHT)
        bar = bar.kept_inside(self.rect.inset(TINY_GAP))
        canvas.layer()
        canvas.depth += 1
        draw_sheet(canvas, bar)
        name = reports.task.class_name(bool(reports.caught[row]))
        words = caption(reports, row) if reports.source else f"{caption(reports, row)} · {name}"
        line = bar.inset(_BAR_PADDING, TINY_GAP)._replace(h=_CAPTION_HEIGHT)
        canvas.label(words, line, TICK, canvas.theme.muted, CENTRE)
        buttons = bar.trim(_BAR_PADDING, _CAPTION_HEIGHT + SMALL_GAP, _BAR_PADDING, _BAR_PADDING)
        show_row(self, canvas, buttons, self._bar, gap=SMALL_GAP)
        canvas.depth -= 1

    def _distances(self, at: Point) -> np.ndarray:
        places = map_axes(self.rect).places(self.context.run.data.points.clip(-EDGE, EDGE))
        return np.hypot(places[:, 0] - at[0], places[:, 1] - at[1])

    def press(self, at: Point) -> bool:
        self._painted = None
        if self.tool != "select":
            self._paint(at)
            return True
        run = self.context.run
        distances = np.where(run.data.held, np.inf, self._distances(at))
        self._picked = None
        self.context.selection.clear_preview()
        if distances.min(initial=np.inf) <= _REACH:
            self._picked = (run.history.origin.data, int(run.data.ids[distances.argmin()]))
        return True

    def drag(self, at: Point) -> None:
        if self.tool != "select":
            self._paint(at)
        elif self.router.dragged and self._row is not None:
            self._move(map_axes(self.rect).value_at(at))

    def _move(self, point: Point) -> None:
        self.context.edit(MoveRow(self._report, self.context.run.data.schema.value_near(point)))

    def _paint(self, at: Point) -> None:
        reports = self.context.run.data
        spaced = not self._painted or math.dist(at, self._painted) > _PAINT_SPACING
        if self.tool == "erase":
            if gone := tuple(reports.ids[self._distances(at) <= _REACH].tolist()):
                self.context.edit(RemoveRows(gone))
        elif spaced and self.rect.contains(at):
            self._painted, point = at, map_axes(self.rect).value_at(at)
            self.context.edit(self.context.workspace.report_at(point, self.tool == "rough"))

    def key(self, chord: str) -> bool:
        arrow, row = chord.removeprefix("shift+"), self._row
        if arrow in ARROWS and self.focused:
            carrying = arrow != chord and row is not None
            if carrying:
                self._crosshair.place = tuple(self.context.run.data.points[row].tolist())
            self._crosshair.move(arrow)
            if carrying:
                self._move(self._crosshair.place)
        elif chord == "return":
            self.press(self._crosshair.on(self.rect))
        elif chord in ("delete", "backspace") and row is not None:
            self._remove()
        elif chord == "escape" and row is not None:
            self._picked = None
        else:
            return False
        return True
