"""Opens the app in a window."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from game.app import App
from game.app.preferences import PREFERENCES
from game.cli.terminal import remark
from game.engine.loop import run_loop
from game.engine.window import Window
from game.errors import UserError
from game.experiment.architecture import check_has_map, is_mappable
from game.files.classes import NeedsChoice
from game.files.datasets import Choice
from game.files.experiment_file import ReplayAbandoned
from game.files.memory import Preferences, recall
from game.files.pictures import read_size
from game.files.request import Request
from game.folders import data_folder
from game.lessons.lesson import find_lesson
from game.signals import on_ending_signal


def _abandon_replay(_done: int, _total: int) -> None:
    """A long replay belongs in the window, where it shows progress and can be cancelled."""
    raise ReplayAbandoned


def open_window(
    request: Request, play: bool, fullscreen: bool, size: str | None, lesson_name: str | None
) -> None:
    if request.setup and request.setup.lower().endswith(".toml"):
        request, lesson_name = replace(request, setup=None), request.setup
    lesson = find_lesson(lesson_name) if lesson_name else None
    pixels = read_size(size) if size else None
    question: UserError | None = None
    slow = False
    is_bare_file = request.choice == Choice() and not request.model
    is_bare_file &= not (request.data and request.setup)
    try:
        opened = request.open(_abandon_replay)
        if opened.reading and is_bare_file and not is_mappable(opened.run.data.schema):
            raise NeedsChoice("The window takes two columns of numbers and two classes.")
    except ReplayAbandoned:
        slow, opened = True, Request().open()
    except NeedsChoice as error:
        if not is_bare_file:
            raise
        question, opened = error, Request().open()
    check_has_map(opened.run.data.schema)
    try:
        window = Window(
            "Clear Air", pixels, recall(data_folder() / PREFERENCES, Preferences).display
        )
    except UserError as error:
        raise question or error from None
    if fullscreen:
        window.set_fullscreen(True)
    app = App(window, opened.run)
    caveats = opened.reading.caveats if opened.reading else []
    app.toast.say(" ".join([*caveats, *opened.remarks]))
    app.workspace.playing = play and not question and not slow
    if slow:
        app.files.open_request(request, play)
    elif question:
        remark(str(question))
        app.open(request.data or Path(request.setup or ""))
    elif lesson:
        app.lessons.start(lesson)
    elif request == Request() and not play:
        app.greet()
    on_ending_signal(lambda: setattr(app, "running", False))
    with closing(app):  # whatever ends the loop, even a fault of ours, the work is saved
        run_loop(app, window.events)
    if app.autosave.runs_at_risk():
        remark(*(f"{each.subject.value} {each.cause}" for each in app.saves.failures.values()))
