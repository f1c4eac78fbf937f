"""A pad, and what each runner makes of the picture on it."""

import math

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.theme import BODY, CONTROL, GAP, MEDIUM_GAP, SMALL_GAP, THIN_LINE, TINY_GAP
from game.experiment.measures import answers_of
from game.experiment.race import OPINIONS, RaceSetup, Runner
from game.experiment.stages import Stages
from game.modes.race.race_panel import RacePanel, draw_bib
from game.panels.context import Context
from game.panels.pictures.surface import Surface
from game.views import Array
from game.views.pictures.bars import draw_answer, draw_bars
from game.views.pictures.sheet import PictureSheet, against_the_strongest
from game.widgets.button import action_button, show_row

_PAD_SHARE, _TALLEST_ROW, _LOWEST_ROW, _BIB_WIDTH, _BIB_CENTRE = 0.36, 124, 40, 32, 13
_NAME_HEIGHT, _ANSWER_WIDTH, _BARS_WIDTH, _MOST_TILES, _NAMED_FROM_HEIGHT = 24, 150, 130, 8, 64


class RunnersAnswers(RacePanel):
    title = "Runners"

    def __init__(self, context: Context, setup: RaceSetup) -> None:
        super().__init__(context, "map", setup)
        self._surface = Surface(context, explains=False)
        self._sheets = [PictureSheet() for _ in range(OPINIONS)]
        self._scores = [Memo[Stages]() for _ in range(OPINIONS)]
        self._buttons = [
            action_button(context.actions, "pad.clear", "Clear"),
            action_button(context.actions, "pad.previous", icon="left"),
            action_button(context.actions, "pad.next", icon="right"),
        ]

    def _stages(self, runner: Runner) -> Stages | None:
        pad, run = self.context.selection.pad, runner.run
        if (pixels := pad.pixels) is None:
            return None
        return self._scores[runner.number - 1].get(
            (run.version, pad.version), lambda: Stages(pixels[None], run.data.task).send(run.net)
        )

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        side = min(rect.w * _PAD_SHARE, rect.h - CONTROL - MEDIUM_GAP)
        left, right = rect.columns(side, GROW, gap=GAP)
        pad, buttons = left.centred(side, side + MEDIUM_GAP + CONTROL).rows(
            side, GROW, gap=MEDIUM_GAP
        )
        self.show(self._surface, canvas, pad)
        if not self.bare:
            show_row(self, canvas, buttons, self._buttons, gap=SMALL_GAP)
        runners = self.race.runners
        columns = math.ceil(len(runners) / max(1, right.h // _LOWEST_ROW))
        rows = math.ceil(len(runners) / columns)
        cells = right.centred(right.w, rows * _TALLEST_ROW).grid(columns, rows, SMALL_GAP)
        for runner, cell in zip(runners, cells, strict=False):
            canvas.outline(cell, canvas.theme.control, width=THIN_LINE)
            self._draw_runner(canvas, cell.inset(SMALL_GAP, TINY_GAP), runner)

    def _draw_runner(self, canvas: Canvas, rect: Rect, runner: Runner) -> None:
        run, theme, stages = runner.run, canvas.theme, self._stages(runner)
        if rect.h > _NAMED_FROM_HEIGHT:
            name, rect = rect.rows(_NAME_HEIGHT, GROW, gap=TINY_GAP)
            draw_bib(canvas, name.x + _BIB_CENTRE, name.cy, self.race, runner)
            canvas.label(runner.name, name.trim(left=_BIB_WIDTH))
        else:
            draw_bib(canvas, rect.x + _BIB_CENTRE, rect.cy, self.race, runner)
            rect = rect.trim(left=_BIB_WIDTH)
        if rect.w < _ANSWER_WIDTH / 1.5:
            answer, tiles = rect, rect._replace(w=0)
        else:
            answer, tiles = rect.columns(min(_ANSWER_WIDTH, rect.w), GROW, gap=SMALL_GAP)
        if self.race.is_out(runner):
            canvas.label("out", answer, BODY, theme.orange)
        elif stages is None:
            canvas.label("–", answer, BODY, theme.muted)
        else:
            said = int(answers_of(run.data.task, stages.scores, run.threshold)[0])
            draw_answer(canvas, answer, run.data.schema, said, stages.outputs[0])
        if tiles.w > _BARS_WIDTH + tiles.h:
            bars, tiles = tiles.columns(_BARS_WIDTH, GROW, gap=GAP)
            draw_bars(canvas, bars, run.data.schema, None if stages is None else stages.outputs[0])
        side = min(tiles.h, _TALLEST_ROW / 2)
        count = int(min(_MOST_TILES, run.net.widths[1], tiles.w // (side + TINY_GAP)))

        def weights() -> Array:
            return against_the_strongest(run.net.layers[0].W[:count])

        cells = [
            Rect(tiles.x + n * (side + TINY_GAP), tiles.cy - side / 2, side, side)
            for n in range(count)
        ]
        self._sheets[runner.number - 1].draw(canvas, run.version, weights, cells, theme.blue_tile)
