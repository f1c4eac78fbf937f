"""Small plots of an activation and of a loss, with one value marked."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import Rect
from game.engine.theme import TICK, Color
from game.net.activations import activation_curve
from game.net.losses import Objective, losses_of
from game.widgets.axes import Axes
from game.widgets.figures import round_step


@lru_cache(maxsize=8)
def _activation_plot(
    rect: Rect, activation: str, reach: float, ink: Color, violet: Color
) -> tuple[Axes, bytes]:
    z = np.sort(np.append(np.linspace(-reach, reach, 61), reach * 1e-4))
    values, slopes = activation_curve(activation, z)
    low, high = min(0.0, float(values.min())), max(1.0, float(values.max()))
    axes = Axes(rect, -reach, reach, low - 0.06 * (high - low), high + 0.06 * (high - low))
    return axes, meshes.strokes(axes.curve(z, slopes), 2, violet, 4) + meshes.strokes(
        axes.curve(z, values), 2.6, ink
    )


def draw_activation(
    canvas: Canvas, rect: Rect, activation: str, sums: Sequence[float] = ()
) -> None:
    theme = canvas.theme
    reach = max(3.0, round_step(max(map(abs, sums), default=0) * 1.1, 1))
    plot = rect.trim(left=44, top=26, right=14, bottom=28)
    axes, lines = _activation_plot(plot, activation, reach, theme.text, theme.violet)
    axes.draw_ticks(canvas)
    canvas.add("stroke", lines)
    used = canvas.text("φ(z)", plot.x, rect.y + 10, TICK)
    canvas.text("- - slope φ′(z)", plot.x + used + 16, rect.y + 10, TICK, theme.violet)
    canvas.text("z", plot.right, plot.bottom - 26, TICK, theme.muted, RIGHT)
    for z in sums:
        value, slope = activation_curve(activation, np.array([z]))
        canvas.dot(*axes.place(z, slope[0]), 4.5, theme.violet)
        canvas.dot(*axes.place(z, value[0]), 7, theme.gold, theme.panel, 1.5)


def draw_loss(
    canvas: Canvas,
    rect: Rect,
    loss: str,
    positive: bool = False,
    mark: tuple[float, float] | None = None,
) -> None:
    """The loss against P(truth). `mark` is a report's P(truth) and its loss."""
    theme, margins = canvas.theme, np.linspace(-6, 6, 81)
    scores, truth = (margins, 0) if positive else (-margins, 1)
    objective = Objective(loss, is_number=False, catch=0)
    losses = losses_of(objective, scores[:, None], np.full(len(margins), truth))
    top = max(float(losses[20]), mark[1] * 1.1 if mark else 0, 1e-3) * 1.05
    axes = Axes(rect.trim(left=48, top=26, right=14, bottom=48), 0, 1, 0, top)
    axes.draw_ticks(canvas)
    shown = losses <= top
    canvas.add(
        "stroke",
        meshes.strokes(
            axes.curve(1 / (1 + np.exp(-margins[shown])), losses[shown]), 3, theme.violet
        ),
    )
    canvas.text("loss", axes.rect.x, rect.y + 10, TICK, theme.violet)
    canvas.text("p = P(true class)", axes.rect.cx, rect.bottom - 10, TICK, theme.muted, CENTRE)
    if mark:
        x, y = axes.place(*mark)
        canvas.line((x, axes.rect.bottom), (x, y), color=theme.gold, width=1.5)
        canvas.dot(x, y, 8, theme.gold, theme.panel, 1.5)
