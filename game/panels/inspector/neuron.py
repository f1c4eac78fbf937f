"""One neuron: its sum written out, its curve, and where its output goes."""

from collections.abc import Callable
from functools import partial

from game.data.wording import row_name
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged, abridged_apart
from game.engine.geometry import GROW, Grow, Rect
from game.engine.node import Node
from game.engine.theme import BODY, GAP, MEDIUM_GAP, NUMBER, SMALL_GAP, SMALL_RADIUS, TICK, TINY_GAP
from game.experiment.edits import BIAS, SwitchNeuron
from game.experiment.settings import DEFAULTS
from game.experiment.stages import Part, Stages, last_stage
from game.panels.context import Context
from game.views.function_plots import draw_activation
from game.views.linear_model import formula_of
from game.views.names import stage_name, value_name
from game.views.snapshot import Snapshot
from game.widgets.button import Button, Pressable
from game.widgets.figures import quantity, rounded
from game.widgets.scroll import rows_in_view

_LINE, _RULE, _SUM_GAP = 27, 1.2, 5
_TERM_COLUMNS = (Grow(3, 78), Grow(0.2, 62), Grow(0.2, 84), Grow(0.2, 84))
_NARROWEST_IN_COLUMNS, _COLUMN_GAP, _CURVE_HEIGHT, _LOW_CURVE_HEIGHT = 680, 40, 330, 150


def _draw_result(canvas: Canvas, line: Rect, words: str, value: float, gap: float = 0) -> None:
    used = canvas.label(rounded(float(value)), line, NUMBER, canvas.theme.gold, RIGHT)
    room = line.trim(right=used + gap)
    canvas.label(abridged(words, BODY, room.w), room, BODY, canvas.theme.muted)


class _Term(Pressable):
    """One line of a sum: input × weight = product. A click selects the weight."""

    def __init__(self, context: Context, part: Part) -> None:
        super().__init__("term.{}.{}.{}".format(*part[1:]), partial(context.selection.select, part))
        self.numbers = ("", 0.0, 0.0)

    def draw(self, canvas: Canvas) -> None:
        theme, (name, value, weight) = canvas.theme, self.numbers
        self.draw_glow(canvas, self.rect.inset(-SMALL_GAP, 0), SMALL_RADIUS)
        label, *cells = self.rect.columns(*_TERM_COLUMNS)
        canvas.label(abridged(name, BODY, label.w), label, BODY, theme.muted)
        texts = rounded(value), f"× {rounded(weight)}", f"= {rounded(value * weight)}"
        colors = theme.text, theme.sign_color(weight), theme.text
        for cell, text, color in zip(cells, texts, colors, strict=True):
            canvas.text(text, cell.right, cell.cy, NUMBER, color, RIGHT)


