"""The actions that work in every mode, in the order that the list of keys shows them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.app.file_actions import FileActions
from game.app.guide import Guide
from game.app.lesson_launcher import LessonLauncher
from game.app.opener import Opener
from game.app.picture_actions import PictureActions
from game.app.preferences import PreferenceStore
from game.app.recent import RecentList
from game.app.spotlight import Spotlight
from game.app.workspaces import Workspaces
from game.dialogs.drawer import DialsDrawer
from game.dialogs.keys import KeysDialog
from game.engine.actions import Actions
from game.engine.geometry import clamp
from game.engine.host import Host
from game.engine.router import Router
from game.experiment.lineage import Lineage
from game.experiment.workspace import Workspace
from game.panels.panel import Panel

_SMALLEST_ZOOM, _LARGEST_ZOOM, _ZOOM_STEP = 0.7, 1.5, 0.1


def add_mode_commands(
    actions: Actions, workspaces: Workspaces, router: Router, opener: Opener,
    pictures: PictureActions,
) -> None:  # fmt: skip
    def ready() -> bool:
        return workspaces.current.ready

    def has_panels() -> bool:
        return not workspaces.modes.current.fills_window

    def switch(name: str) -> None:
        workspaces.modes.switch(name)

    def panel_in_hand() -> str:
        """The panel with the focus or under the pointer, or else the mode's first."""
        modes, node = workspaces.modes, router.focus or router.hover
        lineage = node.lineage() if node else ()
        around = [ancestor.id for ancestor in lineage if isinstance(ancestor, Panel)]
        panels = modes.current.panels
        return next(name for name in (modes.layout.enlarged, *around, *panels) if name in panels)

    def back() -> None:
        modes = workspaces.modes
        if modes.workspace.replay or opener.awaited:
            opener.cancel()
            modes.workspace.stop_replay()
        elif modes.layout.enlarged:
            modes.layout.shrink()
        elif modes.current is not modes.train:
            modes.switch("train")
        else:
            modes.selection.select(None)
            modes.selection.clear_preview()
            router.focus = router.last_pressed = None

    def enlarge() -> None:
        workspaces.modes.layout.toggle_enlarged(panel_in_hand())

    def file_picture() -> None:
        pictures.file_picture(panel_in_hand())

    add = actions.add
    for number, (name, mode) in enumerate(workspaces.modes.by_name.items(), 1):
        enabled = (lambda: True) if name == "train" else ready
        about = f"{mode.title}: {mode.about}"
        add(f"mode.{name}", about, partial(switch, name), str(number), enabled=enabled)
    add("escape", "Shrink, deselect, or go back to Train", back, "escape")
    add("enlarge", "Enlarge the panel under the pointer", enlarge, "e", enabled=has_panels)
    add(
        "camera",
        "File that panel in the log book",
        file_picture,
        "c",
        enabled=lambda: ready() and has_panels(),
    )
    add(
        "view",
        "Show or hide the forecast",
        lambda: workspaces.modes.layout.toggle_pilot_view(),
        "v",
    )
    add(
        "weights",
        "Print the weights on the wires",
        lambda: workspaces.modes.layout.toggle_weights(),
        "shift+v",
    )


def _training_taken_back(epochs: int) -> str:
    if epochs == 0:
        return ""
    if epochs == 1:
        return "That also took back one epoch of training."
    return f"That also took back {epochs:,} epochs of training. Recent runs has them."


def add_undo_commands(
    actions: Actions, workspaces: Workspaces, say: Callable[[str], object]
) -> None:
    def travel(step: Callable[[Workspace], str | None], news: str) -> None:
        before = workspaces.run
        if label := step(workspaces.current):
            epochs = Lineage.of(before).beyond(Lineage.of(workspaces.run)).epochs
            say(f"{news.format(change=label)} {_training_taken_back(epochs)}".strip())

    def can_undo() -> bool:
        return bool(workspaces.current.undos) and not workspaces.modes.fly.active

    def can_redo() -> bool:
        return bool(workspaces.current.redos) and not workspaces.modes.fly.active

    undo = partial(travel, Workspace.undo, "Undone: {change}.")
    redo = partial(travel, Workspace.redo, "Redone: {change}.")
    actions.add("undo", "Undo", undo, "ctrl+z", enabled=can_undo)
    actions.add("redo", "Redo", redo, "ctrl+y", "ctrl+shift+z", enabled=can_redo)


