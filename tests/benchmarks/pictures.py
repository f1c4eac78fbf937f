"""Measures how well pictures are learned, and what they cost. Linux.

python -m tests.benchmarks.pictures [--others CSV]

The CSV holds digits by other writers, such as those of MNIST's training set.
"""

import argparse
import gc
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.waits import seconds

# isort: split
import numpy as np
from PIL import Image

from game.data.digits import digits
from game.files.picture_files import read_picture
from game.files.request import Request
from game.net.evaluation import Inputs, scores_of
from tests.driver import Driver
from tests.handwriting import FORMS, drawn

SEEDS = range(100, 120)


def as_large_pngs(data, folder, count=1000):
    """Dark on light, at any size and place."""
    random, few, pixels = np.random.RandomState(0), data.thinned(count), []
    for picture in few.values:
        side, page = random.randint(150, 420), Image.new("L", (640, 480), 255)
        digit = Image.fromarray(255 - picture.reshape(28, 28)).resize((side, side))
        page.paste(digit, (random.randint(640 - side), random.randint(480 - side)))
        page.save(folder / "digit.png")
        pixels.append(read_picture(folder / "digit.png"))
    return Inputs(np.array(pixels)), few.y


def learning(others):
    figures = []
    for seed in SEEDS:
        run, held = Request(f"w=digits&seed={seed}").open()[0], []
        while run.epoch < 40:
            run.train(1)
            held.append(run.measures.held.accuracy)
        read = np.mean(scores_of(run.net, others[0]).argmax(1) == others[1]) if others else np.nan
        figures.append((held[-1], max(held), read))
    names = ("held out at epoch 40", "best within 40", "other writers")
    for name, shares in zip(names, 100 * np.transpose(figures), strict=True):
        print(f"{name}, {len(SEEDS)} seeds: mean {shares.mean():.1f} %, least {shares.min():.1f} %")


def in_the_window():
    ui, random, read = Driver.of("w=digits&seed=23"), np.random.RandomState(23), 0
    ui.run.train(40)
    for truth, strokes in ([*FORMS.values()] * 5)[:50]:
        ui.press("delete")
        ui.draw(drawn(strokes, random))
        read += ui.selection.pad.answer == int(truth)
    print(f"drawings by pointer events: {read} of 50 read")
    ui.app.written = None
    gc.collect()
    gc.freeze()  # as the real loop does
    sys.setswitchinterval(0.001)

    def frame():
        ui.app.redraw()
        ui.app.frame(1 / 60, [])

    for end in (40, 1000):
        ui.run.seek(ui.run.end)
        ui.run.train(end - ui.run.end)
        worst = max(
            seconds(lambda epoch=epoch: (ui.run.seek(epoch), frame()))
            for epoch in random.randint(0, end, 40).tolist()
        )
        print(f"a scrub and its frame, in {end:,} epochs: worst of 40 is {1000 * worst:.0f} ms")
    usual = max(seconds(frame) for _ in range(30))
    saving = [seconds(lambda: (ui.app.autosave.save(ui.run), frame()))]
    while ui.app.jobs.busy:
        saving.append(seconds(frame))
    print(
        f"slowest frame: {1000 * usual:.0f} ms, and during an autosave {1000 * max(saving):.0f} ms"
    )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def a_large_table(folder):
    rows = np.tile(np.column_stack([digits().y, digits().values]), (6, 1))
    np.savetxt(folder / "large.csv", rows, "%d", ",")
    command = [sys.executable, "-m", "game", "train", str(folder / "large.csv"), "--epochs"]
    for epochs in ("0", "10"):
        taken = seconds(
            lambda n=epochs: subprocess.run([*command, n], check=True, capture_output=True)
        )
        print(f"60,000 rows of CSV and {epochs} epochs: {taken:.1f} s")
    print(f"its peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--others", type=Path)
    path = parser.parse_args().others
    with tempfile.TemporaryDirectory() as os.environ["CLEARAIR_HOME"]:
        home = Path(os.environ["CLEARAIR_HOME"])
        a_large_table(home)  # first, as a child's peak memory starts from its parent's
        in_the_window()
        learning(path and as_large_pngs(Request(data=path).open()[0].data, home))
