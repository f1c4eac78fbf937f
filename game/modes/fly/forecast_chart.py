"""The net's forecast in the game, as a chart of symbols: flat for calm air, and jagged for rough.

From a few reports a net draws long, smooth lobes. Filled or outlined, they look like parts of a
body, so the chart has no silhouette.
"""

import numpy as np

from game.data.map import map_grid
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.motion import Memo
from game.engine.theme import Theme
from game.experiment.measures import chance_of
from game.experiment.run import Run
from game.experiment.stages import log_odds_on_map
from game.views.graticule import map_axes

_SIDE = 20
SYMBOL_PLACES = map_grid(_SIDE) * (_SIDE - 1) / _SIDE  # the middle of each square
# In sides of a square. The heights are those of a sure warning.
_ACROSS, _HEIGHTS = np.array([-0.3, -0.16, 0, 0.16, 0.3]), np.array([0.1, 0.1, -0.2, 0.1, 0.1])
_CALM_WIDTH, _ROUGH_WIDTH, _LEAST_ROUGH_HEIGHT = 0.045, 0.075, 0.6
_CALM_OPACITY, _SAMPLE_SCALE = 0.4, 1.1


def _symbols(theme: Theme, rect: Rect, run: Run, opacity: float) -> bytes:
    """A symbol rises with the chance of rough air, and turns orange past the divert line."""
    chances = chance_of(log_odds_on_map(run.net, SYMBOL_PLACES, run.settings.features))
    rough, side = chances >= run.threshold, rect.w / _SIDE
    heights = np.where(rough, np.maximum(chances, _LEAST_ROUGH_HEIGHT), chances)
    shapes = np.stack(np.broadcast_arrays(_ACROSS, heights[:, None] * _HEIGHTS), axis=-1)
    colors = np.where(rough[:, None], theme.warning, theme.blue)
    colors[:, 3] = opacity * np.where(rough, 1, _CALM_OPACITY + (1 - _CALM_OPACITY) * chances)
    lines = map_axes(rect).places(SYMBOL_PLACES)[:, None] + side * shapes
    widths = side * np.where(rough, _ROUGH_WIDTH, _CALM_WIDTH)
    return meshes.strokes(lines, widths, colors, jagged=True)


def draw_peak(canvas: Canvas, rect: Rect) -> None:
    """The symbol of a sure warning, for a legend."""
    side = rect.h * _SAMPLE_SCALE
    line = side * np.column_stack([_ACROSS - _ACROSS[0], _HEIGHTS]) + (rect.x, rect.cy)
    peak = meshes.strokes(line, side * _ROUGH_WIDTH, canvas.theme.warning, jagged=True)
    canvas.add("stroke", peak)


class ForecastChart:
    def __init__(self) -> None:
        self._symbols: Memo[bytes] = Memo()

    def draw(self, canvas: Canvas, rect: Rect, run: Run, opacity: float) -> None:
        key = (run.version, run.threshold, rect, canvas.theme, opacity)
        lines = self._symbols.get(key, lambda: _symbols(canvas.theme, rect, run, opacity))
        canvas.add("stroke", lines)
