"""A seeded monkey at the controls.

    python -m tests.monkey FIRST_SEED SEEDS EVENTS_EACH

Of every five seeds, one plays the kiosk and two start on tables and pictures. It saves only
inside a temporary folder.
"""

import contextlib
import gc
import os
import random
import re
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

import pygame

from game.app import App
from game.dialogs.browser import Browser
from game.engine.events import PAD_KEYS
from game.engine.host import Offscreen
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files.datasets import Choice
from game.files.experiment_file import write_experiment
from game.files.model import model_of, write_model
from game.files.request import Request
from game.folders import ASSETS
from game.kiosk.config import Config, Timings
from game.kiosk.exhibit import Exhibit
from tests.driver import Driver, gpu, key_event
from tests.handwriting import folder_of_doodles
from tests.screens import DATA, PICTURES
from tests.tables import TABLES, written

SIZES = [(1024, 768), (1280, 720), (640, 480), (720, 1280), (800, 600), (1400, 500), (200, 200)]
KEYS = [
    *"12345efcvrwuogldtpsmnjky,.+-?",
    *["space", "return", "escape", "tab"] * 5,
    *["left", "right", "up", "down"] * 4,
    "home",
    "end",
    "delete",
    "backspace",
    "pageup",
    "pagedown",
    "pagedown",
    "shift+tab",
    "shift+left",
    "shift+w",
    "shift+g",
    "shift+b",
    "ctrl+z",
    "ctrl+z",
    "ctrl+y",
    "ctrl+v",
    "ctrl+c",
    "ctrl+s",
    "ctrl+o",
    "ctrl+l",
    "ctrl+r",
    "ctrl+=",
    "ctrl+-",
    "f11",
    "b",
]
CLIPBOARDS = [
    "w=cyclone&h=16.16.16.16.16.16&act=leaky&drop=0.5&val=0.5",
    "h=&out=sigmoid&in=sinx1&n=10&val=0.5",
    "lr=10&mom=0.95&act=linear&h=8.8.8&b=1",
    "h=1.1&opt=adadelta&loss=sqhinge&l1=1&l2=1",
    "lr=10&loss=sqhinge&in=x1sq.x2sq.x1x2",
    "w=rare&n=2000&h=3.9&opt=adam&in=x1.x2.x1sq.x2sq.x1x2.sinx1.sinx2",
    "w=penguins&h=&loss=hinge",
    "w=line&lr=10",
    "w=digits&h=1.64&act=linear&lr=10&opt=sgd",
    "w=wave&loss=mae&n=10&h=3.3",
    "w=cyclone&task=grades&val=0.5",
    "w=xor&task=number&in=x1x2",
    "size\tmass\tkind\n1\t2\ta\n3\t1\tb\n2\t2\tc\n",
    "lr=nope",
    "",
    "\0{}%s",
]
NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b", re.IGNORECASE)


def files_to_drop(folder):
    run = Run(Settings(hidden=(3,), holdout=0.25))
    run.train(30)
    experiment = write_experiment(run)
    contents = {
        "good.csv": b"x0,x1,y\n1,2,0\n-3,1,1\n0,-2,1\n",
        "one.csv": b"0,0,1\n",
        "units.csv": "höhe;{0};art\n1e9;0,001;ä\n2e9;0,002;=b\n3e9;0,004;ä\n".encode(),
        "table.csv": b"a,b,c,d\n1,2,3,x\n4,5,6,y\n7,8,,z\n",
        "model.json": write_model(model_of(run)),
        "experiment.json": experiment,
        "cut.json": experiment[:300],
        "empty.csv": b"",
        "noise.bin": random.Random(0).randbytes(500),
        "bad.toml": b"title = 3",
    }
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return [
        *(folder / name for name in contents),
        *(written(name, folder, 40)[0] for name in TABLES),
        doodles := folder_of_doodles(folder / "doodles", 2, ("sun", "cloud")),
        doodles / "sun" / "0.png",
        folder,
        folder / "absent",
        *sorted((ASSETS / "lessons").glob("*"))[::4],
    ]


def first_run(seed, folder):
    if seed % 5 in (0, 2):
        return Run(Settings(seed=seed))
    if seed % 5 == 3:
        return Request(random.Random(seed).choice(list(PICTURES.values()))).open()[0]
    name = random.Random(seed).choice(list(DATA))
    if name not in TABLES:
        return Request(DATA[name]).open()[0]
    path, target = written(name, folder)
    return Request(DATA[name], path, choice=Choice(target=target)).open()[0]


