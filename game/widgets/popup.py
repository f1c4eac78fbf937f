"""Things that open above the screen: popovers, menus and dropdowns."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect
from game.engine.node import Node, Overlay
from game.engine.theme import (
    BODY,
    CONTROL,
    MEDIUM_GAP,
    POPUP_RADIUS,
    TEXT_GAP,
    THIN_LINE,
    TICK,
    faded,
)
from game.widgets.button import DISABLED, Live, Pressable, now
from game.widgets.icons import draw_icon
from game.widgets.scroll import Scroll

_SCREEN_MARGIN, _WIDEST_MENU, _MENU_MARGINS = 10, 520, 92
_ROW_RADIUS, _ICON_SIZE, _CHECK_WIDTH, _ARROW_WIDTH, _ARROW_INSET = 7, 9, 36, 28, 17


def draw_sheet(canvas: Canvas, rect: Rect, radius: float = POPUP_RADIUS) -> None:
    """Draws the raised surface that every overlay stands on."""
    canvas.card(rect.inset(-THIN_LINE), canvas.theme.line, radius + 1)
    canvas.card(rect, canvas.theme.raised, radius)


def beside(anchor: Rect, width: float, height: float, screen: Rect) -> Rect:
    """Returns a place below the anchor if there is room, or else above it."""
    screen = screen.inset(_SCREEN_MARGIN)
    height, width = min(height, screen.h), min(width, screen.w)
    under, over = anchor.bottom + MEDIUM_GAP, anchor.y - MEDIUM_GAP - height
    top = under if under + height <= screen.bottom or anchor.cy < screen.cy else over
    return Rect(anchor.x, top, width, height).kept_inside(screen)


class Popover(Overlay):
    """A sheet that opens beside a control. A subclass draws its content, which scrolls."""

    padding = 18

    def __init__(self, node_id: str, anchor: Node, width: float) -> None:
        self.id, self._anchor, self._width = node_id, anchor.rect, width
        self._scroll = Scroll(f"{node_id}.scroll", self.draw_content)

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        """Draws from the top of `rect`, and returns the height used."""
        raise NotImplementedError

    def place(self, screen: Rect) -> Rect:
        return beside(self._anchor, self._width, self._scroll.height + 2 * self.padding, screen)

    def draw(self, canvas: Canvas) -> None:
        draw_sheet(canvas, self.rect)
        self.show(self._scroll, canvas, self.rect.inset(self.padding))


class Item(NamedTuple):
    """One choice in a menu."""

    key: str
    label: str
    act: Callable[[], object]
    checked: Live[bool] = False
    hint: str = ""
    enabled: Live[bool] = True
    stays_open: bool = False


class _Row(Pressable):
    """The line of a menu that shows one item."""

    def __init__(self, menu: Menu, item: Item) -> None:
        super().__init__(f"{menu.owner}.{item.key}", self._choose, enabled=item.enabled)
        self._menu, self.item = menu, item

    def _choose(self) -> None:
        if not self.item.stays_open:
            self._menu.close()
        self.item.act()

    def draw(self, canvas: Canvas) -> None:
        theme, rect, item = canvas.theme, self.rect, self.item
        canvas.box(rect, self.lit(faded(theme.text, 0), canvas), _ROW_RADIUS)
        with canvas.fading(1 if self.enabled else DISABLED):
            if now(item.checked):
                x = rect.x + _CHECK_WIDTH / 2
                draw_icon(canvas, "check", x, rect.cy, theme.gold, _ICON_SIZE)
            used = canvas.label(item.hint, rect.trim(right=TEXT_GAP), TICK, theme.muted, RIGHT)
            canvas.label(item.label, rect.trim(left=_CHECK_WIDTH, right=used + TEXT_GAP))


class Menu(Popover):
    """A popover that lists items."""

    padding = 8

    def __init__(self, anchor: Node, items: Sequence[Item]) -> None:
        widths = (text_width(i.label, BODY) + text_width(i.hint, TICK) for i in items)
        width = max(anchor.rect.w, min(_WIDEST_MENU, max(widths, default=0) + _MENU_MARGINS))
        super().__init__(f"{anchor.id}.menu", anchor, width)
        self.owner = anchor.id
        self._rows = [_Row(self, item) for item in items]
        self._scroll.height = len(items) * CONTROL

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        for index, row in enumerate(self._rows):
            parent.show(row, canvas, Rect(rect.x, rect.y + index * CONTROL, rect.w, CONTROL))
            if self.router.by_keyboard and self.router.focus is None and now(row.item.checked):
                self.router.focus_on(row)
        return len(self._rows) * CONTROL


class Dropdown(Pressable):
    """A button that shows the present choice, and opens a menu of the others."""

    def __init__(
        self,
        node_id: str,
        label: Live[str],
        items: Callable[[], Sequence[Item]],
        tip: Live[str] = "",
        enabled: Live[bool] = True,
    ) -> None:
        super().__init__(node_id, lambda: self.router.open(Menu(self, items())), tip, enabled)
        self._label = label

    def draw(self, canvas: Canvas) -> None:
        theme, rect = canvas.theme, self.rect
        canvas.box(rect, self.lit(theme.control, canvas))
        ink = theme.text if self.enabled else faded(theme.text, DISABLED)
        canvas.label(now(self._label), rect.trim(left=TEXT_GAP, right=_ARROW_WIDTH), BODY, ink)
        draw_icon(canvas, "down", rect.right - _ARROW_INSET, rect.cy, theme.muted, _ICON_SIZE)
