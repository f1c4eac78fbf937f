"""A race's losses: one chart, and one terrain."""

import numpy as np

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.theme import BODY, TICK, faded
from game.experiment.race import RaceSetup
from game.modes.race.race_panel import RacePanel, runner_color
from game.net.losses import LOSSES
from game.panels.context import Context
from game.views.loss_chart import Curve, LossChart
from game.views.relief import Relief
from game.views.terrain import TerrainView

_BLOWN_UP = 4  # times the starting loss: one runaway must not flatten the other curves


class _Chart(LossChart):
    def __init__(self, panel: RacePanel) -> None:
        super().__init__("race.chart")
        self._panel = panel

    def seek(self, epoch: int) -> None:
        self._panel.race.seek(epoch)

    def draw(self, canvas: Canvas) -> None:
        race, many = self._panel.race, self._panel.setup.opinions
        epochs = np.arange(0, race.end + 1, race.end // (60 if many else 1000) + 1)
        curves = [
            Curve(
                "" if many else f"{r.number}:",
                r.losses[epochs],
                faded(runner_color(canvas.theme, race, r), 0.6 if many else 1),
            )
            for r in race.runners
        ]
        self.ceiling = _BLOWN_UP * max(runner.losses[0] for runner in race.runners)
        self.plot(canvas, (race, len(epochs)), epochs, curves, race.epoch, race.end)
        taken: list[float] = []
        for runner, curve in zip(
            [] if many or not race.end else race.runners, curves, strict=False
        ):
            y = self.axes.y(float(self.heights(curve.losses[-1:])[0]))
            if (
                not np.isnan(y)
                and y > self.axes.rect.y + 26
                and all(abs(y - other) > 15 for other in taken)
            ):
                canvas.text(
                    str(runner.number),
                    self.axes.x(min(race.end, self.axes.right)) + 11,
                    min(y, self.axes.rect.bottom - 2),
                    TICK,
                    curve.color,
                )
                taken.append(min(y, self.axes.rect.bottom - 2))


class RaceChart(RacePanel):
    title = "Training loss"

    def __init__(self, context: Context, setup: RaceSetup) -> None:
        super().__init__(context, "timeline", setup)
        self._chart = _Chart(self)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        race = self.race
        name = LOSSES[race.runners[0].run.settings.loss].name
        words = "all measured by cross-entropy" if race.mixed_losses else name
        if rect.w > 270:
            canvas.label(words, rect, BODY, canvas.theme.muted, RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        self.show(self._chart, canvas, rect.trim(bottom=-10))


class RaceTerrain(RacePanel):
    title = "Shared terrain"

    def __init__(self, context: Context, setup: RaceSetup) -> None:
        super().__init__(context, "loss3d", setup)
        self.relief = Relief()
        self.relief.surveyor.principal = True
        self._view = TerrainView("loss3d.view", self.relief)
        self._view.tip = (
            "A slice through all the paths. Each dot is at its true loss, on a stem from the slice."
        )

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
        self.relief.update(canvas, [runner.run for runner in runners])
        if self.relief.survey:
            view, caption = rect.rows(GROW, 22)
            self._view.dots = [
                (runner.number, runner_color(canvas.theme, race, runner)) for runner in runners
            ]
            self.show(self._view, canvas, view)
            canvas.label(
                self.relief.caption(race.epoch > 0), caption, TICK, canvas.theme.muted, CENTRE
            )
