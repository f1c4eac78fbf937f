"""A race's losses: one chart, and one terrain."""

import numpy as np

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_height
from game.engine.geometry import GROW, Rect
from game.engine.theme import BODY, TICK, faded
from game.experiment.playback import is_many_pictures
from game.experiment.race import RaceSetup
from game.modes.race.race_panel import RacePanel, runner_color
from game.net.losses import LOSSES
from game.panels.context import Context
from game.views.loss_chart import Curve, LossChart
from game.views.relief import Relief
from game.views.terrain import TerrainView

_BLOWN_UP = 4  # times the starting loss: one runaway must not flatten the other curves
_CURVE_POINTS, _OPINION_POINTS, _OPINION_OPACITY = 1000, 60, 0.6
_NUMBER_OFFSET, _NUMBER_SPACING, _NUMBER_HEADROOM = 11, 15, 26
_NARROWEST_WITH_LOSS_NAME, _CHART_OVERHANG = 270, 10
_STEMS = (
    "The ground is one slice of the weights. Runners beside it hang on stems, at their true loss."
)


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
        """Writes each runner's number at the end of its curve, where there is room."""
        race, axes = self._panel.race, self.axes
        x = axes.x(min(race.end, axes.right)) + _NUMBER_OFFSET
        taken: list[float] = []
        for runner, curve in zip(race.runners, curves, strict=True):
            y = axes.y(float(self.heights(curve.losses[-1:])[0]))
            clear = all(abs(y - other) > _NUMBER_SPACING for other in taken)
            if clear and not np.isnan(y) and y > axes.rect.y + _NUMBER_HEADROOM:
                y = min(y, axes.rect.bottom - 2)
                canvas.text(str(runner.number), x, y, TICK, curve.color)
                taken.append(y)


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
            view, caption = rect.rows(GROW, text_height(_STEMS, TICK, rect.w))
            self._view.dots = [
                (runner.number, runner_color(canvas.theme, race, runner)) for runner in runners
            ]
            self.show(self._view, canvas, view)
            canvas.paragraph(_STEMS, caption, TICK, canvas.theme.muted, CENTRE)
