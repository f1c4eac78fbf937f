"""The scenes that the frame benchmark times. Each gives an app, and what to do every frame."""

import math

from game.app import App
from game.experiment.conditions import reports_for
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS
from game.files.setup_string import read_setup

LARGEST = "w=cyclone&h=16.16.16.16.16.16&act=tanh"


def app_for(host, setup, count=None):
    settings = DEFAULTS.changed({"seed": 23} | read_setup(setup))
    app = App(host, Run(settings, reports_for(settings.changed({"n": count}))), remembers=False)
    app.get_ready(wait=True)
    return app


def training(setup="", count=None, speed=60, **desk):
    def build(host):
        app = app_for(host, setup, count)
        app.desk.lab.playing, app.desk.lab.pace.speed = True, speed
        for name, value in desk.items():
            setattr(app.desk, name, value)
        return app, lambda: None

    return build


SCENES = {
    "train: default": training(),
    "train: cyclone 8·8·8·8 tanh": training("w=cyclone&h=8.8.8.8&act=tanh&val=0.25"),
    "train: six layers of 16": training(LARGEST),
    "train: 50,000 reports": training(count=50_000),
    "train: flat out": training(speed=math.inf),
    "train: inspector tab": training(tab="inspector"),
    "train: presenter": training(presenting=True),
}
for panel in ("map", "network", "inspector", "filmstrip", "loss2d", "loss3d", "timeline"):
    SCENES[f"enlarged {panel}"] = training(enlarged=panel)
    SCENES[f"largest net, enlarged {panel}"] = training(LARGEST, enlarged=panel)
