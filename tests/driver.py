"""Works the app as a person would: real pygame events in, real GL pixels and text out."""

import functools
import os
from pathlib import Path

import numpy as np
import pygame

from game.app import App
from game.engine.events import KEY_NAMES
from game.engine.host import Offscreen, headless_gpu
from game.files.datasets import Choice
from game.files.request import Request
from game.views.graticule import map_axes
from tests.read_only import draw_read_only
from tests.replayed import checking_replays
from tests.tables import written

_gpu = functools.cache(headless_gpu)
_CODES = {name: code for code, name in reversed(KEY_NAMES.items())}
_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


def gpu():
    _gpu().ctx.__enter__()  # a command that a test ran may have made a context of its own
    return _gpu()


def key_event(chord, down=True):
    *held, name = ["+"] if chord == "+" else chord.split("+")
    return pygame.Event(
        pygame.KEYDOWN if down else pygame.KEYUP,
        key=_CODES.get(name) or ord(name),
        mod=sum(_MODIFIERS[modifier] for modifier in held),
        unicode=name if len(name) == 1 else "",
    )


class Driver:
    def __init__(self, shell):
        self.app, self.replays_checked = shell, 0
        shell.written = []
        draw_read_only(shell)
        self._render_late()
        shell.get_ready(wait=True)
        self.wait(0.05)

    @staticmethod
    def of(setup="seed=1", size=(1920, 1080), **request):
        return Driver(App(Offscreen(gpu(), size), Request(setup, **request).open()[0]))

    @staticmethod
    def on_table(name, setup="seed=1&val=0.25", size=(1920, 1080), **more):
        """One of `tests.tables`."""
        path, target = written(name, Path(os.environ["CLEARAIR_HOME"]), **more)
        return Driver.of(setup, size, data=path, choice=Choice(target=target))

    modes = property(lambda self: self.app.modes)
    mode = property(lambda self: self.modes.current.name)
    layout = property(lambda self: self.modes.layout)
    selection = property(lambda self: self.modes.selection)
    workspace = property(lambda self: self.modes.workspace)
    run = property(lambda self: self.workspace.run)

    def _render_late(self):
        """Software GL is most of a test's time, so of several frames in a row it draws the last."""
        compose, self._unrendered, self._may_wait = self.app._compose, None, False

        def composed(dt):
            canvas = compose(dt)
            render = canvas.render

            def late(*arguments):
                self._unrendered = functools.partial(render, *arguments)
                if not self._may_wait:
                    self.render()

            canvas.render = late
            return canvas

        self.app._compose = composed

    def render(self):
        if self._unrendered:
            self._unrendered()
            self._unrendered = None

    def frame(self, seconds, events=(), last=True):
        with checking_replays(self.app) as checked:
            self._may_wait = True
            drew = self.app.frame(seconds, events)
            self._may_wait = False
        self.replays_checked += len(checked)
        if last:
            self.render()
        return drew

    def send(self, *events):
        self.frame(1 / 60, events, last=False)
        while isinstance(self.app, App) and (self.app.jobs.busy or self.app.opener.jobs.busy):
            self.app.jobs.wait()
            self.app.opener.jobs.wait()
            self.frame(1 / 60)
        self.frame(1 / 60)
        assert self.app.host.gpu.ctx.error == "GL_NO_ERROR"

    def wait(self, seconds, step=0.1):
        for _ in range(max(1, round(seconds / step))):
            self.frame(step, last=False)
        self.render()

    def settle(self):
        """Until nothing more is drawn."""
        assert any(not self.frame(0.1, last=False) for _ in range(400)), "it never comes to rest"
        self.render()

    def has(self, node_id):
        return self.app.input.find(node_id) is not None

    def node(self, node_id):
        node = self.app.input.find(node_id)
        assert node is not None, f"{node_id} is not on screen: …{self.text[-300:]}"
        return node

    def place(self, target, across=0.5, down=0.5):
        if not isinstance(target, str):
            return tuple(target)
        node = self.node(target)
        if node.visible.h < node.rect.h - 1:
            for ancestor in node.lineage():
                ancestor.reveal(node.rect)
            self.app.input.changes += 1
            self.app.redraw()
            self.wait(0.5)
        return node.rect.x + across * node.rect.w, node.rect.y + down * node.rect.h

    def on_map(self, x1, x2, sky="map.sky"):
        return map_axes(self.node(sky).rect).place(x1, x2)

    def mouse(self, kind, at):
        scale = self.app.host.size[0] / self.app.units[0]
        return pygame.Event(kind, pos=(at[0] * scale, at[1] * scale), button=1)

    def finger(self, kind, at, finger=0):
        width, height = self.app.units
        return pygame.Event(kind, x=at[0] / width, y=at[1] / height, finger_id=finger)

    def point(self, target, *shares):
        self.send(self.mouse(pygame.MOUSEMOTION, self.place(target, *shares)))

    def click(self, target, *shares):
        self.drag(self.place(target, *shares))

    def drag(self, *points):
        moves = [self.mouse(pygame.MOUSEMOTION, at) for at in points]
        press = self.mouse(pygame.MOUSEBUTTONDOWN, points[0])
        self.send(moves[0], press, *moves[1:], self.mouse(pygame.MOUSEBUTTONUP, points[-1]))

    def draw(self, strokes):
        for stroke in strokes:
            self.drag(*(self.place("pad", *point) for point in stroke))

    def touch(self, target, *path):
        points = [self.place(target), *path]
        moves = [self.finger(pygame.FINGERMOTION, at) for at in path]
        down, up = (
            self.finger(pygame.FINGERDOWN, points[0]),
            self.finger(pygame.FINGERUP, points[-1]),
        )
        self.send(down, *moves, up)

    def press(self, *chords):
        for chord in chords:
            self.send(key_event(chord), key_event(chord, down=False))

    def type(self, text):
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def choose(self, menu, item):
        self.click(menu)
        self.click(f"{menu}.{item}")

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def save_as(self, path):
        self.press("ctrl+a")
        self.type(str(path))
        self.press("return")

    def resize(self, size):
        self.app.host.size = size
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED))

    @property
    def text(self):
        return " ".join(piece.text for piece in self.app.written)

    def pixels(self, node_id=None):
        pixels = self.app.host.sheet.pixels()
        if node_id is None:
            return pixels
        x, y, w, h = np.round(np.array(self.node(node_id).rect) * self.app.scale).astype(int)
        return pixels[y : y + h, x : x + w]
