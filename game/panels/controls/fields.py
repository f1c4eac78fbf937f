"""Sliders and dropdowns, made from the table of settings."""

from functools import partial

from game.data.features import FEATURES
from game.data.sources import SOURCES
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.theme import BODY, LABEL_WIDTH
from game.experiment.settings import FIELDS, Group, label_of, tip_of
from game.net.optimizers import OPTIMIZERS
from game.panels.context import Context
from game.widgets.popup import Dropdown, Item
from game.widgets.slider import Slider

LOCKED = 0.55  # the opacity of settings that a running experiment has fixed
_MOST_INPUTS_NAMED = 3
_WEATHER_TASKS = {
    "classes": "two classes",
    "grades": "six grades",
    "number": "the grade, as a number",
}


class SettingSlider(Slider):
    """The slider for one setting. It is disabled where the setting has no effect."""

    def __init__(self, context: Context, key: str, labelled: bool = True) -> None:
        field = FIELDS[key]
        restarts = field.group in (Group.DATA, Group.NETWORK)

        def used() -> bool:
            if key == "n":
                return not context.run.data.source and SOURCES[context.settings.source].rows > 0
            return key not in OPTIMIZERS[context.settings.optimizer].ignores

        def value() -> float:
            return len(context.run.history.origin.data) if key == "n" else context.settings.get(key)

        def tip() -> str:
            if used():
                return tip_of(key, context.run.data.schema)
            if key == "n":
                return "This data comes with its own examples."
            return f"{OPTIMIZERS[context.settings.optimizer].name} does not use this."

        super().__init__(
            f"set.{key}", lambda: label_of(key, context.run.data.schema) if labelled else "",
            field.stops, value,
            lambda new: context.change({key: new}), show=field.show, tip=tip, enabled=used,
            live=lambda: not (restarts and context.workspace.locked),
        )  # fmt: skip


def setting_dropdown(context: Context, key: str) -> Dropdown:
    field = FIELDS[key]

    def has(feature: str) -> bool:
        return feature in context.settings.features

    def toggle(feature: str) -> None:
        chosen = set(context.settings.features) ^ {feature}
        context.change({"in": tuple(other for other in FEATURES if other in chosen)})

    def is_spare(feature: str) -> bool:
        return context.settings.features != (feature,)

    def items() -> list[Item]:
        names = (_WEATHER_TASKS if key == "task" else field.choices or {}).items()
        value = context.settings.get(key) or "classes"
        if key == "in":
            return [
                Item(k, name, partial(toggle, k), partial(has, k), "", partial(is_spare, k), True)
                for k, name in names
            ]
        return [
            Item(k, name, partial(context.change, {key: k}), k == value)
            for k, name in names
            if key != "loss" or k in context.run.data.task.losses
        ]

    def label() -> str:
        value = context.settings.get(key)
        if key == "task":
            return _WEATHER_TASKS[value or "classes"]
        if key == "in" and len(value) > _MOST_INPUTS_NAMED:
            return f"{len(value)} inputs"
        return field.show(value)

    return Dropdown(f"set.{key}", label, items, field.tip)


def show_labelled(parent: Node, canvas: Canvas, rect: Rect, label: str, control: Node) -> None:
    """Shows a control with its name to the left, unless it is hidden."""
    if control.id not in parent.router.hidden:
        canvas.label(label, rect, BODY, canvas.theme.muted)
        parent.show(control, canvas, rect.trim(left=LABEL_WIDTH))
