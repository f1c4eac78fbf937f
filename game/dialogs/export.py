"""Asks what to take out of the app."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.engine.canvas import Canvas
from game.engine.fonts import text_height
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import BODY, CONTROL, GAP, LINE_HEIGHT, MEDIUM_GAP, STRONG, WIDE_GAP
from game.widgets.button import Button
from game.widgets.dialog import Dialog

_BUTTON_WIDTH = 110


class Export(NamedTuple):
    key: str
    title: str
    about: str
    save: Callable[[], object]
    obstacle: str = ""  # why it cannot be saved now, if it cannot


class ExportDialog(Dialog):
    """A row for each export: what it is, and a button to save it."""

    width = 720.0

    def __init__(self, exports: Sequence[Export]) -> None:
        super().__init__("exports", "Export")
        self._rows = [(export, self._button_for(export)) for export in exports]

    def _button_for(self, export: Export) -> Button:
        save = partial(self._answer, export.save)
        return Button(f"exports.{export.key}", "Save…", save, enabled=not export.obstacle)

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        words, buttons = rect.columns(GROW, _BUTTON_WIDTH, gap=WIDE_GAP)
        y = rect.y
        for export, button in self._rows:
            about = export.obstacle or export.about
            height = LINE_HEIGHT + text_height(about, BODY, words.w)
            row = words._replace(y=y, h=height)
            canvas.label(export.title, row._replace(h=LINE_HEIGHT), STRONG)
            canvas.paragraph(about, row.trim(top=LINE_HEIGHT), BODY, canvas.theme.muted)
            parent.show(button, canvas, buttons._replace(y=row.cy - CONTROL / 2, h=CONTROL))
            y += height + GAP
        return y - GAP + MEDIUM_GAP - rect.y
