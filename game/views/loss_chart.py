"""Loss against epochs, with a now-line to drag."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.fonts import text_width
from game.engine.geometry import NOWHERE, Point, Rect, clamp
from game.engine.motion import Eased, Memo
from game.engine.node import Node
from game.engine.theme import BODY, BOLD_LINE, CAPTION_HEIGHT, SMALL_RADIUS, Color, faded
from game.views import Array
from game.views.graticule import draw_tag
from game.widgets.axes import Axes, Ticks
from game.widgets.figures import figure, short_count, ticks

_SMALLEST = 1e-9
_STRETCHES = (1, 1.5, 2, 3, 5, 7, 10)
_MARGINS = (52, 10, 26, 28)  # left, top, right, bottom
_FEWEST_EPOCHS, _EMPTY_RANGE, _FEWEST_POWERS = 100, (0.1, 1.0), 0.3
_FEWEST_STEEP_EPOCHS = 20
_RESCALE_SECONDS, _SETTLED = 0.3, 0.001
_EPOCH_TICK_PITCH, _LOSS_TICK_PITCH, _LONG_TICK, _LONG_POWER = 90, 34, 6, 4
_CURVE_WIDTH, _FEWEST_POINTS, _POINT_PITCH = 2.4, 20, 3
_KNOB, _VALUE_DOT, _MOST_VALUES, _EVENT_REACH = 8, 5, 6, 6
_PLATE_PADDING, _PLATE_RISE, _PLATE_OPACITY, _LETTER_TO_DIGIT = 5, 8, 0.8, 0.92
_GRIP_WIDTH, _GRIP_RADIUS = 8, 2
_LEAPS = 50  # with Shift, from one end to the other
_NOW_RISE, _TAG_RISE = 4, 12  # above the plot, and above the chart


class Curve(NamedTuple):
    """One line of the chart."""

    name: str
    losses: Array  # NaN where there is none
    color: Color
    dash: float = 0.0


def _roomy(value: float) -> float:
    """Rounds up to the next value at which a scale may end."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in _STRETCHES if step * power >= value * 0.999999)


