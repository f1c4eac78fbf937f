"""A net's score, or one neuron's value, over the whole map: computed by a shader."""

import math
from collections.abc import Iterator, Sequence

import moderngl
import numpy as np
from numpy.typing import NDArray

from game.data.features import FEATURES
from game.data.map import EDGE
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.gpu import Gpu, Sheet, Uniforms
from game.engine.motion import Rest
from game.engine.theme import MAP_RADIUS, Theme, faded
from game.experiment.measures import log_odds_at
from game.experiment.settings import MAX_MAP_WIDTH
from game.experiment.stages import Part
from game.net.activations import ACTIVATIONS
from game.net.network import MAX_HIDDEN_LAYERS, Network

# Nanoseconds that software GL may spend on a field in one frame.
_MOVING_BUDGET, _REFINING_BUDGET, _SNAPSHOT_BUDGET = 0.8e6, 7e6, 35e6
_FEATURE_ROWS = {key: row for row, key in enumerate(FEATURES)}
_PIXEL_COST, _BLOCK_COST, _PRODUCT_COST = 5, 4, 5.5  # nanoseconds, for each pixel
_BLOCK = 4  # neurons in one of the shader's vectors
_COARSEST_SIDE, _SIDE_STEP, _REST_SECONDS = 48, 16, 0.2
_SMALL_MAP, _SMALL_MAP_LINE, _BOUNDARY_LINE = 300, 1.8, 2.6


def _program(gpu: Gpu, blocks: int) -> moderngl.Program:
    return gpu.program("fill", "field", f"#define BLOCKS {blocks}")


def _uniform_block(net: Network, feature_rows: Sequence[int]) -> NDArray[np.float32]:
    """Lays out the weights for the shader: [layer, input and then the bias, neuron], padded."""
    block = np.zeros((MAX_HIDDEN_LAYERS + 1, MAX_MAP_WIDTH + 1, MAX_MAP_WIDTH), np.float32)
    for index, (W, b, _) in enumerate(net.layers):
        neurons, inputs = W.shape
        if index == 0:
            block[0, feature_rows, :neurons] = W.T
        else:
            block[index, :inputs, :neurons] = (W * net.layers[index - 1].on).T
        block[index, -1, :neurons] = b
    return block


def map_colors(theme: Theme) -> Uniforms:
    return {
        "blue_color": theme.deep_blue,
        "orange_color": theme.deep_orange,
        "unsure_color": theme.unsure,
    }


