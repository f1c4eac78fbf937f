"""What nodes draw on: one frame's draw list, in units that are pixels at 1080p."""

import math
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import moderngl

from game.engine import fonts
from game.engine.geometry import Grow, Point, Rect
from game.engine.gpu import Sheet, Size, Uniforms
from game.engine.renderer import Batch, Renderer
from game.engine.theme import BODY, CLEAR, PANEL_RADIUS, RADIUS, Color, Style, Theme, faded

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_SHAPE, _FLAT = struct.Struct("16f").pack, struct.Struct("8f").pack


class Written(NamedTuple):
    """A piece of text as it landed, for whoever wants to read the screen."""

    text: str
    rect: Rect
    size: float
    clip: Rect
    cut: bool
    layer: int


@dataclass
class Frame:
    renderer: Renderer
    theme: Theme
    scale: float  # pixels per unit
    time: float
    dt: float
    effort: float = 1.0  # how much detail moving pictures can afford; 1 suits software GL
    still: bool = False  # a photograph: nothing is half-eased or coarse
    hurried: bool = False  # …unless it is a snapshot, which must not hold up a frame
    calm: bool = False  # reduced motion
    moving: bool = False  # something wants another frame
    written: list[Written] | None = None


class Canvas:
    def __init__(self, frame: Frame, bounds: Rect) -> None:
        self.frame, self.theme, self.gpu = frame, frame.theme, frame.renderer.gpu
        self.bounds = self.clip = bounds
        self.background = frame.theme.ground  # what the screen is cleared to
        self.opacity = 1.0
        self.depth = 0  # how many overlays lie below what is being drawn
        self.batches: list[Batch] = []
        self._growing: Batch | None = None
        self._glyphs: list[bytes] = []

    def again(self) -> None:
        """Ask for another frame."""
        self.frame.moving = True

    def pixels(self, rect: Rect) -> Size:
        x, y, right, bottom = self._pixel_edges(rect)
        return max(1, right - x), max(1, bottom - y)

    def _pixel_edges(self, rect: Rect) -> tuple[int, int, int, int]:
        s = self.frame.scale
        x, y, w, h = rect
        return round(x * s), round(y * s), round((x + w) * s), round((y + h) * s)

    def add(self, kind: str, data: bytes, uniforms: Uniforms | None = None) -> None:
        """Packed shapes or strokes, from `meshes`."""
        last = self._growing
        if last and last.kind == kind and last.clip is self.clip and not uniforms:
            last.parts.append(data)
        else:
            self._push(Batch(kind, self.clip, [data], uniforms))

    def _push(self, batch: Batch) -> None:
        self.batches.append(batch)
        self._growing = batch

    def strip(self, shader: str, vertices: int, uniforms: Uniforms) -> None:
        self._push(Batch(shader, self.clip, [], uniforms, shader, vertices))

    def layer(self) -> None:
        """Text is drawn last, in one batch. After this call, new shapes cover earlier text."""
        if self._glyphs:
            self._push(Batch("glyph", self.clip, self._glyphs))
            self._glyphs = []
        self._growing = None

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer = self.clip
        self.layer()
        self.clip = outer.overlap(rect)
        yield
        self.layer()
        self.clip = outer

    @contextmanager
    def fading(self, opacity: float) -> Iterator[None]:
        outer = self.opacity
        self.opacity *= opacity
        yield
        self.opacity = outer

    def box(
        self,
        rect: Rect,
        fill: Color,
        radius: float = RADIUS,
        edge: Color = CLEAR,
        border: float = 0,
    ) -> None:
        self.add("shape", _box(rect, fill, radius, edge, border, self.opacity))

    def outline(self, rect: Rect, color: Color, radius: float = RADIUS, width: float = 2) -> None:
        self.box(rect, CLEAR, radius, color, width)

    def frame_ring(self, rect: Rect, color: Color, radius: float, width: float) -> None:
        """An outline that may be as large as a panel. Its inside costs nothing."""
        edge, outer = min(radius + width, rect.w / 2, rect.h / 2), self.clip
        whole = rect.inset(-2)
        top, middle, bottom = whole.rows(edge, Grow(), edge)
        left, _, right = middle.columns(edge, Grow(), edge)
        for part in (top, left, right, bottom):
            self.clip = outer.overlap(part)
            self.outline(rect, color, radius, width)
        self.clip = outer

    def card(self, rect: Rect, color: Color, radius: float = PANEL_RADIUS) -> None:
        """A large opaque box. Only its corners pay for the distance-field shader."""
        if self.opacity < 1:
            self.box(rect, color, radius)
            return
        corners, flats = _card(self._pixel_edges(rect), color, radius, self.frame.scale)
        self.add("shape", corners)
        self.add("flat", flats)

    def veil(self, rect: Rect, color: Color) -> None:
        """A large see-through fill, as cheap as one can be."""
        x, y, right, bottom = self._pixel_edges(rect)
        tint = (*(channel * color[3] for channel in color[:3]), color[3])
        self.add("veil", _FLAT(x, y, max(0, right - x), max(0, bottom - y), *tint))

    def dot(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Color,
        edge: Color = CLEAR,
        border: float = 0,
        diamond: bool = False,
    ) -> None:
        if self.opacity < 1:
            fill, edge = faded(fill, self.opacity), faded(edge, self.opacity)
        half, turn = (0.92 * radius, (0.70710678,) * 2) if diamond else (radius, (1.0, 0.0))
        corner = 0.16 * radius if diamond else radius
        self.add("shape", _SHAPE(x, y, half, half, *turn, corner, border, *fill, *edge))

    def line(self, *points: Point, color: Color, width: float = 2) -> None:
        self.add("shape", _line(points, color, width, self.opacity))

    def picture(
        self,
        shader: str,
        rect: Rect,
        uniforms: Uniforms,
        radius: float = 0,
        placing: str = "picture",
    ) -> None:
        x, y, right, bottom = self._pixel_edges(rect)
        place = {"area": (x, y, right - x, bottom - y), "rounding": radius * self.frame.scale}
        uniforms = {**place, "opacity": self.opacity, **uniforms}
        self._push(Batch(shader, self.clip, [], uniforms, placing))

    def image(self, texture: moderngl.Texture, rect: Rect, radius: float = 0) -> None:
        is_plain = not radius and self.opacity == 1
        self.picture("copy" if is_plain else "image", rect, {"image": texture}, radius)

    def cached(
        self, sheet: Sheet, rect: Rect, key: object, draw: Callable[[Canvas], None], fine: int = 1
    ) -> None:
        self.fill(sheet, rect, key, draw, fine)
        self.image(sheet.texture, rect)

    def fill(
        self, sheet: Sheet, rect: Rect, key: object, draw: Callable[[Canvas], None], fine: int = 1
    ) -> None:
        """Draws into a texture, calling `draw` only when `key` or the place has changed.

        With `fine` at 2, four samples make each pixel.
        """
        key = (key, rect, self.frame.scale, self.theme)
        inner = Canvas(replace(self.frame, scale=self.frame.scale * fine), rect)
        size = inner.pixels(rect)
        target = sheet.target(self.gpu, size)
        if sheet.holds != key:
            draw(inner)
            self.gpu.later(partial(inner.render, target, size, CLEAR))
            sheet.holds = key
            sheet.texture.filter = (moderngl.NEAREST if fine == 1 else moderngl.LINEAR,) * 2

    def text(
        self,
        text: str,
        x: float,
        y: float,
        style: Style = BODY,
        color: Color | None = None,
        align: float = LEFT,
        room: float = math.inf,
    ) -> float:
        """One line, its capitals centred on y. Returns its width."""
        width, cut = fonts.text_width(text, style), False
        if width > room + 0.5:
            text, cut = fonts.shortened(text, style, room), True
            width = fonts.text_width(text, style)
        color = color or self.theme.text
        if self.opacity < 1:
            color = faded(color, self.opacity)
        x -= align * width
        scale, (font, size) = self.frame.scale, style
        baseline = round((y + size * fonts.CAP_HEIGHT / 2) * scale)
        self._glyphs.append(
            self.gpu.atlas.quads(text, font, size * scale, x * scale, baseline, color)
        )
        if self.frame.written is not None and text:
            place = Rect(x, y - size * 0.45, width, size * 0.9)
            self.frame.written.append(Written(text, place, size, self.clip, cut, self.depth))
        return width

    def label(
        self,
        text: str,
        rect: Rect,
        style: Style = BODY,
        color: Color | None = None,
        align: float = LEFT,
    ) -> float:
        x, y, w, h = rect
        return self.text(text, x + align * w, y + h / 2, style, color, align, w)

    def paragraph(
        self,
        text: str,
        rect: Rect,
        style: Style = BODY,
        color: Color | None = None,
        align: float = LEFT,
        middle: bool = False,
    ) -> float:
        """Wrapped text, from the top of `rect` or around its middle. Returns its height."""
        lines, step = fonts.wrapped(text, style, rect.w), fonts.line_height(style)
        top = rect.cy - len(lines) * step / 2 if middle else rect.y
        for index, line in enumerate(lines):
            self.text(
                line, rect.x + align * rect.w, top + (index + 0.5) * step, style, color, align
            )
        return len(lines) * step

    def render(self, target: moderngl.Framebuffer, size: Size, background: Color | None) -> None:
        self.layer()
        frame = self.frame
        view = (*self._pixel_edges(self.bounds)[:2], frame.scale)
        # Time is folded here, in float64: a shader's float32 clock stutters within days.
        frame.renderer.play(self.batches, target, size, view, background, frame.time * 0.8 % 1)


