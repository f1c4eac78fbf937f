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


class Camera(NamedTuple):
    """Looks at the origin, with z up. A scene fills the cube from −1 to 1."""

    yaw: float = 1.27
    tilt: float = 0.76
    zoom: float = 1.0

    @property
    def eye(self) -> tuple[float, float, float]:
        flat = _DISTANCE * math.cos(self.tilt)
        return (
            flat * math.sin(self.yaw),
            -flat * math.cos(self.yaw),
            _DISTANCE * math.sin(self.tilt),
        )

    def matrix(self, rect: Rect, tall: float) -> NDArray[np.float32]:
        """To the screen's units, before the division by w. `tall` is the scene's half height."""
        return _matrix(self, rect, tall)

    def project(self, points: ArrayLike, rect: Rect, tall: float = 1.0) -> NDArray[np.float64]:
        """x and y on the screen, and the distance from the eye."""
        matrix = self.matrix(rect, tall)
        seen = np.asarray(points) @ matrix[:, :3].T + matrix[:, 3]
        seen[..., :2] /= seen[..., 3:]
        return seen[..., [0, 1, 3]]


@lru_cache(maxsize=8)
def _matrix(camera: Camera, rect: Rect, tall: float) -> NDArray[np.float32]:
    view = glm.lookAt(glm.vec3(*camera.eye), glm.vec3(0), glm.vec3(0, 0, 1))
    lens = glm.perspective(2 * math.atan(1 / _DISTANCE), 1, 1, 2 * _DISTANCE)
    size = camera.zoom * min(rect.w / 3.0, rect.h / (1.95 + 1.5 * tall))
    wide = clamp(rect.w / 3.0 * camera.zoom / size, 1, 1.35)  # a wide panel is put to use
    screen = glm.translate(glm.vec3(rect.cx, rect.cy, 0)) * glm.scale(
        glm.vec3(size * wide, -size, 1)
    )
    return np.array(screen * lens * view, np.float32)


class Orbit(Node):
    focusable = keeps_swipes = True
    cursor = "move"
    camera = Camera()
    _last: Point = (0, 0)

    def clicked(self, at: Point) -> None: ...

    def turn(self, dx: float, dy: float) -> None:
        yaw, tilt, zoom = self.camera
        self.camera = Camera((yaw - dx) % math.tau, clamp(tilt + dy, 0.08, 1.45), zoom)

    def press(self, at: Point) -> bool:
        self._last = at
        return True

    def drag(self, at: Point) -> None:
        if self.router.dragged:
            self.turn((at[0] - self._last[0]) / 140, (at[1] - self._last[1]) / 180)
        self._last = at

    def release(self, at: Point) -> None:
        if not self.router.dragged:
            self.clicked(at)

    def pinch(self, factor: float) -> bool:
        self.camera = self.camera._replace(zoom=clamp(self.camera.zoom * factor, 0.6, 2.5))
        return True

    def wheel(self, steps: float) -> bool:
        return self.pinch(1.1 ** clamp(steps, -10, 10))

    def key(self, chord: str) -> bool:
        if chord in ARROWS:
            self.turn(0.12 * ARROWS[chord][0], 0.08 * ARROWS[chord][1])
            return True
        return chord in ("+", "=", "-") and self.wheel(-1 if chord == "-" else 1)
