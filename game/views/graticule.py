"""The axes of a picture of the data, and the tags that stand on it."""

from functools import lru_cache

from game.data.map import EDGE
from game.data.overview import Axis
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import abridged, abridged_apart, shortened, text_width
from game.engine.geometry import Rect
from game.engine.theme import GRID_LINE, MAP_RADIUS, THIN_LINE, TICK, TICK_INSET, Style, faded
from game.experiment.slicing import Slice
from game.widgets.axes import Axes
from game.widgets.figures import ticks

_NOTE_DROP = 52  # from a picture's top to a tag about all of it
_TAG_PADDING, _TAG_LEADING, _TAG_RADIUS, _TAG_OPACITY = 16, 1.7, 7, 0.92
_FEWEST_TICKS, _TICKS_BY_WIDTH = 3, ((400, 7), (230, 6))
_INK_OPACITY, _GRID_OPACITY, _GRATICULE_OPACITY = 0.92, 0.07, 0.08
_TOP_NAME_DROP, _BOTTOM_NAME_RISE, _TOP_CLEARANCE, _BOTTOM_CLEARANCE = 18, 40, 40, 38
_TICK_RISE, _TICK_CLEARANCE, _TICKS_WIDTH, _NAME_SHARE, _LEAST_BAND = 16, 8, 60, 0.6, 22

type Marks = list[tuple[float, str]]


def clear_of_labels(rect: Rect) -> Rect:
    return rect.trim(_TICKS_WIDTH, _TOP_CLEARANCE - TICK_INSET, 0, _BOTTOM_CLEARANCE - TICK_INSET)


def map_axes(rect: Rect) -> Axes:
    return Axes(rect, -EDGE, EDGE, -EDGE, EDGE)


def draw_tag(
    canvas: Canvas, text: str, x: float, y: float, inside: Rect, style: Style = TICK
) -> Rect:
    """Writes a few words on a plate, readable over anything, and returns the plate."""
    text = shortened(text, style, inside.w - _TAG_PADDING)
    width = text_width(text, style) + _TAG_PADDING
    rect = Rect.around(x, y, width, style.size * _TAG_LEADING).kept_inside(inside)
    canvas.box(rect, faded(canvas.theme.panel, _TAG_OPACITY), _TAG_RADIUS)
    canvas.text(text, rect.cx, rect.cy, style, align=CENTRE)
    return rect


def draw_grid(canvas: Canvas, rect: Rect) -> None:
    """Draws a plain grid, for a map with no forecast on it yet."""
    for line in range(-4, 5):
        x, y = map_axes(rect).place(line, line)
        for hair in (rect._replace(x=x, w=GRID_LINE), rect._replace(y=y, h=GRID_LINE)):
            canvas.veil(hair, faded(canvas.theme.text, _GRID_OPACITY))
    canvas.frame_ring(rect, canvas.theme.line, MAP_RADIUS, THIN_LINE)


def _marks(axis: Axis, rect: Rect, room: float) -> Marks:
    """Places and labels along an axis. A word may be `room` wide."""
    if axis.bands:
        every = 1 + int(len(axis.bands) * _LEAST_BAND / min(rect.w, rect.h))
        names = axis.kinds or tuple(str(value).replace("-", "−") for value in axis.bands)
        return list(
            zip(map(axis.place_of, axis.bands), abridged_apart(names, TICK, room), strict=True)
        )[::every]
    most = next((count for width, count in _TICKS_BY_WIDTH if rect.w > width), _FEWEST_TICKS)
    marks = ticks(axis.value_at(-EDGE), axis.value_at(EDGE), most)
    if axis.whole and not any("e" in text for _, text in marks):
        marks = tuple((v, text.partition(".")[0]) for v, text in marks if round(v, 6) % 1 == 0)
    return [(axis.place_of(value), label) for value, label in marks]


