"""Times frames in the real window, at 1920×1080, while training. Needs a display.

python -m tests.benchmarks.frames [--egl] [--seconds N] [PART OF A NAME ...]

"own" is the CPU time of the app's thread, less training and surveying and less the GL calls
that draw (in which software GL transforms and bins triangles).
"""

import argparse
import os
import tempfile
import time

import game  # noqa: F401 (it sets up the environment for the libraries below)
from game.app import App

# isort: split
import moderngl
import numpy as np

from game.engine.host import Offscreen, headless_gpu
from game.engine.loop import run_loop
from game.engine.window import Window
from game.experiment.learner import Learner
from game.experiment.survey import Survey
from tests.benchmarks.scenes import SCENES

spent = {"training": 0.0, "gl": 0.0}


def charge(owner, name, account):
    inner = getattr(owner, name)

    def timed(*arguments, **named):
        start = time.thread_time()
        result = inner(*arguments, **named)
        spent[account] += time.thread_time() - start
        return result

    setattr(owner, name, timed)


def measure(host, build, seconds):
    shell, each_frame = build(host)
    frame, gaps, own, start = shell.frame, [], [], time.perf_counter()

    def timed(dt, events):
        before = time.thread_time() - sum(spent.values())
        each_frame()
        shell.redraw()
        frame(dt, events)
        if time.perf_counter() - start > 1:
            gaps.append(dt)
            own.append(time.thread_time() - sum(spent.values()) - before)
        shell.running = time.perf_counter() - start < 1 + seconds
        return True

    shell.frame = timed
    run_loop(shell, getattr(host, "events", list))
    relief = shell.modes.train.relief if isinstance(shell, App) else None
    if surveys := relief and relief.surveyor.finished:
        side = relief.survey.side
        print(f"  ({surveys / (1 + seconds):.1f} surveys a second, {side}×{side})")
    return 1 / np.mean(gaps), 1000 * np.percentile(gaps, 99), 1000 * max(gaps), 1000 * np.mean(own)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--egl", action="store_true", help="draw off screen, with no display")
    parser.add_argument("--seconds", type=float, default=6)
    options = parser.parse_args()
    host = (
        Offscreen(headless_gpu(), (1920, 1080)) if options.egl else Window("Frames", (1920, 1080))
    )
    charge(Learner, "train", "training")
    charge(Survey, "work", "training")
    charge(moderngl.VertexArray, "render", "gl")
    charge(moderngl.Framebuffer, "clear", "gl")
    charge(moderngl.Context, "finish", "gl")
    charge(host, "present", "gl")
    charge(moderngl.Texture, "write", "gl")
    print(host.gpu.renderer)
    with tempfile.TemporaryDirectory() as os.environ["CLEARAIR_HOME"]:
        for name, build in SCENES.items():
            if any(part in name for part in options.names):
                rate, slow, worst, own = measure(host, build, options.seconds)
                print(
                    f"{name:36} {rate:5.1f} frames/s   99% under {slow:5.1f} ms"
                    f"   worst {worst:5.1f} ms   own {own:4.1f} ms",
                    flush=True,
                )


if __name__ == "__main__":
    main()
