"""Picks a file inside the window, where the system's dialog is not to be had."""

import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.theme import BODY, CONTROL, MEDIUM_GAP, TICK, faded
from game.widgets.button import Pressable
from game.widgets.dialog import Dialog, Message
from game.widgets.scroll import Scroll
from game.widgets.text_field import TextField

_MOST_LISTED, _ROW = 400, 36


class _Entry(Pressable):
    def __init__(self, name: str, act: Callable[[], object]) -> None:
        super().__init__(f"browser.entry.{name}", act)
        self._name = name

    def draw(self, canvas: Canvas) -> None:
        if self.visible.h:
            canvas.box(self.rect, self.lit(faded(canvas.theme.text, 0), canvas), 6)
            canvas.label(self._name, self.rect.inset(10, 0), BODY)


class Browser(Dialog):
    width = 820.0

    def __init__(self, title: str, folder: Path, name: str, done: Callable[[Path], object]) -> None:
        """With a `name` to suggest, it is for saving."""
        super().__init__("browser", title, (("Save" if name else "Open", None), ("Cancel", None)))
        self.buttons[0].act = self._accept
        self._saving, self._done = bool(name), done
        self._field = TextField("browser.name", name, self._accept)
        self._list = Scroll("browser.list", self._draw_list)
        self._enter(folder)

    def _enter(self, folder: Path) -> None:
        self._folder, self._trouble = Path(os.path.realpath(folder)), ""
        try:
            with os.scandir(self._folder) as found:
                names = [
                    f"{e.name}/" if e.is_dir() else e.name
                    for e in islice(found, 20_000)
                    if e.name[0] != "."
                ]
        except OSError as error:
            names, self._trouble = [], f" cannot be listed: {error.strerror}"
        if len(names) > _MOST_LISTED:
            self._trouble = f" (the first {_MOST_LISTED}; type any other name)"
        names = sorted(names, key=lambda name: (name[-1] != "/", name.lower()))[:_MOST_LISTED]
        self._entries = [_Entry(name, partial(self._pick, name)) for name in ("../", *names)]
        self._list.to_top()

    def _pick(self, name: str) -> None:
        if name.endswith("/"):
            self._enter(self._folder / name)
        else:
            self._field.set(name)

    def _accept(self) -> None:
        # os.path, because it answers False where a typed name makes pathlib raise.
        path = self._folder / os.path.expanduser(self._field.text.strip().strip('"'))  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path)
            self._field.set("")
            return
        self.close()
        if self._saving and os.path.lexists(path):
            answers = (("Replace", lambda: self._done(path)), ("Cancel", None))
            self.router.open(Message("replace", "Replace this file?", str(path), answers))
        else:
            self._done(path)

    def _draw_list(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        for index, entry in enumerate(self._entries):
            parent.show(entry, canvas, Rect(rect.x, rect.y + index * _ROW, rect.w, _ROW))
        return len(self._entries) * _ROW

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        height = min(420, canvas.bounds.h - 260)
        field, where, files = rect._replace(h=height).rows(
            CONTROL, 26, height - CONTROL - 42, gap=MEDIUM_GAP
        )
        parent.show(self._field, canvas, field)
        canvas.label(f"{self._folder}{self._trouble}", where, TICK, canvas.theme.muted)
        parent.show(self._list, canvas, files.trim(right=10))
        return height

    def default_focus(self) -> Node | None:
        return None if self.router.captor else self._field
