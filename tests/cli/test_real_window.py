"""Real processes and windows, under Xvfb."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest

from game.files.logbook import LogBook
from game.files.opening import open_file
from tests.driver import Driver

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def launch(monkeypatch):
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"],
        stdout=subprocess.PIPE,
        text=True,
    )
    monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    started = []

    def start(*arguments):
        started.append(
            subprocess.Popen(
                [sys.executable, "-m", "game", *arguments], stderr=subprocess.PIPE, text=True
            )
        )
        return started[-1]

    yield start
    for process in (*started, server):
        process.terminate()
        process.communicate()


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout


def until(condition, step=lambda: None):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        step()
        time.sleep(0.2)
    return result


def window():
    return until(lambda: xdotool("search", "--onlyvisible", "--class", "clearair").split())[0]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_click_trains_and_a_signal_keeps_the_work(launch, home, name):
    twin = Driver.of(size=(1280, 720))
    x, y = (round(value * twin.app.scale) for value in twin.place("forward"))
    app = launch("seed=1", "--size", "1280x720")
    shown = window()

    def click_and_photograph():
        xdotool("mousemove", "--window", shown, x, y, "click", 1, "windowfocus", shown, "key", "c")

    until(lambda: list(home.glob("log book/*.zip")), click_and_photograph)  # so it is ready
    book = LogBook(home / "log book")
    until(lambda: book.entries()[0][-1].notes.epoch, click_and_photograph)
    seen = book.entries()[0][-1].notes.epoch
    app.send_signal(getattr(signal, name))
    assert app.wait(30) == 0
    (saved,) = map(open_file, home.glob("autosave/*.json"))
    twin.run.train(saved.epoch)
    assert saved.epoch >= seen and saved.learner.save() == twin.run.learner.save()


def test_the_supervisor_outlives_a_kill_and_a_freeze_on_a_home_that_cannot_be_written(
    launch, home, tmp_path
):
    home.write_text("not a folder")
    (tmp_path / "k.toml").write_text("[timings]\nhang = 4")
    supervisor = launch("--kiosk", tmp_path / "k.toml")

    def log_until(pattern):
        return next(found for line in supervisor.stderr if (found := re.search(pattern, line)))

    for harm, diagnosis in ((signal.SIGKILL, "ended with status -9"), (signal.SIGSTOP, "it hung")):
        child = int(log_until(r"started process (\d+)")[1])
        log_until("is up")
        os.kill(child, harm)
        log_until(diagnosis)
        assert float(log_until(r"restarting in (\S+) s")[1]) <= 2
    child = int(log_until(r"started process (\d+)")[1])
    log_until("is up")
    supervisor.terminate()
    assert supervisor.wait(30) == 0
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def test_staff_leave_by_the_chord(launch, home):
    supervisor = launch("--kiosk")
    shown = window()
    until(
        lambda: supervisor.poll() is not None,
        lambda: xdotool("windowfocus", shown, "key", "ctrl+alt+shift+q"),
    )
    assert (
        supervisor.returncode == 0 and "stopped by staff" in (home / "kiosk/kiosk.log").read_text()
    )


@pytest.mark.parametrize("flags", [(), ("--target", "kind", "--play")], ids=["preview", "flags"])
def test_a_table_on_the_command_line_trains_with_a_hold_out(launch, home, tmp_path, flags):
    rows = "".join(f"{n % 9},{n % 7},{n % 4},{'abc'[n % 3]}\n" for n in range(48))
    (tmp_path / "t.csv").write_text(f"wing,beak,tail,kind\n{rows}")
    launch(str(tmp_path / "t.csv"), *flags)
    shown, book = window(), LogBook(home / "log book")

    def trained_run():
        entries = book.entries()[0] if list(home.glob("log book/*.zip")) else []
        return next((book.run(entry) for entry in entries if entry.notes.epoch), None)

    run = until(trained_run, lambda: xdotool("windowfocus", shown, "key", "Return", "key", "c"))
    assert run.data.task.classes == ("a", "b", "c") and run.data.held.sum() == 12
    assert run.settings.optimizer == "adam"
