"""The guide: a drawer of cards and lessons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.app.guide.card_view import CardView, cards
from game.app.guide.links import Links
from game.app.spotlight import Spotlight
from game.app.workspaces import Workspaces
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CONTROL,
    MEDIUM_GAP,
    ROW_GAP,
    SMALL_GAP,
    STRONG,
    TICK,
    TINY_GAP,
    TITLE,
)
from game.lessons.course import Course
from game.lessons.lesson import Lesson
from game.texts import texts
from game.widgets.button import Button, choice_buttons, show_row
from game.widgets.scroll import Scroll

_INSET, _ROW, _FIRST_ROW_TABS = (18, 10), 38, 3
_GAP_UNDER_BUTTONS, _HEADING_HEIGHT, _NARROWEST_WITH_LARGE_TABS = 14, 36, 300


class Guide(Node):
    id = "guide.drawer"

    def __init__(
        self,
        workspaces: Workspaces,
        spotlight: Spotlight,
        start_lesson: Callable[[Lesson | Course], object],
    ) -> None:
        self._workspaces, self._spotlight = workspaces, spotlight
        self.is_open = False
        self.tab, self.card = "intro", ""
        self._tabs: list[Button] = []
        self._scroll = Scroll("guide.scroll", self._draw_page)
        self._cards = CardView(workspaces, self._scroll)
        self._links = Links(self._follow_link, start_lesson)
        self._close = Button("guide.close", "", self.toggle, icon="close", kind="ghost")
        self._back = Button(
            "guide.back", "All cards", partial(self.turn_to, "describe"), icon="left"
        )
        self._point = Button(
            "guide.point",
            "Show me",
            self._point_at_panel,
            kind="primary",
            enabled=lambda: workspaces.current.ready,
        )

    def toggle(self) -> None:
        self.is_open = not self.is_open

    def close(self) -> None:
        self.is_open = False

    def turn_to(self, tab: str, card: str = "") -> None:
        self.is_open, self.tab, self.card = True, tab, card
        self._cards.is_being_tried = False
        self._scroll.to_top()

    def _follow_link(self, card: str) -> None:
        self.turn_to("describe", card)
        if self.router.by_keyboard:  # the link is gone, and Tab would start again from the top bar
            self.router.focus = self._back

    def describe(self, panel: str, insist: bool) -> None:
        """Turns an open guide to a panel's card. To `insist` is to open it if it is closed."""
        modes = self._workspaces.modes
        names = [
            name for name in (f"{modes.current.name}.{panel}", f"train.{panel}") if name in cards()
        ]
        follows = self.is_open and not self._cards.is_being_tried  # its steps must stay in view
        if names and (follows or insist) and not modes.layout.enlarged:
            self.turn_to("describe", names[0])

    def _point_at_panel(self) -> None:
        mode, _, panel = self.card.partition(".")
        self._workspaces.modes.switch(mode)
        self._workspaces.modes.current.bring(panel)
        self._spotlight.flash(panel)

    @property
    def _sections(self) -> list[dict[str, Any]]:
        return list(texts("guide")["tabs"][self.tab]["sections"])

    def shows(self, canvas: Canvas) -> object:
        """Everything that the drawer's look depends on. Its examples are worked out here."""
        read = [name for section in self._sections for name in section.get("read", ())]
        on_cards = self._cards.refresh(canvas, [self.card] if self.card else read)
        return self.tab, self.card, self._workspaces.current.ready, on_cards

    def draw(self, canvas: Canvas) -> None:
        names = {key: tab["title"] for key, tab in texts("guide")["tabs"].items()}
        self._tabs = self._tabs or choice_buttons(
            "guide.tab", names, lambda: self.tab, self.turn_to
        )
        canvas.card(self.rect, canvas.theme.panel)
        inner = self.rect.inset(*_INSET)
        for tab in self._tabs:
            tab.style = BODY if inner.w > _NARROWEST_WITH_LARGE_TABS else TICK
        head, first, second, page = inner.rows(_ROW, _ROW, _ROW, GROW, gap=SMALL_GAP)
        canvas.label("Guide", head, TITLE)
        self.show(self._close, canvas, head.trim(left=head.w - _ROW))
        show_row(self, canvas, first, self._tabs[:_FIRST_ROW_TABS], gap=SMALL_GAP)
        show_row(self, canvas, second, self._tabs[_FIRST_ROW_TABS:], gap=SMALL_GAP)
        self.show(self._scroll, canvas, page.trim(top=MEDIUM_GAP, bottom=TINY_GAP))

    def _draw_page(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        top = rect.y
        if self.card:
            has_panel = self.card.partition(".")[0] in self._workspaces.modes.by_name
            buttons = [self._back, self._point] if has_panel else [self._back]
            show_row(parent, canvas, rect._replace(h=CONTROL), buttons, 0.0)
            below = rect.moved(0, CONTROL + _GAP_UNDER_BUTTONS)
            return self._cards.draw(parent, canvas, below, self.card) - top
        for section in self._sections:
            for name in section.get("read", ()):
                rect = rect._replace(y=self._cards.draw(parent, canvas, rect, name) + ROW_GAP)
            if (title := section.get("title")) and self._links.has_any(section):
                canvas.label(title, rect._replace(h=_HEADING_HEIGHT), STRONG, canvas.theme.gold)
                rect = rect.moved(0, _HEADING_HEIGHT + TINY_GAP)
            rect = self._links.draw(parent, canvas, rect, section).moved(0, ROW_GAP)
        return rect.y - top
