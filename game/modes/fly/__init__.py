"""Fly: bet a flight on your network."""

from collections.abc import Callable
from dataclasses import replace

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Grow, Rect, clamp
from game.engine.node import ARROWS
from game.engine.theme import GAP, MEDIUM_GAP, PADDING, SUBHEADING
from game.experiment.run import Run
from game.files.memory import Scores
from game.flight.missions import Mission, endless, missions
from game.flight.round import Round
from game.modes.fly.cockpit import Cockpit, SkyPanel
from game.modes.fly.flight_map import FlightMap
from game.modes.fly.mission_picker import MissionPicker
from game.modes.mode import Mode, is_portrait
from game.panels.context import Context
from game.widgets.button import action_button, show_row

_NEXT = {"scout": "Learn", "learn": "Take off", "debrief": "Next mission"}
_CLIP_SECONDS = 28


class FlyMode(Mode):
    name, title, about = "fly", "Fly", "bet a flight on your network"

    def __init__(self, context: Context, scores: Scores, keep: Callable[[Scores], object]) -> None:
        super().__init__(context)
        self.scores, self._keep = scores, keep
        self.choosing, self.paused = True, False
        self._posed = 0.0  # seconds of flight that pictures have been taken of
        self.sky = FlightMap(Round(next(iter(missions().values()))))
        self._picker = MissionPicker(lambda: self.scores, self.start)
        self.add_panels(SkyPanel(context, self.sky), Cockpit(context, self.sky))

        def label() -> str:
            return _NEXT.get(self.game.phase) or ("Fly on" if self.paused else "Pause")

        self._main = action_button(
            context.actions, "fly.next", label, kind="primary", style=SUBHEADING
        )
        self._others = [
            action_button(context.actions, "fly.again", "Try again"),
            action_button(context.actions, "fly.missions", "Missions"),
        ]

        def playing() -> bool:
            return not self.choosing

        self.add_action("fly.next", "The next step, or pause", self._next, "space", enabled=playing)
        self.add_action(
            "fly.again",
            "Try this mission again",
            lambda: self.start(self.game.mission),
            "r",
            enabled=playing,
        )
        self.add_action(
            "fly.missions",
            "Choose a mission",
            lambda: setattr(self, "choosing", True),
            "m",
            enabled=playing,
        )
        self.add_action(
            "fly.haste",
            "Fast forward",
            lambda: setattr(self.sky, "hasty", not self.sky.hasty),
            "f",
            enabled=playing,
        )
        self.add_action(
            "fly.aim", "Aim, or steer", lambda: context.app.router.focus_on(self.sky), *ARROWS,
            enabled=lambda: playing() and context.app.router.focus is None,
        )  # fmt: skip

    @property
    def game(self) -> Round:
        return self.sky.game

    def start(self, mission: Mission) -> None:
        self.sky.start(Round(mission))
        self.choosing = self.paused = False
        if self.context.app.router.by_keyboard:
            self.context.app.router.focus = self.sky

    def _next(self) -> None:
        game, order = self.game, list(missions().values())
        if game.phase == "fly":
            self.paused = not self.paused
        elif game.phase != "debrief":
            game.advance()
        elif game.mission in order[:-1]:
            self.start(order[order.index(game.mission) + 1])
        else:
            self.start(endless((game.mission.seed + 1) % 2**63))

    def dials_context(self) -> Context:
        return replace(self.context, workspace=self.game.workspace)

    def subject(self) -> Run:
        return self.game.run

    def pose(self, share: float | None, epoch: int) -> None:
        """The autopilot flies the first mission."""
        if self.choosing or share == 0:
            self.start(self.game.mission)
            self.game.advance()
            self.game.advance()
            self._posed = 0.0
        seconds = 9 if share is None else share * _CLIP_SECONDS
        self.game.tick(seconds - self._posed)
        self._posed = seconds

    def tick(self, seconds: float) -> bool:
        game = self.game
        if (
            self.choosing
            or self.paused
            or game.debrief
            or (game.phase == "fly" and self.context.app.router.overlays)
        ):
            return False
        self.sky.steer_by_held_controls()
        moved = game.tick(seconds * (3 if self.sky.hasty and game.phase == "fly" else 1))
        if debrief := game.debrief:
            self.scores.record(game.mission.id, debrief.score, debrief.stars)
            self._keep(self.scores)
        return moved

    def draw(self, canvas: Canvas) -> None:
        if self.choosing and not self.context.layout.enlarged:
            self.show(self._picker, canvas, self.rect)
        else:
            super().draw(canvas)

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        if is_portrait(rect):
            sky, side = rect.rows(min(rect.w + 38, rect.h * 0.6), GROW, gap=GAP)
        else:
            width = min(rect.h - 38, rect.w - 420)
            sky, side = rect.centred(width + clamp(rect.w - width, 420, 640), rect.h).columns(
                width, GROW, gap=GAP
            )
        cockpit, bar = side.rows(GROW, 96, gap=GAP)
        self.show_panel(canvas, "map", sky)
        self.show_panel(canvas, "cockpit", cockpit)
        canvas.card(bar, canvas.theme.panel)
        self.draw_bar(canvas, bar.inset(PADDING))

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        main, others = rect.columns(Grow(1, 164), Grow(0.4, 196), gap=MEDIUM_GAP)
        self.show(self._main, canvas, main)
        show_row(self, canvas, others, self._others)
