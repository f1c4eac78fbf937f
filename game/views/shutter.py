"""Keeps an oscillating run from making the screen flash."""

import numpy as np

from game.engine.canvas import Canvas
from game.views import Array

_JUMP = 0.16  # the mean change, on a scale from −1 to 1, that the eye takes for a flash
_HOLD_SECONDS = 0.35


class Shutter:
    """Holds a picture for a moment when it is about to jump back the way it came."""

    def __init__(self) -> None:
        self._shown: Array = np.zeros(0)
        self._jump: Array | None = None
        self._jumped_at = 0.0

    def allows(self, shades: Array, canvas: Canvas) -> bool:
        frame = canvas.frame
        if shades.shape != self._shown.shape or frame.still:
            self._jump = None
        elif np.abs(shades - self._shown).mean() > _JUMP:
            change = shades - self._shown
            recent = frame.time - self._jumped_at < _HOLD_SECONDS
            if recent and self._jump is not None and np.vdot(change, self._jump) < 0:
                canvas.again()
                return False
            self._jump, self._jumped_at = change, frame.time
        self._shown = shades.copy()
        return True
