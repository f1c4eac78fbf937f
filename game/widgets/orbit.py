"""A view of a 3D scene that turns by drag, keys, wheel and pinch."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyglm import glm

from game.engine.geometry import Point, Rect, clamp
from game.engine.node import ARROWS, Node

_DISTANCE = 6.0
_SCENE_WIDTH, _FLOOR_HEIGHT, _HEIGHT_PER_TALLNESS = 3.0, 1.95, 1.5  # on screen, in scene units
_MOST_STRETCH = 1.35  # sideways, so that a wide panel is put to use
_TILT_RANGE, _ZOOM_RANGE, _ZOOM_STEP, _MOST_STEPS = (0.08, 1.45), (0.6, 2.5), 1.1, 10
_DRAG_PER_YAW, _DRAG_PER_TILT, _YAW_STEP, _TILT_STEP = 140, 180, 0.12, 0.08


class Camera(NamedTuple):
    """Looks at the origin, with z up. A scene fills the cube from −1 to 1."""

    yaw: float = 1.27
    tilt: float = 0.76
    zoom: float = 1.0
    stretch: float = _MOST_STRETCH

    @property
    def eye(self) -> tuple[float, float, float]:
        flat = _DISTANCE * math.cos(self.tilt)
        up = _DISTANCE * math.sin(self.tilt)
        return flat * math.sin(self.yaw), -flat * math.cos(self.yaw), up

    def matrix(self, rect: Rect, tall: float) -> NDArray[np.float32]:
        """Maps the scene to the screen, before the division by w. `tall` is its half height."""
        return _matrix(self, rect, tall)

    def project(self, points: ArrayLike, rect: Rect, tall: float = 1.0) -> NDArray[np.float64]:
        """Returns x and y on the screen, and the distance from the eye."""
        matrix = self.matrix(rect, tall)
        seen = np.asarray(points) @ matrix[:, :3].T + matrix[:, 3]
        seen[..., :2] /= seen[..., 3:]
        return seen[..., [0, 1, 3]]


def fitting_tallness(rect: Rect) -> float:
    """Returns the half height at which a scene just fills `rect`."""
    return (rect.h / max(1, rect.w) * _SCENE_WIDTH - _FLOOR_HEIGHT) / _HEIGHT_PER_TALLNESS


@lru_cache(maxsize=8)
def _matrix(camera: Camera, rect: Rect, tall: float) -> NDArray[np.float32]:
    view = glm.lookAt(glm.vec3(*camera.eye), glm.vec3(0), glm.vec3(0, 0, 1))
    lens = glm.perspective(2 * math.atan(1 / _DISTANCE), 1, 1, 2 * _DISTANCE)
    height = _FLOOR_HEIGHT + _HEIGHT_PER_TALLNESS * tall
    size = camera.zoom * min(rect.w / _SCENE_WIDTH, rect.h / height)
    wide = clamp(rect.w / _SCENE_WIDTH * camera.zoom / size, 1, camera.stretch)
    scale = glm.scale(glm.vec3(size * wide, -size, 1))
    screen = glm.translate(glm.vec3(rect.cx, rect.cy, 0)) * scale
    return np.array(screen * lens * view, np.float32)


class Orbit(Node):
    """A node with a camera that the user turns and zooms. A subclass draws the scene."""

    focusable = keeps_swipes = True
    cursor = "move"
    camera = Camera()
    _last: Point = (0, 0)

    def clicked(self, at: Point) -> None: ...

    def turn(self, dx: float, dy: float) -> None:
        yaw, tilt = (self.camera.yaw - dx) % math.tau, clamp(self.camera.tilt + dy, *_TILT_RANGE)
        self.camera = self.camera._replace(yaw=yaw, tilt=tilt)

    def press(self, at: Point) -> bool:
        self._last = at
        return True

    def drag(self, at: Point) -> None:
        if self.router.dragged:
            dx, dy = at[0] - self._last[0], at[1] - self._last[1]
            self.turn(dx / _DRAG_PER_YAW, dy / _DRAG_PER_TILT)
        self._last = at

    def release(self, at: Point) -> None:
        if not self.router.dragged:
            self.clicked(at)

    def pinch(self, factor: float) -> bool:
        self.camera = self.camera._replace(zoom=clamp(self.camera.zoom * factor, *_ZOOM_RANGE))
        return True

    def wheel(self, steps: float) -> bool:
        return self.pinch(_ZOOM_STEP ** clamp(steps, -_MOST_STEPS, _MOST_STEPS))

    def key(self, chord: str) -> bool:
        if chord in ARROWS:
            self.turn(_YAW_STEP * ARROWS[chord][0], _TILT_STEP * ARROWS[chord][1])
            return True
        if chord in ("+", "=", "-"):
            return self.wheel(-1 if chord == "-" else 1)
        return False
