"""A picture for each part on offer."""

from itertools import pairwise, product

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Rect
from game.engine.theme import BOLD_LINE, CLEAR, THIN_LINE, Style
from game.flight.shift.parts import Part
from game.modes.fly.shift.marks import draw_cup
from game.widgets.axes import Axes

# On a square from −1 to 1. A net is its columns, and the new neurons are gold.
_NETS: dict[Part, tuple[tuple[int, ...], set[tuple[int, int]]]] = {
    "neurons": ((2, 4, 1), {(1, 0), (1, 3)}),
    "layer": ((2, 3, 3, 1), {(2, 0), (2, 1), (2, 2)}),
}
_REACH, _PITCH, _NEURON, _BALL, _CUP = 0.8, 0.5, 0.16, 0.5, 0.6
_ACROSS = np.linspace(-_REACH, _REACH, 60)


def _draw_net(canvas: Canvas, axes: Axes, part: Part) -> None:
    theme, (widths, new) = canvas.theme, _NETS[part]
    columns = [
        [axes.place(x, _PITCH * (row - (width - 1) / 2)) for row in range(width)]
        for x, width in zip(np.linspace(-_REACH, _REACH, len(widths)), widths, strict=True)
    ]
    for left, right in pairwise(columns):
        for ends in product(left, right):
            canvas.line(*ends, color=theme.line, width=THIN_LINE)
    for column, places in enumerate(columns):
        for row, at in enumerate(places):
            canvas.dot(
                *at,
                _NEURON * axes.rect.w / 2,
                theme.primary if (column, row) in new else theme.muted,
            )


def draw_part(canvas: Canvas, rect: Rect, part: Part) -> None:
    theme, axes, unit = canvas.theme, Axes(rect, -1, 1, -1, 1), rect.w / 2
    match part:
        case "neurons" | "layer":
            _draw_net(canvas, axes, part)
        case "squares":
            canvas.label("x²", rect, Style("bold", max(16, round(unit))), theme.gold, CENTRE)
        case "doubt":
            for x, color in ((-_BALL / 2, theme.muted), (_BALL / 2, theme.violet)):
                canvas.dot(*axes.place(x, 0), _BALL * unit, CLEAR, color, BOLD_LINE)
        case "decay":
            smooth = _BALL * np.sin(_ACROSS / _BALL * 1.5)
            canvas.add(
                "stroke",
                meshes.strokes(
                    axes.curve(_ACROSS, smooth + np.sin(_ACROSS * 22) / 4), THIN_LINE, theme.muted
                ),
            )
            canvas.add(
                "stroke", meshes.strokes(axes.curve(_ACROSS, smooth), 2 * BOLD_LINE, theme.primary)
            )
        case "balloon":
            canvas.line(axes.place(0, 0), axes.place(0, -_REACH), color=theme.text)
            canvas.dot(*axes.place(0, _REACH - _BALL), _BALL * unit, theme.teal)
            canvas.box(Rect.around(*axes.place(0, -_REACH), 2 * _NEURON * unit), theme.text, 1)
        case "cup":
            draw_cup(canvas, (rect.cx, rect.cy), _CUP * unit, 0)
