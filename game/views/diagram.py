"""The network as a picture: wires, circles for sums, and boxes for activations."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Point, Rect, clamp
from game.engine.motion import Memo, Rest, Throttled
from game.engine.node import ARROWS, Node
from game.engine.theme import BODY, BOLD_LINE, TICK, Color, faded
from game.experiment.diagnosis import dead_neurons
from game.experiment.edits import BIAS
from game.experiment.stages import Part
from game.views import Array
from game.views.diagram_names import draw_names, rows_for_names
from game.views.names import input_names, part_title, stage_name, stage_symbol, value_name
from game.views.snapshot import Snapshot
from game.views.tiles import NeuronBoxes
from game.views.weight_labels import draw_weights
from game.views.wiring import BOX_ROUNDING, Wiring, wiring_for
from game.widgets.figures import quantity, rounded

_MOST_MOVING_WIRES, _FEW_WIRES, _THIN_WIRE, _THIN_LONE_WIRE = 500, 8, 0.5, 2
_WIDE_GUTTER, _NARROW_GUTTER = 66, 26  # for the stages' names, or their symbols
_NAMED_WIDTH_PER_NEURON, _LABELLED_ROW_PITCH = 42, 18
_STRONG_WEIGHT, _THICKEST_WIRE, _SIDES_PER_WIRE = 1.6, 6, 9
_FAINTEST_WIRE, _STRAIGHT_OPACITY, _DIMMED_OPACITY, _UNSELECTED_OPACITY = 0.3, 0.7, 0.3, 0.35
_SMALL_TILE_PIXELS, _SMALL_TILE_SAMPLES, _MOVING_SAMPLES, _RESTING_SAMPLES = 34, 20, 28, 64
_CIRCLE_EDGE, _CHOSEN_WIRE, _HIGHLIGHT_GAP = 1.8, 4, 3
_STRUCK_OPACITY, _NARROWEST_WITH_WORD, _WORD_LIFT, _CROSS_INSET = 0.85, 40, 7, 0.28
# The room that each neuron needs, for its value to be written in each way.
_LARGE_TYPE_PITCH, _WIDEST_CHANCE_NAME, _MOST_INPUTS = 60, 160, 12
_SUM_VALUE_PITCH, _BOX_VALUE_PITCH = 46, 20
_PLATE_PADDING, _PLATE_RADIUS, _PLATE_OVERHANG, _PLATE_OPACITY = 3, 5, 20, 0.94


def _inputs_to_draw(shown: Snapshot, needed: int | None) -> tuple[int, ...]:
    """Of too many: the one that is needed, those on the picture's axes, and then the first."""
    count, view = shown.shape[0], shown.view
    if count <= _MOST_INPUTS:
        return tuple(range(count))
    wanted = [view.schema.inputs_of(column)[0] for column in view.columns]
    wanted += [] if needed is None else [needed]
    return tuple(sorted([*dict.fromkeys([*wanted, *range(_MOST_INPUTS)])][:_MOST_INPUTS]))


def _inputs_off(shown: Snapshot) -> list[int]:
    schema = shown.data.schema
    off = [index for index, column in enumerate(schema.columns) if column.off]
    return [] if schema.has_map else [n for column in off for n in schema.inputs_of(column)]


