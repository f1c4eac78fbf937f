"""The picture that every mode shares: a forecast as a map or a curve, under the rows."""

from functools import partial
from typing import NamedTuple

import moderngl
import numpy as np

from game.data.dataset import Dataset, Flags
from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.engine.motion import Memo, Rest
from game.engine.theme import CLEAR, MAP_RADIUS, SMALL_RADIUS, TICK, Color, faded
from game.experiment.slicing import Slice
from game.experiment.stages import Part, Stages
from game.net.network import Network
from game.views import Array
from game.views.curve import CURVE_SAMPLES, curve_places, forecast_lines
from game.views.graticule import clear_of_labels, map_axes
from game.views.markers import count_labels, dot_radius, rings, row_markers, stacks_of
from game.views.score_field import ScoreField, suits_the_shader
from game.views.shading import leans_of, shade_forecast, shade_neuron
from game.views.shutter import Shutter
from game.views.snapshot import Snapshot

_DRAWN_DIRECTLY = 1500  # more marks than this are drawn once, into a texture
_SMALLEST_VISIBLE, _NARROWEST_WITH_COUNTS, _MOST_RINGS, _RING_GAP = 0.3, 300, 500, 4
_PROBE_SIDE = 8  # of the grid that is checked for flashing
_NEURON_HEIGHT, _NEURON_WIDTH, _PLATE_OPACITY = 4.0, 3, 0.8


class _Marks(NamedTuple):
    """A dataset as it lies on screen. Rows that are stacked share a mark."""

    rows: Array
    places: Array
    radii: Array
    labels: list[tuple[str, Rect]]


def _marks_of(rect: Rect, view: Slice, data: Dataset) -> _Marks:
    places = view.places_of(data)
    looks = 2 * (0 if data.task.is_number else data.y) + data.held
    # Finding stacks sorts every row. In a large table, the first rows tell whether that is needed.
    first = slice(2 * _DRAWN_DIRECTLY)
    stacks = stacks_of(places[first], looks[first])
    if stacks and len(data) > first.stop:
        stacks = stacks_of(places, looks)
    places = map_axes(rect).places(places)
    if stacks is None:
        radii = np.full(len(data), dot_radius(rect, len(data)))
        return _Marks(np.arange(len(data)), places, radii, [])
    radius = dot_radius(rect, len(stacks.rows))
    places = places[stacks.rows] + radius * stacks.offsets
    labels = count_labels(stacks, places, radius, clear_of_labels(rect))
    labels = labels if rect.w > _NARROWEST_WITH_COUNTS else []
    order = np.argsort(stacks.rows)  # as in the data, so that every so many are a fair sample
    return _Marks(stacks.rows[order], places[order], radius * stacks.sizes[order], labels)


