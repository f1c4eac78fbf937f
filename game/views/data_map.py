"""The map that every mode shares: a forecast, axes, and the reports."""

from functools import lru_cache
from typing import Any

import moderngl
import numpy as np

from game.data.dataset import Dataset
from game.data.map import EDGE, map_grid
from game.data.schema import Schema
from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import shortened, text_width
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.engine.motion import Memo, Rest
from game.engine.theme import (
    BODY,
    CLEAR,
    GRID_LINE,
    MAP_RADIUS,
    THIN_LINE,
    TICK,
    TICK_INSET,
    Style,
    Theme,
    faded,
)
from game.experiment.stages import Part, Stages
from game.views import Array
from game.views.score_field import ScoreField
from game.views.shutter import Shutter
from game.views.snapshot import Snapshot
from game.widgets.axes import Axes
from game.widgets.figures import ticks

_DRAWN_DIRECTLY = 1500  # more reports than this are drawn once, into a texture
_SMALLEST_DOT, _LARGEST_DOT, _BASE_DOT, _WIDTH_PER_DOT_RADIUS = 1.5, 8.5, 2.2, 140
_CROWD, _CROWD_SHRINKING = 300, 0.3  # beyond this many, dots shrink by this power of their count
_SMALLEST_VISIBLE, _SMALLEST_EDGED = 0.3, 3
_DOT_EDGE, _HOLLOW_EDGE, _HOLLOW_OPACITY = 0.2, 0.3, 0.35  # edges are shares of the radius
_RING_WIDTH, _RING_CASING = 3, 1.2
_TAG_PADDING, _TAG_LEADING, _TAG_RADIUS, _TAG_OPACITY = 16, 1.7, 7, 0.92
_LEGEND_DOT, _LEGEND_GAP, _LEGEND_MARK = 7, 26, 40  # a mark is a dot with the gaps around it
_SHORTEST_NAME, _HELD_OUT_WIDTH, _LEGEND_OVERHANG = 50, 110, 16
_FEWEST_TICKS, _TICKS_BY_WIDTH = 3, ((400, 7), (230, 6))
_INK_OPACITY, _GRID_OPACITY, _GRATICULE_OPACITY = 0.92, 0.07, 0.08
_TOP_NAME_DROP, _BOTTOM_NAME_RISE, _TOP_CLEARANCE, _BOTTOM_CLEARANCE = 18, 40, 40, 38
_PROBE_SIDE = 8  # of the grid that is checked for flashing
_TICK_RISE, _TICK_CLEARANCE = 16, 8


def map_axes(rect: Rect) -> Axes:
    return Axes(rect, -EDGE, EDGE, -EDGE, EDGE)


def dot_radius(rect: Rect, count: int) -> float:
    roomy = min(_LARGEST_DOT, _BASE_DOT + rect.w / _WIDTH_PER_DOT_RADIUS)
    return max(_SMALLEST_DOT, roomy * min(1, (_CROWD / max(1, count)) ** _CROWD_SHRINKING))


def report_markers(theme: Theme, places: Array, positive: Array, held: Array, radius: Any) -> bytes:
    """Packs reports as blue circles and orange diamonds. Held-out ones are hollow."""
    color = np.where(positive[:, None], theme.orange_dot, theme.blue_dot)
    hollow = held[:, None]
    fill = np.where(hollow, faded(theme.dot_edge, _HOLLOW_OPACITY), color)
    edge = np.where(hollow, color, theme.dot_edge)
    solid_edge = _DOT_EDGE if np.max(radius, initial=0) > _SMALLEST_EDGED else 0.0
    border = np.where(held, _HOLLOW_EDGE, solid_edge) * radius
    return meshes.markers(places, radius, positive, fill, edge, border)


