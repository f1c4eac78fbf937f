"""Where everything in the network diagram is. Drawing and picking both read it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.engine.geometry import Point, Rect, clamp
from game.experiment.stages import Part, Shape
from game.views import Array

_LABEL_ROOM = 28  # above the inputs and below the outputs
NAME_PITCH = 19  # between rows of names
_INPUT_PITCH, _HIDDEN_PITCH, _OUTPUT_PITCH = 152, 90, 170  # where there is room
_SMALLEST_BOX, _LARGEST_BOX, _SMALLEST_CIRCLE, _LARGEST_CIRCLE = 6, 84, 3, 11
_COLUMN_FILL, _ROW_FILL = 0.86, 0.48  # the most of its slot that a box takes
BOX_ROUNDING, _CIRCLE_SHARE, _ROOMY_PITCH = 0.13, 0.17, 2.3  # in box sides
_MOST_CURVED, _MOST_SMOOTH, _CURVED_POINTS, _SMOOTH_POINTS = 260, 100, 7, 12  # wires, and points
_LABEL_HEIGHT, _SMALLEST_WITH_SUM_LABELS = 22, 30
_CIRCLE_REACH, _WIRE_REACH = 3, 8  # how far off a click may be


def bent(shares: Array) -> Array:
    """[point, xy] of a wire that runs from (0, 0) to (1, 1), and leaves and arrives upright."""
    across, down = shares * shares * (3 - 2 * shares), shares * (1.5 - shares * (1.5 - shares))
    return np.column_stack([across, down])


class Wiring:
    """The diagram's layout, input at the top. A layer is circles (sums) over boxes (outputs)."""

    def __init__(
        self,
        rect: Rect,
        shape: Shape,
        inputs: tuple[int, ...],
        gutter: float,
        name_rows: tuple[int, int],
    ) -> None:
        """Of many inputs, only `inputs` are drawn. `name_rows` is the room above and below."""
        self.rect, self.inputs, self.gutter, self.name_rows = rect, inputs, gutter, name_rows
        self.last, counts = len(shape) - 1, (len(inputs), *shape[1:])
        above, below = (_LABEL_ROOM + NAME_PITCH * (rows - 1) for rows in name_rows)
        layers, area = self.last // 2, rect.trim(left=gutter, top=above, bottom=below)
        widest = max(2, *counts)
        fitting = min(area.w / widest * _COLUMN_FILL, area.h / (layers + 1) * _ROW_FILL)
        self.side = clamp(fitting, _SMALLEST_BOX, _LARGEST_BOX)
        self.radius = clamp(self.side * _CIRCLE_SHARE, _SMALLEST_CIRCLE, _LARGEST_CIRCLE)
        drop = self.side / 2 + self.radius + 1
        self.row_pitch = pitch_down = (area.h - self.side) / layers
        self.centres: list[NDArray[np.float64]] = []
        self.pitches: list[float] = []
        for stage, count in enumerate(counts):
            row = (stage + 1) // 2
            roomy = {0: _INPUT_PITCH, layers: _OUTPUT_PITCH}.get(row, _HIDDEN_PITCH)
            pitch = min(area.w / count, max(self.side * _ROOMY_PITCH, roomy))
            xs = area.cx + (np.arange(count) - (count - 1) / 2) * pitch
            y = area.y + self.side / 2 + row * pitch_down - drop * (stage % 2)
            self.centres.append(np.column_stack([xs, np.full(count, y)]))
            self.pitches.append(pitch)
        self.box_centres, self.box_side = (
            np.vstack(self.centres[::2]).round(),
            round(self.side / 2) * 2,
        )
        places, starts, ends = [], [], []
        for layer in range(layers):
            slot, neuron = np.indices(counts[2 * layer : 2 * layer + 2]).reshape(2, -1)
            source = slot if layer else np.array(inputs)[slot]
            places.append(np.column_stack([np.full(len(slot), layer), source, neuron]))
            starts.append(self.centres[2 * layer][slot] + (0, self.side / 2))
            ends.append(self.centres[2 * layer + 1][neuron] - (0, self.radius))
        self.places = np.vstack(places)  # each wire's layer, source and neuron
        self._ends = (np.vstack(starts), np.vstack(ends))
        self.curved = len(self.places) <= _MOST_CURVED
        points = 2
        if self.curved:
            points = _SMOOTH_POINTS if len(self.places) <= _MOST_SMOOTH else _CURVED_POINTS
        self.wires = self.along(np.linspace(0, 1, points))

    def on_wires(self, matrices: Sequence[Array]) -> Array:
        """One number for each wire, from a [neuron, input] matrix for each layer."""
        first, *others = matrices
        return np.concatenate([W.T.ravel() for W in (first[:, list(self.inputs)], *others)])

    def neurons(self, stage: int) -> Sequence[int]:
        """Those that are drawn, from the left."""
        return range(len(self.centres[stage])) if stage else self.inputs

    def along(self, shares: Array) -> NDArray[np.float64]:
        """Returns [wire, point, xy], at shares of the way down each wire."""
        starts, ends = self._ends
        way = bent(shares) if self.curved else shares[:, None]
        return starts[:, None] + (ends - starts)[:, None] * way

    def box(self, stage: int, neuron: int) -> Rect:
        x, y = self.centres[stage][self.neurons(stage).index(neuron)].round().tolist()
        return Rect.around(x, y, 2 * self.radius if stage % 2 else self.box_side)

    def row_box(self, stage: int) -> Rect:
        first, last = (self.box(stage, self.neurons(stage)[end]) for end in (0, -1))
        return first._replace(w=last.right - first.x)

    def label_box(self, stage: int) -> Rect:
        """Returns the place of a row's label. Where the rows are close, only the boxes have one."""
        y = float(self.centres[stage][0, 1])
        if stage % 2 and self.side < _SMALLEST_WITH_SUM_LABELS:
            return Rect(self.rect.x, y, 0, 0)
        return Rect(self.rect.x, y - _LABEL_HEIGHT / 2, self.gutter, _LABEL_HEIGHT)

    def pick(self, at: Point) -> Part | None:
        for stage, centres in enumerate(self.centres):
            if self.label_box(stage).contains(at):
                return Part("layer", stage)
            neuron = self.neurons(stage)[int(np.abs(centres[:, 0] - at[0]).argmin())]
            if self.box(stage, neuron).inset(-_CIRCLE_REACH if stage % 2 else -1, -1).contains(at):
                return Part("neuron", stage, neuron)
        starts, steps = self.wires[:, :-1], np.diff(self.wires, axis=1)
        shares = ((at - starts) * steps).sum(axis=2) / np.maximum((steps**2).sum(axis=2), 1e-9)
        gaps = ((starts + steps * shares.clip(0, 1)[..., None] - at) ** 2).sum(axis=2).min(axis=1)
        layer, source, neuron = self.places[gaps.argmin()].tolist()
        wire = Part("weight", 2 * layer + 1, neuron, source)
        return wire if gaps.min() < _WIRE_REACH**2 else None

    def touching(self, part: Part) -> NDArray[np.bool_]:
        """Marks the wires that belong to a part."""
        layer, source, neuron = self.places.T
        into = layer == part.layer
        if part.kind == "layer":
            return into
        into &= neuron == part.neuron
        if part.kind == "weight":
            return into & (source == part.source)
        return into | ((layer == part.layer + 1) & (source == part.neuron))


wiring_for = lru_cache(maxsize=6)(Wiring)
