"""Asks what to save as a picture or a clip, and shows a clip's progress."""

from collections.abc import Callable, Mapping
from functools import partial

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.gpu import Size
from game.engine.node import Node
from game.engine.theme import BODY, CONTROL, MEDIUM_GAP
from game.files.pictures import read_size
from game.widgets.button import Button, choice_buttons, show_row
from game.widgets.dialog import Dialog
from game.widgets.notices import draw_progress_bar
from game.widgets.popup import Dropdown, Item
from game.widgets.text_field import TextField

_KINDS = {"png": "Picture (PNG)", "gif": "Clip (GIF)", "webp": "Clip (WebP)"}
_SIZES = {"720p": "1280x720", "1080p": "1920x1080", "4K": "3840x2160"}
_GAP, _TITLE_WIDTH, _SIZE_WIDTH, _BAR_HEIGHT = 12, 64, 160, 14


class PictureDialog(Dialog):
    """Asks for the subject, the format and the size."""

    def __init__(
        self,
        panels: Mapping[str, str],
        clips: bool,
        done: Callable[[str | None, Size, str], object],
    ) -> None:
        super().__init__("picture", "Pictures for slides", (("Save…", None), ("Cancel", None)))
        self.buttons[0].act = self._accept
        self._done, self._panel, self._kind = done, "screen", "png"
        names = {"screen": "The whole screen", **panels}

        def items() -> list[Item]:
            return [
                Item(k, name, partial(setattr, self, "_panel", k), k == self._panel)
                for k, name in names.items()
            ]

        self._subject = Dropdown("picture.of", lambda: names[self._panel], items)
        kinds = choice_buttons(
            "picture.as", _KINDS, lambda: self._kind, partial(setattr, self, "_kind")
        )
        self._kinds = kinds if clips else kinds[:1]
        self._size = TextField("picture.size", _SIZES["1080p"], self._accept)
        self._sizes = [
            Button(f"picture.{name}", name, partial(self._size.set, text))
            for name, text in _SIZES.items()
        ]

    def _accept(self) -> None:
        size = read_size(self._size.text)
        self.close()
        self._done(None if self._panel == "screen" else self._panel, size, self._kind)

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        titles = ("Of", "As", "Size")
        area = rect._replace(h=len(titles) * (CONTROL + _GAP) - _GAP)
        rows = area.grid(1, len(titles), _GAP)
        for title, row in zip(titles, rows, strict=True):
            canvas.label(title, row, BODY, canvas.theme.muted)
        subject, kinds, size = (row.trim(left=_TITLE_WIDTH) for row in rows)
        parent.show(self._subject, canvas, subject)
        show_row(parent, canvas, kinds, self._kinds)
        typed, presets = size.columns(_SIZE_WIDTH, GROW, gap=MEDIUM_GAP)
        parent.show(self._size, canvas, typed)
        show_row(parent, canvas, presets, self._sizes)
        return area.h + MEDIUM_GAP


class Progress(Dialog):
    """A dialog with a progress bar, and a button to cancel."""

    def __init__(self, title: str) -> None:
        super().__init__("progress", title, (("Cancel", None),))
        self.share = 0.0

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        draw_progress_bar(canvas, rect._replace(h=_BAR_HEIGHT), self.share)
        return _BAR_HEIGHT + MEDIUM_GAP
