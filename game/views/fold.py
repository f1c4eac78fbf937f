"""One stage of the warped map on its own axes, or the morph between two stages."""

from collections.abc import Sequence

from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Rect
from game.engine.theme import TICK
from game.views.data_map import dot_radius, draw_gold_ring
from game.views.names import stage_name, value_name
from game.views.snapshot import Snapshot
from game.views.warp import Warp, on_box
from game.widgets.axes import Axes


def draw_fold(
    canvas: Canvas,
    rect: Rect,
    warp: Warp,
    shown: Snapshot,
    axes: Sequence[Sequence[int]],
    fold: float,
) -> None:
    """`axes` are the neurons that each stage is plotted against."""
    settings, theme, stage = shown.settings, canvas.theme, round(fold)
    warp.update(shown, shown.example_row)
    room = rect.trim(left=52, top=24, right=10, bottom=48)
    box = room.centred(min(room.w, room.h * 1.5), min(room.h, room.w * 1.15))
    canvas.card(box, theme.ground, 8)
    if abs(fold - stage) < 0.02:
        neurons = axes[stage]
        shares, low, high = warp.spread(stage, neurons)
        names = [value_name(settings, shown.data.schema, stage, n) for n in neurons]
        Axes(box, low[0], high[0], low[1], high[1]).draw_ticks(canvas, up=None if names[1:] else ())
        below = names[0]
        canvas.text("".join(names[1:]), box.x, box.y - 14, TICK, theme.muted, room=box.w)
    else:
        shares = warp.folded(fold, axes)
        below = f"{stage_name(settings, int(fold))} → {stage_name(settings, int(fold) + 1)}"
    canvas.text(below, box.cx, box.bottom + 38, TICK, theme.muted, CENTRE, box.w)
    places, radius = on_box(shares, box), dot_radius(box, len(warp.rows))
    warp.draw(canvas, places, settings.threshold, radius)
    if shown.example_row is not None:
        draw_gold_ring(canvas, places[-1, 0], places[-1, 1], radius + 6)
