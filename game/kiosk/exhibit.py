"""The exhibit: an attract loop, three activities, and a full reset between visitors."""

import math
from collections.abc import Callable

from game.engine.canvas import CENTRE, Canvas
from game.engine.events import Contact, Input, Key, Signal
from game.engine.geometry import GROW
from game.engine.gpu import Size
from game.engine.host import Host
from game.engine.node import Node
from game.engine.scale import large_scale
from game.engine.shell import Shell
from game.engine.theme import THEMES, Style, faded
from game.experiment.settings import new_seed
from game.experiment.warmup import Warmup
from game.flight import planner
from game.folders import data_folder
from game.kiosk.attract import Attract
from game.kiosk.best import TodaysBest
from game.kiosk.config import Config
from game.kiosk.flying import Flying
from game.kiosk.home import Home
from game.kiosk.inside import Inside
from game.kiosk.page import Page, Visit, draw_words
from game.kiosk.presence import Presence
from game.kiosk.staff import Doorbell, PinPad
from game.kiosk.teach import Teach
from game.views.score_field import compile_fields
from game.widgets.hints import draw_focus_ring

PAGES: dict[str, Callable[[Visit], Page]] = {
    "home": Home,
    "teach": Teach,
    "inside": Inside,
    "fly": Flying,
}
_WARNING_SIZE, _VEIL_OPACITY, _QUESTION_SIZE, _HINT_SIZE = (560, 340), 0.93, 44, 28
_COUNT, _COUNT_HEIGHT = Style("bold", 96), 130


class Exhibit(Shell):
    def __init__(self, host: Host, config: Config) -> None:
        super().__init__(host)
        self.config, self.theme = config, THEMES[config.theme]
        self.dismissed = self.ready = False
        self.best = TodaysBest(data_folder() / "kiosk" / "today.json")
        self._visit = Visit(config, self.input, self.best, self.go)
        self._presence, self._doorbell = Presence(), Doorbell(config.timings.corner_hold)
        self._pad = PinPad(config.pin, self._leave)
        self._warmup = Warmup(planner.warm_up, compile_fields(host.gpu))
        self.page: Page = Attract(self._visit, new_seed())

    def get_ready(self, wait: bool) -> bool:
        self.ready = self._warmup.is_done(wait)
        return self.ready

    def go(self, name: str) -> None:
        """Each page is made anew, so nothing of an earlier one can be left in it."""
        self.page = PAGES[name](self._visit)

    def _reset(self) -> None:
        self.input.handle(Signal("blur"))
        self.input.close_all()
        self.input.by_keyboard, self.input.pointer = False, None
        self.page = Attract(self._visit, new_seed())

    def _leave(self) -> None:
        self.dismissed, self.running = True, False

    @property
    def seconds_left(self) -> float | None:
        """The time until the reset, or None while no warning is up."""
        timings = self.config.timings
        left = self._presence.seen_at + timings.idle + timings.warning - self.time
        return None if left > timings.warning or isinstance(self.page, Attract) else left

    def scale_for(self, pixels: Size, density: float) -> float:
        return large_scale(pixels)

    def pointer_shape(self) -> str:
        shown = self.config.cursor and self.input.pointer and not self.input.touching
        return "arrow" if shown else "none"

    def receive(self, event: Input) -> None:
        """Only pointers and plain keys get through: no closing, dropping, typing or pasting."""
        if self._doorbell.rings(event, self.time, self.units):
            if self.config.pin:
                self._pad.begin(self.time)
                self.input.open(self._pad)
            else:
                self._leave()
            return
        if event == Signal("blur"):
            self._presence.forget()
            self.input.handle(event)
        is_escape = isinstance(event, Key) and event.chord == "escape"
        if is_escape or not isinstance(event, Contact | Key):
            return
        warned = self.seconds_left is not None
        admitted, fresh = self._presence.admit(event, self.time)
        if isinstance(self.page, Attract) and not self.input.overlays:
            if fresh and self.ready:
                self.input.by_keyboard = isinstance(event, Key)
                self.go("home")
        elif admitted and not (warned and fresh):
            self.input.handle(event)

    def tick(self, seconds: float) -> bool:
        if not self.ready and not self.get_ready(wait=False):
            return False
        self.input.held_keys -= self._presence.stuck_keys(self.time)
        left = self.seconds_left
        if left is not None and left <= 0:
            self._reset()
        return self.page.tick(seconds) or left is not None

    def draw(self, canvas: Canvas) -> None:
        self.show(self.page, canvas, self.rect)

    def default_focus(self) -> Node | None:
        return self.page.first if self.input.by_keyboard else None

    def draw_above(self, canvas: Canvas) -> None:
        draw_focus_ring(canvas, self.input)
        left = self.seconds_left
        if left is not None:
            canvas.layer()
            canvas.depth += 1
            canvas.veil(canvas.bounds, faded(canvas.theme.ground, _VEIL_OPACITY))
            warning, words = canvas.bounds.centred(*_WARNING_SIZE), self.config.words
            question, count, hint = warning.rows(GROW, _COUNT_HEIGHT, GROW)
            draw_words(canvas, words("still_there"), question, _QUESTION_SIZE, align=CENTRE)
            canvas.label(str(max(1, math.ceil(left))), count, _COUNT, canvas.theme.gold, CENTRE)
            draw_words(canvas, words("carry_on"), hint, _HINT_SIZE, align=CENTRE)
