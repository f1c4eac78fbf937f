"""Tells a visitor from a stuck key or a jittering mouse."""

import math

from game.engine.events import Contact, Input, Key
from game.engine.geometry import Point

_REAL_MOVE, _MOVE_SECONDS = 40, 0.5
_STUCK_SECONDS = 6
_REPEATING = ("left", "right", "up", "down")


class Presence:
    def __init__(self) -> None:
        self.seen_at = 0.0
        self._held: dict[str, float] = {}
        self._anchors: dict[int, tuple[Point, float]] = {}

    def stuck_keys(self, now: float) -> set[str]:
        return {key for key, since in self._held.items() if now - since > _STUCK_SECONDS}

    def admit(self, event: Input, now: float) -> tuple[bool, bool]:
        """Returns whether to act on an event, and whether it is a fresh press."""
        match event:
            case Key(chord, down):
                key = chord.split("+")[-1]
                if not down:
                    self._held.pop(key, None)
                    return True, False
                if key in self._held:
                    return key in _REPEATING and key not in self.stuck_keys(now), False
                self._held[key] = self.seen_at = now
                return True, True
            case Contact("down", at, finger):
                self._anchors[finger], self.seen_at = (at, now), now
                return True, True
            case Contact("up", _, finger):
                self._anchors.pop(finger, None)
            case Contact("move", at, finger):
                anchor, since = self._anchors.get(finger, (at, -math.inf))
                if now - since > _MOVE_SECONDS:
                    self._anchors[finger] = (at, now)
                elif math.dist(at, anchor) > _REAL_MOVE:
                    self._anchors[finger], self.seen_at = (at, now), now
        return True, False

    def forget(self) -> None:
        """Forgets what is held down, for when the releases will not come."""
        self._held.clear()
        self._anchors.clear()