def _slot_of(wiring: Wiring, stage: int, neuron: int) -> int:
    neurons = wiring.neurons(stage)
    return neurons.index(neuron) if neuron in neurons else 0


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
        self._boxes, self._rest = NeuronBoxes(), Rest()
        self._wires: Memo[bytes] = Memo()
        self._circles: Memo[bytes] = Memo()
        self._pointed: Memo[Part | None] = Memo()
        self._dead: Throttled[list[tuple[int, int]]] = Throttled()
        self._resting = False
        self.prints_weights: Callable[[], bool] = lambda: False
        self.weights_fit = True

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
        self.wiring = self._wired(shown)
        self._resting = self._rest.reached(shown.version, canvas)
        pointed = self.pointed
        self.cursor = "hand" if pointed else "arrow"
        self.draw_wires(canvas)
        self._draw_neurons(canvas)
        if self.labelled:
            self._draw_stage_labels(canvas)
        for stage in (0, self.wiring.last):
            names = self._names(stage, self.wiring.neurons(stage))
            draw_names(canvas, self.wiring, stage, names)
        for part, color in ((pointed, canvas.theme.text), (shown.selected, canvas.theme.gold)):
            if part and part.fits(shown.shape):
                self._draw_highlight(canvas, part, color)
        if self.prints_weights():
            self.weights_fit = draw_weights(canvas, self.wiring, shown)
        self.draw_over(canvas)

    def wanted_input(self) -> int | None:
        """One that must be drawn, however many there are."""
        part = self.shown.selected
        if part and part.kind == "neuron" and part.stage == 0:
            return part.neuron
        is_first = part and part.kind == "weight" and part.stage == 1 and part.source != BIAS
        return part.source if part and is_first else None

    def _wired(self, shown: Snapshot) -> Wiring:
        inputs, shape, gutter = _inputs_to_draw(shown, self.wanted_input()), shown.shape, 0
        if self.labelled:
            roomy = self.rect.w > _NAMED_WIDTH_PER_NEURON * max(len(inputs), *shape[1:])
            gutter = _WIDE_GUTTER if roomy and not shown.view.is_partial else _NARROW_GUTTER
        above, below = (
            rows_for_names(self._names(stage, neurons), self.rect.w - gutter, self.rect.h)
            for stage, neurons in ((0, inputs), (len(shape) - 1, range(shape[-1])))
        )
        return wiring_for(self.rect, shape, inputs, gutter, (above, below))

    def _names(self, stage: int, neurons: Sequence[int]) -> tuple[str, ...]:
        schema, settings = self.shown.data.schema, self.shown.settings
        if stage == 0:
            names = input_names(schema, settings.features)
            return tuple(names[neuron] for neuron in neurons) if self.labelled else ()
        chances = tuple(value_name(settings, schema, stage, neuron) for neuron in neurons)
        widest = max(text_width(name, BODY) for name in chances)
        fits = self.labelled and widest < min(_WIDEST_CHANCE_NAME, self.rect.w / (len(chances) + 1))
        return chances if fits else schema.task.labels or chances

    def draw_over(self, canvas: Canvas) -> None:
        """Draws on top of the net: here the example's values, while a part is selected."""
        if self.shown.selected and self.shown.example:
            for stage in range(self.wiring.last + 1):
                self.print_values(canvas, stage, self.shown.example[stage][0])

    def wire_weights(self) -> Array:
        """Returns every weight, in the order of the wires."""
        return self.wiring.on_wires([layer.W for layer in self.shown.net.layers])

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
            thinnest = _THIN_WIRE if len(weights) > _FEW_WIRES else _THIN_LONE_WIRE
            widths = thinnest + strength * min(_THICKEST_WIRE, wiring.side / _SIDES_PER_WIRE)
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
        samples = min(samples, self.most_samples)
        self._boxes.draw(canvas, shown, wiring.inputs, wiring.box_centres, wiring.box_side, samples)

        def circles() -> bytes:
            sums, border = np.vstack(wiring.centres[1::2]), min(_CIRCLE_EDGE, wiring.radius / 3)
            return meshes.markers(
                sums, wiring.radius, meshes.CIRCLE, theme.control, theme.muted, border
            )

        if len(wiring.centres[-2]) == 1:  # a lone score gives both chances, or the number
            score = tuple(wiring.centres[-2][0].tolist())
            for x, y in wiring.centres[-1].tolist():
                canvas.line(score, (x, y - wiring.side / 2), color=theme.line)
        canvas.add("marker", self._circles.get((wiring, theme), circles))
        dead = self._dead.get(canvas, shown.history, shown.version, lambda: dead_neurons(learner))
        off = learner.conditions.switched_off
        self._strike(canvas, [place for place in dead if place not in off], "dead")
        self._strike(canvas, off, "off")
        self._strike(canvas, [(-1, n) for n in _inputs_off(shown) if n in wiring.inputs], "off")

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
                name = stage_name(self.shown.settings, self.shown.data.task, stage)
                name = name.removesuffix(" relu")
                if wiring.gutter == _NARROW_GUTTER:
                    name = stage_symbol(self.shown.data.task, stage, wiring.last)
                chosen = Part("layer", stage) in (self.shown.selected, self.pointed)
                canvas.label(name, box, TICK, theme.gold if chosen else theme.muted)

    def _draw_highlight(self, canvas: Canvas, part: Part, color: Color) -> None:
        wiring = self.wiring
        if part.kind == "weight" and part.source != BIAS:
            wire = wiring.wires[wiring.touching(part)]
            canvas.add("stroke", meshes.strokes(wire, _CHOSEN_WIRE, color))
            return
        whole = part.kind == "layer"
        if not whole and part.neuron not in wiring.neurons(part.stage):
            return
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
        if stage == wiring.last and self.shown.data.task.is_number and write is rounded:
            write = quantity
        texts = [write(value) for value in values[list(wiring.neurons(stage))].tolist()]
        width = max(text_width(text, style) for text in texts) + 2 * _PLATE_PADDING - 1
        every = int(np.ceil(width / wiring.pitches[stage]))
        if every > 1:
            # Among thinned numbers a sum would seem to belong to its neighbour's output.
            every = len(texts)
        first = 0
        if selected and selected.layer == (stage - 1) // 2:
            first = _slot_of(wiring, stage, selected.neuron) % every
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
            neuron = min(neuron, self.shown.shape[stage] - 1)
        self._on_select(Part("layer", stage) if neuron < 0 else Part("neuron", stage, neuron))
        return True
