"""What floats above everything and takes no input: the focus ring, tooltips and toasts."""

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_height, text_width, wrapped
from game.engine.geometry import Rect, clamp
from game.engine.router import Router
from game.engine.theme import BODY, BOLD_LINE, POPUP_RADIUS, PROSE, RADIUS, TINY_GAP, Style
from game.widgets.popup import beside, draw_sheet

_TIP_DELAY = 0.55
_WIDEST_TIP, _WIDEST_TOAST, _TOAST_MARGINS = 380, 760, 80
_SIDE_PADDING, _TOP_PADDING, _RING_RADIUS = 14, 9, RADIUS + 3
_TOAST_SECONDS, _LETTERS_PER_SECOND, _FADE_SECONDS = 2.5, 18, 0.2


def bubble_size(text: str, style: Style, widest: float) -> tuple[float, float]:
    width = max(text_width(line, style) for line in wrapped(text, style, widest)) + 1
    return width + 2 * _SIDE_PADDING, text_height(text, style, width) + 2 * _TOP_PADDING


def draw_bubble(canvas: Canvas, text: str, rect: Rect, style: Style = BODY) -> None:
    canvas.layer()
    canvas.depth += 1
    draw_sheet(canvas, rect, RADIUS)
    canvas.paragraph(text, rect.inset(_SIDE_PADDING, _TOP_PADDING), style)
    canvas.depth -= 1


def draw_focus_ring(canvas: Canvas, router: Router) -> None:
    if router.focus and router.by_keyboard and router.focus.has_focus_ring:
        canvas.layer()
        ring = router.focus.visible.inset(-TINY_GAP)
        canvas.frame_ring(ring, canvas.theme.gold, _RING_RADIUS, BOLD_LINE)


def draw_tooltip(canvas: Canvas, router: Router) -> None:
    node = router.focus if router.by_keyboard else router.hover
    text = node.tooltip() if node else ""
    if node is None or not text:
        return
    if (router.captor and not router.touching) or (router.dragged and router.touching):
        return
    waited = router.time - router.still_since
    if waited >= _TIP_DELAY:
        width, height = bubble_size(text, BODY, _WIDEST_TIP)
        draw_bubble(canvas, text, beside(node.visible, width, height, canvas.bounds))
    elif waited >= 0:
        canvas.again()


class Toast:
    """Shows one short message at a time, for as long as it takes to read."""

    def __init__(self) -> None:
        self.text = ""
        self._age = 0.0

    def say(self, text: str) -> None:
        self.text, self._age = text, 0.0

    def draw(self, canvas: Canvas, top: float) -> None:
        if not self.text:
            return
        self._age += canvas.frame.dt
        left = _TOAST_SECONDS + len(self.text) / _LETTERS_PER_SECOND - self._age
        if left < 0:
            self.text = ""
        canvas.again()
        widest = min(_WIDEST_TOAST, canvas.bounds.w - _TOAST_MARGINS)
        width, height = bubble_size(self.text or " ", PROSE, widest)
        rect = Rect.around(canvas.bounds.cx, top + height / 2, width, height)
        with canvas.fading(clamp(min(self._age, left) / _FADE_SECONDS, 0, 1)):
            canvas.layer()
            canvas.depth += 1
            canvas.box(rect, canvas.theme.text, POPUP_RADIUS)
            words = rect.inset(_SIDE_PADDING, _TOP_PADDING)
            canvas.paragraph(self.text, words, PROSE, canvas.theme.panel, CENTRE)
