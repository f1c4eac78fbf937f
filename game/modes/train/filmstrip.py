"""One thumbnail for each stage, and the control that folds the plane through them."""

import math
from functools import partial

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import GROW, Grow, Rect
from game.engine.gpu import Sheet
from game.engine.theme import GAP, MEDIUM_GAP, SMALL_GAP, TICK, TINY_GAP
from game.experiment.stages import Part, last_stage
from game.net.network import MAX_HIDDEN_LAYERS
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.fold import draw_fold
from game.views.names import stage_name, stage_symbol, stage_title
from game.views.warp import Warp, on_box
from game.widgets.button import Button, Pressable, action_button, show_row
from game.widgets.slider import Slider

_STAGES_A_SECOND = 0.7

_PLAY_WIDTH, _PLAY_ICON_WIDTH, _NARROWEST_WITH_LABEL, _NARROWEST_SLIDER = 96, 36, 200, 50
_LARGE_FOLD_FROM_HEIGHT, _SIDE_BY_SIDE_FROM_ASPECT, _LARGE_FOLD_WEIGHT = 300, 1.7, 2.4
_TALLEST_STRIP, _CROWDED_FROM_STAGES = 130, 10
_NAME_HEIGHT, _NAME_DROP, _BOX_RADIUS, _GRID_OPACITY, _SMALLEST_DOT = 24, 16, 8, 0.3, 1.4
_BOX_RISE, _DOTS_ACROSS = 10, 50


def _side(rect: Rect, count: int, across: int) -> float:
    """About how large `count` thumbnails can be, in rows of `across`."""
    return min(rect.w / across, rect.h / math.ceil(count / across) - _NAME_HEIGHT)


class _Thumbnail(Pressable):
    def __init__(self, context: Context, stage: int) -> None:
        select = partial(context.selection.select, Part("layer", stage))
        super().__init__(
            f"stage.{stage}",
            select,
            lambda: stage_title(context.settings, context.run.data.task, stage),
        )
        self.sheet = Sheet()
        self.shows: object = None


class Filmstrip(Panel):
    title = "Folding space"

    def __init__(self, context: Context) -> None:
        super().__init__(context, "filmstrip")
        self.folding = False
        self._warp = Warp(side=13, line_every=2, most_rows=90)
        self._large = Warp(side=33, line_every=2, most_rows=1000)
        self._thumbnails = [
            _Thumbnail(context, stage) for stage in range(2 * MAX_HIDDEN_LAYERS + 3)
        ]
        self._turn = 0
        self._columns = Button(
            "tab.columns", "Columns", partial(context.layout.show_tab, "columns"), style=TICK
        )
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
        """Starts or stops the fold. It ends at the scores, where a line parts the classes."""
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
        if self.context.selection.slice.is_partial and not self.large:
            rect = rect.trim(
                right=show_row(self, canvas, rect.inset(0, 2), [self._columns], RIGHT).w
            )
        if not self.bare and rect.w > _PLAY_ICON_WIDTH:
            labelled = rect.w > _NARROWEST_WITH_LABEL
            self._play.label = "Fold" if labelled else ""
            width = _PLAY_WIDTH if labelled else _PLAY_ICON_WIDTH
            play, slider = rect.inset(0, 2).columns(width, GROW, gap=MEDIUM_GAP)
            self.show(self._play, canvas, play)
            if slider.w > _NARROWEST_SLIDER:
                self.show(self._slider, canvas, slider.trim(right=SMALL_GAP))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        context, theme, count = self.context, canvas.theme, self._last + 1
        across = count
        if rect.h > _LARGE_FOLD_FROM_HEIGHT:
            if rect.w > _SIDE_BY_SIDE_FROM_ASPECT * rect.h:
                large, rect = rect.columns(Grow(_LARGE_FOLD_WEIGHT), GROW, gap=GAP)
                across = max(range(1, count), key=partial(_side, rect, count))
            else:
                height = min(_TALLEST_STRIP, rect.w / count + _NAME_HEIGHT)
                large, rect = rect.rows(GROW, height, gap=MEDIUM_GAP)
            axes = context.selection.all_axes()
            draw_fold(canvas, large, self._large, context.snapshot(), axes, self._position())
        gap = MEDIUM_GAP if count < _CROWDED_FROM_STAGES else TINY_GAP
        cells = rect.grid(across, math.ceil(count / across), gap)[:count]
        side = math.floor(min(cells[0].w, cells[0].h - _NAME_HEIGHT))
        self._turn += 1
        names = self._names(count, cells[0].w)
        corners = [(cell.cx - side / 2, cell.cy - side / 2 - _BOX_RISE) for cell in cells]
        boxes = [Rect(round(x), round(y), side, side) for x, y in corners]
        for box in boxes:
            canvas.box(box, theme.ground, _BOX_RADIUS)
        for stage, (thumbnail, box) in enumerate(zip(self._thumbnails, boxes, strict=False)):
            chosen = context.selection.part == Part("layer", stage)
            self.show(thumbnail, canvas, box)
            self._draw_stage(canvas, thumbnail, stage, count)
            if chosen or thumbnail.hovered:
                canvas.outline(box, theme.gold if chosen else theme.muted, _BOX_RADIUS)
            canvas.text(names[stage], box.cx, box.bottom + _NAME_DROP, TICK, theme.muted, CENTRE)

    def _names(self, count: int, width: float) -> list[str]:
        """Returns the stages' names, or their symbols where a name would not fit."""
        settings, task = self.context.settings, self.context.run.data.task
        names = [stage_name(settings, task, n).removesuffix(" relu") for n in range(count)]
        if max(text_width(name, TICK) for name in names) <= width:
            return names
        return [stage_symbol(task, stage, count - 1) for stage in range(count)]

    def _draw_stage(self, canvas: Canvas, thumbnail: _Thumbnail, stage: int, count: int) -> None:
        """On software GL the thumbnails take turns to refresh, one each frame."""
        context, axes = self.context, self.context.selection.axes_of(stage)
        source = context.run.version if stage else context.run.data
        wanted = (source, axes, context.selection.slice)
        its_turn = self._turn % (count - 1) == max(0, stage - 1)
        if its_turn or canvas.frame.still or not canvas.gpu.is_software:
            thumbnail.shows = wanted
        elif thumbnail.shows != wanted:
            canvas.again()

        def draw(inner: Canvas) -> None:
            self._warp.update(context.snapshot())
            places = on_box(self._warp.spread(stage, axes)[0], thumbnail.rect.inset(TINY_GAP))
            self._warp.draw_grid(inner, places, _GRID_OPACITY)
            radius = max(_SMALLEST_DOT, thumbnail.rect.w / _DOTS_ACROSS)
            self._warp.draw_rows(inner, places, radius)

        canvas.cached(thumbnail.sheet, thumbnail.rect, thumbnail.shows, draw)
