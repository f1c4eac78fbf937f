"""Race: change one ingredient and see what it does."""

import time
from collections.abc import Callable

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect, clamp
from game.engine.retained import Retained
from game.engine.theme import BAR_PADDING, BODY, GAP, TRANSPORT_WIDTH
from game.errors import UserError
from game.experiment.history import CHECKPOINT_BYTES
from game.experiment.race import Race, RaceSetup, Runner
from game.experiment.run import Run, divergence_reason
from game.modes.mode import TRAINING_SECONDS, Mode, bar_halves, is_portrait
from game.modes.race.leaderboard import Leaderboard
from game.modes.race.line_up import LineUp
from game.modes.race.losses import RaceChart, RaceTerrain
from game.modes.race.maps import RaceMaps
from game.panels.context import Context
from game.panels.transport import Transport


class RaceMode(Mode):
    name, title, about = "race", "Race", "change one thing and compare"

    def __init__(self, context: Context, to_train: Callable[[], object]) -> None:
        super().__init__(context)
        self.setup = setup = RaceSetup()
        self._to_train = to_train
        self.add_panels(
            RaceMaps(context, setup),
            Leaderboard(context, setup, self._take),
            RaceTerrain(context, setup),
            RaceChart(context, setup),
            LineUp(context, setup),
        )
        self._tabs = self.tab_buttons({"board": "Leaderboard", "loss3d": "Terrain"})
        self._line_up = Retained(self.panels["lineup"])
        self._transport = Transport(context.actions, "race.", lambda: self.race, "Race")

        def racing() -> bool:
            return context.run.can_train

        add = self.add_action
        add(
            "race.play",
            "Race or pause",
            lambda: self.race.toggle(),
            "space",
            enabled=racing,
        )
        add(
            "race.back",
            "Back one epoch",
            lambda: self.race.seek(self.race.epoch - 1),
            "left",
            enabled=racing,
        )
        add("race.forward", "On one epoch", self._forward, "right", enabled=racing)
        add("race.reset", "Back to the starting line", setup.start_again, "r")
        add(
            "race.opinions",
            "Second opinions: 16 seeds at once",
            lambda: setattr(setup, "opinions", not setup.opinions),
            "o",
        )

    @property
    def race(self) -> Race:
        return self.setup.race_on(self.context.run)

    def _tab(self) -> str:
        return "loss3d" if self.context.layout.tab == "loss3d" else "board"

    def _forward(self) -> None:
        self.race.pause()
        self.race.advance(1)

    def _take(self, runner: Runner) -> None:
        run = runner.run.fork()
        run.history.most_bytes = CHECKPOINT_BYTES
        self._to_train()
        self.context.workspace.replace(run, "Runner taken from the race")

    def subject(self) -> Run:
        return self.race.ranking(self.setup.target)[0].run

    def check(self) -> None:
        if not self.context.run.can_train:
            raise UserError("A race needs training reports. Add some in Train.")

    def leave(self) -> None:
        if self.context.run.can_train:
            self.race.pause()

    def pose(self, share: float | None, epoch: int) -> None:
        self.race.advance(epoch - self.race.epoch)

    def tick(self, seconds: float) -> bool:
        if not self.context.run.can_train:
            self._to_train()
            return True
        race = self.race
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
        setup, left = self.setup, 320 if rect.w > 1200 else 290
        if is_portrait(rect):
            maps, middle, chart = rect.rows(GROW, GROW, 220, gap=GAP)
            column, side = middle.columns(left, GROW, gap=GAP)
        else:
            column, rest = rect.columns(left, GROW, gap=GAP)
            top, chart = rest.rows(GROW, clamp(rest.h * 0.25, 170, 250), gap=GAP)
            if top.w < 800:
                maps, side = top.rows(GROW, min(370, top.h * 0.52), gap=GAP)
            else:
                maps, side = top.columns(GROW, clamp(top.w * 0.34, 410, 540), gap=GAP)
        line_up, bar = column.rows(GROW, 140, gap=GAP)
        shows = (
            setup.ingredient,
            setup.chosen,
            setup.opinions,
            setup.target,
            self.context.settings,
            self.context.run.data,
        )
        self._line_up.show(self, canvas, line_up, shows)
        canvas.card(bar, canvas.theme.panel)
        self.show(self._transport, canvas, bar.inset(*BAR_PADDING))
        self.show_panel(canvas, "map", maps)
        if side.h < 520:
            self.show_panel(canvas, self._tab(), side, list(self._tabs.values()))
        else:
            board, terrain = side.rows(
                min(side.h / 2, 120 + 38 * len(self.race.runners)), GROW, gap=GAP
            )
            self.show_panel(canvas, "board", board)
            self.show_panel(canvas, "loss3d", terrain)
        self.show_panel(canvas, "timeline", chart)

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        transport, epoch = bar_halves(rect, TRANSPORT_WIDTH)
        self.show(self._transport, canvas, transport)
        canvas.label(f"Epoch {self.race.epoch:,}", epoch, BODY, canvas.theme.gold)
