"""Times training beside JAX, ConvNetJS and version 1.0, in turns on one core.

python -m tests.benchmarks.training --jax PYTHON --convnetjs --released CHECKOUT

Each peer is optional, and runs in a process of its own. It reads a case from a file, and answers
each line of its input with the samples that it trains in a second of processor time.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.data.digits import digits
from game.folders import cache_folder
from game.net.evaluation import Inputs
from game.net.losses import Objective
from game.net.network import Network
from game.net.trainer import Dials, Examples, Trainer
from tests.benchmarks.timing import samples_a_second

HERE = Path(__file__).parent
RATE, MOMENTUM, L2 = 0.003, 0.1, 1e-4
SECONDS = 0.04
PIXELS = 784
RELEASED_WIDTH = 16


class Case(NamedTuple):
    data: str
    rows: int
    widths: tuple[int, ...]
    activation: str
    optimizer: str
    batch: int
    goal: int | None = None  # times JAX
    jitter: float = 0.0  # ours alone

    def __str__(self):
        shape = "·".join(map(str, self.widths))
        name = f"{self.data} {shape} {self.activation}, {self.optimizer}, {self.batch}"
        return f"{name}, jitter" if self.jitter else name


CASES = [
    Case("spiral", 200, (2, 4, 4, 2), "relu", "sgd", 10, 10),
    Case("spiral", 200, (2, 4, 4, 2), "relu", "sgd", 1, 10),
    Case("spiral", 200, (2, 8, 8, 8, 8, 2), "tanh", "sgd", 10, 10),
    Case("spiral", 200, (2, *[16] * 6, 2), "relu", "sgd", 10, 10),
    Case("table", 180, (13, 16, 16, 3), "relu", "adam", 10, 5),
    Case("digits", 8000, (PIXELS, 16, 16, 10), "relu", "sgd", 10, 2),
    Case("digits", 8000, (PIXELS, 32, 10), "relu", "adam", 32, 2),
    Case("digits", 8000, (PIXELS, 32, 10), "relu", "adam", 32, 1, jitter=1.0),
    Case("digits", 8000, (PIXELS, 64, 32, 10), "relu", "adam", 32, 2),
    # Shapes with no goal, to show what tuning for those above has cost the rest.
    Case("spiral", 210, (2, 7, 5, 3, 2), "sigmoid", "adam", 7),
    Case("spiral", 200, (2, 16, 16, 2), "tanh", "adam", 1),
    Case("spiral", 200, (2, 12, 2), "relu", "sgd", 200),
    Case("table", 150, (4, 3), "relu", "sgd", 5),
    Case("table", 1000, (30, 24, 24, 5), "tanh", "adam", 20),
    Case("table", 1024, (100, 64, 64, 64, 10), "relu", "sgd", 64),
    Case("table", 2048, (PIXELS, 32, 10), "relu", "adam", 32),
    Case("table", 2048, (1024, 64, 10), "relu", "adam", 128),
    Case("digits", 2000, (PIXELS, 10), "relu", "sgd", 1),
    Case("digits", 8000, (PIXELS, 48, 10), "tanh", "sgd", 100),
]


def data_for(case):
    random = np.random.RandomState(0)
    if case.data == "spiral":
        y, along = np.arange(case.rows) % 2, random.uniform(size=case.rows)
        angle = 2.5 * np.pi * along + np.pi * y
        return 5 * along[:, None] * np.column_stack([np.sin(angle), np.cos(angle)]), y
    if case.data == "digits":
        return digits().values[: case.rows], digits().y[: case.rows]
    X = random.normal(size=(case.rows, case.widths[0]))
    noisy = (X - X.mean()) @ random.normal(size=(case.widths[0], case.widths[-1]))
    return X, (noisy + noisy.std() * random.normal(size=noisy.shape)).argmax(axis=1)


def ours(case, X, y):
    net, examples = Network(case.widths, case.activation), Examples(X, y)
    net.draw(np.random.RandomState(0))
    trainer, objective = Trainer(net), Objective("ce", False, 0)
    dials = Dials(
        objective, case.optimizer, RATE, MOMENTUM, case.batch, L2, 0, 0, True, 0, case.jitter
    )

    def train(first_epoch, epochs):
        assert trainer.train(examples, dials, first_epoch, epochs) == epochs

    return samples_a_second(train, len(y), SECONDS)


@contextlib.contextmanager
def peer(command, environment, folder):
    with subprocess.Popen(
        [*map(str, command), folder],
        env=os.environ | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def rounds():
            while True:
                print(file=process.stdin, flush=True)
                yield float(process.stdout.readline())

        yield rounds()


def peers_for(case, options):
    """Each one's command and environment."""
    peers = {}
    if options.released and case.data == "spiral" and max(case.widths) <= RELEASED_WIDTH:
        peers["1.0"] = [sys.executable, HERE / "released.py"], {"PYTHONPATH": options.released}
    if options.jax:
        peers["JAX"] = [options.jax, HERE / "jax_epochs.py"], {"JAX_PLATFORMS": "cpu"}
    if options.convnetjs and case.optimizer == "sgd":  # its release on npm has no adam
        peers["ConvNetJS"] = ["node", HERE / "convnet.js"], {"NODE_PATH": convnetjs_modules()}
    return peers


def convnetjs_modules():
    folder = cache_folder() / "benchmark"
    if not (folder / "node_modules/convnetjs").is_dir():
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, "convnetjs"], check=True)
    return str(folder / "node_modules")


def best_speeds(case, options):
    X, y = data_for(case)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        dials = {"rate": RATE, "momentum": MOMENTUM, "l2": L2, "seconds": SECONDS}
        (folder / "case.json").write_text(json.dumps(case._asdict() | dials | {"y": y.tolist()}))
        Inputs(X).X.astype(np.float32).tofile(folder / "X.float32")
        runners = {"ours": ours(case, X, y)}
        for name, (command, environment) in peers_for(case, options).items():
            runners[name] = stack.enter_context(peer(command, environment, folder))
        rounds = [[next(runner) for runner in runners.values()] for _ in range(options.rounds)]
    return dict(zip(runners, np.max(rounds, axis=0) / 1e6, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jax", help="a Python that has jax installed")
    parser.add_argument("--convnetjs", action="store_true", help="needs node, and npm to fetch it")
    parser.add_argument("--released", help="a checkout of version 1.0")
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--only", default="", help="the cases whose names hold this")
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):  # the peers inherit it
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    names = ("ours", "1.0", "JAX", "ConvNetJS")
    print(f"Million samples a second of processor time, best of {options.rounds} rounds")
    print(" " * 48, *(f"{name:>9}" for name in (*names, "× JAX", "goal")))
    for case in CASES:
        if options.only in str(case):
            speeds = best_speeds(case, options)
            cells = [f"{speeds[name]:.3g}" if name in speeds else "" for name in names]
            ratio = f"{speeds['ours'] / speeds['JAX']:.1f}" if "JAX" in speeds else ""
            columns = (f"{cell:>9}" for cell in (*cells, ratio, case.goal or ""))
            print(f"{case!s:48}", *columns, flush=True)


if __name__ == "__main__":
    main()
