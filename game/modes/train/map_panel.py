"""The airspace map: the net's forecast, the reports, and tools to edit them."""

from collections.abc import Callable
from functools import partial

from game.engine.canvas import Canvas
from game.engine.fonts import shortened
from game.engine.geometry import GROW, Rect
from game.engine.theme import BODY, CONTROL, GAP, MEDIUM_GAP, SMALL_GAP, TINY_GAP
from game.experiment.stages import Part
from game.modes.train.map_editor import TOOLS, MapEditor
from game.panels.context import Context
from game.panels.panel import Panel, view_button
from game.views.data_map import draw_legend
from game.widgets.button import action_button, choice_buttons, show_row

_COLUMN_WIDTH, _COLUMN_FROM_SPARE_WIDTH, _CLASS_NAME_WIDTH = 130, 150, 74
_TWO_ROWS_BELOW_WIDTH, _ROW_HEIGHT, _FIRST_ROW_TOOLS = 460, 36, 3
_GAP_UNDER_MAP, _TOOL_GAP, _TIGHT_BELOW_WIDTH = 14, 7, 530


class TrainMap(Panel):
    title = "Airspace"
    needs_kernels = False

    def __init__(self, context: Context, pointed: Callable[[], Part | None]) -> None:
        super().__init__(context, "map")
        self.editor = editor = MapEditor(context, pointed)
        names = {key: name for key, (name, _) in TOOLS.items()}
        tips = {key: tip for key, (_, tip) in TOOLS.items()}
        self._tools = choice_buttons("tool", names, lambda: editor.tool, editor.choose, tips)
        self._tools[1].label = partial(self._add_label, 1)
        self._tools[2].label = partial(self._add_label, 0)
        self._tools.insert(3, action_button(context.actions, "random", "+ random"))
        self._tools.append(view_button(context))

    def _add_label(self, index: int) -> str:
        return "+ " + shortened(self.context.run.data.task.classes[index], BODY, _CLASS_NAME_WIDTH)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        reports = self.context.run.data
        draw_legend(canvas, rect, reports.schema, bool(self.context.settings.holdout))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if self.bare or (self.context.presenting and self.context.workspace.purpose == "lesson"):
            self.show(self.editor, canvas, rect.square())
        elif rect.w - rect.h > _COLUMN_FROM_SPARE_WIDTH:
            sky = rect.centred(rect.h + GAP + _COLUMN_WIDTH, rect.h)._replace(w=rect.h)
            self.show(self.editor, canvas, sky)
            count = len(self._tools)
            height = min(sky.h, count * (CONTROL + MEDIUM_GAP) - MEDIUM_GAP)
            cells = Rect(sky.right + GAP, sky.y, _COLUMN_WIDTH, height).grid(1, count, MEDIUM_GAP)
            for button, cell in zip(self._tools, cells, strict=True):
                self.show(button, canvas, cell)
        elif rect.w < _TWO_ROWS_BELOW_WIDTH:
            sky, first, second = rect.rows(GROW, _ROW_HEIGHT, _ROW_HEIGHT, gap=MEDIUM_GAP)
            self.show(self.editor, canvas, sky.square())
            show_row(self, canvas, first, self._tools[:_FIRST_ROW_TOOLS], gap=SMALL_GAP)
            show_row(self, canvas, second, self._tools[_FIRST_ROW_TOOLS:], gap=SMALL_GAP)
        else:
            sky, tools = rect.rows(GROW, CONTROL, gap=_GAP_UNDER_MAP)
            self.show(self.editor, canvas, sky.square())
            gap = _TOOL_GAP if rect.w > _TIGHT_BELOW_WIDTH else TINY_GAP
            show_row(self, canvas, tools, self._tools, gap=gap)
