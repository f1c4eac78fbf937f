"""The run's losses over time, with a mark for each edit."""

from bisect import bisect_left, bisect_right

import numpy as np

from game.engine import meshes
from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.theme import BODY, TICK, TINY_GAP
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.loss_chart import Curve, LossChart
from game.widgets.button import Button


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
        near = history.edits[
            bisect_left(epochs, epoch - reach) : bisect_right(epochs, epoch + reach)
        ]
        if len(near) > 1:
            return f"{near[-1].describe()} and {len(near) - 1:,} more"
        return near[-1].describe() if near else ""

    def draw(self, canvas: Canvas) -> None:
        run, theme = self._context.run, canvas.theme
        epochs, losses = run.history.curve(run.end)
        curves = [
            Curve("training", losses[:, 0], theme.violet),
            Curve("held out", losses[:, 1], theme.teal, 6),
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
        return meshes.markers(places[xs <= self.axes.rect.right], 4.5, True, canvas.theme.text)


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
        chart, side = self.rect.columns(GROW, 42)
        self.show(self.chart, canvas, chart)
        for button, cell in zip(
            [*self.corner[::-1], self._scale], side.grid(1, 3, TINY_GAP), strict=True
        ):
            self.show(button, canvas, cell)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        theme, x = canvas.theme, rect.right - 70
        keys = [("training", theme.violet, 0.0)]
        if self.context.settings.holdout:
            keys.insert(0, ("held out", theme.teal, 6.0))
        for name, color, dash in keys[: int(rect.w - 70) // 125]:
            x -= canvas.text(name, x, rect.cy, BODY, theme.muted, RIGHT) + 8
            canvas.add(
                "stroke", meshes.strokes([(x - 28, rect.cy), (x, rect.cy)], 2.4, color, dash)
            )
            x -= 46
        if not self.bare:
            self.show(self._scale, canvas, rect.trim(left=rect.w - 50))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        self.show(self.chart, canvas, rect)
