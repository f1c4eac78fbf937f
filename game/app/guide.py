"""The guide: a drawer of cards and lessons."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from game.app.spotlight import Spotlight
from game.app.workspaces import Workspaces
from game.data.weather.reports import is_air
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_height
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CONTROL,
    MEDIUM_GAP,
    PROSE,
    ROW_GAP,
    SMALL_GAP,
    STRONG,
    SUBHEADING,
    TICK,
    TINY_GAP,
    TITLE,
    faded,
)
from game.lessons.lesson import Lesson, lessons
from game.net.losses import CLASS_LOSSES, LOSSES
from game.net.optimizers import OPTIMIZERS
from game.texts import texts
from game.views.function_plots import draw_activation, draw_loss, draw_number_loss
from game.widgets.button import Button, Pressable, choice_buttons, show_row
from game.widgets.icons import draw_icon
from game.widgets.scroll import Scroll

_INSET, _ROW, _FIRST_ROW_TABS, _NARROWEST_WITH_PROSE = (18, 10), 38, 3, 340
_GAP_UNDER_BUTTONS, _HEADING_HEIGHT, _PARAGRAPH_GAP, _PLOT_HEIGHT = 14, 36, 12, 220
_LINK_INDENT, _LINK_ICON_WIDTH, _LINK_ICON_INSET, _LINK_ICON_SIZE = 14, 40, 22, 8
_FORMULA_PADDING, _FORMULA_OPACITY = 10, 0.14


class _Link(Pressable):
    def __init__(self, node_id: str, title: str, act: Callable[[], object], icon: str) -> None:
        super().__init__(node_id, act)
        self.title, self._icon = title, icon

    def draw(self, canvas: Canvas) -> None:
        if self.visible.h:
            canvas.box(self.rect, self.lit(canvas.theme.control, canvas))
            words = self.rect.trim(left=_LINK_INDENT, right=_LINK_ICON_WIDTH)
            canvas.paragraph(self.title, words, BODY, middle=True)
            x, muted = self.rect.right - _LINK_ICON_INSET, canvas.theme.muted
            draw_icon(canvas, self._icon, x, self.rect.cy, muted, _LINK_ICON_SIZE)


def cards() -> dict[str, dict[str, Any]]:
    """Returns the guide's cards, by ids such as `train.map` and `loss.ce`."""
    return {
        f"{group}.{key}": card
        for group, members in texts("guide")["cards"].items()
        for key, card in members.items()
    }


def _formula(card: str) -> str | None:
    group, _, key = card.partition(".")
    if group == "loss":
        loss = LOSSES[key]
        if loss.far:
            return f"L = {loss.number} up to |e| = 1, and then {loss.far}"
        return f"L = {loss.two or loss.number}"
    return OPTIMIZERS[key].rule if group == "opt" else cards()[card].get("formula")


