"""The guide: a drawer of cards and lessons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.app.spotlight import Spotlight
from game.app.workspaces import Workspaces
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_height
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CONTROL,
    PROSE,
    SMALL_GAP,
    STRONG,
    SUBHEADING,
    TICK,
    TITLE,
    faded,
)
from game.lessons.lesson import Lesson, lessons
from game.net.losses import LOSSES
from game.net.optimizers import OPTIMIZERS
from game.teaching import texts
from game.views.curves import draw_activation, draw_loss
from game.widgets.button import Button, Pressable, choice_buttons, show_row
from game.widgets.icons import draw_icon
from game.widgets.scroll import Scroll


class _Link(Pressable):
    def __init__(self, node_id: str, title: str, act: Callable[[], object], icon: str) -> None:
        super().__init__(node_id, act)
        self.title, self._icon = title, icon

    def draw(self, canvas: Canvas) -> None:
        if self.visible.h:
            canvas.box(self.rect, self.lit(canvas.theme.control, canvas))
            canvas.paragraph(self.title, self.rect.trim(left=14, right=40), BODY, middle=True)
            draw_icon(canvas, self._icon, self.rect.right - 22, self.rect.cy, canvas.theme.muted, 8)


def cards() -> dict[str, dict[str, Any]]:
    """By ids such as `train.map` and `loss.ce`."""
    return {
        f"{group}.{key}": card
        for group, members in texts("guide")["cards"].items()
        for key, card in members.items()
    }


def _formula(card: str) -> str | None:
    group, _, key = card.partition(".")
    if group == "loss":
        return f"L = {LOSSES[key].formula}"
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
        head, first, second, page = self.rect.inset(18, 10).rows(38, 38, 38, GROW, gap=SMALL_GAP)
        canvas.label("Guide", head, TITLE)
        self.show(self._close, canvas, head.trim(left=head.w - 38))
        show_row(self, canvas, first, self._tabs[:3], gap=SMALL_GAP)
        show_row(self, canvas, second, self._tabs[3:], gap=SMALL_GAP)
        self.show(self._scroll, canvas, page.trim(top=8, bottom=4))

    def _draw_page(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        top = rect.y
        if self.card:
            has_panel = self.card.partition(".")[0] in self._workspaces.modes.by_name
            buttons = [self._back, self._point] if has_panel else [self._back]
            show_row(parent, canvas, rect._replace(h=CONTROL), buttons, 0.0)
            return self._draw_card(canvas, rect.moved(0, CONTROL + 14), self.card) - top
        for section in texts("guide")["tabs"][self.tab]["sections"]:
            for name in section.get("read", ()):
                rect = rect._replace(y=self._draw_card(canvas, rect, name) + 10)
            if title := section.get("title"):
                canvas.label(title, rect._replace(h=36), STRONG, canvas.theme.gold)
                rect = rect.moved(0, 40)
            for link in self._links_of(section):
                height = text_height(link.title, BODY, rect.w - 54) + 16
                parent.show(link, canvas, rect._replace(h=height))
                rect = rect.moved(0, height + 6)
            rect = rect.moved(0, 10)
        return rect.y - top

    def _links_of(self, section: dict[str, Any]) -> list[_Link]:
        wanted: list[tuple[str, str, Callable[[], object], str]] = []
        if group := section.get("cards"):
            for key, card in texts("guide")["cards"][group].items():
                name = f"{group}.{key}"
                wanted.append(
                    (
                        f"card.{name}",
                        card["title"],
                        partial(self.turn_to, "describe", name),
                        "right",
                    )
                )
        for lesson in lessons().values() if "shelf" in section else ():
            if lesson.shelf == section["shelf"]:
                wanted.append(
                    (
                        f"start.{lesson.id}",
                        lesson.title,
                        partial(self._start_lesson, lesson),
                        "play",
                    )
                )
        return [
            self._links.get(each[0]) or self._links.setdefault(each[0], _Link(*each))
            for each in wanted
        ]

    def _draw_card(self, canvas: Canvas, rect: Rect, name: str) -> float:
        theme, card, (group, _, key) = canvas.theme, cards()[name], name.partition(".")
        rect = rect.moved(0, canvas.paragraph(card["title"], rect, SUBHEADING) + 8)
        if formula := _formula(name):
            plate = rect._replace(h=text_height(formula, BODY, rect.w - 20) + 20)
            canvas.box(plate, faded(theme.violet, 0.14))
            canvas.paragraph(formula, plate.inset(10), BODY, theme.violet, CENTRE)
            rect = rect.moved(0, plate.h + 12)
        if group in ("loss", "act") and self._workspaces.current.ready:
            if group == "loss":
                draw_loss(canvas, rect._replace(h=220), key, positive=True)
            else:
                draw_activation(canvas, rect._replace(h=220), key)
            rect = rect.moved(0, 232)
        for paragraph in card["text"].strip().split("\n\n"):
            rect = rect.moved(
                0,
                canvas.paragraph(" ".join(paragraph.split()), rect, PROSE if rect.w > 340 else BODY)
                + 12,
            )
        if key_words := texts("guide")["symbols"].get(group):
            rect = rect.moved(0, canvas.paragraph(key_words, rect, TICK, theme.muted))
        return rect.y
