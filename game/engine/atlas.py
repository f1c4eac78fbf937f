"""Glyphs, rasterised on demand into one texture."""

import struct
from functools import lru_cache

import moderngl
import numpy as np

from game.engine import fonts
from game.engine.theme import Color

_SIDE = 2048
_GLYPH = struct.Struct("2f")
_PLACED = struct.Struct("4f")
_COLOR = struct.Struct("4f")
type Glyph = tuple[int, int, bytes]  # offset from the pen; packed size and place in the texture


class Atlas:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.texture = ctx.texture((_SIDE, _SIDE), 1)
        self.texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
        self.quads = lru_cache(maxsize=2048)(self._quads)
        self._glyphs: dict[tuple[str, float, str, int], Glyph | None] = {}
        self._x = self._y = self._shelf = 0
        self.generation = 0

    def begin_frame(self) -> None:
        """Starts afresh between frames, so that nothing already placed is overwritten."""
        if self._y + self._shelf > _SIDE * 0.7:
            self._glyphs.clear()
            self.quads.cache_clear()
            self.generation += 1
            self._x = self._y = self._shelf = 0

    def _quads(
        self, text: str, font: str, size: float, x: float, baseline: int, color: Color
    ) -> bytes:
        """One quad for each visible character, in pixels."""
        phases = 1
        if size < 60:
            phases = 4 if size < 30 else 2
        tint, glyphs = _COLOR.pack(*color), self._glyphs
        parts: list[bytes] = []
        for character in text:
            pen, phase = divmod(int(x * phases + 0.5), phases)
            key = (font, size, character, phase)
            glyph = glyphs[key] if key in glyphs else self._rasterise(*key, phases)
            if glyph:
                parts += (_GLYPH.pack(pen + glyph[0], baseline + glyph[1]), glyph[2], tint)
            x += fonts.resolve(font, character)[2] * size
        return b"".join(parts)

    def _rasterise(
        self, font: str, size: float, character: str, phase: int, fine: int
    ) -> Glyph | None:
        """Drawn `fine` times too large and averaged down: even spacing, to a part of a pixel."""
        face, drawn, _ = fonts.resolve(font, character)
        raw, (width, height) = face.render_raw(drawn, size=size * fine)
        glyph = None
        if width and height and not drawn.isspace():
            bounds = face.get_rect(drawn, size=size * fine)
            (left, dx), (top, dy) = divmod(bounds.x + phase, fine), divmod(-bounds.y, fine)
            w, h = -(-(width + dx) // fine), -(-(height + dy) // fine)
            if self._x + w > _SIDE:
                self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
            if self._y + h <= _SIDE:
                large = np.zeros((h * fine, w * fine), np.uint16)
                ink = np.frombuffer(raw, np.uint8).reshape(height, width)
                large[dy : dy + height, dx : dx + width] = ink
                pixels = large.reshape(h, fine, w, fine).sum(axis=(1, 3)) // fine**2
                self.texture.write(pixels.astype(np.uint8), (self._x, self._y, w, h))
                glyph = (left, top, _PLACED.pack(w, h, self._x, self._y))
                self._x, self._shelf = self._x + w, max(self._shelf, h)
        self._glyphs[font, size, character, phase] = glyph
        return glyph
