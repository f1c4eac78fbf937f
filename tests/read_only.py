"""Checks that drawing changes no state."""

import contextlib

from game.app.guide import Guide
from game.app.lesson_launcher import LessonLauncher
from game.app.workspaces import Workspaces
from game.dialogs.log_book import LogBookDialog
from game.dialogs.welcome import Welcome
from game.experiment.pad import Pad
from game.experiment.playback import Pace, Playback
from game.experiment.race import RaceSetup
from game.experiment.run import Run
from game.experiment.selection import Selection
from game.flight.round import Round
from game.flight.shift.rules import Shift
from game.lessons.player import LessonPlayer
from game.modes.fly.shift.session import Session
from game.modes.mode import Mode
from game.modes.mode_set import ModeSet
from game.modes.train.map_editor import MapEditor
from game.panels.layout import Layout

_STATE = (
    *(Playback, Pace, Run, Selection, Pad, Layout, RaceSetup, Round, Shift, Session),
    *(ModeSet, Mode, Workspaces, LessonPlayer, LessonLauncher),
    *(Guide, MapEditor, Welcome, LogBookDialog),
)
_PLACEMENT = {"parent", "router", "rect", "visible"}
_CACHES = {
    "_pass",
    "_race",
    "_measured",
    "_settings",
    "_tabs",
    "_sheets",
    "_prepared",
    "_sent",
    "_worst",
}


@contextlib.contextmanager
def read_only(run):
    """Inside, setting an attribute of any state fails, unless the object is being made there.

    Of all runs only `run` is watched: a picture may work on copies, and so do saves.
    """
    made = []

    def checked_set(owner, name, value):
        if not vars(owner):
            made.append(owner)
        watched = owner is run if isinstance(owner, Run) else id(owner) not in map(id, made)
        harmless = name in _PLACEMENT or name in _CACHES
        assert harmless or not watched, f"drawing sets {type(owner).__name__}.{name}"
        object.__setattr__(owner, name, value)

    for kind in _STATE:
        kind.__setattr__ = checked_set
    try:
        yield
    finally:
        for kind in _STATE:
            del kind.__setattr__


def draw_read_only(shell):
    """From now on, every frame of this shell is drawn under `read_only`."""
    compose = shell._compose

    def checked_compose(dt):
        workspace = getattr(getattr(shell, "page", shell), "workspace", None)
        with read_only(workspace and workspace.run):
            return compose(dt)

    shell._compose = checked_compose
