"""Visitor after visitor at the kiosk, on a simulated clock. Linux only.

python -m tests.soak CYCLES
"""

import gc
import os
import random
import sys
import tempfile
from pathlib import Path

import moderngl

from game.engine.host import Offscreen
from game.engine.node import Node
from game.kiosk.config import Config
from game.kiosk.exhibit import Exhibit
from tests.driver import Driver, gpu

WARM_UP = 100
GL_KINDS = (
    moderngl.Texture,
    moderngl.Buffer,
    moderngl.Framebuffer,
    moderngl.VertexArray,
    moderngl.Program,
)
CACHES = [thing for thing in gc.get_objects() if type(thing).__name__ == "_lru_cache_wrapper"]


def visit(ui, number):
    dice = random.Random(number)
    for _ in range(4):
        ui.app.page.tick(12)
        ui.wait(0.2)
    ui.touch((300, 300))
    ui.touch(f"kiosk.{('teach', 'inside', 'fly')[number % 3]}")
    spots = [(dice.uniform(30, 580), dice.uniform(30, 580)) for _ in range(10)]
    steps = [
        [spots[:5], ["kiosk.rough"], spots[5:]],
        [["kiosk.next"]] * 5,
        [spots[:1], ["kiosk.learn"], ["kiosk.take_off"], []],
    ]
    for path in steps[number % 3]:
        if path:
            ui.touch(*path)
        ui.app.page.tick(3 if path else 60)
        ui.wait(0.2)
    ui.app.frame(100, [])
    ui.app.frame(2500, [])  # a thousand visitors make thirty days
    assert ui.app.page.id == "attract"


def census(ui):
    """Taken on the home page, so that the counts can be compared."""
    ui.touch((300, 300))
    gc.collect()
    gpu().ctx.gc()
    things = gc.get_objects()
    counts = {
        "gl objects": sum(type(thing) in GL_KINDS for thing in things),
        "nodes": sum(issubclass(type(thing), Node) for thing in things),
        "cached": sum(cache.cache_info().currsize for cache in CACHES),
    }
    ui.app.frame(200, [])
    return counts


def main(cycles):
    ui, levels = Driver(Exhibit(Offscreen(gpu(), (1280, 720)), Config())), []
    gc.freeze()  # as the real loop does
    for number in range(1, cycles + 1):
        visit(ui, number)
        if number % WARM_UP == 0:
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf(
                "SC_PAGE_SIZE"
            )
            levels.append(resident)
            files = len(list(Path("/proc/self/fd").iterdir()))
            print(
                f"{number:5} visitors, day {ui.app.time / 86400:4.1f}: {resident / 2**20:.1f} MB,"
                f" {files} files,",
                census(ui),
                flush=True,
            )
    return max(levels) > 1.05 * levels[0]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CLEARAIR_HOME"]:
        sys.exit(main(int(sys.argv[1])))
