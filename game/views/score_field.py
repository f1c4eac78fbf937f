"""A net's scores, or one neuron's value, over the whole map."""

import math
from collections.abc import Iterator

import moderngl
import numpy as np
from numpy.typing import NDArray

from game.data.features import FEATURES
from game.data.map import EDGE
from game.data.overview import Axis
from game.engine.canvas import Canvas
from game.engine.gpu import Gpu, Sheet
from game.engine.motion import Memo, Rest
from game.experiment.settings import MAX_MAP_WIDTH
from game.experiment.slicing import Slice
from game.experiment.stages import Part, Stages
from game.net.activations import ACTIVATIONS
from game.net.network import MAX_HIDDEN_LAYERS, Network
from game.views import Array
from game.views.shading import FieldSheet, field_of, has_many_classes

# Nanoseconds that software GL may spend on a field in one frame.
_MOVING_BUDGET, _REFINING_BUDGET, _SNAPSHOT_BUDGET = 0.8e6, 7e6, 35e6
_FEATURE_ROWS = {key: row for row, key in enumerate(FEATURES)}
_PIXEL_COST, _BLOCK_COST, _PRODUCT_COST = 5, 4, 5.5  # nanoseconds, for each pixel
_BLOCK, _BLOCK_COUNTS = 4, (1, 2, 4)  # neurons in one of the shader's vectors
_COARSEST_SIDE, _SIDE_STEP, _REST_SECONDS = 48, 16, 0.2
_NO_LIMIT = 1e30
_BLOCK_SHAPE = (MAX_HIDDEN_LAYERS + 1, MAX_MAP_WIDTH + 1, MAX_MAP_WIDTH)
_SAMPLES, _SAMPLES_BY_WORDS, _MOST_BAND_PIXELS = 64, 160, 400  # on the processor


def _program(gpu: Gpu, blocks: int, classes: bool) -> moderngl.Program:
    defines = f"#define BLOCKS {blocks}\n#define CLASSES" if classes else f"#define BLOCKS {blocks}"
    return gpu.program("fill", "field", defines)


def _first_layer(W: Array, b: Array, view: Slice) -> tuple[list[int], Array, Array]:
    """The shader's rows for the inputs that vary, their weights, and the bias.

    Columns that are held add the same to a sum everywhere, so they fold into the bias.
    """
    schema = view.schema
    if schema.has_map:
        return [_FEATURE_ROWS[feature] for feature in view.features], W, b
    varying = [schema.inputs_of(column)[0] for column in view.columns]
    held = schema.encoded(view.held)[0]
    held[varying] = 0
    return [0, 1], W[:, varying], b + W @ held


def _uniform_block(net: Network, view: Slice, input_shown: int | None) -> NDArray[np.float32]:
    """Lays out the weights for the shader: [layer, input and then the bias, neuron], padded."""
    block = np.zeros(_BLOCK_SHAPE, np.float32)
    W, b, _ = net.layers[0]
    if input_shown is not None:  # as a neuron that passes it on
        W, b = np.eye(1, W.shape[1], input_shown, np.float32), np.zeros(1, np.float32)
    rows, W, b = _first_layer(W, b, view)
    block[0, rows, : len(b)], block[0, -1, : len(b)] = W.T, b
    for index, (W, b, _) in enumerate(net.layers[1:], 1):
        block[index, : W.shape[1], : len(b)] = (W * net.layers[index - 1].on).T
        block[index, -1, : len(b)] = b
    return block


def _scaling(view: Slice) -> dict[str, object]:
    """How the shader turns a place into the two inputs on the axes."""
    gains, offsets, limits = [], [], []
    for index, axis in view.columns.items():
        column = view.schema.columns[index]
        gains.append(0.0 if column.off else axis.scale / column.scale)
        offsets.append(0.0 if column.off else (axis.centre - column.centre) / column.scale)
        limits.append(column.limit or _NO_LIMIT)
    return {"to_inputs": (*gains, *offsets), "limits": tuple(limits)}


def suits_the_shader(net: Network, view: Slice) -> bool:
    return not (view.across.bands or view.up.bands) and max(net.widths[1:]) <= MAX_MAP_WIDTH


