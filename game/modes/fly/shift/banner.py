"""Shift's card on the list of missions."""

from collections.abc import Callable
from functools import partial

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import largest_fitting
from game.engine.geometry import GROW, Rect
from game.engine.gpu import Sheet
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    GAP,
    LINE_HEIGHT,
    MEDIUM_GAP,
    PADDING,
    STRONG,
    SUBHEADING,
    WIDE_GAP,
)
from game.flight.shift.region import EAST, NORTH
from game.modes.fly.shift import ShiftScreen
from game.modes.fly.shift.poster import draw_poster
from game.widgets.button import Button, show_row
from game.widgets.dialog import Message

_ABOUT = (
    "Run the forecast for an airline. Ask pilots about the air, grow your network, and land as many"
    " flights as you can."
)
_TITLE_SIZES, _TITLE_SHARE, _ABOUT_SIZES = (56, 44, 32, 24), 0.28, (24, 20, 18, 16)
_BUTTON_HEIGHT, _LANDED_WIDTH, _BEST_WIDTH, _NARROWEST_WORDS = 54, 110, 330, 520


class Banner(Node):
    id = "shift.banner"

    def __init__(self, screen: ShiftScreen, code: Callable[[], int | None]) -> None:
        self._session, self._screen, self._code = screen.session, screen, code
        self._poster = Sheet()

        def go_on() -> str:
            state = self._session.unfinished
            return f"Continue day {state.day}" if state else ""

        self._continue = Button(
            "shift.continue", go_on, screen.resume, kind="primary", style=SUBHEADING
        )
        self._first = Button(
            "shift.start", "Start a shift", self._start, kind="primary", style=SUBHEADING
        )
        self._another = Button("shift.start", "Start a shift", self._start, style=SUBHEADING)

    def _start(self) -> None:
        start, state = partial(self._screen.start, self._code()), self._session.unfinished
        if state is None or state.day == 1:
            start()
            return
        text = f"That ends your shift on day {state.day}. Its {state.landed:,} flights still count."
        answers = (("Start a new one", start), ("Keep it", None))
        self.router.open(Message("shift.replace", "Start a new shift?", text, answers))

    def default_focus(self) -> Node:
        return self._continue if self._session.unfinished else self._first

    def draw(self, canvas: Canvas) -> None:
        theme, rect = canvas.theme, self.rect.inset(PADDING)
        canvas.card(self.rect, theme.panel)
        if rect.w - (width := rect.h * EAST / NORTH) > _NARROWEST_WORDS:
            poster, rect = rect.columns(width, GROW, gap=WIDE_GAP)
            canvas.cached(self._poster, poster, None, partial(draw_poster, poster))
        if self._session.records.best and rect.w - _BEST_WIDTH > _NARROWEST_WORDS:
            rect, best = rect.columns(GROW, _BEST_WIDTH, gap=2 * WIDE_GAP)
            self._draw_best(canvas, best.trim(top=MEDIUM_GAP, right=MEDIUM_GAP))
        title, about, foot = rect.rows(rect.h * _TITLE_SHARE, GROW, _BUTTON_HEIGHT)
        canvas.label(
            "Shift", title, largest_fitting("Shift", _TITLE_SIZES, title.w, title.h, "bold")
        )
        canvas.paragraph(
            _ABOUT, about, largest_fitting(_ABOUT, _ABOUT_SIZES, about.w, about.h), theme.muted
        )
        buttons = [self._continue, self._another] if self._session.unfinished else [self._first]
        show_row(self, canvas, foot, buttons, 0, GAP)

    def _draw_best(self, canvas: Canvas, rect: Rect) -> None:
        theme, line = canvas.theme, rect._replace(h=LINE_HEIGHT)
        canvas.label("Your best shifts", line, STRONG)
        for result in self._session.records.best[: int(rect.h // LINE_HEIGHT) - 1]:
            line = line.moved(0, LINE_HEIGHT)
            canvas.label(f"{result.landed:,} landed", line, BODY, theme.gold)
            words = f"day {result.day} · code {result.code}"
            canvas.label(words, line.trim(left=_LANDED_WIDTH), BODY, theme.muted, RIGHT)
