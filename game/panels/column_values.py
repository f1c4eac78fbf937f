"""Controls for the value of one column: a slider and a typed number, or a menu of its words."""

from functools import partial

from game.data.map import EDGE
from game.data.overview import overview_of
from game.data.schema import Column
from game.engine.canvas import Canvas
from game.engine.fonts import abridged
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import BODY, SMALL_GAP, SMALL_NUMBER
from game.errors import UserError, quoted
from game.panels.context import Context
from game.widgets.button import Button
from game.widgets.figures import ticks, typed_number
from game.widgets.popup import Dropdown, Item
from game.widgets.slider import Slider
from game.widgets.typing_popover import TypingPopover

_NUMBER_SQUEEZE = 16
_STOPS, _SLIDER_REACH, _NUMBER_WIDTH, _MENU_MARGINS = 80, 0.9 * EDGE, 78, 42


class ColumnValue:
    def __init__(self, context: Context, index: int) -> None:
        self._context, self._index, name = context, index, f"column.{index + 1}"
        self._hold = partial(context.selection.hold_column, index)
        self._slider = Slider(f"{name}.slider", "", self._stops, lambda: self.value, self._hold)
        self._number: Button = Button(
            f"{name}.value", lambda: self.text,
            self._ask,
            tip="Type a value", style=SMALL_NUMBER,
        )  # fmt: skip
        self._menu: Dropdown = Dropdown(
            f"{name}.kind",
            lambda: abridged(self.text, BODY, self._menu.rect.w - _MENU_MARGINS),
            self._kinds,
        )

    @property
    def column(self) -> Column:
        return self._context.run.data.schema.columns[self._index]

    @property
    def value(self) -> float:
        return self._context.selection.values[self._index]

    @property
    def text(self) -> str:
        return self.column.text_of(self.value)

    def _ask(self) -> None:
        popover = TypingPopover(self._number, self.column.name, self.text, self.type_in)
        self._context.app.router.open(popover)

    def type_in(self, text: str) -> None:
        value, schema = typed_number(text), self._context.run.data.schema
        if not schema.only(self.column).is_near(value):
            raise UserError(f"{quoted(text)} lies too far outside the range of this column.")
        self._hold(value)

    def _stops(self) -> list[float]:
        axis = overview_of(self._context.run.history.origin.data).axes[self._index]
        marks = ticks(axis.value_at(-_SLIDER_REACH), axis.value_at(_SLIDER_REACH), _STOPS)
        stops = [float(f"{value:.12g}") for value, _ in marks]
        return [stop for stop in stops if stop % 1 == 0] if axis.whole else stops

    def _kinds(self) -> list[Item]:
        return [
            Item(str(n + 1), kind, partial(self._hold, float(n)), n == self.value)
            for n, kind in enumerate(self.column.kinds)
        ]

    def show(self, parent: Node, canvas: Canvas, rect: Rect) -> None:
        if self.column.kinds:
            parent.show(self._menu, canvas, rect)
        else:
            slider, number = rect.columns(
                GROW, max(_NUMBER_WIDTH, self._number.width - _NUMBER_SQUEEZE), gap=SMALL_GAP
            )
            parent.show(self._slider, canvas, slider)
            parent.show(self._number, canvas, number)


class ColumnValues(dict[int, ColumnValue]):
    """Each is made when it is first shown, since a table may have a thousand columns."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def __missing__(self, index: int) -> ColumnValue:
        return self.setdefault(index, ColumnValue(self._context, index))
