"""The call at the waypoint, and the policy behind it: a threshold and what it costs."""

from typing import Any

import numpy as np

from game.data.weather.reports import call_name
from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.theme import (
    BODY,
    LARGE,
    MEDIUM_GAP,
    NUMBER,
    SMALL_GAP,
    TICK,
    WIDE_GAP,
    Style,
    faded,
)
from game.experiment.inference import roc_curve
from game.experiment.inquiry import Inquiry
from game.experiment.measures import log_odds_at
from game.experiment.settings import FIELDS
from game.experiment.stages import last_stage
from game.panels.context import Context
from game.panels.panel import Panel
from game.widgets.axes import Axes
from game.widgets.figures import percent, plural
from game.widgets.slider import HEIGHT, Slider

_THRESHOLDS = tuple(hundredths / 100 for hundredths in range(5, 96))
_SHARES = ((0.0, "0"), (0.5, "50"), (1.0, "100"))
_CHANCE, _SMALL_CHANCE = Style("mono", 36), Style("mono", 24)
_VERDICT, _SMALL_VERDICT = Style("bold", 36), Style("bold", 26)
_ROC_MARGINS = (44, 32, 16, 48)
_SIDE_BY_SIDE_FROM_ASPECT, _SIDE_BY_SIDE_FROM_WIDTH, _SIDE_BY_SIDE_HEIGHT = 0.95, 450, 420
_STACKED_READOUT_HEIGHT, _STACKED_READOUT_SHARE, _STACKED_GAP = 310, 0.45, 14
_TALLEST_READOUT, _LINE_HEIGHT, _MISTAKES_HEIGHT, _MOST_DIGITS = 330, 24, 28, 9
_BAR_HEIGHT, _BAR_RADIUS, _LARGE_CHANCE_FROM_HEIGHT = 8, 4, 44
_VERDICT_SHARE, _VERDICT_RADIUS, _VERDICT_OPACITY, _LARGE_VERDICT_FROM_WIDTH = 0.26, 12, 0.16, 260
_SHORTEST_ROC, _ROC_TITLE_RISE, _ROC_NAME_DROP, _ROC_POINTS, _ROC_WIDTH = 130, 20, 38, 400, 2.5
_DIAGONAL_WIDTH, _DIAGONAL_DASH, _DOT_RADIUS, _DOT_EDGE = 1.3, 4, 8, 1.5


def _reading(value: float, scale: float) -> str:
    """Writes a value to about a hundredth of its column's scale."""
    decimals = max(0, 2 - int(np.floor(np.log10(scale))))
    is_short = decimals < _MOST_DIGITS and abs(value) < 10**_MOST_DIGITS
    return (f"{value:.{decimals}f}" if is_short else f"{value:.4g}").replace("-", "−")