class ScoreField:
    """A texture of scores: coarse while the net moves, then refined strip by strip."""

    def __init__(self, share: float = 1.0) -> None:
        self._share = share  # of the frame's budget
        self._coarse, self._fine = Sheet(1, "f4"), Sheet(1, "f4")
        self._rows_refined = 0
        self._rest = Rest(_REST_SECONDS)
        self._buffer: moderngl.Buffer | None = None
        self._key: object = None
        self._uniforms: dict[str, object] = {}
        self._blocks, self._cost = 1, 1.0

    def load(
        self, gpu: Gpu, key: object, net: Network, features: Sequence[str], part: Part | None = None
    ) -> None:
        """Takes the net's weights, unless `key` is the same as last time."""
        if (key, part) == self._key:
            return
        self._key = (key, part)
        rows = [_FEATURE_ROWS[feature] for feature in features]
        weights, layers = _uniform_block(net, rows), len(net.layers)
        pick = np.zeros(MAX_MAP_WIDTH, np.float32)
        if part is None:
            pick[:2] = 1, -1  # the log-odds
        elif part.stage == 0:
            weights[0], layers = 0, 1
            weights[0, rows[part.neuron], 0] = pick[0] = 1
        else:
            pick[part.neuron], layers = 1, part.layer + 1
        self._buffer = self._buffer or gpu.ctx.buffer(reserve=weights.nbytes, dynamic=True)
        self._buffer.orphan()
        self._buffer.write(weights)
        widest = max(net.widths[1 : layers + 1])
        self._blocks = next(blocks for blocks in (1, 2, 4) if widest <= _BLOCK * blocks)
        products = (layers - 1) * self._blocks**2
        self._cost = _PIXEL_COST + _BLOCK_COST * self._blocks + _PRODUCT_COST * products
        self._uniforms = {
            "layers": layers,
            "activation": list(ACTIVATIONS).index(net.activation),
            "activate_last": part is not None and part.stage > 0 and part.stage % 2 == 0,
            "pick": pick[: _BLOCK * self._blocks].tobytes(),
        }

    def texture(self, canvas: Canvas, pixels: int) -> moderngl.Texture:
        frame, gpu, pixels = canvas.frame, canvas.gpu, max(2, pixels)
        budget = _MOVING_BUDGET * frame.effort * self._share
        side = max(_COARSEST_SIDE, int(math.sqrt(budget / self._cost)) // _SIDE_STEP * _SIDE_STEP)
        if frame.hurried and gpu.is_software:
            pixels = min(pixels, int(math.sqrt(_SNAPSHOT_BUDGET * self._share / self._cost)))
        whole = frame.still or side >= pixels or not gpu.is_software
        if whole or self._rest.reached((self._key, pixels), canvas):
            self._fine.resize(gpu, (pixels, pixels))
            if self._fine.holds != self._key:
                self._fine.holds, self._rows_refined = self._key, 0
            if self._rows_refined < pixels:
                rows = math.ceil(_REFINING_BUDGET * self._share / (self._cost * pixels))
                if whole:
                    rows = pixels
                self._compute(gpu, self._fine, pixels, self._rows_refined, rows)
                self._rows_refined += rows
            if self._rows_refined >= pixels:
                return self._fine.texture
            canvas.again()
        if self._coarse.holds != self._key:
            self._compute(gpu, self._coarse, side, 0, side)
            self._coarse.holds = self._key
        return self._coarse.texture

    def _compute(self, gpu: Gpu, sheet: Sheet, side: int, first_row: int, rows: int) -> None:
        assert self._buffer is not None
        target = sheet.target(gpu, (side, side))
        target.use()
        target.viewport = (0, 0, side, side)
        target.scissor = (0, first_row, side, min(rows, side - first_row))
        gpu.blend(False)
        self._buffer.bind_to_uniform_block(0)
        grid = (-EDGE, -EDGE, 2 * EDGE / (side - 1))
        gpu.draw_strip(_program(gpu, self._blocks), {**self._uniforms, "grid": grid})

    def draw(
        self,
        canvas: Canvas,
        rect: Rect,
        threshold: float,
        strength: float = 1.0,
        reach: float = 0.0,
    ) -> None:
        texture = self.texture(canvas, canvas.pixels(rect)[0])
        shade_scores(canvas, rect, texture, threshold, strength, reach)


def compile_fields(gpu: Gpu) -> Iterator[None]:
    """Compiles one size of shader at each step, so that no later click stalls on it."""
    for width in (8, 16):
        field = ScoreField()
        field.load(gpu, None, Network((1, width, 1), "relu"), ("x1",))
        field._compute(gpu, field._coarse, 2, 0, 2)
        gpu.ctx.finish()
        yield


def shade_scores(
    canvas: Canvas,
    rect: Rect,
    scores: moderngl.Texture,
    threshold: float | None,
    strength: float = 1.0,
    reach: float = 0.0,
) -> None:
    """Colours a map. With a `reach`, values are a neuron's, in full colour there, with no line."""
    theme = canvas.theme
    uniforms = {
        **map_colors(theme),
        "field": scores,
        "samples": scores.size,
        "level": log_odds_at(threshold or 0.5),
        "reach": reach,
        "strength": strength,
        "line_width": _BOUNDARY_LINE if rect.w > _SMALL_MAP else _SMALL_MAP_LINE,
        "line_color": faded(theme.boundary, 0.0 if reach or not threshold else 1.0),
    }
    canvas.picture("forecast", rect, uniforms, radius=MAP_RADIUS)
