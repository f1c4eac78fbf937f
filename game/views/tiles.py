"""Small maps, many to a texture; and with one input, small curves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.gpu import Sheet
from game.engine.motion import Memo
from game.engine.theme import Color, Theme
from game.experiment.stages import Stages, last_stage
from game.net.network import Network
from game.views import Array
from game.views.palette import RAMP_REACH, palette_for
from game.views.shutter import Shutter
from game.views.snapshot import Snapshot

_FLASH_STRIDE = 37  # between the samples that are checked for flashing
_CURVE_FILL, _CURVE_WIDTH = (0.42, -0.36), 2.0  # across and up, in sides of a box


def packed_tiles(centres: Array, side: float, high: ArrayLike) -> bytes:
    """`high` is the colour of the value 1."""
    tiles = np.zeros(len(centres), meshes.TILE)
    tiles["corner"], tiles["side"], tiles["high"] = centres - side / 2, side, high
    tiles["source"][:, 1] = np.arange(len(centres))
    return tiles.tobytes()


def draw_tiles(canvas: Canvas, sheet: Sheet, tiles: bytes, zero: Color | None = None) -> None:
    """Draws tiles that `sheet` holds one above the other. −1 is orange."""
    theme, texture = canvas.theme, sheet.texture
    uniforms = {
        "tiles": texture,
        "samples": texture.width,
        "opacity": canvas.opacity,
        "low_color": theme.orange_tile,
        "zero_color": zero or theme.control,
    }
    canvas.add("tile", tiles, uniforms)


def small_curves(centres: Array, side: float, values: Array, colors: ArrayLike) -> bytes:
    """`values` are [box, point], from −1 to 1."""
    across = np.linspace(-1, 1, values.shape[1])
    shapes = np.stack(np.broadcast_arrays(across, values.clip(-1, 1)), axis=-1)
    return meshes.strokes(centres[:, None] + side * shapes * _CURVE_FILL, _CURVE_WIDTH, colors)


def full_colour_at(net: Network, stage: int, values: Array) -> Any:
    """Returns the value shown in full colour: 1 if the activation is bounded, else the largest."""
    if stage and stage % 2 == 0 and net.activation in ("tanh", "sigmoid"):
        return 1.0
    return np.maximum(np.abs(values).max(axis=-1, keepdims=True), 1e-20)


def _box_colors(theme: Theme, shown: Snapshot, count: int) -> list[Any]:
    outputs = palette_for(theme, shown.data.schema).tiles or (theme.blue_tile,)
    return [*[theme.blue_tile] * (count - len(outputs)), *outputs]


class NeuronBoxes:
    """What every input, neuron and output responds to, from the trainer's own forward pass."""

    def __init__(self) -> None:
        self._sheet, self._shutter = Sheet(1, "f4"), Shutter()
        self._stages: Memo[Stages] = Memo()
        self._packed: Memo[bytes] = Memo()
        self._curves: Memo[bytes] = Memo()

    def draw(
        self, canvas: Canvas, shown: Snapshot, inputs: Sequence[int], centres: Array, side: float,
        samples: int,
    ) -> None:  # fmt: skip
        """`centres` are those of the `inputs` that are shown, and then of every other box."""
        theme, key = canvas.theme, (shown.version, samples, inputs)
        colors = _box_colors(theme, shown, len(centres))
        placed = (centres.tobytes(), side, colors)
        if shown.view.is_curve:
            self._sheet.upload(canvas.gpu, np.zeros((2 * len(centres), 2)))
        elif self._sheet.holds != key:
            values = self._values(shown, inputs, samples)
            if self._shutter.allows(values[:, ::_FLASH_STRIDE], canvas):
                self._sheet.upload(canvas.gpu, values.reshape(-1, samples), key)
        tiles = self._packed.get(placed, lambda: packed_tiles(centres, side, colors))
        draw_tiles(canvas, self._sheet, tiles)
        if shown.view.is_curve:
            lines = self._curves.get(
                (key, placed),
                lambda: small_curves(centres, side, self._values(shown, inputs, samples), colors),
            )
            canvas.add("stroke", lines)

    def _values(self, shown: Snapshot, inputs: Sequence[int], samples: int) -> Array:
        """[box, place], from −1 to 1."""
        net, view = shown.net, shown.view
        stages = self._stages.get((view, samples), lambda: view.stages(samples)).send(net)
        rows = [stages[0].T[list(inputs)]]
        rows += [np.ascontiguousarray(stages[n].T) for n in range(2, last_stage(net.widths), 2)]
        reaches = [full_colour_at(net, 2 * index, row) for index, row in enumerate(rows)]
        if view.is_partial:  # a column that is held has only one value to be measured against
            reaches[0] = np.maximum(reaches[0], RAMP_REACH)
        rows = [row / reach for row, reach in zip(rows, reaches, strict=True)]
        task = view.schema.task
        reach = max(RAMP_REACH, np.abs(stages.scores).max()) if view.is_curve else RAMP_REACH
        outputs = stages.scores.T / reach if task.is_number else stages.outputs.T
        return np.vstack([*rows, outputs], dtype=np.float32)
