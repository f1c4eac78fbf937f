"""The actions that work in every mode."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.dialogs.drawer import DialsDrawer
from game.dialogs.keys import KeysDialog
from game.experiment.lineage import Lineage
from game.panels.panel import Panel

if TYPE_CHECKING:
    from game.app import App


def _training_taken_back(epochs: int) -> str:
    if epochs == 0:
        return ""
    if epochs == 1:
        return "That also took back one epoch of training."
    return f"That also took back {epochs:,} epochs of training. Recent runs has them."


def add_commands(app: "App") -> None:
    desk, files, add = app.desk, app.files, app.desk.actions.add

    def ready() -> bool:
        return desk.workspace.ready

    def panel_in_hand() -> str:
        """The panel with the focus or under the pointer, or else the mode's first."""
        node = app.input.focus or app.input.hover
        panels = [n.id for n in (node.lineage() if node else ()) if isinstance(n, Panel)]
        return next(
            name for name in (desk.enlarged, *panels, *app.mode.panels) if name in app.mode.panels
        )

    def travel(step: Callable[[], str | None], word: str) -> None:
        before = desk.run
        if label := step():
            epochs = Lineage.of(before).beyond(Lineage.of(desk.run)).epochs
            desk.say(f"{word}: {label}. {_training_taken_back(epochs)}".strip())

    def zoom(step: float) -> None:
        app.prefer(zoom=round(max(0.7, min(app.preferences.zoom + step, 1.5)), 1))

    def back() -> None:
        if desk.workspace.replay or app.opener.replaying:
            app.cancel_replay()
        elif desk.enlarged:
            desk.enlarged = None
        elif desk.mode != "train":
            app.switch("train")
        else:
            desk.select(None)
            desk.preview = app.input.focus = app.input.last_pressed = None

    for number, (name, mode) in enumerate(app.modes.items(), 1):
        add(
            f"mode.{name}",
            f"{mode.title}: {mode.about}",
            partial(app.switch, name),
            str(number),
            enabled=(lambda: True) if name == "train" else ready,
        )
    add("escape", "Shrink, deselect, or go back to Train", back, "escape")
    add(
        "enlarge",
        "Enlarge the panel under the pointer",
        lambda: app.mode.panels[panel_in_hand()].toggle_size(),
        "e",
    )
    add(
        "camera",
        "File that panel in the log book",
        lambda: app.pictures.file_picture(panel_in_hand()),
        "c",
        enabled=ready,
    )
    add(
        "view",
        "ATC view or pilot view",
        lambda: setattr(desk, "pilot_view", not desk.pilot_view),
        "v",
    )
    add(
        "undo",
        "Undo",
        partial(travel, desk.workspace.undo, "Undone"),
        "ctrl+z",
        enabled=lambda: bool(desk.workspace.undos) and desk.mode != "fly",
    )
    add(
        "redo",
        "Redo",
        partial(travel, desk.workspace.redo, "Redone"),
        "ctrl+y",
        "ctrl+shift+z",
        enabled=lambda: bool(desk.workspace.redos) and desk.mode != "fly",
    )
    add("recent", "Recent runs: bring one back", app.recent.open, "ctrl+r")
    add("book", "Open the log book", app.pictures.open_book, "ctrl+l")
    add(
        "share",
        "Copy and show the setup string",
        lambda: files.share(
            app.fly.game.mission if desk.mode == "fly" and not app.fly.choosing else None
        ),
        "ctrl+c",
    )
    add("paste", "Apply a setup string or link", files.paste, "ctrl+v")
    add("open", "Open a file", lambda: files.chooser.ask("Open a file", "", app.open), "ctrl+o")
    add("save.experiment", "Save the experiment", files.save_experiment, "ctrl+s")
    add("save.model", "Save the model", files.save_model)
    add("save.reports", "Save the reports", files.save_reports)
    add(
        "save.picture",
        "Save a picture or clip",
        app.pictures.ask_for_picture,
        "ctrl+p",
        enabled=ready,
    )
    add("guide", "Open or close the guide", app.guide.toggle, "g")
    add("lessons", "Choose a lesson", partial(app.guide.turn_to, "lessons"), "l")
    add("welcome", "Play the welcome again", app.welcome)
    add("coach", "The coach on or off", lambda: app.prefer(coach=not app.preferences.coach))
    add("keys", "This list", lambda: app.input.open(KeysDialog(desk.actions)), "?", "f1")
    add("quit", "Quit", app.quit, "ctrl+q")
    add = partial(add, group="Presenting")
    add("fullscreen", "Fullscreen", lambda: app.host.set_fullscreen(not app.host.fullscreen), "f11")
    add(
        "present",
        "Presenter layout on or off",
        lambda: app.prefer(presenting=not desk.presenting),
        "p",
        "f5",
    )
    add(
        "dials",
        "The dials, in a drawer",
        lambda: app.input.open(DialsDrawer(app.mode.dials_desk())),
        "d",
    )
    add(
        "theme",
        "Light or dark theme",
        lambda: app.prefer(theme="dark" if app.theme.name == "light" else "light"),
        "t",
    )
    add("blank", "Blank the screen", lambda: setattr(app.spotlight, "blank", True), "b")
    add(
        "spotlight",
        "A spotlight on the pointer",
        lambda: setattr(app.spotlight, "follows_pointer", not app.spotlight.follows_pointer),
        "s",
    )
    add(
        "click.on",
        "In a lesson: do the step, then go on",
        partial(app.lessons.click, True),
        "pagedown",
    )
    add("click.back", "In a lesson: the step before", partial(app.lessons.click, False), "pageup")
    add("zoom.in", "Larger interface", partial(zoom, 0.1), "ctrl+=", "ctrl++")
    add("zoom.out", "Smaller interface", partial(zoom, -0.1), "ctrl+-")
    add("zoom.reset", "Normal size", lambda: app.prefer(zoom=1.0), "ctrl+0")
    add("motion", "Reduced motion", lambda: app.prefer(reduced_motion=not app.calm))
