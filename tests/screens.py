"""Walks through every screen, for the layout test and for contact sheets.

python -m tests.screens FOLDER
"""

import itertools
import os
import re
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from game.engine.host import Offscreen
from game.experiment.stages import Part
from game.files.request import Request
from game.kiosk.config import Config, Timings
from game.kiosk.exhibit import Exhibit
from game.kiosk.staff import CHORD
from game.lessons.lesson import lessons
from game.panels.panel import Panel
from tests.driver import Driver, gpu
from tests.flight.bots import BOTS, Bot
from tests.handwriting import DOODLES, FORMS, drawn
from tests.tables import TABLES

SIZES = [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160), (1080, 1920)]
NETS = {
    "smallest": "w=front&h=&in=x1&out=sigmoid&seed=2",
    "default": "val=0.25&seed=3",
    "largest": "w=cyclone&h=16.16.16.16.16.16&act=tanh"
    "&in=x1.x2.x1sq.x2sq.x1x2.sinx1.sinx2&val=0.25&opt=adam&drop=0.1&seed=2",
}

# Other kinds of data: built in, or one of `tests.tables`.
DATA = {
    "penguins": "w=penguins&seed=1",
    "line": "w=line&seed=1",
    "wave": "w=wave&seed=1",
    "grades": "w=cyclone&task=grades&h=12&act=tanh&opt=adam&val=0.25&seed=1",
    "voyage": "val=0.25&seed=1",
    "houses": "h=&val=0.25&seed=1",
    "hills": "val=0.25&loss=huber&seed=1",
    "exam": "h=&out=sigmoid&val=0.25&seed=1",
    "sizes": "loss=hinge&seed=1",
    "sensors": "val=0.25&seed=1",
}
PICTURES = {
    "digits": "w=digits&seed=1",
    "templates": "w=digits&h=&seed=1",
    "deep digits": "w=digits&h=64.32.8&act=tanh&seed=1",
    "doodles": "w=digits&seed=1",
}
WEATHER_WORDS = re.compile(
    r"\b(air|airspace|atc|calm|divert\w*|flights?|km|ok|pilots?|reports?|rough|sky|waypoint)\b",
    re.IGNORECASE,
)


def driver_for(part, size):
    if part in TABLES:
        return Driver.on_table(part, DATA[part], size)
    return Driver.of((NETS | DATA | PICTURES).get(part, NETS["default"]), size)


def enlarged(ui):
    for name in ui.modes.current.panels:
        ui.layout.enlarged = name
        yield f"{ui.mode}, {name} enlarged"
    ui.layout.enlarged = None
    ui.press("p")
    yield f"{ui.mode}, presenting"
    ui.press("p")


def with_a_net(ui):
    yield "train, at the start"
    ui.run.train(120)
    ui.press("shift+g")
    for tab in ("loss2d", "network", "controls", "mistakes", "loss3d"):
        ui.layout.tab = tab
        yield f"train, {tab} tab"
    ui.press("shift+g", "e", "escape")
    for name, part in (
        ("layer", ("layer", 2)),
        ("neuron", ("neuron", 2)),
        ("weight", ("weight", 1)),
    ):
        ui.selection.select(Part(*part))
        yield f"train, inspecting a {name}"
    ui.selection.select(Part("neuron", 2))
    yield from enlarged(ui)
    ui.press("2")
    player, seen = ui.modes.single_pass.player, set()
    for index, step in reversed(list(enumerate(player.steps))):
        if step.kind not in seen and (
            step.layer < 2 or step.kind in ("probabilities", "loss", "signal", "update")
        ):
            seen.add(step.kind)
            player.go_to(index)
            yield f"pass, {step.kind}"
    player.go_to_phase("update")
    yield from enlarged(ui)
    ui.press("3", "r", *["left"] * 12)
    yield "inference"
    yield from enlarged(ui)
    ui.press("4")
    ui.modes.race.race.advance(60)
    yield "race"
    yield from enlarged(ui)
    ui.press("o")
    ui.modes.race.race.advance(30)
    yield "second opinions"


def doodling(ui):
    ui.click("draw")
    yield "naming classes"
    ui.press("return")
    yield "nothing drawn yet"
    random = np.random.RandomState(0)
    for _ in range(3):
        for number, strokes in enumerate(DOODLES.values(), 1):
            ui.draw(drawn(strokes, random))
            ui.click(f"pad.add.{number}")
    ui.press("space")


