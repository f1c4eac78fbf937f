"""The airspace map: the net's forecast, the reports, and tools to edit them."""

from collections.abc import Callable

from game.engine.canvas import Canvas
from game.engine.fonts import shortened
from game.engine.geometry import GROW, Rect
from game.engine.theme import BODY, CONTROL, MEDIUM_GAP, SMALL_GAP
from game.experiment.stages import Part
from game.modes.train.map_editor import TOOLS, MapEditor
from game.panels.context import Context
from game.panels.panel import Panel, view_button
from game.views.data_map import draw_legend
from game.widgets.button import action_button, choice_buttons, show_row


class TrainMap(Panel):
    title = "Airspace"
    needs_kernels = False

    def __init__(self, context: Context, pointed: Callable[[], Part | None]) -> None:
        super().__init__(context, "map")
        self.editor = editor = MapEditor(context, pointed)
        names, tips = ({key: tool[n] for key, tool in TOOLS.items()} for n in (0, 1))
        self._tools = choice_buttons("tool", names, lambda: editor.tool, editor.choose, tips)
        self._tools[1].label = lambda: "+ " + shortened(context.run.data.task.classes[1], BODY, 74)
        self._tools[2].label = lambda: "+ " + shortened(context.run.data.task.classes[0], BODY, 74)
        self._tools.insert(3, action_button(context.actions, "random", "+ random"))
        self._tools.append(view_button(context))

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        reports = self.context.run.data
        draw_legend(canvas, rect, reports.schema, bool(self.context.settings.holdout))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if self.bare or (self.context.presenting and self.context.workspace.purpose == "lesson"):
            self.show(self.editor, canvas, rect.square())
        elif rect.w - rect.h > 150:
            sky = rect.centred(rect.h + 146, rect.h)._replace(w=rect.h)
            self.show(self.editor, canvas, sky)
            column = Rect(sky.right + 16, sky.y, 130, min(sky.h, 50 * len(self._tools) - 8))
            for button, cell in zip(
                self._tools, column.grid(1, len(self._tools), MEDIUM_GAP), strict=True
            ):
                self.show(button, canvas, cell)
        elif rect.w < 460:
            sky, first, second = rect.rows(GROW, 36, 36, gap=MEDIUM_GAP)
            self.show(self.editor, canvas, sky.square())
            show_row(self, canvas, first, self._tools[:3], gap=SMALL_GAP)
            show_row(self, canvas, second, self._tools[3:], gap=SMALL_GAP)
        else:
            sky, tools = rect.rows(GROW, CONTROL, gap=14)
            self.show(self.editor, canvas, sky.square())
            show_row(self, canvas, tools, self._tools, gap=7 if rect.w > 530 else 4)