def draw_gold_ring(canvas: Canvas, x: float, y: float, radius: float) -> None:
    casing = _RING_WIDTH + 2 * _RING_CASING
    canvas.dot(x, y, radius + _RING_CASING, CLEAR, canvas.theme.dot_edge, casing)
    canvas.dot(x, y, radius, CLEAR, canvas.theme.gold, _RING_WIDTH)


def draw_tag(
    canvas: Canvas, text: str, x: float, y: float, inside: Rect, style: Style = TICK
) -> Rect:
    """Writes a few words on a plate, readable over anything, and returns the plate."""
    text = shortened(text, style, inside.w - _TAG_PADDING)
    width = text_width(text, style) + _TAG_PADDING
    rect = Rect.around(x, y, width, style.size * _TAG_LEADING).kept_inside(inside)
    canvas.box(rect, faded(canvas.theme.panel, _TAG_OPACITY), _TAG_RADIUS)
    canvas.text(text, rect.cx, rect.cy, style, align=CENTRE)
    return rect


def draw_legend(canvas: Canvas, rect: Rect, schema: Schema, held: bool) -> None:
    """Names the dots, from the right. The hollow one is the first to go where room is short."""
    theme, x = canvas.theme, rect.right
    longest = max(_SHORTEST_NAME, rect.w / 2 - _LEGEND_MARK)
    names = [shortened(name, BODY, longest) for name in schema.task.classes]
    room = rect.w - sum(text_width(name, BODY) + _LEGEND_MARK for name in names)
    if room < -_LEGEND_OVERHANG:
        return
    positive, negative = names
    entries = [(positive, theme.orange_dot, True), (negative, theme.blue_dot, False)]
    if held and room > _HELD_OUT_WIDTH:
        entries.insert(0, ("held out", CLEAR, False))
    for name, fill, diamond in entries:
        x -= canvas.text(name, x, rect.cy, BODY, theme.muted, RIGHT) + 2 * _LEGEND_DOT
        edge, border = (theme.muted, 2) if fill is CLEAR else (CLEAR, 0)
        canvas.dot(x, rect.cy, _LEGEND_DOT, fill, edge, border, diamond)
        x -= _LEGEND_GAP


@lru_cache(maxsize=16)
def _graticule(rect: Rect, schema: Schema) -> tuple[list[tuple[float, str]], ...]:
    """Returns the places and labels of the ticks that fit, across and then up."""
    (left, bottom), (right, top) = schema.from_map([(-EDGE, -EDGE), (EDGE, EDGE)]).tolist()
    axes = Axes(rect, left, right, bottom, top)
    most = next((count for width, count in _TICKS_BY_WIDTH if rect.w > width), _FEWEST_TICKS)
    across = [(axes.x(value), label) for value, label in ticks(left, right, most)]
    up = [(axes.y(value), label) for value, label in ticks(bottom, top, most)]
    room = rect.w / 2 - _TICK_CLEARANCE
    across = [(x, t) for x, t in across if abs(x - rect.cx) < room - text_width(t, TICK) / 2]
    top, bottom = rect.y + _TOP_CLEARANCE, rect.bottom - _BOTTOM_CLEARANCE
    return across, [(y, text) for y, text in up if top < y < bottom]


def draw_grid(canvas: Canvas, rect: Rect) -> None:
    """Draws a plain grid, for a map with no forecast on it yet."""
    for line in range(-4, 5):
        x, y = map_axes(rect).place(line, line)
        for hair in (rect._replace(x=x, w=GRID_LINE), rect._replace(y=y, h=GRID_LINE)):
            canvas.veil(hair, faded(canvas.theme.text, _GRID_OPACITY))
    canvas.frame_ring(rect, canvas.theme.line, MAP_RADIUS, THIN_LINE)


