"""What stands under the network of a single pass: the loss's badge, and a key to the marks."""

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect
from game.engine.theme import GAP, LINE_HEIGHT, SMALL_GAP, TEXT_GAP, TICK, Color
from game.experiment.pass_steps import PassPosition
from game.net.losses import LOSSES
from game.widgets.digits import fine

_TALL, _LOW, _LOW_BELOW_HEIGHT = 62, 28, 520
_FIRST_LINE, _SECOND_LINE, _SWATCH = 20, 52, (20, 5)

type _Key = tuple[str, Color | None]  # words, and the colour of the bar that they explain


def foot_height(height: float) -> float:
    return _LOW if height < _LOW_BELOW_HEIGHT else _TALL


def _width(keys: list[_Key]) -> float:
    """With a gap before each."""
    return sum(
        GAP + text_width(words, TICK) + (_SWATCH[0] + SMALL_GAP if color else 0)
        for words, color in keys
    )


def _badge_width(words: str) -> float:
    return text_width(words, TICK) + 2 * TEXT_GAP if words else -GAP


def _draw_line(canvas: Canvas, line: Rect, middle: float, badge: str, keys: list[_Key]) -> None:
    """What does not fit gives way from the left, where the least needed stands."""
    if keys and _badge_width(badge) + _width(keys) > line.w:
        badge = ""
    while keys[1:] and _width(keys) - GAP > line.w:
        keys = keys[1:]
    theme, width = canvas.theme, _badge_width(badge) + _width(keys)
    line = Rect.around(middle, line.cy, width, line.h).kept_inside(line)
    if badge:
        plate = line._replace(w=_badge_width(badge))
        canvas.box(plate, theme.violet, plate.h / 2)
        canvas.text(badge, plate.cx, plate.cy, TICK, theme.panel, CENTRE)
    x = line.x + _badge_width(badge)
    for words, color in keys:
        x += GAP
        if color:
            canvas.box(Rect.around(x + _SWATCH[0] / 2, line.cy, *_SWATCH), color, 2)
            x += _SWATCH[0] + SMALL_GAP
        x += canvas.text(words, x, line.cy, TICK, theme.muted)


def draw_foot(
    canvas: Canvas, rect: Rect, middle: float, position: PassPosition, has_bars: bool
) -> None:
    """`has_bars` says whether any neuron is barred."""
    theme, phase, single = canvas.theme, position.step.phase, position.single
    badge, signs, thickness = "", list[_Key](), list[_Key]()
    bars: list[_Key] = [("blocks blame", theme.text)] if has_bars else []
    if phase == "loss":
        badge = f"{LOSSES[single.settings.loss].name}: L = {fine(single.loss).text}"
    elif phase == "backward":
        badge = f"↑ error signal {fine(single.signal).text}"
        thickness = [("Thicker is more to blame", None)]
    elif phase == "update":
        signs = [("up", theme.blue), ("down", theme.orange)]
        thickness = [("Thicker is a larger step", None)]
    else:
        return
    first, second = (
        Rect.around(rect.cx, rect.y + drop, rect.w, LINE_HEIGHT)
        for drop in (_FIRST_LINE, _SECOND_LINE)
    )
    if rect.h > _LOW + 1:
        _draw_line(canvas, first, middle, badge, signs)
        _draw_line(canvas, second, middle, "", thickness + bars)
    else:
        _draw_line(canvas, first, middle, badge, signs + bars)
