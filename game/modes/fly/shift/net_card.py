"""The player's net, live: what each neuron responds to, and its strongest wires."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from game.data.features import features_at
from game.data.weather.reports import WEATHER
from game.engine import meshes
from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.gpu import Sheet
from game.engine.motion import Memo
from game.engine.theme import BODY, LINE_HEIGHT, PADDING, SMALL_GAP, STRONG, TINY_GAP, Theme
from game.experiment.stages import Stages
from game.flight.shift.region import EAST, NORTH
from game.modes.fly.shift.marks import draw_plate
from game.modes.fly.shift.session import Session
from game.net.network import Network
from game.texts import counted
from game.views import Array
from game.views.tiles import draw_tiles, packed_tiles
from game.widgets.button import Pressable

_SAMPLES = 12
_PLACES = np.stack(np.meshgrid(*[np.linspace(-1, 1, _SAMPLES)] * 2), -1).reshape(-1, 2) * (
    EAST,
    NORTH,
)
_LARGEST_TILE, _SMALLEST_TILE, _WIRE_ROOM, _NARROWEST = 44, 22, 22, 270
_WIRES_A_LAYER, _WIRE_WIDTHS, _WIRE_OPACITY, _REFRESH_STEPS = 24, (0.8, 2.6), 0.75, 2
_ALONG = np.linspace(0, 1, 7)
_BEND = np.column_stack([_ALONG**2 * (3 - 2 * _ALONG), _ALONG])


def _wires(theme: Theme, net: Network, rows: list[Array], side: float) -> bytes:
    parts = []
    for layer, (upper, lower) in zip(net.layers[1:], pairwise(rows), strict=True):
        strongest = np.argsort(np.abs(layer.W), axis=None)[-_WIRES_A_LAYER:]
        to, source = np.unravel_index(strongest, layer.W.shape)
        weights, starts = layer.W[to, source], upper[source] + (0, side / 2)
        lines = starts[:, None] + (lower[to] - (0, side / 2) - starts)[:, None] * _BEND
        colors = np.where(weights[:, None] > 0, theme.blue, theme.orange) * (1, 1, 1, _WIRE_OPACITY)
        widths = np.interp(np.abs(weights), (0, np.abs(weights).max()), _WIRE_WIDTHS)
        parts.append(meshes.strokes(lines, widths, colors))
    return b"".join(parts)


class NetCard(Pressable):
    def __init__(self, session: Session, open_in_train: Callable[[], object]) -> None:
        super().__init__("shift.net", open_in_train, "Open it in Train. The shift waits.")
        self._session, self._sheet = session, Sheet(1, "f4")
        self._stages: Memo[Stages] = Memo()
        self._drawing: Memo[tuple[bytes, bytes]] = Memo()

    @property
    def _net(self) -> Network:
        return self._session.shift.forecaster.learners[0].net

    def _side(self, width: float) -> float:
        return min(_LARGEST_TILE, (width - 2 * PADDING) / self._net.widths[1] - TINY_GAP)

    def size_within(self, widest: float) -> tuple[float, float]:
        net = self._net
        width = min(
            widest, max(_NARROWEST, net.widths[1] * (_LARGEST_TILE + TINY_GAP) + 2 * PADDING)
        )
        side = min(self._side(width), max(_SMALLEST_TILE, 2 * _LARGEST_TILE / len(net.layers)))
        return width, LINE_HEIGHT + SMALL_GAP + len(net.layers) * (
            side + _WIRE_ROOM
        ) - _WIRE_ROOM + 2 * PADDING - SMALL_GAP

    def draw(self, canvas: Canvas) -> None:
        theme, shift, net = canvas.theme, self._session.shift, self._net
        draw_plate(canvas, self.rect, self.lit(theme.panel, canvas))
        head, body = (
            self.rect.inset(PADDING).trim(top=-SMALL_GAP).rows(LINE_HEIGHT, GROW, gap=SMALL_GAP)
        )
        canvas.label("Your network", head, STRONG)
        count = counted(shift.forecaster.neurons, "1 neuron", "{count} neurons")
        canvas.label(count, head, BODY, theme.muted, RIGHT)
        key = (net, shift.state.step // _REFRESH_STEPS, body, theme)
        wires, tiles = self._drawing.get(key, lambda: self._drawn(canvas, body))
        canvas.add("stroke", wires)
        draw_tiles(canvas, self._sheet, tiles)

    def _drawn(self, canvas: Canvas, rect: Rect) -> tuple[bytes, bytes]:
        """The last tile is the forecast, with rough air in orange as on the map."""
        forecaster, net = self._session.shift.forecaster, self._net
        features = forecaster.learners[0].conditions.settings.features
        stages = self._stages.get(
            features, lambda: Stages(features_at(_PLACES, features), WEATHER.task)
        )
        values = np.hstack([*stages.send(net).trace.a[1:], -np.tanh(stages.scores / 2)])
        self._sheet.upload(canvas.gpu, values.T.reshape(-1, _SAMPLES))
        side = max(1, (rect.h + _WIRE_ROOM) / len(net.layers) - _WIRE_ROOM)
        pitch = min(rect.w / net.widths[1], 2 * side)
        rows = [
            np.column_stack(
                [
                    rect.cx + pitch * (np.arange(width) - (width - 1) / 2),
                    np.full(width, rect.y + side / 2 + n * (side + _WIRE_ROOM)),
                ]
            )
            for n, width in enumerate(net.widths[1:])
        ]
        return _wires(canvas.theme, net, rows, side), packed_tiles(
            np.vstack(rows), side, canvas.theme.blue_tile
        )
