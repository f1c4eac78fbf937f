"""The dials in a drawer, for screens that have no room for them."""

from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.node import Overlay
from game.engine.theme import MEDIUM_GAP, PANEL_RADIUS
from game.panels.context import Context
from game.panels.controls import Controls
from game.widgets.popup import draw_sheet

_WIDTH = 330


class DialsDrawer(Overlay):
    """The controls panel, laid over the left edge of the screen."""

    id = "drawer"

    def __init__(self, context: Context) -> None:
        self._controls = Controls(context)

    def place(self, screen: Rect) -> Rect:
        return screen.inset(MEDIUM_GAP)._replace(w=_WIDTH)

    def draw(self, canvas: Canvas) -> None:
        draw_sheet(canvas, self.rect, PANEL_RADIUS)
        self.show(self._controls, canvas, self.rect)