@lru_cache(maxsize=2048)
def _box(
    rect: Rect, fill: Color, radius: float, edge: Color, border: float, opacity: float
) -> bytes:
    w, h = rect.w / 2, rect.h / 2
    colors = (*faded(fill, opacity), *faded(edge, opacity))
    return _SHAPE(rect.x + w, rect.y + h, w, h, 1, 0, min(radius, w, h), border, *colors)


@lru_cache(maxsize=1024)
def _line(points: tuple[Point, ...], color: Color, width: float, opacity: float) -> bytes:
    parts, r = [], width / 2
    for (x0, y0), (x1, y1) in pairwise(points):
        length = math.hypot(x1 - x0, y1 - y0)
        axis = ((x1 - x0) / length, (y1 - y0) / length) if length else (1, 0)
        shape = ((x0 + x1) / 2, (y0 + y1) / 2, length / 2 + r, r, *axis, r, 0)
        parts.append(_SHAPE(*shape, *faded(color, opacity), *CLEAR))
    return b"".join(parts)


@lru_cache(maxsize=128)
def _card(
    edges: tuple[int, int, int, int], color: Color, radius: float, scale: float
) -> tuple[bytes, bytes]:
    x, y, right, bottom = edges
    w, h = right - x, bottom - y
    r = min(round(radius * scale), w // 2, h // 2)
    corners = [
        _SHAPE(cx / scale, cy / scale, r / scale, r / scale, 1, 0, r / scale, 0, *color, *CLEAR)
        for cx in (x + r, right - r)
        for cy in (y + r, bottom - r)
    ]
    flats = ((x, y + r, w, h - 2 * r), (x + r, y, w - 2 * r, r), (x + r, bottom - r, w - 2 * r, r))
    return b"".join(corners), b"".join(_FLAT(*flat, *color) for flat in flats)
