"""Times what a person waits for, and measures memory and idle CPU. Linux, with a display.

python -m tests.benchmarks.waits
"""

import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.scenes import LARGEST

# isort: split
import numpy as np
import pygame

from game.experiment.edits import SetDial
from game.files.recent import LEAST_CHARGE, MOST_BYTES, RecentRuns
from game.files.request import Request
from tests.driver import Driver

# The real command, with a stopwatch on its frames.
STARTER = """
import resource, sys, time, game.cli.commands, game.engine.shell as shell
born, frame, seen = float(sys.argv.pop()), shell.Shell.frame, {}
def timed(app, dt, events):
    drew = frame(app, dt, events)
    age = time.time() - born
    seen.setdefault("first frame", age)
    if app.workspace.ready and age > seen.setdefault("ready", age) + 4:
        cpu, since = seen.setdefault("idle", (time.process_time(), age))
        if age > since + 4:
            print(f"first frame {seen['first frame']:.2f} s, ready {seen['ready']:.2f} s, then CPU",
                  f"{100 * (time.process_time() - cpu) / (age - since):.1f} %, peak memory",
                  resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, "MB")
            app.running = False
    return drew
shell.Shell.frame = timed
game.cli.commands.main()
"""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*arguments):
    run = [sys.executable, "-m", "game", *map(str, arguments)]
    return min(
        seconds(lambda: subprocess.run(run, check=True, capture_output=True)) for _ in range(3)
    )


def starts(folder, table):
    cases = {
        "first ever start, paused": ["seed=23"],
        "warm start, paused": ["seed=23"],
        "largest net on 50,000 reports, training": [LARGEST, "--data", str(table), "--play"],
    }
    for name, options in cases.items():
        print(f"{name}: ", end="", flush=True)
        arguments = [
            sys.executable,
            "-c",
            STARTER,
            *options,
            "--size",
            "1920x1080",
            str(time.time()),
        ]
        subprocess.run(arguments, env=os.environ | {"XDG_CACHE_HOME": str(folder)}, check=True)
    print(f"clearair --help: {command('--help'):.2f} s")


def scrubs():
    for setup in ("seed=23", "w=cyclone&h=8.8.8.8&act=tanh&seed=23", f"{LARGEST}&seed=23"):
        run = Request(setup).open()[0]
        run.train(1_000_000)
        epochs = np.random.RandomState(0).randint(0, run.end, 100).tolist()
        worst = max(seconds(lambda run=run, epoch=epoch: run.seek(epoch)) for epoch in epochs)
        print(f"scrub in a million epochs of {setup}: worst of 100 is {1000 * worst:.1f} ms")


def clicks(setup, **request):
    ui, slowest = Driver.of(setup, **request), {}
    ui.app.written = None
    gc.collect()
    gc.freeze()  # as the real loop does
    ui.wait(1, 1 / 60)
    for target in [
        "play",
        "tab.inspector",
        "stage.2",
        "inspector.3d",
        "tab.loss2d",
        "tab.loss3d",
        "gradients",
        "map.enlarge",
        "map.enlarge",
        "map.camera",
        "guide",
        "guide",
        "mode.pass",
        "phase.update",
        "mode.inference",
        "mode.race",
        "race.opinions",
        "mode.fly",
        "shift.start",
        "shift.sky",
        "shift.pause",
        "shift.leave",
        "mission.cyclone",
        "fly.next",
        "brain.large",
        "fly.next",
        "mode.train",
        "random",
        "undo",
        "reset",
        "layer.1",
        "width.16",
        "layer.1",
        "width.7",
        "set.w.eye",
        "recent",
        "recent.runs.run.2",
        "book",
    ]:
        if request and not ui.has(target):  # a table has no weather to choose
            continue
        at = ui.place(target)
        events = [ui.mouse(kind, at) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]
        frames = [
            seconds(lambda batch=batch: ui.app.frame(1 / 60, batch))
            for batch in [events, *[[]] * 30]
        ]
        slowest[target] = max(slowest.get(target, 0), *frames)
    worst = sorted(slowest, key=slowest.get, reverse=True)[:5]
    print(
        f"slowest frames after a click, {setup}:",
        ", ".join(f"{t} {1000 * slowest[t]:.0f} ms" for t in worst),
    )


def dropping(table):
    ui, frames = Driver.of(), []
    ui.app.written, events = None, [pygame.Event(pygame.DROPFILE, file=str(table))]
    sys.setswitchinterval(0.001)  # as the real loop does
    while len(ui.run.data) < 50_000:
        if ui.has("preview.yes") and ui.node("preview.yes").enabled:
            at = ui.place("preview.yes")
            events = [ui.mouse(kind, at) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]
        ui.app.redraw()
        frames.append(seconds(lambda events=events: ui.app.frame(1 / 60, events)))
        events = []
    print(
        f"dropping 50,000 rows: on screen in {sum(frames):.2f} s, slowest frame"
        f" {1000 * max(frames):.0f} ms"
    )


def recent_runs(folder, table):
    """On a full list: a tenth of its runs are branches of one run."""
    runs, trunk = RecentRuns(folder / "full"), Request("seed=23").open()[0]
    for number in range(MOST_BYTES // LEAST_CHARGE):
        run = trunk.fork() if number % 10 == 0 else Request(f"seed={number}").open()[0]
        run.edit(SetDial("lr", 0.001 + number / 1e6))
        run.train(30)
        runs.add(run, "slot")
    runs.flush()
    runs = RecentRuns(folder / "full")
    first, again = seconds(runs.listing), seconds(runs.listing)
    print(f"listing {len(runs.listing().runs):,} runs: {first:.2f} s, then {again:.2f} s")
    for name, request in (("the defaults", Request()), ("50,000 rows", Request(LARGEST, table))):
        run = request.open()[0]
        run.train(100)
        taken = seconds(lambda run=run: (runs.add(run, "slot"), runs.flush()))
        print(f"an autosave beside them, {name}: {taken:.2f} s")


def main(folder):
    table = folder / "large.csv"
    points = np.random.RandomState(1).normal(900, 70, (50_000, 2))
    rows = np.column_stack([points, points.sum(axis=1) > 1800])
    np.savetxt(table, rows, "%.9g", ";", header="east;north;kind", comments="")
    print(
        f"reading 50,000 rows: {seconds(Request(data=table).open):.2f} s; clearair data:"
        f" {command('data', table):.2f} s"
    )
    starts(folder, table)
    dropping(table)
    for setup in ("seed=23", f"{LARGEST}&seed=23"):
        clicks(setup)
    clicks("seed=23&lr=0.003", data=table)
    recent_runs(folder, table)
    scrubs()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CLEARAIR_HOME"]:
        main(Path(os.environ["CLEARAIR_HOME"]))
