"""The loss landscape, as a contour map and as terrain."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import GROW, Point, Rect
from game.engine.gpu import Sheet
from game.engine.node import ARROWS, Node
from game.engine.theme import CLEAR, TICK, WHITE
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.relief import Relief
from game.views.terrain import TerrainView, without_repeats
from game.views.warp import on_box
from game.widgets.axes import Axes
from game.widgets.button import Button


class _Landscape(Panel):
    def __init__(self, context: Context, panel_id: str, relief: Relief) -> None:
        super().__init__(context, panel_id)
        self.relief, surveyor = relief, relief.surveyor
        self._axes = Button(
            "landscape.axes",
            lambda: "Axes: PCA" if surveyor.principal else "Axes: run",
            lambda: setattr(surveyor, "principal", not surveyor.principal),
            style=TICK,
            tip=(
                "Slice along the way the run has travelled, or along its path's principal"
                " components"
            ),
        )

    def preview(self, shares: NDArray[Any]) -> None:
        context, survey = self.context, self.relief.survey
        if survey and survey.net_at(shares).widths == context.run.net.widths:
            context.workspace.pause()
            context.selection.show_preview(survey.net_at(shares), shares)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if not self.bare and rect.w >= self._axes.width - 16:
            self.show(
                self._axes, canvas, rect.trim(left=max(0, rect.w - self._axes.width)).inset(0, 3)
            )

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        run = self.context.run
        if not run.can_train:
            self.draw_notice(canvas, rect, "There is no loss without training reports.")
            return
        self.relief.update(canvas, [run])
        view, caption = rect.rows(GROW, 22, gap=2)
        if self.relief.survey:
            self.draw_view(canvas, view)
            canvas.label(
                self.relief.caption(run.epoch > 0), caption, TICK, canvas.theme.muted, CENTRE
            )

    def draw_view(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError


class LossTerrain(_Landscape):
    title = "Loss terrain"

    def __init__(self, context: Context, relief: Relief) -> None:
        super().__init__(context, "loss3d", relief)
        self.view = TerrainView("loss3d.view", relief, self.preview)
        self.view.tip = (
            "Gold is now, and the white ring is the lowest point. Drag to orbit, scroll to zoom,"
            " click to preview that net on the map."
        )

    def draw_view(self, canvas: Canvas, rect: Rect) -> None:
        self.view.marked = (
            self.context.selection.preview.shares if self.context.selection.preview else None
        )
        self.show(self.view, canvas, rect)


class _Contours(Node):
    id, cursor, focusable = "loss2d.view", "cross", True
    tip = "Gold is now, the white ring is the lowest point. Click to preview that net on the map."

    def __init__(self, panel: _Landscape) -> None:
        self._panel = panel

    def draw(self, canvas: Canvas) -> None:
        relief, theme, rect = self._panel.relief, canvas.theme, self.rect
        canvas.picture("relief", rect, relief.uniforms(canvas), radius=8)
        trail = on_box(relief.trails[0], rect)
        line = without_repeats(trail)
        canvas.add("stroke", meshes.strokes([line, line], (6, 3), (theme.dot_edge, theme.violet)))
        x, y = on_box(relief.lowest, rect).tolist()
        canvas.dot(x, y, 9, CLEAR, WHITE, 2.2)
        if preview := self._panel.context.selection.preview:
            x, y = on_box(preview.shares, rect).tolist()
            canvas.dot(x, y, 9, CLEAR, theme.teal, 3)
        canvas.dot(trail[-1, 0], trail[-1, 1], 8.5, theme.primary, theme.low, 2)

    def press(self, at: Point) -> bool:
        self.drag(at)
        return True

    def drag(self, at: Point) -> None:
        self._panel.preview(np.array(Axes(self.rect, 0, 1, 0, 1).value_at(at)))

    def key(self, chord: str) -> bool:
        if chord in ARROWS:
            preview, (dx, dy) = self._panel.context.selection.preview, ARROWS[chord]
            start = preview.shares if preview else self._panel.relief.trails[0, -1]
            self._panel.preview((start + np.array([dx, -dy]) / 32).clip(0, 1))
        return chord in ARROWS


class LossMap(_Landscape):
    title = "Loss map"

    def __init__(self, context: Context, relief: Relief) -> None:
        super().__init__(context, "loss2d", relief)
        self._contours, self._ramp = _Contours(self), Sheet(1, "f4")

    def draw_view(self, canvas: Canvas, rect: Rect) -> None:
        relief, theme = self.relief, canvas.theme
        square = rect.trim(left=34, top=24, right=62, bottom=50).square()
        u, v, side = relief.window.tolist()
        Axes(square, u, u + side, v, v + side).draw_ticks(canvas)
        self.show(self._contours, canvas, square)
        across, up = relief.axis_names()
        canvas.text(across, square.cx, square.bottom + 38, TICK, theme.muted, CENTRE)
        canvas.text(up, square.x - 2, square.y - 16, TICK, theme.muted, RIGHT)
        if self._ramp.holds is None:
            self._ramp.upload(canvas.gpu, np.array([[0.0], [1.0]]), "ramp")
        bar = Rect(square.right + 10, square.y, 12, square.h)
        ramp = {**relief.uniforms(canvas), "heights": self._ramp.texture, "samples": (1, 2)}
        canvas.picture("relief", bar, ramp, radius=4)
        canvas.text("loss", bar.x, bar.y - 16, TICK, theme.muted)
        for height, label in relief.loss_ticks(24 / bar.h):
            canvas.text(
                label, bar.right + 5, bar.bottom - height * (bar.h - 6) - 3, TICK, theme.muted
            )
