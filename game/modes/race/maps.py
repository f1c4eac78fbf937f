"""A map for each runner, or all their boundaries over their mean forecast."""

import math

from game.data.dataset import Dataset
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.theme import BODY, CAPTION_HEIGHT, MEDIUM_GAP, SMALL_GAP, STRONG, TICK
from game.experiment.line_ups import MOST
from game.experiment.race import OPINIONS, RaceSetup
from game.modes.race.opinions import Opinions
from game.modes.race.race_panel import RacePanel, draw_bib
from game.panels.context import Context
from game.views.data_map import DataMap
from game.views.graticule import axes_caption, draw_graticule
from game.views.legend import draw_short_legend
from game.views.snapshot import Snapshot
from game.widgets.figures import percent

_CAPTION_HEIGHT = 34
_TURNS = 3  # on software GL, a moving map is worked out every so many frames
_MAP_DETAIL, _MOST_ROWS, _SMALLEST_MAP, _NOTICE_INSET = 0.25, 200, 10, 12
_BIB_CENTRE, _NAME_INDENT, _CAPTION_RISE, _NAME_SLACK = 12, 28, 18, 16
_NARROWEST_WITH_AGREEMENT, _NARROWEST_WITH_BOLD_NAME = 350, 170


class RaceMaps(RacePanel):
    title = "Runners"

    def __init__(self, context: Context, setup: RaceSetup) -> None:
        super().__init__(context, "map", setup)
        self._skies = [DataMap(_MAP_DETAIL) for _ in range(MOST)]
        self._few: Memo[Dataset] = Memo()
        self._opinions = Opinions()
        self._turn = 0

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        agreed, schema = self._opinions.agreement(), self.context.run.data.schema
        if not self.setup.opinions:
            draw_short_legend(canvas, rect, schema)
        elif agreed is not None and rect.w > _NARROWEST_WITH_AGREEMENT:
            words = f"All {OPINIONS} agree on {percent(agreed)} of the picture"
            canvas.label(words, rect, BODY, canvas.theme.muted, RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        race, data, view = self.race, self.context.run.data, self.context.selection.slice
        if self.setup.opinions:
            rect = rect if view.is_curve else rect.square()
            self._opinions.draw(canvas, rect, race, view)
            draw_graticule(canvas, rect, view)
            self._skies[0].draw_rows(canvas, rect, view, data)
            return
        few = self._few.get(data, lambda: data.thinned(_MOST_ROWS))
        if not view.is_whole_map:
            rect, foot = rect.rows(GROW, CAPTION_HEIGHT)
            canvas.label(axes_caption(view, foot.w), foot, TICK, canvas.theme.muted, CENTRE)
        count = len(race.runners)
        spare_across, spare_down = 2 * SMALL_GAP, _CAPTION_HEIGHT + MEDIUM_GAP

        def side_with(columns: int) -> float:
            rows = math.ceil(count / columns)
            return min(rect.w / columns - spare_across, rect.h / rows - spare_down)

        columns = max(range(1, count + 1), key=side_with)
        side, rows = max(_SMALLEST_MAP, side_with(columns)), math.ceil(count / columns)
        block = rect.centred(columns * (side + spare_across), rows * (side + spare_down))
        cells = block.grid(columns, rows)
        in_turns = race.playing and canvas.gpu.is_software and not canvas.frame.still
        self._turn += 1
        for runner, sky, cell in zip(race.runners, self._skies, cells, strict=False):
            run, box = runner.run, Rect(cell.x + SMALL_GAP, cell.y + _CAPTION_HEIGHT, side, side)
            draw_bib(canvas, box.x + _BIB_CENTRE, box.y - _CAPTION_RISE, race, runner)
            style = STRONG if side > _NARROWEST_WITH_BOLD_NAME else TICK
            if text_width(runner.name, style) < side - _NAME_SLACK:  # or else the number has to do
                canvas.text(runner.name, box.x + _NAME_INDENT, box.y - _CAPTION_RISE, style)
            can_wait = in_turns and (self._turn + runner.number) % _TURNS > 0
            strength = float(not race.is_out(runner))
            sky.draw_forecast(canvas, box, Snapshot.of(run, view=view), strength, can_wait)
            if race.is_out(runner):
                words = f"Out: diverged after epoch {run.end:,}"
                inner = box.inset(_NOTICE_INSET)
                canvas.paragraph(words, inner, BODY, canvas.theme.orange, CENTRE, middle=True)
            else:
                sky.draw_rows(canvas, box, view, few)
