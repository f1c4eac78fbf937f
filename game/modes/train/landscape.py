"""The loss landscape, as a contour map and as terrain."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.data.schema import Schema
from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import abridged
from game.engine.geometry import GROW, Point, Rect
from game.engine.gpu import Sheet
from game.engine.node import ARROWS, Node
from game.engine.theme import CLEAR, TICK, WHITE
from game.experiment.survey import SliceAxes
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.relief import Relief
from game.views.terrain import TerrainView, without_repeats
from game.views.warp import on_box
from game.widgets.axes import Axes
from game.widgets.button import Button
from game.widgets.orbit import Camera

_AXES: dict[SliceAxes, str] = {"run": "Axes: run", "principal": "Axes: PCA", "pair": "Axes: both"}
_BOWL_CAMERA = Camera(yaw=0.3, tilt=0.95)  # along the trough, whose walls would hide its floor
_PAIR_CAMERA = Camera(yaw=1.5, tilt=1.08)  # from high up, to see into both valleys
_MAP_MARGINS, _TICK_INSET, _BUTTON_INSET = (48, 24, 62, 50), 3, 3
_CORNER, _CAPTION_HEIGHT, _BUTTON_SQUEEZE, _KEY_STEPS_ACROSS = 8, 22, 16, 32
_TRAIL_WIDTHS, _NOW_RADIUS = (6, 3), 8.5  # the trail has a dark edge under it
_RING_RADIUS, _LOWEST_RING_WIDTH, _PREVIEW_RING_WIDTH = 9, 2.2, 3
_NAME_DROP, _NAME_RISE, _TICK_SPACING, _TICK_GAP = 38, 16, 24, 5
_RAMP_GAP, _RAMP_WIDTH, _RAMP_RADIUS = 10, 12, 4


class _Landscape(Panel):
    """Both pictures of the landscape share a survey, a choice of axes and a caption."""

    def __init__(self, context: Context, panel_id: str, relief: Relief) -> None:
        super().__init__(context, panel_id)
        self.relief = relief
        self._axes = Button(
            "landscape.axes",
            lambda: _AXES[self.axes],
            self._next_axes,
            style=TICK,
            tip=(
                "Slice along the way the run has travelled, along its path's principal components,"
                " or, after Reset, through this net and the last"
            ),
        )

    @property
    def axes(self) -> SliceAxes:
        chosen = self.context.layout.axes
        return "run" if chosen == "pair" and not self.context.workspace.last_net else chosen

    def _next_axes(self) -> None:
        order = [*_AXES] if self.context.workspace.last_net else [*_AXES][:2]
        self.context.layout.axes = order[(order.index(self.axes) + 1) % len(order)]

    def preview(self, shares: NDArray[Any]) -> None:
        """Shows on the map the net that lies at these shares of the landscape's two axes."""
        context, survey = self.context, self.relief.survey
        if survey and survey.net_at(shares).widths == context.run.net.widths:
            context.workspace.pause()
            context.selection.show_preview(survey.net_at(shares), shares)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if not (self.bare or self.relief.is_whole) and rect.w >= self._axes.width - _BUTTON_SQUEEZE:
            place = rect.trim(left=max(0, rect.w - self._axes.width))
            self.show(self._axes, canvas, place.inset(0, _BUTTON_INSET))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        run = self.context.run
        if not run.can_train:
            self.draw_notice(canvas, rect, "There is no loss without training examples.")
            return
        last = self.context.workspace.last_net
        self.relief.update(
            canvas, [last, run] if last and self.axes == "pair" else [run], self.axes
        )
        view, caption = rect.rows(GROW, _CAPTION_HEIGHT, gap=2)
        if self.relief.survey:
            self.draw_view(canvas, view)
            words = self.relief.caption(run.epoch > 0)
            canvas.label(words, caption, TICK, canvas.theme.muted, CENTRE)

    def draw_view(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError


class LossTerrain(_Landscape):
    title = "Loss terrain"

    def __init__(self, context: Context, relief: Relief) -> None:
        super().__init__(context, "loss3d", relief)
        self.view = TerrainView("loss3d.view", relief, self.preview)
        self._usual_camera = Camera()
        self.view.tip = (
            "Gold is now, and the white ring is the lowest point. Drag to orbit, scroll to zoom,"
            " click to preview that net on the map."
        )

    def draw_view(self, canvas: Canvas, rect: Rect) -> None:
        preview = self.context.selection.preview
        self.view.marked = preview.shares if preview else None
        self.view.marks_halfway = is_pair = len(self.relief.trails) == 2
        usual = _BOWL_CAMERA if self.relief.is_whole else _PAIR_CAMERA if is_pair else Camera()
        if self._usual_camera != usual:
            self._usual_camera = self.view.camera = usual
        self.view.dots = [(1, canvas.theme.teal), (2, canvas.theme.primary)] if is_pair else ()
        self.show(self.view, canvas, rect)


class _Contours(Node):
    id, cursor, focusable = "loss2d.view", "cross", True
    tip = "Gold is now, the white ring is the lowest point. Click to preview that net on the map."

    def __init__(self, panel: _Landscape) -> None:
        self._panel = panel

    def draw(self, canvas: Canvas) -> None:
        relief, theme, rect = self._panel.relief, canvas.theme, self.rect
        canvas.picture("relief", rect, relief.uniforms(canvas), _CORNER, "relief")
        *earlier, trail = on_box(relief.trails, rect)
        for line in map(without_repeats, (*earlier, trail)):
            colors = (theme.dot_edge, theme.violet)
            canvas.add("stroke", meshes.strokes([line, line], _TRAIL_WIDTHS, colors))
        for other in earlier:
            canvas.dot(other[-1, 0], other[-1, 1], _NOW_RADIUS, theme.teal, theme.low, 2)
        x, y = on_box(relief.lowest, rect).tolist()
        canvas.dot(x, y, _RING_RADIUS, CLEAR, WHITE, _LOWEST_RING_WIDTH)
        if preview := self._panel.context.selection.preview:
            x, y = on_box(preview.shares, rect).tolist()
            canvas.dot(x, y, _RING_RADIUS, CLEAR, theme.teal, _PREVIEW_RING_WIDTH)
        canvas.dot(trail[-1, 0], trail[-1, 1], _NOW_RADIUS, theme.primary, theme.low, 2)

    def press(self, at: Point) -> bool:
        self.drag(at)
        return True

    def drag(self, at: Point) -> None:
        self._panel.preview(np.array(Axes(self.rect, 0, 1, 0, 1).value_at(at)))

    def key(self, chord: str) -> bool:
        if chord in ARROWS:
            preview, (dx, dy) = self._panel.context.selection.preview, ARROWS[chord]
            start = preview.shares if preview else self._panel.relief.trails[-1, -1]
            self._panel.preview((start + np.array([dx, -dy]) / _KEY_STEPS_ACROSS).clip(0, 1))
        return chord in ARROWS


def _in_units(edges: NDArray[Any], schema: Schema) -> tuple[NDArray[Any], str]:
    """The range of the one weight and of the one bias in the user's units, and the bias's name."""
    (column,), target = schema.columns, schema.task.target
    weights, biases = edges[:2] * target.scale / column.scale, target.unscaled(edges[2:])
    name = f"bias at {column.name} = {column.text_of(column.centre)}" if column.centre else "bias"
    return np.append(weights, biases), name


class LossMap(_Landscape):
    title = "Loss map"

    def __init__(self, context: Context, relief: Relief) -> None:
        super().__init__(context, "loss2d", relief)
        self._contours, self._ramp = _Contours(self), Sheet(1, "f4")

    def draw_view(self, canvas: Canvas, rect: Rect) -> None:
        relief, theme = self.relief, canvas.theme
        square = rect.trim(*_MAP_MARGINS).square()
        u, v, side = relief.window.tolist()
        (across, up), edges = relief.axis_names(), np.array([u, u + side, v, v + side])
        if relief.is_whole and self.context.selection.slice.is_curve:
            edges, up = _in_units(edges, self.context.run.data.schema)
        Axes(square, *edges.tolist()).draw_ticks(canvas)
        self.show(self._contours, canvas, square)
        canvas.text(across, square.cx, square.bottom + _NAME_DROP, TICK, theme.muted, CENTRE)
        left, name = square.x - _MAP_MARGINS[0] / 2, abridged(up, TICK, square.w)
        canvas.text(name, left, square.y - _NAME_RISE, TICK, theme.muted)
        if self._ramp.holds is None:
            self._ramp.upload(canvas.gpu, np.array([[0.0], [1.0]]), "ramp")
        bar = Rect(square.right + _RAMP_GAP, square.y, _RAMP_WIDTH, square.h)
        ramp = {**relief.uniforms(canvas), "heights": self._ramp.texture, "samples": (1, 2)}
        canvas.picture("relief", bar, ramp, _RAMP_RADIUS, "relief")
        canvas.text("loss", bar.x, bar.y - _NAME_RISE, TICK, theme.muted)
        for height, label in relief.loss_ticks(_TICK_SPACING / bar.h):
            y = bar.bottom - height * (bar.h - 2 * _TICK_INSET) - _TICK_INSET
            canvas.text(label, bar.right + _TICK_GAP, y, TICK, theme.muted)
