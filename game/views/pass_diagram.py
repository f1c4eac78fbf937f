"""The network as the stage of a single pass."""

from collections.abc import Callable

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Rect, smoothstep
from game.engine.motion import Memo
from game.engine.theme import BOLD_LINE, LINE_HEIGHT, STRONG, TEXT_GAP, faded
from game.experiment.pass_steps import PassPosition
from game.experiment.single_pass import SinglePass
from game.experiment.stages import Part
from game.views import Array
from game.views.pass_foot import draw_foot, foot_height
from game.views.snapshot import Snapshot
from game.views.walk_diagram import WalkDiagram
from game.views.wiring import BOX_ROUNDING
from game.widgets.digits import fine
from game.widgets.figures import percent

_HEFT_POWER, _THINNEST_PASS = 0.35, 0.15
_THINNEST, _THICKENING, _SIDES_PER_WIRE, _CONTRAST = 0.8, 13, 4.5, 1.5
_FAINTEST, _HALO, _THINNEST_LIT = 0.25, 5, 2
_SHORTEST_CHANGE, _PULL_ARRIVAL, _PLATE_AT = 0.02, 0.6, 0.62  # shares of a wire, or of a step
_RING_LINE, _RINGS_PER_BOX, _THINNEST_GATE, _GATES_PER_BOX = 4, 12, 4, 7
_BLAME_GROWTH, _LOWEST_ROW_WITH_PLATE = 1.5, 50


def _heft(single: SinglePass) -> float:
    """How thick a pass's thickest wire is, from 0 to 1, so that a feeble pass looks feeble."""
    largest = max(float(np.abs(layer.gradient[:, :-1]).max()) for layer in single.layers)
    return max(_THINNEST_PASS, min(largest, 1) ** _HEFT_POWER)


def _shares(values: Array, largest: float) -> Array:
    return np.abs(values) / max(largest, 1e-30)