def with_pictures(ui, own=False):
    if own:
        yield from doodling(ui)
    yield "train, at the start"
    ui.run.train(60 if own else 8)
    ui.draw(drawn(DOODLES["sun"] if own else FORMS["3"][1], np.random.RandomState(1), 0.7))
    for tab in ("network", "controls", "filmstrip", "loss3d", "mistakes"):
        ui.layout.show_tab(tab)
        yield f"train, {tab} tab"
    ui.press("y")
    ui.selection.select(Part("neuron", 2, 1))
    yield "why, and a neuron"
    ui.choose("pad.fool", "2")
    if ui.has("inspector.switch"):
        ui.click("inspector.switch")
    ui.wait(3)
    yield "fooled, and a neuron off"
    ui.press("k")
    yield from enlarged(ui)
    ui.press("2")
    player = ui.modes.single_pass.player
    for index, step in enumerate(player.steps):
        if step.layer == 0 or step.kind in ("probabilities", "update"):
            player.go_to(index)
            yield f"pass, {step.kind}"
    yield from enlarged(ui)
    ui.press("3")
    yield "inference"
    ui.press("4")
    ui.modes.race.race.advance(2)
    yield "race"
    ui.layout.enlarged = "map"
    yield "race, enlarged"
    ui.press("escape", "o")
    yield "second opinions"
    ui.press("1", "ctrl+r")
    yield "recent runs"


def keeping_work(ui, folder):
    own = ui.run
    for setup in NETS.values():
        ui.workspace.replace(Request(setup).open()[0], "Tour")
        ui.workspace.train(1200)
        ui.workspace.seek(1100)
    ui.press("ctrl+r")
    yield "recent runs"
    ui.press("escape")
    ui.workspace.replace(own, "Tour")
    ui.press("ctrl+s")
    ui.save_as(folder / "absent/e.json")
    yield "failed save"
    ui.press("ctrl+q")
    yield "quitting"
    ui.press("escape")
    ui.click("failed.experiment.close")


def shift(ui):
    screen = ui.modes.fly.shift
    screen.start(3)
    ui.wait(2.2)
    yield "shift, at the start"
    for seconds, name in ((59.9, "at dusk"), (243, "at dawn")):
        Bot().play_on(screen.session.shift, seconds)
        screen.session.shift.events.clear()
        ui.wait(0.3)
        yield f"shift, {name}"
    ui.press("space")
    yield "shift, paused"
    ui.click("shift.leave")
    yield "missions, with a shift to continue"
    ui.click("shift.continue")
    ui.press("space")
    BOTS["most caution"].play_on(screen.session.shift, 5000)
    ui.wait(3, 1)
    yield "shift, lost"
    ui.press("escape")


def the_rest(ui):
    app = ui.app
    ui.press("5")
    yield "missions"
    yield from shift(ui)
    ui.click("mission.code")
    ui.type("1")
    ui.click("mission.front")
    for phase in ("scout", "learn", "fly"):
        app.modes.fly.game.tick(4)
        yield f"fly, {phase}"
        ui.press("space")
    app.modes.fly.game.tick(60)
    yield "fly, debrief"
    yield from enlarged(ui)
    ui.press("1", "right", "g")
    for tab, card in (
        ("intro", ""),
        ("describe", ""),
        ("describe", "loss.kl"),
        ("describe", "act.tanh"),
        ("explore", ""),
        ("decide", ""),
    ):
        app.guide.turn_to(tab, card)
        yield f"guide, {card or tab}"
    for key in "2345":
        ui.press(key)
        yield f"guide beside {ui.mode}"
    ui.press("1", "g", "c", "c")
    app.toast.say("")
    table = Path(os.environ["CLEARAIR_HOME"], "birds.csv")
    table.write_text(
        f"id,kind,wing from the shoulder to the tip,{','.join(f'feather {n}' for n in range(20))}\n"
        + "".join(f"{n},{'ab'[n % 2]},{n % 5 or ''}{f',{n * n % 17}' * 20}\n" for n in range(40))
    )
    openers = {
        "keys": lambda: ui.press("?"),
        "share": lambda: ui.press("ctrl+c"),
        "file browser": lambda: ui.press("ctrl+o"),
        "picture": lambda: ui.press("ctrl+p"),
        "log book": lambda: (ui.press("ctrl+l"), ui.click("book.compare")),
        "preview": lambda: ui.drop(table),
        "bad file": lambda: ui.drop(table.with_name("absent.csv")),
        "more": lambda: (ui.press("d"), ui.click("more")),
        "layer width": lambda: (ui.press("d"), ui.click("layer.1")),
        "reset and change": lambda: ui.modes.context.change({"w": "xor"}),
        "menu": lambda: ui.click("menu" if ui.has("menu") else "files"),
        "welcome": lambda: (app.welcome(), app.redraw(), ui.send(), ui.press("return"), ui.wait(3)),
    }
    for name, opener in openers.items():
        opener()
        yield name
        app.input.close_all()
        app.redraw()
        ui.send()
    yield from keeping_work(ui, table.parent)
    for name, step in (("overfit", 2), ("by-hand", 0), ("divert", 1), ("optimizers", 1)):
        app.lessons.start(lessons()[name])
        ui.send()
        app.lessons.player.jump(step)
        yield f"lesson {name}"
        app.lessons.player.finish()
        ui.press("p")
        yield f"lesson {name}, presenting"
        ui.press("p")
    ui.workspace.train(10)
    for name, ask in (("leaving", app.lessons.ask_to_leave), ("end", app.lessons.go_on)):
        app.lessons.player.index = len(app.lessons.player.lesson.steps) - 1
        ask()
        yield f"lesson, {name}"
        app.input.close_all()


