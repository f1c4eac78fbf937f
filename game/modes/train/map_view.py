"""Draws the training map: the forecast or one neuron, under the reports."""

from collections.abc import Callable

import numpy as np

from game.data.map import map_grid
from game.engine.canvas import Canvas
from game.engine.motion import Eased, Memo
from game.engine.node import Node
from game.experiment.stages import Part, last_stage
from game.panels.context import Context
from game.views.arrivals import Arrivals
from game.views.data_map import (
    DataMap,
    dot_radius,
    draw_gold_ring,
    draw_graticule,
    draw_tag,
    map_axes,
)
from game.views.names import part_title
from game.views.snapshot import Snapshot
from game.views.tiles import full_colour_at
from game.widgets.figures import figure

_REACH_SAMPLES, _RING_GAP, _TAG_DROP = 17, 7, 52


def _full_colour(shown: Snapshot, part: Part) -> float:
    """Returns the value at which a neuron's map reaches its full colour."""
    values = shown.stages_at(map_grid(_REACH_SAMPLES))[part.stage]
    return float(np.max(full_colour_at(shown.net, part.stage, values[:, part.neuron])))


class MapView(Node):
    def __init__(self, context: Context, pointed: Callable[[], Part | None]) -> None:
        """`pointed` gives the part of the net that the mouse is on."""
        self.context, self.id, self._pointed = context, "map.sky", pointed
        self.sky = DataMap()
        self._arrivals = Arrivals()
        self._strength = Eased()
        self._reach: Memo[float] = Memo()

    def _shown_part(self, canvas: Canvas) -> Part | None:
        context, widths = self.context, self.context.run.net.widths
        pointed = None if canvas.frame.still else self._pointed()
        for part in (pointed, context.selection.part):
            if part and part.kind == "neuron" and part.fits(widths) and context.workspace.ready:
                # A neuron that is switched off gives way to the forecast that goes on without it.
                off = (part.layer, part.neuron) in context.run.learner.conditions.switched_off
                return part if part.stage < last_stage(widths) and not off else None
        return None

    def draw(self, canvas: Canvas) -> None:
        context, rect = self.context, self.rect
        shown = context.snapshot()
        settings, reports = shown.settings, shown.data
        part, preview, note, reach = self._shown_part(canvas), context.selection.preview, "", 0.0
        if preview:
            self.sky.field.load(
                canvas.gpu, (preview.version, *preview.shares), preview.net, settings.features
            )
            note, part = "Preview of the net at the teal ring, not yours", None
        elif context.workspace.ready:
            self.sky.follow(canvas, shown, part)
        else:
            self.sky.field.load(canvas.gpu, shown.version, shown.net, settings.features)
        if part:
            reach = self._reach.get((shown.version, part), lambda: _full_colour(shown, part))
            note = f"{part_title(settings, reports.schema, part)} (full blue is {figure(reach, 1)})"
        shaded = part or preview or not context.layout.pilot_view
        strength = self._strength.to(1.0 if shaded else 0.0, canvas)
        self.sky.field.draw(canvas, rect, settings.threshold, strength, reach)
        draw_graticule(canvas, rect, reports.schema)
        sizes = self._arrivals.sizes(canvas, reports, context.run.history.origin.data.values)
        self.sky.draw_reports(canvas, rect, reports, sizes)
        row = shown.example_row if shown.selected else shown.traced_row
        if row is not None:
            at = map_axes(rect).place(*reports.points[row])
            if rect.contains(at):
                draw_gold_ring(canvas, *at, dot_radius(rect, len(reports)) + _RING_GAP)
        self._arrivals.draw_labels(canvas, rect, reports)
        if note or not context.run.can_train:
            canvas.layer()
            remedy = "Open its data, or add reports." if context.run.from_model else "Add some."
            words = note or f"No training reports. {remedy}"
            draw_tag(canvas, words, rect.cx, rect.y + _TAG_DROP, rect)
