"""One stage of the warped map on its own axes, or the morph between two stages."""

from collections.abc import Sequence

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import abridged, text_width
from game.engine.geometry import Rect
from game.engine.theme import SMALL_GAP, TICK
from game.views.markers import dot_radius, draw_gold_ring
from game.views.names import stage_name, value_name
from game.views.snapshot import Snapshot
from game.views.warp import Warp, on_box
from game.widgets.axes import Axes
from game.widgets.figures import quantity

_MARGINS = (52, 24, 10, 48)  # left, top, right, bottom
_WIDEST, _TALLEST = 1.7, 1.15  # the box's shape
_BOX_RADIUS, _NAME_ABOVE, _NAME_BELOW = 8, 14, 38
_SPREADS = 3  # from the mean to the end of an axis, roughly
_SETTLED = 0.02  # a fold this near a stage shows that stage's axes


def draw_fold(
    canvas: Canvas,
    rect: Rect,
    warp: Warp,
    shown: Snapshot,
    axes: Sequence[Sequence[int]],
    fold: float,
) -> None:
    """Draws the map as warped at `fold`. `axes` are the neurons that each stage is plotted by."""
    settings, theme, stage = shown.settings, canvas.theme, round(fold)
    task = shown.data.task
    warp.update(shown, shown.example_row)
    room = rect.trim(*_MARGINS)
    if task.is_number:  # ticks in the user's units may be long
        longest = quantity(abs(task.target.centre) + _SPREADS * task.target.scale)
        room = room.trim(left=max(0, text_width(f"−{longest}", TICK) - _MARGINS[0]))
    box = room.centred(min(room.w, room.h * _WIDEST), min(room.h, room.w * _TALLEST))
    canvas.card(box, theme.ground, _BOX_RADIUS)
    if abs(fold - stage) < _SETTLED:
        neurons = axes[stage]
        shares, low, high = warp.spread(stage, neurons)
        names = [
            abridged(value_name(settings, shown.data.schema, stage, n), TICK, box.w)
            for n in neurons
        ]
        if warp.is_against_truth(neurons):
            names = ["forecast", abridged(f"true {task.target.name}", TICK, box.w)]
        Axes(box, low[0], high[0], low[1], high[1]).draw_ticks(canvas, up=None if names[1:] else ())
        below = names[0]
        canvas.text("".join(names[1:]), box.x, box.y - _NAME_ABOVE, TICK, theme.muted, room=box.w)
    else:
        shares = warp.folded(fold, axes)
        below = (
            f"{stage_name(settings, task, int(fold))} → {stage_name(settings, task, int(fold) + 1)}"
        )
    canvas.text(below, box.cx, box.bottom + _NAME_BELOW, TICK, theme.muted, CENTRE, box.w)
    places, radius = on_box(shares, box), dot_radius(box, len(warp.rows))
    warp.draw(canvas, places, settings.threshold, radius)
    if shown.example_row is not None:
        draw_gold_ring(canvas, places[-1, 0], places[-1, 1], radius + SMALL_GAP)
