"""The scenes that the frame benchmark times. Each gives an app, and what to do every frame."""

import itertools
import math
import os
from pathlib import Path

from game.app import App

# isort: split
import numpy as np

from game.experiment.conditions import data_for
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files.datasets import Choice
from game.files.request import Request
from game.files.setup_string import read_setup
from game.flight.missions import missions
from game.flight.shift.region import AIRPORTS
from game.flight.shift.state import CUPS
from game.kiosk.attract import SCENES as ATTRACTIONS
from game.kiosk.config import Config
from game.kiosk.exhibit import PAGES, Exhibit
from game.lessons.lesson import lessons
from tests.flight.bots import Bot
from tests.handwriting import FORMS, drawn
from tests.tables import TABLES, written

LARGEST = "w=cyclone&h=16.16.16.16.16.16&act=tanh"
EIGHT = drawn(FORMS["8"][1], np.random.RandomState(0), 0.7)[0]


def app_for(host, setup, count=None):
    """`setup` may also name one of `tests.tables`."""
    if setup in TABLES:
        path, target = written(setup, Path(os.environ["CLEARAIR_HOME"]), count or 240)
        run = Request("val=0.25&seed=23", path, choice=Choice(target=target)).open()[0]
    else:
        settings = Settings.of({"seed": 23} | read_setup(setup))
        run = Run(settings, data_for(settings.changed({"n": count})))
    app = App(host, run, remembers=False)
    app.get_ready(wait=True)
    return app


def training(setup="", count=None, speed=None, presenting=False, tab=None, enlarged=None):
    def build(host):
        app = app_for(host, setup, count)
        app.workspace.playing = True
        app.workspace.pace.speed = speed or app.workspace.pace.speed
        app.preferences.change(presenting=presenting)
        app.modes.layout.tab, app.modes.layout.enlarged = tab, enlarged
        return app, lambda: None

    return build


def drawing(build):
    """An 8, over and over, a point each frame."""

    def with_a_pen(host):
        app, points = build(host)[0], itertools.cycle(enumerate(EIGHT))
        pad = app.modes.selection.pad

        def move():
            index, point = next(points)
            if index == 0:
                pad.clear()
                pad.begin_stroke(point)
            pad.extend_stroke(point)

        return app, move

    return with_a_pen


def in_mode(mode, setup="", start=lambda app: None):
    def build(host):
        app = training(setup)(host)[0]
        app.modes.switch(mode)
        start(app)
        return app, lambda: None

    return build


def passing(app):
    app.modes.single_pass.player.playing, app.modes.single_pass.player.pace.speed = True, 10


def updating(app):
    app.modes.single_pass.player.go_to_phase("update")
    app.modes.single_pass.player.updated_layer = 1


def in_lesson(name, presenting):
    def build(host):
        app = training(presenting=presenting)(host)[0]
        player = app.workspaces.begin_lesson(lessons()[name])

        def keep_going():
            app.workspace.playing, app.workspace.stop_at = True, None

        player.finish()
        return app, keep_going

    return build


def routing(app):
    app.modes.inference.pose(None, 0)
    app.modes.inference.inquiry.toggle()


def racing(opinions):
    def start(app):
        app.modes.race.setup.opinions = opinions
        app.modes.race.race.playing = True

    return start


def flying(seconds):
    def start(app):
        app.modes.fly.start(missions()["cyclone"], 1)
        app.modes.fly.game.choose_brain("large")
        app.modes.fly.game.advance()
        app.modes.fly.game.advance()
        app.modes.fly.game.tick(seconds)

    return start


def on_shift(seconds, planes=0, fast=False):
    """A bot plays up to that time, and goes on asking. `planes` are kept in the air."""

    def build(host):
        app = in_mode("fly")(host)[0]
        app.preferences.change(muted=True)
        app.modes.fly.shift.start(23)
        session = app.modes.fly.shift.session
        shift, state = session.shift, session.shift.state
        while state.time < seconds:
            state.cups, state.loss = CUPS, None
            for queue in state.queues:
                queue.goals, queue.crowding = queue.goals[:3], 0.0
            Bot().play_on(shift, state.time + 1)
        session.fast, session.stopped_at = fast, -9

        def play():
            state.cups = CUPS
            if len(state.flights) < planes:
                for start, queue in enumerate(state.queues):
                    queue.goals = [(start + 1) % AIRPORTS, (start + 3) % AIRPORTS]
            if state.questions >= 1 and shift.is_running:
                session.ask(state.flights[0].position if state.flights else (0, 0))

        return app, play

    return build


