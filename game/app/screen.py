"""The whole screen: the top bar, a lesson's strip, the guide, and the mode in what is left."""

from typing import TYPE_CHECKING

from game.app.lesson_strip import LessonStrip, strip_height
from game.app.menus import Rail, TopBar
from game.app.notices import Notices
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, clamp
from game.engine.node import Node
from game.engine.retained import Retained
from game.engine.theme import GAP

if TYPE_CHECKING:
    from game.app import App


class Screen(Node):
    def __init__(self, app: "App") -> None:
        self._app = app
        self._top_bar, self._rail = Retained(TopBar(app)), Retained(Rail(app))
        self._guide = Retained(app.guide)
        self._notices = Notices(app)
        self._strip: LessonStrip | None = None

    def draw(self, canvas: Canvas) -> None:
        app, desk, player = self._app, self._app.desk, self._app.lessons.player
        gap = 8 if desk.large else GAP
        rect = self.rect.inset(gap)
        if desk.presenting:
            rail, rect = rect.columns(40, GROW, gap=gap)
            self._rail.show(self, canvas, rail, None)
        elif not desk.enlarged:
            top, rect = rect.rows(44, GROW, gap=gap)
            shows = (
                desk.mode,
                bool(desk.workspace.undos),
                bool(desk.workspace.redos),
                desk.workspace.ready,
                app.guide.is_open,
            )
            self._top_bar.show(self, canvas, top, shows)
        if not canvas.frame.still:  # a photograph is of the work, not of its troubles
            rect = self._notices.show_failures(self, canvas, rect, gap)
        if player:
            if self._strip is None or self._strip.player is not player:
                self._strip = LessonStrip(app.lessons, player)
            strip, rect = rect.rows(strip_height(self.rect, desk.large), GROW, gap=gap)
            self.show(self._strip, canvas, strip)
        guide = None
        if app.guide.is_open and not desk.enlarged:
            if rect.w > rect.h:
                rect, guide = rect.columns(GROW, clamp(rect.w * 0.22, 320, 420), gap=gap)
            else:
                rect, guide = rect.rows(GROW, rect.h * 0.3, gap=gap)
        desk.coaching = app.preferences.coach and player is None
        self.show(app.mode, canvas, rect)
        if guide:
            self._guide.show(
                self, canvas, guide, (app.guide.tab, app.guide.card, desk.workspace.ready)
            )
        if not canvas.frame.still:
            self._notices.show_replay(self, canvas, rect)
