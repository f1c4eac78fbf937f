"""The rows that the net is most wrong about, as a list."""

from functools import partial

import numpy as np

from game.data.wording import row_title, target_text
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged, abridged_apart, shortened
from game.engine.geometry import GROW, Grow, Rect
from game.engine.motion import Memo
from game.engine.node import Node
from game.engine.theme import CAPTION_HEIGHT, SMALL_GAP, SMALL_RADIUS, TICK
from game.experiment.run import Run
from game.panels.context import Context
from game.views import Array
from game.widgets.button import Pressable
from game.widgets.figures import quantity
from game.widgets.scroll import Scroll, rows_in_view

_MOST, _LINE, _NAME = 200, 30, Grow(2.2)


def _cells(rect: Rect) -> tuple[Rect, ...]:
    return rect.columns(_NAME, GROW, GROW, gap=SMALL_GAP)


def _worst(run: Run, held: bool) -> Array:
    data, measures = run.data, run.measures
    rows = np.flatnonzero((data.held == held) & (data.task.is_number | measures.wrong(data)))
    margins = measures.margins(data)[rows]
    most = np.argpartition(margins, _MOST)[:_MOST] if len(rows) > _MOST else np.arange(len(rows))
    return rows[most[np.argsort(margins[most], kind="stable")]]


class _Line(Pressable):
    def __init__(self, context: Context, place: int) -> None:
        super().__init__(f"mistakes.row.{place + 1}", partial(self._choose, context))
        self._context, self.row = context, 0

    def _choose(self, context: Context) -> None:
        data, selection = context.run.data, context.selection
        if self.row < len(data):
            lit = (int(data.ids[self.row]),)
            selection.light(None if selection.lit == lit else lit)
            selection.hold(data.values[self.row].tolist())

    def tooltip(self) -> str:
        data = self._context.run.data
        return row_title(data, self.row) if self.row < len(data) else ""

    def draw(self, canvas: Canvas) -> None:
        run, theme, row = self._context.run, canvas.theme, self.row
        data, answer, (name, was, said) = run.data, run.measures.answers[row], _cells(self.rect)
        self.draw_glow(canvas, self.rect.inset(-SMALL_GAP, 0), SMALL_RADIUS)
        is_lit = self._context.selection.lit == (data.ids[row],)
        title = shortened(row_title(data, row), TICK, name.w)
        canvas.label(title, name, TICK, theme.gold if is_lit else theme.text)
        if data.task.is_number:
            texts = [
                abridged(each, TICK, was.w) for each in (target_text(data, row), quantity(answer))
            ]
        else:
            labels = abridged_apart(data.task.labels, TICK, was.w)
            texts = [labels[data.y[row]], labels[answer]]
        canvas.label(texts[0], was, TICK, theme.text, RIGHT)
        canvas.label(texts[1], said, TICK, theme.muted, RIGHT)


class WorstRows(Node):
    """Set `held` before showing it. A click lights a row, and moves the slice to it."""

    id, held = "mistakes.list", False

    def __init__(self, context: Context) -> None:
        self._context, self._scroll = context, Scroll("mistakes.scroll", self._draw_lines)
        self._lines = [_Line(context, place) for place in range(_MOST)]
        self._rows: Memo[Array] = Memo()

    def draw(self, canvas: Canvas) -> None:
        head, body = self.rect.rows(CAPTION_HEIGHT, GROW)
        name, was, said = _cells(head)
        canvas.label("worst first", name, TICK, canvas.theme.muted)
        canvas.label("it was", was, TICK, canvas.theme.muted, RIGHT)
        canvas.label("it said", said, TICK, canvas.theme.muted, RIGHT)
        self.show(self._scroll, canvas, body)

    def _draw_lines(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        run = self._context.run
        rows = self._rows.get(
            (run.version, run.threshold, self.held), lambda: _worst(run, self.held)
        )
        for place in rows_in_view(canvas, rect.y, _LINE, len(rows)):
            self._lines[place].row = int(rows[place])
            parent.show(
                self._lines[place], canvas, Rect(rect.x, rect.y + place * _LINE, rect.w, _LINE)
            )
        return len(rows) * _LINE
