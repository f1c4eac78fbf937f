"""Every setting: the data, the network and the dials."""

from collections.abc import Sequence
from functools import partial

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CONTROL,
    LABEL_WIDTH,
    MEDIUM_GAP,
    NUMBER,
    ROW_GAP,
    SMALL_GAP,
    TEXT_GAP,
    TINY_GAP,
    TITLE,
)
from game.experiment.settings import FIELDS, TEXTBOOK
from game.net.network import MAX_HIDDEN_LAYERS
from game.panels.context import Context
from game.panels.controls.fields import LOCKED, SettingSlider, setting_dropdown, show_labelled
from game.panels.controls.popovers import LayerWidth, More
from game.panels.controls.sources import SourcePicker
from game.panels.panel import Panel
from game.texts import counted
from game.widgets.button import Button, Switch, show_row
from game.widgets.scroll import Scroll

_DIALS = ("lr", "mom", "b", "l2")
_ROW, _SLIDER = CONTROL + SMALL_GAP, 56
_SIDE_PADDING, _HEADING, _SWITCH_LINE = 20, 38, 29
_NARROWEST_IN_COLUMNS, _COLUMN_GAP, _MOST_LABELLED_CHIPS = 560, 28, 4
_FIRST_HOLDOUT, _FIRST_WIDTH = 0.25, 4  # when switched on, and of a first hidden layer


class Controls(Panel):
    """The panel of settings. Each section's method returns the y at which it ends."""

    needs_kernels = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, "controls")
        self._in_game = context.workspace.purpose == "game"  # the weather is given
        self._scroll = Scroll("controls.scroll", self._draw_content)
        self._sources = SourcePicker(context)
        self._sliders = {key: SettingSlider(context, key) for key in ("noise", "jitter", *_DIALS)}
        self._held = SettingSlider(context, "val", labelled=False)
        self._holding = Switch(
            "set.holding",
            "Hold out",
            lambda: context.settings.holdout > 0,
            lambda: context.change({"val": 0.0 if context.settings.holdout else _FIRST_HOLDOUT}),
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
        context, run = self.context, self.context.run
        data = run.data if run.data.schema.is_pictures else run.history.origin.data
        return context.settings, context.workspace.locked, data, bool(self.tabs)

    def _width_of(self, layer: int) -> str:
        return str(self.context.settings.hidden[layer])

    def _ask_width(self, layer: int) -> None:
        self.context.app.router.open(LayerWidth(self.context, self._layers[layer], layer))

    def _add_layer(self) -> None:
        hidden = self.context.settings.hidden
        self.context.change({"h": (*hidden, hidden[-1] if hidden else _FIRST_WIDTH)})

    def draw(self, canvas: Canvas) -> None:
        canvas.card(self.rect, canvas.theme.panel)
        body = self.rect.inset(_SIDE_PADDING, MEDIUM_GAP)
        if self.tabs:
            height = self.show_tabs(canvas, body.inset(-TINY_GAP, MEDIUM_GAP))
            body = body.trim(top=MEDIUM_GAP + height + TINY_GAP)
        self.show(self._scroll, canvas, body)

    def _draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        wide = rect.w > _NARROWEST_IN_COLUMNS
        left, right = rect.columns(GROW, GROW, gap=_COLUMN_GAP) if wide else (rect, rect)
        with canvas.fading(LOCKED if self.context.workspace.locked else 1):
            bottom = left.y if self._in_game else self._draw_data(parent, canvas, left)
            bottom = self._draw_network(parent, canvas, left._replace(y=bottom))
        end = self._draw_dials(parent, canvas, right._replace(y=rect.y if wide else bottom))
        return max(end, bottom) - rect.y

    def _heading(self, canvas: Canvas, rect: Rect, title: str, aside: str) -> float:
        line, outer = rect._replace(h=_HEADING), canvas.opacity
        canvas.opacity = 1
        used = canvas.label(title, line, TITLE)
        aside = abridged(aside, BODY, line.w - used - TEXT_GAP)
        canvas.label(aside, line.trim(left=used + TEXT_GAP), BODY, canvas.theme.muted, RIGHT)
        canvas.opacity = outer
        return line.bottom + TINY_GAP

    def _draw_data(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        settings, source = self.context.settings, self.context.run.data.source
        y = self._heading(canvas, rect, "Data", source or FIELDS["w"].show(settings.source))
        height = self._sources.height_for(rect.w)
        outer, canvas.opacity = canvas.opacity, 1  # other data is never more than a click away
        parent.show(self._sources, canvas, Rect(rect.x, y, rect.w, height))
        canvas.opacity = outer
        y += height + ROW_GAP
        y = self._draw_sliders(parent, canvas, rect._replace(y=y), ("noise",))
        if "set.val" in self.router.hidden:
            return y
        line = Rect(rect.x, y, rect.w, _SWITCH_LINE)
        parent.show(self._holding, canvas, line._replace(w=self._holding.width))
        canvas.label(FIELDS["val"].show(settings.holdout), line, NUMBER, align=RIGHT)
        parent.show(self._held, canvas, line.moved(0, _SWITCH_LINE))
        return line.bottom + _SWITCH_LINE + TINY_GAP

    def _visible(self, keys: Sequence[str]) -> list[str]:
        return [key for key in keys if f"set.{key}" not in self.router.hidden]

    def _draw_sliders(self, parent: Node, canvas: Canvas, rect: Rect, keys: Sequence[str]) -> float:
        for key in self._visible(keys):
            parent.show(self._sliders[key], canvas, rect._replace(h=_SLIDER))
            rect = rect.moved(0, _SLIDER)
        return rect.y

    def _draw_network(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        weights = len(self.context.run.net.parameters())
        y = self._heading(
            canvas, rect, "Network", counted(weights, "{count} weight", "{count} weights")
        )
        count = len(self.context.settings.hidden)
        chips = self._layers[:count]
        if count < MAX_HIDDEN_LAYERS:
            chips.append(self._add)
        row = Rect(rect.x, y, rect.w, CONTROL)
        if "set.h" not in self.router.hidden:
            if len(chips) <= _MOST_LABELLED_CHIPS:
                canvas.label("Layers", row, BODY, canvas.theme.muted)
                row = row.trim(left=LABEL_WIDTH)
            for chip, cell in zip(chips, row.grid(len(chips), 1, SMALL_GAP), strict=True):
                parent.show(chip, canvas, cell)
        keys = ("act", "in") if self.context.run.data.schema.has_map else ("act",)
        y = self._draw_menus(parent, canvas, rect._replace(y=y + _ROW), keys)
        return y + TINY_GAP

    def _draw_menus(self, parent: Node, canvas: Canvas, rect: Rect, keys: Sequence[str]) -> float:
        keys = self._visible(keys)
        for index, key in enumerate(keys):
            row = Rect(rect.x, rect.y + index * _ROW, rect.w, CONTROL)
            show_labelled(parent, canvas, row, FIELDS[key].label, self._menus[key])
        return rect.y + len(keys) * _ROW

    def _draw_dials(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        dials = ("jitter", *_DIALS) if self.context.run.data.schema.is_pictures else _DIALS
        if not self._visible(("loss", "opt", *dials)) and "more" in self.router.hidden:
            return rect.y
        y = self._heading(canvas, rect, "Learning", "")
        y = self._draw_menus(parent, canvas, rect._replace(y=y), ("loss", "opt")) + 2
        y = self._draw_sliders(parent, canvas, rect._replace(y=y), dials)
        show_row(parent, canvas, Rect(rect.x, y + 2, rect.w, CONTROL), self._foot)
        return y + _ROW
