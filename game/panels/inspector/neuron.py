"""One neuron: its sum written out, its curve, and where its output goes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.data.wording import row_name
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged, abridged_apart, text_width
from game.engine.geometry import GROW, Grow, Rect
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    GAP,
    MEDIUM_GAP,
    NUMBER,
    SMALL_GAP,
    SMALL_NUMBER,
    SMALL_RADIUS,
    TICK,
    TINY_GAP,
    Style,
)
from game.experiment.edits import BIAS, SwitchNeuron
from game.experiment.settings import DEFAULTS
from game.experiment.stages import Part, Stages, last_stage
from game.net.activations import activation_curve
from game.panels.context import Context
from game.views import Array
from game.views.function_plots import draw_activation
from game.views.linear_model import formula_of
from game.views.names import stage_name, value_name
from game.views.snapshot import Snapshot
from game.widgets.button import Button, Pressable
from game.widgets.digits import Rounded, agreeing, worked
from game.widgets.figures import rounded
from game.widgets.scroll import rows_in_view

_LINE, _RULE, _SUM_GAP, _TERM_DECIMALS, _LOWEST_NAME = 27, 1.2, 5, 3, 40
_NARROWEST_WITH_LARGE_TERMS = 420
_NARROWEST_IN_COLUMNS, _COLUMN_GAP, _CURVE_HEIGHT, _LOW_CURVE_HEIGHT = 680, 40, 330, 150


def _draw_result(canvas: Canvas, line: Rect, words: str, result: str, gap: float = 0) -> None:
    used = canvas.label(result, line, NUMBER, canvas.theme.gold, RIGHT)
    room = line.trim(right=used + gap)
    canvas.label(abridged(words, BODY, room.w), room, BODY, canvas.theme.muted)


class _Products(NamedTuple):
    """Columns of inputs, weights and their products, which add up to the total as printed."""

    inputs: Rounded
    weights: Rounded
    products: Rounded
    total: Rounded

    @classmethod
    def of(cls, inputs: Array, weights: Array) -> _Products:
        given = (Rounded.of(each, _TERM_DECIMALS) for each in (inputs, weights))
        x, w, total = agreeing(np.dot, Rounded.of(inputs @ weights), *given)
        products, total = agreeing(np.sum, total, Rounded.of(x.printed * w.printed, _TERM_DECIMALS))
        return cls(x, w, products, total)

    def texts(self, index: int) -> tuple[str, ...]:
        x, w, product = (column.at(index).fixed for column in self[:3])
        return x, f"× {w}", f"= {product}"

    def cells(self, rect: Rect) -> tuple[Rect, ...]:
        """For the name, and then for each column."""
        longest = (c._replace(values=-np.abs(c.values).max()).fixed for c in self[:3])
        signs = ("", " × ", " = ")
        widths = [text_width(a + b, _style_for(rect)) for a, b in zip(signs, longest, strict=True)]
        return rect.columns(Grow(1, _LOWEST_NAME), *widths)


def _style_for(rect: Rect) -> Style:
    return NUMBER if rect.w > _NARROWEST_WITH_LARGE_TERMS else SMALL_NUMBER


class _Term(Pressable):
    """One line of a sum: input × weight = product. A click selects the weight."""

    def __init__(self, context: Context, part: Part) -> None:
        super().__init__("term.{}.{}.{}".format(*part[1:]), partial(context.selection.select, part))

    def place(self, name: str, products: _Products, index: int, cells: tuple[Rect, ...]) -> None:
        self._name, self._texts, self._cells = name, products.texts(index), cells
        self._weight = products.weights.values[index]

    def draw(self, canvas: Canvas) -> None:
        theme, rect = canvas.theme, self.rect
        self.draw_glow(canvas, rect.inset(-SMALL_GAP, 0), SMALL_RADIUS)
        label, *cells = self._cells
        canvas.text(abridged(self._name, BODY, label.w), rect.x, rect.cy, BODY, theme.muted)
        colors = theme.text, theme.sign_color(self._weight), theme.text
        for cell, text, color in zip(cells, self._texts, colors, strict=True):
            canvas.text(text, cell.right, rect.cy, _style_for(rect), color, RIGHT)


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

    def _show_terms(
        self, parent: Node, canvas: Canvas, rect: Rect, parts: list[Part], names: tuple[str, ...],
        products: _Products,
    ) -> None:  # fmt: skip
        cells = products.cells(rect)
        names = abridged_apart(names, BODY, cells[0].w)
        for index in rows_in_view(canvas, rect.y, _LINE, len(parts)):
            if parts[index] not in self._terms:
                self._terms[parts[index]] = _Term(self._context, parts[index])
            term = self._terms[parts[index]]
            term.place(names[index], products, index, cells)
            parent.show(term, canvas, rect._replace(h=_LINE).moved(0, index * _LINE))

    def _draw_sum(self, parent: Node, canvas: Canvas, rect: Rect, example: Stages) -> float:
        neuron, stage = self._part.neuron, 2 * self._part.layer + 1
        inputs, layer = example[stage - 1][0], self._snapshot().net.layers[self._part.layer]
        weights = np.append(layer.W[neuron], layer.b[neuron])
        products = _Products.of(np.append(inputs, 1.0), weights.astype(float))
        parts = [Part("weight", stage, neuron, source) for source in (*range(len(inputs)), BIAS)]
        names = (*(self._name(stage - 1, source) for source in range(len(inputs))), "bias")
        self._show_terms(parent, canvas, rect, parts, names, products)
        rect = rect.moved(0, len(parts) * _LINE)
        y = rect.y + 2
        canvas.line((rect.x, y), (rect.right, y), color=canvas.theme.line, width=_RULE)
        line = Rect(rect.x, rect.y + _SUM_GAP, rect.w, _LINE)
        _draw_result(canvas, line, f"sum {self._name(stage, neuron)}", products.total.fixed)
        return line.bottom

    def _draw_curve(self, canvas: Canvas, rect: Rect, example: Stages, height: float) -> float:
        neuron, stage = self._part.neuron, 2 * self._part.layer + 2
        task = self._context.run.data.task
        if stage == last_stage(self._snapshot().net.widths) and not task.is_binary:
            words = self._output_in_words(example, stage, neuron)
            return rect.y + canvas.paragraph(words, rect, BODY, canvas.theme.gold)
        if stage == last_stage(self._snapshot().net.widths):
            activation, z = "sigmoid", float(example.log_odds[0]) * (-1 if neuron else 1)
            call = "σ(lead of {})"
        else:
            activation, z = self._snapshot().net.activation, float(example[stage - 1][0, neuron])
            name = stage_name(self._context.settings, task, stage)
            call = "switched off" if self._is_off() else name + "({})"
        given, result = Rounded.of(z), Rounded(np.asarray(example[stage][0, neuron], float), 2)
        if not self._is_off():
            given, result = agreeing(lambda z: activation_curve(activation, z)[0], result, given)
        line, words = (
            rect._replace(h=_LINE),
            f"{self._name(stage, neuron)} = {call.format(given.text)}",
        )
        _draw_result(canvas, line, words, result.fixed, SMALL_GAP)
        plot = Rect(rect.x, line.bottom + TINY_GAP, rect.w, height)
        draw_activation(canvas, plot, activation, [z])
        return plot.bottom

    def _output_in_words(self, example: Stages, stage: int, neuron: int) -> str:
        task, name = self._context.run.data.task, self._name(stage, neuron)
        z, result = example[stage - 1][0].tolist(), float(example[stage][0, neuron])
        if task.is_number:
            y, scale, centre = map(Rounded.in_full, (result, task.target.scale, task.target.centre))
            return f"{name} = {worked('z × s + m', y, z=z[0], s=scale, m=centre)}"
        scores = {f"z{index}": Rounded.of(score) for index, score in enumerate(z)}
        formula = f"exp(z{neuron}) ÷ ({' + '.join(f'exp({score})' for score in scores)})"
        return f"{name} = {worked(formula, Rounded(np.asarray(result), 2), **scores)}"

    def _draw_outputs(self, parent: Node, canvas: Canvas, rect: Rect, example: Stages) -> float:
        neuron, stage = self._part.neuron, 2 * self._part.layer + 2
        self._caption(canvas, rect, "What it adds to the next layer")
        weights = self._snapshot().net.layers[self._part.layer + 1].W[:, neuron].astype(float)
        products = _Products.of(np.full(len(weights), float(example[stage][0, neuron])), weights)
        parts = [Part("weight", stage + 1, target, neuron) for target in range(len(weights))]
        names = tuple(self._name(stage + 1, part.neuron) for part in parts)
        self._show_terms(parent, canvas, rect.moved(0, _LINE), parts, names, products)
        return rect.y + (len(parts) + 1) * _LINE