class ScoreField:
    """A texture of scores: coarse while the net moves, then refined strip by strip.

    A shader works them out. The trainer does where an axis is in bands, or a layer is too wide.
    """

    def __init__(self, share: float = 1.0) -> None:
        self._share = share  # of the frame's budget
        self._sheets = {many: [Sheet(4 if many else 1, "f4") for _ in "cf"] for many in (0, 1)}
        self._rows_refined = 0
        self._rest = Rest(_REST_SECONDS)
        self._weights = np.zeros(_BLOCK_SHAPE, np.float32)
        self._key: object = None
        self.view: Slice | None = None  # what it holds
        self.part: Part | None = None
        self._uniforms: dict[str, object] = {}
        self._blocks, self._cost, self._many = 1, 1.0, False
        self._sampled = _SampledField()
        self._from_trainer: moderngl.Texture | None = None

    def load(
        self, canvas: Canvas, key: object, net: Network, view: Slice, part: Part | None = None
    ) -> None:
        """Takes the net's weights, unless `key` and the rest are the same as last time."""
        if (key, view, part) == self._key:
            return
        self._key, self._from_trainer = (key, view, part), None
        self.view, self.part = view, part
        if not suits_the_shader(net, view):
            self._from_trainer = self._sampled.texture(canvas, net, view, part)
            return
        self._many = part is None and has_many_classes(view.schema.task)
        is_input = part is not None and part.stage == 0
        weights = _uniform_block(net, view, part.neuron if part and is_input else None)
        pick, layers = np.zeros(MAX_MAP_WIDTH, np.float32), len(net.layers)
        if part:
            pick[0 if is_input else part.neuron], layers = 1, max(1, part.layer + 1)
        else:
            pick[:2] = 1, -1  # the log-odds, or a lone score
        self._weights = weights
        widest = max(net.widths[1 : layers + 1])
        self._blocks = next(blocks for blocks in _BLOCK_COUNTS if widest <= _BLOCK * blocks)
        products = (layers - 1) * self._blocks**2
        self._cost = _PIXEL_COST + _BLOCK_COST * self._blocks + _PRODUCT_COST * products
        self._uniforms = _scaling(view) | {
            "layers": layers,
            "classes": net.widths[-1],
            "activation": list(ACTIVATIONS).index(net.activation),
            "activate_last": part is not None and part.stage > 0 and part.stage % 2 == 0,
            "pick": pick[: _BLOCK * self._blocks].tobytes(),
        }

    def texture(self, canvas: Canvas, pixels: int) -> moderngl.Texture:
        if self._from_trainer:
            return self._from_trainer
        frame, gpu, pixels = canvas.frame, canvas.gpu, max(2, pixels)
        coarse, fine = self._sheets[self._many]
        budget = _MOVING_BUDGET * frame.effort * self._share
        side = max(_COARSEST_SIDE, int(math.sqrt(budget / self._cost)) // _SIDE_STEP * _SIDE_STEP)
        if frame.hurried and gpu.is_software:
            pixels = min(pixels, int(math.sqrt(_SNAPSHOT_BUDGET * self._share / self._cost)))
        whole = frame.still or side >= pixels or not gpu.is_software
        if whole or self._rest.reached((self._key, pixels), canvas):
            fine.resize(gpu, (pixels, pixels))
            if fine.holds != self._key:
                fine.holds, self._rows_refined = self._key, 0
            if self._rows_refined < pixels:
                rows = math.ceil(_REFINING_BUDGET * self._share / (self._cost * pixels))
                if whole:
                    rows = pixels
                self._compute(gpu, fine, pixels, self._rows_refined, rows)
                self._rows_refined += rows
            if self._rows_refined >= pixels:
                return fine.texture
            canvas.again()
        if coarse.holds != self._key:
            self._compute(gpu, coarse, side, 0, side)
            coarse.holds = self._key
        return coarse.texture

    def _compute(self, gpu: Gpu, sheet: Sheet, side: int, first_row: int, rows: int) -> None:
        target, weights = sheet.target(gpu, (side, side)), self._weights
        program = _program(gpu, self._blocks, self._many)
        uniforms = {**self._uniforms, "grid": (-EDGE, -EDGE, 2 * EDGE / (side - 1))}

        def fill() -> None:
            target.use()
            target.viewport = (0, 0, side, side)
            target.scissor = (0, first_row, side, min(rows, side - first_row))
            gpu.blend(False)
            buffer = gpu.ctx.buffer(weights)
            buffer.bind_to_uniform_block(0)
            gpu.draw_strip(program, uniforms)

        gpu.later(fill)


class _SampledField:
    """A field from the trainer's own forward pass. An axis in bands needs one sample for each."""

    def __init__(self) -> None:
        self._sheet = FieldSheet()
        self._stages: Memo[Stages] = Memo()

    def texture(
        self, canvas: Canvas, net: Network, view: Slice, part: Part | None
    ) -> moderngl.Texture:
        samples = _SAMPLES_BY_WORDS if view.across.bands or view.up.bands else _SAMPLES
        xs, ys = (_places_along(axis, samples) for axis in (view.across, view.up))

        def prepare() -> Stages:
            points = np.stack(np.meshgrid(xs, ys), axis=-1)
            return Stages(view.inputs_at(points), view.schema.task)

        stages = self._stages.get(view, prepare).send(net)
        if part:
            values = stages[part.stage][:, part.neuron]
        else:
            values = field_of(view.schema.task, stages.scores)
        field = values.astype(np.float32).reshape(len(ys), len(xs), -1)
        for direction, axis in enumerate((view.up, view.across)):
            if axis.bands:  # so that blending between samples leaves each band its own value
                field = field.repeat(max(1, _MOST_BAND_PIXELS // len(axis.bands)), direction)
        return self._sheet.upload(canvas, field)


def _places_along(axis: Axis, samples: int) -> Array:
    if axis.bands:
        return axis.place_of(np.array(axis.bands))
    return np.linspace(-EDGE, EDGE, samples)


def compile_fields(gpu: Gpu) -> Iterator[None]:
    """Compiles one size of shader at each step, so that no later click stalls on it."""
    sheet, weights = Sheet(1, "f4"), gpu.ctx.buffer(np.zeros(_BLOCK_SHAPE, np.float32))
    for blocks in _BLOCK_COUNTS[1:]:
        sheet.target(gpu, (2, 2)).use()
        gpu.blend(False)
        weights.bind_to_uniform_block(0)
        gpu.draw_strip(_program(gpu, blocks, False), {"layers": 1})
        gpu.ctx.finish()
        yield