def add_file_commands(
    actions: Actions, workspaces: Workspaces, files: FileActions, pictures: PictureActions,
    recent: RecentList, open_path: Callable[[Path], object],
) -> None:  # fmt: skip
    def ready() -> bool:
        return workspaces.current.ready

    add = actions.add
    add("recent", "Recent runs: bring one back", recent.open, "ctrl+r")
    add("book", "Open the log book", pictures.open_book, "ctrl+l")
    add("share", "Copy and show the setup string", files.share, "ctrl+c")
    add("paste", "Paste cells, a setup string or a link", files.paste, "ctrl+v")
    add("open", "Open a file", lambda: files.chooser.ask("Open a file", "", open_path), "ctrl+o")
    choose_folder = partial(files.chooser.ask, "Open a folder of pictures", "", open_path, True)
    add("open.folder", "Open a folder with a subfolder of pictures for each class", choose_folder)
    add("draw", "Name some classes, and draw a few of each", files.tables.pictures.ask_what_to_draw)
    add("columns", "Choose the columns", files.choose_columns, enabled=files.can_choose_columns)
    add("save.experiment", "Save the experiment", files.save_experiment, "ctrl+s")
    add("save.model", "Save the model", files.save_model)
    add("save.reports", "Save the data", files.save_reports)
    add("save.picture", "Save a picture or clip", pictures.ask_for_picture, "ctrl+p", enabled=ready)
    add("export", "Export Python code, the loss curve or the hold-out", files.export, enabled=ready)


def add_help_commands(
    actions: Actions, workspaces: Workspaces, router: Router, guide: Guide,
    preferences: PreferenceStore, welcome: Callable[[], object],
) -> None:  # fmt: skip
    add = actions.add
    add("guide", "Open or close the guide", guide.toggle, "g")
    add("lessons", "Choose a lesson", partial(guide.turn_to, "lessons"), "l")
    add("welcome", "Play the welcome again", welcome)
    add("coach", "The coach on or off", partial(preferences.toggle, "coach"))
    add("keys", "This list", lambda: router.open(KeysDialog(workspaces.modes.actions)), "?", "f1")


def add_presenting_commands(
    actions: Actions, workspaces: Workspaces, router: Router, host: Host,
    preferences: PreferenceStore, spotlight: Spotlight, lessons: LessonLauncher,
) -> None:  # fmt: skip
    def open_dials() -> None:
        router.open(DialsDrawer(workspaces.modes.current.dials_context()))

    def other_theme() -> None:
        preferences.change(theme="dark" if preferences.chosen.theme == "light" else "light")

    def zoom(step: float) -> None:
        wanted = clamp(preferences.chosen.zoom + step, _SMALLEST_ZOOM, _LARGEST_ZOOM)
        preferences.change(zoom=round(wanted, 1))

    add, toggle = partial(actions.add, group="Presenting"), preferences.toggle
    add("fullscreen", "Fullscreen", lambda: host.set_fullscreen(not host.fullscreen), "f11")
    add("present", "Presenter layout on or off", partial(toggle, "presenting"), "p", "f5")
    add(
        "dials",
        "The dials, in a drawer",
        open_dials,
        "d",
        enabled=lambda: not workspaces.modes.current.fills_window,
    )
    add("theme", "Light or dark theme", other_theme, "t")
    add("blank", "Blank the screen", lambda: setattr(spotlight, "blank", True), "b")
    add("spotlight", "A spotlight on the pointer", spotlight.toggle_following, "s")
    add("click.on", "In a lesson: do the step, then go on", lambda: lessons.click(True), "pagedown")
    add("click.back", "In a lesson: the step before", lambda: lessons.click(False), "pageup")
    add("zoom.in", "Larger interface", partial(zoom, _ZOOM_STEP), "ctrl+=", "ctrl++")
    add("zoom.out", "Smaller interface", partial(zoom, -_ZOOM_STEP), "ctrl+-")
    add("zoom.reset", "Normal size", partial(preferences.change, zoom=1.0), "ctrl+0")
    add("motion", "Reduced motion", partial(toggle, "reduced_motion"))