class CallPanel(Panel):
    title = "The call"

    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        super().__init__(context, "call")
        self._inquiry = inquiry
        self._roc: Memo[Any] = Memo()
        field = FIELDS["thr"]
        self._threshold = Slider(
            "set.thr", field.label, _THRESHOLDS, lambda: context.run.threshold,
            lambda value: context.change({"thr": value}), show=field.show, tip=field.tip,
        )  # fmt: skip

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if rect.w > max(rect.h * _SIDE_BY_SIDE_FROM_ASPECT, _SIDE_BY_SIDE_FROM_WIDTH):
            band = rect.centred(rect.w, _SIDE_BY_SIDE_HEIGHT)
            readout, policy = band.columns(GROW, GROW, gap=WIDE_GAP)
        else:
            height = min(_STACKED_READOUT_HEIGHT, rect.h * _STACKED_READOUT_SHARE)
            readout, policy = rect.rows(height, GROW, gap=_STACKED_GAP)
        self._draw_readout(canvas, readout.centred(readout.w, _TALLEST_READOUT))
        slider, mistakes, plot = policy.rows(HEIGHT, _MISTAKES_HEIGHT, GROW, gap=2)
        self.show(self._threshold, canvas, slider)
        measures = self.context.run.measures
        words = (
            f"{plural(measures.misses, 'miss', 'misses')} ·"
            f" {plural(measures.false_alarms, 'false alarm')}"
        )
        canvas.label(words, mistakes, BODY, align=CENTRE)
        if plot.h > _SHORTEST_ROC:
            self._draw_roc(canvas, plot)

    def _draw_readout(self, canvas: Canvas, rect: Rect) -> None:
        run, theme, schema = self.context.run, canvas.theme, self.context.run.data.schema
        stages = self.context.snapshot().stages_at(self._inquiry.waypoint)
        known = self._inquiry.stage is None
        heights = (_LINE_HEIGHT, _LINE_HEIGHT, GROW, GROW, rect.h * _VERDICT_SHARE)
        across, up, *chances, verdict = rect.rows(*heights, gap=SMALL_GAP)
        values = schema.from_map(self._inquiry.waypoint)
        lines = zip((across, up), schema.names, schema.columns, values, strict=True)
        for line, name, column, value in lines:
            used = canvas.label(_reading(value, column.scale), line, NUMBER, theme.gold, RIGHT)
            canvas.label(name, line.trim(right=used + MEDIUM_GAP), BODY, theme.muted)
        outputs = stages[last_stage(run.net.widths)][0, ::-1]
        for line, positive, chance in zip(chances, (False, True), outputs, strict=True):
            words, bar = line.trim(bottom=SMALL_GAP).rows(GROW, _BAR_HEIGHT)
            color, text = theme.class_color(positive), percent(float(chance)) if known else "?"
            style = _CHANCE if words.h > _LARGE_CHANCE_FROM_HEIGHT else _SMALL_CHANCE
            used = canvas.label(text, words, style, color, RIGHT)
            name = f"P({schema.task.class_name(positive)})"
            canvas.label(name, words.trim(right=used + MEDIUM_GAP), LARGE)
            canvas.box(bar, theme.control, _BAR_RADIUS)
            canvas.box(bar._replace(w=bar.w * chance if known else 0), color, _BAR_RADIUS)
        called = bool(stages.log_odds[0] >= log_odds_at(run.threshold))
        color = theme.class_color(called) if known else theme.muted
        canvas.box(verdict, faded(color, _VERDICT_OPACITY), _VERDICT_RADIUS, color, 2)
        call = call_name(schema.task, called) if known else "Thinking…"
        style = _VERDICT if verdict.w > _LARGE_VERDICT_FROM_WIDTH else _SMALL_VERDICT
        canvas.label(call, verdict, style, color, CENTRE)

    def _draw_roc(self, canvas: Canvas, rect: Rect) -> None:
        run, theme = self.context.run, canvas.theme
        measures, positive = run.measures, int(run.data.caught.sum())
        if not 0 < positive < len(run.data):
            self.draw_notice(canvas, rect, "The trade-off needs reports of both kinds.")
            return
        curve = self._roc.get(run.version, lambda: roc_curve(measures.log_odds, run.data.caught))
        axes = Axes(rect.trim(*_ROC_MARGINS).square(), 0, 1, 0, 1)
        axes.draw_ticks(canvas, _SHARES, _SHARES)
        caught, other = run.data.task.classes
        for words, y in (
            (f"ROC: % of {caught} caught", axes.rect.y - _ROC_TITLE_RISE),
            (f"false alarms, % of {other}", axes.rect.bottom + _ROC_NAME_DROP),
        ):
            canvas.text(words, rect.cx, y, TICK, theme.muted, CENTRE, rect.w)
        guessing = axes.places([(0, 0), (1, 1)])
        canvas.add("stroke", meshes.strokes(guessing, _DIAGONAL_WIDTH, theme.line, _DIAGONAL_DASH))
        line = axes.places(np.vstack([curve[:: len(curve) // _ROC_POINTS + 1], curve[-1]]))
        canvas.add("stroke", meshes.strokes(line, _ROC_WIDTH, theme.violet, jagged=True))
        here = axes.place(
            measures.false_alarms / (len(run.data) - positive), 1 - measures.misses / positive
        )
        canvas.dot(*here, _DOT_RADIUS, theme.gold, theme.panel, _DOT_EDGE)