def kiosk(page, scene=0):
    def build(host):
        exhibit = Exhibit(host, Config())
        exhibit.get_ready(wait=True)
        if page:
            exhibit.go(page)
        for _ in range(0 if page else scene + 1):
            exhibit.page.tick(12)
        if page == "teach":
            for exhibit.page.rough, x, y in (
                (x * y > 0, x, y) for x in range(-4, 5) for y in range(-4, 5)
            ):
                exhibit.page.paint((x, y))
        elif page == "inside":
            exhibit.page._move(3)
        elif page == "fly":
            exhibit.page.sky.game.advance()
            exhibit.page.sky.game.advance()
        return exhibit, lambda: None

    return build


SCENES = {
    "train: default": training(),
    "train: cyclone 8·8·8·8 tanh": training("w=cyclone&h=8.8.8.8&act=tanh&val=0.25"),
    "train: six layers of 16": training(LARGEST),
    "train: 50,000 reports": training(count=50_000),
    "train: flat out": training(speed=math.inf),
    "train: inspector tab": training(tab="inspector"),
    "train: presenter": training(presenting=True),
    "train: guide open": in_mode("train", start=lambda app: app.guide.turn_to("intro")),
    "lesson: overfit, presenter": in_lesson("overfit", presenting=True),
    "lesson: soft targets": in_lesson("soft", presenting=False),
    "data: line": training("w=line"),
    "data: wave": training("w=wave"),
    "data: penguins": training("w=penguins"),
    "data: six grades": training("w=cyclone&task=grades&h=12&act=tanh&opt=adam&val=0.25"),
    "data: words on both axes": training("voyage"),
    "data: a number on a map": training("hills"),
    "data: ten classes, 100 columns": training("sensors"),
    "data: 100,000 rows": training("houses", 100_000),
    "data: 100,000 rows, ten classes, 100 columns": training("sensors", 100_000),
    "data: pass, ten classes": in_mode("pass", "sensors", passing),
    "data: form, ten classes": in_mode("inference", "sensors", routing),
    "data: race, ten classes": in_mode("race", "sensors", racing(False)),
    "data: race, wave": in_mode("race", "w=wave", racing(False)),
    "pictures: train": drawing(training("w=digits")),
    "pictures: train, 64·32": drawing(training("w=digits&h=64.32")),
    "pictures: train, terrain": drawing(training("w=digits", tab="loss3d")),
    "pictures: train, inspector": drawing(training("w=digits", tab="inspector")),
    "pictures: train, presenter": drawing(training("w=digits", presenting=True)),
    "pictures: pass": in_mode("pass", "w=digits", passing),
    "pictures: inference": drawing(in_mode("inference", "w=digits")),
    "pictures: race": drawing(in_mode("race", "w=digits", racing(False))),
    "mode: pass": in_mode("pass", start=passing),
    "mode: pass, 8·8 update": in_mode("pass", "h=8.8", updating),
    "mode: pass, largest net": in_mode("pass", LARGEST, passing),
    "mode: inference": in_mode("inference", start=routing),
    "mode: race": in_mode("race", start=racing(False)),
    "mode: second opinions": in_mode("race", start=racing(True)),
    "shift: day 1": on_shift(10),
    "shift: 20 planes": on_shift(980, 20),
    "shift: 20 planes, fast": on_shift(962, 20, fast=True),
    "shift: dusk": on_shift(420),
    "mode: fly, missions": in_mode("fly"),
    "mode: fly": in_mode("fly", start=flying(0)),
    "mode: fly, debrief": in_mode("fly", start=flying(60)),
    **{f"kiosk: {name}": kiosk("", index) for index, name in enumerate(ATTRACTIONS)},
    **{f"kiosk: {page}": kiosk(page) for page in PAGES},
}
for panel in (
    "map",
    "network",
    "inspector",
    "filmstrip",
    "loss2d",
    "loss3d",
    "timeline",
    "mistakes",
):
    SCENES[f"enlarged {panel}"] = training(enlarged=panel)
    SCENES[f"largest net, enlarged {panel}"] = training(LARGEST, enlarged=panel)
