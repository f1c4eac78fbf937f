"""What stands in the corners of a shift: the day, the score, the questions and the two dials."""

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import GROW, Point, Rect, clamp
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CLEAR,
    LINE_HEIGHT,
    MEDIUM_GAP,
    PADDING,
    SUBHEADING,
    WIDE_GAP,
    Style,
)
from game.flight.shift.days import DAY_SECONDS
from game.flight.shift.state import CAUTIONS, CUPS, MEMORIES, MOST_QUESTIONS
from game.modes.fly.shift.marks import draw_arc, draw_cup, draw_plate
from game.modes.fly.shift.session import Session
from game.widgets.figures import percent
from game.widgets.slider import HEIGHT, Slider

_CLOCK_RADIUS, _CLOCK_WIDTH, _CLOCK_ROOM, _LINE_SHIFT = 22, 6, 76, 13
_SCORE, _CUP_SIZE, _CUP_PITCH, _SPILL_SECONDS = Style("bold", 40), 17, 46, 1.6
_QUESTIONS_WIDTH, _PIP, _PIP_PITCH, _PIP_DROP, _REFUSAL_SECONDS = 184, 11, 31, 40, 0.8


class _Plate(Node):
    """A tap that just misses a control must not spend a question on the map beneath."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def press(self, at: Point) -> bool:
        return True


class DayGauge(_Plate):
    id, width = "shift.day", 256

    def draw(self, canvas: Canvas) -> None:
        state, theme, rect = self._session.shift.state, canvas.theme, self.rect
        draw_plate(canvas, rect)
        at = (rect.x + _CLOCK_ROOM / 2, rect.cy)
        canvas.dot(*at, _CLOCK_RADIUS + _CLOCK_WIDTH / 2, CLEAR, theme.control, _CLOCK_WIDTH)
        draw_arc(
            canvas,
            at,
            _CLOCK_RADIUS,
            state.time / DAY_SECONDS - state.day + 1,
            theme.primary,
            _CLOCK_WIDTH,
        )
        canvas.text(f"Day {state.day}", rect.x + _CLOCK_ROOM, rect.cy - _LINE_SHIFT, SUBHEADING)
        canvas.text(
            "a new part at dusk", rect.x + _CLOCK_ROOM, rect.cy + _LINE_SHIFT + 2, BODY, theme.muted
        )


class ScoreGauge(_Plate):
    id, width = "shift.cups", 330
    tip = "A badly shaken flight spills a coffee. Three spills end the shift."

    def draw(self, canvas: Canvas) -> None:
        session, theme, rect = self._session, canvas.theme, self.rect
        state = session.shift.state
        draw_plate(canvas, rect)
        spills = [session.clock - clock for event, clock in session.news if event.kind == "spill"]
        tipping = (
            clamp(spills[-1] / _SPILL_SECONDS, 0.01, 1) if spills and not canvas.frame.calm else 1
        )
        for cup in range(CUPS):
            spilled = 0 if cup < state.cups else tipping if cup == state.cups else 1
            draw_cup(
                canvas, (rect.x + PADDING + (cup + 1 / 2) * _CUP_PITCH, rect.cy), _CUP_SIZE, spilled
            )
        right = rect.right - PADDING
        is_record = 0 < session.to_beat < state.landed
        words = "record" if is_record else "landed"
        canvas.text(
            words,
            right,
            rect.cy + MEDIUM_GAP,
            BODY,
            theme.gold if is_record else theme.muted,
            RIGHT,
        )
        canvas.text(
            str(state.landed),
            right - text_width(words, BODY) - MEDIUM_GAP,
            rect.cy,
            _SCORE,
            align=RIGHT,
        )


def _memory_words(seconds: float) -> str:
    return "never" if seconds == MEMORIES[-1] else f"{seconds:.0f} s"


class Dials(_Plate):
    id, width, height = "shift.dials", 700, HEIGHT + 2 * MEDIUM_GAP + MEDIUM_GAP

    def __init__(self, session: Session) -> None:
        super().__init__(session)

        def caution_tip() -> str:
            chance = percent(session.shift.state.caution)
            return f"Planes keep out where the chance of rough air is {chance}, there or close by."

        memory = Slider(
            "shift.memory",
            "Forget after",
            MEMORIES,
            lambda: session.shift.state.memory,
            lambda seconds: session.shift.set_memory(int(seconds)),
            show=_memory_words,
            tip="Too long, and old reports mislead. Too short, and there are few to learn from.",
        )
        caution = Slider(
            "shift.caution",
            "Caution",
            range(1, len(CAUTIONS) + 1),
            lambda: session.caution_level,
            lambda level: session.shift.set_caution(CAUTIONS[int(level) - 1]),
            tip=caution_tip,
        )
        self._sliders = (memory, caution)

    def draw(self, canvas: Canvas) -> None:
        draw_plate(canvas, self.rect)
        inner = (
            self.rect.inset(PADDING, MEDIUM_GAP).trim(top=MEDIUM_GAP / 2).trim(left=MEDIUM_GAP / 2)
        )
        questions, *cells = inner._replace(h=HEIGHT).columns(
            _QUESTIONS_WIDTH, GROW, GROW, gap=WIDE_GAP
        )
        self._draw_questions(canvas, questions)
        for slider, cell in zip(self._sliders, cells, strict=True):
            self.show(slider, canvas, cell)

    def _draw_questions(self, canvas: Canvas, rect: Rect) -> None:
        session, theme = self._session, canvas.theme
        left = session.shift.state.questions
        refused = session.clock - session.refused_at < _REFUSAL_SECONDS and left < 1
        words = (
            "Recharging…"
            if left < 1
            else "Enter asks pilots"
            if self.router.by_keyboard
            else "Tap to ask pilots"
        )
        canvas.label(
            words, rect._replace(h=LINE_HEIGHT), BODY, theme.alert if refused else theme.text
        )
        for pip in range(MOST_QUESTIONS):
            at = (rect.x + _PIP + pip * _PIP_PITCH, rect.y + _PIP_DROP)
            canvas.dot(*at, _PIP, theme.primary if pip + 1 <= left else theme.control)
            if pip < left < pip + 1:
                draw_arc(canvas, at, _PIP - 2, left - pip, theme.primary, 2 * 2)
