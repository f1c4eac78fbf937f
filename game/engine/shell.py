"""The body of the loop: events in, ticks, and a frame out if anything has changed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pygame
from numpy.typing import NDArray

from game.engine.canvas import Canvas, Frame, Written
from game.engine.events import Contact, Input, Signal, Translator
from game.engine.geometry import Point, Rect
from game.engine.gpu import Sheet, Size
from game.engine.host import Host
from game.engine.loop import TICK, Governor, Ticker
from game.engine.node import Node
from game.engine.renderer import Renderer
from game.engine.router import Router
from game.engine.theme import DARK
from game.errors import UserError


class Shell(Node):
    """The root of the scene tree. A subclass draws itself and answers the hooks below."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.router = self.input = Router(self.shortcut, host.paste)
        self.renderer = Renderer(host.gpu)
        self.theme = DARK
        self.calm = False
        self.running = True
        self.time = 0.0
        self.frames = 0  # drawn so far
        self.written: list[Written] | None = None  # set to a list to read each frame's text
        self._translator, self._ticker = Translator(), Ticker()
        self._governor = Governor(host.gpu.is_software)
        self._moving = self._stale = True
        self._drew = False

    def scale_for(self, pixels: Size, density: float) -> float:
        raise NotImplementedError

    def shortcut(self, chord: str) -> bool:
        return False

    def receive(self, event: Input) -> None:
        self.input.handle(event)

    def tick(self, seconds: float) -> bool:
        """Advance by a whole number of ticks. Returns whether there is anything new to draw."""
        return False

    def draw_above(self, canvas: Canvas) -> None:
        """What floats over the overlays."""

    def complain(self, error: UserError) -> None:
        raise error

    def pointer_shape(self) -> str:
        return self.input.hover.cursor if self.input.hover else "arrow"

    @property
    def scale(self) -> float:
        pixels = self.host.pixels
        return self.scale_for(pixels, pixels[0] / self.host.size[0])

    @property
    def units(self) -> Point:
        (width, height), scale = self.host.pixels, self.scale
        return width / scale, height / scale

    def frame(self, dt: float, events: Sequence[pygame.Event]) -> bool:
        self.time += dt
        self.input.time = self.time
        if self._drew:
            self._governor.record(dt)
        for raw in events:
            if event := self._translator.translate(raw, self.host.size, self.units):
                self._dispatch(event)
        with self._complaining():
            seconds = self._ticker.ticks(dt) * TICK
            moved = self.tick(seconds)  # it may ask for a redraw itself
            for overlay in self.input.overlays[:]:
                moved |= overlay.tick(seconds)
            self._moving |= moved
        self._drew = self._moving and self.running
        canvas = self._compose(min(dt, 0.1)) if self._drew else None
        self.host.present()
        if canvas:
            canvas.render(self.host.target(), self.host.pixels, canvas.background)
            self.host.submit()
            self.frames += 1
            self.host.set_cursor(self.pointer_shape())
            self.host.gpu.ctx.gc()
            self._moving = canvas.frame.moving
        return self._drew

    def read(self, seconds: float) -> list[Written]:
        """Lets time pass, and returns the text that would then be drawn."""
        self.written = self.written or []
        for passing in (0.0, seconds):  # what eases or lags needs to be drawn once to start
            self.input.time = self.time = self.time + passing
            self.input.changes += 1
            self.tick(passing)
            self._compose(passing)
        return self.written

    def redraw(self) -> None:
        self._moving = self._stale = True

    def _dispatch(self, event: Input) -> None:
        moved = isinstance(event, Contact) and event.phase == "move"
        if self._stale and not isinstance(event, Signal):
            self._compose(0.0)  # the event before may have changed what lies where
        with self._complaining():
            self.receive(event)
        self._moving, self._stale = True, self._stale or not moved

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.complain(error)
            self.redraw()

    def _compose(self, dt: float) -> Canvas:
        self.host.gpu.begin_frame()
        frame = Frame(self.renderer, self.theme, self.scale, self.time, dt, self._governor.effort)
        frame.calm = self.calm
        if self.written is not None:
            frame.written = self.written = []
        canvas = Canvas(frame, Rect(0, 0, *self.units))
        self.input.compose(canvas, self)
        self.draw_above(canvas)
        self._stale = False
        return canvas

    def photograph(
        self, scene: Node, size: Size, scale: float, hurried: bool = False
    ) -> NDArray[np.uint8]:
        """A scene at full detail, with no pointer, focus or overlay. RGB, top row first."""
        self.host.gpu.begin_frame()
        frame = Frame(self.renderer, self.theme, scale, self.time, 0.0, still=True, hurried=hurried)
        canvas = Canvas(frame, Rect(0, 0, size[0] / scale, size[1] / scale))
        nobody = Router(lambda _: False, str)
        nobody.hidden = self.input.hidden
        nobody.compose(canvas, scene)
        sheet = Sheet()
        canvas.render(sheet.target(self.host.gpu, size), size, canvas.background)
        self.host.gpu.ctx.gc()
        for node in nobody.shown:
            node.router = self.input
        self.input.changes += 1
        self.redraw()
        return sheet.pixels()
