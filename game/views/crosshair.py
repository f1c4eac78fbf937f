"""A crosshair on the map, for those who have no pointer."""

from game.engine.canvas import Canvas
from game.engine.geometry import Point, Rect, clamp
from game.engine.node import ARROWS
from game.views.data_map import map_axes

_REACH = 5.0


class Crosshair:
    def __init__(self, step: float) -> None:
        self.place, self._step = (0.0, 0.0), step

    def move(self, arrow: str) -> bool:
        """False at the map's edge, so that the arrow can take the focus elsewhere."""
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
        for color, width in ((canvas.theme.panel, 5), (canvas.theme.text, 2)):
            canvas.line((x - 15, y), (x + 15, y), color=color, width=width)
            canvas.line((x, y - 15), (x, y + 15), color=color, width=width)
