"""A map for each runner, or all their boundaries over their mean forecast."""

import math

import numpy as np

from game.data.dataset import Dataset
from game.data.map import map_grid
from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.engine.motion import Memo, Rest
from game.engine.theme import BODY, MEDIUM_GAP, SMALL_GAP, STRONG, TICK, faded
from game.experiment.line_ups import MOST
from game.experiment.measures import chance_of, log_odds_at
from game.experiment.race import OPINIONS, RaceSetup
from game.experiment.stages import Stages
from game.modes.race.race_panel import RacePanel, draw_bib
from game.panels.context import Context
from game.views.boundary import boundary_segments
from game.views.data_map import DataMap, draw_graticule, map_axes
from game.views.score_field import shade_scores
from game.views.snapshot import Snapshot
from game.widgets.figures import percent

_SAMPLES, _SAMPLES_AT_REST, _CAPTION_HEIGHT = 56, 140, 34
_MAP_DETAIL, _MOST_REPORTS, _SMALLEST_MAP, _NOTICE_INSET = 0.25, 200, 10, 12
_BIB_CENTRE, _NAME_INDENT, _CAPTION_RISE, _NAME_SLACK = 12, 28, 18, 16
_NARROWEST_WITH_AGREEMENT, _NARROWEST_WITH_BOLD_NAME = 330, 170
_SMALL_NET_NEURONS, _SMALL_NETS_A_FRAME, _LARGE_NETS_A_FRAME = 40, 4, 2
_BOUNDARY_WIDTH, _BOUNDARY_OPACITY, _LEAST_CHANCE = 1.5, 0.6, 1e-6


class RaceMaps(RacePanel):
    title = "Runners"

    def __init__(self, context: Context, setup: RaceSetup) -> None:
        super().__init__(context, "map", setup)
        self._skies = [DataMap(_MAP_DETAIL) for _ in range(MOST)]
        self._few: Memo[Dataset] = Memo()
        self._grid: Memo[Stages] = Memo()
        self._chances = np.full((OPINIONS, _SAMPLES**2), 0.5)
        self._lines = [b""] * OPINIONS
        self._seen: list[object] = [None] * OPINIONS
        self._mean, self._turn = Sheet(1, "f4"), 0
        self._layout: object = None
        self._rest = Rest()

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if self.setup.opinions and rect.w > _NARROWEST_WITH_AGREEMENT:
            calls = self._chances >= self.context.run.threshold
            agreed = percent(float((calls == calls[0]).all(axis=0).mean()))
            words = f"All {OPINIONS} agree on {agreed} of the map"
            canvas.label(words, rect, BODY, canvas.theme.muted, RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if self.setup.opinions:
            self._draw_opinions(canvas, rect.square())
            return
        race, reports = self.race, self.context.run.data
        few = self._few.get(reports, lambda: reports.thinned(_MOST_REPORTS))
        count = len(race.runners)
        spare_across, spare_down = 2 * SMALL_GAP, _CAPTION_HEIGHT + MEDIUM_GAP

        def side_with(columns: int) -> float:
            rows = math.ceil(count / columns)
            return min(rect.w / columns - spare_across, rect.h / rows - spare_down)

        columns = max(range(1, count + 1), key=side_with)
        side, rows = max(_SMALLEST_MAP, side_with(columns)), math.ceil(count / columns)
        block = rect.centred(columns * (side + spare_across), rows * (side + spare_down))
        cells = block.grid(columns, rows)
        for runner, sky, cell in zip(race.runners, self._skies, cells, strict=False):
            run, box = runner.run, Rect(cell.x + SMALL_GAP, cell.y + _CAPTION_HEIGHT, side, side)
            draw_bib(canvas, box.x + _BIB_CENTRE, box.y - _CAPTION_RISE, race, runner)
            style = STRONG if side > _NARROWEST_WITH_BOLD_NAME else TICK
            if text_width(runner.name, style) < side - _NAME_SLACK:  # or else the number has to do
                canvas.text(runner.name, box.x + _NAME_INDENT, box.y - _CAPTION_RISE, style)
            sky.draw_forecast(canvas, box, Snapshot.of(run), 0.0 if race.is_out(runner) else 1.0)
            if race.is_out(runner):
                words = f"Out: diverged after epoch {run.end:,}"
                inner = box.inset(_NOTICE_INSET)
                canvas.paragraph(words, inner, BODY, canvas.theme.orange, CENTRE, middle=True)
            else:
                sky.draw_reports(canvas, box, few)

    def _draw_opinions(self, canvas: Canvas, rect: Rect) -> None:
        """Draws every boundary over the mean forecast. The nets refresh in turn, a few a frame."""
        race, settings, theme = self.race, self.context.settings, canvas.theme
        small = sum(self.context.run.net.widths) < _SMALL_NET_NEURONS
        resting = self._rest.reached((race, race.epoch), canvas) and small
        side = _SAMPLES_AT_REST if resting else _SAMPLES
        grid = self._grid.get(
            (settings.features, side), lambda: Stages(map_grid(side), settings.features)
        )
        if self._chances.shape[1] != side**2:
            self._chances = np.empty((OPINIONS, side**2))
        layout = (race, rect, theme, side)
        turns = _SMALL_NETS_A_FRAME if small else _LARGE_NETS_A_FRAME
        if canvas.frame.still or layout != self._layout:
            turns = OPINIONS
        self._layout = layout
        for _ in range(turns):
            index = self._turn = (self._turn + 1) % OPINIONS
            run = race.runners[index].run
            if self._seen[index] != (run.version, layout):
                self._seen[index], scores = (run.version, layout), grid.send(run.net).log_odds
                self._chances[index] = chance_of(scores)
                segments = boundary_segments(scores.reshape(side, -1), log_odds_at(run.threshold))
                places, ink = map_axes(rect).places(segments), faded(theme.text, _BOUNDARY_OPACITY)
                self._lines[index] = meshes.strokes(places, _BOUNDARY_WIDTH, ink)
        if self._seen != [(runner.run.version, layout) for runner in race.runners]:
            canvas.again()
        mean = self._chances.mean(axis=0).clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE).reshape(side, -1)
        shade_scores(canvas, rect, self._mean.upload(canvas.gpu, np.log(mean / (1 - mean))), None)
        canvas.add("stroke", b"".join(self._lines))
        draw_graticule(canvas, rect, self.context.run.data.schema)
        self._skies[0].draw_reports(canvas, rect, self.context.run.data)
