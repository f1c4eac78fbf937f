"""A map for each runner, or all their boundaries over their mean forecast."""

import numpy as np

from game.data.dataset import Dataset
from game.data.map import map_grid
from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.engine.motion import Memo, Rest
from game.engine.theme import BODY, STRONG, TICK, faded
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

_SAMPLES, _SAMPLES_AT_REST, _CAPTION = 56, 140, 34


class RaceMaps(RacePanel):
    title = "Runners"

    def __init__(self, context: Context, setup: RaceSetup) -> None:
        super().__init__(context, "map", setup)
        self._skies = [DataMap(1 / 4) for _ in range(MOST)]
        self._few: Memo[Dataset] = Memo()
        self._grid: Memo[Stages] = Memo()
        self._chances = np.full((OPINIONS, _SAMPLES**2), 0.5)
        self._lines = [b""] * OPINIONS
        self._seen: list[object] = [None] * OPINIONS
        self._mean, self._turn = Sheet(1, "f4"), 0
        self._layout: object = None
        self._rest = Rest()

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if self.setup.opinions and rect.w > 330:
            calls = self._chances >= self.context.run.threshold
            agreed = percent(float((calls == calls[0]).all(axis=0).mean()))
            canvas.label(
                f"All {OPINIONS} agree on {agreed} of the map",
                rect,
                BODY,
                canvas.theme.muted,
                RIGHT,
            )

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if self.setup.opinions:
            self._draw_opinions(canvas, rect.square())
            return
        race, reports = self.race, self.context.run.data
        few, count = self._few.get(reports, lambda: reports.thinned(200)), len(race.runners)

        def side_with(columns: int) -> float:
            return min(rect.w / columns - 12, rect.h / -(-count // columns) - _CAPTION - 8)

        columns = max(range(1, count + 1), key=side_with)
        side, rows = max(10, side_with(columns)), -(-count // columns)
        cells = rect.centred(columns * (side + 12), rows * (side + _CAPTION + 8)).grid(
            columns, rows
        )
        for runner, sky, cell in zip(race.runners, self._skies, cells, strict=False):
            run, box = runner.run, Rect(cell.x + 6, cell.y + _CAPTION, side, side)
            draw_bib(canvas, box.x + 12, box.y - 18, race, runner)
            style = STRONG if side > 170 else TICK
            if text_width(runner.name, style) < side - 16:  # or else the number has to do
                canvas.text(runner.name, box.x + 28, box.y - 18, style)
            sky.draw_forecast(canvas, box, Snapshot.of(run), 0.0 if race.is_out(runner) else 1.0)
            if race.is_out(runner):
                words = f"Out: diverged after epoch {run.end:,}"
                canvas.paragraph(
                    words, box.inset(12), BODY, canvas.theme.orange, CENTRE, middle=True
                )
            else:
                sky.draw_reports(canvas, box, few)

    def _draw_opinions(self, canvas: Canvas, rect: Rect) -> None:
        """The nets take turns to refresh, a few each frame."""
        race, settings, theme = self.race, self.context.settings, canvas.theme
        small = sum(self.context.run.net.widths) < 40
        resting = self._rest.reached((race, race.epoch), canvas) and small
        side = _SAMPLES_AT_REST if resting else _SAMPLES
        grid = self._grid.get(
            (settings.features, side),
            lambda: Stages(map_grid(side), settings.features),
        )
        if self._chances.shape[1] != side**2:
            self._chances = np.empty((OPINIONS, side**2))
        layout = (race, rect, theme, side)
        turns = 4 if small else 2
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
                self._lines[index] = meshes.strokes(
                    map_axes(rect).places(segments), 1.5, faded(theme.text, 0.6)
                )
        if any(
            seen != (r.run.version, layout)
            for seen, r in zip(self._seen, race.runners, strict=True)
        ):
            canvas.again()
        mean = self._chances.mean(axis=0).clip(1e-6, 1 - 1e-6).reshape(side, -1)
        shade_scores(canvas, rect, self._mean.upload(canvas.gpu, np.log(mean / (1 - mean))), None)
        canvas.add("stroke", b"".join(self._lines))
        draw_graticule(canvas, rect, self.context.run.data.schema)
        self._skies[0].draw_reports(canvas, rect, self.context.run.data)
