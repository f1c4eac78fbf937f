"""Opens the app in a window."""

from contextlib import closing
from dataclasses import replace
from functools import partial

from game.app import App
from game.app.opener import Wait
from game.app.preferences import PREFERENCES
from game.cli.terminal import remark
from game.engine.loop import run_loop
from game.engine.window import Window
from game.errors import UserError
from game.files.memory import Preferences, recall
from game.files.pictures import read_size
from game.files.progress import Abandoned
from game.files.questions import NeedsChoice
from game.files.request import Opened, Request
from game.folders import data_folder
from game.lessons.course import find_lesson_or_course
from game.signals import on_ending_signal


class _Slow(Abandoned):
    """Long work belongs in the window, where it shows progress and can be cancelled."""

    def __init__(self, wait: Wait) -> None:
        self.wait = wait


def _give_up(wait: Wait, _done: int, _total: int) -> None:
    raise _Slow(wait)


def open_window(
    request: Request, play: bool, fullscreen: bool, size: str | None, lesson_name: str | None
) -> None:
    if request.setup and request.setup.lower().endswith(".toml"):
        request, lesson_name = replace(request, setup=None), request.setup
    lesson = find_lesson_or_course(lesson_name) if lesson_name else None
    pixels = read_size(size) if size else None
    request, bare_file = replace(request, for_window=True), request.bare_file
    opened: Opened | None = None
    question: NeedsChoice | None = None
    wait: Wait | None = None
    try:
        opened = request.open(partial(_give_up, Wait.REPLAYING), partial(_give_up, Wait.READING))
    except _Slow as slow:
        wait = slow.wait
    except NeedsChoice as error:
        if not bare_file:
            raise
        question = error
    is_table = wait is Wait.READING or (opened and opened.reading and not opened.reading.is_weather)
    previewed = bare_file if question or (is_table and not play) else None
    if previewed or opened is None:
        opened = Request().open()
    try:
        window = Window(
            "Clear Air", pixels, recall(data_folder() / PREFERENCES, Preferences).display
        )
    except UserError as error:
        raise question or error from None
    if fullscreen:
        window.set_fullscreen(True)
    app = App(window, opened.run)
    app.files.announce(opened)
    app.workspace.playing = play and not previewed and not wait
    if previewed:
        app.files.open(previewed, request.parsing)
    elif wait:
        app.files.open_request(request, play, wait)
    elif lesson:
        app.lessons.start(lesson)
    elif request == Request(for_window=True) and not play:
        app.greet()
    on_ending_signal(lambda: setattr(app, "running", False))
    with closing(app):  # whatever ends the loop, even a fault of ours, the work is saved
        run_loop(app, window.events)
    if app.autosave.runs_at_risk():
        remark(*(f"{each.subject.value} {each.cause}" for each in app.saves.failures.values()))
