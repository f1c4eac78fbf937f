"""One weight: its value, what it contributes, its gradient, and a slider to set it."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from game.engine.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.engine.geometry import Rect, clamp
from game.engine.motion import Throttled
from game.engine.node import Node
from game.engine.theme import BODY, LINE_HEIGHT, NUMBER, ROW_GAP, STRONG, TEXT_GAP, TICK, Style
from game.experiment.diagnosis import mean_gradient
from game.experiment.edits import BIAS, LARGEST_HAND_WEIGHT, SetWeight
from game.experiment.stages import Part
from game.panels.context import Context
from game.views.linear_model import weights_in_units
from game.views.names import value_name
from game.views.snapshot import Snapshot
from game.widgets.figures import figure, quantity, rounded
from game.widgets.slider import Slider

_WIDEST, _FIGURE, _FIGURE_HEIGHT = 620, Style("mono", 42), 56
_SLIDER_TOP, _SLIDER_HEIGHT, _ENDS_TOP, _ENDS_HEIGHT = 58, 34, 90, 20
_LEAST_REACH, _STOPS = 3.0, 30  # to each side of zero


def _sign_and_effect(weight: float, is_bias: bool) -> tuple[str, str]:
    if weight > 0:
        effect = "The bias raises the sum." if is_bias else "A larger input raises the sum."
        return "positive", effect
    if weight < 0:
        effect = "The bias lowers the sum." if is_bias else "A larger input lowers the sum."
        return "negative", effect
    if is_bias:
        return "zero", "The bias does not change the sum."
    return "zero", "A larger input does not change the sum."


def _advice(slope: float) -> str:
    if slope > 0:
        return "The training loss falls if this weight goes down."
    if slope < 0:
        return "The training loss falls if this weight goes up."
    return "A small change does nothing."


def _in_units(shown: Snapshot, part: Part) -> list[tuple[str, str, str]]:
    """For a linear model whose inputs or target are scaled."""
    schema, settings = shown.data.schema, shown.settings
    line = weights_in_units(shown.net, settings, schema)
    if line is None or not any(c.is_scaled for c in (*schema.columns, schema.task.target)):
        return []
    result = value_name(settings, schema, 2 if schema.task.is_number else 1, part.neuron)
    if part.source == BIAS:
        value, meaning = line[1][part.neuron], f"The value of {result} where every input is 0."
    else:
        name = value_name(settings, schema, 0, part.source)
        value = line[0][part.neuron, part.source]
        meaning = f"The change in {result} when {name} goes up by 1."
    return [("In your units", quantity(float(value)), meaning)]


class WeightView:
    """Shows the selected weight, and says what it does to the example and to the loss."""

    def __init__(self, context: Context, snapshot: Callable[[], Snapshot]) -> None:
        self._context, self._snapshot, self._reach = context, snapshot, _LEAST_REACH
        self._gradient: Throttled[list[NDArray[np.float64]]] = Throttled()
        self._slider = Slider(
            "inspector.value",
            "",
            lambda: [self._reach * n / _STOPS for n in range(-_STOPS, _STOPS + 1)],
            self._value,
            self._set,
            tip="Drag to set this weight by hand",
            smooth=True,
        )

    @property
    def _part(self) -> Part:
        return self._context.selection.part or Part("weight", 1)

    def _value(self) -> float:
        return round(self._snapshot().weight_of(self._part), 6)

    def _set(self, value: float) -> None:
        part = self._part
        self._context.edit(SetWeight(part.layer, part.source, part.neuron, round(value, 3)))

    def draw(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        shown, theme, weight = self._snapshot(), canvas.theme, self._value()
        layer, source = self._part.layer, self._part.source
        if parent.router.captor is not self._slider:
            self._reach = clamp(math.ceil(abs(weight) + 1), _LEAST_REACH, LARGEST_HAND_WEIGHT)
        area = rect.centred(_WIDEST, rect.h)
        head = area._replace(h=_FIGURE_HEIGHT)
        canvas.label(figure(weight), head, _FIGURE, theme.sign_color(weight), CENTRE)
        parent.show(self._slider, canvas, area.moved(0, _SLIDER_TOP)._replace(h=_SLIDER_HEIGHT))
        ends = Rect(area.x, area.y + _ENDS_TOP, area.w, _ENDS_HEIGHT)
        for align, value in ((LEFT, -self._reach), (CENTRE, 0), (RIGHT, self._reach)):
            canvas.label(rounded(value, 0), ends, TICK, theme.muted, align)
        facts = [("Sign", *_sign_and_effect(weight, is_bias=source == BIAS))]
        if shown.example:
            value = 1.0 if source == BIAS else float(shown.example[2 * layer][0, source])
            how = f"Input {rounded(value)} × weight {rounded(weight)}, for the mark ringed in gold."
            facts.append(("Contribution", rounded(value * weight), how))
            gradients = self._gradient.get(
                canvas, shown.history, shown.version, lambda: mean_gradient(shown.learner)
            )
            slope = float(gradients[layer][self._part.neuron, source])
            facts.append(("Gradient ∂L/∂w", figure(slope, 4), _advice(slope)))
        facts[1:1] = _in_units(shown, self._part)
        y = ends.bottom + TEXT_GAP
        for name, number, meaning in facts:
            line = Rect(area.x, y, area.w, LINE_HEIGHT)
            canvas.label(name, line, STRONG)
            canvas.label(number, line, NUMBER, theme.violet if "∂" in name else theme.text, RIGHT)
            height = canvas.paragraph(meaning, line.moved(0, line.h), BODY, theme.muted)
            y += line.h + ROW_GAP + height
        return y - rect.y
