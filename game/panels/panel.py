"""What every panel has: a card, a title, tabs, and buttons to photograph and enlarge it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Point, Rect
from game.engine.node import Node
from game.engine.theme import BODY, TITLE
from game.widgets.button import Button, show_row

if TYPE_CHECKING:
    from game.desk import Desk

HEADER = 54
MARGIN = 16
_CORNER = 38


class Panel(Node):
    title = ""
    needs_kernels = True

    def __init__(self, desk: "Desk", panel_id: str) -> None:
        self.desk, self.id = desk, panel_id
        self.tabs: Sequence[Button] = ()
        self.bare = False  # in a picture: no buttons
        self.corner = [
            Button(
                f"{panel_id}.camera", "", self._photograph, kind="ghost", icon="camera",
                tip="File this picture in the log book (C)", enabled=lambda: desk.workspace.ready,
            ),
            Button(
                f"{panel_id}.enlarge", "", self.toggle_size, kind="ghost",
                icon=lambda: "shrink" if desk.enlarged else "enlarge",
                tip=lambda: "Back to all panels (Esc)" if desk.enlarged else "Fill the window (E)",
            ),
        ]  # fmt: skip

    def _photograph(self) -> None:
        if self.desk.file_picture:
            self.desk.actions.uses["camera"] += 1
            self.desk.file_picture(self.id)

    def toggle_size(self) -> None:
        self.desk.enlarged = None if self.desk.enlarged else self.id

    def draw(self, canvas: Canvas) -> None:
        rect = self.rect
        canvas.card(rect, canvas.theme.panel)
        buttons = [] if self.bare else self.corner[0 if self.desk.file_picture else 1 :]
        head = Rect(rect.x + MARGIN + 4, rect.y + 8, rect.w - MARGIN - 14, _CORNER)
        free = head.trim(right=_CORNER * len(buttons) + 8)
        used = canvas.label(self.title, free, TITLE)
        body = rect.trim(MARGIN, HEADER, MARGIN, MARGIN)
        if self.tabs and not self.desk.large:
            show_row(self, canvas, body._replace(h=40), self.tabs, gap=6)
            body = body.trim(top=50)
        if self.needs_kernels and not self.desk.workspace.ready:
            self.draw_notice(canvas, body, "Warming up…")
        else:
            self.draw_header(canvas, free.trim(left=used + 18))
            self.draw_body(canvas, body)
        for index, button in enumerate(buttons):
            left = head.right - _CORNER * (len(buttons) - index)
            self.show(button, canvas, head._replace(x=left, w=_CORNER))

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        """Whatever stands between the title and the corner buttons."""

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError

    def draw_notice(self, canvas: Canvas, rect: Rect, text: str) -> None:
        canvas.paragraph(
            text, rect.centred(420, rect.h), BODY, canvas.theme.muted, CENTRE, middle=True
        )

    def press(self, at: Point) -> bool:
        """The title opens the guide. The rest of the card only turns an open guide's page."""
        on_title = at[1] < self.rect.y + HEADER and at[0] < self.rect.x + 150 and bool(self.title)
        self.desk.describe(self.id, on_title)
        return True
