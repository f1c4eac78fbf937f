"""A node of the scene tree.

A parent lays out its children by showing them in rectangles as it draws. So what can be hit or
focused is exactly what was drawn, where it was drawn and in that order.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.engine.canvas import Canvas
from game.engine.geometry import NOWHERE, Point, Rect

if TYPE_CHECKING:
    from game.engine.router import Router

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Node:
    id = ""
    tip = ""
    focusable = False
    takes_focus_on_press = False
    scrolls = False  # takes over a finger that swipes up or down on one of its children
    keeps_swipes = False  # …unless the child needs them
    cursor = "arrow"
    rect: Rect = NOWHERE
    visible: Rect = NOWHERE  # the part of `rect` that is not clipped away
    parent: "Node | None" = None
    router: "Router"

    def show(self, child: "Node", canvas: Canvas, rect: Rect) -> None:
        router = self.router
        if child.id in router.hidden:
            return
        child.parent, child.router, child.rect = self, router, rect
        child.visible = rect if canvas.clip is canvas.bounds else rect.overlap(canvas.clip)
        router.shown.append(child)
        child.draw(canvas)

    def lineage(self) -> Iterator["Node"]:
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    @property
    def hovered(self) -> bool:
        return self.router.hover is self

    @property
    def pressed(self) -> bool:
        return self.router.captor is self

    @property
    def focused(self) -> bool:
        return self.router.focus is self

    def draw(self, canvas: Canvas) -> None: ...

    def tooltip(self) -> str:
        return self.tip

    def press(self, at: Point) -> bool:
        """True takes the pointer until it is released; False passes it to the parent."""
        return False

    def drag(self, at: Point) -> None: ...

    def release(self, at: Point) -> None: ...

    def cancel(self) -> None:
        """The pointer was taken away: no release will come."""

    def wheel(self, steps: float) -> bool:
        return False

    def pinch(self, factor: float) -> bool:
        return False

    def key(self, chord: str) -> bool:
        return False

    def typed(self, text: str) -> None: ...

    def reveal(self, rect: Rect) -> None:
        """Bring a descendant's rectangle into view."""


class Overlay(Node):
    """Lies above the screen and takes all input until it is closed."""

    dismissible = True

    def place(self, screen: Rect) -> Rect:
        raise NotImplementedError

    def close(self) -> None:
        self.router.close(self)

    def closed(self) -> None: ...

    def press(self, at: Point) -> bool:
        return True
