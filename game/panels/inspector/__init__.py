"""A close look at whatever is selected: a layer, a neuron or a weight."""

from collections.abc import Callable

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged, text_height
from game.engine.geometry import GROW, Rect
from game.engine.theme import SMALL_GAP, STRONG, TICK, TINY_GAP
from game.experiment.stages import Part
from game.panels.context import Context
from game.panels.inspector.layer import LayerView
from game.panels.inspector.neuron import NeuronView
from game.panels.inspector.weight import WeightView
from game.panels.panel import Panel
from game.views.linear_model import formula_of
from game.views.names import part_title
from game.views.snapshot import Snapshot
from game.widgets.button import Button, row_width, show_row
from game.widgets.scroll import Scroll

_HEAD, _NARROWEST_WITH_CLOSE = 34, 330


class Inspector(Panel):
    """The panel that shows the selected part through the view that suits its kind."""

    title = "Inspector"

    def __init__(self, context: Context, snapshot: Callable[[], Snapshot]) -> None:
        super().__init__(context, "inspector")
        self._layer = LayerView(context.selection, snapshot)
        self._neuron = NeuronView(context, snapshot)
        self._scrolls = {
            "neuron": Scroll("inspector.neuron", self._neuron.draw),
            "weight": Scroll("inspector.weight", WeightView(context, snapshot).draw),
        }
        self._close = Button(
            "inspector.clear",
            "",
            lambda: context.selection.select(None),
            icon="close",
            kind="ghost",
            tip="Select nothing (Esc)",
        )
        self._part: Part | None = None
        self._snapshot = snapshot

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        context, selected = self.context, self.context.selection.part
        part = selected or self._layer.part
        if part != self._part and part.kind != "layer":
            self._scrolls[part.kind].to_top()
        self._part = part
        head, body = rect.rows(_HEAD, GROW, gap=SMALL_GAP)
        buttons = [] if self.bare else self._buttons_for(part)
        if selected and rect.w > _NARROWEST_WITH_CLOSE and not self.bare:
            buttons = [*buttons, self._close]
        title = part_title(context.settings, context.run.data.schema, part)
        room = head.trim(right=row_width(buttons, TINY_GAP))
        canvas.label(abridged(title, STRONG, room.w), room, STRONG)
        show_row(self, canvas, head, buttons, RIGHT, TINY_GAP)
        shown = self._snapshot()
        formula = formula_of(shown.net, shown.settings, shown.data.schema)
        if formula and not selected and shown.data.task.is_number:
            height = min(text_height(formula, TICK, body.w), body.h / 2)
            with canvas.clipped(body._replace(h=height)):
                canvas.paragraph(formula, body, TICK, canvas.theme.gold)
            body = body.trim(top=height + TINY_GAP)
        self.show(self._layer if part.kind == "layer" else self._scrolls[part.kind], canvas, body)

    def _buttons_for(self, part: Part) -> list[Button]:
        if part.kind == "layer":
            return self._layer.buttons()
        return self._neuron.buttons() if part.kind == "neuron" else []
