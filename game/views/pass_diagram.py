"""The network as the stage of a single pass."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect, smoothstep
from game.engine.theme import TICK, faded
from game.experiment.pass_steps import PassPosition
from game.experiment.stages import Part
from game.net.losses import LOSSES
from game.views.snapshot import Snapshot
from game.views.walk_diagram import WalkDiagram
from game.widgets.figures import figure, percent

Array = NDArray[Any]
SCALE_POWERS = (-7, 0)
_FOOT = 62


def on_log_scale(values: Any) -> Array:
    """0 to 1. The one scale of every wash and thickness, in every layer and every pass."""
    low, high = SCALE_POWERS
    return ((np.log10(np.maximum(np.abs(values), 1e-30)) - low) / (high - low)).clip(0, 1)


def _thickness(strengths: Any) -> Any:
    return 0.6 + 7 * strengths**2


def _brief(value: float) -> str:
    if value and abs(value) < 0.01:
        return f"{value:.0e}".replace("e-0", "e-").replace("-", "−")
    return figure(value, 2) if value else "0"


class PassDiagram(WalkDiagram):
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
        if self.labelled and (position := self._position()):
            self._draw_foot(canvas, whole.trim(top=whole.h - _FOOT), position)

    def draw_wires(self, canvas: Canvas, dimmed: bool = False) -> None:
        if (position := self._position()) is None:
            super().draw_wires(canvas)
            return
        theme, wiring = canvas.theme, self.wiring
        step, layers = position.step, position.single.layers
        super().draw_wires(canvas, dimmed=step.phase in ("backward", "update"))
        if step.phase == "backward":
            values = np.concatenate([layer.gradient[:, :-1].T.ravel() for layer in layers])
            known = [position.has_reached("gradient", index) for index in range(len(layers))]
            shown, colors = (
                np.array(known)[wiring.places[:, 0]],
                np.tile(theme.violet, (len(values), 1)),
            )
            wires = wiring.wires
        elif step.phase == "update":
            values = np.concatenate([layer.change[:, :-1].T.ravel() for layer in layers])
            shown, colors = values != 0, np.where(values[:, None] > 0, theme.blue, theme.orange)
            drawn = max(0.02, smoothstep(position.progress * 2))
            wires = wiring.along(np.linspace(0, drawn, wiring.wires.shape[1]))
        else:
            return
        strengths = on_log_scale(values)
        colors[:, 3] = 0.25 + 0.7 * strengths
        shown &= strengths > 0
        widths = _thickness(strengths[shown]) * (1 if wiring.curved else 0.4)
        canvas.add("stroke", meshes.strokes(wires[shown], widths, colors[shown]))

    def draw_over(self, canvas: Canvas) -> None:
        if (position := self._position()) is None:
            return
        wiring = self.wiring
        step, single = position.step, position.single
        if step.phase in ("loss", "backward"):
            truth = wiring.box(wiring.last, 0 if single.caught else 1)
            canvas.outline(truth.inset(-5), canvas.theme.gold, truth.w * 0.13 + 5, 3.5)
        if step.phase in ("sample", "forward"):
            self.draw_forward(canvas, single.stages, position.number, position.progress)
        elif step.phase == "loss":
            for stage, values in enumerate(single.stages if self.labelled else ()):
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
                for neuron in np.flatnonzero(layer.slope * layer.keep == 0) if hidden else ():
                    box = wiring.box(2 * index + 2, int(neuron))
                    canvas.box(
                        Rect(box.x - 2, box.y - 2, box.w + 4, max(4, box.h / 7)), theme.text, 2
                    )
        if step.kind == "pull" and progress < 0.6:
            layer, (which, _, neuron) = layers[step.layer], wiring.places.T
            mine = which == step.layer
            carried = self.wire_weights()[mine] * layer.dz[neuron[mine]]
            self.draw_pulses(canvas, mine, 1 - progress / 0.6, on_log_scale(carried), theme.violet)
        elif step.kind != "gradient":
            self.light_row(canvas, 2 * step.layer + (step.kind != "pull"), theme.violet)

    def _wash(self, canvas: Canvas, stage: int, blame: Array) -> None:
        theme = canvas.theme
        for neuron, strength in enumerate(on_log_scale(blame).tolist()):
            box = self.wiring.box(stage, neuron)
            radius = box.w if stage % 2 else box.w * 0.13
            canvas.box(box, faded(theme.control, 0.9), radius)
            canvas.box(box, faded(theme.violet, strength**3), radius)
        if self.labelled:
            self.print_values(canvas, stage, blame, theme.violet, _brief)

    def _draw_foot(self, canvas: Canvas, rect: Rect, position: PassPosition) -> None:
        """The loss's badge, where the error signal enters, and the key to the one scale."""
        theme = canvas.theme
        phase, single = position.step.phase, position.single
        if phase in ("loss", "backward"):
            name = LOSSES[single.settings.loss].name
            words = (
                f"{name}: L = {figure(single.loss)}"
                if phase == "loss"
                else f"↑ error signal {figure(single.slope, 4)}"
            )
            badge = Rect.around(
                rect.cx + self.wiring.gutter / 2, rect.y + 16, text_width(words, TICK) + 24, 28
            )
            canvas.box(badge, theme.violet, 14)
            canvas.text(words, badge.cx, badge.cy, TICK, theme.panel, CENTRE)
        elif phase == "update":
            x = rect.cx - 60
            for word, color in (("up", theme.blue), ("down", theme.orange)):
                canvas.line((x - 26, rect.y + 16), (x - 8, rect.y + 16), color=color, width=4)
                x += canvas.text(word, x, rect.y + 16, TICK, theme.muted) + 50
        if phase in ("backward", "update"):
            for cell, power in zip(
                rect.centred(380, rect.h).grid(4, 1), (-6, -4, -2, 0), strict=True
            ):
                y, strength = rect.bottom - 12, float(on_log_scale(10.0**power))
                color = faded(
                    theme.violet if phase == "backward" else theme.text, 0.25 + 0.7 * strength
                )
                canvas.line(
                    (cell.x + 4, y), (cell.x + 30, y), color=color, width=_thickness(strength)
                )
                canvas.text(f"1e−{-power}" if power else "1", cell.x + 40, y, TICK, theme.muted)
