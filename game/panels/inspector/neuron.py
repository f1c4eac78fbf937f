"""One neuron: its sum written out, its curve, and where its output goes."""

from collections.abc import Callable
from functools import partial

from game.data.weather.reports import tail_number
from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import GROW, Grow, Rect
from game.engine.node import Node
from game.engine.theme import BODY, NUMBER, TICK, Color
from game.experiment.edits import BIAS, SwitchNeuron
from game.experiment.stages import Part, Stages, last_stage
from game.panels.context import Context
from game.views.curves import draw_activation
from game.views.names import stage_name, value_name
from game.views.snapshot import Snapshot
from game.widgets.button import Button, Pressable
from game.widgets.figures import rounded

_LINE = 27


def _draw_terms(canvas: Canvas, rect: Rect, name: str, *terms: tuple[str, Color | None]) -> None:
    label, *cells = rect.columns(Grow(0.5, 78), Grow(1, 62), Grow(1, 84), Grow(1, 84))
    canvas.label(name, label, BODY, canvas.theme.muted)
    for cell, (text, color) in zip(cells, terms, strict=True):
        canvas.text(text, cell.right, cell.cy, NUMBER, color, RIGHT)


class _Term(Pressable):
    """input × weight = product. A click selects the weight."""

    def __init__(self, context: Context, part: Part) -> None:
        super().__init__("term.{}.{}.{}".format(*part[1:]), partial(context.selection.select, part))
        self.numbers = ("", 0.0, 0.0)

    def draw(self, canvas: Canvas) -> None:
        theme, (name, value, weight) = canvas.theme, self.numbers
        self.draw_glow(canvas, self.rect.inset(-6, 0), 6)
        factor = (f"× {rounded(weight)}", theme.sign_color(weight))
        _draw_terms(
            canvas,
            self.rect,
            name,
            (rounded(value), None),
            factor,
            (f"= {rounded(value * weight)}", None),
        )


class NeuronView:
    def __init__(self, context: Context, snapshot: Callable[[], Snapshot]) -> None:
        self._context, self._snapshot = context, snapshot
        self._terms: dict[Part, _Term] = {}
        self._switch = Button(
            "inspector.switch",
            lambda: "Switch on" if self._is_off() else "Switch off",
            self._toggle,
            tip="See what the map does without this neuron",
            style=TICK,
        )

    @property
    def _part(self) -> Part:
        return self._context.selection.part or Part("neuron", 0)

    def buttons(self) -> list[Button]:
        return [self._switch] if 0 <= self._part.layer < len(self._context.settings.hidden) else []

    def _is_off(self) -> bool:
        return (
            self._part.layer,
            self._part.neuron,
        ) in self._snapshot().learner.conditions.switched_off

    def _toggle(self) -> None:
        self._context.edit(SwitchNeuron(self._part.layer, self._part.neuron, on=self._is_off()))

    def _name(self, stage: int, neuron: int) -> str:
        return value_name(self._context.settings, self._context.run.data.schema, stage, neuron)

    def draw(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        shown, part = self._snapshot(), self._part
        example, row = shown.example, shown.example_row
        if example is None or row is None:
            return canvas.paragraph(
                "Add a report to see its values here.", rect, BODY, canvas.theme.muted
            )
        wide = rect.w > 680
        left, right = rect.columns(GROW, GROW, gap=40) if wide else (rect, rect)
        self._caption(canvas, left, f"For {tail_number(int(shown.data.ids[row]))}, ringed in gold")
        y = middle = left.y + _LINE
        if part.stage and part.neuron < shown.net.widths[part.layer + 1]:
            middle = self._draw_sum(parent, canvas, left._replace(y=y), example)
        y = rect.y if wide else middle + 8
        if part.stage:
            y = self._draw_curve(canvas, right._replace(y=y), example, 330 if wide else 150)
        if part.layer < len(shown.settings.hidden):
            top = middle + 16 if wide else y + 4
            middle = self._draw_outputs(parent, canvas, left._replace(y=top), example)
        return max(y, middle) - rect.y

    def _caption(self, canvas: Canvas, rect: Rect, text: str) -> None:
        canvas.label(text, rect._replace(h=_LINE), TICK, canvas.theme.muted)

    def _show_term(
        self, parent: Node, canvas: Canvas, rect: Rect, part: Part, name: str, value: float
    ) -> None:
        if part not in self._terms:
            self._terms[part] = _Term(self._context, part)
        weight = self._snapshot().weight_of(part)
        self._terms[part].numbers = (name, value, weight)
        parent.show(self._terms[part], canvas, rect._replace(h=_LINE))

    def _draw_sum(self, parent: Node, canvas: Canvas, rect: Rect, example: Stages) -> float:
        neuron, stage = self._part.neuron, 2 * self._part.layer + 1
        inputs = example[stage - 1][0].tolist()
        for source, value in [*enumerate(inputs), (BIAS, 1.0)]:
            name = "bias" if source == BIAS else self._name(stage - 1, source)
            self._show_term(
                parent, canvas, rect, Part("weight", stage, neuron, source), name, value
            )
            rect = rect.moved(0, _LINE)
        canvas.line(
            (rect.x, rect.y + 2), (rect.right, rect.y + 2), color=canvas.theme.line, width=1.2
        )
        line = Rect(rect.x, rect.y + 5, rect.w, _LINE)
        used = canvas.label(
            rounded(float(example[stage][0, neuron])), line, NUMBER, canvas.theme.gold, RIGHT
        )
        canvas.label(
            f"sum {self._name(stage, neuron)}", line.trim(right=used), BODY, canvas.theme.muted
        )
        return line.bottom

    def _draw_curve(self, canvas: Canvas, rect: Rect, example: Stages, height: float) -> float:
        settings, neuron, stage = (
            self._context.settings,
            self._part.neuron,
            2 * self._part.layer + 2,
        )
        if stage == last_stage(self._snapshot().net.widths):
            activation, z = "sigmoid", float(example.log_odds[0]) * (-1 if neuron else 1)
            call = f"σ(lead of {rounded(z)})"
        else:
            activation, z = self._snapshot().net.activation, float(example[stage - 1][0, neuron])
            call = (
                "switched off" if self._is_off() else f"{stage_name(settings, stage)}({rounded(z)})"
            )
        line = rect._replace(h=_LINE)
        used = canvas.label(
            rounded(float(example[stage][0, neuron])), line, NUMBER, canvas.theme.gold, RIGHT
        )
        canvas.label(
            f"{self._name(stage, neuron)} = {call}",
            line.trim(right=used + 6),
            BODY,
            canvas.theme.muted,
        )
        draw_activation(canvas, Rect(rect.x, line.bottom + 4, rect.w, height), activation, [z])
        return line.bottom + 4 + height

    def _draw_outputs(self, parent: Node, canvas: Canvas, rect: Rect, example: Stages) -> float:
        neuron, stage = self._part.neuron, 2 * self._part.layer + 2
        self._caption(canvas, rect, "What it adds to the next layer")
        for target in range(self._context.run.net.widths[self._part.layer + 2]):
            rect = rect.moved(0, _LINE)
            part, value = (
                Part("weight", stage + 1, target, neuron),
                float(example[stage][0, neuron]),
            )
            self._show_term(parent, canvas, rect, part, self._name(stage + 1, target), value)
        return rect.y + _LINE
