"""The names over a diagram's inputs and under its outputs. Crowded ones take several rows."""

import math
from functools import lru_cache

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import abridged_apart, text_width
from game.engine.geometry import clamp
from game.engine.theme import BODY, GAP, SMALL_GAP, TICK, faded
from game.views.wiring import NAME_PITCH, Wiring

_MOST_ROWS, _HEIGHT_PER_ROW, _LARGE_TYPE_PITCH, _STEM_OPACITY = 4, 130, 60, 0.45


@lru_cache(maxsize=32)
def rows_for_names(names: tuple[str, ...], width: float, height: float) -> int:
    if len(names) < 2:
        return 1
    needed = (
        (max(text_width(name, TICK) for name in names) + SMALL_GAP) * len(names) / max(width, 1)
    )
    most = min(len(names), _MOST_ROWS, max(1, int(height / _HEIGHT_PER_ROW)))
    return int(clamp(math.ceil(needed), 1, most))


def draw_names(canvas: Canvas, wiring: Wiring, stage: int, names: tuple[str, ...]) -> None:
    rows, outward = (wiring.name_rows[1], 1) if stage else (wiring.name_rows[0], -1)
    bounds, theme = wiring.rect, canvas.theme
    room = min(bounds.w, wiring.pitches[stage] * rows - SMALL_GAP) if names[1:] else bounds.w / 2
    fits = all(text_width(name, BODY) <= room for name in names)
    style = BODY if rows == 1 and fits and wiring.pitches[stage] > _LARGE_TYPE_PITCH else TICK
    free = [bounds.x] * rows
    for slot, (x, y) in enumerate(wiring.centres[stage][: len(names)].tolist()):
        row, name = slot % rows, abridged_apart(names, style, room)[slot]
        half, edge = text_width(name, style) / 2, y + outward * wiring.side / 2
        middle = max(free[row] + half, min(x, bounds.right - half))
        if middle + half > bounds.right + 1:
            name = abridged_apart(names, style, bounds.right - free[row])[slot]
            half = text_width(name, style) / 2
            middle = bounds.right - half
        free[row], at = middle + half + SMALL_GAP, edge + outward * (GAP + row * NAME_PITCH)
        if row:
            stem = (x, edge + outward * 2), (x, at - outward * NAME_PITCH / 2)
            canvas.line(*stem, color=faded(theme.muted, _STEM_OPACITY), width=1)
        canvas.text(name, middle, at, style, theme.muted, CENTRE)
