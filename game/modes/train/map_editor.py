"""Adding, moving, erasing and picking rows, by pointer or by keyboard."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np

from game.data.schema import Task
from game.data.weather.reports import is_air
from game.data.wording import row_caption, target_text
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import abridged, text_width
from game.engine.geometry import GROW, Point, Rect
from game.engine.node import ARROWS
from game.engine.theme import CLEAR, CONTROL, SMALL_GAP, TICK, TINY_GAP
from game.experiment.edits import FlipRow, MoveRow, RemoveRows
from game.experiment.new_rows import row_at
from game.experiment.stages import Part
from game.modes.train.map_view import MapView
from game.panels.context import Context
from game.views.crosshair import Crosshair
from game.views.graticule import map_axes
from game.views.markers import dot_radius
from game.widgets.button import Button, row_width, show_row
from game.widgets.figures import quantity
from game.widgets.popup import draw_sheet

Tool = Literal["select", "add", "erase"]
_REACH, _PAINT_SPACING, _KEY_STEP = 20, 26, 0.25
_ERASER_WIDTH, _PICKED_RING_GAP = 1.5, 3.5
_BAR_PADDING, _BAR_GAP, _LINE_HEIGHT = 10, 23, 24


class MapEditor(MapView):
    focusable = keeps_swipes = True

    def __init__(self, context: Context, pointed: Callable[[], Part | None]) -> None:
        super().__init__(context, pointed)
        self._tool: tuple[object, Tool] = (None, "select")
        self._brush: tuple[Task | None, float] = (None, 0.0)  # the target of rows that are added
        self._picked: tuple[object, int] | None = None  # a row's id, in one dataset
        self._painted: Point | None = None
        self._crosshair = Crosshair(_KEY_STEP)
        self._trace_button = Button(
            "report.trace", "Trace", self._trace, tip="Follow it through the network",
            on=lambda: context.workspace.traced == self._row_id,
        )  # fmt: skip
        self._flip_button = Button(
            "report.flip",
            lambda: "Flip class" if context.run.data.task.is_binary else "Next class",
            lambda: context.edit(FlipRow(self._row_id)),
        )
        self._remove_button = Button("report.remove", "Remove", self._remove)

    @property
    def _row_id(self) -> int:
        return self._picked[1] if self._picked else -1

    @property
    def _row(self) -> int | None:
        run = self.context.run
        if self._picked is None or self._picked[0] is not run.history.origin.data:
            return None
        return run.data.row_of(self._row_id)

    @property
    def _subject(self) -> object:
        data = self.context.run.data
        return data.source, data.schema.names, data.task.classes

    @property
    def tool(self) -> Tool:
        """Other data starts with Select, so that no click adds a row to it unawares."""
        return self._tool[1] if self._tool[0] == self._subject else "select"

    @property
    def cursor(self) -> str:  # type: ignore[override]
        return "arrow" if self.tool == "select" else "cross"

    @property
    def brush(self) -> float:
        """The target of the rows that are added. It does not outlive its task."""
        task, (chosen_for, target) = self.context.run.data.task, self._brush
        if chosen_for == task:
            return target
        return float(f"{task.target.centre:.3g}") if task.is_number else 0.0

    def choose(self, tool: Tool, target: float | None = None) -> None:
        self._tool, self._picked = (self._subject, tool), None
        if target is not None:
            self._brush = (self.context.run.data.task, target)

    def tooltip(self) -> str:
        keys = "Arrows aim, Enter uses the tool, Shift+arrows move a picked example."
        return keys if self.router.by_keyboard else ""

    def _trace(self) -> None:
        workspace = self.context.workspace
        workspace.traced = None if workspace.traced == self._row_id else self._row_id

    def _remove(self) -> None:
        self.context.edit(RemoveRows((self._row_id,)))
        self._picked = None

    def tick(self) -> bool:
        """Lets go of the picked row once attention is elsewhere. Returns whether it did."""
        router = self.context.app.router
        bar = (self._trace_button, self._flip_button, self._remove_button)
        if self._picked is None or {router.focus, router.last_pressed} & {self, *bar}:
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
            data = self.context.run.data
            x, y = axes.place(*self.context.selection.slice.place_of(data, row))
            radius = dot_radius(self.rect, len(data)) + _PICKED_RING_GAP
            canvas.dot(x, y, radius, CLEAR, theme.text, 2)
            if not self.pressed and not canvas.frame.still:
                self._draw_bar(canvas, row, x, y)

    def _draw_bar(self, canvas: Canvas, row: int, x: float, y: float) -> None:
        data, lines = self.context.run.data, self._about(row)
        buttons = [] if data.held[row] else [self._trace_button]
        buttons += (
            [self._remove_button]
            if data.task.is_number
            else [self._flip_button, self._remove_button]
        )
        width = max(row_width(buttons, SMALL_GAP), *(text_width(line, TICK) for line in lines))
        height = len(lines) * _LINE_HEIGHT + CONTROL + 2 * _BAR_PADDING
        offset = height / 2 + _BAR_GAP
        above = y - self.rect.y > height + _BAR_GAP + TINY_GAP
        size = (min(width + 2 * _BAR_PADDING, self.rect.w - 2 * TINY_GAP), height)
        bar = Rect.around(x, y - offset if above else y + offset, *size)
        bar = bar.kept_inside(self.rect.inset(TINY_GAP))
        canvas.layer()
        canvas.depth += 1
        draw_sheet(canvas, bar)
        words, foot = bar.inset(_BAR_PADDING).trim(top=-TINY_GAP).rows(GROW, CONTROL, gap=TINY_GAP)
        for line, cell in zip(lines, words.grid(1, len(lines)), strict=True):
            canvas.label(abridged(line, TICK, cell.w), cell, TICK, canvas.theme.muted, CENTRE)
        show_row(self, canvas, foot, buttons, gap=SMALL_GAP)
        canvas.depth -= 1

    def _about(self, row: int) -> list[str]:
        run, data = self.context.run, self.context.run.data
        caption, truth = row_caption(data, row), target_text(data, row)
        lines = [caption if caption.endswith(truth) else f"{caption} · {truth}"]
        if self.context.workspace.ready and not is_air(data.task):
            answer = run.measures.answers[row]
            said = quantity(answer) if data.task.is_number else data.task.labels[answer]
            lines.append(f"The net says {said}")
        return [*lines, "Held out"] if data.held[row] else lines

    def _distances(self, at: Point) -> np.ndarray:
        places = self.context.selection.slice.places_of(self.context.run.data)
        return np.hypot(*(map_axes(self.rect).places(places) - at).T)

    def press(self, at: Point) -> bool:
        self._painted = None
        if self.tool != "select":
            self._paint(at)
            return True
        run, selection, distances = self.context.run, self.context.selection, self._distances(at)
        lit, self._picked = selection.lit_rows(), None
        if lit is not None and distances[lit].min(initial=np.inf) <= _REACH:
            distances[~lit] = np.inf
        else:
            selection.light(None)
        selection.clear_preview()
        if distances.min(initial=np.inf) <= _REACH:
            row = int(distances.argmin())
            self._picked = (run.history.origin.data, int(run.data.ids[row]))
            if selection.slice.is_partial:
                selection.hold(run.data.values[row].tolist())
        return True

    def drag(self, at: Point) -> None:
        if self.tool != "select":
            self._paint(at)
        elif self.router.dragged:
            self._move(map_axes(self.rect).value_at(at))

    def _move(self, point: Point) -> None:
        data, view, row = self.context.run.data, self.context.selection.slice, self._row
        if row is not None:
            target = view.up.value_near(point[1]) if view.plots_target else None
            values = view.row_near(point, data.values[row].tolist())
            self.context.edit(MoveRow(self._row_id, values, target))

    def _paint(self, at: Point) -> None:
        run = self.context.run
        spaced = not self._painted or math.dist(at, self._painted) > _PAINT_SPACING
        if self.tool == "erase":
            if gone := tuple(run.data.ids[self._distances(at) <= _REACH].tolist()):
                self.context.edit(RemoveRows(gone))
        elif spaced and self.rect.contains(at):
            self._painted, point = at, map_axes(self.rect).value_at(at)
            self.context.edit(row_at(run, self.context.selection.slice, point, self.brush))

    def key(self, chord: str) -> bool:
        arrow, row = chord.removeprefix("shift+"), self._row
        if arrow in ARROWS and self.focused:
            carrying = arrow != chord and row is not None
            if carrying and row is not None:
                place = self.context.selection.slice.place_of(self.context.run.data, row)
                self._crosshair.place = tuple(place.tolist())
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
