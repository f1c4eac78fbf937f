"""Draws the eye: a ring round a control, a pool of light round the pointer, or a blank screen."""

from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.router import Router
from game.engine.theme import CLEAR, faded
from game.panels.panel import Panel
from game.widgets.button import Pressable

_FLASH_SECONDS, _POOL = 3.0, 130
_BLACK = (0.0, 0.0, 0.0, 1.0)
_SHADE = faded(_BLACK, 0.66)
_RINGS = ((2, 3, 0.3), (0, 3.5, 1.0))  # added reach, width and opacity: a glow, and a line in it
_REACH, _REACH_OF_WORDS = (4, 4), (8, 2)  # across, and up and down
_RINGED_RADIUS = 8  # of the corners that the rings follow


class Spotlight:
    def __init__(self, router: Router) -> None:
        self._router = router
        self.follows_pointer = self.blank = False
        self._flashed, self._until = "", 0.0
        self._revealed: object = None

    def toggle_following(self) -> None:
        self.follows_pointer = not self.follows_pointer

    def flash(self, node_id: str) -> None:
        self._flashed, self._revealed = node_id, None
        self._until = self._router.time + _FLASH_SECONDS

    def ring(self, canvas: Canvas, node_id: str, occasion: object) -> None:
        """Draws a ring round a control, and scrolls it into view on each new `occasion`."""
        node = self._router.find(node_id)
        if node is None or self._router.overlays:
            return
        if self._revealed != (node_id, occasion):
            self._revealed = (node_id, occasion)
            for ancestor in node.lineage():
                ancestor.reveal(node.rect)
            self._router.changes += 1
            canvas.again()
        if node.visible.h:
            canvas.layer()
            # A button or a card has a margin of its own. Anything else has words at its very sides.
            across, down = _REACH if isinstance(node, Pressable | Panel) else _REACH_OF_WORDS
            for more, width, opacity in _RINGS:
                ring = node.visible.inset(-across - more, -down - more)
                color = faded(canvas.theme.gold, opacity)
                canvas.frame_ring(ring, color, _RINGED_RADIUS + down + more, width)

    def draw(self, canvas: Canvas) -> None:
        whole = canvas.bounds
        if self._router.time < self._until:
            self.ring(canvas, self._flashed, None)
            canvas.again()
        canvas.layer()
        if self.blank:
            canvas.card(whole, _BLACK, 0)
        elif self.follows_pointer and self._router.pointer:
            pool = Rect.around(*self._router.pointer, 2 * (_POOL + 2))
            canvas.veil(whole._replace(h=pool.y), _SHADE)
            canvas.veil(whole.trim(top=pool.bottom), _SHADE)
            canvas.veil(pool._replace(x=0, w=pool.x), _SHADE)
            canvas.veil(pool._replace(x=pool.right, w=whole.w), _SHADE)
            with canvas.clipped(pool):
                canvas.dot(pool.cx, pool.cy, 1.5 * _POOL, CLEAR, _SHADE, 0.5 * _POOL)
