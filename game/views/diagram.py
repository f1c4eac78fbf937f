"""The network as a picture: wires, circles for sums, and boxes for activations."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Point, Rect
from game.engine.motion import Memo, Rest, Throttled
from game.engine.node import ARROWS, Node
from game.engine.theme import BODY, TICK, Color, faded
from game.experiment.diagnosis import dead_neurons
from game.experiment.edits import BIAS
from game.experiment.stages import Part, stage_width
from game.views.names import part_title, stage_name, value_name
from game.views.snapshot import Snapshot
from game.views.tiles import NeuronMaps, draw_tiles
from game.views.wiring import Wiring, wiring_for
from game.widgets.figures import rounded

Array = NDArray[Any]
_MOST_MOVING_WIRES = 500
_WIDE_GUTTER, _NARROW_GUTTER = 66, 26  # for the stages' names, or their symbols


def _stage_symbol(stage: int, last: int) -> str:
    if stage == 0:
        return "in"
    if stage == last:
        return "p"
    return "z" if stage % 2 else f"a{stage // 2}"


class Diagram(Node):
    """A network to look at and to pick parts of. Subclasses put a walk through it on top."""

    wiring: Wiring
    shown: Snapshot

    def __init__(
        self,
        snapshot: Callable[[], Snapshot],
        on_select: Callable[[Part | None], object] | None = None,
        node_id: str = "network.diagram",
    ) -> None:
        """With no `on_select` it is only to look at: it has no symbols, numbers or picking."""
        self.id, self._snapshot, self._on_select = node_id, snapshot, on_select
        self.labelled = self.focusable = on_select is not None
        self._maps, self._rest = NeuronMaps(), Rest()
        self._wires: Memo[bytes] = Memo()
        self._circles: Memo[bytes] = Memo()
        self._pointed: Memo[Part | None] = Memo()
        self._dead: Throttled[list[tuple[int, int]]] = Throttled()
        self._resting = False

    @property
    def pointed(self) -> Part | None:
        """The part under the mouse."""
        if not (self.labelled and self.parent and self.hovered) or self.router.touching:
            return None
        at = self.router.pointer
        return self._pointed.get((at, self.wiring), lambda: at and self.wiring.pick(at))

    def draw(self, canvas: Canvas) -> None:
        self.shown = shown = self._snapshot()
        widths, gutter = shown.net.widths, 0
        if self.labelled:
            gutter = _WIDE_GUTTER if self.rect.w > 42 * max(widths) else _NARROW_GUTTER
        self.wiring = wiring_for(self.rect, widths, gutter)
        self._resting = self._rest.reached(shown.version, canvas)
        pointed = self.pointed
        self.cursor = "hand" if pointed else "arrow"
        self.draw_wires(canvas)
        self._draw_neurons(canvas)
        self._draw_labels(canvas)
        for part, color in ((pointed, canvas.theme.text), (shown.selected, canvas.theme.gold)):
            if part:
                self._draw_highlight(canvas, part, color)
        self.draw_over(canvas)

    def draw_over(self, canvas: Canvas) -> None:
        if self.shown.selected and (example := self.shown.example):
            for stage in range(self.wiring.last + 1):
                self.print_values(canvas, stage, example[stage][0])

    def wire_weights(self) -> Array:
        """In the order of the wires."""
        return np.concatenate([layer.W.T.ravel() for layer in self.shown.net.layers])

    def draw_wires(self, canvas: Canvas, dimmed: bool = False) -> None:
        shown, theme, wiring = self.shown, canvas.theme, self.wiring
        flowing = shown.training and not canvas.frame.calm and not canvas.frame.still

        def strokes() -> bytes:
            weights = self.wire_weights()
            strength = np.tanh(np.abs(weights) / 1.6)
            colors = np.where(weights[:, None] >= 0, theme.blue, theme.orange)
            opacity = 1 if wiring.curved else 0.7
            colors[:, 3] = (0.3 + 0.7 * strength) * (0.3 if dimmed else opacity)
            if shown.selected:
                colors[~wiring.touching(shown.selected), 3] *= 0.35
            order = np.argsort(strength)
            if not self._resting and canvas.gpu.is_software:
                order = order[-_MOST_MOVING_WIRES:]  # the faintest come back at rest
            widths = 0.5 + strength * min(6, wiring.side / 9)
            return meshes.strokes(
                wiring.wires[order], widths[order], colors[order], meshes.FLOWING * flowing
            )

        key = (shown.version, wiring, theme, flowing, shown.selected, dimmed, self._resting)
        canvas.add("stroke", self._wires.get(key, strokes))

    def _draw_neurons(self, canvas: Canvas) -> None:
        shown, theme, wiring = self.shown, canvas.theme, self.wiring
        learner, pixels = shown.learner, wiring.side * canvas.frame.scale
        samples = 20
        if pixels > 34:
            samples = 64 if self._resting else 28
        self._maps.update(canvas, shown, samples)
        draw_tiles(canvas, self._maps.sheet, wiring.tiles)

        def circles() -> bytes:
            sums, border = np.vstack(wiring.centres[1::2]), min(1.8, wiring.radius / 3)
            return meshes.markers(sums, wiring.radius, False, theme.control, theme.muted, border)

        if len(wiring.centres[-2]) == 1:  # one score gives both chances
            score = tuple(wiring.centres[-2][0].tolist())
            for x, y in wiring.centres[-1].tolist():
                canvas.line(score, (x, y - wiring.side / 2), color=theme.line)
        canvas.add("shape", self._circles.get((wiring, theme), circles))
        dead = self._dead.get(canvas, shown.history, shown.version, lambda: dead_neurons(learner))
        off = learner.conditions.switched_off
        self._strike(canvas, [place for place in dead if place not in off], "dead")
        self._strike(canvas, off, "off")

    def _strike(self, canvas: Canvas, places: Collection[tuple[int, int]], word: str) -> None:
        for layer, neuron in places:
            box = self.wiring.box(2 * layer + 2, neuron)
            canvas.box(box, faded(canvas.theme.control, 0.85), box.w * 0.13)
            if box.w >= 40:
                canvas.text(
                    word,
                    box.cx,
                    box.cy - 7 if self.shown.selected else box.cy,
                    TICK,
                    canvas.theme.muted,
                    CENTRE,
                )
            else:
                cross = box.inset(box.w * 0.28)
                canvas.line(
                    (cross.x, cross.y), (cross.right, cross.bottom), color=canvas.theme.muted
                )
                canvas.line(
                    (cross.x, cross.bottom), (cross.right, cross.y), color=canvas.theme.muted
                )

    def _draw_labels(self, canvas: Canvas) -> None:
        wiring, theme = self.wiring, canvas.theme
        settings, schema = self.shown.settings, self.shown.data.schema
        for stage in range(wiring.last + 1 if self.labelled else 0):
            if (box := wiring.label_box(stage)).w and wiring.row_pitch > 18:
                name = stage_name(settings, stage).removesuffix(" relu")
                if wiring.gutter == _NARROW_GUTTER:
                    name = _stage_symbol(stage, wiring.last)
                chosen = Part("layer", stage) in (self.shown.selected, self.pointed)
                canvas.label(name, box, TICK, theme.gold if chosen else theme.muted)
        for stage, shift in ((0, -1), (wiring.last, 1))[not self.labelled :]:
            pitch = wiring.pitches[stage]
            for neuron, (x, y) in enumerate(wiring.centres[stage].tolist()):
                name = value_name(settings, schema, stage, neuron)
                if stage and (pitch < 76 or not self.labelled):
                    name = schema.task.class_name(neuron == 0)
                elif pitch <= 52:
                    name = name.replace("sin x", "sin") if pitch > 32 else ""
                at_y = y + shift * (wiring.side / 2 + 16)
                canvas.text(
                    name, x, at_y, BODY if pitch > 60 else TICK, theme.muted, CENTRE, pitch + 2
                )

    def _draw_highlight(self, canvas: Canvas, part: Part, color: Color) -> None:
        wiring = self.wiring
        if part.kind == "weight" and part.source != BIAS:
            wire = wiring.wires[wiring.touching(part)]
            canvas.add("stroke", meshes.strokes(wire, 4, color))
            return
        whole = part.kind == "layer"
        box = wiring.row_box(part.stage) if whole else wiring.box(part.stage, part.neuron)
        canvas.outline(box.inset(-3), color, box.h if part.stage % 2 else box.h * 0.13 + 3, 2.5)

    def print_values(
        self,
        canvas: Canvas,
        stage: int,
        values: Array,
        color: Color | None = None,
        write: Callable[[float], str] = rounded,
    ) -> None:
        """Writes a stage's values on plates: as many as fit, counting from the selected neuron."""
        wiring, theme, selected = self.wiring, canvas.theme, self.shown.selected
        if wiring.row_pitch < (46 if stage % 2 else 20):
            return
        style = BODY if wiring.side > 60 else TICK
        texts = [write(value) for value in values.tolist()]
        width = max(text_width(text, style) for text in texts) + 5
        every = int(np.ceil(width / wiring.pitches[stage]))
        first = selected.neuron % every if selected and selected.layer == (stage - 1) // 2 else 0
        height, free = style.size + 3, -np.inf
        drop = max(0, height - wiring.side / 2) / 2
        for (x, y), text in list(zip(wiring.centres[stage].tolist(), texts, strict=True))[
            first::every
        ]:
            y += -drop if stage % 2 else max(drop, wiring.side / 2 - height / 2 - 1)
            plate = Rect.around(x, y, text_width(text, style) + 6, height)
            plate = plate.kept_inside(wiring.rect.trim(left=wiring.gutter).inset(0, -20))
            if plate.x < free:
                continue
            free = plate.right - 3
            canvas.box(plate, faded(theme.ground, 0.94), 5)
            canvas.text(text, plate.right - 3, y, style, color or theme.gold, RIGHT)

    def tooltip(self) -> str:
        if self.router.by_keyboard:
            return "Arrows choose a neuron. Left of the first is the whole layer."
        shown, part = self.shown, self.pointed
        return part_title(shown.settings, shown.data.schema, part) if part else ""

    def press(self, at: Point) -> bool:
        if self._on_select is None:
            return False
        part = self.wiring.pick(at)
        self._on_select(None if part == self.shown.selected else part)
        return part is not None

    def key(self, chord: str) -> bool:
        if chord not in ARROWS or self._on_select is None:
            return False
        (dx, dy), part = ARROWS[chord], self.shown.selected
        if part is None:
            stage, neuron = 0, 0
        else:
            stage = min(max(part.stage + dy, 0), self.wiring.last)
            neuron = (-1 if part.kind == "layer" else part.neuron) + dx
            neuron = min(neuron, stage_width(self.wiring.widths, stage) - 1)
        self._on_select(Part("layer", stage) if neuron < 0 else Part("neuron", stage, neuron))
        return True
