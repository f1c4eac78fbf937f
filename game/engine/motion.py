"""Values that move smoothly, and results that are kept until their inputs change."""

import math
import time
from collections.abc import Callable
from typing import cast

from game.engine.canvas import Canvas

_UNSET = object()


def approach(canvas: Canvas, seconds: float) -> float:
    """The share of the remaining way to go this frame, to be nearly there in `seconds`."""
    return 1.0 if canvas.frame.still else 1 - math.exp(-4 * canvas.frame.dt / seconds)


class Eased:
    def __init__(self, value: float | None = None, seconds: float = 0.2) -> None:
        self.value = value  # None: start at the first target
        self._seconds = seconds

    def to(self, target: float, canvas: Canvas, close: float = 0.004) -> float:
        if self.value is None or abs(target - self.value) <= close or canvas.frame.still:
            self.value = target
        else:
            self.value += (target - self.value) * approach(canvas, self._seconds)
            canvas.again()
        return self.value


class Memo[Result]:
    def __init__(self) -> None:
        self._key: object = _UNSET
        self._result: Result | None = None

    def get(self, key: object, make: Callable[[], Result]) -> Result:
        if key != self._key:
            self._result, self._key = make(), key
        return cast(Result, self._result)


class Throttled[Result]:
    """A memo for results that may be slow: it lags rather than take over a tenth of the time."""

    def __init__(self, seconds: float = 0.1) -> None:
        self._seconds = seconds
        self._memo: Memo[Result] = Memo()
        self._key: object = None
        self._kind: object = _UNSET
        self._due = 0.0

    def get(self, canvas: Canvas, kind: object, key: object, make: Callable[[], Result]) -> Result:
        """A result of another `kind` is never served."""
        frame = canvas.frame
        if kind != self._kind or (key != self._key and (frame.still or frame.time >= self._due)):
            start = time.perf_counter()
            self._kind, self._key = kind, key
            self._memo.get((kind, key), make)
            self._due = frame.time + max(self._seconds, 10 * (time.perf_counter() - start))
        elif key != self._key:
            canvas.again()
        return self._memo.get((kind, self._key), make)


class Rest:
    """Tells when something has stopped changing, so that it is worth drawing in full detail."""

    def __init__(self, seconds: float = 0.25) -> None:
        self._seconds = seconds
        self._key: object = _UNSET
        self._since = 0.0

    def reached(self, key: object, canvas: Canvas) -> bool:
        frame = canvas.frame
        if key != self._key:
            self._key, self._since = key, frame.time
        if frame.still or frame.time - self._since >= self._seconds:
            return True
        canvas.again()
        return False