class Monkey:
    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), folder
        host = Offscreen(gpu(), SIZES[0])
        if seed % 5 == 4:
            shell = Exhibit(host, Config(timings=Timings(idle=20, warning=3, scene=3)))
        else:
            shell = App(host, first_run(seed, folder), home=folder / "home")
            shell.files.chooser.folder = folder
        self.ui, self.files = Driver(shell), files_to_drop(folder)

    def place(self):
        nodes = [
            n
            for n in self.ui.app.input.reachable()
            if n.visible.h and (n.focusable or n.cursor != "arrow")
        ]
        area = (
            self.random.choice(nodes).visible
            if nodes and self.random.random() < 0.9
            else self.ui.app.rect.inset(-40)
        )
        return area.x + self.random.random() * area.w, area.y + self.random.random() * area.h

    def path(self, points):
        x, y = self.place()
        for _ in range(points):
            yield x, y
            x, y = x + self.random.gauss(0, 16), y + self.random.gauss(0, 16)

    def gesture(self):
        ui, dice = self.ui, self.random
        kind = dice.choices(
            [
                "click",
                "drag",
                "touch",
                "hover",
                "key",
                "type",
                "wheel",
                "pad",
                "resize",
                "blur",
                "drop",
                "paste",
            ],
            [36, 10, 10, 8, 24, 1, 3, 3, 0.6, 1, 1, 1],
        )[0]
        if kind in ("click", "drag", "hover"):
            points = list(self.path(1 if kind == "click" else dice.randint(2, 50)))
            moves = [ui.mouse(pygame.MOUSEMOTION, at) for at in points]
            up = [ui.mouse(pygame.MOUSEBUTTONUP, points[-1])] * (dice.random() < 0.97)
            return (
                moves
                if kind == "hover"
                else [moves[0], ui.mouse(pygame.MOUSEBUTTONDOWN, points[0]), *moves[1:], *up]
            )
        if kind == "touch":
            points, finger = list(self.path(dice.choice([1, 1, 30]))), dice.randrange(3)
            events = [
                ui.finger(pygame.FINGERMOTION if n else pygame.FINGERDOWN, at, finger)
                for n, at in enumerate(points)
            ]
            return events + [ui.finger(pygame.FINGERUP, points[-1], finger)] * (dice.random() < 0.8)
        if kind in ("key", "paste"):
            ui.app.host.clipboard = dice.choice(CLIPBOARDS)
            chord = "ctrl+v" if kind == "paste" else dice.choice(KEYS)
            return [key_event(chord), key_event(chord, down=False)][: 1 + (dice.random() < 0.95)]
        if kind == "pad":
            button = dice.choice(list(PAD_KEYS))
            return [
                pygame.Event(each, button=button)
                for each in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
            ]
        if kind == "resize":
            ui.app.host.size = dice.choice(SIZES)
        return [
            {
                "type": pygame.Event(
                    pygame.TEXTINPUT, text=dice.choice(["7", "x", "é漢", "300x300"])
                ),
                "wheel": pygame.Event(pygame.MOUSEWHEEL, y=dice.choice([-3, -1, 1, 50])),
                "resize": pygame.Event(pygame.WINDOWSIZECHANGED),
                "blur": pygame.Event(dice.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE])),
                "drop": pygame.Event(pygame.DROPFILE, file=str(dice.choice(self.files))),
            }[kind]
        ]

    def play(self, events):
        app, sent = self.ui.app, 0
        while sent < events:
            batch = [
                event for _ in range(self.random.choice([1, 1, 3])) for event in self.gesture()
            ]
            cut = self.random.choice([len(batch), len(batch), self.random.randint(0, len(batch))])
            for part in (batch[:cut], batch[cut:])[: 1 + (cut < len(batch))]:
                self.ui.frame(self.random.choice([1 / 60, 0.1, 0.1, 2]), part)
                if self.random.random() < 0.3:  # only a frame with no input can replay anything
                    app.redraw()
                    self.ui.frame(0.3)
                if isinstance(app, App):
                    app.jobs.wait()
                    app.opener.jobs.wait()
                assert app.host.gpu.ctx.error == "GL_NO_ERROR"
                assert not NOT_A_NUMBER.search(self.ui.text), self.ui.text
            sent += len(batch)
        return sent


@contextlib.contextmanager
def kept_inside(folder):
    """The file browser must stay in this folder, or the monkey would save over real files."""
    enter, accept = Browser._enter, Browser._accept

    def accept_here(browser):
        browser._field.set(re.sub(r"[/\\~]", "", browser._field.text))
        accept(browser)

    Browser._enter, Browser._accept = lambda browser, _: enter(browser, folder), accept_here
    try:
        yield
    finally:
        Browser._enter, Browser._accept = enter, accept


def let_loose(seed, events, folder):
    with kept_inside(folder):
        return Monkey(seed, folder).play(events)


def main(first, seeds, events):
    warnings.simplefilter("error", RuntimeWarning)
    total = failures = 0
    gc.freeze()  # as the real loop does
    for seed in range(first, first + seeds):
        print(f"seed {seed}, {total:,} events so far", flush=True)
        with tempfile.TemporaryDirectory() as os.environ["CLEARAIR_HOME"]:
            try:
                total += let_loose(seed, events, Path(os.environ["CLEARAIR_HOME"]))
            except Exception:
                failures += 1
                print(f"seed {seed}:", traceback.format_exc(-4), flush=True)
    print(f"{total:,} events in clean runs, {failures} failed runs")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