class NeuronView:
    """Works through the selected neuron for the example row."""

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
        switched_off = self._snapshot().learner.conditions.switched_off
        return (self._part.layer, self._part.neuron) in switched_off

    def _toggle(self) -> None:
        self._context.edit(SwitchNeuron(self._part.layer, self._part.neuron, on=self._is_off()))

    def _name(self, stage: int, neuron: int) -> str:
        return value_name(self._context.settings, self._context.run.data.schema, stage, neuron)

    def draw(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        shown, part = self._snapshot(), self._part
        example, row = shown.example, shown.example_row
        if example is None or row is None:
            words = "Add an example to see its values here."
            return canvas.paragraph(words, rect, BODY, canvas.theme.muted)
        wide = rect.w > _NARROWEST_IN_COLUMNS
        left, right = rect.columns(GROW, GROW, gap=_COLUMN_GAP) if wide else (rect, rect)
        name = row_name(shown.data.schema, int(shown.data.ids[row]))
        self._caption(canvas, left, f"For {name}, ringed in gold")
        y = middle = left.y + _LINE
        if note := self._in_units(shown, part, row):
            y = middle = y + canvas.paragraph(note, left._replace(y=y), TICK) + TINY_GAP
        if part.stage and part.neuron < shown.net.widths[part.layer + 1]:
            middle = self._draw_sum(parent, canvas, left._replace(y=y), example)
        y = rect.y if wide else middle + MEDIUM_GAP
        if part.stage:
            height = _CURVE_HEIGHT if wide else _LOW_CURVE_HEIGHT
            y = self._draw_curve(canvas, right._replace(y=y), example, height)
        if part.layer < len(shown.settings.hidden):
            top = middle + GAP if wide else y + TINY_GAP
            middle = self._draw_outputs(parent, canvas, left._replace(y=top), example)
        return max(y, middle) - rect.y

    def _in_units(self, shown: Snapshot, part: Part, row: int) -> str:
        """An input's value before scaling, or a linear model's formula."""
        schema = shown.data.schema
        if part.stage:
            is_plain = not any(c.is_scaled for c in (*schema.columns, schema.task.target))
            neuron = min(part.neuron, shown.net.widths[-1] - 1)
            return "" if is_plain else formula_of(shown.net, shown.settings, schema, neuron)
        if shown.settings.features != DEFAULTS.features:
            return ""
        index = next(n for n in range(len(schema.columns)) if part.neuron in schema.inputs_of(n))
        column, seen = schema.columns[index], shown.learner.inputs.X[row, part.neuron]
        if not (column.is_scaled or column.kinds):
            return ""
        value = column.text_of(shown.data.values[row, index])
        return f"{column.name} is {value}, which the net sees as {rounded(float(seen))}."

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
        terms = [*enumerate(inputs), (BIAS, 1.0)]
        names = (*(self._name(stage - 1, source) for source in range(len(inputs))), "bias")
        names = abridged_apart(names, BODY, rect.columns(*_TERM_COLUMNS)[0].w)
        for index in rows_in_view(canvas, rect.y, _LINE, len(terms)):
            source, value = terms[index]
            part, line = Part("weight", stage, neuron, source), rect.moved(0, index * _LINE)
            self._show_term(parent, canvas, line, part, names[index], value)
        rect = rect.moved(0, len(terms) * _LINE)
        y = rect.y + 2
        canvas.line((rect.x, y), (rect.right, y), color=canvas.theme.line, width=_RULE)
        line = Rect(rect.x, rect.y + _SUM_GAP, rect.w, _LINE)
        _draw_result(canvas, line, f"sum {self._name(stage, neuron)}", example[stage][0, neuron])
        return line.bottom

    def _draw_curve(self, canvas: Canvas, rect: Rect, example: Stages, height: float) -> float:
        neuron, stage = self._part.neuron, 2 * self._part.layer + 2
        task = self._context.run.data.task
        if stage == last_stage(self._snapshot().net.widths) and not task.is_binary:
            words = self._output_in_words(example, stage, neuron)
            return rect.y + canvas.paragraph(words, rect, BODY, canvas.theme.gold)
        if stage == last_stage(self._snapshot().net.widths):
            activation, z = "sigmoid", float(example.log_odds[0]) * (-1 if neuron else 1)
            call = f"σ(lead of {rounded(z)})"
        else:
            activation, z = self._snapshot().net.activation, float(example[stage - 1][0, neuron])
            name = stage_name(self._context.settings, task, stage)
            call = "switched off" if self._is_off() else f"{name}({rounded(z)})"
        line, words = rect._replace(h=_LINE), f"{self._name(stage, neuron)} = {call}"
        _draw_result(canvas, line, words, example[stage][0, neuron], SMALL_GAP)
        plot = Rect(rect.x, line.bottom + TINY_GAP, rect.w, height)
        draw_activation(canvas, plot, activation, [z])
        return plot.bottom

    def _output_in_words(self, example: Stages, stage: int, neuron: int) -> str:
        task, name = self._context.run.data.task, self._name(stage, neuron)
        z, result = example[stage - 1][0].tolist(), float(example[stage][0, neuron])
        if task.is_number:
            scale, centre = quantity(task.target.scale), quantity(task.target.centre)
            return f"{name} = {rounded(z[0], 3)} × {scale} + {centre} = {quantity(result)}"
        terms = [f"exp({rounded(score)})" for score in z]
        return f"{name} = {terms[neuron]} ÷ ({' + '.join(terms)}) = {rounded(result)}"

    def _draw_outputs(self, parent: Node, canvas: Canvas, rect: Rect, example: Stages) -> float:
        neuron, stage = self._part.neuron, 2 * self._part.layer + 2
        self._caption(canvas, rect, "What it adds to the next layer")
        for target in range(self._context.run.net.widths[self._part.layer + 2]):
            rect = rect.moved(0, _LINE)
            part = Part("weight", stage + 1, target, neuron)
            value = float(example[stage][0, neuron])
            self._show_term(parent, canvas, rect, part, self._name(stage + 1, target), value)
        return rect.y + _LINE
