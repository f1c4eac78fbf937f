"""Asks what the user is going to draw."""

import re
from collections.abc import Callable, Mapping, Sequence

from game.data.schema import LONGEST_NAME
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.theme import BODY, CONTROL, PROSE, ROW_GAP
from game.files.cells import canonical
from game.net.network import MAX_CLASSES
from game.widgets.dialog import Dialog
from game.widgets.text_field import TextField

_ABOUT = "Name the things that you will draw, with commas between them. A few of each are enough."
_ALL_KEPT = "Your drawings are kept."
_SOME_KEPT = "This keeps {kept} of your {total} drawings. Recent runs will have all."


class ClassNames(Dialog):
    def __init__(self, start: Callable[[Sequence[str]], object], drawn: Mapping[str, int]) -> None:
        """`drawn` counts the drawings that there are already, by class."""
        super().__init__("classes", "Your own pictures", (("Start", None), ("Cancel", None)))
        self.buttons[0].act, self._start = self._accept, start
        names, self._drawn = ", ".join(drawn) or "sun, cloud, lightning", drawn
        self._field = TextField("classes.names", names, self._accept, PROSE)

    def _names(self) -> list[str]:
        names = (
            " ".join(name.split())[:LONGEST_NAME] for name in re.split("[,;，、]", self._field.text)
        )
        return [name for name in names if name]

    def _trouble(self) -> str:
        names = self._names()
        if not 2 <= len(names) <= MAX_CLASSES:
            return f"It takes 2 to {MAX_CLASSES} names, not {len(names)}."
        return "" if len({*map(canonical, names)}) == len(names) else "Two names are the same."

    def _accept(self) -> None:
        if not self._trouble():
            self.close()
            self._start(self._names())

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        top = rect.y + canvas.paragraph(_ABOUT, rect, PROSE, canvas.theme.muted) + ROW_GAP
        field = Rect(rect.x, top, rect.w, CONTROL)
        parent.show(self._field, canvas, field)
        if trouble := self._trouble():
            canvas.label(trouble, field.moved(0, CONTROL), BODY, canvas.theme.alert)
        elif total := sum(self._drawn.values()):
            kept = sum(self._drawn.get(name, 0) for name in self._names())
            words = _ALL_KEPT if kept == total else _SOME_KEPT.format(kept=kept, total=total)
            canvas.label(words, field.moved(0, CONTROL), BODY, canvas.theme.gold)
        return field.bottom + CONTROL - rect.y

    def default_focus(self) -> Node | None:
        return None if self.router.captor else self._field
