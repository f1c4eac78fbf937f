"""The top bar, the presenter's rail, and the menus that they open."""

from collections.abc import Callable
from functools import partial

from game.app.guide import Guide
from game.app.preferences import PreferenceStore
from game.app.spotlight import Spotlight
from game.app.workspaces import Workspaces
from game.engine.actions import key_label
from game.engine.canvas import RIGHT, Canvas
from game.engine.host import Host
from game.engine.node import Node
from game.engine.theme import GAP, HEADING, MEDIUM_GAP, SMALL_GAP
from game.panels.context import AppServices
from game.widgets.button import Button, action_button, row_width, show_row
from game.widgets.popup import Item, Menu

_TITLE_WIDTHS = (336, 156)  # as wide as the dials below it, or as the words
_TITLE_INDENT, _ROOM_FOR_TITLE = 12, 170


class Menus:
    """The menus' items are made afresh as each opens, so that their ticks are up to date."""

    def __init__(
        self, workspaces: Workspaces, app: AppServices, host: Host, preferences: PreferenceStore,
        spotlight: Spotlight,
    ) -> None:  # fmt: skip
        self._workspaces, self.actions, self._router = workspaces, app.actions, app.router
        self._host, self._preferences, self._spotlight = host, preferences, spotlight

    def item(self, name: str, label: str, checked: bool = False) -> Item:
        action = self.actions[name]
        hint = key_label(action.keys[0]) if action.keys else ""
        return Item(name, label, action.run, checked, hint, action.enabled)

    def button(
        self, name: str, label: str, items: Callable[[], list[Item]], icon: str = "", tip: str = ""
    ) -> Button:
        button: Button = Button(
            name, label, lambda: self._router.open(Menu(button, items())), icon=icon, tip=tip
        )
        return button

    def files(self) -> list[Item]:
        return [
            self.item("open", "Open…"),
            self.item("open.folder", "Open a folder of pictures…"),
            self.item("recent", "Recent runs…"),
            self.item("save.experiment", "Save the experiment…"),
            self.item("save.model", "Save the model…"),
            self.item("save.reports", "Save the data as CSV…"),
            self.item("save.picture", "Save a picture or clip…"),
            self.item("export", "Export…"),
            self.item("paste", "Paste a setup string"),
        ]

    def view(self) -> list[Item]:
        chosen = self._preferences.chosen
        displays = [
            Item(
                f"display{n + 1}",
                f"Display {n + 1}",
                partial(self._preferences.change, display=n),
                chosen.display == n,
            )
            for n in range(self._host.displays)
        ]
        return [
            self.item("present", "Presenter layout", chosen.presenting),
            self.item("theme", "Light theme", chosen.theme == "light"),
            self.item("fullscreen", "Fullscreen", self._host.fullscreen),
            self.item("zoom.in", "Larger interface"),
            self.item("zoom.out", "Smaller interface"),
            self.item("weights", "Weights on the wires", self._workspaces.modes.layout.weights),
            self.item("spotlight", "Pointer spotlight", self._spotlight.follows_pointer),
            self.item("motion", "Reduced motion", chosen.reduced_motion),
            *(displays if len(displays) > 1 else ()),
        ]

    def help(self) -> list[Item]:
        return [
            self.item("keys", "Keys"),
            self.item("welcome", "Play the welcome"),
            self.item("coach", "Coach", self._preferences.chosen.coach),
        ]

    def modes(self) -> list[Item]:
        modes = self._workspaces.modes.by_name
        return [self.item(f"mode.{name}", mode.title, mode.active) for name, mode in modes.items()]

    def panels(self) -> list[Item]:
        mode = self._workspaces.modes.current
        toggle = partial(self._workspaces.modes.layout.toggle_presented, mode.name)

        def is_presented(name: str) -> bool:
            return name in mode.presented

        return [
            Item(
                name,
                panel.heading,
                partial(toggle, name),
                partial(is_presented, name),
                stays_open=True,
            )
            for name, panel in mode.panels.items()
        ]

    def joined_button(self, tip: str, first: Callable[[], list[Item]] = list) -> Button:
        """One menu for the whole top bar. Laid end to end, the menus would not fit the screen."""
        names = {"guide": "Guide", "lessons": "Lessons", "book": "Log book", "share": "Share"}

        def submenu(name: str, label: str, items: Callable[[], list[Item]]) -> Item:
            return Item(name, label, lambda: self._router.open(Menu(button, items())), hint="›")

        def everything() -> list[Item]:
            return [
                *first(),
                *(self.item(*pair) for pair in names.items()),
                submenu("files", "Files", self.files),
                submenu("looks", "View", self.view),
                submenu("help", "Help", self.help),
            ]

        button: Button = self.button("menu", "", everything, "menu", tip)
        return button


class TopBar(Node):
    def __init__(self, menus: Menus, workspaces: Workspaces, guide: Guide) -> None:
        actions = menus.actions

        def is_current(name: str) -> bool:
            return workspaces.modes.current.name == name

        self._modes = [
            action_button(actions, f"mode.{name}", mode.title, on=partial(is_current, name))
            for name, mode in workspaces.modes.by_name.items()
        ]
        always = [action_button(actions, name, icon=name) for name in ("undo", "redo", "recent")]
        self._full = [
            *always,
            action_button(actions, "guide", "Guide", on=lambda: guide.is_open),
            action_button(actions, "lessons", "Lessons"),
            action_button(actions, "book", "Log book"),
            action_button(actions, "share", "Share"),
            menus.button("files", "Files", menus.files),
            menus.button("looks", "View", menus.view),
            menus.button("help", "Help", menus.help),
        ]
        self._short = [
            *always,
            action_button(actions, "guide", "Guide", on=lambda: guide.is_open),
            menus.joined_button("Everything else"),
        ]

    def draw(self, canvas: Canvas) -> None:
        rect, modes = self.rect, row_width(self._modes)
        is_wide = rect.w > _ROOM_FOR_TITLE + modes + row_width(self._full)
        buttons = self._full if is_wide else self._short
        spare = rect.w - modes - row_width(buttons) - GAP
        indent = next((width for width in _TITLE_WIDTHS if width <= spare), 0)
        if indent:
            canvas.text("Clear Air", rect.x + _TITLE_INDENT, rect.cy, HEADING)
        used = show_row(self, canvas, rect.trim(left=indent), self._modes, 0.0)
        show_row(self, canvas, rect.trim(left=used.right - rect.x + MEDIUM_GAP), buttons, RIGHT)


class Rail(Node):
    """The rail is all that is left of the top bar and the dials when presenting."""

    def __init__(self, menus: Menus) -> None:
        actions = menus.actions
        self._buttons = [
            menus.joined_button("Modes and more", menus.modes),
            action_button(actions, "dials", icon="bars"),
            menus.button("panels", "", menus.panels, "panels", "Choose one or two panels"),
            action_button(actions, "present", icon="close"),
        ]

    def draw(self, canvas: Canvas) -> None:
        side = self.rect.w
        for index, button in enumerate(self._buttons):
            place = self.rect._replace(h=side).moved(0, index * (side + SMALL_GAP))
            self.show(button, canvas, place)
