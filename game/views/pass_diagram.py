"""The network as the stage of a single pass."""

from collections.abc import Callable
from typing import Any

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect, smoothstep
from game.engine.theme import LINE_HEIGHT, MEDIUM_GAP, PADDING, TEXT_GAP, TICK, TINY_GAP, faded
from game.experiment.pass_steps import PassPosition
from game.experiment.stages import Part
from game.net.losses import LOSSES
from game.views import Array
from game.views.snapshot import Snapshot
from game.views.walk_diagram import WalkDiagram
from game.views.wiring import BOX_ROUNDING
from game.widgets.figures import figure, percent

_SCALE_POWERS = (-7, 0)
_FOOT = 62
_THINNEST, _THICKENING, _STRAIGHT_THINNING = 0.6, 7, 0.4
_FAINTEST, _BRIGHTENING, _WASH_OPACITY = 0.25, 0.7, 0.9
_SHORTEST_CHANGE, _PULL_ARRIVAL = 0.02, 0.6  # shares of a wire, and of a step
_TRUTH_GAP, _TRUTH_LINE, _THINNEST_GATE, _GATES_PER_BOX = 5, 3.5, 4, 7
_SWATCH_LINE, _SWATCH_LENGTH, _SIGNS_LEFT, _SIGNS_GAP = 4, 26, 60, 50
_KEY_WIDTH, _KEY_POWERS, _KEY_LABEL_LEFT = 380, (-6, -4, -2, 0), 40


def on_log_scale(values: Any) -> Array:
    """Maps sizes to 0 to 1, on the one scale of every wash and thickness in every pass."""
    low, high = _SCALE_POWERS
    return ((np.log10(np.maximum(np.abs(values), 1e-30)) - low) / (high - low)).clip(0, 1)


def _thickness(strengths: Any) -> Any:
    return _THINNEST + _THICKENING * strengths**2


def _opacity(strengths: Any) -> Any:
    return _FAINTEST + _BRIGHTENING * strengths


def _brief(value: float) -> str:
    if value and abs(value) < 0.01:
        return f"{value:.0e}".replace("e-0", "e-").replace("-", "−")
    return figure(value, 2) if value else "0"


