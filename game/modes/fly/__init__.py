"""Fly: bet a flight on your network."""

from collections.abc import Callable
from dataclasses import replace

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Grow, Rect, clamp
from game.engine.node import ARROWS, Node
from game.engine.theme import GAP, MEDIUM_GAP, PADDING, SUBHEADING
from game.experiment.run import Run
from game.experiment.settings import new_seed
from game.files.memory import Scores
from game.flight.missions import Mission, missions
from game.flight.round import Round
from game.modes.fly.cockpit import Cockpit, SkyPanel
from game.modes.fly.flight_map import FlightMap
from game.modes.fly.mission_picker import MissionPicker
from game.modes.fly.shift import ShiftScreen
from game.modes.fly.shift.banner import Banner
from game.modes.fly.shift.session import Session
from game.modes.mode import Mode, is_portrait
from game.panels.context import Context
from game.widgets.button import action_button, show_row

_NEXT = {"scout": "Learn", "learn": "Take off", "debrief": "Next mission"}
_CLIP_SECONDS = 28
_SHOT_SECONDS = 9  # into the flight, for a single picture
_MAP_EXTRA_HEIGHT, _PORTRAIT_MAP_SHARE, _NARROWEST_COCKPIT, _WIDEST_COCKPIT = 38, 0.6, 420, 640
_BAR_HEIGHT = 96
_MAIN_BUTTON, _OTHER_BUTTONS = Grow(1, 164), Grow(0.4, 196)


