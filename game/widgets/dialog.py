"""Dialogs: a title, some content and a row of buttons, over a dimmed screen."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.motion import Eased
from game.engine.node import Node, Overlay
from game.engine.theme import DIALOG_RADIUS, GAP, MEDIUM_GAP, PROSE, SCREEN_MARGIN, Style, faded
from game.widgets.button import Button, Live, now, show_row
from game.widgets.popup import draw_sheet
from game.widgets.scroll import Scroll

type Answer = tuple[str, Callable[[], object] | None]
_TITLE = Style("bold", 26)
DIALOG_PADDING, _BAR, _BUTTON_GAP = 28, 46, 10
VEIL_OPACITY = 0.7


def _answer_id(index: int, act: Callable[[], object] | None) -> str:
    if index == 0:
        return "yes"
    return "no" if act is None else str(index)


class Dialog(Overlay):
    """A sheet in the middle of the screen. A subclass draws its content, which scrolls."""

    width = 640.0

    def __init__(self, node_id: str, title: Live[str], answers: Sequence[Answer] = ()) -> None:
        """The first answer is the main one. Every answer closes the dialog."""
        self.id, self.title = node_id, title
        self.buttons = [
            Button(
                f"{node_id}.{_answer_id(index, act)}",
                label,
                partial(self._answer, act),
                kind="primary" if index == 0 else "plain",
            )
            for index, (label, act) in enumerate(answers)
        ]
        self._close = Button(f"{node_id}.close", "", self.close, kind="ghost", icon="close")
        self.scroll = Scroll(f"{node_id}.scroll", self.draw_content)
        self._shade = Eased(0.0)

    def _answer(self, act: Callable[[], object] | None) -> None:
        self.close()
        if act:
            act()

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        """Draws from the top of `rect`, and returns the height used."""
        raise NotImplementedError

    def place(self, screen: Rect) -> Rect:
        frame = 2 * DIALOG_PADDING + (_BAR + GAP) * (2 if self.buttons else 1)
        return screen.inset(SCREEN_MARGIN).centred(self.width, self.scroll.height + frame)

    def draw(self, canvas: Canvas) -> None:
        canvas.veil(canvas.bounds, faded(canvas.theme.ground, self._shade.to(VEIL_OPACITY, canvas)))
        draw_sheet(canvas, self.rect, DIALOG_RADIUS)
        head, body = self.rect.inset(DIALOG_PADDING).rows(_BAR, GROW, gap=GAP)
        canvas.label(now(self.title), head.trim(right=_BAR), _TITLE)
        if self.buttons:
            body, foot = body.rows(GROW, _BAR, gap=GAP)
        self.show(self.scroll, canvas, body)
        if self.buttons:
            show_row(self, canvas, foot, self.buttons, RIGHT, _BUTTON_GAP)
        if self.dismissible:
            corner = Rect(head.right - _BAR + MEDIUM_GAP, head.y, _BAR, _BAR)
            self.show(self._close, canvas, corner)

    def key(self, chord: str) -> bool:
        if self.buttons and chord == "return":
            return self.buttons[0].key(chord)
        return False


class Message(Dialog):
    """A dialog that holds one paragraph."""

    def __init__(
        self,
        node_id: str,
        title: str,
        text: str,
        answers: Sequence[Answer] = (("OK", None),),
        width: float = Dialog.width,
    ) -> None:
        super().__init__(node_id, title, answers)
        self.text, self.width = text, width

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        return canvas.paragraph(self.text, rect, PROSE, canvas.theme.muted) + MEDIUM_GAP
