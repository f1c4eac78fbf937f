"""Icons, drawn as lines on a square from −1 to 1."""

import math

from game.engine.canvas import Canvas
from game.engine.geometry import Point
from game.engine.theme import Color

type Path = tuple[Point, ...]
_ARC_STEPS, _SIZE, _SIZE_PER_LINE = 10, 10, 5


def _arc(x: float, y: float, radius: float, start: float, end: float) -> Path:
    angles = (math.radians(start + (end - start) * n / _ARC_STEPS) for n in range(_ARC_STEPS + 1))
    return tuple((x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles)


def _mirrored(paths: tuple[Path, ...]) -> tuple[Path, ...]:
    return tuple(tuple((-x, y) for x, y in path) for path in paths)


def _corners(tip: float, end: float, middle: float) -> tuple[Path, ...]:
    signs = ((1, 1), (1, -1), (-1, 1), (-1, -1))
    return tuple(
        ((sx * end, sy * middle), (sx * tip, sy * tip), (sx * middle, sy * end)) for sx, sy in signs
    )


_UNDO = (
    ((-0.4, -0.85), (-0.9, -0.35), (-0.4, 0.15)),
    ((-0.9, -0.35), *_arc(0.3, 0.22, 0.57, -90, 90), (-0.3, 0.79)),
)
_LEFT: tuple[Path, ...] = (((0.3, -0.65), (-0.35, 0), (0.3, 0.65)),)
# fmt: off
ICONS: dict[str, tuple[Path, ...]] = {
    "down": (((-0.6, -0.3), (0, 0.3), (0.6, -0.3)),),
    "left": _LEFT,
    "right": _mirrored(_LEFT),
    "close": (((-0.65, -0.65), (0.65, 0.65)), ((-0.65, 0.65), (0.65, -0.65))),
    "check": (((-0.7, 0), (-0.2, 0.5), (0.75, -0.55)),),
    "plus": (((-0.7, 0), (0.7, 0)), ((0, -0.7), (0, 0.7))),
    "minus": (((-0.7, 0), (0.7, 0)),),
    "enlarge": _corners(0.85, 0.85, 0.35),
    "shrink": _corners(0.35, 0.9, 0.35),
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "recent": (_arc(0, 0, 0.9, 0, 180), _arc(0, 0, 0.9, 180, 360),
               ((0, -0.5), (0, 0), (0.4, 0.25))),
    "play": (((-0.5, -0.7), (0.7, 0), (-0.5, 0.7), (-0.5, -0.7)),),
    "pause": (((-0.4, -0.7), (-0.4, 0.7)), ((0.4, -0.7), (0.4, 0.7))),
    "fast": (((-0.8, -0.65), (-0.1, 0), (-0.8, 0.65)), ((0.1, -0.65), (0.8, 0), (0.1, 0.65))),
    "menu": tuple(((-0.85, y), (0.85, y)) for y in (-0.65, 0, 0.65)),
    "bars": tuple(((-0.8, y), (x, y)) for x, y in ((-0.2, -0.65), (0.35, 0), (0.85, 0.65))),
    "panels": (((-0.9, -0.7), (0.9, -0.7), (0.9, 0.7), (-0.9, 0.7), (-0.9, -0.7)),
               ((0, -0.7), (0, 0.7))),
    "home": (((-0.9, -0.05), (0, -0.9), (0.9, -0.05)),
             ((-0.62, -0.25), (-0.62, 0.8), (0.62, 0.8), (0.62, -0.25))),
    "camera": (((-1, -0.5), (-0.5, -0.5), (-0.3, -0.82), (0.3, -0.82), (0.5, -0.5), (1, -0.5),
                (1, 0.8), (-1, 0.8), (-1, -0.5)), _arc(0, 0.1, 0.36, 0, 360)),
}
# fmt: on


def draw_icon(
    canvas: Canvas, name: str, x: float, y: float, color: Color, size: float = _SIZE
) -> None:
    for path in ICONS[name]:
        points = [(x + px * size, y + py * size) for px, py in path]
        canvas.line(*points, color=color, width=size / _SIZE_PER_LINE)
