"""What this machine has, and how fast it draws."""

import platform
import time
from importlib.metadata import version
from typing import Never

from game.app import App
from game.engine.host import Host, Offscreen, headless_gpu
from game.engine.loop import run_loop
from game.engine.window import Window
from game.errors import UserError
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS
from game.folders import cache_folder, data_folder

_SETTLING_SECONDS, _TIMED_SECONDS = 1, 3


def _frame_rate(host: Host) -> float:
    app = App(host, Run(DEFAULTS), remembers=False)
    app.get_ready(wait=True)
    app.workspace.playing = True
    start, times = time.perf_counter(), list[float]()

    def count() -> None:
        elapsed = time.perf_counter() - start
        app.redraw()
        if elapsed > _SETTLING_SECONDS:
            times.append(elapsed)
        app.running = elapsed < _SETTLING_SECONDS + _TIMED_SECONDS or len(times) < 2

    def ignore_input() -> list[Never]:
        if isinstance(host, Window):
            host.events()
        return []

    run_loop(app, ignore_input, count)
    return (len(times) - 1) / (times[-1] - times[0])


def examine() -> None:
    def say(name: str, value: object) -> None:
        print(f"{name:14}{value}", flush=True)

    say("Clear Air", version("clearair"))
    say("Python", f"{platform.python_version()} on {platform.platform()}")
    for library in ("numba", "numpy", "moderngl", "pygame-ce"):
        say(library, version(library))
    say("data folder", data_folder())
    say("cache folder", cache_folder())
    try:
        host: Host = Window("Clear Air: timing frames")
        say("window", "opens")
    except UserError as error:
        say("window", error)
        host = Offscreen(headless_gpu(), (1920, 1080))
    say("OpenGL", host.gpu.ctx.info["GL_VERSION"])
    say("renderer", host.gpu.renderer + " (software)" * host.gpu.is_software)
    where = "in a window" if isinstance(host, Window) else "off screen"
    say(
        "frame rate",
        f"{_frame_rate(host):.0f} a second while training, at {host.pixels[0]}×{host.pixels[1]}"
        f" {where} (capped at 60)",
    )
