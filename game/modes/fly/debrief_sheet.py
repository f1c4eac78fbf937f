"""The debrief in words: each star's figure against its bar, the advice, and the score's sum."""

from collections.abc import Callable

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import text_height
from game.engine.geometry import GROW, Rect, clamp
from game.engine.motion import Memo
from game.engine.theme import (
    BODY,
    BOLD_LINE,
    GAP,
    LARGE,
    LINE_HEIGHT,
    MEDIUM_GAP,
    NUMBER,
    POPUP_RADIUS,
    STRONG,
    SUBHEADING,
    TEXT_GAP,
    TICK,
    TINY_GAP,
    WIDE_GAP,
    Style,
    faded,
)
from game.flight.advice import advice_for
from game.flight.debrief import PASS_MARK, Debrief, Star
from game.flight.missions import Bars
from game.views.aircraft import draw_star

_TALL_FROM_HEIGHT, _ROW, _TALL_ROWS, _TALL_FIGURE = 560, 56, (88, 124), Style("mono", 28)
_ROW_SHARE, _STAR_SHARE, _METER_HEIGHT, _MARK_REACH = 0.15, 0.32, 8, 4
_ADVICE_PADDING, _ADVICE_OPACITY = (16, 12), 0.12
_NOTE_WIDTH, _TALL_FROM_WIDTH, _TWO_COLUMNS_FROM_WIDTH = 176, 520, 860
_THRIFT_SCALE = 2  # the meter ends at this many times the bar


def thrift_aim(bars: Bars) -> str:
    if bars.thrift_in == "neurons":
        return f"Use at most {bars.thrift} neurons"
    return f"Ask 1 to {bars.thrift} times"


def _lines_of(debrief: Debrief) -> list[tuple[str, str, str, float]]:
    """For each star: its name, its figure, what it needs, and the end of its meter."""
    smooth, forecast, thrift = debrief.ratings.values()
    within = "at most" if debrief.mission.bars.thrift_in == "neurons" else "needs 1 to"
    needs = [f"needs {smooth.bar}", f"needs {forecast.bar} %", f"{within} {thrift.bar}"]
    for index, star in enumerate((smooth, forecast, thrift)):
        if star.meets_bar and not star.earned:
            needs[index] = (
                "needs the forecast" if debrief.passed else f"needs a score of {PASS_MARK}"
            )
    most = max(_THRIFT_SCALE * thrift.bar, thrift.figure)
    return [
        ("Smooth arrival", f"{smooth.figure} of 100", needs[0], 100),
        ("Accurate forecast", f"{forecast.figure} %", needs[1], 100),
        (f"Thrift in {debrief.mission.bars.thrift_in}", str(thrift.figure), needs[2], most),
    ]


def _draw_meter(canvas: Canvas, rect: Rect, star: Star, most: float) -> None:
    theme, radius = canvas.theme, _METER_HEIGHT / 2
    track = rect.centred(rect.w, _METER_HEIGHT)
    canvas.box(track, theme.control, radius)
    filled = track._replace(w=track.w * clamp(star.figure / most, 0, 1))
    canvas.box(filled, theme.primary if star.earned else theme.muted, radius)
    x, mark = track.x + track.w * star.bar / most, track.inset(-_MARK_REACH)
    canvas.line((x, mark.y), (x, mark.bottom), color=theme.text, width=BOLD_LINE)


class DebriefSheet:
    def __init__(self, star_lit: Callable[[int], float]) -> None:
        self._star_lit, self._advice = star_lit, Memo[str]()

    def draw(self, canvas: Canvas, rect: Rect, debrief: Debrief, room: float) -> float:
        """Draws from the top, in type that suits the `room`. Returns the height used."""
        theme, is_tall = canvas.theme, room > _TALL_FROM_HEIGHT and rect.w > _TALL_FROM_WIDTH
        row = rect._replace(h=clamp(room * _ROW_SHARE, *_TALL_ROWS) if is_tall else _ROW)
        top, is_wide = rect.y, not is_tall and rect.w > _TWO_COLUMNS_FROM_WIDTH
        if is_wide:  # the words stand beside the stars, which then have all of the height
            stars, rect = rect.columns(GROW, GROW, gap=2 * WIDE_GAP)
            row = stars._replace(h=clamp(room // len(debrief.ratings) - 1, _ROW, _TALL_ROWS[0]))
        for index, (star, (name, figure, needs, most)) in enumerate(
            zip(debrief.ratings.values(), _lines_of(debrief), strict=True)
        ):
            radius = _STAR_SHARE * row.h
            badge, words = row.columns(2 * radius, GROW, gap=GAP)
            draw_star(canvas, (badge.cx, badge.cy), radius, self._star_lit(index))
            upper, lower = words.centred(words.w, 2 * radius + TEXT_GAP).rows(GROW, GROW)
            canvas.label(name, upper, SUBHEADING if is_tall else STRONG)
            canvas.label(figure, upper, _TALL_FIGURE if is_tall else NUMBER, align=RIGHT)
            meter, note = lower.columns(GROW, _NOTE_WIDTH, gap=TEXT_GAP)
            _draw_meter(canvas, meter, star, most)
            canvas.label(needs, note, BODY if is_tall else TICK, theme.muted, RIGHT)
            row = row.moved(0, row.h)
        advice = self._advice.get(debrief.at_take_off.version, lambda: advice_for(debrief))
        style, (across, down) = LARGE if is_tall else BODY, _ADVICE_PADDING
        height = text_height(advice, style, rect.w - 2 * across) + 2 * down
        gap = GAP if is_tall else MEDIUM_GAP
        plate = Rect(rect.x, (top if is_wide else row.y) + gap, rect.w, height)
        canvas.box(plate, faded(theme.gold, _ADVICE_OPACITY), POPUP_RADIUS)
        canvas.paragraph(advice, plate.inset(across, down), style, theme.gold)
        bottom = self._draw_sum(canvas, rect._replace(y=plate.bottom + gap), debrief)
        return max(bottom, row.y) - top

    def _draw_sum(self, canvas: Canvas, rect: Rect, debrief: Debrief) -> float:
        """Returns the y at which it ends."""
        theme, own, best = canvas.theme, debrief.own, debrief.best
        price, line = debrief.mission.bump_cost, rect._replace(h=LINE_HEIGHT)
        canvas.label(f"fuel + {price:g} × bumps = cost", line, BODY, theme.muted, RIGHT)
        for name, flight, color in (("You", own, theme.text), ("Best", best, theme.teal)):
            line = line.moved(0, line.h)
            canvas.label(name, line, BODY, theme.muted)
            cost = f"{flight.km:.1f} + {price:g} × {flight.bumps:.1f} = {flight.cost:.1f} km"
            canvas.label(cost, line, NUMBER, color, RIGHT)
        line = line.moved(0, line.h)
        canvas.label("Score", line, BODY, theme.muted)
        score = f"{best.cost:.1f} ÷ {own.cost:.1f} = {debrief.score} %"
        canvas.label(score if debrief.landed else "0: no landing", line, NUMBER, align=RIGHT)
        if debrief.warned.any():
            return line.bottom
        words = "Your net took off expecting calm everywhere, so it drew no white line."
        below = line.moved(0, line.h + TINY_GAP)
        return below.y + canvas.paragraph(words, below, BODY, theme.muted)
