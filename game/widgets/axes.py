"""A pair of axes on a rectangle: values to places and back, with ticks."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Point, Rect, clamp
from game.engine.theme import MEDIUM_GAP, TICK, faded
from game.widgets.figures import ticks

type Ticks = tuple[tuple[float, str], ...]
_ACROSS_PITCH, _UP_PITCH = 75, 44  # the least room for each tick
_FEWEST_STEPS = 4  # or rounding the step up may leave one tick, which gives no scale
_LABEL_DROP, _LABEL_GAP, _LEVEL_OPACITY = 17, 9, 0.16


class Axes(NamedTuple):
    """A rectangle, and the values at its four edges."""

    rect: Rect
    left: float
    right: float
    bottom: float
    top: float

    def x(self, value: Any) -> Any:
        return self.rect.x + (value - self.left) * (self.rect.w / (self.right - self.left))

    def y(self, value: Any) -> Any:
        return self.rect.y + (self.top - value) * (self.rect.h / (self.top - self.bottom))

    def place(self, x: float, y: float) -> Point:
        return float(self.x(x)), float(self.y(y))

    def places(self, values: ArrayLike) -> NDArray[np.float64]:
        rect = self.rect
        gain = (rect.w / (self.right - self.left), rect.h / (self.bottom - self.top))
        return (np.asarray(values) - (self.left, self.top)) * gain + (rect.x, rect.y)

    def curve(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.float64]:
        return self.places(np.stack([np.asarray(xs), np.asarray(ys)], axis=-1))

    def value_at(self, at: Point) -> Point:
        """Returns the values at the nearest place on the rectangle."""
        rect = self.rect
        across = clamp((at[0] - rect.x) / max(rect.w, 1), 0, 1)
        down = clamp((at[1] - rect.y) / max(rect.h, 1), 0, 1)
        x = self.left + across * (self.right - self.left)
        return x, self.top + down * (self.bottom - self.top)

    def draw_ticks(
        self, canvas: Canvas, across: Ticks | None = None, up: Ticks | None = None
    ) -> None:
        """Draws labels below and to the left, and faint level lines."""
        rect, theme = self.rect, canvas.theme
        if across is None:
            across = ticks(self.left, self.right, max(_FEWEST_STEPS, int(rect.w / _ACROSS_PITCH)))
        if up is None:
            up = ticks(self.bottom, self.top, max(_FEWEST_STEPS, int(rect.h / _UP_PITCH)))
        free = -np.inf
        for value, label in across:
            x, half = self.x(value), text_width(label, TICK) / 2
            if x - half > free:
                canvas.text(label, x, rect.bottom + _LABEL_DROP, TICK, theme.muted, CENTRE)
                free = x + half + MEDIUM_GAP
        free = np.inf
        for value, label in up:
            y = round(self.y(value))
            if abs(y - free) < TICK.size:
                continue
            free = y
            hair = Rect(rect.x, y, rect.w, max(1, 1 / canvas.frame.scale))
            canvas.veil(hair, faded(theme.muted, _LEVEL_OPACITY))
            canvas.text(label, rect.x - _LABEL_GAP, y, TICK, theme.muted, RIGHT)