def draw_graticule(canvas: Canvas, rect: Rect, schema: Schema) -> None:
    """Draws grid lines, ticks and axis names, in the data's own units."""
    ink, hair = faded(canvas.theme.text, _INK_OPACITY), max(1, 1 / canvas.frame.scale)
    faint, (across, up) = faded(ink, _GRATICULE_OPACITY), _graticule(rect, schema)
    for x, label in across:
        canvas.veil(Rect(x, rect.y, hair, rect.h), faint)
        canvas.text(label, x, rect.bottom - _TICK_RISE, TICK, ink, CENTRE)
    for y, label in up:
        canvas.veil(Rect(rect.x, y, rect.w, hair), faint)
        canvas.text(label, rect.x + TICK_INSET, y, TICK, ink)
    names = rect.trim(TICK_INSET, _TOP_NAME_DROP, TICK_INSET, _BOTTOM_NAME_RISE)
    canvas.text(schema.names[1], names.x, names.y, TICK, ink, room=rect.w / 2)
    canvas.text(schema.names[0], names.right, names.bottom, TICK, ink, RIGHT, rect.w / 2)


class DataMap:
    """Draws a forecast and its reports, and keeps what the next frame can reuse."""

    def __init__(self, share: float = 1.0) -> None:
        self.field = ScoreField(share)
        self._shutter = Shutter()
        self._probe: Memo[Stages] = Memo()
        self._checked: object = None
        self._markers: Memo[bytes] = Memo()
        self._crowd, self._rest = Sheet(), Rest()
        self._slices: tuple[object, int] = (None, 0)

    def draw_forecast(
        self, canvas: Canvas, rect: Rect, shown: Snapshot, strength: float = 1.0
    ) -> None:
        self.follow(canvas, shown)
        self.field.draw(canvas, rect, shown.settings.threshold, strength)

    def follow(self, canvas: Canvas, shown: Snapshot, part: Part | None = None) -> None:
        """Takes a net that is training, unless showing it would flash."""
        key, net, features = shown.version, shown.net, shown.settings.features
        if (key, part) != self._checked:
            probe = self._probe.get(features, lambda: Stages(map_grid(_PROBE_SIDE), features))
            if not self._shutter.allows(np.tanh(probe.send(net).log_odds / 2), canvas):
                return
            self._checked = (key, part)
        self.field.load(canvas.gpu, key, net, features, part)

    def draw_reports(
        self, canvas: Canvas, rect: Rect, reports: Dataset, sizes: Array | None = None
    ) -> None:
        """`sizes` scales each dot, for reports that are still arriving."""
        radius = dot_radius(rect, len(reports))

        def markers(every: int, scale: Any = 1.0, first: int = 0) -> bytes:
            rows = slice(first, None, every)
            # One that lies off the map is pinned to its edge, so that none goes unseen.
            places = map_axes(rect).places(reports.points[rows].clip(-EDGE, EDGE))
            radii = np.full(len(places), radius) * scale
            keep = radii > _SMALLEST_VISIBLE
            positive, held = reports.caught[rows][keep], reports.held[rows][keep]
            return report_markers(canvas.theme, places[keep], positive, held, radii[keep])

        every = reports.stride_for(_DRAWN_DIRECTLY)
        key = (reports, rect, canvas.theme)
        if every > 1 and self._rest.reached(key, canvas):
            # A crowd is added to its texture a slice at a time.
            if self._slices[0] != (key, canvas.frame.scale):
                self._slices = ((key, canvas.frame.scale), 0)
            done, size = self._slices[1], canvas.pixels(rect)
            upto = every if canvas.frame.still else min(every, done + 2)
            if done < upto:
                inner = Canvas(canvas.frame, rect)
                inner.add("shape", b"".join(markers(every, first=n) for n in range(done, upto)))
                inner.render(self._crowd.target(canvas.gpu, size), size, None if done else CLEAR)
                self._crowd.texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
                self._slices = (self._slices[0], upto)
                canvas.again()
            canvas.image(self._crowd.texture, rect)
        elif sizes is not None:
            canvas.add("shape", markers(every, sizes[::every]))
        else:
            canvas.add("shape", self._markers.get(key, lambda: markers(every)))
