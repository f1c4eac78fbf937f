"""The controls that open on demand: a layer's width, and the rarer settings."""

from functools import partial

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import CAPTION_HEIGHT, CONTROL, ROW_GAP, SMALL_GAP, STRONG
from game.experiment.settings import FIELDS, MAX_MAP_WIDTH, new_seed, read_value
from game.panels.context import Context
from game.panels.controls.fields import LOCKED, SettingSlider, setting_dropdown, show_labelled
from game.widgets.button import Button
from game.widgets.popup import Popover
from game.widgets.slider import HEIGHT
from game.widgets.text_field import TextField

_PICKER_WIDTH, _PICKER_HEIGHT, _PICKER_GRID = 270, 286, (4, 4)
_MORE_WIDTH, _NEW_WIDTH = 380, 70


class LayerWidth(Popover):
    """Offers every width for one hidden layer, or its removal."""

    def __init__(self, context: Context, anchor: Node, layer: int) -> None:
        super().__init__("width", anchor, _PICKER_WIDTH)
        hidden, self._layer = context.settings.hidden, layer

        def choose(*width: int) -> None:
            self.close()
            context.change({"h": (*hidden[:layer], *width, *hidden[layer + 1 :])})

        self._widths = [
            Button(f"width.{n}", str(n), partial(choose, n), on=n == hidden[layer])
            for n in range(1, MAX_MAP_WIDTH + 1)
        ]
        self._remove = Button("width.remove", "Remove this layer", choose)

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        area = rect._replace(h=_PICKER_HEIGHT)
        title, grid, foot = area.rows(CAPTION_HEIGHT, GROW, CONTROL, gap=ROW_GAP)
        canvas.label(f"Neurons in layer {self._layer + 1}", title, STRONG)
        for button, cell in zip(self._widths, grid.grid(*_PICKER_GRID, SMALL_GAP), strict=True):
            parent.show(button, canvas, cell)
        parent.show(self._remove, canvas, foot)
        return area.h


class More(Popover):
    """Holds the rarer settings. A game shows only those that are dials."""

    def __init__(self, context: Context, anchor: Node) -> None:
        super().__init__("more.sheet", anchor, _MORE_WIDTH)
        self._context = context
        self._sliders = [SettingSlider(context, key) for key in ("l1", "drop", "thr", "n")]
        self._output = setting_dropdown(context, "out")
        self._init = setting_dropdown(context, "init")
        self._seed = TextField("set.seed", str(context.settings.seed), self._use_typed_seed)
        self._seed.tip = FIELDS["seed"].tip + " Type one and press Enter."
        self._new = Button(
            "seed.new", "New", lambda: self._use(new_seed()), tip="Draw another seed"
        )

    def _use_typed_seed(self) -> None:
        self._use(read_value("seed", self._seed.text))

    def _use(self, seed: int) -> None:
        self.close()
        self._context.change({"seed": seed})

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        heights = (*[HEIGHT] * len(self._sliders), CONTROL, CONTROL, CONTROL)
        area = rect._replace(h=sum(heights) + SMALL_GAP * (len(heights) - 1))
        *dials, count, output, init, seed = area.rows(*heights, gap=SMALL_GAP)
        for slider, row in zip(self._sliders, dials, strict=False):
            parent.show(slider, canvas, row)
        if self._context.workspace.purpose == "game":
            return dials[-1].bottom - area.y
        with canvas.fading(LOCKED if self._context.workspace.locked else 1):
            parent.show(self._sliders[-1], canvas, count)
            show_labelled(parent, canvas, output, "Output", self._output)
            show_labelled(parent, canvas, init, "Weights", self._init)
            typed, new = seed.columns(GROW, _NEW_WIDTH, gap=SMALL_GAP)
            show_labelled(parent, canvas, typed, "Seed", self._seed)
            parent.show(self._new, canvas, new)
        return area.h
