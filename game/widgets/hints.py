"""What floats above everything and takes no input: the focus ring, tooltips and toasts."""

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_height, text_width, wrapped
from game.engine.geometry import Rect, clamp
from game.engine.router import Router
from game.engine.theme import BODY, PROSE, RADIUS, Style
from game.widgets.popup import beside, draw_sheet

_TIP_DELAY = 0.55
_TOAST = PROSE


def bubble_size(text: str, style: Style, widest: float) -> tuple[float, float]:
    width = max(text_width(line, style) for line in wrapped(text, style, widest)) + 1
    return width + 28, text_height(text, style, width) + 18


def draw_bubble(canvas: Canvas, text: str, rect: Rect, style: Style = BODY) -> None:
    canvas.layer()
    canvas.depth += 1
    draw_sheet(canvas, rect, RADIUS)
    canvas.paragraph(text, rect.inset(14, 9), style)
    canvas.depth -= 1


def draw_focus_ring(canvas: Canvas, router: Router) -> None:
    if router.focus and router.by_keyboard:
        canvas.layer()
        canvas.frame_ring(router.focus.visible.inset(-4), canvas.theme.gold, RADIUS + 3, 2.5)


def draw_tooltip(canvas: Canvas, router: Router) -> None:
    node = router.focus if router.by_keyboard else router.hover
    if node is None or not (text := node.tooltip()):
        return
    if (router.captor and not router.touching) or (router.dragged and router.touching):
        return
    waited = router.time - router.still_since
    if waited >= _TIP_DELAY:
        width, height = bubble_size(text, BODY, 380)
        draw_bubble(canvas, text, beside(node.visible, width, height, canvas.bounds))
    elif waited >= 0:
        canvas.again()


class Toast:
    """One short message at a time."""

    def __init__(self) -> None:
        self.text = ""
        self._age = 0.0

    def say(self, text: str) -> None:
        self.text, self._age = text, 0.0

    def draw(self, canvas: Canvas, top: float) -> None:
        if not self.text:
            return
        self._age += canvas.frame.dt
        left = 2.5 + len(self.text) / 18 - self._age
        if left < 0:
            self.text = ""
        canvas.again()
        width, height = bubble_size(self.text or " ", _TOAST, min(760, canvas.bounds.w - 80))
        rect = Rect.around(canvas.bounds.cx, top + height / 2, width, height)
        with canvas.fading(clamp(min(self._age, left) / 0.2, 0, 1)):
            canvas.layer()
            canvas.depth += 1
            canvas.box(rect, canvas.theme.text, 12)
            canvas.paragraph(self.text, rect.inset(14, 9), _TOAST, canvas.theme.panel, CENTRE)
