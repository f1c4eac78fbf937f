"""pygame's events as the few kinds that the scene tree knows."""

from pathlib import Path
from typing import NamedTuple

import pygame

from game.engine.geometry import Point

MOUSE = -1


class Contact(NamedTuple):
    phase: str  # "down", "move" or "up"
    at: Point
    finger: int = MOUSE


class Wheel(NamedTuple):
    steps: float


class Key(NamedTuple):
    chord: str  # such as "space" or "ctrl+shift+z"
    down: bool = True


class Typed(NamedTuple):
    text: str


class Dropped(NamedTuple):
    path: Path


class Signal(NamedTuple):
    name: str  # "quit", "blur", "leave" or "redraw"


Input = Contact | Wheel | Key | Typed | Dropped | Signal

_SIGNALS = {
    pygame.QUIT: "quit",
    pygame.WINDOWCLOSE: "quit",
    pygame.WINDOWFOCUSLOST: "blur",
    pygame.WINDOWLEAVE: "leave",
    pygame.WINDOWEXPOSED: "redraw",
    pygame.WINDOWSIZECHANGED: "redraw",
    pygame.WINDOWRESTORED: "redraw",
}
_MOUSE = {pygame.MOUSEBUTTONDOWN: "down", pygame.MOUSEMOTION: "move", pygame.MOUSEBUTTONUP: "up"}
_FINGER = {pygame.FINGERDOWN: "down", pygame.FINGERMOTION: "move", pygame.FINGERUP: "up"}
KEY_NAMES = {
    getattr(pygame, f"K_{name.upper()}"): name
    for name in (
        *("space", "return", "escape", "tab", "backspace", "delete", "home", "end"),
        *("left", "right", "up", "down", "pageup", "pagedown"),
        *(f"f{number}" for number in range(1, 13)),
    )
} | {pygame.K_KP_ENTER: "return", pygame.K_KP_PLUS: "+", pygame.K_KP_MINUS: "-"}
PAD_KEYS = {
    pygame.CONTROLLER_BUTTON_A: "return",
    pygame.CONTROLLER_BUTTON_B: "escape",
    pygame.CONTROLLER_BUTTON_START: "space",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "shift+tab",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "tab",
}
_STICK = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
}
_REPEATING = ("left", "right", "up", "down", "tab", "backspace", "delete")
_STICK_ON, _STICK_OFF = 16_000, 9_000


class Translator:
    def __init__(self) -> None:
        self._leaning: dict[int, str] = {}
        self._held: set[int] = set()

    def translate(self, event: pygame.Event, window: Point, units: Point) -> Input | None:
        """`window` is the window's size in its own coordinates, and `units` in ours."""
        kind = event.type
        if kind in _MOUSE:
            # A touch arrives twice: as a finger, and again as a mouse.
            if getattr(event, "touch", False) or getattr(event, "button", 1) != 1:
                return None
            x, y = event.pos
            return Contact(_MOUSE[kind], (x * units[0] / window[0], y * units[1] / window[1]))
        if kind in _FINGER:
            at = (event.x * units[0], event.y * units[1])
            return Contact(_FINGER[kind], at, abs(event.finger_id))
        if kind == pygame.MOUSEWHEEL:
            return Wheel(getattr(event, "precise_y", event.y))
        if kind in (pygame.KEYDOWN, pygame.KEYUP):
            return self._unless_repeated(event)
        if kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            chord = PAD_KEYS.get(event.button)
            return Key(chord, kind == pygame.CONTROLLERBUTTONDOWN) if chord else None
        if kind == pygame.CONTROLLERAXISMOTION and event.axis in _STICK:
            return self._lean(event.axis, event.value)
        if kind == pygame.TEXTINPUT:
            return Typed(event.text)
        if kind == pygame.DROPFILE:
            return Dropped(Path(event.file))
        if kind == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        return Signal(_SIGNALS[kind]) if kind in _SIGNALS else None

    def _unless_repeated(self, event: pygame.Event) -> Key | None:
        """A held key must not switch the theme, or anything else, on and off 25 times a second."""
        key, repeated = _key(event), event.key in self._held
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
            return key
        self._held.add(event.key)
        return None if repeated and key and key.chord.split("+")[-1] not in _REPEATING else key

    def _lean(self, axis: int, value: int) -> Key | None:
        """The left stick works the arrow keys."""
        toward, held = _STICK[axis][value > 0], self._leaning.get(axis)
        if held and (abs(value) < _STICK_OFF or held != toward):
            return Key(self._leaning.pop(axis), down=False)
        if not held and abs(value) > _STICK_ON:
            self._leaning[axis] = toward
            return Key(toward)
        return None


def _key(event: pygame.Event) -> Key | None:
    name = KEY_NAMES.get(event.key) or (chr(event.key) if 32 < event.key < 0x2000 else None)
    if name is None:
        return None
    shift, typed = event.mod & pygame.KMOD_SHIFT, getattr(event, "unicode", "")
    if typed in ("?", "+") or typed.isdecimal():  # where these sit depends on the keyboard
        name, shift = typed, 0
    control = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    alt = event.mod & pygame.KMOD_LALT
    held = [word for word, down in (("ctrl", control), ("alt", alt), ("shift", shift)) if down]
    chord = "+".join([*held, name])
    return Key(chord, event.type == pygame.KEYDOWN)
