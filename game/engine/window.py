"""The real window."""

import ctypes
import os
import sys
from collections.abc import Callable

import moderngl
import pygame
import pygame._sdl2.controller
import pygame.base

from game.engine.gpu import MESA_ADVICE, Gpu, Size
from game.errors import UserError
from game.folders import ASSETS

_CURSORS = {
    "arrow": pygame.SYSTEM_CURSOR_ARROW,
    "hand": pygame.SYSTEM_CURSOR_HAND,
    "cross": pygame.SYSTEM_CURSOR_CROSSHAIR,
    "move": pygame.SYSTEM_CURSOR_SIZEALL,
    "slide": pygame.SYSTEM_CURSOR_SIZEWE,
    "text": pygame.SYSTEM_CURSOR_IBEAM,
}
_NO_DISPLAY = (
    "There is no display to open a window on. Start Clear Air from a desktop, or use "
    "'clearair train' or 'clearair shot', which need none."
)


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "clearair"  # pygame has put the script's name there
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
    try:
        pygame.display.init()
    except pygame.error:
        raise UserError(_NO_DISPLAY) from None
    if pygame.display.get_driver() in ("offscreen", "dummy"):  # SDL's silent fallbacks
        raise UserError(_NO_DISPLAY)
    for attribute, value in (
        (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
        (pygame.GL_CONTEXT_MINOR_VERSION, 3),
        (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
        (pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG),
        (pygame.GL_DEPTH_SIZE, 0),
    ):
        pygame.display.gl_set_attribute(attribute, value)


def _sdl() -> ctypes.CDLL:
    """For calls that pygame lacks. Its extension modules link SDL, so they lead to SDL's own."""
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)


def _gl_flush() -> Callable[[], None]:
    """moderngl has only glFinish, which waits."""
    find = _sdl().SDL_GL_GetProcAddress
    find.restype = ctypes.c_void_p
    return ctypes.CFUNCTYPE(None)(find(b"glFlush"))


def _drawable_size_reader(window_id: int) -> Callable[[], Size]:
    sdl = _sdl()
    sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window_id))
    sdl.SDL_GL_SetSwapInterval(1)

    def read() -> Size:
        width, height = ctypes.c_int(), ctypes.c_int()
        sdl.SDL_GL_GetDrawableSize(handle, ctypes.byref(width), ctypes.byref(height))
        return max(1, width.value), max(1, height.value)

    return read


class Window:
    def __init__(self, title: str, size: Size | None = None, display: int = 0) -> None:
        _start_video()
        desktops = pygame.display.get_desktop_sizes()
        display = min(display, len(desktops) - 1)
        size = size or (round(desktops[display][0] * 0.9), round(desktops[display][1] * 0.88))
        try:
            self._window = pygame.Window(
                title, size, _centre_of(display), opengl=True, resizable=True, allow_high_dpi=True
            )
            self.gpu = Gpu(moderngl.create_context(require=330))
        except Exception as error:  # glcontext raises plain Exceptions
            raise UserError(f"Clear Air needs OpenGL 3.3 ({error}). {MESA_ADVICE}") from None
        self._window.minimum_size = (min(640, size[0]), min(480, size[1]))
        self._window.set_icon(pygame.image.load(ASSETS / "icon.png"))
        self._read_pixels = _drawable_size_reader(self._window.id)
        self._flush, self._unshown = _gl_flush(), False
        self._cursor = "arrow"
        self._pads: list[pygame._sdl2.controller.Controller] = []
        self.fullscreen = False
        pygame.key.set_repeat(350, 40)
        pygame._sdl2.controller.init()

    @property
    def size(self) -> Size:
        width, height = self._window.size
        return max(1, width), max(1, height)

    @property
    def pixels(self) -> Size:
        return self._read_pixels()

    @property
    def displays(self) -> int:
        return pygame.display.get_num_displays()

    def events(self) -> list[pygame.Event]:
        events = pygame.event.get()
        if any(event.type == pygame.CONTROLLERDEVICEADDED for event in events):
            pads = pygame._sdl2.controller  # a gamepad sends events only while it is held open
            self._pads = [
                pads.Controller(i) for i in range(pads.get_count()) if pads.is_controller(i)
            ]
        return events

    def target(self) -> moderngl.Framebuffer:
        return self.gpu.ctx.screen

    def submit(self) -> None:
        """Software GL fills in pixels on its own threads, while the next frame is worked out."""
        self._unshown = True
        if self.gpu.is_software:
            self._flush()
        else:
            self.present()

    def present(self) -> None:
        if self._unshown:
            self._unshown = False
            self._window.flip()

    def set_fullscreen(self, on: bool) -> None:
        self.fullscreen = on
        if on:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def lock_down(self) -> None:
        """Fullscreen, and with the keys that switch windows, where the system allows that."""
        self.set_fullscreen(True)
        self._window.grab_keyboard = True

    def move_to_display(self, index: int) -> None:
        self._window.set_windowed()
        self._window.position = _centre_of(index)
        self.set_fullscreen(self.fullscreen)

    def set_cursor(self, name: str) -> None:
        if name != self._cursor:
            self._cursor = name
            pygame.mouse.set_visible(name != "none")
            pygame.mouse.set_cursor(_CURSORS.get(name, pygame.SYSTEM_CURSOR_ARROW))

    def copy(self, text: str) -> None:
        pygame.scrap.put_text(text)

    def paste(self) -> str:
        try:
            return pygame.scrap.get_text()
        except pygame.error, UnicodeError:
            raise UserError("The clipboard holds no text.") from None


def _centre_of(display: int) -> tuple[int, int]:
    return (pygame.WINDOWPOS_CENTERED | display,) * 2
