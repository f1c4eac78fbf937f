"""The run's losses over time, with a mark for each edit."""

from bisect import bisect_left, bisect_right

import numpy as np

from game.engine import meshes
from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.theme import BODY, CONTROL, MEDIUM_GAP, TICK, TINY_GAP
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.loss_chart import Curve, LossChart
from game.widgets.button import Button

_HELD_DASH, _EDIT_MARK_RADIUS, _SCALE_BUTTON_WIDTH = 6, 4.5, 50
_LEGEND_MARGIN, _LEGEND_ENTRY_WIDTH, _LEGEND_GAP = 70, 125, 18
_SAMPLE_LENGTH, _SAMPLE_WIDTH = 28, 2.4


class _RunChart(LossChart):
    def __init__(self, context: Context) -> None:
        super().__init__("timeline.chart")
        self._context = context
        self._marks: Memo[bytes] = Memo()

    def tooltip(self) -> str:
        keys = "Arrows step, Shift+arrows leap, Home and End go to the ends."
        return keys if self.router.by_keyboard else ""

    def seek(self, epoch: int) -> None:
        self._context.workspace.seek(epoch)

    def describe(self, epoch: int, reach: float) -> str:
        history = self._context.run.history
        epochs = history.edit_epochs
        first, last = bisect_left(epochs, epoch - reach), bisect_right(epochs, epoch + reach)
        near = history.edits[first:last]
        if len(near) > 1:
            return f"{near[-1].describe()} and {len(near) - 1:,} more"
        return near[-1].describe() if near else ""

    def draw(self, canvas: Canvas) -> None:
        run, theme = self._context.run, canvas.theme
        epochs, losses = run.history.curve(run.end)
        curves = [
            Curve("training", losses[:, 0], theme.violet),
            Curve("held out", losses[:, 1], theme.teal, _HELD_DASH),
        ]
        key = (run.history, run.end, losses[-1].tobytes())
        self.plot(canvas, key, epochs, curves, run.epoch, run.end)
        edits = run.history.edit_epochs
        if edits and run.end:
            key_marks = (run.history, len(edits), edits[-1], self.axes, theme)
            canvas.add("shape", self._marks.get(key_marks, lambda: self._edit_marks(canvas)))

    def _edit_marks(self, canvas: Canvas) -> bytes:
        xs = np.unique(self.axes.x(np.array(self._context.run.history.edit_epochs)).round())
        places = np.column_stack([xs, np.full(len(xs), self.axes.rect.bottom)])
        shown = places[xs <= self.axes.rect.right]
        return meshes.markers(shown, _EDIT_MARK_RADIUS, True, canvas.theme.text)


class Timeline(Panel):
    title = "Loss"
    needs_kernels = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, "timeline")
        self.chart = chart = _RunChart(context)
        self._scale = Button(
            "timeline.log", lambda: "log" if chart.logarithmic else "lin",
            lambda: setattr(chart, "logarithmic", not chart.logarithmic),
            tip="Switch between a linear and a logarithmic scale", style=TICK,
        )  # fmt: skip

    def draw(self, canvas: Canvas) -> None:
        if self.large:
            super().draw(canvas)
            return
        chart, side = self.rect.columns(GROW, CONTROL)
        self.show(self.chart, canvas, chart)
        buttons = [*reversed(self.corner), self._scale]
        for button, cell in zip(buttons, side.grid(1, len(buttons), TINY_GAP), strict=True):
            self.show(button, canvas, cell)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        theme, x = canvas.theme, rect.right - _LEGEND_MARGIN
        keys = [("training", theme.violet, 0.0)]
        if self.context.settings.holdout:
            keys.insert(0, ("held out", theme.teal, _HELD_DASH))
        for name, color, dash in keys[: int(rect.w - _LEGEND_MARGIN) // _LEGEND_ENTRY_WIDTH]:
            x -= canvas.text(name, x, rect.cy, BODY, theme.muted, RIGHT) + MEDIUM_GAP
            sample = [(x - _SAMPLE_LENGTH, rect.cy), (x, rect.cy)]
            canvas.add("stroke", meshes.strokes(sample, _SAMPLE_WIDTH, color, dash))
            x -= _SAMPLE_LENGTH + _LEGEND_GAP
        if not self.bare:
            self.show(self._scale, canvas, rect.trim(left=rect.w - _SCALE_BUTTON_WIDTH))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        self.show(self.chart, canvas, rect)
