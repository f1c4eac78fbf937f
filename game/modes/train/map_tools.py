"""The buttons under Train's picture. Which there are depends on the task."""

from functools import partial

from game.data.overview import TARGET_REACH, overview_of
from game.data.weather.reports import is_air
from game.data.wording import wording
from game.engine.fonts import abridged_apart
from game.engine.theme import BODY
from game.modes.train.map_editor import MapEditor, Tool
from game.panels.context import Context
from game.panels.data_panel import view_button
from game.widgets.button import Button, action_button
from game.widgets.figures import ticks
from game.widgets.popup import Item, Menu

_MOST_BRUSH_BUTTONS, _NAME_WIDTH, _NUMBER_BRUSHES = 3, 84, 8


def tools_for(context: Context, editor: MapEditor) -> list[Button]:
    def tool(name: Tool, label: str, tip: str) -> Button:
        choose = partial(editor.choose, name)
        return Button(f"tool.{name}", label, choose, tip=tip, on=lambda: editor.tool == name)

    view = context.selection.slice
    task = view.schema.task
    if view.plots_target:
        adding = [tool("add", "+ point", "Click or drag to add points.")]
    elif 0 < len(task.classes) <= _MOST_BRUSH_BUTTONS:
        order = (1, 0) if task.is_binary else range(len(task.classes))
        adding = [_brush(context, editor, index) for index in order]
    else:
        adding = [_brush_menu(context, editor)]
    if is_air(task):
        adding.append(action_button(context.actions, "random", "+ random"))
    tools = [
        tool("select", "Select", "Click a mark to trace, change or remove it. Drag to move it."),
        *adding,
        tool("erase", "Erase", "Click or drag over marks to remove them."),
    ]
    if view.plots_target and context.settings.hidden:
        tools.append(
            action_button(context.actions, "shares", "Shares", on=lambda: context.layout.shares)
        )
    return [*tools, view_button(context)]


def _brush(context: Context, editor: MapEditor, index: int) -> Button:
    schema = context.run.data.schema
    name = schema.task.labels[index]
    return Button(
        f"tool.{schema.task.classes[index]}",
        f"+ {abridged_apart(schema.task.labels, BODY, _NAME_WIDTH)[index]}",
        partial(editor.choose, "add", index),
        tip=wording(schema)["add_tip"].format(name=name),
        on=lambda: editor.tool == "add" and editor.brush == index,
    )


def _brush_menu(context: Context, editor: MapEditor) -> Button:
    """For many classes, or for round values of a number."""
    task = context.run.data.task
    names: dict[float, str] = dict(enumerate(task.classes))
    if task.is_number:
        axis = overview_of(context.run.history.origin.data).target
        names = dict(
            ticks(axis.value_at(-TARGET_REACH), axis.value_at(TARGET_REACH), _NUMBER_BRUSHES)
        )

    def label() -> str:
        if task.is_number:
            return f"+ {task.target.text_of(editor.brush)}"
        return f"+ {abridged_apart(task.labels, BODY, _NAME_WIDTH)[int(editor.brush)]}"

    def open_menu() -> None:
        items = [
            Item(str(n), name, partial(editor.choose, "add", target), target == editor.brush)
            for n, (target, name) in enumerate(names.items(), 1)
        ]
        context.app.router.open(Menu(button, items))

    tip = "Choose what to add, then click or drag on the picture."
    button = Button(
        "tool.add", label, open_menu, tip=tip, on=lambda: editor.tool == "add", icon="down"
    )
    return button
