"""The net's answer for the values asked about. Two classes also have a threshold, and its costs."""

import numpy as np

from game.data.overview import Axis, overview_of
from game.data.weather.reports import call_name, is_air, is_weather
from game.data.wording import wording
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import abridged, abridged_apart, even_width, largest_fitting
from game.engine.geometry import GROW, Rect, clamp
from game.engine.theme import (
    BODY,
    GAP,
    MEDIUM_GAP,
    NUMBER,
    SMALL_GAP,
    TEXT_GAP,
    TICK,
    WIDE_GAP,
    Color,
    faded,
)
from game.experiment.inquiry import Inquiry
from game.experiment.measures import answers_of
from game.experiment.settings import label_of, tip_of
from game.experiment.stages import Stages
from game.panels.column_values import ColumnValues
from game.panels.context import Context
from game.panels.panel import Panel
from game.texts import counted
from game.views.markers import draw_class_mark
from game.views.palette import palette_for
from game.views.roc import SHORTEST_ROC, Roc
from game.views.scatter import SHORTEST_SCATTER, draw_scatter
from game.widgets.figures import percent, quantity
from game.widgets.slider import HEIGHT, Slider

_THRESHOLDS = tuple(hundredths / 100 for hundredths in range(5, 96))
_CHANCE_SIZES, _NAME_SIZES, _VERDICT_SIZES = (36, 24, 18, 16), (22, 18, 16), (36, 30, 26, 21)
_SIDE_BY_SIDE_FROM_ASPECT, _SIDE_BY_SIDE_FROM_WIDTH, _SIDE_BY_SIDE_HEIGHT = 0.95, 450, 420
_STACKED_READOUT_HEIGHTS, _STACKED_READOUT_SHARE, _STACKED_GAP = (130, 310), 0.45, 14
_WIDEST, _TALLEST_CHANCE, _LINE_HEIGHT, _MOST_DIGITS = 560, 76, 24, 9
_TYPING_HEIGHT, _TYPING_SHARE = 36, 0.62
_BAR_SHARE, _BAR_RADIUS, _MARK, _MARK_ROOM, _LEADING = 0.12, 4, 7, 22, 1.2
_VERDICT_SHARE, _TALLEST_VERDICT, _VERDICT_RADIUS, _VERDICT_OPACITY = 0.26, 96, 12, 0.16


def _reading(value: float, scale: float) -> str:
    """Writes a value to about a hundredth of its axis's scale."""
    decimals = max(0, 2 - int(np.floor(np.log10(scale))))
    is_short = decimals < _MOST_DIGITS and abs(value) < 10**_MOST_DIGITS
    return (f"{value:.{decimals}f}" if is_short else f"{value:.4g}").replace("-", "−")


def _draw_verdict(canvas: Canvas, rect: Rect, words: str, color: Color) -> None:
    canvas.box(rect, faded(color, _VERDICT_OPACITY), _VERDICT_RADIUS, color, 2)
    room = rect.w - 2 * GAP
    style = largest_fitting(words, _VERDICT_SIZES, room, font="bold")
    canvas.label(abridged(words, style, room), rect, style, color, CENTRE)