@lru_cache(maxsize=16)
def _graticule(rect: Rect, across: Axis, up: Axis, up_is_chance: bool) -> tuple[Marks, Marks]:
    """The ticks that fit, as positions on screen."""
    axes, band = map_axes(rect), rect.w / max(1, len(across.bands)) - _TICK_CLEARANCE
    xs, free = [], rect.x + _TICK_CLEARANCE / 2
    for place, text in _marks(across, rect, max(band, 2 * _LEAST_BAND)):
        x, half = axes.x(place), text_width(text, TICK) / 2
        if free <= x - half and x + half <= rect.right - _TICK_CLEARANCE / 2:
            xs.append((x, text))
            free = x + half + _TICK_CLEARANCE / 2
    marks = _marks(up, rect, rect.w / 3)
    if up_is_chance:
        marks = [(up.place_of(share / 100), f"{share} %") for share in (0, 50, 100)]
    top, bottom = rect.y + _TOP_CLEARANCE, rect.bottom - _BOTTOM_CLEARANCE
    if up.bands:  # at the head of each band, clear of its rows
        heads = [(axes.y(place + 0.5 / up.scale) + _TOP_NAME_DROP, text) for place, text in marks]
        return xs, [(y, text) for y, text in heads if y < bottom]
    return xs, [(axes.y(place), text) for place, text in marks if top < axes.y(place) < bottom]


def _names(view: Slice, room: float) -> tuple[str, ...]:
    """Up, and across."""
    return abridged_apart((view.up.name, view.across.name), TICK, room)


def _note_drop(rect: Rect, view: Slice, note: str) -> float:
    """A curve's rows leave only its top line free, so a note goes there if it fits."""
    name = text_width(_names(view, rect.w * _NAME_SHARE)[0], TICK) + 2 * TICK_INSET
    has_room = text_width(note, TICK) + _TAG_PADDING + 2 * name <= rect.w
    return _TOP_NAME_DROP if view.plots_target and has_room else _NOTE_DROP


def draw_note(canvas: Canvas, rect: Rect, view: Slice, note: str) -> None:
    draw_tag(canvas, note, rect.cx, rect.y + _note_drop(rect, view, note), rect)


def draw_graticule(canvas: Canvas, rect: Rect, view: Slice, note: str = "") -> None:
    """Draws grid lines, ticks and axis names, in the data's own units. Ticks avoid a `note`."""
    ink, hair = faded(canvas.theme.text, _INK_OPACITY), max(1, 1 / canvas.frame.scale)
    up_is_chance = view.is_curve and not view.schema.task.is_number
    across, up = _graticule(rect, view.across, view.up, up_is_chance)
    faint = faded(ink, _GRATICULE_OPACITY)
    for x, label in across:
        if not view.across.bands:
            canvas.veil(Rect(x, rect.y, hair, rect.h), faint)
        canvas.text(label, x, rect.bottom - _TICK_RISE, TICK, ink, CENTRE)
    up_name, across_name = _names(view, rect.w * _NAME_SHARE)
    drop = _note_drop(rect, view, note)
    for y, label in up:
        if not view.up.bands:
            canvas.veil(Rect(rect.x, y, rect.w, hair), faint)
        if y < rect.y + _TOP_NAME_DROP + TICK.size:
            up_name = f"{abridged(up_name, TICK, rect.w / 3)}: {label}"
            continue
        beside_note = (rect.w - text_width(note, TICK) - _TAG_PADDING) / 2 - TICK_INSET
        if abs(y - rect.y - drop) > _LEAST_BAND or text_width(label, TICK) < beside_note:
            canvas.text(label, rect.x + TICK_INSET, y, TICK, ink)
    names = rect.trim(TICK_INSET, _TOP_NAME_DROP, TICK_INSET, _BOTTOM_NAME_RISE)
    canvas.text(up_name, names.x, names.y, TICK, ink)
    canvas.text(across_name, names.right, names.bottom, TICK, ink, RIGHT)


def axes_caption(view: Slice, width: float) -> str:
    """For pictures too small to carry their own axes."""
    up, across = _names(view, width / 3)
    return f"A slice: → {across}, ↑ {up}" if view.is_partial else f"→ {across}, ↑ {up}"
