"""A form with a value for each column, to ask the net about."""

from game.data.overview import overview_of
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged_apart
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import BODY, CAPTION_HEIGHT, ROW_GAP, TEXT_GAP, TICK, TINY_GAP
from game.panels.column_values import ColumnValues
from game.panels.context import Context
from game.panels.panel import HEADER, MARGIN, Panel
from game.widgets.button import Button, show_row
from game.widgets.figures import rounded
from game.widgets.scroll import Scroll, rows_in_view

_ROW, _WIDEST, _NOTE_WIDTH = 58, 620, 124


class Form(Panel):
    title = "Ask"

    def __init__(self, context: Context) -> None:
        super().__init__(context, "form")
        self._values, self._scroll = ColumnValues(context), Scroll("form.scroll", self._draw_rows)
        tip = "Set every column to a typical value"
        self._typical = Button(
            "form.typical", "Typical", lambda: context.selection.hold(None), tip=tip, style=TICK
        )

    @staticmethod
    def height_for(columns: int) -> float:
        return HEADER + columns * (_ROW + ROW_GAP) + MARGIN

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if not self.bare:
            show_row(self, canvas, rect.inset(0, TINY_GAP), [self._typical], RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        self.show(self._scroll, canvas, rect.centred(_WIDEST, rect.h))

    def _draw_rows(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        schema, muted, pitch = self.context.run.data.schema, canvas.theme.muted, _ROW + ROW_GAP
        names = abridged_apart(schema.names, BODY, rect.w - _NOTE_WIDTH - TEXT_GAP)
        axes = overview_of(self.context.run.history.origin.data).axes
        for index in rows_in_view(canvas, rect.y, pitch, len(names)):
            line = Rect(rect.x, rect.y + index * pitch, rect.w, _ROW)
            label, control = line.rows(CAPTION_HEIGHT, GROW)
            value, column = self._values[index], schema.columns[index]
            canvas.label(names[index], label)
            if column.off:
                canvas.label("switched off", label, TICK, muted, RIGHT)
            elif not axes[index].holds(value.value):
                canvas.label("outside the data", label, TICK, canvas.theme.alert, RIGHT)
            elif column.is_scaled:
                seen = rounded(float(schema.only(column).encoded(value.value)[0, 0]))
                canvas.label(f"net sees {seen}", label, TICK, muted, RIGHT)
            value.show(parent, canvas, control)
        return len(names) * pitch
