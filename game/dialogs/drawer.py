"""The dials in a drawer, for screens that have no room for them."""

from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.node import Overlay
from game.panels.context import Context
from game.panels.controls import Controls
from game.widgets.popup import draw_sheet


class DialsDrawer(Overlay):
    id = "drawer"

    def __init__(self, context: Context) -> None:
        self._controls = Controls(context)

    def place(self, screen: Rect) -> Rect:
        return screen.inset(8)._replace(w=330)

    def draw(self, canvas: Canvas) -> None:
        draw_sheet(canvas, self.rect, 14)
        self.show(self._controls, canvas, self.rect)
