"""A window onto content that may be taller than it."""

from collections.abc import Callable

from game.engine.canvas import Canvas
from game.engine.geometry import Point, Rect, clamp
from game.engine.motion import Eased
from game.engine.node import ARROWS, Node
from game.engine.theme import BAR_RADIUS, MEDIUM_GAP, QUICK_SECONDS, faded

_MARGIN = 12  # the clip reaches this far to each side, for the bar and for focus rings
_BAR_GAP, _BAR_WIDTH, _SHORTEST_BAR, _BAR_OPACITY = 7, 5, 30, 0.6
_WHEEL_STEP, _SETTLED = 70, 0.3


def rows_in_view(canvas: Canvas, top: float, pitch: float, count: int) -> range:
    """Of a long list. Two more each way are there for the keyboard to move to."""
    first, last = ((y - top) // pitch for y in (canvas.clip.y, canvas.clip.bottom))
    return range(max(0, int(first) - 2), min(count, int(last) + 3))


class Scroll(Node):
    """Scrolls its content by wheel, drag and keys, with a bar while there is more to see."""

    scrolls = True

    def __init__(self, node_id: str, content: Callable[[Node, Canvas, Rect], float]) -> None:
        """`content` draws from the top of the rectangle it is given and returns its height."""
        self.id, self._content = node_id, content
        self.offset = 0.0
        self.height = 0.0
        self._shown = Eased(0.0, QUICK_SECONDS)
        self._grab = (0.0, 0.0, 0.0)

    @property
    def _spare(self) -> float:
        return max(0.0, self.height - self.rect.h)

    def draw(self, canvas: Canvas) -> None:
        rect = self.rect
        self.offset = clamp(self.offset, 0, self._spare)
        offset = self._shown.to(self.offset, canvas, _SETTLED)
        self.visible = rect.inset(-_MARGIN, 0).overlap(canvas.clip)
        with canvas.clipped(rect.inset(-_MARGIN, 0)):
            height = self._content(self, canvas, rect.moved(0, -offset))
        if height != self.height:
            self.height = height
            canvas.again()
        self.focusable = self._spare > 0.5
        if self.focusable:
            length = max(_SHORTEST_BAR, rect.h * rect.h / self.height)
            top = rect.y + (rect.h - length) * min(1, offset / self._spare)
            bar = Rect(rect.right + _BAR_GAP, top, _BAR_WIDTH, length)
            canvas.box(bar, faded(canvas.theme.muted, _BAR_OPACITY), BAR_RADIUS)

    def to_top(self) -> None:
        self.offset = self._shown.value = 0.0

    def reveal(self, rect: Rect) -> None:
        if rect is not self.rect:
            top = rect.y - self.rect.y + (self._shown.value or 0)
            lowest = top + rect.h + MEDIUM_GAP - self.rect.h
            self.offset = min(top - MEDIUM_GAP, max(self.offset, lowest))

    def wheel(self, steps: float) -> bool:
        self.offset = clamp(self.offset - _WHEEL_STEP * steps, 0, self._spare)
        return self._spare > 0

    def press(self, at: Point) -> bool:
        on_bar = at[0] > self.rect.right
        self._grab = (at[1], self.offset, self.height / max(1, self.rect.h) if on_bar else -1)
        return self._spare > 0

    def drag(self, at: Point) -> None:
        start, offset, gain = self._grab
        self.offset = self._shown.value = clamp(offset + gain * (at[1] - start), 0, self._spare)

    def key(self, chord: str) -> bool:
        if self.focused and chord in ("up", "down"):
            return self.wheel(-ARROWS[chord][1])
        return False
