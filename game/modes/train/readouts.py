"""The run's figures, and the confusion table behind them."""

import numpy as np

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import largest_fitting
from game.engine.geometry import GROW, Grow, Point, Rect
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    FIGURE,
    GAP,
    MEDIUM_GAP,
    SMALL_GAP,
    STRONG,
    TICK,
    TINY_GAP,
    Color,
    Style,
    faded,
)
from game.experiment.measures import Tally
from game.panels.context import Context
from game.widgets.button import Pressable
from game.widgets.figures import figure, percent, plural
from game.widgets.popup import Popover

_FIGURE_SIZES, _SMALL_FIGURE_SIZES = (FIGURE.size, 24, 18), (22, 18, 16)
_COLUMNS, _GLOW_INSET, _COUNT = (Grow(1, 116), Grow(1, 152)), (-6, -2), Style("mono", 22)
_SMALL_BELOW_HEIGHT, _LABEL_HEIGHT, _SMALL_LABEL_HEIGHT = 56, 24, 20
_ONE_LINE_BELOW_HEIGHT, _FIGURE_WIDTH = 90, 106
_TABLE_WIDTH, _TABLE_HEIGHT, _TITLE_HEIGHT, _HEAD_HEIGHT, _CELL_GAP = 500, 180, 28, 26, 5
_ROW_NAME, _COUNT_HEIGHT, _WORD_TOP, _WORD_BOTTOM, _WRONG_OPACITY = Grow(0.8), 34, 30, 3, 0.22


def draw_figure(
    canvas: Canvas, rect: Rect, label: str, text: str, color: Color | None = None
) -> None:
    """Draws a number under its name, as large as fits."""
    small = rect.h < _SMALL_BELOW_HEIGHT
    name, value = rect.rows(_SMALL_LABEL_HEIGHT if small else _LABEL_HEIGHT, GROW)
    canvas.label(label, name, TICK if small else BODY, canvas.theme.muted)
    sizes = _SMALL_FIGURE_SIZES if small else _FIGURE_SIZES
    canvas.label(text, value, largest_fitting(text, sizes, rect.w, font="mono"), color)


class Confusion(Popover):
    """This popover counts the right and wrong calls, on training and on held-out reports."""

    def __init__(self, context: Context, anchor: Node) -> None:
        super().__init__("confusion", anchor, _TABLE_WIDTH)
        self._context = context

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        measures = self._context.run.measures
        self._draw_table(canvas, rect._replace(h=_TABLE_HEIGHT), "Training", measures.training)
        below = Rect(rect.x, rect.y + _TABLE_HEIGHT + GAP, rect.w, _TABLE_HEIGHT)
        if not measures.held.rows:
            line = below._replace(h=_LABEL_HEIGHT)
            canvas.label("No reports are held out.", line, BODY, canvas.theme.muted)
            return _TABLE_HEIGHT + GAP + _LABEL_HEIGHT
        self._draw_table(canvas, below, "Held out", measures.held)
        return 2 * _TABLE_HEIGHT + GAP

    def _draw_table(self, canvas: Canvas, rect: Rect, title: str, tally: Tally) -> None:
        theme, schema = canvas.theme, self._context.run.data.schema
        head, *rows = rect.rows(_TITLE_HEIGHT, _HEAD_HEIGHT, GROW, GROW, gap=_CELL_GAP)
        words = f"{title}: {plural(tally.rows, 'report')}, {percent(tally.accuracy)} correct"
        canvas.label(words, head, STRONG)
        names, *cells = (row.columns(_ROW_NAME, GROW, GROW, gap=_CELL_GAP) for row in rows)
        for index, name in enumerate(schema.task.classes[::-1]):
            canvas.label(f"called {name}", names[index + 1], BODY, theme.muted, CENTRE)
            canvas.label(f"was {name}", cells[index][0], BODY, theme.muted)
        counts = np.ravel(tally.confusion or [])[::-1].tolist()  # the class to catch comes last
        for index, word in enumerate(("right", "false alarms", "misses", "right")):
            cell, count = cells[index // 2][index % 2 + 1], counts[index]
            wrong = index in (1, 2) and bool(count)
            canvas.box(cell, faded(theme.orange, _WRONG_OPACITY) if wrong else theme.control)
            canvas.label(f"{count:,}", cell._replace(h=_COUNT_HEIGHT), _COUNT, align=CENTRE)
            color = theme.text if wrong else theme.muted
            canvas.label(word, cell.trim(top=_WORD_TOP, bottom=_WORD_BOTTOM), TICK, color, CENTRE)


class _Mistakes(Pressable):
    def __init__(self, context: Context) -> None:
        tip = "Rough air called ok · ok air called rough, over all reports. Click for the table."
        super().__init__(
            "mistakes",
            lambda: context.app.router.open(Confusion(context, self)),
            tip,
            lambda: context.workspace.ready,
        )
        self._context = context

    def draw(self, canvas: Canvas) -> None:
        self.draw_glow(canvas, self.rect.inset(*_GLOW_INSET))
        measures = self._context.run.measures if self._context.workspace.ready else None
        text = f"{measures.misses} · {measures.false_alarms}" if measures else "…"
        draw_figure(canvas, self.rect, "Miss · false alarm", text)


class Readouts(Node):
    id = "readouts"

    def __init__(self, context: Context) -> None:
        self._context, self._mistakes = context, _Mistakes(context)

    def press(self, at: Point) -> bool:
        self._context.app.describe(self.id, False)
        return True

    def draw(self, canvas: Canvas) -> None:
        theme, run, rect = canvas.theme, self._context.run, self.rect
        texts = ["…", "…", "…"]
        if self._context.workspace.ready:
            training, held = run.measures.training, run.measures.held
            texts = [figure(training.loss), figure(held.loss), percent(training.accuracy)]
        has_held = run.data.held.any()
        names = ("Training loss", "Held-out loss", "Train correct" if has_held else "Correct")
        figures = list(zip(names, texts, (theme.violet, theme.teal, None), strict=True))
        one_line = rect.h < _ONE_LINE_BELOW_HEIGHT
        if one_line:
            figures.insert(0, ("Epoch", f"{run.epoch:,}", theme.gold))
            figures = figures[: max(1, int(rect.w / _FIGURE_WIDTH))]
            cells = rect.grid(len(figures), 1, TINY_GAP)
        else:
            rows = rect.rows(GROW, GROW, gap=SMALL_GAP)
            cells = [cell for row in rows for cell in row.columns(*_COLUMNS, gap=MEDIUM_GAP)]
        for cell, (label, text, color) in zip(cells, figures, strict=False):
            draw_figure(canvas, cell, label, text, color)
        if not one_line:
            self.show(self._mistakes, canvas, cells[-1])