def _thinned(epochs: Array, values: Array, most: int) -> tuple[Array, Array]:
    """Keeps the lowest and highest point of each stretch, so that no spike is lost."""
    size = 2 ** math.ceil(math.log2(max(1, 2 * len(values) / most)))
    if size <= 2:
        return epochs, values
    stretches = values[: len(values) // size * size].reshape(-1, size)
    ends = np.sort([stretches.argmin(axis=1), stretches.argmax(axis=1)], axis=0).T
    rows = np.unique([0, *(ends + size * np.arange(len(ends))[:, None]).ravel(), len(values) - 1])
    return epochs[rows], values[rows]


class LossChart(Node):
    """A chart of losses. A subclass says what is plotted and what a drag does."""

    focusable = keeps_swipes = True
    cursor = "slide"
    ceiling = math.inf  # the scale stretches no further
    is_steep = False  # the first epoch does most of the work, and a few dozen do the rest

    def __init__(self, node_id: str) -> None:
        self.id, self._other_scale = node_id, False
        self.axes = Axes(NOWHERE, 0, 1, 0, 1)
        self._span, self._top, self._bottom = (Eased(None, _RESCALE_SECONDS) for _ in range(3))
        self._lines: Memo[bytes] = Memo()

    @property
    def logarithmic(self) -> bool:
        return self.is_steep != self._other_scale

    def switch_scale(self) -> None:
        self._other_scale = not self._other_scale

    def seek(self, epoch: int) -> None:
        raise NotImplementedError

    def describe(self, epoch: int, reach: float) -> str:
        """Says what else happened within `reach` epochs of this one."""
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
            low, high = _EMPTY_RANGE
        # Scales ease as logarithms, so a jump of many powers of ten takes no longer.
        epochs_shown = max(_FEWEST_STEEP_EPOCHS if self.is_steep else _FEWEST_EPOCHS, end)
        span = 10 ** self._span.to(math.log10(_roomy(epochs_shown)), canvas, _SETTLED)
        top = self._top.to(math.log10(_roomy(high)), canvas, _SETTLED)
        plot = self.rect.trim(*_MARGINS)
        if self.logarithmic:
            floor = math.floor(2 * math.log10(low)) / 2
            bottom = min(self._bottom.to(floor, canvas), top - _FEWEST_POWERS)
            self.axes = axes = Axes(plot, 0, span, bottom, top)
        else:
            self.axes = axes = Axes(plot, 0, span, 0, 10**top)
        across = ticks(0, span, max(2, int(plot.w / _EPOCH_TICK_PITCH)))
        axes.draw_ticks(canvas, tuple((v, short_count(v)) for v, _ in across), self._loss_ticks())
        lines = self._lines.get((key, axes, canvas.theme), lambda: self._strokes(epochs, curves))
        canvas.add("stroke", lines)
        self._draw_now(canvas)
        if not end:  # one point makes no line
            for curve in curves:
                if not math.isnan(curve.losses[0]):
                    height = float(self.heights(curve.losses)[0])
                    canvas.dot(*axes.place(0, height), _VALUE_DOT + 1, curve.color)
        if self.hovered and not self.pressed and self.router.pointer and end:
            self._draw_values(canvas, self.router.pointer, epochs, curves)

    def _loss_ticks(self) -> Ticks:
        axes, most = self.axes, max(2, int(self.axes.rect.h / _LOSS_TICK_PITCH))
        if not self.logarithmic:
            return tuple(
                (v, text if len(text) < _LONG_TICK else figure(v, 1).replace(".0e", "e"))
                for v, text in ticks(0, axes.top, most)
            )
        powers = range(math.ceil(axes.bottom - 1e-6), math.floor(axes.top + 1e-6) + 1)
        shown = powers[:: max(1, math.ceil(len(powers) / (most + 1)))]
        return tuple(
            (p, f"{10.0**p:g}" if abs(p) < _LONG_POWER else f"1e{p}".replace("-", "−"))
            for p in shown
        )

    def heights(self, losses: Array) -> Array:
        values = np.log10(np.maximum(losses, _SMALLEST)) if self.logarithmic else losses
        return values.clip(self.axes.bottom, self.axes.top)

    def _strokes(self, epochs: Array, curves: Sequence[Curve]) -> bytes:
        axes, parts = self.axes, []
        for curve in curves:
            known = ~np.isnan(curve.losses) & (epochs <= axes.right)
            if known.any():
                most = int(max(_FEWEST_POINTS, axes.rect.w / max(_POINT_PITCH, len(curves))))
                xs, losses = _thinned(epochs[known], curve.losses[known], most)
                places = axes.curve(xs, self.heights(losses))
                line = meshes.strokes(places, _CURVE_WIDTH, curve.color, curve.dash, jagged=True)
                parts.append(line)
        return b"".join(parts)

    def _draw_now(self, canvas: Canvas) -> None:
        plot, gold = self.axes.rect, canvas.theme.gold
        x, label = min(self.axes.x(self._now), plot.right), f"epoch {self._now:,}"
        canvas.line((x, plot.y - _NOW_RISE), (x, plot.bottom), color=gold, width=BOLD_LINE)
        # A round handle would be read as a loss of zero.
        grip = Rect.around(x, plot.bottom, 2 * (_KNOB + 1 if self.hovered else _KNOB))
        canvas.box(grip.centred(_GRIP_WIDTH, grip.h), gold, _GRIP_RADIUS)
        width = text_width("0" * len(label), BODY) * _LETTER_TO_DIGIT + 2 * _PLATE_PADDING
        left = x + _PLATE_PADDING if x + width < self.rect.right else x - width - _PLATE_PADDING
        plate = Rect(left, plot.y - _PLATE_RISE, width, CAPTION_HEIGHT)
        canvas.box(plate, faded(canvas.theme.panel, _PLATE_OPACITY), SMALL_RADIUS)
        canvas.label(label, plate.trim(left=_PLATE_PADDING), BODY, gold)

    def _draw_values(
        self, canvas: Canvas, at: Point, epochs: Array, curves: Sequence[Curve]
    ) -> None:
        axes, wanted = self.axes, self.axes.value_at(at)[0]
        row = int(np.abs(epochs - wanted).argmin())
        x, words = min(axes.x(float(epochs[row])), axes.rect.right), [f"epoch {epochs[row]:,}"]
        for curve in curves[:_MOST_VALUES]:
            loss = curve.losses[row]
            if not math.isnan(loss):
                canvas.dot(x, axes.y(float(self.heights(np.array(loss)))), _VALUE_DOT, curve.color)
                words.append(f"{curve.name} {figure(loss)}".strip())
        words.append(self.describe(round(wanted), _EVENT_REACH * axes.right / max(1, axes.rect.w)))
        canvas.layer()
        canvas.depth += 1
        draw_tag(canvas, " · ".join(filter(None, words)), x, self.rect.y - _TAG_RISE, canvas.bounds)
        canvas.depth -= 1

    def press(self, at: Point) -> bool:
        self.drag(at)
        return True

    def drag(self, at: Point) -> None:
        self.seek(min(self._end, round(self.axes.value_at(at)[0])))

    def key(self, chord: str) -> bool:
        leap = max(1, self._end // _LEAPS)
        moves = {"home": -self._now, "end": self._end, "shift+left": -leap, "shift+right": leap}
        if chord in moves:
            self.seek(int(clamp(self._now + moves[chord], 0, self._end)))
        return chord in moves
