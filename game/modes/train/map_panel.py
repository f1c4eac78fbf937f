"""Train's picture: the net's forecast, the rows, and tools to edit them."""

from collections.abc import Callable

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.theme import CONTROL, GAP, MEDIUM_GAP, SMALL_GAP, TINY_GAP
from game.experiment.stages import Part
from game.modes.train.map_editor import MapEditor
from game.modes.train.map_tools import tools_for
from game.modes.train.map_view import rings_mistakes, shows_residuals, shows_shares
from game.panels.context import Context
from game.panels.data_panel import DataPanel
from game.views.legend import Entry, line_entry, ring_entry
from game.widgets.button import Button, row_width, show_row

_COLUMN_WIDTH, _COLUMN_FROM_SPARE_WIDTH = 130, 150
_ROW_HEIGHT, _TOOL_SQUEEZE = 36, 16
_GAP_UNDER_MAP, _TOOL_GAP, _TIGHT_BELOW_WIDTH = 14, 7, 530


class TrainMap(DataPanel):
    needs_kernels = False

    def __init__(self, context: Context, pointed: Callable[[], Part | None]) -> None:
        super().__init__(context)
        self.editor = MapEditor(context, pointed)
        self._tools: Memo[list[Button]] = Memo()

    def legend_entries(self, canvas: Canvas) -> list[Entry]:
        context, theme, entries = self.context, canvas.theme, super().legend_entries(canvas)
        if context.selection.lit:
            entries.append(ring_entry("chosen", theme.gold))
        elif rings_mistakes(context):
            entries.append(ring_entry("wrong", theme.alert))
        if shows_shares(context):
            entries.append(line_entry("shares, which add up to the curve", theme.blue))
        elif shows_residuals(context):
            entries.append(line_entry("error", theme.violet))
        return entries

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        context, editor = self.context, self.editor
        kind = (context.run.history.origin.data, bool(context.settings.hidden))
        tools = self._tools.get(kind, lambda: tools_for(context, editor))
        if self.bare or (context.presenting and context.workspace.purpose == "lesson"):
            self.show(editor, canvas, self.picture_in(self.around_picture(canvas, rect)))
        elif rect.w - rect.h > _COLUMN_FROM_SPARE_WIDTH:
            room = self.around_picture(canvas, rect)
            sky = self.picture_in(room.trim(right=GAP + _COLUMN_WIDTH))
            self.show(editor, canvas, sky)
            height = min(sky.h, len(tools) * (CONTROL + MEDIUM_GAP) - MEDIUM_GAP)
            column = Rect(sky.right + GAP, sky.y, _COLUMN_WIDTH, height)
            for button, cell in zip(tools, column.grid(1, len(tools), MEDIUM_GAP), strict=True):
                self.show(button, canvas, cell)
        elif row_width(tools, TINY_GAP) - _TOOL_SQUEEZE * len(tools) > rect.w:
            sky, first, second = rect.rows(GROW, _ROW_HEIGHT, _ROW_HEIGHT, gap=MEDIUM_GAP)
            self.show(editor, canvas, self.picture_in(self.around_picture(canvas, sky)))
            show_row(self, canvas, first, tools[: len(tools) // 2], gap=SMALL_GAP)
            show_row(self, canvas, second, tools[len(tools) // 2 :], gap=SMALL_GAP)
        else:
            sky, row = rect.rows(GROW, CONTROL, gap=_GAP_UNDER_MAP)
            self.show(editor, canvas, self.picture_in(self.around_picture(canvas, sky)))
            gap = _TOOL_GAP if rect.w > _TIGHT_BELOW_WIDTH else TINY_GAP
            show_row(self, canvas, row, tools, gap=gap)
