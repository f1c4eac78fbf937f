"""The call at the waypoint, and the policy behind it: a threshold and what it costs."""

from typing import Any

import numpy as np

from game.data.weather.reports import call_name
from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.theme import BODY, LARGE, NUMBER, SMALL_GAP, TICK, WIDE_GAP, Style, faded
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
        if rect.w > max(rect.h * 0.95, 450):
            readout, policy = rect.centred(rect.w, 420).columns(GROW, GROW, gap=WIDE_GAP)
        else:
            readout, policy = rect.rows(min(310, rect.h * 0.45), GROW, gap=14)
        self._draw_readout(canvas, readout.centred(readout.w, 330))
        slider, mistakes, plot = policy.rows(HEIGHT, 28, GROW, gap=2)
        self.show(self._threshold, canvas, slider)
        measures = self.context.run.measures
        words = (
            f"{plural(measures.misses, 'miss', 'misses')} ·"
            f" {plural(measures.false_alarms, 'false alarm')}"
        )
        canvas.label(words, mistakes, BODY, align=CENTRE)
        if plot.h > 130:
            self._draw_roc(canvas, plot)

    def _draw_readout(self, canvas: Canvas, rect: Rect) -> None:
        run, theme, schema = self.context.run, canvas.theme, self.context.run.data.schema
        stages = self.context.snapshot().stages_at(self._inquiry.waypoint)
        known = self._inquiry.stage is None
        across, up, *chances, verdict = rect.rows(24, 24, GROW, GROW, rect.h * 0.26, gap=SMALL_GAP)
        for line, name, value, scale in zip(
            (across, up),
            schema.names,
            schema.from_map(self._inquiry.waypoint),
            [column.scale for column in schema.columns],
            strict=True,
        ):
            decimals = max(0, 2 - int(np.floor(np.log10(scale))))
            text = f"{value:.{decimals}f}" if decimals < 9 and abs(value) < 1e9 else f"{value:.4g}"
            used = canvas.label(text.replace("-", "−"), line, NUMBER, theme.gold, RIGHT)
            canvas.label(name, line.trim(right=used + 8), BODY, theme.muted)
        for line, positive, chance in zip(
            chances, (False, True), stages[last_stage(run.net.widths)][0, ::-1], strict=True
        ):
            words, bar = line.trim(bottom=6).rows(GROW, 8)
            color, text = theme.class_color(positive), percent(float(chance)) if known else "?"
            used = canvas.label(
                text, words, Style("mono", 36 if words.h > 44 else 24), color, RIGHT
            )
            canvas.label(
                f"P({schema.task.class_name(positive)})", words.trim(right=used + 8), LARGE
            )
            canvas.box(bar, theme.control, 4)
            canvas.box(bar._replace(w=bar.w * chance * known), color, 4)
        called = bool(stages.log_odds[0] >= log_odds_at(run.threshold))
        color = theme.class_color(called) if known else theme.muted
        canvas.box(verdict, faded(color, 0.16), 12, color, 2)
        call = "Thinking…" if not known else call_name(schema.task, called)
        canvas.label(call, verdict, Style("bold", 36 if verdict.w > 260 else 26), color, CENTRE)

    def _draw_roc(self, canvas: Canvas, rect: Rect) -> None:
        run, theme = self.context.run, canvas.theme
        measures, positive = run.measures, int(run.data.caught.sum())
        if not 0 < positive < len(run.data):
            self.draw_notice(canvas, rect, "The trade-off needs reports of both kinds.")
            return
        curve = self._roc.get(run.version, lambda: roc_curve(measures.log_odds, run.data.caught))
        axes = Axes(rect.trim(left=44, top=32, right=16, bottom=48).square(), 0, 1, 0, 1)
        axes.draw_ticks(canvas, _SHARES, _SHARES)
        canvas.text(
            f"ROC: % of {run.data.task.classes[0]} caught",
            rect.cx,
            axes.rect.y - 20,
            TICK,
            theme.muted,
            CENTRE,
            rect.w,
        )
        canvas.text(
            f"false alarms, % of {run.data.task.classes[1]}",
            rect.cx,
            axes.rect.bottom + 38,
            TICK,
            theme.muted,
            CENTRE,
            rect.w,
        )
        canvas.add("stroke", meshes.strokes(axes.places([(0, 0), (1, 1)]), 1.3, theme.line, 4))
        shown = np.vstack([curve[:: len(curve) // 400 + 1], curve[-1]])
        canvas.add("stroke", meshes.strokes(axes.places(shown), 2.5, theme.violet, jagged=True))
        here = axes.place(
            measures.false_alarms / (len(run.data) - positive), 1 - measures.misses / positive
        )
        canvas.dot(*here, 8, theme.gold, theme.panel, 1.5)
