"""The run's figures, and the confusion table behind them."""

import numpy as np

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import largest_fitting
from game.engine.geometry import GROW, Grow, Point, Rect
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    FIGURE,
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


def draw_figure(
    canvas: Canvas, rect: Rect, label: str, text: str, color: Color | None = None
) -> None:
    small = rect.h < 56
    name, value = rect.rows(20 if small else 24, GROW)
    canvas.label(label, name, TICK if small else BODY, canvas.theme.muted)
    sizes = (22, 18, 16) if small else (FIGURE.size, 24, 18)
    canvas.label(text, value, largest_fitting(text, sizes, rect.w, font="mono"), color)


class Confusion(Popover):
    def __init__(self, context: Context, anchor: Node) -> None:
        super().__init__("confusion", anchor, 500)
        self._context = context

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        measures = self._context.run.measures
        self._draw_table(canvas, rect._replace(h=180), "Training", measures.training)
        below = Rect(rect.x, rect.y + 196, rect.w, 180)
        if not measures.held.rows:
            canvas.label("No reports are held out.", below._replace(h=24), BODY, canvas.theme.muted)
            return 220
        self._draw_table(canvas, below, "Held out", measures.held)
        return 376

    def _draw_table(self, canvas: Canvas, rect: Rect, title: str, tally: Tally) -> None:
        theme, schema = canvas.theme, self._context.run.data.schema
        head, *rows = rect.rows(28, 26, GROW, GROW, gap=5)
        canvas.label(
            f"{title}: {plural(tally.rows, 'report')}, {percent(tally.accuracy)} correct",
            head,
            STRONG,
        )
        names, *cells = (row.columns(Grow(0.8), GROW, GROW, gap=5) for row in rows)
        for index, name in enumerate(schema.task.classes[::-1]):
            canvas.label(f"called {name}", names[index + 1], BODY, theme.muted, CENTRE)
            canvas.label(f"was {name}", cells[index][0], BODY, theme.muted)
        counts = np.ravel(tally.confusion or [])[::-1].tolist()  # the class to catch comes last
        for index, word in enumerate(("right", "false alarms", "misses", "right")):
            cell, count = cells[index // 2][index % 2 + 1], counts[index]
            wrong = index in (1, 2) and bool(count)
            canvas.box(cell, faded(theme.orange, 0.22) if wrong else theme.control)
            canvas.label(f"{count:,}", cell._replace(h=34), Style("mono", 22), align=CENTRE)
            canvas.label(
                word,
                cell.trim(top=30, bottom=3),
                TICK,
                theme.text if wrong else theme.muted,
                CENTRE,
            )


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
        self.draw_glow(canvas, self.rect.inset(-6, -2))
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
        texts = ["…"] * 3
        if self._context.workspace.ready:
            training, held = run.measures.training, run.measures.held
            texts = [figure(training.loss), figure(held.loss), percent(training.accuracy)]
        figures = list(
            zip(
                ("Training loss", "Held-out loss", "Correct"),
                texts,
                (theme.violet, theme.teal, None),
                strict=True,
            )
        )
        if rect.h < 90:
            figures.insert(0, ("Epoch", f"{run.epoch:,}", theme.gold))
            figures = figures[: max(1, int(rect.w / 106))]
            cells = rect.grid(len(figures), 1, TINY_GAP)
        else:
            rows = rect.rows(GROW, GROW, gap=SMALL_GAP)
            cells = [
                cell
                for row in rows
                for cell in row.columns(Grow(1, 116), Grow(1, 152), gap=MEDIUM_GAP)
            ]
        for cell, (label, text, color) in zip(cells, figures, strict=False):
            draw_figure(canvas, cell, label, text, color)
        if rect.h >= 90:
            self.show(self._mistakes, canvas, cells[3])
