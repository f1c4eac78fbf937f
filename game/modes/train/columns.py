"""A table's columns: where each is held, whether the net is told it, and how much it matters."""

import math
from functools import partial

from game.data.overview import overview_of
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged_apart
from game.engine.geometry import GROW, Grow, Rect, clamp
from game.engine.motion import Memo, Throttled
from game.engine.node import Node
from game.engine.retained import Retained
from game.engine.theme import BAR_RADIUS, BODY, MEDIUM_GAP, SMALL_NUMBER, TICK, WIDE_GAP
from game.experiment.diagnosis import reliance_on
from game.experiment.edits import SwitchColumn
from game.experiment.learner import Learner
from game.panels.column_values import ColumnValues
from game.panels.context import Context
from game.panels.panel import Panel
from game.widgets.button import Button, Switch, show_row
from game.widgets.figures import percent
from game.widgets.scroll import Scroll, rows_in_view

_ROW, _ROW_GAP, _NARROWEST_LIST, _HEAD_HEIGHT = 33, 3, 620, 20
_SWITCH_WIDTH, _NAME, _VALUE, _BAR, _SHARE_WIDTH = 44, Grow(1, 80), Grow(1, 150), Grow(0.6, 36), 52
_BAR_HEIGHT, _LOOK_EVERY, _NARROWEST_WITH_BOTH_BUTTONS = 10, 0.3, 260
_WIDEST_PITCH, _LONG_BAR = 76, Grow(1.2)
_ON_AXES = ("→ across the map", "↑ up the map")


class Columns(Panel):
    title = "Columns"
    _learner: Learner  # as it was when the bars were last worked out

    def __init__(self, context: Context) -> None:
        super().__init__(context, "columns")
        self._values, self._switches = ColumnValues(context), dict[int, Switch]()
        self._lagging: Throttled[Learner] = Throttled(_LOOK_EVERY)
        self._reliance: Memo[list[float]] = Memo()
        self._scroll = Retained(Scroll("columns.scroll", self._draw_rows))
        self._scroll.node.tip = (
            "A bar is how far the forecast moves when that column alone is shuffled. 100 % is as"
            " far as it can. Columns share their work, so the bars do not add up."
        )
        self._buttons = [
            Button("columns.typical", "Typical", lambda: context.selection.hold(None),
                   tip="Hold every column at a typical value", style=TICK),
            Button("tab.filmstrip", "Folding space", partial(context.layout.show_tab, "filmstrip"),
                   style=TICK),
        ]  # fmt: skip

    def _is_on(self, index: int) -> bool:
        return not self.context.run.data.schema.columns[index].off

    def _switch(self, index: int) -> Switch:
        def toggle() -> None:
            self.context.edit(SwitchColumn(index, on=not self._is_on(index)))

        if index not in self._switches:
            tip = "Whether the net is told this column"
            on = partial(self._is_on, index)
            self._switches[index] = Switch(f"column.{index + 1}.on", "", on, toggle, tip)
        return self._switches[index]

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if self._has_values and not self.bare:
            buttons = self._buttons[:1] if self.large else self._buttons
            buttons = buttons if rect.w > _NARROWEST_WITH_BOTH_BUTTONS else buttons[-1:]
            show_row(self, canvas, rect.inset(0, _ROW_GAP), buttons, RIGHT)

    @property
    def _has_values(self) -> bool:
        """A presented lesson gives the sliders' room to the names and the bars."""
        return not (self.context.presenting and self.context.workspace.purpose == "lesson")

    def _cells(self, rect: Rect) -> tuple[Rect, ...]:
        value, bar = (_VALUE, _BAR) if self._has_values else (0, _LONG_BAR)
        return rect.columns(_SWITCH_WIDTH, _NAME, value, bar, _SHARE_WIDTH, gap=MEDIUM_GAP)

    def _lists(self, rect: Rect) -> list[Rect]:
        return rect.grid(max(1, int(rect.w // _NARROWEST_LIST)), 1, WIDE_GAP)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        head, body = rect.trim(top=-MEDIUM_GAP, bottom=-MEDIUM_GAP).rows(_HEAD_HEIGHT, GROW)
        for part in self._lists(head):
            _, _, value, bar, share = self._cells(part)
            if self._has_values:
                canvas.label("held at", value, TICK, canvas.theme.muted)
            canvas.label("leaned on", bar._replace(w=share.right - bar.x), TICK, canvas.theme.muted)
        run, selection = self.context.run, self.context.selection
        kind = (run.history, run.data.schema)
        self._learner = self._lagging.get(canvas, kind, run.version, run.learner.twin)
        self._scroll.show(self, canvas, body, (self._learner, selection.slice, selection.values))

    def _draw_value(self, parent: Node, canvas: Canvas, rect: Rect, index: int, axis: str) -> None:
        if not self._is_on(index):
            canvas.label("switched off", rect, TICK, canvas.theme.muted)
        elif axis:
            canvas.label(axis, rect, TICK, canvas.theme.gold)
        else:
            self._values[index].show(parent, canvas, rect)

    def _draw_rows(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        view, theme = self.context.selection.slice, canvas.theme
        lists, names = self._lists(rect), view.schema.names
        count, pitch = math.ceil(len(names) / len(lists)), _ROW + _ROW_GAP
        if self.large:  # a few columns spread out over the room
            pitch = int(clamp(self._scroll.node.rect.h / count, pitch, _WIDEST_PITCH))
        rows = rows_in_view(canvas, rect.y, pitch, count)
        order = overview_of(self.context.run.history.origin.data).telling
        first = rows.start * len(lists)
        shown = order[first : rows.stop * len(lists)]
        learner = self._learner
        reliance = self._reliance.get((learner, shown), lambda: reliance_on(learner, shown))
        on_axes = dict(zip(view.columns, _ON_AXES, strict=False))
        for place, (index, share) in enumerate(zip(shown, reliance, strict=True), first):
            row, part = divmod(place, len(lists))
            line = lists[part]._replace(y=rect.y + row * pitch, h=pitch - _ROW_GAP)
            line = line.centred(line.w, _ROW)
            switch, name, value, bar, number = self._cells(line)
            parent.show(self._switch(index), canvas, switch)
            ink = theme.text if self._is_on(index) else theme.muted
            canvas.label(abridged_apart(names, BODY, name.w)[index], name, BODY, ink)
            if self._has_values:
                self._draw_value(parent, canvas, value, index, on_axes.get(index, ""))
            bar = bar.centred(bar.w, _BAR_HEIGHT + (pitch - _ROW - _ROW_GAP) / 2)
            canvas.box(bar, theme.control, BAR_RADIUS)
            canvas.box(bar._replace(w=bar.w * share), theme.violet, BAR_RADIUS)
            canvas.label(percent(share), number, SMALL_NUMBER, theme.violet, RIGHT)
        return count * pitch
