"""A node of the scene tree.

A parent lays out its children by showing them in rectangles as it draws. So what can be hit or
focused is exactly what was drawn, where it was drawn and in that order.
"""

from collections.abc import Callable, Iterator

from game.engine.canvas import Canvas
from game.engine.events import MOUSE
from game.engine.geometry import NOWHERE, Point, Rect

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Node:
    id = ""
    tip = ""
    focusable = False
    takes_focus_on_press = False
    has_focus_ring = True
    scrolls = False  # takes over a finger that swipes up or down on one of its children
    keeps_swipes = False  # …unless the child needs them
    cursor = "arrow"
    rect: Rect = NOWHERE
    visible: Rect = NOWHERE  # the part of `rect` that is not clipped away
    parent: Node | None = None
    router: Interaction

    def show(self, child: Node, canvas: Canvas, rect: Rect) -> None:
        router = self.router
        if child.id in router.hidden:
            return
        child.parent, child.router, child.rect = self, router, rect
        child.visible = rect if canvas.clip is canvas.bounds else rect.overlap(canvas.clip)
        router.shown.append(child)
        child.draw(canvas)

    def lineage(self) -> Iterator[Node]:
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

    def default_focus(self) -> Node | None:
        """Of a scene or an overlay: what takes the focus while nothing has it."""
        return None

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

    def tick(self, seconds: float) -> bool:
        """Returns whether there is anything new to draw."""
        return False

    def press(self, at: Point) -> bool:
        return True


class Interaction:
    """What nodes can know of the pointer, the keys and the overlays. The router keeps it true."""

    def __init__(self, paste: Callable[[], str]) -> None:
        self.paste = paste
        self.shown: list[Node] = []
        self.hidden: frozenset[str] = frozenset()
        self.overlays: list[Overlay] = []
        self.hover: Node | None = None
        self.captor: Node | None = None
        self.focus: Node | None = None
        self.by_keyboard = False
        self.pointer: Point | None = None
        self.dragged = False
        self.held_keys: set[str] = set()
        self.time = 0.0
        self.still_since = 0.0  # when the hover or the focus last changed
        self.changes = 0  # counts whatever may change how a control looks
        self._finger: int | None = None
        self._focus_below: dict[Overlay, Node | None] = {}

    @property
    def touching(self) -> bool:
        return self._finger not in (None, MOUSE)

    def focus_on(self, node: Node) -> None:
        self.focus, self.by_keyboard, self.still_since = node, True, self.time
        for ancestor in node.lineage():
            ancestor.reveal(node.rect)

    def open(self, overlay: Overlay) -> None:
        if overlay not in self.overlays:
            overlay.router = self
            self.overlays.append(overlay)
            self._focus_below[overlay], self.focus = self.focus, None

    def close(self, overlay: Overlay) -> None:
        if overlay in self.overlays:
            self.overlays.remove(overlay)
            self.focus = self._focus_below.pop(overlay)
            overlay.closed()

    def close_all(self) -> None:
        while self.overlays:
            self.close(self.overlays[-1])