class DataMap:
    """Draws a forecast and its rows, and keeps what the next frame can reuse."""

    def __init__(self, share: float = 1.0) -> None:
        self.field = ScoreField(share)
        self._shutter = Shutter()
        self._probe: Memo[Stages] = Memo()
        self._checked: object = None
        self._line: Memo[Stages] = Memo()
        self._marks: Memo[_Marks] = Memo()
        self._markers: Memo[bytes] = Memo()
        self._crowd, self._rest = Sheet(), Rest()
        self._slices: tuple[object, int] = (None, 0)

    def draw_forecast(
        self,
        canvas: Canvas,
        rect: Rect,
        shown: Snapshot,
        strength: float = 1.0,
        can_wait: bool = False,
    ) -> None:
        """Of a net that may be training. It holds a map back where showing it would flash."""
        view, net = shown.view, shown.net
        waits = can_wait and self.field.view == view and shown.version != self._checked
        if waits:
            canvas.again()
        if view.is_curve or (not waits and self._allows(canvas, shown)):
            self.draw_net(canvas, rect, shown, shown.version, net, strength)
        else:
            self._shade(canvas, rect, shown, strength)

    def draw_net(
        self,
        canvas: Canvas,
        rect: Rect,
        shown: Snapshot,
        key: object,
        net: Network,
        strength: float = 1.0,
    ) -> None:
        """Any net of the snapshot's shape. `key` stands for its weights."""
        view = shown.view
        if not view.is_curve:
            self.field.load(canvas, key, net, view)
            self._shade(canvas, rect, shown, strength)
            return
        canvas.card(rect, canvas.theme.ground, MAP_RADIUS)
        outputs = self.along_curve(view, net).outputs
        with canvas.clipped(rect):
            canvas.add("stroke", forecast_lines(canvas.theme, rect, view, outputs, strength))

    def draw_unready(self, canvas: Canvas, rect: Rect, shown: Snapshot, strength: float) -> None:
        """While the trainer is being compiled, only a shader can work out a forecast."""
        if shown.view.is_curve or not suits_the_shader(shown.net, shown.view):
            canvas.card(rect, canvas.theme.ground, MAP_RADIUS)
        else:
            self.draw_net(canvas, rect, shown, shown.version, shown.net, strength)

    def draw_neuron(
        self, canvas: Canvas, rect: Rect, shown: Snapshot, part: Part, reach: float
    ) -> None:
        """`reach` is the value in full colour, or at the top of a curve."""
        view, theme = shown.view, canvas.theme
        if not view.is_curve:
            if self._allows(canvas, shown, part):
                self.field.load(canvas, shown.version, shown.net, view, part)
            shade_neuron(canvas, rect, self.field.texture(canvas, canvas.pixels(rect)[0]), reach)
            return
        self.draw_forecast(canvas, rect, shown)
        values = self.along_curve(view, shown.net)[part.stage][:, [part.neuron]]
        line = curve_places(rect, _NEURON_HEIGHT * values / reach)
        with canvas.clipped(rect):
            canvas.add("stroke", meshes.strokes(line, _NEURON_WIDTH, theme.gold))

    def along_curve(self, view: Slice, net: Network) -> Stages:
        return self._line.get(view, lambda: view.stages(CURVE_SAMPLES)).send(net)

    def _shade(self, canvas: Canvas, rect: Rect, shown: Snapshot, strength: float) -> None:
        texture = self.field.texture(canvas, canvas.pixels(rect)[0])
        shade_forecast(canvas, rect, texture, shown.data.schema, shown.settings.threshold, strength)

    def _allows(self, canvas: Canvas, shown: Snapshot, part: Part | None = None) -> bool:
        view = shown.view
        if shown.version != self._checked:
            probe = self._probe.get(view, lambda: view.stages(_PROBE_SIDE)).send(shown.net)
            steady = self._shutter.allows(leans_of(view.schema.task, probe.scores), canvas)
            if not steady and (self.field.view, self.field.part) == (view, part):
                return False
            self._checked = shown.version
        return True

    def draw_rows(
        self, canvas: Canvas, rect: Rect, view: Slice, data: Dataset, sizes: Array | None = None
    ) -> None:
        """`sizes` scales each row's mark, for those that are still arriving."""
        placed = (data, rect, view.across, view.up)
        marks = self._marks.get(placed, lambda: _marks_of(rect, view, data))
        every = -(-len(marks.rows) // _DRAWN_DIRECTLY) or 1

        def markers(first: int = 0, sizes: Array | None = None) -> bytes:
            rows, places, radii = (each[first::every] for each in marks[:3])
            radii = radii if sizes is None else radii * sizes[rows]
            seen = radii > _SMALLEST_VISIBLE
            y, held = data.y[rows[seen]], data.held[rows[seen]]
            return row_markers(canvas.theme, data.schema, places[seen], y, held, radii[seen])

        key = (placed, canvas.theme)
        if every > 1 and self._rest.reached(key, canvas):
            # A crowd is added to its texture a slice at a time.
            if self._slices[0] != (key, canvas.frame.scale):
                self._slices = ((key, canvas.frame.scale), 0)
            done, size = self._slices[1], canvas.pixels(rect)
            upto = every if canvas.frame.still else min(every, done + 2)
            if done < upto:
                inner = Canvas(canvas.frame, rect)
                inner.add("marker", b"".join(map(markers, range(done, upto))))
                target = self._crowd.target(canvas.gpu, size)
                canvas.gpu.later(partial(inner.render, target, size, None if done else CLEAR))
                self._crowd.texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
                self._slices = (self._slices[0], upto)
                canvas.again()
            canvas.image(self._crowd.texture, rect)
        elif sizes is not None:
            canvas.add("marker", markers(sizes=sizes))
        else:
            canvas.add("marker", self._markers.get(key, markers))
        for text, box in marks.labels:
            canvas.box(box, faded(canvas.theme.panel, _PLATE_OPACITY), SMALL_RADIUS)
            canvas.text(text, box.cx, box.cy, TICK, align=CENTRE)


def _sample_of(which: Flags) -> Array:
    rows = np.flatnonzero(which)
    return rows[:: len(rows) // _MOST_RINGS + 1]


def draw_rings(
    canvas: Canvas, rect: Rect, view: Slice, data: Dataset, which: Flags, color: Color
) -> None:
    """Around some rows, or an even sample of them."""
    radius = dot_radius(rect, len(data))
    places = map_axes(rect).places(view.places_of(data, _sample_of(which)))
    canvas.add("marker", rings(places, radius + min(radius, _RING_GAP), color))


def draw_lit_rows(canvas: Canvas, rect: Rect, view: Slice, data: Dataset, which: Flags) -> None:
    rows, theme = _sample_of(which), canvas.theme
    places, radius = map_axes(rect).places(view.places_of(data, rows)), dot_radius(rect, len(data))
    canvas.add(
        "marker", row_markers(theme, data.schema, places, data.y[rows], data.held[rows], radius)
    )
    draw_rings(canvas, rect, view, data, which, theme.gold)
