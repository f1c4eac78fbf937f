"""Where the app's pixels go: the interface, and a screen that exists only in memory."""

import sys
from typing import Any, Protocol

import moderngl

from game.engine.gpu import MESA_ADVICE, Gpu, Sheet, Size
from game.errors import UserError


class Host(Protocol):
    gpu: Gpu
    fullscreen: bool

    @property
    def size(self) -> Size:
        """In the coordinates that mouse events use."""

    @property
    def pixels(self) -> Size: ...

    @property
    def displays(self) -> int: ...

    def target(self) -> moderngl.Framebuffer: ...

    def submit(self) -> None:
        """Ends a frame's drawing. It is on screen after the next `present`, at the latest."""

    def present(self) -> None: ...

    def set_fullscreen(self, on: bool) -> None: ...

    def move_to_display(self, index: int) -> None: ...

    def set_cursor(self, name: str) -> None: ...

    def copy(self, text: str) -> None: ...

    def paste(self) -> str: ...


def headless_gpu() -> Gpu:
    settings: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return Gpu(moderngl.create_context(require=330, standalone=True, **settings))
    except Exception as error:  # glcontext raises plain Exceptions
        raise UserError(f"Drawing needs OpenGL 3.3 ({error}). {MESA_ADVICE}") from None


class Offscreen:
    displays = 1

    def __init__(self, gpu: Gpu, size: Size) -> None:
        self.gpu, self.size = gpu, size
        self.density = 1
        self.sheet = Sheet()
        self.fullscreen = False
        self.cursor = "arrow"
        self.clipboard = ""

    @property
    def pixels(self) -> Size:
        return self.size[0] * self.density, self.size[1] * self.density

    def target(self) -> moderngl.Framebuffer:
        return self.sheet.target(self.gpu, self.pixels)

    def submit(self) -> None:
        self.gpu.ctx.finish()

    def present(self) -> None:
        """There is nowhere to show it."""

    def set_fullscreen(self, on: bool) -> None:
        self.fullscreen = on

    def move_to_display(self, index: int) -> None:
        """There is only the one."""

    def set_cursor(self, name: str) -> None:
        self.cursor = name

    def copy(self, text: str) -> None:
        self.clipboard = text

    def paste(self) -> str:
        return self.clipboard