def kiosk(ui):
    for _ in range(4):
        ui.wait(0.8)
        yield f"attract, {ui.app.page.scene_name}"
        ui.wait(0.9)
    ui.touch((200, 200))
    yield "home"
    ui.touch("kiosk.teach")
    ui.touch("kiosk.map")
    yield "teach"
    ui.touch("kiosk.home")
    ui.touch("kiosk.inside")
    for stop in range(6):
        yield f"inside, {stop + 1}"
        ui.touch("kiosk.next")
    ui.touch("kiosk.home")
    ui.touch("kiosk.fly")
    for button in ("kiosk.learn", "kiosk.take_off"):
        yield ui.app.page.sky.game.phase
        ui.touch(button)
    yield "flight"
    ui.app.page.tick(60)
    yield "debrief"
    ui.press(CHORD)
    yield "staff"
    ui.touch("pin.back")
    ui.app.frame(95, [])
    yield "warning"


def tour(size, part, theme="dark"):
    """`part` is a key of NETS, DATA or PICTURES, "rest" or "kiosk"."""
    if part == "kiosk":
        config = Config(theme=theme, pin="1234", timings=Timings(scene=2))
        ui = Driver(Exhibit(Offscreen(gpu(), size), config))
    else:
        ui = driver_for(part, size)
        ui.app.preferences.change(theme=theme, coach=False, reduced_motion=True)
    walks = {"kiosk": kiosk, "rest": the_rest, "doodles": partial(with_pictures, own=True)}
    for name in walks.get(part, with_pictures if part in PICTURES else with_a_net)(ui):
        ui.app.redraw()
        ui.wait(0.3)
        yield name, ui


def panel_at(ui, point):
    return next(
        (n for n in ui.app.input.shown if isinstance(n, Panel) and n.rect.contains(point)), None
    )


def faults(ui):
    """Text that is tiny, cut short, off its card or on top of other text."""
    screen, top = ui.app.rect.inset(-1), max(piece.layer for piece in ui.app.written)
    pieces = [piece for piece in ui.app.written if piece.rect.overlap(piece.clip).h > 4]
    for piece in pieces:
        rect, panel = piece.rect.overlap(piece.clip), panel_at(ui, (piece.rect.cx, piece.rect.cy))
        box = panel.rect.inset(-1) if panel and top == 0 else screen
        if piece.size < 16:
            yield f"tiny: {piece.text}"
        if piece.cut:
            yield f"cut: {piece.text}"
        if rect.overlap(box).w < piece.rect.w - 1 or rect.overlap(box).h < rect.h - 1:
            yield f"outside: {piece.text}"
    for a, b in itertools.combinations([piece for piece in pieces if piece.layer in (0, top)], 2):
        shared = a.rect.overlap(b.rect).overlap(a.clip).overlap(b.clip)
        if a.layer == b.layer and shared.w > 1.5 and shared.h > 2:
            yield f"overlap: {a.text} | {b.text}"


def weather_words(ui):
    """In what is written and in every tooltip, but for the app's name and the way to the game."""
    tips = [node.tooltip() for node in ui.app.input.shown if "fly" not in node.id]
    return WEATHER_WORDS.findall(" ".join([ui.text.replace("Clear Air", ""), *tips]))


def main(folder):
    for size, part, theme in itertools.product(
        SIZES, [*NETS, *DATA, *PICTURES, "rest", "kiosk"], ("dark", "light")
    ):
        with tempfile.TemporaryDirectory() as os.environ["CLEARAIR_HOME"]:
            pictures = []
            for _, ui in tour(size, part, theme):
                ui.wait(0.6)
                pictures.append(Image.fromarray(ui.pixels()))
                pictures[-1].thumbnail((640, 640))
        (width, height), across = pictures[0].size, 5 if size[0] > size[1] else 10
        sheet = Image.new(
            "RGB", (across * (width + 6), -(-len(pictures) // across) * (height + 6)), "gray"
        )
        for index, picture in enumerate(pictures):
            sheet.paste(picture, (index % across * (width + 6), index // across * (height + 6)))
        sheet.save(Path(folder, f"{size[0]}x{size[1]}-{part}-{theme}.png"))


if __name__ == "__main__":
    main(sys.argv[1])