class PassDiagram(WalkDiagram):
    """A diagram that shows the values, blame or changes of the step that a pass has reached."""

    def __init__(
        self,
        snapshot: Callable[[], Snapshot],
        position: Callable[[], PassPosition | None],
        on_select: Callable[[Part | None], object] | None = None,
    ) -> None:
        """`position` gives None while no pass is going on."""
        super().__init__(snapshot, on_select)
        self._position = position

    def draw(self, canvas: Canvas) -> None:
        whole = self.rect
        if self.labelled:
            self.rect = whole.trim(bottom=_FOOT)
        super().draw(canvas)
        self.rect = whole
        position = self._position()
        if self.labelled and position:
            self._draw_foot(canvas, whole.trim(top=whole.h - _FOOT), position)

    def draw_wires(self, canvas: Canvas, dimmed: bool = False) -> None:
        if (position := self._position()) is None:
            super().draw_wires(canvas)
            return
        theme, wiring = canvas.theme, self.wiring
        step, layers = position.step, position.single.layers
        super().draw_wires(canvas, dimmed=step.phase in ("backward", "update"))
        if step.phase == "backward":
            values = wiring.on_wires([layer.gradient[:, :-1] for layer in layers])
            known = [position.has_reached("gradient", index) for index in range(len(layers))]
            shown = np.array(known)[wiring.places[:, 0]]
            colors = np.tile(theme.violet, (len(values), 1))
            wires = wiring.wires
        elif step.phase == "update":
            values = wiring.on_wires([layer.change[:, :-1] for layer in layers])
            shown, colors = values != 0, np.where(values[:, None] > 0, theme.blue, theme.orange)
            drawn = max(_SHORTEST_CHANGE, smoothstep(position.progress * 2))
            wires = wiring.along(np.linspace(0, drawn, wiring.wires.shape[1]))
        else:
            return
        strengths = on_log_scale(values)
        colors[:, 3] = _opacity(strengths)
        shown &= strengths > 0
        widths = _thickness(strengths[shown]) * (1 if wiring.curved else _STRAIGHT_THINNING)
        canvas.add("stroke", meshes.strokes(wires[shown], widths, colors[shown]))

    def draw_over(self, canvas: Canvas) -> None:
        if (position := self._position()) is None:
            return
        wiring = self.wiring
        step, single = position.step, position.single
        if step.phase in ("loss", "backward"):
            truth = wiring.box(wiring.last, 0 if single.data.task.is_number else single.truth)
            radius = truth.w * BOX_ROUNDING + _TRUTH_GAP
            canvas.outline(truth.inset(-_TRUTH_GAP), canvas.theme.gold, radius, _TRUTH_LINE)
        if step.phase in ("sample", "forward"):
            self.draw_forward(canvas, single.stages, position.number, position.progress)
        elif step.phase == "loss" and self.labelled:
            for stage, values in enumerate(single.stages):
                self.print_values(canvas, stage, values, canvas.theme.text)
        elif step.phase == "backward":
            self._draw_blame(canvas, position)
        elif self.labelled:
            super().draw_over(canvas)
        guessed = step.kind == "probabilities" or step.phase == "loss"
        if guessed and not self.labelled:
            self.print_values(canvas, wiring.last, single.stages[-1], canvas.theme.text, percent)

    def _draw_blame(self, canvas: Canvas, position: PassPosition) -> None:
        step, wiring, theme = position.step, self.wiring, canvas.theme
        layers, progress = position.single.layers, position.progress
        for index, layer in enumerate(layers):
            hidden = index < len(layers) - 1
            if hidden and position.has_reached("pull", index + 1):
                self._wash(canvas, 2 * index + 2, layer.da)
            if not hidden or position.has_reached("gate", index):
                self._wash(canvas, 2 * index + 1, layer.dz)
                if hidden:
                    self._draw_gates(canvas, 2 * index + 2, layer.slope * layer.keep == 0)
        if step.kind == "pull" and progress < _PULL_ARRIVAL:
            layer, (which, _, neuron) = layers[step.layer], wiring.places.T
            mine = which == step.layer
            carried = self.wire_weights()[mine] * layer.dz[neuron[mine]]
            share = 1 - progress / _PULL_ARRIVAL
            self.draw_pulses(canvas, mine, share, on_log_scale(carried), theme.violet)
        elif step.kind != "gradient":
            stage = 2 * step.layer if step.kind == "pull" else 2 * step.layer + 1
            self.light_row(canvas, stage, theme.violet)

    def _draw_gates(self, canvas: Canvas, stage: int, shut: Array) -> None:
        """Bars the neurons that let no blame through."""
        for neuron in np.flatnonzero(shut).tolist():
            box = self.wiring.box(stage, neuron)
            bar = box.inset(-2)._replace(h=max(_THINNEST_GATE, box.h / _GATES_PER_BOX))
            canvas.box(bar, canvas.theme.text, 2)

    def _wash(self, canvas: Canvas, stage: int, blame: Array) -> None:
        """Colours a stage's neurons violet, by how much blame each takes."""
        theme = canvas.theme
        for neuron, strength in enumerate(on_log_scale(blame).tolist()):
            box = self.wiring.box(stage, neuron)
            radius = box.w if stage % 2 else box.w * BOX_ROUNDING
            canvas.box(box, faded(theme.control, _WASH_OPACITY), radius)
            canvas.box(box, faded(theme.violet, strength**3), radius)
        if self.labelled:
            self.print_values(canvas, stage, blame, theme.violet, _brief)

    def _draw_foot(self, canvas: Canvas, rect: Rect, position: PassPosition) -> None:
        """Draws the loss's badge, where the error signal enters, and the key to the one scale."""
        theme, y = canvas.theme, rect.y + PADDING
        phase, single = position.step.phase, position.single
        if phase in ("loss", "backward"):
            if phase == "loss":
                words = f"{LOSSES[single.settings.loss].name}: L = {figure(single.loss)}"
            else:
                words = f"↑ error signal {figure(single.slope, 4)}"
            width = text_width(words, TICK) + 2 * TEXT_GAP
            badge = Rect.around(rect.cx + self.wiring.gutter / 2, y, width, LINE_HEIGHT)
            canvas.box(badge, theme.violet, badge.h / 2)
            canvas.text(words, badge.cx, badge.cy, TICK, theme.panel, CENTRE)
        elif phase == "update":
            x = rect.cx - _SIGNS_LEFT
            for word, color in (("up", theme.blue), ("down", theme.orange)):
                swatch = (x - _SWATCH_LENGTH, y), (x - MEDIUM_GAP, y)
                canvas.line(*swatch, color=color, width=_SWATCH_LINE)
                x += canvas.text(word, x, y, TICK, theme.muted) + _SIGNS_GAP
        if phase in ("backward", "update"):
            ink, y = theme.violet if phase == "backward" else theme.text, rect.bottom - TEXT_GAP
            cells = rect.centred(_KEY_WIDTH, rect.h).grid(len(_KEY_POWERS), 1)
            for cell, power in zip(cells, _KEY_POWERS, strict=True):
                strength, x = float(on_log_scale(10.0**power)), cell.x + TINY_GAP
                color, width = faded(ink, _opacity(strength)), _thickness(strength)
                canvas.line((x, y), (x + _SWATCH_LENGTH, y), color=color, width=width)
                label = f"1e−{-power}" if power else "1"
                canvas.text(label, cell.x + _KEY_LABEL_LEFT, y, TICK, theme.muted)
