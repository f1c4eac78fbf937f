"""What every panel has: a card, a title, tabs, and buttons to photograph and enlarge it."""

from collections.abc import Sequence
from functools import partial

from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import GROW, Point, Rect
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    MEDIUM_GAP,
    ROW_GAP,
    SMALL_GAP,
    TAB_HEIGHT,
    TICK,
    TINY_GAP,
    TITLE,
)
from game.panels.context import Context
from game.widgets.button import Button, row_width, show_row

HEADER = 54
MARGIN = 16
_CORNER, _TITLE_GAP, _TITLE_REACH = 38, 18, 150  # a click within reach is on the title
_TAB_SQUEEZE, _LOW_TAB_HEIGHT = 21, 34
_NOTICE_WIDTH, _CAPTION_HEIGHT = 420, 22


class Panel(Node):
    """A titled card. A subclass draws its body, and may add to its header."""

    title = ""
    needs_kernels = True

    def __init__(self, context: Context, panel_id: str) -> None:
        self.context, self.id = context, panel_id
        self.tabs: Sequence[Button] = ()
        layout = context.layout
        camera = Button(
            f"{panel_id}.camera",
            "",
            self._photograph,
            kind="ghost",
            icon="camera",
            tip="File this picture in the log book (C)",
            enabled=lambda: context.workspace.ready,
        )
        enlarge = Button(
            f"{panel_id}.enlarge",
            "",
            partial(layout.toggle_enlarged, panel_id),
            kind="ghost",
            icon=lambda: "shrink" if layout.enlarged else "enlarge",
            tip=lambda: "Back to all panels (Esc)" if layout.enlarged else "Fill the window (E)",
        )
        self.corner = [camera, enlarge]

    @property
    def heading(self) -> str:
        """The title, unless it depends on what is shown."""
        return self.title

    @property
    def bare(self) -> bool:
        """Whether it is drawn alone for a picture, and so without its buttons."""
        return isinstance(self.parent, PanelPicture)

    @property
    def large(self) -> bool:
        return self.bare or self.context.large

    def _photograph(self) -> None:
        self.context.actions.uses["camera"] += 1
        self.context.app.file_picture(self.id)

    def draw(self, canvas: Canvas) -> None:
        rect = self.rect
        canvas.card(rect, canvas.theme.panel)
        buttons = [] if self.bare else self.corner
        head = rect.trim(MARGIN + TINY_GAP, MEDIUM_GAP, ROW_GAP)._replace(h=_CORNER)
        free = head.trim(right=_CORNER * len(buttons) + MEDIUM_GAP)
        used = canvas.label(self.heading, free, TITLE)
        body = rect.trim(MARGIN, HEADER, MARGIN, MARGIN)
        if self.tabs and not self.large:
            body = body.trim(top=self.show_tabs(canvas, body) + ROW_GAP)
        if self.needs_kernels and not self.context.workspace.ready:
            self.draw_notice(canvas, body, "Warming up…")
        else:
            self.draw_header(canvas, free.trim(left=used + _TITLE_GAP))
            self.draw_body(canvas, body)
        for index, button in enumerate(buttons):
            left = head.right - _CORNER * (len(buttons) - index)
            self.show(button, canvas, head._replace(x=left, w=_CORNER))

    def show_tabs(self, canvas: Canvas, rect: Rect) -> float:
        """On two rows if need be. Returns their height."""
        tabs, row = self.tabs, rect._replace(h=TAB_HEIGHT)
        if row_width(tabs, SMALL_GAP) - _TAB_SQUEEZE * len(tabs) <= rect.w:
            return show_row(self, canvas, row, tabs, gap=SMALL_GAP).h
        half, row = len(tabs) // 2, rect._replace(h=_LOW_TAB_HEIGHT)
        show_row(self, canvas, row, tabs[:half], gap=SMALL_GAP)
        second = show_row(self, canvas, row.moved(0, row.h + TINY_GAP), tabs[half:], gap=SMALL_GAP)
        return second.bottom - rect.y

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        """Draws whatever stands between the title and the corner buttons."""

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError

    def draw_notice(self, canvas: Canvas, rect: Rect, text: str) -> None:
        area = rect.centred(_NOTICE_WIDTH, rect.h)
        canvas.paragraph(text, area, BODY, canvas.theme.muted, CENTRE, middle=True)

    def press(self, at: Point) -> bool:
        """The title opens the guide. The rest of the card only turns an open guide's page."""
        on_title = at[1] < self.rect.y + HEADER and at[0] < self.rect.x + _TITLE_REACH
        self.context.app.describe(self.id, on_title and bool(self.heading))
        return True


class PanelPicture(Node):
    """One panel without its buttons, over a line that says which moment it shows."""

    def __init__(self, panel: Panel, caption: str) -> None:
        self._panel, self._caption = panel, caption

    def draw(self, canvas: Canvas) -> None:
        inner = self.rect.inset(MEDIUM_GAP, SMALL_GAP)
        picture, caption = inner.rows(GROW, _CAPTION_HEIGHT, gap=TINY_GAP)
        self.show(self._panel, canvas, picture)
        canvas.label(self._caption, caption, TICK, canvas.theme.muted, CENTRE)
