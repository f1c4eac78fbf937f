"""Shift's card on the list of missions."""

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import largest_fitting
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CONTROL,
    GAP,
    LINE_HEIGHT,
    MEDIUM_GAP,
    PADDING,
    PROSE,
    STRONG,
    SUBHEADING,
    WIDE_GAP,
    Style,
)
from game.flight.mission_sky import read_code
from game.modes.fly.shift import ShiftScreen
from game.widgets.button import Button, show_row
from game.widgets.text_field import TextField

_ABOUT = (
    "Run the forecast for an airline. Ask pilots about the air, grow your network, and land as many"
    " flights as you can."
)
_TITLE, _TITLE_HEIGHT, _ABOUT_SIZES = Style("bold", 44), 52, (24, 20, 18, 16)
_BUTTON_HEIGHT, _CODE_WIDTH, _BEST_WIDTH, _WIDEST_BUTTONS = 54, 110, 330, 720
_NARROWEST_WITH_BEST = 1000


class Banner(Node):
    id = "shift.banner"

    def __init__(self, screen: ShiftScreen) -> None:
        self._session = session = screen.session

        def go_on() -> str:
            state = session.unfinished
            return f"Continue day {state.day}" if state else ""

        def start() -> None:
            code = self._code.text.strip()
            screen.start(read_code(code) if code else None)
            self._code.set("")

        self._code: TextField = TextField("shift.code", "", start)
        self._code.tip = "Leave it empty for a new sky. The same code gives friends the same shift."
        self._continue = Button(
            "shift.continue", go_on, screen.resume, kind="primary", style=SUBHEADING
        )
        self._start = Button("shift.start", "Start a shift", start, style=SUBHEADING)

    def default_focus(self) -> Node:
        return self._continue if self._session.unfinished else self._start

    def draw(self, canvas: Canvas) -> None:
        theme, rect, unfinished = (
            canvas.theme,
            self.rect.inset(WIDE_GAP, PADDING),
            self._session.unfinished,
        )
        canvas.card(self.rect, theme.panel)
        if self._session.records.best and rect.w > _NARROWEST_WITH_BEST:
            rect, best = rect.columns(GROW, _BEST_WIDTH, gap=2 * WIDE_GAP)
            self._draw_best(canvas, best)
        title, about, foot = rect.rows(_TITLE_HEIGHT, GROW, _BUTTON_HEIGHT, gap=MEDIUM_GAP)
        canvas.label("Shift", title, _TITLE)
        canvas.paragraph(
            _ABOUT, about, largest_fitting(_ABOUT, _ABOUT_SIZES, about.w, about.h), theme.muted
        )
        self._start.kind = "plain" if unfinished else "primary"
        buttons = [self._continue, self._start] if unfinished else [self._start]
        used = show_row(self, canvas, foot.trim(right=2 * _CODE_WIDTH), buttons, 0, GAP)
        x = used.right + WIDE_GAP
        x += canvas.text("Code", x, foot.cy, PROSE, theme.muted) + MEDIUM_GAP
        self.show(self._code, canvas, Rect(x, foot.cy - CONTROL / 2, _CODE_WIDTH, CONTROL))

    def _draw_best(self, canvas: Canvas, rect: Rect) -> None:
        theme, line = canvas.theme, rect._replace(h=LINE_HEIGHT)
        canvas.label("Your best shifts", line, STRONG)
        for result in self._session.records.best[: int(rect.h // LINE_HEIGHT) - 1]:
            line = line.moved(0, LINE_HEIGHT)
            canvas.label(f"{result.landed:,} landed", line, BODY, theme.gold)
            canvas.label(
                f"day {result.day} · code {result.code}",
                line.trim(left=_CODE_WIDTH),
                BODY,
                theme.muted,
                RIGHT,
            )