class Guide(Node):
    id = "guide.drawer"

    def __init__(
        self, workspaces: Workspaces, spotlight: Spotlight, start_lesson: Callable[[Lesson], object]
    ) -> None:
        self._workspaces, self._spotlight, self._start_lesson = workspaces, spotlight, start_lesson
        self.is_open = False
        self.tab, self.card = "intro", ""
        self._tabs: list[Button] = []
        self._links: dict[str, _Link] = {}
        self._scroll = Scroll("guide.scroll", self._draw_page)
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
        self._scroll.to_top()

    def describe(self, panel: str, insist: bool) -> None:
        """Turns an open guide to a panel's card. To `insist` is to open it if it is closed."""
        modes = self._workspaces.modes
        names = [
            name for name in (f"{modes.current.name}.{panel}", f"train.{panel}") if name in cards()
        ]
        if names and (self.is_open or insist) and not modes.layout.enlarged:
            self.turn_to("describe", names[0])

    def _point_at_panel(self) -> None:
        mode, _, panel = self.card.partition(".")
        self._workspaces.modes.switch(mode)
        self._workspaces.modes.current.bring(panel)
        self._spotlight.flash(panel)

    def draw(self, canvas: Canvas) -> None:
        names = {key: tab["title"] for key, tab in texts("guide")["tabs"].items()}
        self._tabs = self._tabs or choice_buttons(
            "guide.tab", names, lambda: self.tab, self.turn_to
        )
        canvas.card(self.rect, canvas.theme.panel)
        inner = self.rect.inset(*_INSET)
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
            return self._draw_card(canvas, below, self.card) - top
        for section in texts("guide")["tabs"][self.tab]["sections"]:
            for name in section.get("read", ()):
                rect = rect._replace(y=self._draw_card(canvas, rect, name) + ROW_GAP)
            if title := section.get("title"):
                canvas.label(title, rect._replace(h=_HEADING_HEIGHT), STRONG, canvas.theme.gold)
                rect = rect.moved(0, _HEADING_HEIGHT + TINY_GAP)
            for link in self._links_of(section):
                width = rect.w - _LINK_INDENT - _LINK_ICON_WIDTH
                height = text_height(link.title, BODY, width) + 2 * MEDIUM_GAP
                parent.show(link, canvas, rect._replace(h=height))
                rect = rect.moved(0, height + SMALL_GAP)
            rect = rect.moved(0, ROW_GAP)
        return rect.y - top

    def _links_of(self, section: dict[str, Any]) -> Iterator[_Link]:
        if group := section.get("cards"):
            for key, card in texts("guide")["cards"][group].items():
                turn = partial(self.turn_to, "describe", f"{group}.{key}")
                yield self._link(f"card.{group}.{key}", card["title"], turn, "right")
        if "shelf" in section:
            for lesson in lessons().values():
                if lesson.shelf == section["shelf"]:
                    start = partial(self._start_lesson, lesson)
                    yield self._link(f"start.{lesson.id}", lesson.title, start, "play")

    def _link(self, node_id: str, title: str, act: Callable[[], object], icon: str) -> _Link:
        """Each link is made once, so that it keeps the focus from frame to frame."""
        if node_id not in self._links:
            self._links[node_id] = _Link(node_id, title, act, icon)
        return self._links[node_id]

    def _draw_card(self, canvas: Canvas, rect: Rect, name: str) -> float:
        """Draws a card, and returns the y at which it ends."""
        theme, card = canvas.theme, cards()[name]
        group, _, key = name.partition(".")
        rect = rect.moved(0, canvas.paragraph(card["title"], rect, SUBHEADING) + MEDIUM_GAP)
        if formula := _formula(name):
            height = text_height(formula, BODY, rect.w - 2 * _FORMULA_PADDING)
            plate = rect._replace(h=height + 2 * _FORMULA_PADDING)
            canvas.box(plate, faded(theme.violet, _FORMULA_OPACITY))
            canvas.paragraph(formula, plate.inset(_FORMULA_PADDING), BODY, theme.violet, CENTRE)
            rect = rect.moved(0, plate.h + _PARAGRAPH_GAP)
        if group in ("loss", "act") and self._workspaces.current.ready:
            plot = draw_loss if key in CLASS_LOSSES else draw_number_loss
            (plot if group == "loss" else draw_activation)(
                canvas, rect._replace(h=_PLOT_HEIGHT), key
            )
            rect = rect.moved(0, _PLOT_HEIGHT + _PARAGRAPH_GAP)
        style = PROSE if rect.w > _NARROWEST_WITH_PROSE else BODY
        schema = self._workspaces.run.data.schema
        variant = "pictures" if schema.is_pictures else "text"
        text = card.get("weather" if is_air(schema.task) else variant, card["text"])
        for paragraph in text.strip().split("\n\n"):
            height = canvas.paragraph(" ".join(paragraph.split()), rect, style)
            rect = rect.moved(0, height + _PARAGRAPH_GAP)
        if key_words := texts("guide")["symbols"].get(group):
            rect = rect.moved(0, canvas.paragraph(key_words, rect, TICK, theme.muted))
        return rect.y
