"""Picks a file inside the window, where the system's dialog is not to be had."""

import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import BODY, CAPTION_HEIGHT, CONTROL, MEDIUM_GAP, SMALL_RADIUS, TICK, faded
from game.widgets.button import Pressable
from game.widgets.dialog import Dialog, Message
from game.widgets.scroll import Scroll
from game.widgets.text_field import TextField

_MOST_READ, _MOST_LISTED = 20_000, 400
_ROW, _ROW_INSET, _TALLEST, _ROOM_AROUND = 36, 10, 420, 260


class _Entry(Pressable):
    """The line of the list that names one file or folder."""

    def __init__(self, name: str, act: Callable[[], object]) -> None:
        super().__init__(f"browser.entry.{name}", act)
        self._name = name

    def draw(self, canvas: Canvas) -> None:
        if self.visible.h:
            canvas.box(self.rect, self.lit(faded(canvas.theme.text, 0), canvas), SMALL_RADIUS)
            canvas.label(self._name, self.rect.inset(_ROW_INSET, 0), BODY)


class Browser(Dialog):
    """Lists a folder under a field for the file's name."""

    width = 820.0

    def __init__(
        self, title: str, folder: Path, name: str, done: Callable[[Path], object],
        wants_folder: bool = False,
    ) -> None:  # fmt: skip
        """With a `name` to suggest, it is for saving."""
        opening = "Open this folder" if wants_folder else "Open"
        super().__init__("browser", title, (("Save" if name else opening, None), ("Cancel", None)))
        self._wants_folder = wants_folder
        self.buttons[0].act = self._accept
        self._saving, self._done = bool(name), done
        self._field = TextField("browser.name", name, self._accept)
        self._list = Scroll("browser.list", self._draw_list)
        self._enter(folder)

    def _enter(self, folder: Path) -> None:
        self._folder, self._trouble = Path(os.path.realpath(folder)), ""
        try:
            with os.scandir(self._folder) as found:
                entries = [entry for entry in islice(found, _MOST_READ) if entry.name[0] != "."]
                names = [f"{entry.name}/" if entry.is_dir() else entry.name for entry in entries]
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
        if os.path.isdir(path) and not self._wants_folder:  # noqa: PTH112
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
        area = rect._replace(h=min(_TALLEST, canvas.bounds.h - _ROOM_AROUND))
        field, where, files = area.rows(CONTROL, CAPTION_HEIGHT, GROW, gap=MEDIUM_GAP)
        parent.show(self._field, canvas, field)
        canvas.label(f"{self._folder}{self._trouble}", where, TICK, canvas.theme.muted)
        parent.show(self._list, canvas, files.trim(right=_ROW_INSET))
        return area.h

    def default_focus(self) -> Node | None:
        return None if self.router.captor else self._field
