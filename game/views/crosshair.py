"""A crosshair on the map, for those who have no pointer."""

from game.engine.canvas import Canvas
from game.engine.geometry import Point, Rect, clamp
from game.engine.node import ARROWS
from game.views.graticule import map_axes

_REACH = 5.0
_ARM, _CASING = 15, 5


class Crosshair:
    """A place on the map that the arrow keys move."""

    def __init__(self, step: float) -> None:
        self.place, self._step = (0.0, 0.0), step

    def move(self, arrow: str) -> bool:
        """Returns False at the map's edge, so that the arrow can take the focus elsewhere."""
        (dx, dy), (x, y) = ARROWS[arrow], self.place
        self.place = (
            clamp(x + dx * self._step, -_REACH, _REACH),
            clamp(y - dy * self._step, -_REACH, _REACH),
        )
        return self.place != (x, y)

    def on(self, rect: Rect) -> Point:
        return map_axes(rect).place(*self.place)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        x, y = self.on(rect)
        for color, width in ((canvas.theme.panel, _CASING), (canvas.theme.text, 2)):
            canvas.line((x - _ARM, y), (x + _ARM, y), color=color, width=width)
            canvas.line((x, y - _ARM), (x, y + _ARM), color=color, width=width)
