"""Lists every key."""

from game.engine.actions import Actions, key_label
from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.theme import BODY, STRONG, TEXT_GAP, TICK
from game.widgets.dialog import Dialog

_ON_A_CONTROL = (
    ("Tab", "The next control; with Shift, the one before"),
    ("Enter, Space", "Press it"),
    ("Arrows", "Move a slider, aim on the map, orbit in 3D"),
    ("+, −", "Zoom in 3D"),
    ("Delete", "Remove the picked example"),
)
_LINE, _GROUP_LINES = 30, 1.5  # a group's title and the gap after it take that many lines
_COLUMN_WIDTH, _COLUMN_GAP, _KEYS_WIDTH = 520, 20, 144
_LONG_KEY, _LONG_ABOUT = 5, 38  # in letters


def key_groups(actions: Actions) -> dict[str, list[tuple[str, str]]]:
    """Returns the keys and what they do, under the title of each group."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for action in actions.everything():
        if action.keys:
            names = list(dict.fromkeys(map(key_label, action.keys)))
            labels = names[0] if len(names[0]) > _LONG_KEY else ", ".join(names)
            groups.setdefault(action.group, []).append((labels, action.about))
    return groups | {"On a control": list(_ON_A_CONTROL)}


class KeysDialog(Dialog):
    """Sets the groups of keys in columns of about equal height."""

    width = 1700.0

    def __init__(self, actions: Actions) -> None:
        super().__init__("keys", "Keys")
        self._groups = sorted(key_groups(actions).items(), key=lambda group: -len(group[1]))

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        columns = rect.grid(max(1, int(rect.w / _COLUMN_WIDTH)), 1, _COLUMN_GAP)
        heights = [0.0] * len(columns)
        for title, rows in self._groups:
            index = heights.index(min(heights))
            line = columns[index].moved(0, heights[index])._replace(h=_LINE)
            canvas.label(title, line.trim(left=_KEYS_WIDTH + TEXT_GAP), STRONG)
            for number, (keys, about) in enumerate(rows, 1):
                row = line.moved(0, number * _LINE)
                canvas.label(keys, row._replace(w=_KEYS_WIDTH), TICK, canvas.theme.gold, RIGHT)
                style = TICK if len(about) > _LONG_ABOUT else BODY
                canvas.label(about, row.trim(left=_KEYS_WIDTH + TEXT_GAP), style)
            heights[index] += (len(rows) + _GROUP_LINES) * _LINE
        return max(heights)
