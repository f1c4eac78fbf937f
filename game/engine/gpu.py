"""The GL context: shader programs, and textures to draw into."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from game.engine.atlas import Atlas
from game.folders import SHADERS

Uniforms = Mapping[str, Any]
type Size = tuple[int, int]
_SOFTWARE = re.compile(r"llvmpipe|softpipe|swiftshader|software|basic render", re.IGNORECASE)
MESA_ADVICE = (
    "Update your graphics driver. On Debian or Ubuntu, Mesa's software driver is enough: "
    "sudo apt-get install libgl1 libegl1 libgl1-mesa-dri"
)


def shader_source(name: str) -> str:
    text = (SHADERS / name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda match: shader_source(f"include/{match[1]}"), text)


class Gpu:
    def __init__(self, ctx: moderngl.Context) -> None:
        ctx.gc_mode = "context_gc"
        self.ctx = ctx
        self.renderer = str(ctx.info["GL_RENDERER"])
        self.is_software = bool(_SOFTWARE.search(self.renderer))
        self.atlas = Atlas(ctx)
        self._programs: dict[tuple[str, str, str], moderngl.Program] = {}
        self._known: dict[moderngl.Program, dict[str, Any]] = {}  # uniforms as last set
        self._quads: dict[moderngl.Program, moderngl.VertexArray] = {}
        self._waiting: list[Callable[[], object]] = []

    def program(self, vertex: str, fragment: str, defines: str = "") -> moderngl.Program:
        key = (vertex, fragment, defines)
        if key not in self._programs:
            head = f"#version 330 core\n{defines}\n"
            self._programs[key] = self.ctx.program(
                vertex_shader=head + shader_source(f"{vertex}.vert"),
                fragment_shader=head + shader_source(f"{fragment}.frag"),
            )
        return self._programs[key]

    def set(self, program: moderngl.Program, uniforms: Uniforms) -> None:
        """A driver drops the uniforms that a program never reads, so missing ones are skipped."""
        unit, known = 0, self._known.setdefault(program, {})
        for name, value in uniforms.items():
            if not isinstance(value, moderngl.Texture):
                if known.get(name) == value:
                    continue
                known[name] = value
            member: Any = program.get(name, None)
            if member is None:
                continue
            if isinstance(value, moderngl.Texture):
                value.use(unit)
                member.value = unit
                unit += 1
            elif isinstance(value, bytes):
                member.write(value)
            elif isinstance(value, list):  # the unread end of an array is dropped too
                member.value = value[: member.array_length]
            else:
                member.value = value

    def draw_strip(self, program: moderngl.Program, uniforms: Uniforms, vertices: int = 4) -> None:
        """Vertices with no attributes: the shader places them by their number."""
        self.set(program, uniforms)
        if program not in self._quads:
            self._quads[program] = self.ctx.vertex_array(program, [])
        self._quads[program].render(moderngl.TRIANGLE_STRIP, vertices=vertices)

    def begin_frame(self) -> None:
        self.catch_up()  # what is waiting may use the atlas as it is now
        self.atlas.begin_frame()

    def later(self, fill: Callable[[], object]) -> None:
        """Puts off filling a texture, which has to wait while the last frame is being drawn."""
        self._waiting.append(fill)

    def catch_up(self) -> None:
        waiting, self._waiting = self._waiting, []
        for fill in waiting:
            fill()
            if self.is_software:  # or Mesa stops in mid-frame, wherever that texture is read
                self.ctx.finish()

    def blend(self, on: bool) -> None:
        """All colour is premultiplied."""
        self.ctx.enable_only(moderngl.BLEND if on else moderngl.NOTHING)
        self.ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA


class Sheet:
    """A texture that follows the size asked of it, and remembers what was last put in it."""

    def __init__(self, channels: int = 4, dtype: str = "f1") -> None:
        self._format = (channels, dtype)
        self._texture: moderngl.Texture | None = None
        self._target: moderngl.Framebuffer | None = None
        self.holds: object = None

    @property
    def texture(self) -> moderngl.Texture:
        assert self._texture is not None
        return self._texture

    def resize(self, gpu: Gpu, size: Size) -> None:
        if self._texture is None or self._texture.size != size:
            channels, dtype = self._format
            self._texture = gpu.ctx.texture(size, channels, dtype=dtype)
            self._texture.repeat_x = self._texture.repeat_y = False
            self._target, self.holds = None, None

    def target(self, gpu: Gpu, size: Size) -> moderngl.Framebuffer:
        self.resize(gpu, size)
        if self._target is None:
            self._target = gpu.ctx.framebuffer(self.texture)
        return self._target

    def upload(self, gpu: Gpu, values: NDArray[Any], holds: object = None) -> moderngl.Texture:
        self.resize(gpu, (values.shape[1], values.shape[0]))
        data = np.asarray(values, self._format[1].replace("f1", "u1")).tobytes()
        gpu.later(partial(self.texture.write, data))
        self.holds = holds
        return self.texture

    def pixels(self) -> NDArray[np.uint8]:
        """RGB, top row first."""
        assert self._target is not None
        width, height = self.texture.size
        return np.frombuffer(self._target.read(), np.uint8).reshape(height, width, 3)[::-1]
