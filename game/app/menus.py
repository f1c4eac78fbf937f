"""The top bar, the presenter's rail, and the menus that they open."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.engine.actions import key_label
from game.engine.canvas import RIGHT, Canvas
from game.engine.node import Node
from game.engine.theme import HEADING
from game.widgets.button import Button, action_button, row_width, show_row
from game.widgets.popup import Item, Menu

if TYPE_CHECKING:
    from game.app import App


class Menus:
    def __init__(self, app: "App") -> None:
        self._app = app

    def item(self, name: str, label: str, checked: bool = False) -> Item:
        action = self._app.desk.actions[name]
        hint = key_label(action.keys[0]) if action.keys else ""
        return Item(name, label, action.run, checked, hint, action.enabled)

    def button(
        self, name: str, label: str, items: Callable[[], list[Item]], icon: str = "", tip: str = ""
    ) -> Button:
        button: Button = Button(
            name, label, lambda: self._app.input.open(Menu(button, items())), icon=icon, tip=tip
        )
        return button

    def files(self) -> list[Item]:
        return [
            self.item("open", "Open…"),
            self.item("recent", "Recent runs…"),
            self.item("save.experiment", "Save the experiment…"),
            self.item("save.model", "Save the model…"),
            self.item("save.reports", "Save the reports as CSV…"),
            self.item("save.picture", "Save a picture or clip…"),
            self.item("paste", "Paste a setup string"),
        ]

    def view(self) -> list[Item]:
        app, chosen = self._app, self._app.preferences
        displays = [
            Item(
                f"display{n + 1}",
                f"Display {n + 1}",
                partial(app.prefer, display=n),
                chosen.display == n,
            )
            for n in range(app.host.displays)
        ]
        return [
            self.item("present", "Presenter layout", app.desk.presenting),
            self.item("theme", "Light theme", chosen.theme == "light"),
            self.item("fullscreen", "Fullscreen", app.host.fullscreen),
            self.item("zoom.in", "Larger interface"),
            self.item("zoom.out", "Smaller interface"),
            self.item("spotlight", "Pointer spotlight", app.spotlight.follows_pointer),
            self.item("motion", "Reduced motion", chosen.reduced_motion),
            *displays * (len(displays) > 1),
        ]

    def help(self) -> list[Item]:
        return [
            self.item("keys", "Keys"),
            self.item("welcome", "Play the welcome"),
            self.item("coach", "Coach", self._app.preferences.coach),
        ]

    def modes(self) -> list[Item]:
        app = self._app
        return [
            self.item(f"mode.{name}", mode.title, mode is app.mode)
            for name, mode in app.modes.items()
        ]

    def panels(self) -> list[Item]:
        mode = self._app.mode

        def toggle(name: str) -> None:
            others = [other for other in mode.presented if other != name]
            mode.presented = (others or [name]) if name in mode.presented else [*others[:1], name]

        return [
            Item(
                name,
                panel.title,
                partial(toggle, name),
                partial(lambda n: n in mode.presented, name),
                stays_open=True,
            )
            for name, panel in mode.panels.items()
        ]

    def everything(self) -> list[Item]:
        names = {"guide": "Guide", "lessons": "Lessons", "book": "Log book", "share": "Share"}
        return [
            *(self.item(*pair) for pair in names.items()),
            *self.view(),
            *self.files(),
            *self.help(),
        ]


class TopBar(Node):
    def __init__(self, app: "App") -> None:
        actions, menus = app.desk.actions, Menus(app)
        self._modes = [
            action_button(
                actions, f"mode.{name}", mode.title, on=partial(lambda m: app.mode is m, mode)
            )
            for name, mode in app.modes.items()
        ]
        always = [action_button(actions, name, icon=name) for name in ("undo", "redo", "recent")]
        self._full = [
            *always,
            action_button(actions, "guide", "Guide", on=lambda: app.guide.is_open),
            action_button(actions, "lessons", "Lessons"),
            action_button(actions, "book", "Log book"),
            action_button(actions, "share", "Share"),
            menus.button("files", "Files", menus.files),
            menus.button("looks", "View", menus.view),
            menus.button("help", "Help", menus.help),
        ]
        self._short = [
            *always,
            action_button(actions, "guide", "Guide", on=lambda: app.guide.is_open),
            menus.button("menu", "", menus.everything, "menu", "Everything else"),
        ]

    def draw(self, canvas: Canvas) -> None:
        rect, modes = self.rect, row_width(self._modes)
        buttons = self._full if rect.w > 170 + modes + row_width(self._full) else self._short
        spare = rect.w - modes - row_width(buttons) - 16
        indent = 336 if spare >= 336 else 156 if spare >= 156 else 0
        if indent:
            canvas.text("Clear Air", rect.x + 12, rect.cy, HEADING)
        used = show_row(self, canvas, rect.trim(left=indent), self._modes, 0.0)
        show_row(self, canvas, rect.trim(left=used.right - rect.x + 8), buttons, RIGHT)


class Rail(Node):
    """All that is left of the top bar and the dials when presenting."""

    def __init__(self, app: "App") -> None:
        actions, menus = app.desk.actions, Menus(app)
        self._buttons = [
            menus.button(
                "menu", "", lambda: [*menus.modes(), *menus.everything()], "menu", "Modes and more"
            ),
            action_button(actions, "dials", icon="bars"),
            menus.button("panels", "", menus.panels, "panels", "Choose one or two panels"),
            action_button(actions, "present", icon="close"),
        ]

    def draw(self, canvas: Canvas) -> None:
        side = self.rect.w
        for index, button in enumerate(self._buttons):
            self.show(button, canvas, self.rect._replace(h=side).moved(0, index * (side + 6)))
