"""The staff's way out: a chord, or a corner hold, and then the PIN if there is one."""

from collections.abc import Callable
from functools import partial

from game.engine.canvas import CENTRE, Canvas
from game.engine.events import Contact, Input, Key
from game.engine.geometry import GROW, Point, Rect
from game.engine.node import Overlay
from game.engine.theme import DIALOG_RADIUS, HEADING, MEDIUM_GAP, PADDING, faded
from game.kiosk.config import LONGEST_PIN
from game.widgets.button import Button
from game.widgets.popup import draw_sheet

CHORD = "ctrl+alt+shift+q"
_CORNER, _SECOND_CORNER_SECONDS = 70, 3
_PAD_SECONDS, _TRIES, _LOCKED_SECONDS = 20, 3, 60
_PAD_SIDE = 420
_KEY_COLUMNS, _KEY_ROWS, _PROMPT_HEIGHT, _VEIL_OPACITY = 3, 4, 56, 0.8


class Doorbell:
    """Hold the top left corner, let go, and tap the top right. No resting hand does that."""

    def __init__(self, hold_seconds: float) -> None:
        self._hold_seconds = hold_seconds
        self._holding: tuple[int, float] | None = None
        self._armed_until = -1.0

    def rings(self, event: Input, now: float, screen: Point) -> bool:
        if not isinstance(event, Contact):
            return event == Key(CHORD)
        phase, (x, y), finger = event
        left, right = y < _CORNER and x < _CORNER, y < _CORNER and x > screen[0] - _CORNER
        if phase == "down" and left:
            self._holding = (finger, now)
        elif self._holding and finger == self._holding[0] and (phase == "up" or not left):
            if left and now - self._holding[1] >= self._hold_seconds:
                self._armed_until = now + _SECOND_CORNER_SECONDS
            self._holding = None
        return phase == "down" and right and now < self._armed_until


class PinPad(Overlay):
    id = "pin"

    def __init__(self, pin: str, leave: Callable[[], object]) -> None:
        self._pin, self._leave = pin, leave
        self._typed, self._failures = "", 0
        self._closes_at = self._locked_until = 0.0
        acts: dict[str, Callable[[], object]] = {"Back": self._back, "OK": self._submit}
        self._keys = [
            Button(
                f"pin.{name.lower()}", name, acts.get(name, partial(self._add, name)), style=HEADING
            )
            for name in (*"123456789", "Back", "0", "OK")
        ]

    def begin(self, now: float) -> None:
        self._typed, self._closes_at = "", now + _PAD_SECONDS
        self._prompt = "Staff PIN"

    def _add(self, digit: str) -> None:
        self._typed = (self._typed + digit)[: LONGEST_PIN + 1]

    def _back(self) -> None:
        if not self._typed:
            self.close()
        self._typed = self._typed[:-1]

    def _submit(self) -> None:
        typed, self._typed, now = self._typed, "", self.router.time
        if now < self._locked_until:
            return
        if typed == self._pin:
            self._leave()
            return
        self._failures, self._prompt = self._failures + 1, "Wrong PIN"
        if self._failures % _TRIES == 0:
            self._locked_until = now + _LOCKED_SECONDS

    def key(self, chord: str) -> bool:
        if chord.isdecimal():
            self._add(chord)
            self.router.focus = self._keys[-1]
        return chord.isdecimal()

    def place(self, screen: Rect) -> Rect:
        return screen.centred(_PAD_SIDE, _PAD_SIDE)

    def draw(self, canvas: Canvas) -> None:
        canvas.veil(canvas.bounds, faded(canvas.theme.ground, _VEIL_OPACITY))
        draw_sheet(canvas, self.rect, DIALOG_RADIUS)
        head, keys = self.rect.inset(PADDING).rows(_PROMPT_HEIGHT, GROW, gap=MEDIUM_GAP)
        if self.router.time < self._locked_until:
            words = "Try again in a minute"
        else:
            words = "•" * len(self._typed) if self._typed else self._prompt
        canvas.label(words, head, HEADING, align=CENTRE)
        cells = keys.grid(_KEY_COLUMNS, _KEY_ROWS, MEDIUM_GAP)
        for key, cell in zip(self._keys, cells, strict=True):
            self.show(key, canvas, cell)

    def tick(self, seconds: float) -> bool:
        if self.router.time > self._closes_at:
            self.close()
        return True
