"""Where the net is wrong: a confusion table, or for a number its forecast against the truth."""

import numpy as np

from game.data.overview import overview_of
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.retained import Retained
from game.engine.theme import (
    BODY,
    CAPTION_HEIGHT,
    GAP,
    MEDIUM_GAP,
    SMALL_GAP,
    TICK,
)
from game.experiment.measures import Tally
from game.experiment.selection import Cell
from game.modes.train.worst_rows import WorstRows
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.confusion import ConfusionTable, Place
from game.views.roc import SHORTEST_ROC, Roc
from game.views.scatter import draw_scatter
from game.widgets.button import Button, show_row
from game.widgets.figures import percent, quantity

_CHOICE_HEIGHT, _WIDEST_CHOICES, _ROC_BESIDE_FROM_ASPECT = 34, 420, 1.5
_WIDEST_LIST = 760


class Mistakes(Panel):
    """It shows the held-out rows or the training rows, and never both in one figure."""

    title = "Mistakes"

    def __init__(self, context: Context) -> None:
        super().__init__(context, "mistakes")
        self._prefers_held, self._roc = True, Roc()
        self._table = ConfusionTable("mistakes.table", self._light)
        self._retained = Retained(self._table)
        self._choices = [
            Button("mistakes.training", "Training", lambda: self._choose(False),
                   on=lambda: not self._held, style=TICK),
            Button("mistakes.held", "Held out", lambda: self._choose(True), on=lambda: self._held,
                   enabled=lambda: bool(context.run.data.held.any()), style=TICK),
            Button("mistakes.rows", "List", self._toggle_list, on=lambda: self._listing,
                   tip="List the rows that it is most wrong about", style=TICK),
        ]  # fmt: skip
        self._listing, self._list = False, WorstRows(context)

    @property
    def _held(self) -> bool:
        return self._prefers_held and bool(self.context.run.data.held.any())

    def _choose(self, held: bool) -> None:
        self._prefers_held = held
        self.context.selection.light(None)

    def _toggle_list(self) -> None:
        self._listing = not self._listing

    def _light(self, place: Place | None) -> None:
        self.context.selection.light(Cell(self._held, *place) if place else None)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        run, theme = self.context.run, canvas.theme
        tally = run.measures.held if self._held else run.measures.training
        if not tally.rows:
            self.draw_notice(canvas, rect, "There are no mistakes without examples.")
            return
        if not self.bare:
            choices, rect = rect.rows(_CHOICE_HEIGHT, GROW, gap=SMALL_GAP)
            choices = choices.centred(_WIDEST_CHOICES, choices.h)
            show_row(self, canvas, choices, self._choices, gap=SMALL_GAP)
        line, rect = rect.rows(CAPTION_HEIGHT, GROW)
        color = theme.teal if self._held else theme.violet
        canvas.label(self._summary(tally), line, BODY if self.large else TICK, color, CENTRE)
        if self._listing:
            self._list.held = self._held
            self.show(self._list, canvas, rect.centred(_WIDEST_LIST, rect.h))
        elif run.data.task.is_number:
            axis = overview_of(run.history.origin.data).target
            draw_scatter(canvas, rect, axis, run.data, run.measures.answers, self._held)
        else:
            self._draw_classes(canvas, rect, tally)

    def _summary(self, tally: Tally) -> str:
        if tally.confusion is None:
            figures = f"typical error {quantity(tally.rmse)} · explains {percent(tally.quality)}"
        else:
            figures = f"{tally.rows - int(np.trace(tally.confusion)):,} of {tally.rows:,} wrong"
        return f"{'Held out' if self._held else 'Training'} · {figures}" if self.bare else figures

    def _draw_classes(self, canvas: Canvas, rect: Rect, tally: Tally) -> None:
        run, cell, table = self.context.run, self.context.selection.lit, self._table
        roc = None
        if run.data.task.is_binary and rect.w > _ROC_BESIDE_FROM_ASPECT * rect.h:
            rect, roc = rect.columns(GROW, min(rect.h, rect.w / 2), gap=GAP)
        elif run.data.task.is_binary and rect.h > 2 * SHORTEST_ROC:
            rect, roc = rect.rows(min(table.tallest(2), rect.h / 2), GROW, gap=MEDIUM_GAP)
        table.schema, table.counts = run.data.schema, np.array(tally.confusion)
        table.chosen = cell[1:] if isinstance(cell, Cell) and cell.held == self._held else None
        self._retained.show(self, canvas, rect, (table.schema, tally.confusion, table.chosen))
        if roc:
            self._roc.draw(canvas, roc, run.version, run.measures, run.data, self._held)
