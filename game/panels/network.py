"""The network diagram, and bars that show each layer's gradient."""

import math

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import GROW, Rect, clamp
from game.engine.motion import Throttled
from game.engine.theme import (
    BAR_RADIUS,
    CAPTION_HEIGHT,
    GAP,
    GRID_LINE,
    LINE_HEIGHT,
    TEXT_GAP,
    TICK,
    TICK_INSET,
    faded,
)
from game.experiment.diagnosis import gradient_sizes
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.diagram import Diagram
from game.widgets.axes import Axes
from game.widgets.button import Switch
from game.widgets.figures import figure

_LOWEST_POWER, _HIGHEST_POWER = -8, 1
_NARROWEST_WITH_LABEL = 140
_BARS_SHARE, _BARS_WIDTHS, _GRID_OPACITY = 0.3, (110, 260), 0.2
_TITLE_HEIGHT, _BAR_HEIGHT, _FIGURE_RISE = 24, 13, 11


class NetworkPanel(Panel):
    """The panel around a network diagram."""

    title = "Network"

    def __init__(self, context: Context, diagram: Diagram | None = None) -> None:
        """A mode that brings its own diagram has no gradient bars."""
        super().__init__(context, "network")
        self.diagram = diagram or Diagram(context.snapshot, context.selection.select)
        self._plain = diagram is None
        self._sizes: Throttled[list[float]] = Throttled()
        self._switch = Switch(
            "gradients", "Gradients", lambda: context.layout.gradient_bars,
            lambda: context.actions["gradients"].run(),
            "The typical size of each layer's gradient, on one log scale",
        )  # fmt: skip
        self.diagram.prints_weights = lambda: context.layout.weights
        self._weights = Switch(
            "weights", "Weights", lambda: context.layout.weights,
            lambda: context.actions["weights"].run(), "Print the weights on the wires (Shift+V)",
        )  # fmt: skip

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if self._plain and not self.bare:
            self._switch.label = "Gradients" if rect.w >= _NARROWEST_WITH_LABEL else ""
            self.show(self._switch, canvas, rect.trim(left=rect.w - self._switch.width - 2))
            rect = rect.trim(right=self._switch.width + GAP)
        if rect.w > self._weights.width and not self.bare:
            self.show(self._weights, canvas, rect.trim(left=rect.w - self._weights.width - 2))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        self._draw_diagram(canvas, rect)
        if self.context.layout.weights and not (self.diagram.weights_fit or canvas.frame.still):
            foot = rect._replace(y=rect.bottom - 1, h=TICK.size)
            canvas.label("Click a neuron for its weights", foot, TICK, canvas.theme.gold, CENTRE)

    def _draw_diagram(self, canvas: Canvas, rect: Rect) -> None:
        if self._plain and self.context.layout.gradient_bars:
            width = clamp(rect.w * _BARS_SHARE, *_BARS_WIDTHS)
            rect, bars = rect.columns(GROW, width, gap=TEXT_GAP)
            self.show(self.diagram, canvas, rect)
            self._draw_bars(canvas, bars)
        else:
            self.show(self.diagram, canvas, rect)

    def _draw_bars(self, canvas: Canvas, rect: Rect) -> None:
        shown, theme, wiring = self.diagram.shown, canvas.theme, self.diagram.wiring
        sizes = self._sizes.get(
            canvas, shown.history, shown.version, lambda: gradient_sizes(shown.learner)
        )
        plot = rect.trim(top=LINE_HEIGHT, bottom=CAPTION_HEIGHT)
        axes = Axes(plot, _LOWEST_POWER, _HIGHEST_POWER, 0, 1)
        canvas.label("|∂L/∂w|", rect._replace(h=_TITLE_HEIGHT), TICK, theme.muted, CENTRE)
        for power in range(_LOWEST_POWER, _HIGHEST_POWER, 2):
            line = plot._replace(x=axes.x(power), w=GRID_LINE)
            canvas.veil(line, faded(theme.muted, _GRID_OPACITY))
        canvas.text("1e−8", rect.x, rect.bottom - TICK_INSET, TICK, theme.muted)
        canvas.text("1", axes.x(0), rect.bottom - TICK_INSET, TICK, theme.muted, CENTRE)
        for layer, size in enumerate(sizes):
            y = (wiring.centres[2 * layer][0, 1] + wiring.centres[2 * layer + 2][0, 1]) / 2
            reach = clamp(math.log10(max(size, 1e-30)), _LOWEST_POWER, _HIGHEST_POWER)
            bar = Rect(rect.x, y + 1, max(2, axes.x(reach) - rect.x), _BAR_HEIGHT)
            canvas.box(bar, theme.violet, BAR_RADIUS)
            canvas.text(figure(size), rect.right, y - _FIGURE_RISE, TICK, theme.violet, RIGHT)
