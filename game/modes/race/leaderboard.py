"""The runners in order, each with a way back into Train."""

from collections.abc import Callable

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import fits
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import BODY, SMALL_NUMBER, TICK
from game.experiment.line_ups import ingredient_for
from game.experiment.race import OPINIONS, RaceSetup, Runner
from game.experiment.run import divergence_reason
from game.modes.race.race_panel import RacePanel, draw_bib
from game.panels.context import Context
from game.widgets.button import Pressable
from game.widgets.figures import figure, percent
from game.widgets.scroll import Scroll

ROW_HEIGHT = 38
_WIDEST, _HEAD_HEIGHT, _FOOT_HEIGHT, _GLOW_REACH, _BIB_CENTRE = 760, 24, 20, 6, 13
_BIB_WIDTH, _EPOCHS_WIDTH, _LOSS_WIDTH, _CORRECT_WIDTH, _HELD_WIDTH = 32, 62, 72, 76, 76
_NARROWEST_WITH_LOSS, _NARROWEST_FULL_SIZE_NAME = 440, 140


def _columns(rect: Rect) -> tuple[Rect, ...]:
    loss = _LOSS_WIDTH if rect.w > _NARROWEST_WITH_LOSS else 0
    return rect.columns(_BIB_WIDTH, GROW, _EPOCHS_WIDTH, loss, _CORRECT_WIDTH, _HELD_WIDTH)


class _Row(Pressable):
    def __init__(self, board: Leaderboard, index: int, take: Callable[[Runner], object]) -> None:
        super().__init__(f"runner.{index + 1}", lambda: take(board.race.runners[index]))
        self._board, self._index = board, index

    def tooltip(self) -> str:
        race = self._board.race
        runner = race.runners[min(self._index, len(race.runners) - 1)]
        tip = "Click to take this run into Train."
        return f"{divergence_reason(runner.run.settings)} {tip}" if race.is_out(runner) else tip

    def draw(self, canvas: Canvas) -> None:
        race, theme = self._board.race, canvas.theme
        runner = race.runners[self._index]
        if not self.visible.h:
            return
        self.draw_glow(canvas, self.rect.inset(-_GLOW_REACH, 0))
        bib, name, *cells = _columns(self.rect)
        draw_bib(canvas, bib.x + _BIB_CENTRE, bib.cy, race, runner)
        canvas.label(runner.name, name, BODY if name.w > _NARROWEST_FULL_SIZE_NAME else TICK)
        if race.is_out(runner):
            rest = self.rect.trim(left=name.right - self.rect.x)
            canvas.label("out: steps overshot", rest, TICK, theme.orange, RIGHT)
            return
        reached, measures = runner.reached(self._board.setup.target), runner.run.measures
        texts = (
            ("–" if reached is None else f"{reached:,}", theme.gold),
            (figure(float(runner.losses[runner.run.epoch])), theme.violet),
            (percent(measures.training.quality), theme.text),
            (percent(measures.held.quality), theme.teal),
        )
        for cell, (text, color) in zip(cells, texts, strict=True):
            if cell.w:
                canvas.text(text, cell.right, cell.cy, SMALL_NUMBER, color, RIGHT)


class Leaderboard(RacePanel):
    title = "Leaderboard"

    def __init__(
        self, context: Context, setup: RaceSetup, take: Callable[[Runner], object]
    ) -> None:
        super().__init__(context, "board", setup)
        self._rows = [_Row(self, index, take) for index in range(OPINIONS)]
        self._scroll = Scroll("board.scroll", self._draw_rows)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        table = rect.centred(_WIDEST, rect.h)
        head, rows, foot = table.rows(_HEAD_HEIGHT, GROW, _FOOT_HEIGHT, gap=2)
        is_number, target = self.context.run.data.task.is_number, percent(self.setup.target)
        headings = ("epochs", "loss", "training", "held out")
        for cell, name in zip(_columns(head)[2:], headings, strict=True):
            if cell.w:
                canvas.label(name, cell, TICK, canvas.theme.muted, RIGHT)
        varied = ingredient_for(self.setup.ingredient, self.context.run.data.task).name.lower()
        over_names = _columns(head)[1]
        if not self.setup.opinions and fits(varied, TICK, over_names.w):
            canvas.label(varied, over_names, TICK, canvas.theme.muted)
        self.show(self._scroll, canvas, rows)
        words = f"Epochs to {target} correct. Click one to keep it."
        if is_number:
            words = f"Epochs to {target} explained. Click one to keep it."
        canvas.label(words, foot, TICK, canvas.theme.muted)

    def _draw_rows(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        ranking = self.race.ranking(self.setup.target)
        for place, runner in enumerate(ranking):
            row = Rect(rect.x, rect.y + place * ROW_HEIGHT, rect.w, ROW_HEIGHT)
            parent.show(self._rows[runner.number - 1], canvas, row)
        return len(ranking) * ROW_HEIGHT
