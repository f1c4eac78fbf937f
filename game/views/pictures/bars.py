"""A net's answer for a picture, and a bar for the chance of each class."""

from game.data.schema import Schema
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import abridged, abridged_apart, largest_fitting, text_width
from game.engine.geometry import Rect
from game.engine.theme import PROSE, SMALL_GAP, SMALL_RADIUS, STRONG, TEXT_GAP, TICK, Style
from game.views import Array
from game.views.palette import palette_for
from game.widgets.figures import percent

_ANSWER_SIZES, _ANSWER_LEADING, _STUB, _WIDEST_BAR = (52, 40, 32, 26, 20), 1.05, 2, 150


def bar_cells(rect: Rect, classes: int) -> list[Rect]:
    gap = SMALL_GAP if rect.w > 3 * SMALL_GAP * classes else 1
    return rect.centred(classes * _WIDEST_BAR, rect.h).grid(classes, 1, gap)


def draw_bars(canvas: Canvas, rect: Rect, schema: Schema, chances: Array | None) -> None:
    inks = palette_for(canvas.theme, schema).inks
    for index, (cell, ink) in enumerate(zip(bar_cells(rect, len(inks)), inks, strict=True)):
        canvas.box(cell, canvas.theme.control, SMALL_RADIUS)
        height = max(_STUB, round(0 if chances is None else cell.h * float(chances[index])))
        canvas.box(cell.trim(top=cell.h - height), ink, SMALL_RADIUS)


def draw_class_names(canvas: Canvas, rect: Rect, schema: Schema) -> None:
    classes, inks = schema.task.classes, palette_for(canvas.theme, schema).inks
    cells = bar_cells(rect, len(classes))
    style = STRONG if all(text_width(name, STRONG) <= cells[0].w for name in classes) else TICK
    for name, cell, ink in zip(
        abridged_apart(classes, style, cells[0].w), cells, inks, strict=True
    ):
        canvas.text(name, cell.cx, cell.cy, style, ink, CENTRE)


def draw_answer(
    canvas: Canvas, rect: Rect, schema: Schema, answer: int, chances: Array, lead: str = ""
) -> None:
    """Such as "It says 3, 99 % sure". The lead gives way first, and then the word "sure"."""
    theme, name, chance = canvas.theme, schema.task.classes[answer], percent(float(chances[answer]))
    least = text_width(name, Style("bold", _ANSWER_SIZES[-2])) + 2 * TEXT_GAP
    sure = f"{chance} sure"
    if text_width(lead + ">99 % sure", PROSE) + least > rect.w:
        lead = ""
    if text_width(">99 % sure", PROSE) + least > rect.w:
        sure = chance
    x = rect.x + (canvas.text(lead, rect.x, rect.cy, PROSE, theme.muted) + TEXT_GAP if lead else 0)
    room = rect.right - x - text_width(sure, PROSE) - TEXT_GAP
    sizes = (
        tuple(size for size in _ANSWER_SIZES if size * _ANSWER_LEADING <= rect.h)
        or _ANSWER_SIZES[-1:]
    )
    style = largest_fitting(name, sizes, room, font="bold")
    ink = palette_for(theme, schema).inks[answer]
    x += canvas.text(abridged(name, style, room), x, rect.cy, style, ink)
    canvas.text(sure, x + TEXT_GAP, rect.cy, PROSE)
