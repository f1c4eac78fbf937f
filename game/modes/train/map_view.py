"""Draws Train's picture: the forecast or one neuron, under the rows."""

from collections.abc import Callable

import numpy as np

from game.data.weather.reports import is_weather
from game.data.wording import wording
from game.engine.canvas import Canvas
from game.engine.motion import Eased, Memo
from game.engine.node import Node
from game.engine.theme import faded
from game.experiment.measures import answers_of
from game.experiment.stages import Part, last_stage
from game.net.evaluation import scores_of
from game.net.network import Network
from game.panels.context import Context
from game.views.arrivals import Arrivals
from game.views.curve import residual_lines, share_lines
from game.views.data_map import DataMap, draw_lit_rows, draw_rings
from game.views.graticule import draw_graticule, draw_note, map_axes
from game.views.linear_model import formula_of
from game.views.markers import dot_radius, draw_gold_ring
from game.views.names import part_title
from game.views.snapshot import Snapshot
from game.views.tiles import full_colour_at
from game.widgets.figures import figure, quantity

_REACH_SAMPLES, _RING_GAP, _DIMMING = 17, 7, 0.55


def _full_colour(shown: Snapshot, part: Part) -> float:
    """Returns the value at which a neuron's map reaches its full colour."""
    values = shown.view.stages(_REACH_SAMPLES).send(shown.net)[part.stage]
    return float(np.max(full_colour_at(shown.net, part.stage, values[:, part.neuron])))


def shows_residuals(context: Context) -> bool:
    return context.selection.slice.plots_target and not context.layout.pilot_view


def shows_shares(context: Context) -> bool:
    return shows_residuals(context) and context.layout.shares and bool(context.settings.hidden)


def rings_mistakes(context: Context) -> bool:
    """Rows are not on a slice, so the colour under one does not tell what the net says of it."""
    view = context.selection.slice
    has_classes = view.is_partial and not view.schema.task.is_number
    return has_classes and context.workspace.started and not context.layout.pilot_view


class MapView(Node):
    def __init__(self, context: Context, pointed: Callable[[], Part | None]) -> None:
        """`pointed` gives the part of the net that the mouse is on."""
        self.context, self.id, self._pointed = context, "map.sky", pointed
        self.sky = DataMap()
        self._arrivals = Arrivals()
        self._strength = Eased()
        self._reach: Memo[float] = Memo()

    def _shown_part(self, canvas: Canvas, shown: Snapshot) -> Part | None:
        pointed = None if canvas.frame.still else self._pointed()
        for part in (pointed, shown.selected):
            if part and part.kind == "neuron" and part.fits(shown.shape):
                # A neuron that is switched off gives way to the forecast that goes on without it.
                off = (part.layer, part.neuron) in shown.learner.conditions.switched_off
                return part if part.stage < last_stage(shown.net.widths) and not off else None
        return None

    def draw(self, canvas: Canvas) -> None:
        context, rect = self.context, self.rect
        shown = context.snapshot()
        view, data = shown.view, shown.data
        note = self._draw_forecast(canvas, shown)
        if not note and not context.run.can_train:
            note = wording(data.schema)["no_rows"]
        draw_graticule(canvas, rect, view, note)
        sizes = self._arrivals.sizes(canvas, data, context.run.history.origin.data.values)
        self.sky.draw_rows(canvas, rect, view, data, sizes)
        if context.workspace.ready:
            self._draw_rings(canvas, shown)
        if is_weather(data.schema):
            self._arrivals.draw_labels(canvas, rect, view, data)
        if note:
            canvas.layer()
            draw_note(canvas, rect, view, note)

    def _draw_forecast(self, canvas: Canvas, shown: Snapshot) -> str:
        """Returns what needs saying about it."""
        context, rect, preview = self.context, self.rect, self.context.selection.preview
        strength = self._strength.to(0.0 if context.layout.pilot_view else 1.0, canvas)
        if not context.workspace.ready:
            self.sky.draw_unready(canvas, rect, shown, strength)
            return ""
        if preview:
            key = (preview.version, preview.shares.tobytes())
            self.sky.draw_net(canvas, rect, shown, key, preview.net)
            return self._draw_preview_errors(canvas, shown, preview.net)
        if part := self._shown_part(canvas, shown):
            reach = self._reach.get((shown.version, part), lambda: _full_colour(shown, part))
            self.sky.draw_neuron(canvas, rect, shown, part, reach)
            title, full = part_title(shown.settings, shown.data.schema, part), figure(reach, 1)
            if shown.view.is_curve:
                return f"{title} (in gold, up to {full})"
            return f"{title} (full blue is {full})"
        self.sky.draw_forecast(canvas, rect, shown, strength)
        if not shows_residuals(context):
            return ""
        theme, view, answers = canvas.theme, shown.view, context.run.measures.answers
        with canvas.clipped(rect):
            if shows_shares(context):
                stages = self.sky.along_curve(view, shown.net)
                canvas.add("stroke", share_lines(theme, rect, view, shown.net, stages))
                return ""
            canvas.add("stroke", residual_lines(theme, rect, view, shown.data, answers))
        return "" if view.across.kinds else formula_of(shown.net, shown.settings, view.schema)

    def _draw_preview_errors(self, canvas: Canvas, shown: Snapshot, net: Network) -> str:
        view, data = shown.view, shown.data
        if not view.plots_target:
            return "Preview of the net at the teal ring, not yours"
        answers = answers_of(data.task, scores_of(net, shown.learner.inputs), 0)
        with canvas.clipped(self.rect):
            canvas.add("stroke", residual_lines(canvas.theme, self.rect, view, data, answers))
        error = quantity(float(np.sqrt(np.mean((answers - data.targets)[~data.held] ** 2))))
        formula = "" if view.across.kinds else formula_of(net, shown.settings, view.schema)
        return f"Preview: {formula or 'not your net'} · typical error {error}"

    def _draw_rings(self, canvas: Canvas, shown: Snapshot) -> None:
        context, rect, view, data = self.context, self.rect, shown.view, shown.data
        lit = context.selection.lit_rows()
        if lit is not None:
            canvas.veil(rect, faded(canvas.theme.ground, _DIMMING))
            draw_lit_rows(canvas, rect, view, data, lit)
        elif rings_mistakes(context):
            wrong = context.run.measures.wrong(data)
            draw_rings(canvas, rect, view, data, wrong, canvas.theme.alert)
        row = shown.example_row if shown.selected else shown.traced_row
        if row is not None:
            at = map_axes(rect).place(*view.place_of(data, row))
            draw_gold_ring(canvas, *at, dot_radius(rect, len(data)) + _RING_GAP)
