"""The controls that open on demand: a layer's width, and the rarer settings."""

from functools import partial

from game.data.weather.reports import is_weather
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import CAPTION_HEIGHT, CONTROL, ROW_GAP, SMALL_GAP, STRONG
from game.experiment.settings import FIELDS, MAX_MAP_WIDTH, new_seed, read_value
from game.panels.context import Context
from game.panels.controls.fields import LOCKED, SettingSlider, setting_dropdown, show_labelled
from game.widgets.button import Button, Switch
from game.widgets.popup import Popover
from game.widgets.slider import HEIGHT
from game.widgets.text_field import TextField

_PICKER_WIDTH, _PICKER_HEIGHT, _PICKER_GRID = 270, 286, (4, 4)
_PICTURE_WIDTHS = (1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48, 56, 64)
_MORE_WIDTH, _NEW_WIDTH = 380, 70
_MENU_LABELS = {"task": "Forecast", "out": "Output", "init": "Weights"}


class LayerWidth(Popover):
    """Offers every width for one hidden layer, or its removal."""

    def __init__(self, context: Context, anchor: Node, layer: int) -> None:
        super().__init__("width", anchor, _PICKER_WIDTH)
        hidden, self._layer = context.settings.hidden, layer
        is_pictures = context.run.data.schema.is_pictures

        def choose(*width: int) -> None:
            self.close()
            context.change({"h": (*hidden[:layer], *width, *hidden[layer + 1 :])})

        self._widths = [
            Button(f"width.{n}", str(n), partial(choose, n), on=n == hidden[layer])
            for n in (_PICTURE_WIDTHS if is_pictures else range(1, MAX_MAP_WIDTH + 1))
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
        self._sliders = {key: SettingSlider(context, key) for key in ("l1", "drop", "thr", "n")}
        self._menus = {key: setting_dropdown(context, key) for key in _MENU_LABELS}
        self._scale = Switch(
            "set.scale",
            FIELDS["scale"].label,
            lambda: bool(context.settings.scale),
            lambda: context.change({"scale": 1 - context.settings.scale}),
            FIELDS["scale"].tip,
        )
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
        data, top = self._context.run.data, rect.y

        def row(height: float) -> Rect:
            nonlocal rect
            line, rect = rect._replace(h=height), rect.moved(0, height + SMALL_GAP)
            return line

        for key in ("l1", "drop", "thr") if data.task.is_binary else ("l1", "drop"):
            parent.show(self._sliders[key], canvas, row(HEIGHT))
        if self._context.workspace.purpose == "game":
            return rect.y - top - SMALL_GAP
        offered = {
            "task": is_weather(data.schema) and not data.source,
            "out": data.task.is_binary,
            "init": True,
        }
        with canvas.fading(LOCKED if self._context.workspace.locked else 1):
            parent.show(self._sliders["n"], canvas, row(HEIGHT))
            if data.schema.is_fitted:
                parent.show(self._scale, canvas, row(CONTROL))
            for key in filter(offered.get, _MENU_LABELS):
                show_labelled(parent, canvas, row(CONTROL), _MENU_LABELS[key], self._menus[key])
            typed, new = row(CONTROL).columns(GROW, _NEW_WIDTH, gap=SMALL_GAP)
            show_labelled(parent, canvas, typed, "Seed", self._seed)
            parent.show(self._new, canvas, new)
        return rect.y - top - SMALL_GAP
