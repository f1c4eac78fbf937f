"""Every training example's loss as a bar, from the worst to the easiest."""

from typing import NamedTuple

import numpy as np

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.theme import CAPTION_HEIGHT, TICK, TINY_GAP, faded
from game.experiment.single_pass import SinglePass

_MOST_BARS, _WIDEST_BAR, _STUB, _OPACITY, _LOWEST, _MARK_RADIUS = 40, 40, 2, 0.6, 70, 4


class LossBars(NamedTuple):
    heights: list[float]  # from 0 to 1
    own: int  # the bar of the pass's example


def loss_bars(single: SinglePass) -> LossBars:
    """Of many examples, each bar is one from evenly spaced places in their order."""
    losses = np.nan_to_num(single.measured[0].losses.astype(float), posinf=0)
    order = np.sort(losses[~single.data.held])[::-1]
    places = np.linspace(0, len(order) - 1, min(len(order), _MOST_BARS)).round().astype(int)
    own, shown = int(np.abs(places - (order > losses[single.row]).sum()).argmin()), order[places]
    shown[own] = losses[single.row]
    return LossBars((shown / max(shown.max(), 1e-30)).tolist(), own)


def draw_loss_bars(canvas: Canvas, rect: Rect, bars: LossBars) -> None:
    if rect.h < _LOWEST:
        return
    theme, count = canvas.theme, len(bars.heights)
    caption, plot = rect.rows(CAPTION_HEIGHT, GROW, gap=TINY_GAP + 3 * _MARK_RADIUS)
    canvas.label("Training examples, by loss", caption, TICK, theme.muted)
    cells = plot._replace(w=min(plot.w, count * _WIDEST_BAR)).grid(count, 1, 1)
    for index, (cell, height) in enumerate(zip(cells, bars.heights, strict=True)):
        bar = cell.trim(top=cell.h - max(_STUB, cell.h * height))
        canvas.box(bar, theme.gold if index == bars.own else faded(theme.violet, _OPACITY), 1)
        if index == bars.own:  # an easy example has next to no bar
            canvas.dot(bar.cx, bar.y - 2 * _MARK_RADIUS, _MARK_RADIUS, theme.gold)
