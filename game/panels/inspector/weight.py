"""One weight: its value, what it contributes, its gradient, and a slider to set it."""

import math

import numpy as np
from numpy.typing import NDArray

from game.desk import Desk
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import Rect, clamp
from game.engine.motion import Throttled
from game.engine.node import Node
from game.engine.theme import BODY, NUMBER, STRONG, TICK, Style
from game.experiment.diagnosis import mean_gradient
from game.experiment.edits import LARGEST_HAND_WEIGHT, SetWeight
from game.experiment.stages import Part
from game.net.network import BIAS
from game.widgets.figures import figure, rounded
from game.widgets.slider import Slider


class WeightView:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._reach = desk, 3.0
        self._gradient: Throttled[NDArray[np.float64]] = Throttled()
        self._slider = Slider(
            "inspector.value",
            "",
            lambda: [self._reach * n / 30 for n in range(-30, 31)],
            self._value,
            self._set,
            tip="Drag to set this weight by hand",
            smooth=True,
        )

    @property
    def _place(self) -> tuple[int, int, int]:
        part = self._desk.selected or Part("weight", 1)
        return part.layer, part.source, part.neuron

    def _value(self) -> float:
        return round(float(self._desk.learner.net.weights[self._place]), 6)

    def _set(self, value: float) -> None:
        self._desk.edit(SetWeight(*self._place, round(value, 3)))

    def draw(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        desk, theme, weight = self._desk, canvas.theme, self._value()
        layer, source, _ = self._place
        if parent.router.captor is not self._slider:
            self._reach = clamp(math.ceil(abs(weight) + 1), 3, LARGEST_HAND_WEIGHT)
        area = rect.centred(620, rect.h)
        canvas.label(
            figure(weight), area._replace(h=56), Style("mono", 42), theme.sign_color(weight), CENTRE
        )
        parent.show(self._slider, canvas, Rect(area.x, area.y + 58, area.w, 34))
        ends = Rect(area.x, area.y + 90, area.w, 20)
        for align, value in ((0.0, -self._reach), (CENTRE, 0), (RIGHT, self._reach)):
            canvas.label(rounded(value, 0), ends, TICK, theme.muted, align)
        effect = "raises" if weight > 0 else "lowers" if weight < 0 else "does not change"
        sign = "positive" if weight > 0 else "negative" if weight < 0 else "zero"
        facts = [
            (
                "Sign",
                sign,
                f"{'The bias' if source == BIAS else 'A larger input'} {effect} the sum.",
            )
        ]
        if desk.example:
            value = 1.0 if source == BIAS else float(desk.example[2 * layer][0, source])
            how = (
                f"Input {rounded(value)} × weight {rounded(weight)}, for the report ringed in gold."
            )
            facts.append(("Contribution", rounded(value * weight), how))
            gradients = self._gradient.get(
                canvas, desk.run.history, desk.version, lambda: mean_gradient(desk.learner)
            )
            slope = float(gradients[self._place])
            advice = f"The training loss falls if this weight goes {'down' if slope > 0 else 'up'}."
            facts.append(
                (
                    "Gradient ∂L/∂w",
                    figure(slope, 4),
                    advice if slope else "A small change does nothing.",
                )
            )
        y = ends.bottom + 12
        for name, number, meaning in facts:
            line = Rect(area.x, y, area.w, 28)
            canvas.label(name, line, STRONG)
            canvas.label(number, line, NUMBER, theme.violet if "∂" in name else theme.text, RIGHT)
            y += 38 + canvas.paragraph(meaning, line.moved(0, 28), BODY, theme.muted)
        return y - rect.y
