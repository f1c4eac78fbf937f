"""The run's losses over time, with a mark for each edit."""

from bisect import bisect_left, bisect_right

import numpy as np

from game.engine import meshes
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import fits
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.theme import BODY, CONTROL, GAP, TICK, TINY_GAP
from game.experiment.playback import is_many_pictures
from game.experiment.settings import FIELDS
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.legend import Legend, line_entry
from game.views.loss_chart import Curve, LossChart
from game.widgets.button import Button, Pressable

_HELD_DASH, _EDIT_MARK_RADIUS, _SCALE_BUTTON_WIDTH = 6, 4.5, 50
_LEGEND_MARGIN = 70
_STAR_RADIUS, _BEST_REACH = 9, 28


class _BestEpoch(Pressable):
    """A star on the held-out curve, where it is lowest."""

    def __init__(self, context: Context) -> None:
        super().__init__("best", lambda: context.actions["best"].run())
        self.epoch = 0

    def tooltip(self) -> str:
        return f"The held-out loss is lowest at epoch {self.epoch:,}. Click to go there (Shift+B)."

    def draw(self, canvas: Canvas) -> None:
        theme, place = canvas.theme, (self.rect.cx, self.rect.cy)
        radius = _STAR_RADIUS + 2 if self.hovered else _STAR_RADIUS
        canvas.add("marker", meshes.markers(place, radius, meshes.STAR, theme.teal, theme.panel, 1))


class _RunChart(LossChart):
    def __init__(self, context: Context) -> None:
        super().__init__("timeline.chart")
        self._context = context
        self._marks: Memo[bytes] = Memo()
        self._best = _BestEpoch(context)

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
        latest = near[-1].describe(self._context.run.data.schema) if near else ""
        return f"{latest} and {len(near) - 1:,} more" if len(near) > 1 else latest

    def draw(self, canvas: Canvas) -> None:
        run, theme = self._context.run, canvas.theme
        epochs, losses = run.history.curve(run.end)
        if not run.end and self._context.workspace.ready:  # history begins with the first epoch
            tallies = (run.measures.training, run.measures.held)
            losses = np.array([[tally.loss for tally in tallies]], float)
        self.is_steep = is_many_pictures(run.data)
        curves = [
            Curve("training", losses[:, 0], theme.violet),
            Curve("held out", losses[:, 1], theme.teal, _HELD_DASH),
        ]
        key = (run.history, run.end, losses[-1].tobytes())
        self.plot(canvas, key, epochs, curves, run.epoch, run.end)
        edits = run.history.edit_epochs
        if edits and run.end:
            key_marks = (run.history, len(edits), edits[-1], self.axes, theme)
            canvas.add("marker", self._marks.get(key_marks, lambda: self._edit_marks(canvas)))
        best = run.history.best_held_epoch(run.end)
        if best is not None and run.end and best <= self.axes.right:
            height = float(self.heights(losses[best // run.history.stride, 1]))
            self._best.epoch = best
            self.show(self._best, canvas, Rect.around(*self.axes.place(best, height), _BEST_REACH))

    def _edit_marks(self, canvas: Canvas) -> bytes:
        xs = np.unique(self.axes.x(np.array(self._context.run.history.edit_epochs)).round())
        places = np.column_stack([xs, np.full(len(xs), self.axes.rect.bottom)])
        shown = places[xs <= self.axes.rect.right]
        return meshes.markers(shown, _EDIT_MARK_RADIUS, meshes.DIAMOND, canvas.theme.text)


class Timeline(Panel):
    title = "Loss"
    needs_kernels = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, "timeline")
        self.chart = chart = _RunChart(context)
        self._scale = Button(
            "timeline.log", lambda: "log" if chart.logarithmic else "lin",
            chart.switch_scale,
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
        entries = [line_entry("training", canvas.theme.violet)]
        if self.context.settings.holdout:
            entries.append(line_entry("held out", canvas.theme.teal, _HELD_DASH))
        legend = Legend(entries, rect.w - _LEGEND_MARGIN, rows=1)
        if legend.is_whole:
            legend.draw(canvas, rect.trim(right=_LEGEND_MARGIN), RIGHT)
        settings = self.context.settings
        rate = f"learning rate {FIELDS['lr'].show(settings.rate)}"
        room = rect.trim(right=_LEGEND_MARGIN + legend.width + GAP)
        # The presenter layout has no dials to read it from. Adadelta has no rate.
        if (
            self.context.presenting
            and settings.optimizer != "adadelta"
            and fits(rate, BODY, room.w)
        ):
            canvas.label(rate, room, BODY, canvas.theme.gold)
        if not self.bare:
            self.show(self._scale, canvas, rect.trim(left=rect.w - _SCALE_BUTTON_WIDTH))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        self.show(self.chart, canvas, rect)
