"""The run's figures: those of the training rows beside those of the held-out ones."""

from collections.abc import Callable

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import largest_fitting, text_width
from game.engine.geometry import GROW, Grow
from game.engine.theme import BODY, SMALL_GAP, TICK, TINY_GAP, Color
from game.experiment.measures import Tally
from game.panels.context import Context
from game.widgets.button import Pressable
from game.widgets.figures import figure, percent, quantity

_SIZES, _SMALL_SIZES, _LEADING = (32, 28, 24, 20, 18, 16), (22, 18, 16), 1.3
_HEAD_HEIGHT, _NAME, _GLOW_INSET = 22, Grow(0.25, 88), (-6, -4)
_ONE_LINE_BELOW_HEIGHT, _FIGURE_WIDTH, _NARROWEST_WITH_BODY = 90, 108, 320
_LEAST_FIGURE_WIDTH = 70


def _mistakes(tally: Tally) -> str:
    return f"{tally.misses} · {tally.false_alarms}" if tally.rows else "–"


class Readouts(Pressable):
    def __init__(self, context: Context, open_mistakes: Callable[[], object]) -> None:
        super().__init__("readouts", open_mistakes)
        self._context = context

    def tooltip(self) -> str:
        task = self._context.run.data.task
        if not task.is_number:
            return "Click to see the mistakes"
        return (
            f"For the loss, each error is first divided by {quantity(task.target.scale)}, the"
            f" spread of {task.target.name}. Click to see the mistakes."
        )

    def _lines(self) -> list[tuple[str, str, str]]:
        """A name, and its figure for each set of rows."""
        run = self._context.run
        loss = "Scaled loss" if run.data.task.is_number else "Loss"
        writers: dict[str, Callable[[Tally], str]] = {loss: lambda tally: figure(tally.loss)}
        if run.data.task.is_number:
            writers["Typical error"] = lambda tally: quantity(tally.rmse)
        else:
            writers["Correct"] = lambda tally: percent(tally.accuracy, tally.rows)
        if run.data.task.is_binary and "mistakes" not in self.router.hidden:
            writers["Miss · alarm"] = _mistakes
        if not self._context.workspace.ready:
            return [(name, "…", "…") for name in writers]
        training, held = run.measures.training, run.measures.held
        return [(name, write(training), write(held)) for name, write in writers.items()]

    def draw(self, canvas: Canvas) -> None:
        self.draw_glow(canvas, self.rect.inset(*_GLOW_INSET))
        if self.rect.h < _ONE_LINE_BELOW_HEIGHT:
            self._draw_in_one_line(canvas)
            return
        theme, lines = canvas.theme, self._lines()
        colors, words = (
            (theme.violet, theme.teal),
            BODY if self.rect.w > _NARROWEST_WITH_BODY else TICK,
        )
        head, *rows = self.rect.rows(_HEAD_HEIGHT, *[GROW] * len(lines))
        _, *cells = head.columns(_NAME, GROW, GROW, gap=SMALL_GAP)
        for cell, title, color in zip(cells, ("Training", "Held out"), colors, strict=True):
            canvas.label(title, cell, words, color, RIGHT)
        sizes = [size for size in _SIZES if size * _LEADING <= rows[0].h]
        for row, (name, *texts) in zip(rows, lines, strict=True):
            label, *cells = row.columns(_NAME, GROW, GROW, gap=SMALL_GAP)
            canvas.label(name, label.trim(right=-2 * SMALL_GAP), TICK, theme.muted)
            longest = max(*texts, "0.000", key=len)
            style = largest_fitting(longest, sizes, cells[0].w - SMALL_GAP, font="mono")
            for cell, text, color in zip(cells, texts, colors, strict=True):
                canvas.label(text, cell, style, color, RIGHT)

    def _draw_in_one_line(self, canvas: Canvas) -> None:
        theme, run = canvas.theme, self._context.run
        (_, loss, held_loss), (_, score, held_score), *_ = self._lines()
        names = (
            ("Train error", "Held error")
            if run.data.task.is_number
            else ("Train correct", "Held correct")
        )
        figures: list[tuple[str, str, Color]] = [
            ("Epoch", f"{run.epoch:,}", theme.gold),
            ("Training loss", loss, theme.violet),
            ("Held-out loss", held_loss, theme.teal),
            (names[0], score, theme.violet),
            (names[1], held_score, theme.teal),
        ]
        if not run.data.held.any():
            figures = [each for each in figures if each[2] is not theme.teal]
        while len(figures) > max(1, self.rect.w // _FIGURE_WIDTH):
            del figures[1]  # the epoch stays, and the held-out score is the last to go
        widths = [Grow(max(text_width(name, TICK), _LEAST_FIGURE_WIDTH)) for name, *_ in figures]
        cells = self.rect.columns(*widths, gap=TINY_GAP)
        for cell, (name, text, color) in zip(cells, figures, strict=True):
            label, value = cell.rows(_HEAD_HEIGHT - 2, GROW)
            canvas.label(name, label, TICK, theme.muted)
            canvas.label(
                text, value, largest_fitting(text, _SMALL_SIZES, cell.w, font="mono"), color
            )
