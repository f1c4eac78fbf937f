"""Every setting: the weather, the network and the dials."""

from collections.abc import Sequence
from functools import partial

from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import BODY, CONTROL, LABEL_WIDTH, NUMBER, SMALL_GAP, TAB_HEIGHT, TITLE
from game.experiment.settings import FIELDS, TEXTBOOK
from game.net.network import MAX_HIDDEN_LAYERS
from game.panels.context import Context
from game.panels.controls.fields import LOCKED, SettingSlider, setting_dropdown, show_labelled
from game.panels.controls.popovers import LayerWidth, More
from game.panels.controls.weathers import WeatherPicker
from game.panels.panel import Panel
from game.widgets.button import Button, Switch, show_row
from game.widgets.figures import plural
from game.widgets.scroll import Scroll

_ROW, _SLIDER = CONTROL + 8, 62


class Controls(Panel):
    needs_kernels = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, "controls")
        self._in_game = context.workspace.purpose == "game"  # the weather is given
        self._scroll = Scroll("controls.scroll", self._draw_content)
        self._weathers = WeatherPicker(context)
        self._sliders = {
            key: SettingSlider(context, key) for key in ("noise", "lr", "mom", "b", "l2")
        }
        self._held = SettingSlider(context, "val", labelled=False)
        self._holding = Switch(
            "set.holding",
            "Hold out",
            lambda: context.settings.holdout > 0,
            lambda: context.change({"val": 0.0 if context.settings.holdout else 0.25}),
            FIELDS["val"].tip,
        )
        self._menus = {key: setting_dropdown(context, key) for key in ("act", "in", "loss", "opt")}
        self._layers = [
            Button(f"layer.{n + 1}", partial(self._width_of, n), partial(self._ask_width, n),
                   tip=f"The number of neurons in layer {n + 1}")
            for n in range(MAX_HIDDEN_LAYERS)
        ]  # fmt: skip
        self._add = Button("layer.add", "", self._add_layer, tip="Add a hidden layer", icon="plus")
        self._more: Button = Button(
            "more",
            "More…",
            lambda: context.app.router.open(More(context, self._more)),
            tip="The rarer settings",
        )
        textbook = "xor, one layer of 4 tanh, a sigmoid output and plain gradient descent"
        self._foot = [self._more]
        if not self._in_game:
            preset = Button("textbook", "Textbook", lambda: context.change(TEXTBOOK), tip=textbook)
            self._foot.insert(0, preset)

    @property
    def shows(self) -> object:
        """Everything that the panel's look depends on."""
        return (
            self.context.settings,
            self.context.workspace.locked,
            self.context.run.data.source,
            bool(self.tabs),
        )

    def _width_of(self, layer: int) -> str:
        return str(self.context.settings.hidden[layer])

    def _ask_width(self, layer: int) -> None:
        self.context.app.router.open(LayerWidth(self.context, self._layers[layer], layer))

    def _add_layer(self) -> None:
        hidden = self.context.settings.hidden
        self.context.change({"h": (*hidden, hidden[-1] if hidden else 4)})

    def draw(self, canvas: Canvas) -> None:
        canvas.card(self.rect, canvas.theme.panel)
        body = self.rect.inset(20, 8)
        if self.tabs:
            show_row(
                self, canvas, body.inset(-4, 8)._replace(h=TAB_HEIGHT), self.tabs, gap=SMALL_GAP
            )
            body = body.trim(top=52)
        self.show(self._scroll, canvas, body)

    def _draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        wide = rect.w > 560
        left, right = rect.columns(GROW, GROW, gap=28) if wide else (rect, rect)
        with canvas.fading(LOCKED if self.context.workspace.locked else 1):
            bottom = left.y if self._in_game else self._draw_weather(parent, canvas, left)
            bottom = self._draw_network(parent, canvas, left._replace(y=bottom))
        end = self._draw_dials(parent, canvas, right._replace(y=rect.y if wide else bottom))
        return max(end, bottom) - rect.y

    def _heading(self, canvas: Canvas, rect: Rect, title: str, aside: str) -> float:
        line, outer = rect._replace(h=40), canvas.opacity
        canvas.opacity = 1
        used = canvas.label(title, line, TITLE)
        canvas.label(aside, line.trim(left=used + 12), BODY, canvas.theme.muted, RIGHT)
        canvas.opacity = outer
        return line.bottom + 4

    def _draw_weather(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        settings, source = self.context.settings, self.context.run.data.source
        y = self._heading(canvas, rect, "Weather", source or FIELDS["w"].show(settings.source))
        height = (rect.w - 8) / 2
        parent.show(self._weathers, canvas, Rect(rect.x, y, rect.w, height))
        y += height + 10
        y = self._draw_sliders(parent, canvas, rect._replace(y=y), ("noise",))
        if "set.val" in self.router.hidden:
            return y
        line = Rect(rect.x, y, rect.w, 30)
        parent.show(self._holding, canvas, line._replace(w=self._holding.width))
        canvas.label(FIELDS["val"].show(settings.holdout), line, NUMBER, align=RIGHT)
        parent.show(self._held, canvas, line.moved(0, 30))
        return line.bottom + 34

    def _visible(self, keys: Sequence[str]) -> list[str]:
        return [key for key in keys if f"set.{key}" not in self.router.hidden]

    def _draw_sliders(self, parent: Node, canvas: Canvas, rect: Rect, keys: Sequence[str]) -> float:
        for key in self._visible(keys):
            parent.show(self._sliders[key], canvas, rect._replace(h=_SLIDER))
            rect = rect.moved(0, _SLIDER)
        return rect.y

    def _draw_network(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        weights = len(self.context.run.net.parameters())
        y = self._heading(canvas, rect, "Network", plural(weights, "weight"))
        count = len(self.context.settings.hidden)
        chips = self._layers[:count]
        if count < MAX_HIDDEN_LAYERS:
            chips.append(self._add)
        row = Rect(rect.x, y, rect.w, CONTROL)
        if "set.h" not in self.router.hidden:
            if len(chips) <= 4:
                canvas.label("Layers", row, BODY, canvas.theme.muted)
                row = row.trim(left=LABEL_WIDTH)
            for chip, cell in zip(chips, row.grid(len(chips), 1, SMALL_GAP), strict=True):
                parent.show(chip, canvas, cell)
        return self._draw_menus(parent, canvas, rect._replace(y=y + _ROW), ("act", "in")) + 4

    def _draw_menus(self, parent: Node, canvas: Canvas, rect: Rect, keys: Sequence[str]) -> float:
        keys = self._visible(keys)
        for index, key in enumerate(keys):
            row = Rect(rect.x, rect.y + index * _ROW, rect.w, CONTROL)
            show_labelled(parent, canvas, row, FIELDS[key].label, self._menus[key])
        return rect.y + len(keys) * _ROW

    def _draw_dials(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        dials = ("lr", "mom", "b", "l2")
        if not self._visible(("loss", "opt", *dials)) and "more" in self.router.hidden:
            return rect.y
        y = self._heading(canvas, rect, "Learning", "")
        y = self._draw_menus(parent, canvas, rect._replace(y=y), ("loss", "opt")) + 2
        y = self._draw_sliders(parent, canvas, rect._replace(y=y), dials)
        show_row(parent, canvas, Rect(rect.x, y + 2, rect.w, CONTROL), self._foot)
        return y + CONTROL + 8
