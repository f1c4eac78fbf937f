"""The ROC curve of two classes: every threshold at once."""

from typing import Any

import numpy as np

from game.data.dataset import Dataset
from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import abridged
from game.engine.geometry import Rect
from game.engine.motion import Throttled
from game.engine.theme import BODY, SMALL_GAP, TICK
from game.experiment.inference import roc_curve
from game.experiment.measures import Measures
from game.widgets.axes import Axes
from game.widgets.figures import figure

SHORTEST_ROC = 150
_SHARES = ((0.0, "0"), (0.5, "50"), (1.0, "100"))
_MARGINS, _TITLE_RISE, _NAME_DROP, _AREA_RISE, _NAME_SHARE = (44, 32, 16, 48), 20, 38, 16, 0.4
_POINTS, _WIDTH, _DIAGONAL_WIDTH, _DIAGONAL_DASH, _DOT_RADIUS, _DOT_EDGE = 400, 2.5, 1.3, 4, 8, 1.5


def _curve_and_area(measures: Measures, data: Dataset, held: bool) -> tuple[Any, float]:
    rows = data.held == held
    curve = roc_curve(measures.log_odds[rows], data.caught[rows])
    area = float(np.trapezoid(curve[:, 1], curve[:, 0]))
    return np.vstack([curve[:: len(curve) // _POINTS + 1], curve[-1]]), area


class Roc:
    def __init__(self) -> None:
        self._curve: Throttled[tuple[Any, float]] = Throttled()

    def draw(
        self, canvas: Canvas, rect: Rect, version: object, measures: Measures, data: Dataset,
        held: bool,
    ) -> None:  # fmt: skip
        """Of the held-out rows, or of the training rows."""
        theme, tally = canvas.theme, measures.held if held else measures.training
        positives, negatives = map(sum, tally.confusion or ())
        if not (positives and negatives):
            words = "The trade-off needs examples of both classes."
            canvas.paragraph(words, rect, BODY, theme.muted, CENTRE, middle=True)
            return
        curve, area = self._curve.get(
            canvas, (data, held), version, lambda: _curve_and_area(measures, data, held)
        )
        axes = Axes(rect.trim(*_MARGINS).square(), 0, 1, 0, 1)
        axes.draw_ticks(canvas, _SHARES, _SHARES)
        caught, other = (abridged(name, TICK, rect.w * _NAME_SHARE) for name in data.task.labels)
        for words, y in (
            (f"ROC: % of {caught} caught", axes.rect.y - _TITLE_RISE),
            (f"false alarms, % of {other}", axes.rect.bottom + _NAME_DROP),
        ):
            canvas.text(words, rect.cx, y, TICK, theme.muted, CENTRE, rect.w)
        guessing, color = axes.places([(0, 0), (1, 1)]), theme.teal if held else theme.violet
        canvas.add("stroke", meshes.strokes(guessing, _DIAGONAL_WIDTH, theme.line, _DIAGONAL_DASH))
        canvas.add("stroke", meshes.strokes(axes.places(curve), _WIDTH, color, jagged=True))
        corner = axes.rect.right - SMALL_GAP, axes.rect.bottom - _AREA_RISE
        canvas.text(f"area {figure(area, 2)}", *corner, TICK, color, RIGHT)
        here = axes.place(tally.false_alarms / negatives, 1 - tally.misses / positives)
        canvas.dot(*here, _DOT_RADIUS, theme.gold, theme.panel, _DOT_EDGE)
