"""Bars that stay for as long as something is wrong or under way, and block nothing."""

from collections.abc import Callable

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_height, text_width
from game.engine.geometry import GROW, Point, Rect
from game.engine.node import Node
from game.engine.theme import BODY, CONTROL, NUMBER, PANEL_RADIUS, STRONG, TEXT_GAP, TINY_GAP, Color
from game.widgets.button import Button
from game.widgets.dialog import Answer

_PADDING, _EDGE, _SIGN_RADIUS = 8, 2, 13
_TRACK_HEIGHT, _CANCEL_GAP = 8, 20


def draw_progress_bar(canvas: Canvas, rect: Rect, share: float) -> None:
    canvas.box(rect, canvas.theme.line, rect.h / 2)
    canvas.box(rect._replace(w=max(rect.h, rect.w * share)), canvas.theme.primary, rect.h / 2)


def _draw_plate(canvas: Canvas, rect: Rect, edge: Color) -> None:
    canvas.card(rect, edge)
    canvas.card(rect.inset(_EDGE), canvas.theme.raised, PANEL_RADIUS - _EDGE)


class Alert(Node):
    """A bar that says what went wrong and why, with a button that may mend it."""

    def __init__(
        self, node_id: str, headline: str, cause: str, remedy: Answer,
        dismiss: Callable[[], object] | None,
    ) -> None:  # fmt: skip
        self.id, self._headline, self._cause = node_id, headline, cause
        label, act = remedy
        self._buttons = [Button(f"{node_id}.remedy", label, act or (lambda: None))]
        if dismiss:
            close = Button(
                f"{node_id}.close", "", dismiss, icon="close", kind="ghost", tip="Do without it"
            )
            self._buttons.append(close)

    def _columns(self, rect: Rect) -> tuple[Rect, ...]:
        """Returns the places of the sign, the words and each button."""
        widths = [button.width for button in self._buttons]
        inner = rect.inset(TEXT_GAP, _PADDING)
        return inner.columns(2 * _SIGN_RADIUS, GROW, *widths, gap=TEXT_GAP)

    def _fits_one_line(self, width: float) -> bool:
        words = text_width(self._headline, STRONG) + TEXT_GAP + text_width(self._cause, BODY)
        return words <= width

    def height_at(self, width: float) -> float:
        room = self._columns(Rect(0, 0, width, CONTROL))[1].w
        if self._fits_one_line(room):
            return CONTROL + 2 * _PADDING
        words = text_height(self._headline, STRONG, room) + text_height(self._cause, BODY, room)
        return words + 2 * _PADDING

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        _draw_plate(canvas, self.rect, theme.alert)
        sign, words, *cells = self._columns(self.rect)
        canvas.dot(sign.cx, sign.cy, _SIGN_RADIUS, theme.alert)
        canvas.label("!", sign, STRONG, theme.panel, CENTRE)
        if self._fits_one_line(words.w):
            used = canvas.label(self._headline, words, STRONG)
            canvas.label(self._cause, words.trim(left=used + TEXT_GAP), BODY, theme.muted)
        else:
            used = canvas.paragraph(self._headline, words, STRONG)
            canvas.paragraph(self._cause, words.trim(top=used), BODY, theme.muted)
        for button, cell in zip(self._buttons, cells, strict=True):
            self.show(button, canvas, cell.centred(cell.w, CONTROL))


class ProgressNotice(Node):
    """A bar that shows how far a replay has come, with a button to cancel it."""

    id = "replay"
    width, height = 720, 60

    def __init__(self, cancel: Callable[[], object]) -> None:
        self.words, self.share = "", 0.0
        self._cancel = Button("replay.cancel", "Cancel", cancel, tip="Esc")

    def press(self, at: Point) -> bool:
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.layer()
        canvas.depth += 1
        _draw_plate(canvas, self.rect, canvas.theme.gold)
        inner = self.rect.inset(TEXT_GAP + TINY_GAP, _PADDING + 1)
        body, button = inner.columns(GROW, self._cancel.width, gap=_CANCEL_GAP)
        words, track = body.trim(bottom=TINY_GAP).rows(GROW, _TRACK_HEIGHT, gap=TINY_GAP)
        used = canvas.label(f"{int(100 * self.share)} %", words, NUMBER, canvas.theme.muted, RIGHT)
        canvas.label(self.words, words.trim(right=used + TEXT_GAP))
        draw_progress_bar(canvas, track, self.share)
        self.show(self._cancel, canvas, button.centred(button.w, CONTROL))
        canvas.layer()
        canvas.depth -= 1
