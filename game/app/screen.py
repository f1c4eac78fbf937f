"""The whole screen: the top bar, and the mode under it."""

from typing import TYPE_CHECKING

from game.app.menus import Rail, TopBar
from game.engine.canvas import Canvas
from game.engine.geometry import GROW
from game.engine.node import Node
from game.engine.retained import Retained
from game.engine.theme import GAP

if TYPE_CHECKING:
    from game.app import App


class Screen(Node):
    def __init__(self, app: "App") -> None:
        self._app = app
        self._top_bar, self._rail = Retained(TopBar(app)), Retained(Rail(app))

    def draw(self, canvas: Canvas) -> None:
        app, desk = self._app, self._app.desk
        rect = self.rect.inset(8 if desk.large else GAP)
        if desk.presenting:
            rail, rect = rect.columns(40, GROW, gap=8)
            self._rail.show(self, canvas, rail, None)
        elif not desk.enlarged:
            top, rect = rect.rows(44, GROW, gap=GAP)
            shows = (desk.mode, bool(desk.lab.undos), bool(desk.lab.redos), desk.lab.ready)
            self._top_bar.show(self, canvas, top, shows)
        self.show(app.mode, canvas, rect)
