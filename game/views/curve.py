"""With one input, the forecast is a curve through the points."""

import numpy as np

from game.data.dataset import Dataset
from game.data.map import EDGE
from game.engine import meshes
from game.engine.geometry import Rect
from game.engine.theme import Color, Theme, faded
from game.experiment.slicing import Slice
from game.experiment.stages import Stages
from game.net.network import Network
from game.views import Array
from game.views.graticule import map_axes
from game.views.palette import palette_for

CURVE_SAMPLES = 240
_WIDTH, _SMALL_WIDTH, _SMALL_BELOW, _SHARE_WIDTH, _RESIDUAL_WIDTH = 4, 2.2, 300, 2, 1.6
_SHARE_OPACITY, _RESIDUAL_OPACITY, _MOST_RESIDUALS = 0.95, 0.75, 400
_SHARE_FADING = 0.8
_FAR_OFF = 4 * EDGE  # a line that runs off the picture stops here, and is clipped


def curve_places(rect: Rect, heights: Array) -> Array:
    """[line, point, xy] on screen, for heights [point, line] from edge to edge."""
    xs = np.linspace(-EDGE, EDGE, len(heights))
    return map_axes(rect).curve(*np.broadcast_arrays(xs, heights.T.clip(-_FAR_OFF, _FAR_OFF)))


def curve_colors(theme: Theme, view: Slice) -> tuple[Color, ...]:
    """Of two classes, only the one to catch needs a line."""
    task = view.schema.task
    if task.is_number:
        return (theme.classes[0],)
    inks = palette_for(theme, view.schema).inks
    return inks[:1] if task.is_binary else inks


def forecast_lines(
    theme: Theme, rect: Rect, view: Slice, outputs: Array, opacity: float = 1.0
) -> bytes:
    """`outputs` are [point, output]: chances, or the number in the user's units."""
    colors = [faded(color, opacity) for color in curve_colors(theme, view)]
    lines = curve_places(rect, view.up.place_of(outputs[:, : len(colors)]))
    width = _WIDTH if rect.w > _SMALL_BELOW else _SMALL_WIDTH
    return meshes.strokes(lines, width, colors, jagged=bool(view.across.kinds))


def shares_of(net: Network, stages: Stages) -> Array:
    """[point, neuron]: what each neuron of the last hidden layer adds to a standardised number."""
    return stages[2 * len(net.layers) - 2] * net.layers[-1].W[0]


def share_lines(theme: Theme, rect: Rect, view: Slice, net: Network, stages: Stages) -> bytes:
    """Each about the middle of the picture, at the curve's own scale. Flat ones fade away."""
    shares = shares_of(net, stages) * view.schema.task.target.scale / view.up.scale
    heights, colors = np.ptp(shares, axis=0), np.tile(theme.blue, (shares.shape[1], 1))
    colors[:, 3] = _SHARE_OPACITY * (heights / max(heights.max(), 1e-9)) ** _SHARE_FADING
    return meshes.strokes(curve_places(rect, shares - shares.mean(axis=0)), _SHARE_WIDTH, colors)


def residual_lines(theme: Theme, rect: Rect, view: Slice, data: Dataset, answers: Array) -> bytes:
    """From each row straight up or down to its forecast."""
    rows = slice(None, None, data.stride_for(_MOST_RESIDUALS))
    starts = view.places_of(data, rows)
    heights = view.up.place_of(answers[rows]).clip(-EDGE, EDGE)
    lines = map_axes(rect).places(np.stack([starts, np.column_stack([starts[:, 0], heights])], 1))
    colors = np.where(data.held[rows, None], theme.teal, theme.violet)
    colors[:, 3] = _RESIDUAL_OPACITY
    return meshes.strokes(lines, _RESIDUAL_WIDTH, colors)
