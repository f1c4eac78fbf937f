"""Colours a map from a field of scores, for any task."""

from collections.abc import Sequence

import moderngl
import numpy as np

from game.data.schema import Schema, Task
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.gpu import Sheet, Uniforms
from game.engine.theme import MAP_RADIUS, Color, Theme, faded
from game.experiment.measures import log_odds_at, log_odds_of
from game.net.network import MAX_CLASSES
from game.views import Array
from game.views.palette import RAMP_BANDS, RAMP_REACH, palette_for, ramp_colors

_SMALL_MAP, _SMALL_MAP_LINE, _BOUNDARY_LINE = 300, 1.8, 2.6
_BITS, _HUGE = 4, 1e15


def has_many_classes(task: Task) -> bool:
    return len(task.classes) > 2


def field_of(task: Task, scores: Array) -> Array:
    """What a map's texture holds for scores [place, output], as `shaders/field.frag` does.

    For two classes it is the log-odds, and for a number its standardised value. For more classes,
    channel n is the best score among those whose index has bit n set, less the best among the rest.
    The signs then spell the winner, and each changes smoothly, so a coarse field has sharp borders.
    """
    if not has_many_classes(task):
        return log_odds_of(scores)[:, None].clip(-_HUGE, _HUGE)
    by_class = np.ascontiguousarray(scores.T).clip(-_HUGE, _HUGE)
    is_set = np.arange(len(by_class)) >> np.arange(_BITS)[:, None] & 1 == 1
    best = [by_class[flags].max(axis=0, initial=-_HUGE) for flags in (*is_set, *~is_set)]
    return (np.array(best[:_BITS]) - best[_BITS:]).T


def leans_of(task: Task, scores: Array) -> Array:
    """A rough measure of the map's look, from −1 to 1, for noticing when it would flash."""
    return np.tanh(field_of(task, scores) / 2)


def colors_of(theme: Theme, schema: Schema, scores: Array) -> Array:
    """RGB for each row of scores, without bands or borders."""
    task, field = schema.task, field_of(schema.task, scores)
    if task.is_number:
        return ramp_colors(theme, field[:, 0])[:, :3]
    winners = scores.argmax(axis=1) if has_many_classes(task) else (field[:, 0] < 0).astype(int)
    deeps, unsure = np.array(palette_for(theme, schema).deeps)[winners, :3], theme.unsure[:3]
    return unsure + (deeps - unsure) * np.tanh(np.abs(field).min(axis=1, keepdims=True) / 2)


class FieldSheet:
    """A texture for a field that is worked out on the processor."""

    def __init__(self) -> None:
        self._sheets = {1: Sheet(1, "f4"), _BITS: Sheet(_BITS, "f4")}

    def upload(self, canvas: Canvas, field: Array) -> moderngl.Texture:
        """`field` is [row, column, channel], from the south-west corner."""
        return self._sheets[field.shape[2]].upload(canvas.gpu, field)


def _uniforms(canvas: Canvas, rect: Rect, field: moderngl.Texture, lined: bool) -> Uniforms:
    return {
        "field": field,
        "samples": field.size,
        "unsure_color": canvas.theme.unsure,
        "line_width": _BOUNDARY_LINE if rect.w > _SMALL_MAP else _SMALL_MAP_LINE,
        "line_color": faded(canvas.theme.boundary, float(lined)),
    }


def _shade(
    canvas: Canvas, shader: str, rect: Rect, colors: Sequence[Color], uniforms: Uniforms
) -> None:
    padded = [*colors, *[colors[-1]] * (MAX_CLASSES - len(colors))]
    canvas.picture(shader, rect, {**uniforms, "colors": padded}, MAP_RADIUS, "shading")


def shade_forecast(
    canvas: Canvas,
    rect: Rect,
    field: moderngl.Texture,
    schema: Schema,
    threshold: float | None,
    strength: float = 1.0,
) -> None:
    """With no threshold, it draws no borders."""
    uniforms = {**_uniforms(canvas, rect, field, threshold is not None), "strength": strength}
    colors = palette_for(canvas.theme, schema).deeps
    if schema.task.is_number:
        ramp = {"reach": RAMP_REACH, "bands": RAMP_BANDS}
        _shade(canvas, "number", rect, canvas.theme.ramp, uniforms | ramp)
    elif has_many_classes(schema.task):
        _shade(canvas, "many_classes", rect, colors, uniforms)
    else:
        two = {"level": log_odds_at(threshold or 0.5), "reach": 0.0}
        _shade(canvas, "two_classes", rect, colors, uniforms | two)


def shade_neuron(canvas: Canvas, rect: Rect, field: moderngl.Texture, reach: float) -> None:
    """A value of `reach` is full blue, and its negative full orange."""
    colors = [canvas.theme.deep_blue, canvas.theme.deep_orange]
    uniforms = {**_uniforms(canvas, rect, field, False), "reach": reach, "strength": 1.0}
    _shade(canvas, "two_classes", rect, colors, uniforms)
