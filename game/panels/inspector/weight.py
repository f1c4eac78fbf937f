"""One weight: its value, what it contributes, its gradient, and two ways to set it."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from game.engine.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect, clamp
from game.engine.motion import Throttled
from game.engine.node import Node
from game.engine.theme import BODY, LINE_HEIGHT, NUMBER, ROW_GAP, STRONG, TEXT_GAP, TICK, Style
from game.errors import UserError, quoted
from game.experiment.diagnosis import mean_gradient
from game.experiment.edits import BIAS, LARGEST_HAND_WEIGHT, SetWeight
from game.experiment.stages import Part
from game.panels.context import Context
from game.views.linear_model import weights_in_units
from game.views.names import value_name
from game.views.snapshot import Snapshot
from game.widgets.button import Pressable
from game.widgets.digits import worked
from game.widgets.figures import figure, quantity, rounded, typed_number
from game.widgets.slider import Slider
from game.widgets.typing_popover import TypingPopover

_WIDEST, _FIGURE, _FIGURE_HEIGHT = 620, Style("mono", 42), 56
_FIGURE_WIDTH, _FIGURE_MARGINS = 200, 32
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


def _contribution(value: float, weight: float) -> tuple[str, str, str]:
    equation = worked("x × w", value * weight, x=value, w=weight)
    how = f"Input × weight: {equation}, for the mark ringed in gold."
    return "Contribution", equation.rpartition(" = ")[2], how


def _typed_weight(text: str) -> float:
    weight = typed_number(text)
    if abs(weight) > LARGEST_HAND_WEIGHT:
        raise UserError(
            f"{quoted(text)} is too large. Type a number from"
            f" −{LARGEST_HAND_WEIGHT:g} to {LARGEST_HAND_WEIGHT:g}."
        )
    return weight


class _Figure(Pressable):
    """The weight in large type, on a button's plate."""

    def __init__(self, weight: Callable[[], float], act: Callable[[], object]) -> None:
        super().__init__("inspector.type", act, "Type a value")
        self._weight = weight

    @property
    def width(self) -> float:
        return max(_FIGURE_WIDTH, text_width(figure(self._weight()), _FIGURE) + _FIGURE_MARGINS)

    def draw(self, canvas: Canvas) -> None:
        theme, weight = canvas.theme, self._weight()
        canvas.box(self.rect, self.lit(theme.control, canvas))
        canvas.label(figure(weight), self.rect, _FIGURE, theme.sign_color(weight), CENTRE)


class WeightView:
    """Shows the selected weight, and says what it does to the example and to the loss."""

    def __init__(self, context: Context, snapshot: Callable[[], Snapshot]) -> None:
        self._context, self._snapshot, self._reach = context, snapshot, _LEAST_REACH
        self._gradient: Throttled[list[NDArray[np.float64]]] = Throttled()
        self._slider = Slider(
            "inspector.value",
            "",
            lambda: [self._reach * n / _STOPS for n in range(-_STOPS, _STOPS + 1)],
            lambda: round(self._weight(), 6),
            lambda value: self._set(round(value, 3)),
            tip="Drag to set this weight by hand",
            smooth=True,
        )
        self._figure = _Figure(self._weight, self._ask)

    @property
    def _part(self) -> Part:
        return self._context.selection.part or Part("weight", 1)

    def _weight(self) -> float:
        return self._snapshot().weight_of(self._part)

    def _set(self, value: float) -> None:
        part = self._part
        self._context.edit(SetWeight(part.layer, part.source, part.neuron, value))

    def _ask(self) -> None:
        title, present = "Bias" if self._part.source == BIAS else "Weight", f"{self._weight():.6g}"

        def take(text: str) -> None:
            if text != present:  # or Enter alone would round the weight, and cut the run here
                self._set(_typed_weight(text))

        self._context.app.router.open(TypingPopover(self._figure, title, present, take))

    def draw(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        shown, theme, weight = self._snapshot(), canvas.theme, self._weight()
        layer, source = self._part.layer, self._part.source
        if parent.router.captor is not self._slider:
            self._reach = clamp(math.ceil(abs(weight) + 1), _LEAST_REACH, LARGEST_HAND_WEIGHT)
        area = rect.centred(_WIDEST, rect.h)
        head = area._replace(h=_FIGURE_HEIGHT)
        parent.show(self._figure, canvas, head.centred(self._figure.width, head.h))
        parent.show(self._slider, canvas, area.moved(0, _SLIDER_TOP)._replace(h=_SLIDER_HEIGHT))
        ends = Rect(area.x, area.y + _ENDS_TOP, area.w, _ENDS_HEIGHT)
        for align, value in ((LEFT, -self._reach), (CENTRE, 0), (RIGHT, self._reach)):
            canvas.label(rounded(value, 0), ends, TICK, theme.muted, align)
        facts = [("Sign", *_sign_and_effect(weight, is_bias=source == BIAS))]
        if shown.example:
            value = 1.0 if source == BIAS else float(shown.example[2 * layer][0, source])
            facts.append(_contribution(value, weight))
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
