"""Plays a draw list on the GPU."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import moderngl
import numpy as np

from game.engine import meshes
from game.engine.geometry import Rect
from game.engine.gpu import Gpu, Size, Uniforms
from game.engine.theme import Color

_LAYOUTS: dict[str, np.dtype[Any]] = {
    "flat": meshes.FLAT,
    "veil": meshes.FLAT,  # a flat that is blended
    "shape": meshes.SHAPE,
    "marker": meshes.MARKER,
    "stroke": meshes.STROKE,
    "glyph": meshes.GLYPH,
    "tile": meshes.TILE,
    "cloth": meshes.CLOTH,
    "plane": meshes.PLANE,
    "patch": meshes.PATCH,
    "stripes": meshes.PATCH,
    "plain_stripes": meshes.PATCH,
}
_SHADERS = {"veil": ("flat", "flat"), "plain_stripes": ("stripes", "plain_stripes")}
_STRIPS = ("stroke", "cloth")  # the others are instanced quads


class Batch(NamedTuple):
    kind: str  # a key of _LAYOUTS, or the name of a picture's fragment shader
    clip: Rect
    parts: list[bytes]
    uniforms: Uniforms | None = None
    placing: str = "picture"  # a picture's vertex shader
    vertices: int = 4


class Renderer:
    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self._streams = {kind: self._stream(kind, layout) for kind, layout in _LAYOUTS.items()}

    def _stream(self, kind: str, layout: np.dtype[Any]) -> tuple[Any, Any]:
        program = self.gpu.program(*_SHADERS.get(kind, (kind, kind)))
        sizes = {name: layout[name].itemsize // 4 for name in layout.names or ()}
        read = [name for name in sizes if program.get(name, None)]  # a driver drops the others
        formats = " ".join(f"{size}{'f' if name in read else 'x4'}" for name, size in sizes.items())
        buffer = self.gpu.ctx.buffer(reserve=1024, dynamic=True)
        content = (buffer, formats if kind in _STRIPS else f"{formats}/i", *read)
        return buffer, self.gpu.ctx.vertex_array(program, [content])

    def play(
        self,
        batches: Sequence[Batch],
        target: moderngl.Framebuffer,
        size: Size,
        view: tuple[float, float, float],
        background: Color | None,
        flow: float,
    ) -> None:
        """`view` is the origin in pixels and the pixels per unit."""
        gpu, (left, top, scale) = self.gpu, view
        gpu.catch_up()
        target.use()
        target.viewport = target.scissor = (0, 0, *size)
        if background:
            target.clear(*background)
        shared = {"view": (left, top, *size), "scale": scale}
        for kind in {batch.kind for batch in batches} & self._streams.keys():
            gpu.set(self._streams[kind][1].program, {**shared, "flow": flow})
        clip, blending = None, None
        for batch in batches:
            if batch.clip != clip:
                clip = batch.clip
                x, y = round(clip.x * scale - left), round(clip.y * scale - top)
                right, bottom = round(clip.right * scale - left), round(clip.bottom * scale - top)
                target.scissor = (x, size[1] - bottom, right - x, bottom - y)
            if blending != (batch.kind != "flat"):
                blending = batch.kind != "flat"
                gpu.blend(blending)
            if batch.kind not in _LAYOUTS:
                program = gpu.program(batch.placing, batch.kind)
                gpu.draw_strip(program, {**shared, **(batch.uniforms or {})}, batch.vertices)
            elif data := b"".join(batch.parts):
                self._draw(batch.kind, data, batch.uniforms)

    def _draw(self, kind: str, data: bytes, uniforms: Uniforms | None) -> None:
        buffer, array = self._streams[kind]
        if uniforms:
            self.gpu.set(array.program, uniforms)
        buffer.orphan(len(data))
        buffer.write(data)
        count = len(data) // _LAYOUTS[kind].itemsize
        if kind == "glyph":
            self.gpu.atlas.texture.use(0)
        if kind in _STRIPS:
            array.render(moderngl.TRIANGLE_STRIP, vertices=count)
        else:
            array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=count)