def _barred(position: PassPosition) -> list[tuple[int, int]]:
    """The stage and number of each neuron that has let no blame through."""
    return [
        (2 * index + 2, neuron)
        for index, layer in enumerate(position.single.layers[:-1])
        if position.has_reached("gate", index) and position.step.kind != "rest"
        for neuron in np.flatnonzero(layer.slope * layer.keep == 0).tolist()
    ]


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
        self._heft: Memo[float] = Memo()

    def _heft_of(self, single: SinglePass) -> float:
        return self._heft.get(single, lambda: _heft(single))

    def draw(self, canvas: Canvas) -> None:
        whole = self.rect
        foot = foot_height(whole.h)
        if self.labelled:
            self.rect = whole.trim(bottom=foot)
        super().draw(canvas)
        self.rect = whole
        position = self._position()
        if self.labelled and position:
            middle, has_bars = whole.cx + self.wiring.gutter / 2, bool(_barred(position))
            draw_foot(canvas, whole.trim(top=whole.h - foot), middle, position, has_bars)

    def wanted_input(self) -> int | None:
        position = self._position()
        focus = position and position.focus
        return focus.source if focus and focus.layer == 0 else super().wanted_input()

    def _lit_wires(self, position: PassPosition) -> Array:
        """Marks the wires that this step's worked line is about."""
        focus, kind, (layer, source, neuron) = (
            position.focus,
            position.step.kind,
            self.wiring.places.T,
        )
        if focus is None or kind in ("activate", "gate", "rest"):
            return np.zeros(len(layer), bool)
        if kind == "pull":
            return (layer == focus.layer + 1) & (source == focus.neuron)
        into = (layer == focus.layer) & (neuron == focus.neuron)
        return into if focus.source is None else into & (source == focus.source)

    def draw_wires(self, canvas: Canvas, dimmed: bool = False) -> None:
        if (position := self._position()) is None:
            super().draw_wires(canvas)
            return
        theme, wiring, phase = canvas.theme, self.wiring, position.step.phase
        layers, lit = position.single.layers, self._lit_wires(position)
        super().draw_wires(canvas, dimmed=phase in ("backward", "update"))
        if phase not in ("backward", "update"):
            canvas.add("stroke", meshes.strokes(wiring.wires[lit], _THINNEST_LIT + 1, theme.gold))
            return
        matrices = [
            (each.gradient if phase == "backward" else each.change)[:, :-1] for each in layers
        ]
        values, wires = wiring.on_wires(matrices), wiring.wires
        if phase == "backward":
            known = np.array([position.has_reached("gradient", n) for n in range(len(layers))])
            shown, colors = known[wiring.places[:, 0]], np.tile(theme.violet, (len(values), 1))
            colors[lit] = theme.gold
        else:
            shown, colors = values != 0, np.where(values[:, None] > 0, theme.blue, theme.orange)
            drawn = max(_SHORTEST_CHANGE, smoothstep(position.progress * 2))
            wires = wiring.along(np.linspace(0, drawn, wiring.wires.shape[1]))
        largest = max(float(np.abs(each).max()) for each in matrices)
        shares = _shares(values, largest) ** _CONTRAST
        widths = _THINNEST + shares * self._heft_of(position.single) * min(
            _THICKENING, wiring.side / _SIDES_PER_WIRE
        )
        widths[lit] = np.maximum(widths[lit], _THINNEST_LIT)
        colors[:, 3] = np.where(lit, 1, _FAINTEST + (1 - _FAINTEST) * shares)
        order = np.flatnonzero(shown & ~lit & (values != 0))
        order = order[np.argsort(shares[order])]
        canvas.add("stroke", meshes.strokes(wires[order], widths[order], colors[order]))
        halo = theme.panel if phase == "backward" else theme.gold
        canvas.add("stroke", meshes.strokes(wires[lit], widths[lit] + _HALO, halo))
        canvas.add("stroke", meshes.strokes(wires[lit], widths[lit], colors[lit]))

    def draw_over(self, canvas: Canvas) -> None:
        if (position := self._position()) is None:
            return
        wiring = self.wiring
        step, single = position.step, position.single
        if step.kind in ("loss", "signal"):
            self._ring(canvas, wiring.last, 0 if single.data.task.is_number else single.truth)
        if step.phase in ("sample", "forward"):
            self.draw_forward(canvas, single.stages, position.number, position.progress)
        elif step.phase == "loss" and self.labelled:
            for stage, values in enumerate(single.stages):
                self.print_values(canvas, stage, values, canvas.theme.text)
        elif step.phase == "backward":
            self._draw_blame(canvas, position)
        elif self.labelled:
            super().draw_over(canvas)
        for stage, neuron in _barred(position):
            box = wiring.box(stage, neuron)
            bar = box.inset(-2)._replace(h=max(_THINNEST_GATE, box.h / _GATES_PER_BOX))
            canvas.box(bar, canvas.theme.text, 2)
        guessed = step.kind == "probabilities" or step.phase == "loss"
        if guessed and not self.labelled:
            self.print_values(canvas, wiring.last, single.stages[-1], canvas.theme.text, percent)
        if plate := self.plate(position):
            canvas.layer()
            canvas.box(plate[0], canvas.theme.primary, plate[0].h / 2)
            canvas.label(plate[1], plate[0], STRONG, canvas.theme.on_primary, CENTRE)

    def plate(self, position: PassPosition) -> tuple[Rect, str] | None:
        """The step's one number. It stands among the wires, where it covers no neuron."""
        focus, kind, wiring = position.focus, position.step.kind, self.wiring
        if not (focus and self.labelled and position.step.phase in ("backward", "update")):
            return None
        if wiring.row_pitch - wiring.side < _LOWEST_ROW_WITH_PLATE:
            return None
        layer = position.single.layers[focus.layer]
        if kind == "pull":
            box = wiring.box(2 * focus.layer + 2, focus.neuron)
            x, y, value = box.cx, box.bottom + LINE_HEIGHT * _PLATE_AT, layer.da[focus.neuron]
        elif kind == "gate":
            box = wiring.box(2 * focus.layer + 1, focus.neuron)
            x, y, value = box.cx, box.y - LINE_HEIGHT, layer.dz[focus.neuron]
        else:
            x, y = wiring.along(np.array([_PLATE_AT]))[self._lit_wires(position)][0, 0].tolist()
            value = (layer.change if kind == "update" else layer.gradient)[
                focus.neuron, focus.source
            ]
        text = fine(value).text
        plate = Rect.around(x, y, text_width(text, STRONG) + 2 * TEXT_GAP, LINE_HEIGHT)
        return plate.kept_inside(wiring.rect), text

    def _ring(self, canvas: Canvas, stage: int, neuron: int) -> None:
        """On the box's own edge, because its sum and its name stand close outside."""
        box = self.wiring.box(stage, neuron).inset(-1)
        width = min(_RING_LINE, box.w / _RINGS_PER_BOX)
        canvas.outline(box, canvas.theme.gold, box.w * BOX_ROUNDING, max(width, BOLD_LINE))

    def _draw_blame(self, canvas: Canvas, position: PassPosition) -> None:
        step, wiring, theme = position.step, self.wiring, canvas.theme
        layers, focus, progress = position.single.layers, position.focus, position.progress
        largest = max(float(np.abs(layer.dz).max()) for layer in layers)
        for index, layer in enumerate(layers):
            is_hidden = index < len(layers) - 1
            if not is_hidden or position.has_reached("gate", index):
                shares = _shares(layer.dz, largest) * self._heft_of(position.single)
                radii = _BLAME_GROWTH * wiring.radius * np.sqrt(shares)
                centres = wiring.centres[2 * index + 1][radii > 0]
                dots = meshes.markers(centres, radii[radii > 0], meshes.CIRCLE, theme.violet)
                canvas.add("marker", dots)
        if focus is None:
            return
        if step.kind == "pull" and progress < _PULL_ARRIVAL:
            lit = self._lit_wires(position)
            carried = self.wire_weights()[lit] * layers[step.layer].dz
            strengths = _shares(carried, np.abs(carried).max())
            self.draw_pulses(canvas, lit, 1 - progress / _PULL_ARRIVAL, strengths, theme.text)
        if focus.source is None:
            self._ring(canvas, 2 * focus.layer + 2, focus.neuron)
        else:
            self._ring(canvas, 2 * focus.layer, focus.source)
        if step.kind != "pull":
            x, y = wiring.centres[2 * focus.layer + 1][focus.neuron].tolist()
            radius = _BLAME_GROWTH * wiring.radius + BOLD_LINE
            canvas.dot(x, y, radius, faded(theme.gold, 0), theme.gold, BOLD_LINE)