class AnswerPanel(Panel):
    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        super().__init__(context, "call")
        self._inquiry, self._roc, self._values = inquiry, Roc(), ColumnValues(context)
        self._threshold = Slider(
            "set.thr", lambda: label_of("thr", context.run.data.schema), _THRESHOLDS,
            lambda: context.run.threshold, lambda value: context.change({"thr": value}),
            show=percent, tip=lambda: tip_of("thr", context.run.data.schema),
        )  # fmt: skip

    @property
    def heading(self) -> str:
        return wording(self.context.run.data.schema)["answer"]

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if not self.context.run.data.task.is_binary:
            self._draw_readout(canvas, rect.centred(_WIDEST, rect.h))
            return
        if rect.w > max(rect.h * _SIDE_BY_SIDE_FROM_ASPECT, _SIDE_BY_SIDE_FROM_WIDTH):
            band = rect.centred(rect.w, _SIDE_BY_SIDE_HEIGHT)
            readout, policy = band.columns(GROW, GROW, gap=WIDE_GAP)
        else:
            height = clamp(rect.h * _STACKED_READOUT_SHARE, *_STACKED_READOUT_HEIGHTS)
            readout, policy = rect.rows(height, GROW, gap=_STACKED_GAP)
        self._draw_readout(canvas, readout)
        self._draw_policy(canvas, policy)

    def _draw_policy(self, canvas: Canvas, rect: Rect) -> None:
        run, theme = self.context.run, canvas.theme
        slider, which, mistakes, plot = rect.rows(HEIGHT, _LINE_HEIGHT, _LINE_HEIGHT, GROW)
        self.show(self._threshold, canvas, slider)
        tally, held = run.measures.fairest, bool(run.measures.held.rows)
        color = theme.teal if held else theme.violet
        canvas.label("Held out" if held else "Training", which, TICK, color, CENTRE)
        misses = counted(tally.misses, "{count} miss", "{count} misses")
        alarms = counted(tally.false_alarms, "{count} false alarm", "{count} false alarms")
        canvas.label(f"{misses} · {alarms}", mistakes, BODY, align=CENTRE)
        if plot.h > SHORTEST_ROC:
            self._roc.draw(canvas, plot, run.version, run.measures, run.data, held)

    def _draw_readout(self, canvas: Canvas, rect: Rect) -> None:
        run, theme, task = self.context.run, canvas.theme, self.context.run.data.task
        stages, known = self._inquiry.stages(), self._inquiry.stage is None
        height = min(_TALLEST_VERDICT, rect.h * _VERDICT_SHARE)
        if self.context.selection.slice.is_whole_map:
            line = _LINE_HEIGHT if is_weather(run.data.schema) else _TYPING_HEIGHT
            place, rect = rect.rows(2 * line, GROW, gap=SMALL_GAP)
            if self._inquiry.worst:
                words = wording(run.data.schema)["worst"].format(name=task.labels[0])
                style = largest_fitting(words, (BODY.size, TICK.size), place.w, place.h)
                place = place._replace(w=even_width(words, style, place.w))
                canvas.paragraph(words, place, style, theme.gold, middle=True)
            else:
                self._draw_place(canvas, place)
        answer = answers_of(task, stages.scores, run.threshold)[0]
        if task.is_number:
            name, verdict, rest = rect.rows(_LINE_HEIGHT, height, GROW, gap=MEDIUM_GAP)
            canvas.label(abridged(task.target.name, BODY, name.w), name, BODY, theme.muted, CENTRE)
            used = canvas.paragraph(self._usual_error(), rest, BODY, theme.muted, CENTRE)
            self._draw_record(canvas, rest.trim(top=used + MEDIUM_GAP), answer if known else None)
            words, color = quantity(answer), theme.classes[0]
        else:
            tallest = len(task.classes) * _TALLEST_CHANCE + TEXT_GAP + height
            bars, verdict = rect._replace(h=min(rect.h, tallest)).rows(GROW, height, gap=TEXT_GAP)
            self._draw_chances(canvas, bars, stages if known else None)
            words = call_name(task, answer) if is_air(task) else task.labels[answer]
            color = palette_for(theme, run.data.schema).inks[answer]
        _draw_verdict(canvas, verdict, *((words, color) if known else ("Thinking…", theme.muted)))

    def _draw_record(self, canvas: Canvas, rect: Rect, answer: float | None) -> None:
        """How its other forecasts turned out, with this one as a gold line among them."""
        run = self.context.run
        if rect.h < SHORTEST_SCATTER:
            return
        axis, held = overview_of(run.history.origin.data).target, bool(run.measures.held.rows)
        axes = draw_scatter(canvas, rect, axis, run.data, run.measures.answers, held)
        if answer is not None and axes.rect.y <= (y := axes.y(answer)) <= axes.rect.bottom:
            canvas.line((axes.rect.x, y), (axes.rect.right, y), color=canvas.theme.gold)

    def _usual_error(self) -> str:
        run, values = self.context.run, self.context.selection.values
        measures, axes = run.measures, overview_of(run.history.origin.data).axes
        if not all(map(Axis.holds, axes, values, strict=True)):
            return "A value lies outside the data, so this is a guess."
        if measures.held.rows:
            return f"On held-out rows it is typically off by {quantity(measures.held.rmse)}."
        if measures.training.rows:
            return (
                f"On its training rows it is typically off by {quantity(measures.training.rmse)}."
            )
        return ""

    def _draw_place(self, canvas: Canvas, rect: Rect) -> None:
        selection, theme = self.context.selection, canvas.theme
        for line, (index, axis) in zip(
            rect.grid(1, 2), selection.slice.columns.items(), strict=True
        ):
            if is_weather(self.context.run.data.schema):
                text = _reading(selection.values[index], axis.scale)
                used = canvas.label(text, line, NUMBER, theme.gold, RIGHT)
            else:
                used = line.w * _TYPING_SHARE
                self._values[index].show(self, canvas, line.trim(left=line.w - used).inset(0, 2))
            name = abridged(axis.name, BODY, line.w - used - MEDIUM_GAP)
            canvas.label(name, line, BODY, theme.muted)

    def _draw_chances(self, canvas: Canvas, rect: Rect, stages: Stages | None) -> None:
        schema, theme = self.context.run.data.schema, canvas.theme
        classes, inks = schema.task.labels, palette_for(theme, schema).inks
        order = (1, 0) if schema.task.is_binary else range(len(classes))
        for line, index in zip(rect.grid(1, len(classes)), order, strict=True):
            words, bar, _ = line.rows(GROW, line.h * _BAR_SHARE, line.h * _BAR_SHARE / 2)
            chance = float(stages.outputs[0, index]) if stages is not None else 0.0
            figures, names = (
                [size for size in sizes if size * _LEADING <= words.h] or sizes[-1:]
                for sizes in (_CHANCE_SIZES, _NAME_SIZES)
            )
            style = largest_fitting("100 %", figures, words.w / 3, font="mono")
            canvas.label(
                percent(chance) if stages is not None else "?", words, style, inks[index], RIGHT
            )
            draw_class_mark(canvas, schema, index, words.x + _MARK, words.cy, _MARK)
            room = words.trim(left=_MARK_ROOM, right=words.w / 3)
            style = largest_fitting(max(classes, key=len), names, room.w)
            canvas.label(abridged_apart(classes, style, room.w)[index], room, style)
            canvas.box(bar, theme.control, _BAR_RADIUS)
            canvas.box(bar._replace(w=bar.w * chance), inks[index], _BAR_RADIUS)
