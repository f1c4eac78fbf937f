"""Small plots of an activation and of a loss, with one value marked."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import Rect
from game.engine.theme import CAPTION_HEIGHT, GAP, THIN_LINE, TICK, TICK_INSET, Color
from game.net.activations import activation_curve
from game.net.losses import Objective, losses_of
from game.views import Array
from game.widgets.axes import Axes
from game.widgets.figures import round_step

_ACTIVATION_MARGINS, _LOSS_MARGINS = (44, 26, 14, 28), (48, 26, 14, 48)  # left, top, right, bottom
_ACTIVATION_POINTS, _LOSS_POINTS = 61, 81
_LEAST_REACH, _LOSS_REACH = 3.0, 6  # of z, to each side of zero
_AIR, _MARK_HEADROOM, _LOSS_HEADROOM = 0.06, 1.1, 1.05
_ACTIVATION_LINE, _LOSS_LINE, _SLOPE_DASH = 2.6, 3, 4
_SLOPE_DOT, _VALUE_DOT, _LOSS_DOT = 4.5, 7, 8


@lru_cache(maxsize=8)
def _activation_plot(
    rect: Rect, activation: str, reach: float, ink: Color, violet: Color
) -> tuple[Axes, bytes]:
    z = np.sort(np.append(np.linspace(-reach, reach, _ACTIVATION_POINTS), reach * 1e-4))
    values, slopes = activation_curve(activation, z)
    low, high = min(0.0, float(values.min())), max(1.0, float(values.max()))
    axes = Axes(rect, -reach, reach, low - _AIR * (high - low), high + _AIR * (high - low))
    slope_line = meshes.strokes(axes.curve(z, slopes), 2, violet, _SLOPE_DASH)
    return axes, slope_line + meshes.strokes(axes.curve(z, values), _ACTIVATION_LINE, ink)


def draw_activation(
    canvas: Canvas, rect: Rect, activation: str, sums: Sequence[float] = ()
) -> None:
    """Plots an activation and its slope, with a dot on each at every one of `sums`."""
    theme = canvas.theme
    reach = max(_LEAST_REACH, round_step(max(map(abs, sums), default=0) * _MARK_HEADROOM, 1))
    plot = rect.trim(*_ACTIVATION_MARGINS)
    axes, lines = _activation_plot(plot, activation, reach, theme.text, theme.violet)
    axes.draw_ticks(canvas)
    canvas.add("stroke", lines)
    used = canvas.text("φ(z)", plot.x, rect.y + TICK_INSET, TICK)
    canvas.text("- - slope φ′(z)", plot.x + used + GAP, rect.y + TICK_INSET, TICK, theme.violet)
    canvas.text("z", plot.right, plot.bottom - CAPTION_HEIGHT, TICK, theme.muted, RIGHT)
    for z in sums:
        value, slope = activation_curve(activation, np.array([z]))
        canvas.dot(*axes.place(z, slope[0]), _SLOPE_DOT, theme.violet)
        canvas.dot(*axes.place(z, value[0]), _VALUE_DOT, theme.gold, theme.panel, THIN_LINE)


def draw_loss(
    canvas: Canvas,
    rect: Rect,
    loss: str,
    truth: int = 0,
    mark: tuple[float, float] | None = None,
) -> None:
    """Plots a loss of two classes against P(truth). `mark` is a row's P(truth) and its loss."""
    margins = np.linspace(-_LOSS_REACH, _LOSS_REACH, _LOSS_POINTS)
    scores = -margins if truth else margins
    objective = Objective(loss, is_number=False, catch=0)
    losses = losses_of(objective, scores[:, None], np.full(len(margins), truth))
    top = float(losses[_LOSS_POINTS // 4])
    _plot_loss(canvas, rect, 1 / (1 + np.exp(-margins)), losses, top, "p = P(true class)", mark)


def draw_number_loss(
    canvas: Canvas, rect: Rect, loss: str, mark: tuple[float, float] | None = None
) -> None:
    """Plots a loss against the error. `mark` is a row's error and its loss."""
    reach = max(_LEAST_REACH, round_step(abs(mark[0]) * _MARK_HEADROOM, 1) if mark else 0)
    errors = np.linspace(-reach, reach, _LOSS_POINTS)
    losses = losses_of(Objective(loss, True, 0), errors[:, None], np.zeros(len(errors)))
    _plot_loss(canvas, rect, errors, losses, float(losses.max()), "e = forecast − truth", mark)


def _plot_loss(
    canvas: Canvas, rect: Rect, xs: Array, losses: Array, top: float, name: str,
    mark: tuple[float, float] | None,
) -> None:  # fmt: skip
    theme = canvas.theme
    top = max(top, mark[1] * _MARK_HEADROOM if mark else 0, 1e-3) * _LOSS_HEADROOM
    axes = Axes(rect.trim(*_LOSS_MARGINS), round(xs[0]), round(xs[-1]), 0, top)
    axes.draw_ticks(canvas)
    curve = axes.curve(xs[losses <= top], losses[losses <= top])
    canvas.add("stroke", meshes.strokes(curve, _LOSS_LINE, theme.violet))
    canvas.text("loss", axes.rect.x, rect.y + TICK_INSET, TICK, theme.violet)
    canvas.text(name, axes.rect.cx, rect.bottom - TICK_INSET, TICK, theme.muted, CENTRE)
    if mark:
        x, y = axes.place(*mark)
        canvas.line((x, axes.rect.bottom), (x, y), color=theme.gold, width=THIN_LINE)
        canvas.dot(x, y, _LOSS_DOT, theme.gold, theme.panel, THIN_LINE)
