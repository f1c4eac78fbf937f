"""The map that every mode shares: a forecast, axes, and the reports."""

from functools import lru_cache
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from game.data.dataset import Dataset
from game.data.map import EDGE, map_grid
from game.data.schema import Schema
from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import shortened, text_width
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.engine.motion import Memo, Rest
from game.engine.theme import BODY, CLEAR, MAP_RADIUS, TICK, Style, Theme, faded
from game.experiment.stages import Part, Stages
from game.views.score_field import ScoreField
from game.views.shutter import Shutter
from game.views.snapshot import Snapshot
from game.widgets.axes import Axes
from game.widgets.figures import ticks

_DRAWN_DIRECTLY = 1500  # more reports than this are drawn once, into a texture


def map_axes(rect: Rect) -> Axes:
    return Axes(rect, -EDGE, EDGE, -EDGE, EDGE)


def dot_radius(rect: Rect, count: int) -> float:
    return max(1.5, min(8.5, 2.2 + rect.w / 140) * min(1, (300 / max(1, count)) ** 0.3))


def report_markers(
    theme: Theme, places: NDArray[Any], positive: NDArray[Any], held: NDArray[Any], radius: Any
) -> bytes:
    """Blue circles and orange diamonds; held-out ones are hollow."""
    color = np.where(positive[:, None], theme.orange_dot, theme.blue_dot)
    hollow = held[:, None]
    fill = np.where(hollow, faded(theme.dot_edge, 0.35), color)
    edge = np.where(hollow, color, theme.dot_edge)
    border = np.where(held, 0.3, 0.2 if np.max(radius, initial=0) > 3 else 0.0) * radius
    return meshes.markers(places, radius, positive, fill, edge, border)


def draw_gold_ring(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.dot(x, y, radius + 1.2, CLEAR, canvas.theme.dot_edge, 5.4)
    canvas.dot(x, y, radius, CLEAR, canvas.theme.gold, 3)


def draw_tag(
    canvas: Canvas, text: str, x: float, y: float, inside: Rect, style: Style = TICK
) -> Rect:
    """A few words on a plate, readable over anything."""
    text = shortened(text, style, inside.w - 16)
    rect = Rect.around(x, y, text_width(text, style) + 16, style.size * 1.7).kept_inside(inside)
    canvas.box(rect, faded(canvas.theme.panel, 0.92), 7)
    canvas.text(text, rect.cx, rect.cy, style, align=CENTRE)
    return rect


def draw_legend(canvas: Canvas, rect: Rect, schema: Schema, held: bool) -> None:
    """Right-aligned. The hollow dot is the first to go where room is short."""
    theme, x = canvas.theme, rect.right
    names = [shortened(name, BODY, max(50, rect.w / 2 - 40)) for name in schema.task.classes]
    room = rect.w - sum(text_width(name, BODY) + 40 for name in names)
    if room < -16:
        return
    if held and room > 110:
        x -= canvas.text("held out", x, rect.cy, BODY, theme.muted, RIGHT) + 14
        canvas.dot(x, rect.cy, 7, CLEAR, theme.muted, 2)
        x -= 26
    for name, color, positive in zip(
        names, (theme.orange_dot, theme.blue_dot), (True, False), strict=True
    ):
        x -= canvas.text(name, x, rect.cy, BODY, theme.muted, RIGHT) + 14
        canvas.dot(x, rect.cy, 7, color, diamond=positive)
        x -= 26


@lru_cache(maxsize=16)
def _graticule(rect: Rect, schema: Schema) -> tuple[list[tuple[float, str]], ...]:
    (left, bottom), (right, top) = schema.from_map([(-EDGE, -EDGE), (EDGE, EDGE)]).tolist()
    axes, most = Axes(rect, left, right, bottom, top), 3
    if rect.w > 230:
        most = 7 if rect.w > 400 else 6
    across = [(axes.x(value), label) for value, label in ticks(left, right, most)]
    up = [(axes.y(value), label) for value, label in ticks(bottom, top, most)]
    return (
        [
            (x, text)
            for x, text in across
            if abs(x - rect.cx) < (rect.w - text_width(text, TICK)) / 2 - 8
        ],
        [(y, text) for y, text in up if rect.y + 40 < y < rect.bottom - 38],
    )


def draw_grid(canvas: Canvas, rect: Rect) -> None:
    """For a map with no forecast on it yet."""
    for line in range(-4, 5):
        x, y = map_axes(rect).place(line, line)
        for hair in (rect._replace(x=x, w=1.3), rect._replace(y=y, h=1.3)):
            canvas.veil(hair, faded(canvas.theme.text, 0.07))
    canvas.frame_ring(rect, canvas.theme.line, MAP_RADIUS, 1.5)


def draw_graticule(canvas: Canvas, rect: Rect, schema: Schema) -> None:
    """Grid lines, ticks and axis names, in the data's own units."""
    ink, hair = faded(canvas.theme.text, 0.92), max(1, 1 / canvas.frame.scale)
    faint, (across, up) = faded(ink, 0.08), _graticule(rect, schema)
    for x, label in across:
        canvas.veil(Rect(x, rect.y, hair, rect.h), faint)
        canvas.text(label, x, rect.bottom - 16, TICK, ink, CENTRE)
    for y, label in up:
        canvas.veil(Rect(rect.x, y, rect.w, hair), faint)
        canvas.text(label, rect.x + 10, y, TICK, ink)
    canvas.text(schema.names[1], rect.x + 10, rect.y + 18, TICK, ink, room=rect.w / 2)
    canvas.text(schema.names[0], rect.right - 10, rect.bottom - 40, TICK, ink, RIGHT, rect.w / 2)


class DataMap:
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
            probe = self._probe.get(features, lambda: Stages(map_grid(8), features))
            if not self._shutter.allows(np.tanh(probe.send(net).log_odds / 2), canvas):
                return
            self._checked = (key, part)
        self.field.load(canvas.gpu, key, net, features, part)

    def draw_reports(
        self, canvas: Canvas, rect: Rect, reports: Dataset, sizes: NDArray[Any] | None = None
    ) -> None:
        """`sizes` scales each dot, for reports that are still arriving."""
        radius = dot_radius(rect, len(reports))

        def markers(every: int, scale: Any = 1.0, first: int = 0) -> bytes:
            rows = slice(first, None, every)
            # One that lies off the map is pinned to its edge, so that none goes unseen.
            places = map_axes(rect).places(reports.points[rows].clip(-EDGE, EDGE))
            radii = np.full(len(places), radius) * scale
            keep = radii > 0.3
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
