"""The whole screen: the top bar, a lesson's strip, the guide, and the mode in what is left."""

from game.app.guide import Guide
from game.app.lesson_launcher import LessonLauncher
from game.app.lesson_strip import LessonStrip
from game.app.menus import Menus, Rail, TopBar
from game.app.notices import Notices
from game.app.workspaces import Workspaces
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, clamp
from game.engine.node import Node
from game.engine.retained import Retained
from game.engine.theme import GAP, MEDIUM_GAP

_RAIL_WIDTH, _TOP_BAR_HEIGHT = 40, 44
_GUIDE_SHARE, _NARROWEST_GUIDE, _WIDEST_GUIDE, _PORTRAIT_GUIDE_SHARE = 0.22, 320, 420, 0.3


class Screen(Node):
    def __init__(
        self, workspaces: Workspaces, menus: Menus, guide: Guide, notices: Notices,
        lessons: LessonLauncher,
    ) -> None:  # fmt: skip
        self._workspaces, self._guide, self._notices = workspaces, guide, notices
        self._lessons = lessons
        self._top_bar = Retained(TopBar(menus, workspaces, guide))
        self._rail, self._drawer = Retained(Rail(menus)), Retained(guide)
        self._strip: LessonStrip | None = None

    def draw(self, canvas: Canvas) -> None:
        modes, guide, player = self._workspaces.modes, self._guide, self._lessons.player
        context, workspace = modes.context, modes.workspace
        gap = MEDIUM_GAP if context.large else GAP
        rect = self.rect.inset(gap)
        if modes.current.fills_window and not (player or guide.is_open):
            rect = self.rect
        elif context.presenting:
            rail, rect = rect.columns(_RAIL_WIDTH, GROW, gap=gap)
            self._rail.show(self, canvas, rail, None)
        elif not modes.layout.enlarged:
            top, rect = rect.rows(_TOP_BAR_HEIGHT, GROW, gap=gap)
            can_undo, can_redo = bool(workspace.undos), bool(workspace.redos)
            shows = (modes.current, can_undo, can_redo, workspace.ready, guide.is_open)
            self._top_bar.show(self, canvas, top, shows)
        if not canvas.frame.still:  # a photograph is of the work, not of its troubles
            rect = self._notices.show_failures(self, canvas, rect, gap)
        if player:
            if self._strip is None or self._strip.player is not player:
                self._strip = LessonStrip(self._lessons, player)
            if player.step.is_slide:
                self.show(self._strip, canvas, rect)
                return
            strip, rect = rect.rows(self._strip.height_for(rect.w, context.large), GROW, gap=gap)
            self.show(self._strip, canvas, strip)
        drawer = None
        if guide.is_open and not modes.layout.enlarged:
            if rect.w > rect.h:
                width = clamp(rect.w * _GUIDE_SHARE, _NARROWEST_GUIDE, _WIDEST_GUIDE)
                rect, drawer = rect.columns(GROW, width, gap=gap)
            else:
                rect, drawer = rect.rows(GROW, rect.h * _PORTRAIT_GUIDE_SHARE, gap=gap)
        self.show(modes.current, canvas, rect)
        if drawer:
            self._drawer.show(self, canvas, drawer, guide.shows(canvas))
        if not canvas.frame.still:
            self._notices.show_replay(self, canvas, rect)
