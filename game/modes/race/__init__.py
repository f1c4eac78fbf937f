"""Race: change one ingredient and see what it does."""

import time
from collections.abc import Callable

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect, clamp
from game.engine.retained import Retained
from game.engine.theme import BAR_PADDING, BODY, GAP, TRANSPORT_WIDTH
from game.errors import UserError
from game.experiment.race import Race, RaceSetup, Runner
from game.experiment.run import Run, divergence_reason
from game.modes.mode import TRAINING_SECONDS, Mode, bar_halves, is_portrait
from game.modes.race.leaderboard import ROW_HEIGHT, Leaderboard
from game.modes.race.line_up import LineUp
from game.modes.race.losses import RaceChart, RaceTerrain
from game.modes.race.maps import RaceMaps
from game.modes.race.picture_answers import RunnersAnswers
from game.panels.context import Context
from game.panels.transport import Transport

_WIDE_FROM, _LINE_UP_WIDTH, _NARROW_LINE_UP_WIDTH, _BAR_HEIGHT = 1200, 320, 290, 140
_CHART_HEIGHTS, _SIDE_WIDTHS = (170, 250), (410, 540)  # least and most
_CHART_SHARE, _SIDE_SHARE, _PORTRAIT_CHART_HEIGHT = 0.25, 0.34, 220
_STACKED_BELOW_WIDTH, _STACKED_SIDE_HEIGHT, _STACKED_SIDE_SHARE = 800, 370, 0.52
_TABBED_BELOW_HEIGHT, _BESIDE_CHART_BELOW_HEIGHT, _BOARD_HEIGHT_WITHOUT_ROWS = 520, 640, 120


class RaceMode(Mode):
    name, title, about = "race", "Race", "change one thing and compare"
    has_pad = True

    def __init__(self, context: Context, to_train: Callable[[], object]) -> None:
        super().__init__(context)
        self.setup = setup = RaceSetup(lambda run: context.workspace.leaving(run))
        self._to_train = to_train
        self.add_panels(
            RaceMaps(context, setup),
            Leaderboard(context, setup, self._take),
            RaceTerrain(context, setup),
            RaceChart(context, setup),
            LineUp(context, setup),
        )
        self.add_picture_panels(RunnersAnswers(context, setup))
        self._tabs = self.tab_buttons({"board": "Leaderboard", "loss3d": "Terrain"})
        self._line_up = Retained(self.panels["lineup"])
        self._transport = Transport(context.actions, "race.", lambda: self.race, "Race")

        def racing() -> bool:
            return context.run.can_train

        def switch_opinions() -> None:
            setup.opinions = not setup.opinions

        add = self.add_action
        add("race.play", "Race or pause", lambda: self.race.toggle(), "space", enabled=racing)
        add("race.back", "Back one epoch", self._back, "left", enabled=racing)
        add("race.forward", "On one epoch", self._forward, "right", enabled=racing)
        add("race.reset", "Back to the starting line", setup.start_again, "r")
        add("race.opinions", "Second opinions: 16 seeds at once", switch_opinions, "o")

    @property
    def race(self) -> Race:
        return self.setup.race_on(self.context.run)

    def _back(self) -> None:
        self.race.seek(self.race.epoch - 1)

    def _forward(self) -> None:
        self.race.pause()
        self.race.advance(1)

    def _take(self, runner: Runner) -> None:
        """Carries a runner's run over into Train."""
        self._to_train()
        self.context.workspace.replace(runner.run.carried_on(), "Runner taken from the race")

    def subject(self) -> Run:
        return self.race.ranking(self.setup.target)[0].run

    def check(self) -> None:
        if not self.context.run.can_train:
            raise UserError("A race needs training examples. Add some in Train.")

    def leave(self) -> None:
        self.setup.keep_leader()
        if self.context.run.can_train:
            self.race.pause()

    def pose(self, share: float | None, epoch: int) -> None:
        super().pose(share, epoch)
        self.race.advance(epoch - self.race.epoch)

    def tick(self, seconds: float) -> bool:
        if not self.context.run.can_train:
            self._to_train()
            return True
        race = self.race
        race.pace.suit(self.context.run.data)
        running = [runner for runner in race.runners if not runner.run.diverged]
        moved = race.work(seconds, time.perf_counter() + TRAINING_SECONDS)
        for runner in running:
            if runner.run.diverged:
                self.context.app.say(
                    f"Runner {runner.number} drops out. {divergence_reason(runner.run.settings)}"
                )
        return moved

    def draw(self, canvas: Canvas) -> None:
        if self.context.run.can_train:
            super().draw(canvas)

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        setup = self.setup
        left = _LINE_UP_WIDTH if rect.w > _WIDE_FROM else _NARROW_LINE_UP_WIDTH
        if is_portrait(rect):
            maps, middle, chart = rect.rows(GROW, GROW, _PORTRAIT_CHART_HEIGHT, gap=GAP)
            column, side = middle.columns(left, GROW, gap=GAP)
        else:
            column, rest = rect.columns(left, GROW, gap=GAP)
            top, chart = rest.rows(GROW, clamp(rest.h * _CHART_SHARE, *_CHART_HEIGHTS), gap=GAP)
            if top.w < _STACKED_BELOW_WIDTH:
                height = min(_STACKED_SIDE_HEIGHT, top.h * _STACKED_SIDE_SHARE)
                maps, side = top.rows(GROW, height, gap=GAP)
            else:
                maps, side = top.columns(GROW, clamp(top.w * _SIDE_SHARE, *_SIDE_WIDTHS), gap=GAP)
                if side.h < _BESIDE_CHART_BELOW_HEIGHT:  # the terrain needs the height more
                    side, chart = side._replace(h=rest.h), chart._replace(w=maps.w)
        line_up, bar = column.rows(GROW, _BAR_HEIGHT, gap=GAP)
        run = self.context.run
        shows = (setup.ingredient, setup.chosen(run.data.task), setup.opinions, setup.target)
        self._line_up.show(self, canvas, line_up, (*shows, run.settings, run.data))
        canvas.card(bar, canvas.theme.panel)
        self.show(self._transport, canvas, bar.inset(*BAR_PADDING))
        self.show_panel(canvas, "map", maps)
        if side.h < _TABBED_BELOW_HEIGHT:
            tab = "loss3d" if self.context.layout.tab == "loss3d" else "board"
            self.show_panel(canvas, tab, side, list(self._tabs.values()))
        else:
            needed = _BOARD_HEIGHT_WITHOUT_ROWS + ROW_HEIGHT * len(self.race.runners)
            board, terrain = side.rows(min(side.h / 2, needed), GROW, gap=GAP)
            self.show_panel(canvas, "board", board)
            self.show_panel(canvas, "loss3d", terrain)
        self.show_panel(canvas, "timeline", chart)

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        transport, epoch = bar_halves(rect, TRANSPORT_WIDTH)
        self.show(self._transport, canvas, transport)
        canvas.label(f"Epoch {self.race.epoch:,}", epoch, BODY, canvas.theme.gold)
