"""Second opinions: every net's boundary or curve, over their mean forecast."""

import numpy as np

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.motion import Memo, Rest
from game.engine.theme import MAP_RADIUS, faded
from game.experiment.measures import answers_of
from game.experiment.race import OPINIONS, Race
from game.experiment.run import Run
from game.experiment.slicing import Slice
from game.experiment.stages import Stages
from game.views.boundary import borders_of
from game.views.curve import CURVE_SAMPLES, forecast_lines
from game.views.graticule import map_axes
from game.views.shading import FieldSheet, field_of, shade_forecast

_SAMPLES, _SAMPLES_AT_REST = 56, 140
_SMALL_NET_NEURONS, _SMALL_NETS_A_FRAME, _LARGE_NETS_A_FRAME = 40, 4, 2
_LINE_WIDTH, _LINE_OPACITY, _CURVE_OPACITY, _LEAST_CHANCE = 1.5, 0.6, 0.35, 1e-6


class Opinions:
    """The nets refresh in turn, a few a frame."""

    def __init__(self) -> None:
        self._grid: Memo[Stages] = Memo()
        self._outputs = self._answers = np.zeros((OPINIONS, 0))  # [net, place, …]
        self._lines = [b""] * OPINIONS
        self._seen: list[object] = [None] * OPINIONS
        self._mean, self._turn = FieldSheet(), 0
        self._layout: object = None
        self._rest = Rest()

    def agreement(self) -> float | None:
        """The share of the picture on which all give the same class."""
        if not self._answers.size:
            return None
        return float((self._answers == self._answers[0]).all(axis=0).mean())

    def draw(self, canvas: Canvas, rect: Rect, race: Race, view: Slice) -> None:
        small = sum(race.runners[0].run.net.widths) < _SMALL_NET_NEURONS
        resting = self._rest.reached((race, race.epoch), canvas) and small
        side = CURVE_SAMPLES if view.is_curve else _SAMPLES_AT_REST if resting else _SAMPLES
        grid = self._grid.get((view, side), lambda: view.stages(side))
        task, layout = view.schema.task, (race, rect, canvas.theme, side, view)
        turns = _SMALL_NETS_A_FRAME if small else _LARGE_NETS_A_FRAME
        if layout != self._layout:
            self._outputs = np.empty((OPINIONS, len(grid), len(task.classes) or 1))
            self._answers = np.empty((OPINIONS, 0 if task.is_number else len(grid)))
            self._layout, self._seen, turns = layout, [None] * OPINIONS, OPINIONS
        for _ in range(OPINIONS if canvas.frame.still else turns):
            index = self._turn = (self._turn + 1) % OPINIONS
            run = race.runners[index].run
            if self._seen[index] != run.version:
                self._seen[index], self._outputs[index] = run.version, grid.send(run.net).outputs
                if task.classes:
                    self._answers[index] = answers_of(task, grid.scores, run.threshold)
                self._lines[index] = _lines_of(canvas, rect, view, run, grid)
        if self._seen != [runner.run.version for runner in race.runners]:
            canvas.again()
        self._draw_mean(canvas, rect, view, side)
        with canvas.clipped(rect):
            canvas.add("stroke", b"".join(self._lines))

    def _draw_mean(self, canvas: Canvas, rect: Rect, view: Slice, side: int) -> None:
        if view.is_curve:
            canvas.card(rect, canvas.theme.ground, MAP_RADIUS)
            return
        task, mean = view.schema.task, self._outputs.mean(axis=0)
        scores = task.target.unlimited(mean) if task.is_number else np.log(mean + _LEAST_CHANCE)
        field = self._mean.upload(canvas, field_of(task, scores).reshape(side, side, -1))
        shade_forecast(canvas, rect, field, view.schema, None)


def _lines_of(canvas: Canvas, rect: Rect, view: Slice, run: Run, grid: Stages) -> bytes:
    if view.is_curve:
        return forecast_lines(canvas.theme, rect, view, grid.outputs, _CURVE_OPACITY)
    segments = borders_of(view.schema.task, grid.scores, run.threshold)
    ink = faded(canvas.theme.text, _LINE_OPACITY)
    return meshes.strokes(map_axes(rect).places(segments), _LINE_WIDTH, ink)
