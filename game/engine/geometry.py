"""Rectangles, and layout by minimum size plus grow weight. y points down."""

from functools import lru_cache
from typing import NamedTuple

type Point = tuple[float, float]


class Grow(NamedTuple):
    """A slot that takes `least`, plus a share of the spare room by `weight`."""

    weight: float = 1.0
    least: float = 0.0


GROW = Grow()


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def around(x: float, y: float, w: float, h: float | None = None) -> Rect:
        h = w if h is None else h
        return Rect(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.w and self.y <= point[1] < self.y + self.h

    def inset(self, dx: float, dy: float | None = None) -> Rect:
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, max(0, self.w - 2 * dx), max(0, self.h - 2 * dy))

    def trim(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Rect:
        w, h = max(0, self.w - left - right), max(0, self.h - top - bottom)
        return Rect(self.x + left, self.y + top, w, h)

    def moved(self, dx: float, dy: float) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def centred(self, w: float, h: float) -> Rect:
        return Rect.around(self.cx, self.cy, min(w, self.w), min(h, self.h))

    def square(self) -> Rect:
        return Rect.around(self.cx, self.cy, max(1, min(self.w, self.h)))

    def overlap(self, other: Rect) -> Rect:
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    def kept_inside(self, bounds: Rect) -> Rect:
        x = max(bounds.x, min(self.x, bounds.right - self.w))
        return Rect(x, max(bounds.y, min(self.y, bounds.bottom - self.h)), self.w, self.h)

    def columns(self, *sizes: float | Grow, gap: float = 0) -> tuple[Rect, ...]:
        return _split(self, sizes, gap, True)

    def rows(self, *sizes: float | Grow, gap: float = 0) -> tuple[Rect, ...]:
        return _split(self, sizes, gap, False)

    def grid(self, columns: int, rows: int, gap: float = 0) -> list[Rect]:
        lines = self.rows(*[GROW] * rows, gap=gap)
        return [cell for line in lines for cell in line.columns(*[GROW] * columns, gap=gap)]


NOWHERE = Rect(0, 0, 0, 0)


@lru_cache(maxsize=2048)
def _split(
    rect: Rect, sizes: tuple[float | Grow, ...], gap: float, across: bool
) -> tuple[Rect, ...]:
    slots = [size if isinstance(size, Grow) else Grow(0, size) for size in sizes]
    start, length = (rect.x, rect.w) if across else (rect.y, rect.h)
    room = max(0, length - gap * (len(slots) - 1))
    least, weight = sum(slot.least for slot in slots), sum(slot.weight for slot in slots)
    squeeze = min(1, room / least) if least else 1
    parts = []
    for slot in slots:
        size = slot.least * squeeze + (max(0, room - least) * slot.weight / weight if weight else 0)
        parts.append(
            Rect(start, rect.y, size, rect.h) if across else Rect(rect.x, start, rect.w, size)
        )
        start += size + gap
    return tuple(parts)


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


def smoothstep(t: float) -> float:
    t = clamp(t, 0, 1)
    return t * t * (3 - 2 * t)
