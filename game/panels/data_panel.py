"""What the panels that picture the data share: a title, a legend, and the choice of axes."""

from functools import partial

from game.data.wording import wording
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged_apart
from game.engine.geometry import GROW, Rect
from game.engine.theme import BODY, MEDIUM_GAP, SMALL_GAP, TAB_HEIGHT, TINY_GAP
from game.experiment.slicing import Slice
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.legend import Entry, Legend, data_entries
from game.widgets.button import Button, action_button
from game.widgets.popup import Dropdown, Item

_ARROWS, _MENU_MARGINS = ("→", "↑"), 70


def title_of(view: Slice) -> str:
    if view.is_curve:
        return "Curve"
    return "Slice" if view.is_partial else wording(view.schema)["map"]


class DataPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "map")
        self._legend_in_header = True
        self._axes = [
            Dropdown(f"axis.{name}", partial(self._axis_label, n), partial(self._columns, n), tip)
            for n, (name, tip) in enumerate(
                (("across", "The column across the map"), ("up", "The column up the map"))
            )
        ]

    @property
    def heading(self) -> str:
        return title_of(self.context.selection.slice)

    def legend_entries(self, canvas: Canvas) -> list[Entry]:
        data = self.context.run.data
        return data_entries(canvas.theme, data.schema, bool(self.context.settings.holdout))

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        legend = Legend(self.legend_entries(canvas), rect.w, rows=1)
        self._legend_in_header = legend.is_whole
        if legend.is_whole:
            legend.draw(canvas, rect, RIGHT)

    def around_picture(self, canvas: Canvas, rect: Rect) -> Rect:
        """Draws what stands above and below the picture, and returns the room that is left."""
        if not self._legend_in_header:
            legend = Legend(self.legend_entries(canvas), rect.w)
            line, rect = rect.trim(top=-SMALL_GAP).rows(legend.height, GROW, gap=TINY_GAP)
            legend.draw(canvas, line, 0.5)
        if self.context.selection.slice.is_partial and not self.bare:
            rect, line = rect.rows(GROW, TAB_HEIGHT, gap=MEDIUM_GAP)
            for menu, cell in zip(self._axes, line.grid(2, 1, SMALL_GAP), strict=True):
                self.show(menu, canvas, cell)
        return rect

    def picture_in(self, rect: Rect) -> Rect:
        """A map is square. A curve may take all the room."""
        return rect if self.context.selection.slice.is_curve else rect.square()

    def _axis_label(self, axis: int) -> str:
        view, room = self.context.selection.slice, self._axes[axis].rect.w - _MENU_MARGINS
        name = abridged_apart(view.schema.names, BODY, room)[[*view.columns][axis]]
        return f"{_ARROWS[axis]} {name}"

    def _columns(self, axis: int) -> list[Item]:
        selection = self.context.selection
        chosen = [*selection.slice.columns][axis]
        return [
            Item(str(n + 1), name, partial(selection.put_on_axis, axis, n), n == chosen)
            for n, name in enumerate(self.context.run.data.schema.names)
        ]


def view_button(context: Context) -> Button:
    """Makes the button that switches a picture between the forecast and the data alone."""

    def label() -> str:
        key = "without_forecast" if context.layout.pilot_view else "with_forecast"
        return wording(context.run.data.schema)[key]

    return action_button(context.actions, "view", label)
