"""One line of typed text."""

from collections.abc import Callable

from game.engine.canvas import Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Point
from game.engine.node import Node
from game.engine.theme import BAR_RADIUS, NUMBER, SMALL_GAP, TEXT_GAP, THIN_LINE, Style, faded

_LONGEST, _SELECTION_OPACITY, _CARET_INSET = 1000, 0.35, 3


class TextField(Node):
    """A box to type in. Its text starts selected, so typing replaces it."""

    focusable = takes_focus_on_press = True
    cursor = "text"

    def __init__(
        self, node_id: str, text: str, submit: Callable[[], object], style: Style = NUMBER
    ) -> None:
        self.id, self._submit, self._style = node_id, submit, style
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self._caret, self._selected = text, len(text), True

    def draw(self, canvas: Canvas) -> None:
        theme, inner = canvas.theme, self.rect.inset(TEXT_GAP, SMALL_GAP)
        edge = theme.gold if self.focused else theme.line
        canvas.box(self.rect, theme.ground, edge=edge, border=THIN_LINE)
        caret = text_width(self.text[: self._caret], self._style)
        left = inner.x - max(0.0, caret - inner.w + 2)
        with canvas.clipped(inner):
            width = canvas.text(self.text, left, inner.cy, self._style)
            if self.focused and self._selected and self.text:
                tint = faded(theme.blue, _SELECTION_OPACITY)
                canvas.box(inner._replace(x=left, w=width), tint, BAR_RADIUS)
            elif self.focused:
                x, span = left + caret + 1, inner.inset(_CARET_INSET)
                canvas.line((x, span.y), (x, span.bottom), color=theme.gold)

    def press(self, at: Point) -> bool:
        return True

    def typed(self, text: str) -> None:
        if self._selected:
            self.text, self._caret, self._selected = "", 0, False
        text = "".join(filter(str.isprintable, text))[: _LONGEST - len(self.text)]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)

    def key(self, chord: str) -> bool:
        moves = {"left": self._caret - 1, "right": self._caret + 1, "home": 0, "end": _LONGEST}
        if chord == "return":
            self._submit()
        elif chord == "ctrl+a":
            self.set(self.text)
        elif chord == "ctrl+v":
            self.typed(self.router.paste())
        elif chord in moves:
            self._caret, self._selected = max(0, min(moves[chord], len(self.text))), False
        elif chord in ("backspace", "delete") and self._selected:
            self.typed("")
        elif chord == "delete" or (chord == "backspace" and self._caret):
            if chord == "backspace":
                self._caret -= 1
            self.text = self.text[: self._caret] + self.text[self._caret + 1 :]
        return chord not in ("escape", "up", "down")
