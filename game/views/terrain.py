"""The loss landscape in 3D."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Point, Rect, clamp
from game.engine.gpu import Sheet
from game.engine.motion import Memo, Rest
from game.engine.theme import CLEAR, SMALL_GAP, THIN_LINE, TICK, TICK_INSET, WHITE, Color, faded
from game.experiment.inference import distances_along
from game.experiment.survey import SIDE
from game.views import Array
from game.views.relief import Relief
from game.widgets.orbit import Orbit, fitting_tallness

_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], float)
_SIGHT_STEPS = np.linspace(0.02, 0.4, 10)[:, None, None, None]
_LOWEST_HILLS, _TALLEST_HILLS = 0.55, 0.75  # half the scene's height
_RESTING_SIDE, _MOVING_SIDE, _SMALL_MOVING_SIDE = 129, 49, 33  # vertices along an edge
_SMALL_VIEW_PIXELS, _MOST_SMOOTHED_PIXELS = 700, 2e6
_SUN_TURN, _SUN_OUT, _SUN_UP = 0.9, 0.66, 0.75
_LOWEST_WITH_LABELS, _NAME_REACH, _NAME_INSET = 170, 0.62, (20, 10)
_LEVEL_GAP, _LABEL_PITCH, _TITLE_RISE, _DIGIT_WIDTH = 0.16, 18, 20, 10
_TRAIL_WIDTHS, _CASING_OPACITY, _HIDDEN_OPACITY, _SIGHT_CLEARANCE = (6, 3), 0.8, 0.3, 0.02
_CROWD_STRIDE, _CROWD_OPACITY, _SHORTEST_SEGMENT = 4, 0.6, 3
_RING_RADIUS, _RING_LINE, _DOT, _NUMBERED_DOT, _STALK_OPACITY = 8, 2.2, 9.5, 11, 0.7
_PICK_REACH, _PLATE_MARGIN = 20, 3
_WAY_POINTS, _WAY_DASH, _HALFWAY_DOT = 41, 5, 13


class TerrainView(Orbit):
    """Draws a relief as hills, with each run's trail and present place on them."""

    def __init__(
        self, node_id: str, relief: Relief, pick: Callable[[Array], object] | None = None
    ) -> None:
        self.id, self.relief, self._pick = node_id, relief, pick
        self.dots: Sequence[tuple[int, Color]] = ()  # a number and colour for each run of a race
        self.marked: Array | None = None
        self.labelled, self.marks_halfway = True, False
        self.overshoot = 0.0  # the share of its height by which the empty sky is cropped
        self._sheet, self._rest = Sheet(), Rest()
        self._trails: Memo[bytes] = Memo()
        self._hidden: Memo[Array] = Memo()

    @property
    def _tall(self) -> float:
        return clamp(fitting_tallness(self.rect), _LOWEST_HILLS, _TALLEST_HILLS)

    @property
    def _stage(self) -> Rect:
        return self.rect.trim(top=-self.overshoot * self.rect.h)

    def _scene(self, shares: Array, heights: Any) -> Array:
        points = np.empty((*shares.shape[:-1], 3))
        points[..., :2], points[..., 2] = 2 * shares - 1, self._tall * (2 * heights - 1)
        return points

    def project(self, shares: Array, heights: Any) -> Array:
        return self.camera.project(self._scene(shares, heights), self._stage, self._tall)

    def draw(self, canvas: Canvas) -> None:
        key = (self.relief.version, self.camera)
        with canvas.clipped(self.rect):
            self._draw_floor(canvas)
            if self._rest.reached(key, canvas) or not canvas.gpu.is_software:
                small = math.prod(canvas.pixels(self.rect)) < _MOST_SMOOTHED_PIXELS
                fine = 2 if canvas.frame.still or small else 1
                canvas.cached(self._sheet, self.rect, key, self._draw_surface, fine)
            else:
                small = self.rect.w * canvas.frame.scale < _SMALL_VIEW_PIXELS
                self._draw_surface(canvas, _SMALL_MOVING_SIDE if small else _MOVING_SIDE)
            trails = self._trails.get(
                (key, self.rect, canvas.theme), lambda: self._trail_strokes(canvas)
            )
            canvas.add("stroke", trails)
            self._draw_scale(canvas)
            if self.marks_halfway:
                self._draw_halfway(canvas)
            self._draw_dots(canvas)

    def _draw_surface(self, canvas: Canvas, side: int = _RESTING_SIDE) -> None:
        x, y, _ = self.camera.eye
        angle = self.camera.yaw - _SUN_TURN  # the sun stays over the viewer's left shoulder
        uniforms = {
            **self.relief.uniforms(canvas),
            "side": side,
            "order": (x < 0, y < 0, abs(x) > abs(y)),
            "camera": self.camera.matrix(self._stage, self._tall).T.tobytes(),
            "tall": self._tall,
            "sun": (_SUN_OUT * math.sin(angle), -_SUN_OUT * math.cos(angle), _SUN_UP),
            "haze_color": canvas.theme.panel,
        }
        canvas.strip("terrain", (side - 1) * (2 * side + 2), uniforms)

    def _draw_floor(self, canvas: Canvas) -> None:
        theme, rect = canvas.theme, self.rect
        floor = self.project(_CORNERS, 0.0)
        canvas.line(*map(tuple, floor[:, :2].tolist()), color=theme.line, width=THIN_LINE)
        if not self.labelled or rect.h < _LOWEST_WITH_LABELS:
            return
        x, y, _ = self.camera.eye
        outward = np.array([(0, math.copysign(_NAME_REACH, y)), (math.copysign(_NAME_REACH, x), 0)])
        places = self.project(0.5 + outward, 0.0).tolist()
        for name, (at_x, at_y, _) in zip(self.relief.axis_names(), places, strict=True):
            if rect.inset(*_NAME_INSET).contains((at_x, at_y)):
                canvas.text(name, at_x, at_y, TICK, theme.muted, CENTRE)
        corner = _CORNERS[[floor[:-1, 0].argmin()] * 2]
        pole = self.project(corner, np.array([0.0, 1.0]))[:, :2].tolist()
        canvas.line(*map(tuple, pole), color=theme.line, width=THIN_LINE)

    def _draw_scale(self, canvas: Canvas) -> None:
        """It comes after the hills, since a high one may stand in front of it."""
        theme, rect = canvas.theme, self.rect
        if not self.labelled or rect.h < _LOWEST_WITH_LABELS:
            return
        floor, levels = self.project(_CORNERS, 0.0), self.relief.loss_ticks(_LEVEL_GAP)
        heights = np.array([*(height for height, _ in levels), 1.0])
        leftmost = floor[:-1, 0].argmin()
        corner = np.tile(_CORNERS[leftmost], (len(heights), 1))
        *marks, top = self.project(corner, heights)[:, :2].tolist()
        marks.append((top[0], top[1] - _TITLE_RISE))
        labels, free = [*(text for _, text in levels), "loss"], math.inf
        for (at_x, at_y), label in zip(marks, labels, strict=True):
            if at_y < free and rect.inset(0, TICK_INSET).contains((at_x, at_y)):
                right = max(at_x - SMALL_GAP, rect.x + _DIGIT_WIDTH * len(label))
                width = text_width(label, TICK)
                plate = Rect(right - width, at_y - _LABEL_PITCH / 2, width, _LABEL_PITCH)
                canvas.box(plate.inset(-_PLATE_MARGIN, 0), theme.panel, _PLATE_MARGIN)
                canvas.text(label, right, at_y, TICK, theme.muted, RIGHT)
                free = at_y - _LABEL_PITCH

    def _draw_halfway(self, canvas: Canvas) -> None:
        """Joins two nets by the straight way between them, and marks the net in its middle."""
        first, second = self.relief.trails[:, -1]
        shares = np.linspace(first, second, _WAY_POINTS)
        way = self.project(shares, self.relief.ground_at(shares))[:, :2]
        canvas.add("stroke", meshes.strokes(without_repeats(way), THIN_LINE, WHITE, _WAY_DASH))
        x, y = way[_WAY_POINTS // 2].tolist()
        canvas.dot(x, y, _HALFWAY_DOT, canvas.theme.text, canvas.theme.low, 2)
        canvas.text("½", x, y, TICK, canvas.theme.panel, CENTRE)

    def _trail_strokes(self, canvas: Canvas) -> bytes:
        """Drapes the trails on the ground, faint where a hill stands in the way."""
        trails, theme, parts = self.relief.trails, canvas.theme, []
        heights = self.relief.ground_at(trails)
        places = self.project(trails, heights)[..., :2]
        if len(trails) > len(theme.series):  # a crowd: thin lines, all at once
            color = faded(theme.text, _CROWD_OPACITY)
            return meshes.strokes(places[:, ::_CROWD_STRIDE], THIN_LINE, color)
        survey = (self.relief.survey, self.camera, self._tall, self.relief.is_settled)
        hidden = self._hidden.get(survey, lambda: self._is_hidden(self._scene(trails, heights)))
        colors = [color for _, color in self.dots] or [theme.violet] * len(trails)
        for line, is_hidden, color in zip(places, hidden, colors, strict=True):
            casings = (faded(theme.dot_edge, _CASING_OPACITY), CLEAR)
            looks = np.array([casings, (color, faded(color, _HIDDEN_OPACITY))])
            kept = _apart(line)
            inks = looks[:, is_hidden[kept].astype(int)]
            parts.append(meshes.strokes([line[kept]] * 2, _TRAIL_WIDTHS, inks))
        return b"".join(parts)

    def _is_hidden(self, points: Array) -> Array:
        sight = points + (self.camera.eye - points) * _SIGHT_STEPS
        ground = self._tall * (2 * self.relief.ground_at((sight[..., :2] + 1) / 2) - 1)
        over_square = np.abs(sight[..., :2]).max(axis=-1) < 1
        return ((ground > sight[..., 2] + _SIGHT_CLEARANCE) & over_square).any(axis=0)

    def _draw_dots(self, canvas: Canvas) -> None:
        relief, theme = self.relief, canvas.theme
        rings = [relief.lowest] if self.marked is None else [relief.lowest, self.marked]
        now, count = relief.trails[:, -1], len(relief.trails)
        grounded = np.vstack([now, *rings])
        heights = np.concatenate([relief.dot_heights, relief.ground_at(grounded)])
        places = self.project(np.vstack([now, grounded]), heights)[:, :2].tolist()
        for (x, y), color in zip(places[2 * count :], (WHITE, theme.teal), strict=False):
            canvas.dot(x, y, _RING_RADIUS, CLEAR, color, _RING_LINE)
        colors = [color for _, color in self.dots] or [theme.primary]
        for (x, y), shadow, color in zip(places, places[count:], colors, strict=False):
            canvas.line((x, y), tuple(shadow), color=faded(color, _STALK_OPACITY), width=THIN_LINE)
            canvas.dot(x, y, _NUMBERED_DOT if self.dots else _DOT, color, theme.low, 2)
        for index, ((number, _), (x, y)) in enumerate(zip(self.dots, places, strict=False)):
            on_top = places[index + 1 : count]
            if all(math.dist((x, y), other) > 2 * _NUMBERED_DOT + 1 for other in on_top):
                canvas.text(str(number), x, y, TICK, theme.panel, CENTRE)

    def clicked(self, at: Point) -> None:
        line = np.linspace(0, 1, SIDE)
        shares = np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
        seen = self.project(shares, self.relief.heights.ravel())
        gaps = np.hypot(seen[:, 0] - at[0], seen[:, 1] - at[1])
        if self._pick and gaps.min() < _PICK_REACH:
            near = np.flatnonzero(gaps <= gaps.min() + 2)
            self._pick(shares[near[seen[near, 2].argmin()]])


def _apart(places: Array) -> Array:
    """Which points to keep of those that nearly coincide: a line needs a direction at each."""
    keep = np.diff(distances_along(places) // _SHORTEST_SEGMENT, prepend=-1) > 0
    if keep.sum() < 2:
        keep[-1] = True
    return keep


def without_repeats(places: Array) -> Array:
    return places[_apart(places)]
