"""The network as a picture: wires, circles for sums, and boxes for activations."""

from collections.abc import Callable, Collection

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Point, Rect, clamp
from game.engine.motion import Memo, Rest, Throttled
from game.engine.node import ARROWS, Node
from game.engine.theme import BODY, BOLD_LINE, GAP, TICK, Color, faded
from game.experiment.diagnosis import dead_neurons
from game.experiment.edits import BIAS
from game.experiment.stages import Part, stage_width
from game.views import Array
from game.views.names import part_title, stage_name, value_name
from game.views.snapshot import Snapshot
from game.views.tiles import NeuronMaps, draw_tiles
from game.views.wiring import BOX_ROUNDING, Wiring, wiring_for
from game.widgets.figures import rounded

_MOST_MOVING_WIRES = 500
_WIDE_GUTTER, _NARROW_GUTTER = 66, 26  # for the stages' names, or their symbols
_NAMED_WIDTH_PER_NEURON, _LABELLED_ROW_PITCH = 42, 18
_STRONG_WEIGHT, _THICKEST_WIRE, _SIDES_PER_WIRE = 1.6, 6, 9
_FAINTEST_WIRE, _STRAIGHT_OPACITY, _DIMMED_OPACITY, _UNSELECTED_OPACITY = 0.3, 0.7, 0.3, 0.35
_SMALL_TILE_PIXELS, _SMALL_TILE_SAMPLES, _MOVING_SAMPLES, _RESTING_SAMPLES = 34, 20, 28, 64
_CIRCLE_EDGE, _CHOSEN_WIRE, _HIGHLIGHT_GAP = 1.8, 4, 3
_STRUCK_OPACITY, _NARROWEST_WITH_WORD, _WORD_LIFT, _CROSS_INSET = 0.85, 40, 7, 0.28
# The room that each neuron needs, for its name or its value to be written in each way.
_SHORT_NAME_PITCH, _FULL_NAME_PITCH, _LARGE_TYPE_PITCH, _CHANCE_NAME_PITCH = 32, 52, 60, 76
_SUM_VALUE_PITCH, _BOX_VALUE_PITCH = 46, 20
_PLATE_PADDING, _PLATE_RADIUS, _PLATE_OVERHANG, _PLATE_OPACITY = 3, 5, 20, 0.94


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
    most_samples = _RESTING_SAMPLES  # along the side of a neuron's map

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
        if (at := self.router.pointer) is None:
            return None
        return self._pointed.get((at, self.wiring), lambda: self.wiring.pick(at))

    def draw(self, canvas: Canvas) -> None:
        self.shown = shown = self._snapshot()
        widths, gutter = shown.net.widths, 0
        if self.labelled:
            roomy = self.rect.w > _NAMED_WIDTH_PER_NEURON * max(widths)
            gutter = _WIDE_GUTTER if roomy else _NARROW_GUTTER
        self.wiring = wiring_for(self.rect, widths, gutter)
        self._resting = self._rest.reached(shown.version, canvas)
        pointed = self.pointed
        self.cursor = "hand" if pointed else "arrow"
        self.draw_wires(canvas)
        self._draw_neurons(canvas)
        if self.labelled:
            self._draw_stage_labels(canvas)
            self._draw_names(canvas, 0)
        self._draw_names(canvas, self.wiring.last)
        for part, color in ((pointed, canvas.theme.text), (shown.selected, canvas.theme.gold)):
            if part:
                self._draw_highlight(canvas, part, color)
        self.draw_over(canvas)

    def draw_over(self, canvas: Canvas) -> None:
        """Draws on top of the net: here the example's values, while a part is selected."""
        if self.shown.selected and self.shown.example:
            for stage in range(self.wiring.last + 1):
                self.print_values(canvas, stage, self.shown.example[stage][0])

    def wire_weights(self) -> Array:
        """Returns every weight, in the order of the wires."""
        return np.concatenate([layer.W.T.ravel() for layer in self.shown.net.layers])

    def draw_wires(self, canvas: Canvas, dimmed: bool = False) -> None:
        shown, theme, wiring = self.shown, canvas.theme, self.wiring
        flowing = shown.training and not canvas.frame.calm and not canvas.frame.still

        def strokes() -> bytes:
            weights = self.wire_weights()
            strength = np.tanh(np.abs(weights) / _STRONG_WEIGHT)
            colors = np.where(weights[:, None] >= 0, theme.blue, theme.orange)
            opacity = 1 if wiring.curved else _STRAIGHT_OPACITY
            if dimmed:
                opacity = _DIMMED_OPACITY
            colors[:, 3] = (_FAINTEST_WIRE + (1 - _FAINTEST_WIRE) * strength) * opacity
            if shown.selected:
                colors[~wiring.touching(shown.selected), 3] *= _UNSELECTED_OPACITY
            order = np.argsort(strength)
            if not self._resting and canvas.gpu.is_software:
                order = order[-_MOST_MOVING_WIRES:]  # the faintest come back at rest
            widths = 0.5 + strength * min(_THICKEST_WIRE, wiring.side / _SIDES_PER_WIRE)
            dash = meshes.FLOWING if flowing else 0
            return meshes.strokes(wiring.wires[order], widths[order], colors[order], dash)

        key = (shown.version, wiring, theme, flowing, shown.selected, dimmed, self._resting)
        canvas.add("stroke", self._wires.get(key, strokes))

    def _draw_neurons(self, canvas: Canvas) -> None:
        shown, theme, wiring = self.shown, canvas.theme, self.wiring
        learner, pixels = shown.learner, wiring.side * canvas.frame.scale
        samples = _SMALL_TILE_SAMPLES
        if pixels > _SMALL_TILE_PIXELS:
            samples = _RESTING_SAMPLES if self._resting else _MOVING_SAMPLES
        self._maps.update(canvas, shown, min(samples, self.most_samples))
        draw_tiles(canvas, self._maps.sheet, wiring.tiles)

        def circles() -> bytes:
            sums, border = np.vstack(wiring.centres[1::2]), min(_CIRCLE_EDGE, wiring.radius / 3)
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
        """Greys out neurons, and marks each with `word`, or with a cross where it is small."""
        theme = canvas.theme
        for layer, neuron in places:
            box = self.wiring.box(2 * layer + 2, neuron)
            canvas.box(box, faded(theme.control, _STRUCK_OPACITY), box.w * BOX_ROUNDING)
            if box.w >= _NARROWEST_WITH_WORD:
                y = box.cy - _WORD_LIFT if self.shown.selected else box.cy
                canvas.text(word, box.cx, y, TICK, theme.muted, CENTRE)
            else:
                cross = box.inset(box.w * _CROSS_INSET)
                canvas.line((cross.x, cross.y), (cross.right, cross.bottom), color=theme.muted)
                canvas.line((cross.x, cross.bottom), (cross.right, cross.y), color=theme.muted)

    def _draw_stage_labels(self, canvas: Canvas) -> None:
        wiring, theme = self.wiring, canvas.theme
        for stage in range(wiring.last + 1):
            box = wiring.label_box(stage)
            if box.w and wiring.row_pitch > _LABELLED_ROW_PITCH:
                name = stage_name(self.shown.settings, stage).removesuffix(" relu")
                if wiring.gutter == _NARROW_GUTTER:
                    name = _stage_symbol(stage, wiring.last)
                chosen = Part("layer", stage) in (self.shown.selected, self.pointed)
                canvas.label(name, box, TICK, theme.gold if chosen else theme.muted)

    def _draw_names(self, canvas: Canvas, stage: int) -> None:
        """Names the inputs above their boxes, or the outputs below theirs."""
        wiring, schema = self.wiring, self.shown.data.schema
        pitch, reach = wiring.pitches[stage], wiring.side / 2 + GAP
        style = BODY if pitch > _LARGE_TYPE_PITCH else TICK
        for neuron, (x, y) in enumerate(wiring.centres[stage].tolist()):
            name = value_name(self.shown.settings, schema, stage, neuron)
            if stage and (pitch < _CHANCE_NAME_PITCH or not self.labelled):
                name = schema.task.class_name(neuron == 0)
            elif pitch <= _FULL_NAME_PITCH:
                name = name.replace("sin x", "sin") if pitch > _SHORT_NAME_PITCH else ""
            y += reach if stage else -reach
            canvas.text(name, x, y, style, canvas.theme.muted, CENTRE, pitch + 2)

    def _draw_highlight(self, canvas: Canvas, part: Part, color: Color) -> None:
        wiring = self.wiring
        if part.kind == "weight" and part.source != BIAS:
            wire = wiring.wires[wiring.touching(part)]
            canvas.add("stroke", meshes.strokes(wire, _CHOSEN_WIRE, color))
            return
        whole = part.kind == "layer"
        box = wiring.row_box(part.stage) if whole else wiring.box(part.stage, part.neuron)
        radius = box.h if part.stage % 2 else box.h * BOX_ROUNDING + _HIGHLIGHT_GAP
        canvas.outline(box.inset(-_HIGHLIGHT_GAP), color, radius, BOLD_LINE)

    def print_values(
        self,
        canvas: Canvas,
        stage: int,
        values: Array,
        color: Color | None = None,
        write: Callable[[float], str] = rounded,
    ) -> None:
        """Writes a stage's values on plates: all if they fit, or else one neuron's."""
        wiring, theme, selected = self.wiring, canvas.theme, self.shown.selected
        if wiring.row_pitch < (_SUM_VALUE_PITCH if stage % 2 else _BOX_VALUE_PITCH):
            return
        style = BODY if wiring.side > _LARGE_TYPE_PITCH else TICK
        texts = [write(value) for value in values.tolist()]
        width = max(text_width(text, style) for text in texts) + 2 * _PLATE_PADDING - 1
        every = int(np.ceil(width / wiring.pitches[stage]))
        if every > 1:
            # Among thinned numbers a sum would seem to belong to its neighbour's output.
            every = len(texts)
        first = 0
        if selected and selected.layer == (stage - 1) // 2:
            first = selected.neuron % every
        height, free = style.size + _PLATE_PADDING, -np.inf
        drop = max(0, height - wiring.side / 2) / 2
        bounds = wiring.rect.trim(left=wiring.gutter).inset(0, -_PLATE_OVERHANG)
        centres = wiring.centres[stage].tolist()
        for (x, y), text in zip(centres[first::every], texts[first::every], strict=True):
            y += -drop if stage % 2 else max(drop, wiring.side / 2 - height / 2 - 1)
            plate = Rect.around(x, y, text_width(text, style) + 2 * _PLATE_PADDING, height)
            plate = plate.kept_inside(bounds)
            if plate.x < free:
                continue
            free = plate.right - _PLATE_PADDING
            canvas.box(plate, faded(theme.ground, _PLATE_OPACITY), _PLATE_RADIUS)
            canvas.text(text, plate.right - _PLATE_PADDING, y, style, color or theme.gold, RIGHT)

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
            stage = int(clamp(part.stage + dy, 0, self.wiring.last))
            neuron = (-1 if part.kind == "layer" else part.neuron) + dx
            neuron = min(neuron, stage_width(self.wiring.widths, stage) - 1)
        self._on_select(Part("layer", stage) if neuron < 0 else Part("neuron", stage, neuron))
        return True
