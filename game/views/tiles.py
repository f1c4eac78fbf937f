"""Small maps, many to a texture."""

from typing import Any

import numpy as np

from game.data.map import map_grid
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.gpu import Sheet
from game.engine.motion import Memo
from game.experiment.stages import Stages, last_stage
from game.net.network import Network
from game.views import Array
from game.views.shutter import Shutter
from game.views.snapshot import Snapshot

_FLASH_STRIDE = 37  # between the samples that are checked for flashing


def packed_tiles(centres: Array, side: float) -> bytes:
    tiles = np.zeros(len(centres), meshes.TILE)
    tiles["corner"], tiles["side"] = centres - side / 2, side
    tiles["source"][:, 1] = np.arange(len(centres))
    return tiles.tobytes()


def draw_tiles(canvas: Canvas, sheet: Sheet, tiles: bytes) -> None:
    """Draws tiles that `sheet` holds one above the other, from −1 (orange) to 1 (blue)."""
    theme, texture = canvas.theme, sheet.texture
    uniforms = {
        "tiles": texture,
        "samples": texture.width,
        "opacity": canvas.opacity,
        "blue_color": theme.blue_tile,
        "orange_color": theme.orange_tile,
        "unsure_color": theme.control,
    }
    canvas.add("tile", tiles, uniforms)


def full_colour_at(net: Network, stage: int, values: Array) -> Any:
    """Returns the value shown in full colour: 1 if the activation is bounded, else the largest."""
    if stage and stage % 2 == 0 and net.activation in ("tanh", "sigmoid"):
        return 1.0
    return np.maximum(np.abs(values).max(axis=-1, keepdims=True), 1e-20)


class NeuronMaps:
    """What every input, neuron and output responds to, from the trainer's own forward pass."""

    def __init__(self) -> None:
        self.sheet = Sheet(1, "f4")
        self._stages: Memo[Stages] = Memo()
        self._shutter = Shutter()

    def update(self, canvas: Canvas, shown: Snapshot, side: int) -> None:
        key, net, features = shown.version, shown.net, shown.settings.features
        if self.sheet.holds == (key, side):
            return
        last, shape = last_stage(net.widths), (features, side)
        stages = self._stages.get(shape, lambda: Stages(map_grid(side), features)).send(net)
        rows = [np.ascontiguousarray(stages[stage].T) for stage in range(0, last, 2)]
        rows = [row / full_colour_at(net, 2 * index, row) for index, row in enumerate(rows)]
        lean = np.tanh(stages.log_odds.astype(np.float32) / 2)
        values = np.vstack([*rows, (-1 - lean) / 2, (1 - lean) / 2])
        if self._shutter.allows(values[:, ::_FLASH_STRIDE], canvas):
            self.sheet.upload(canvas.gpu, values.reshape(-1, side), (key, side))
