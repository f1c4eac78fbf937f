"""The loss landscape in 3D."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import Point
from game.engine.gpu import Sheet
from game.engine.motion import Memo, Rest
from game.engine.theme import CLEAR, TICK, WHITE, Color, faded
from game.experiment.inference import distances_along
from game.experiment.survey import SIDE
from game.views.relief import Relief
from game.widgets.orbit import Orbit

Array = NDArray[Any]
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], float)
_SIGHT_STEPS = np.linspace(0.02, 0.4, 10)[:, None, None]


class TerrainView(Orbit):
    def __init__(
        self, node_id: str, relief: Relief, pick: Callable[[Array], object] | None = None
    ) -> None:
        self.id, self.relief, self._pick = node_id, relief, pick
        self.dots: Sequence[tuple[int, Color]] = ()  # a number and colour for each run of a race
        self.marked: Array | None = None
        self.labelled = True
        self._sheet, self._rest = Sheet(), Rest()
        self._trails: Memo[bytes] = Memo()

    @property
    def _tall(self) -> float:
        return min(0.75, max(0.55, (self.rect.h / max(1, self.rect.w) * 3.0 - 1.95) / 1.5))

    def _scene(self, shares: Array, heights: Any) -> Array:
        points = np.empty((*shares.shape[:-1], 3))
        points[..., :2], points[..., 2] = 2 * shares - 1, self._tall * (2 * heights - 1)
        return points

    def project(self, shares: Array, heights: Any) -> Array:
        return self.camera.project(self._scene(shares, heights), self.rect, self._tall)

    def draw(self, canvas: Canvas) -> None:
        key = (self.relief.version, self.camera)
        with canvas.clipped(self.rect):
            self._draw_floor(canvas)
            if self._rest.reached(key, canvas) or not canvas.gpu.is_software:
                fine = 2 if canvas.frame.still or math.prod(canvas.pixels(self.rect)) < 2e6 else 1
                canvas.cached(
                    self._sheet, self.rect, key, lambda c: self._draw_surface(c, 129), fine
                )
            else:
                self._draw_surface(canvas, 33 if self.rect.w * canvas.frame.scale < 700 else 49)
            trails = self._trails.get(
                (key, self.rect, canvas.theme), lambda: self._trail_strokes(canvas)
            )
            canvas.add("stroke", trails)
            self._draw_dots(canvas)

    def _draw_surface(self, canvas: Canvas, side: int) -> None:
        x, y, _ = self.camera.eye
        angle = self.camera.yaw - 0.9  # the sun stays over the viewer's left shoulder
        uniforms = {
            **self.relief.uniforms(canvas),
            "side": side,
            "order": (x < 0, y < 0, abs(x) > abs(y)),
            "camera": self.camera.matrix(self.rect, self._tall).T.tobytes(),
            "tall": self._tall,
            "sun": (0.66 * math.sin(angle), -0.66 * math.cos(angle), 0.75),
            "haze_color": canvas.theme.panel,
        }
        canvas.strip("terrain", (side - 1) * (2 * side + 2), uniforms)

    def _draw_floor(self, canvas: Canvas) -> None:
        theme, rect = canvas.theme, self.rect
        floor = self.project(_CORNERS, 0.0)
        canvas.line(*map(tuple, floor[:, :2].tolist()), color=theme.line, width=1.5)
        if not self.labelled or rect.h < 170:
            return
        x, y, _ = self.camera.eye
        sides = np.array([(0.5, 0.5 + math.copysign(0.62, y)), (0.5 + math.copysign(0.62, x), 0.5)])
        for name, (at_x, at_y, _) in zip(
            self.relief.axis_names(), self.project(sides, 0.0).tolist(), strict=True
        ):
            if rect.inset(20, 10).contains((at_x, at_y)):
                canvas.text(name, at_x, at_y, TICK, theme.muted, CENTRE)
        levels = self.relief.loss_ticks(0.16)
        heights = np.array([*(height for height, _ in levels), 1.0])
        corner = np.tile(_CORNERS[floor[:4, 0].argmin()], (len(heights), 1))
        *marks, top = self.project(corner, heights)[:, :2].tolist()
        canvas.line(
            tuple(floor[floor[:4, 0].argmin(), :2].tolist()),
            tuple(top),
            color=theme.line,
            width=1.5,
        )
        free = math.inf
        for (at_x, at_y), label in zip(
            [*marks, (top[0], top[1] - 20)], [*(text for _, text in levels), "loss"], strict=True
        ):
            if at_y < free and rect.inset(0, 10).contains((at_x, at_y)):
                canvas.text(
                    label, max(at_x - 6, rect.x + 10 * len(label)), at_y, TICK, theme.muted, RIGHT
                )
                free = at_y - 18

    def _trail_strokes(self, canvas: Canvas) -> bytes:
        """Draped on the ground, and faint where a hill stands in the way."""
        relief, theme, parts = self.relief, canvas.theme, []
        if len(relief.trails) > len(theme.series):  # a crowd: thin lines, all at once
            places = self.project(relief.trails, relief.ground_at(relief.trails))[:, ::4, :2]
            return meshes.strokes(places, 1.5, faded(theme.text, 0.6))
        for index, trail in enumerate(relief.trails):
            heights = relief.ground_at(trail)
            points = self._scene(trail, heights)
            sight = points + (self.camera.eye - points) * _SIGHT_STEPS
            ground = self._tall * (2 * relief.ground_at((sight[..., :2] + 1) / 2) - 1)
            hidden = (
                (ground > sight[..., 2] + 0.02) & (np.abs(sight[..., :2]).max(axis=-1) < 1)
            ).any(axis=0)
            places = self.project(trail, heights)[:, :2]
            color = self.dots[index][1] if self.dots else theme.violet
            cuts = [0, *(np.flatnonzero(np.diff(hidden)) + 1).tolist(), len(trail)]
            for start, stop in pairwise(cuts):
                piece = without_repeats(places[start : stop + 1])
                casing, core = (
                    faded(theme.dot_edge, 0 if hidden[start] else 0.8),
                    faded(color, 0.3 if hidden[start] else 1),
                )
                parts.append(meshes.strokes([piece, piece], (6, 3), (casing, core)))
        return b"".join(parts)

    def _draw_dots(self, canvas: Canvas) -> None:
        relief, theme = self.relief, canvas.theme
        rings = [relief.lowest] if self.marked is None else [relief.lowest, self.marked]
        now, count = relief.trails[:, -1], len(relief.trails)
        grounded = np.vstack([now, *rings])
        heights = np.concatenate([relief.dot_heights, relief.ground_at(grounded)])
        places = self.project(np.vstack([now, grounded]), heights)[:, :2].tolist()
        for (x, y), color in zip(places[2 * count :], (WHITE, theme.teal), strict=False):
            canvas.dot(x, y, 8, CLEAR, color, 2.2)
        for (x, y), shadow, color in zip(
            places,
            places[count:],
            [color for _, color in self.dots] or [theme.primary],
            strict=False,
        ):
            canvas.line((x, y), tuple(shadow), color=faded(color, 0.7), width=1.5)
            canvas.dot(x, y, 11 if self.dots else 9.5, color, theme.low, 2)
        for index, ((number, _), (x, y)) in enumerate(zip(self.dots, places, strict=False)):
            if all(math.dist((x, y), later) > 23 for later in places[index + 1 : count]):
                canvas.text(str(number), x, y, TICK, theme.panel, CENTRE)

    def clicked(self, at: Point) -> None:
        line = np.linspace(0, 1, SIDE)
        shares = np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
        seen = self.project(shares, self.relief.heights.ravel())
        gaps = np.hypot(seen[:, 0] - at[0], seen[:, 1] - at[1])
        if self._pick and gaps.min() < 20:
            near = np.flatnonzero(gaps <= gaps.min() + 2)
            self._pick(shares[near[seen[near, 2].argmin()]])


def without_repeats(places: Array) -> Array:
    """A line needs a direction at each point, and points that coincide give none."""
    keep = np.diff(distances_along(places) // 3, prepend=-1) > 0
    keep[-1] |= keep.sum() < 2
    return places[keep]
