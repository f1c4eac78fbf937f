"""Loss against epochs, with a now-line to drag."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.fonts import text_width
from game.engine.geometry import NOWHERE, Point, Rect, clamp
from game.engine.motion import Eased, Memo
from game.engine.node import Node
from game.engine.theme import BODY, TICK, Color
from game.views.data_map import draw_tag
from game.widgets.axes import Axes, Ticks
from game.widgets.figures import figure, short_count, ticks

Array = NDArray[Any]
_SMALLEST = 1e-9
_STRETCHES = (1, 1.5, 2, 3, 5, 7, 10)


class Curve(NamedTuple):
    name: str
    losses: Array  # NaN where there is none
    color: Color
    dash: float = 0.0


def _roomy(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in _STRETCHES if step * power >= value * 0.999999)


def _thinned(epochs: Array, values: Array, most: int) -> tuple[Array, Array]:
    """Each stretch keeps its lowest and highest point, so no spike is lost."""
    size = 2 ** math.ceil(math.log2(max(1, 2 * len(values) / most)))
    if size <= 2:
        return epochs, values
    stretches = values[: len(values) // size * size].reshape(-1, size)
    ends = np.sort([stretches.argmin(axis=1), stretches.argmax(axis=1)], axis=0).T
    rows = np.unique([0, *(ends + size * np.arange(len(ends))[:, None]).ravel(), len(values) - 1])
    return epochs[rows], values[rows]


class LossChart(Node):
    """A subclass says what is plotted and what a drag does."""

    focusable = keeps_swipes = True
    cursor = "slide"
    ceiling = math.inf  # the scale stretches no further

    def __init__(self, node_id: str) -> None:
        self.id, self.logarithmic = node_id, False
        self.axes = Axes(NOWHERE, 0, 1, 0, 1)
        self._span, self._top, self._bottom = Eased(None, 0.3), Eased(None, 0.3), Eased(None, 0.3)
        self._lines: Memo[bytes] = Memo()

    def seek(self, epoch: int) -> None:
        raise NotImplementedError

    def describe(self, epoch: int, reach: float) -> str:
        """Whatever else happened within `reach` epochs of this one."""
        return ""

    def plot(
        self,
        canvas: Canvas,
        key: object,
        epochs: Array,
        curves: Sequence[Curve],
        now: int,
        end: int,
    ) -> None:
        self._now, self._end = now, end
        losses = np.array([curve.losses for curve in curves])
        high = float(np.fmax.reduce(losses, axis=None, initial=_SMALLEST))
        low = max(_SMALLEST, float(np.fmin.reduce(losses, axis=None, initial=high)))
        high = min(high, max(self.ceiling, low))
        if high == _SMALLEST:
            low, high = 0.1, 1.0
        # Scales ease as logarithms, so a jump of many powers of ten takes no longer than a small
        # one.
        span = 10 ** self._span.to(math.log10(_roomy(max(100, end))), canvas, 0.001)
        top = self._top.to(math.log10(_roomy(high)), canvas, 0.001)
        plot = self.rect.trim(left=52, top=10, right=26, bottom=28)
        if self.logarithmic:
            bottom = min(self._bottom.to(math.floor(math.log10(low)), canvas), top - 0.3)
            self.axes = axes = Axes(plot, 0, span, bottom, top)
        else:
            self.axes = axes = Axes(plot, 0, span, 0, 10**top)
        across = ticks(0, span, max(2, int(plot.w / 90)))
        axes.draw_ticks(canvas, tuple((v, short_count(v)) for v, _ in across), self._loss_ticks())
        lines = self._lines.get((key, axes, canvas.theme), lambda: self._strokes(epochs, curves))
        canvas.add("stroke", lines)
        self._draw_now(canvas)
        if self.hovered and not self.pressed and self.router.pointer and end:
            self._draw_values(canvas, self.router.pointer, epochs, curves)

    def _loss_ticks(self) -> Ticks:
        axes, most = self.axes, max(2, int(self.axes.rect.h / 34))
        if not self.logarithmic:
            return tuple(
                (v, text if len(text) < 6 else figure(v, 1).replace(".0e", "e"))
                for v, text in ticks(0, axes.top, most)
            )
        powers = range(math.ceil(axes.bottom - 1e-6), math.floor(axes.top + 1e-6) + 1)
        shown = powers[:: max(1, math.ceil(len(powers) / (most + 1)))]
        return tuple(
            (p, f"{10.0**p:g}" if abs(p) < 4 else f"1e{p}".replace("-", "−")) for p in shown
        )

    def heights(self, losses: Array) -> Array:
        values = np.log10(np.maximum(losses, _SMALLEST)) if self.logarithmic else losses
        return values.clip(self.axes.bottom, self.axes.top)

    def _strokes(self, epochs: Array, curves: Sequence[Curve]) -> bytes:
        axes, parts = self.axes, []
        for curve in curves:
            known = ~np.isnan(curve.losses) & (epochs <= axes.right)
            if known.any():
                most = int(max(20, axes.rect.w / max(3, len(curves))))
                xs, losses = _thinned(epochs[known], curve.losses[known], most)
                places = axes.curve(xs, self.heights(losses))
                parts.append(meshes.strokes(places, 2.4, curve.color, curve.dash, jagged=True))
        return b"".join(parts)

    def _draw_now(self, canvas: Canvas) -> None:
        plot, gold = self.axes.rect, canvas.theme.gold
        x, label = min(self.axes.x(self._now), plot.right), f"epoch {self._now:,}"
        canvas.line((x, plot.y - 4), (x, plot.bottom), color=gold, width=2.5)
        canvas.dot(x, plot.bottom, 8 + self.hovered, gold)
        width = text_width("0" * len(label), BODY) * 0.92 + 10
        plate = Rect(x + 5 if x + width < self.rect.right else x - width - 5, plot.y - 8, width, 26)
        canvas.box(plate, (*canvas.theme.panel[:3], 0.8), 6)
        canvas.label(label, plate.trim(left=5), BODY, gold)

    def _draw_values(
        self, canvas: Canvas, at: Point, epochs: Array, curves: Sequence[Curve]
    ) -> None:
        axes, wanted = self.axes, self.axes.value_at(at)[0]
        row = int(np.abs(epochs - wanted).argmin())
        x, words = min(axes.x(float(epochs[row])), axes.rect.right), [f"epoch {epochs[row]:,}"]
        for curve in curves[:6]:
            if not math.isnan(loss := curve.losses[row]):
                canvas.dot(x, axes.y(float(self.heights(np.array(loss)))), 5, curve.color)
                words.append(f"{curve.name} {figure(loss)}".strip())
        words.append(self.describe(round(wanted), 6 * axes.right / max(1, axes.rect.w)))
        canvas.layer()
        canvas.depth += 1
        draw_tag(canvas, " · ".join(filter(None, words)), x, self.rect.y - 12, canvas.bounds, TICK)
        canvas.depth -= 1

    def press(self, at: Point) -> bool:
        self.drag(at)
        return True

    def drag(self, at: Point) -> None:
        self.seek(min(self._end, round(self.axes.value_at(at)[0])))

    def key(self, chord: str) -> bool:
        leap = max(1, self._end // 50)
        moves = {"home": -self._now, "end": self._end, "shift+left": -leap, "shift+right": leap}
        if chord in moves:
            self.seek(int(clamp(self._now + moves[chord], 0, self._end)))
        return chord in moves