class FlyMode(Mode):
    name, title, about = "fly", "Fly", "fly planes on your network’s forecast"

    def __init__(
        self, context: Context, scores: Scores, keep: Callable[[Scores], object], session: Session
    ) -> None:
        super().__init__(context)
        self.scores, self._keep = scores, keep
        self.choosing = True
        self._posed = 0.0  # seconds of flight that pictures have been taken of
        self.sky = FlightMap(Round(next(iter(missions().values())), 0))
        self.shift = ShiftScreen(context, session)
        self._add_shift_actions(session)
        self._banner = Banner(self.shift, lambda: self._picker.code())
        self._picker: MissionPicker = MissionPicker(lambda: self.scores, self.start, self._banner)
        self.add_panels(SkyPanel(context, self.sky), Cockpit(context, self.sky))

        def label() -> str:
            in_flight = "Pause" if self.sky.playback.playing else "Fly on"
            return _NEXT.get(self.game.phase, in_flight)

        self._main = action_button(
            context.actions, "fly.next", label, kind="primary", style=SUBHEADING
        )
        self._others = [
            action_button(context.actions, "fly.again", "Try again"),
            action_button(context.actions, "fly.missions", "Missions"),
        ]

        def playing() -> bool:
            return not self.choosing

        def again() -> None:
            self.start(self.game.mission)

        def choose() -> None:
            self.choosing = True

        def aim() -> None:
            context.app.router.focus_on(self.sky)

        def can_aim() -> bool:
            return playing() and self.game.is_asking and context.app.router.focus is None

        add = self.add_action
        add("fly.next", "The next step, or pause", self._next, "space", enabled=playing)
        add("fly.again", "Try this mission again", again, "r", enabled=playing)
        add("fly.missions", "Choose a mission", choose, "m", enabled=playing)
        add("fly.haste", "Fast forward", self.sky.toggle_haste, "f", enabled=playing)
        add("fly.aim", "Aim a question", aim, *ARROWS, enabled=can_aim)

    def _add_shift_actions(self, session: Session) -> None:
        shift, add = self.shift, self.add_action

        def is_open() -> bool:
            return shift.is_open

        def playing() -> bool:
            return shift.is_open and shift.is_playing

        add(
            "shift.pause",
            "In a shift: pause",
            shift.toggle_pause,
            "space",
            "escape",
            enabled=playing,
        )
        add("shift.fast", "In a shift: run fast", session.toggle_fast, "f", enabled=playing)
        add("shift.mute", "In a shift: sound on or off", shift.toggle_mute, "m", enabled=is_open)
        add("shift.close", "At dusk: save and leave", shift.close, "escape", enabled=is_open)

    @property
    def fills_window(self) -> bool:
        return self.shift.is_open

    def default_focus(self) -> Node | None:
        if self.shift.is_open:
            return self.shift.default_focus()
        return self._banner.default_focus() if self.choosing else None

    def leave(self) -> None:
        self.shift.pause()

    @property
    def game(self) -> Round:
        return self.sky.game

    def start(self, mission: Mission, code: int | None = None) -> None:
        """The sky is new, unless a code is given here or typed on the list."""
        code = self._picker.code() if code is None else code
        self.sky.start(Round(mission, new_seed() if code is None else code))
        self.choosing = self.shift.is_open = False
        router = self.context.app.router
        router.focus = self.sky if router.by_keyboard else None

    def _next(self) -> None:
        game, order = self.game, list(missions().values())
        if game.phase == "fly":
            self.sky.playback.toggle()
        elif game.phase != "debrief":
            game.advance()
        elif game.mission in order[:-1]:
            self.start(order[order.index(game.mission) + 1])
        else:
            self.choosing = True

    def dials_context(self) -> Context:
        return replace(self.context, workspace=self.game.workspace)

    def subject(self) -> Run:
        return self.game.run

    def pose(self, share: float | None, epoch: int) -> None:
        """Lets the autopilot fly the mission, up to the moment of the picture."""
        if self.shift.is_open:
            return
        if self.choosing or share == 0:
            code = self.context.run.settings.seed if self.choosing else self.game.sky.code
            self.start(self.game.mission, code)
            self.game.advance()
            self.game.advance()
            self._posed = 0.0
        seconds = _SHOT_SECONDS if share is None else share * _CLIP_SECONDS
        self.game.tick(seconds - self._posed)
        self._posed = seconds

    def tick(self, seconds: float) -> bool:
        if self.shift.is_open:
            return self.shift.tick(seconds)
        game, playback = self.game, self.sky.playback
        flying = game.phase == "fly"
        interrupted = flying and self.context.app.router.overlays
        if self.choosing or not playback.playing or game.debrief or interrupted:
            return False
        moved = game.tick(seconds * playback.pace.speed if flying else seconds)
        if debrief := game.debrief:
            self.scores.record(game.mission.id, debrief.score, debrief.stars)
            self._keep(self.scores)
        return moved

    def draw(self, canvas: Canvas) -> None:
        if self.shift.is_open:
            self.show(self.shift, canvas, self.rect)
        elif self.choosing and not self.context.layout.enlarged:
            self.show(self._picker, canvas, self.rect)
        else:
            super().draw(canvas)

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        if is_portrait(rect):
            height = min(rect.w + _MAP_EXTRA_HEIGHT, rect.h * _PORTRAIT_MAP_SHARE)
            sky, side = rect.rows(height, GROW, gap=GAP)
        else:
            width = min(rect.h - _MAP_EXTRA_HEIGHT, rect.w - _NARROWEST_COCKPIT)
            beside = clamp(rect.w - width, _NARROWEST_COCKPIT, _WIDEST_COCKPIT)
            sky, side = rect.centred(width + beside, rect.h).columns(width, GROW, gap=GAP)
        cockpit, bar = side.rows(GROW, _BAR_HEIGHT, gap=GAP)
        self.show_panel(canvas, "map", sky)
        self.show_panel(canvas, "cockpit", cockpit)
        canvas.card(bar, canvas.theme.panel)
        self.draw_bar(canvas, bar.inset(PADDING))

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        main, others = rect.columns(_MAIN_BUTTON, _OTHER_BUTTONS, gap=MEDIUM_GAP)
        self.show(self._main, canvas, main)
        show_row(self, canvas, others, self._others)
