"""One thumbnail for each stage, and the control that folds the plane through them."""

import math
from functools import partial

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import GROW, Grow, Rect
from game.engine.gpu import Sheet
from game.engine.theme import GAP, MEDIUM_GAP, TICK
from game.experiment.stages import Part, last_stage
from game.net.network import MAX_HIDDEN_LAYERS
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.fold import draw_fold
from game.views.names import stage_name, stage_title
from game.views.warp import Warp, on_box
from game.widgets.button import Pressable, action_button
from game.widgets.slider import Slider

_STAGES_A_SECOND = 0.7


class _Thumbnail(Pressable):
    def __init__(self, context: Context, stage: int) -> None:
        select = partial(context.selection.select, Part("layer", stage))
        super().__init__(f"stage.{stage}", select, lambda: stage_title(context.settings, stage))
        self.sheet = Sheet()
        self.shows: object = None


class Filmstrip(Panel):
    title = "Folding space"

    def __init__(self, context: Context) -> None:
        super().__init__(context, "filmstrip")
        self.folding = False
        self._warp, self._large = Warp(13, 2, 90), Warp(33, 2, 1000)
        self._thumbnails = [
            _Thumbnail(context, stage) for stage in range(2 * MAX_HIDDEN_LAYERS + 3)
        ]
        self._turn = 0
        self._play = action_button(
            context.actions, "fold", "Fold", icon=lambda: "pause" if self.folding else "play"
        )
        self._slider = Slider(
            "fold.slider", "", lambda: range(self._last + 1), self._position, self._drag_to,
            tip="Drag to fold the map from stage to stage", smooth=True,
        )  # fmt: skip

    @property
    def _last(self) -> int:
        return last_stage(self.context.run.net.widths)

    def _position(self) -> float:
        selection = self.context.selection
        if selection.fold is not None:
            return min(self._last, selection.fold)
        return selection.part.stage if selection.part else 0

    def _drag_to(self, fold: float) -> None:
        self.folding = False
        self._fold_to(fold)

    def _fold_to(self, fold: float) -> None:
        self.context.selection.select(Part("layer", round(fold)))
        self.context.selection.fold_to(fold)

    def toggle(self) -> None:
        """Playing stops at the scores, where one straight line parts the classes."""
        self.folding = not self.folding
        if self.folding:
            self._fold_to(0 if self._position() >= self._last - 1 else self._position())

    def tick(self, seconds: float) -> bool:
        if not self.folding:
            return False
        selection, end = self.context.selection, self._last - 1
        if selection.fold is not None:
            selection.fold_to(min(end, self._position() + seconds * _STAGES_A_SECOND))
        self.folding = selection.fold is not None and selection.fold < end
        return True

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if not self.bare and rect.w > 36:
            self._play.label = "Fold" if rect.w > 200 else ""
            play, slider = rect.inset(0, 2).columns(
                96 if rect.w > 200 else 36, GROW, gap=MEDIUM_GAP
            )
            self.show(self._play, canvas, play)
            if slider.w > 50:
                self.show(self._slider, canvas, slider.trim(right=6))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        context, count = self.context, self._last + 1
        across = count
        if rect.h > 300:
            if rect.w > 1.7 * rect.h:
                large, rect = rect.columns(Grow(1.8), GROW, gap=GAP)
                across = 3 if count <= 9 else 4
            else:
                large, rect = rect.rows(GROW, min(130, rect.w / count + 24), gap=MEDIUM_GAP)
            axes = context.selection.all_axes()
            draw_fold(canvas, large, self._large, context.snapshot(), axes, self._position())
        cells = rect.grid(across, -(-count // across), 8 if count < 10 else 4)[:count]
        side = math.floor(min(cells[0].w, cells[0].h - 24))
        self._turn += 1
        names = [
            stage_name(context.settings, stage).removesuffix(" relu") for stage in range(count)
        ]
        if max(text_width(name, TICK) for name in names) > cells[0].w:
            names = ["in", *("za"[n % 2] + str(n // 2 + 1) for n in range(count - 3)), "z", "p"]
        boxes = [
            Rect(round(c.cx - side / 2), round(c.cy - side / 2 - 10), side, side) for c in cells
        ]
        for box in boxes:
            canvas.box(box, canvas.theme.ground, 8)
        for stage, (thumbnail, box) in enumerate(zip(self._thumbnails, boxes, strict=False)):
            chosen = context.selection.part == Part("layer", stage)
            self.show(thumbnail, canvas, box)
            self._draw_stage(canvas, thumbnail, stage, count)
            if chosen or thumbnail.hovered:
                canvas.outline(box, canvas.theme.gold if chosen else canvas.theme.muted, 8)
            canvas.text(names[stage], box.cx, box.bottom + 16, TICK, canvas.theme.muted, CENTRE)

    def _draw_stage(self, canvas: Canvas, thumbnail: _Thumbnail, stage: int, count: int) -> None:
        """On software GL the thumbnails take turns to refresh, one each frame."""
        context, axes = self.context, self.context.selection.axes_of(stage)
        wanted = (
            context.run.version if stage else context.run.data,
            axes,
            context.settings.features,
        )
        if (
            canvas.frame.still
            or not canvas.gpu.is_software
            or self._turn % (count - 1) == max(0, stage - 1)
        ):
            thumbnail.shows = wanted
        elif thumbnail.shows != wanted:
            canvas.again()

        def draw(inner: Canvas) -> None:
            self._warp.update(context.snapshot())
            places = on_box(self._warp.spread(stage, axes)[0], thumbnail.rect.inset(4))
            self._warp.draw_grid(inner, places, 0.3)
            self._warp.draw_reports(inner, places, max(1.4, thumbnail.rect.w / 50))

        canvas.cached(thumbnail.sheet, thumbnail.rect, thumbnail.shows, draw)
