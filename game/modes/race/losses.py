"""A race's losses: one chart, and one terrain."""

import numpy as np

from game.engine.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.engine.fonts import text_height
from game.engine.geometry import GROW, Rect
from game.engine.theme import BODY, GAP, SMALL_GAP, TICK, faded
from game.experiment.playback import is_many_pictures
from game.experiment.race import RaceSetup, Runner
from game.modes.race.race_panel import RacePanel, draw_bib, runner_color
from game.net.losses import LOSSES
from game.panels.context import Context
from game.views.loss_chart import Curve, LossChart
from game.views.relief import Relief
from game.views.terrain import TerrainView
from game.widgets.orbit import Camera

_BLOWN_UP = 4  # times the starting loss: one runaway must not flatten the other curves
_CURVE_POINTS, _OPINION_POINTS, _OPINION_OPACITY = 1000, 60, 0.6
_NUMBER_OFFSET, _NUMBER_SPACING, _NUMBER_HEADROOM = 11, 17, 26
_NARROWEST_WITH_LOSS_NAME, _CHART_OVERHANG = 270, 10
_CAPTION = "The ground is one slice of the weights. Runners are at their true loss, on it or off."
_KEY_WIDTH, _KEY_ROW, _KEY_FROM_ASPECT = 220, 34, 2
_STRETCH, _OVERSHOOT = 1.7, 0.12  # to fill a view that is low and wide


class _Chart(LossChart):
    def __init__(self, panel: RacePanel) -> None:
        super().__init__("race.chart")
        self._panel = panel

    def seek(self, epoch: int) -> None:
        self._panel.race.seek(epoch)

    def draw(self, canvas: Canvas) -> None:
        race, many = self._panel.race, self._panel.setup.opinions
        points = _OPINION_POINTS if many else _CURVE_POINTS
        epochs = np.arange(0, race.end + 1, race.end // points + 1)
        curves = []
        for runner in race.runners:
            color = faded(runner_color(canvas.theme, race, runner), _OPINION_OPACITY if many else 1)
            curves.append(Curve("" if many else f"{runner.number}:", runner.losses[epochs], color))
        self.ceiling = _BLOWN_UP * max(runner.losses[0] for runner in race.runners)
        self.is_steep = is_many_pictures(race.runners[0].run.data)
        self.plot(canvas, (race, len(epochs)), epochs, curves, race.epoch, race.end)
        if race.end and not many:
            self._draw_numbers(canvas, curves)

    def _draw_numbers(self, canvas: Canvas, curves: list[Curve]) -> None:
        """Writes each runner's number at the end of its curve. Those that tie are stacked."""
        race, axes = self._panel.race, self.axes
        x = axes.x(min(race.end, axes.right)) + _NUMBER_OFFSET
        ends = [axes.y(float(self.heights(curve.losses[-1:])[0])) for curve in curves]
        lowest_first = sorted(np.flatnonzero(~np.isnan(ends)), key=lambda n: -ends[n])
        free, top = axes.rect.bottom - 2, axes.rect.y + _NUMBER_HEADROOM
        for place, index in enumerate(lowest_first, 1):
            room_for_the_rest = top + _NUMBER_SPACING * (len(lowest_first) - place)
            y = min(free, max(ends[index], room_for_the_rest))
            if y >= top:
                canvas.text(str(race.runners[index].number), x, y, TICK, curves[index].color)
                free = y - _NUMBER_SPACING


class RaceChart(RacePanel):
    title = "Training loss"

    def __init__(self, context: Context, setup: RaceSetup) -> None:
        super().__init__(context, "timeline", setup)
        self._chart = _Chart(self)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        race = self.race
        name = LOSSES[race.runners[0].run.settings.loss].name
        common = LOSSES[self.context.run.data.task.losses[0]].name
        words = f"all measured by {common}" if race.mixed_losses else name
        if rect.w > _NARROWEST_WITH_LOSS_NAME:
            canvas.label(words, rect, BODY, canvas.theme.muted, RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        self.show(self._chart, canvas, rect.trim(bottom=-_CHART_OVERHANG))


class RaceTerrain(RacePanel):
    title = "Shared terrain"

    def __init__(self, context: Context, setup: RaceSetup) -> None:
        super().__init__(context, "loss3d", setup)
        self.relief = Relief()
        self._view = TerrainView("loss3d.view", self.relief)
        self._view.camera = Camera(stretch=_STRETCH)
        self._view.tip = "Drag to orbit, and scroll to zoom."

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        race = self.race
        runners = [runner for runner in race.runners if not runner.run.diverged]
        if not race.shares_terrain or not runners:
            words = (
                "These runners differ in shape, activation or loss, so each has a terrain of its"
                " own."
            )
            self.draw_notice(canvas, rect, words if runners else "Every runner has diverged.")
            return
        self.relief.update(canvas, [runner.run for runner in runners], "principal")
        if self.relief.survey:
            is_wide = rect.w > _KEY_FROM_ASPECT * rect.h
            if is_wide:
                view, key = rect.columns(GROW, _KEY_WIDTH, gap=GAP)
                key, caption = key.rows(GROW, text_height(_CAPTION, TICK, key.w))
                self._draw_key(canvas, key, runners)
            else:
                view, caption = rect.rows(GROW, text_height(_CAPTION, TICK, rect.w))
            self._view.overshoot = _OVERSHOOT if is_wide else 0
            self._view.dots = [
                (runner.number, runner_color(canvas.theme, race, runner)) for runner in runners
            ]
            self.show(self._view, canvas, view)
            align = LEFT if is_wide else CENTRE
            canvas.paragraph(_CAPTION, caption, TICK, canvas.theme.muted, align)

    def _draw_key(self, canvas: Canvas, rect: Rect, runners: list[Runner]) -> None:
        if self.setup.opinions or len(runners) * _KEY_ROW > rect.h:
            return
        for place, runner in enumerate(runners):
            row = rect._replace(h=_KEY_ROW).moved(0, place * _KEY_ROW)
            bib, name = row.columns(_KEY_ROW, GROW, gap=SMALL_GAP)
            draw_bib(canvas, bib.cx, bib.cy, self.race, runner)
            canvas.label(runner.name, name, BODY)
