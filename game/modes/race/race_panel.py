"""What the panels of a race share."""

from game.engine.canvas import CENTRE, Canvas
from game.engine.theme import TICK, Color, Theme
from game.experiment.line_ups import MOST
from game.experiment.race import Race, RaceSetup, Runner
from game.panels.context import Context
from game.panels.panel import Panel

_BIB_RADIUS = 12.5


def runner_color(theme: Theme, race: Race, runner: Runner) -> Color:
    return theme.violet if len(race.runners) > MOST else theme.series[runner.number - 1]


def draw_bib(canvas: Canvas, x: float, y: float, race: Race, runner: Runner) -> None:
    """Draws a runner's number on its colour, so that colour never stands alone."""
    canvas.dot(x, y, _BIB_RADIUS, runner_color(canvas.theme, race, runner))
    canvas.text(str(runner.number), x, y, TICK, canvas.theme.panel, CENTRE)


class RacePanel(Panel):
    def __init__(self, context: Context, panel_id: str, setup: RaceSetup) -> None:
        super().__init__(context, panel_id)
        self.setup = setup

    @property
    def race(self) -> Race:
        return self.setup.race_on(self.context.run)
