"""A close look at whatever is selected: a layer, a neuron or a weight."""

from game.desk import Desk
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.theme import STRONG
from game.experiment.stages import Part
from game.panels.inspector.layer import LayerView
from game.panels.inspector.neuron import NeuronView
from game.panels.inspector.weight import WeightView
from game.panels.panel import Panel
from game.views.names import part_title
from game.widgets.button import Button, row_width, show_row
from game.widgets.scroll import Scroll


class Inspector(Panel):
    title = "Inspector"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "inspector")
        self.layer, self._neuron = LayerView(desk), NeuronView(desk)
        self._scrolls = {
            "neuron": Scroll("inspector.neuron", self._neuron.draw),
            "weight": Scroll("inspector.weight", WeightView(desk).draw),
        }
        self._close = Button(
            "inspector.clear",
            "",
            lambda: desk.select(None),
            icon="close",
            kind="ghost",
            tip="Select nothing (Esc)",
        )
        self._part: Part | None = None

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        desk, selected = self.desk, self.desk.selected
        part = selected or Part("layer", min(2, len(desk.settings.widths)))
        if part != self._part and part.kind != "layer":
            self._scrolls[part.kind].to_top()
        self._part = self.layer.part = part
        head, body = rect.rows(34, GROW, gap=6)
        buttons = {"layer": self.layer.buttons, "neuron": self._neuron.buttons}.get(
            part.kind, list
        )()
        buttons = [] if self.bare else [*buttons, *[self._close] * bool(selected and rect.w > 330)]
        title = part_title(desk.settings, desk.run.reports.units, part)
        canvas.label(title, head.trim(right=row_width(buttons, 4)), STRONG)
        show_row(self, canvas, head, buttons, 1.0, 4)
        self.show(self.layer if part.kind == "layer" else self._scrolls[part.kind], canvas, body)
