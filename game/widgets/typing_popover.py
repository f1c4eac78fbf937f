"""A box to type one value in, which opens beside a control."""

from collections.abc import Callable

from game.engine.canvas import Canvas
from game.engine.fonts import abridged
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import CAPTION_HEIGHT, CONTROL, SMALL_GAP, STRONG
from game.widgets.popup import Popover
from game.widgets.text_field import TextField

_WIDTH = 280


class TypingPopover(Popover):
    """Enter hands the text to `take`. If that raises, the box stays open for another try."""

    def __init__(self, anchor: Node, title: str, text: str, take: Callable[[str], object]) -> None:
        super().__init__("value", anchor, _WIDTH)
        self._title, self._take = title, take
        self._field = TextField("value.field", text, self._submit)

    def _submit(self) -> None:
        self._take(self._field.text)
        self.close()

    def default_focus(self) -> Node:
        return self._field

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        area = rect._replace(h=CAPTION_HEIGHT + SMALL_GAP + CONTROL)
        title, field = area.rows(CAPTION_HEIGHT, GROW, gap=SMALL_GAP)
        canvas.label(abridged(self._title, STRONG, title.w), title, STRONG)
        parent.show(self._field, canvas, field)
        return area.h
