"""Times `clearair train` beside ConvNetJS. Needs node and npm, and fetches the package convnetjs.

python -m tests.benchmarks.training
"""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from game.folders import cache_folder

ROWS = [
    ("4.4", "relu", 10),
    ("4.4", "relu", 1),
    ("8.8.8.8", "tanh", 10),
    ("16." * 5 + "16", "relu", 10),
]
SECONDS, ROUNDS = 1.0, 5


def clearair(*arguments):
    return subprocess.check_output([sys.executable, "-m", "game", *arguments], text=True)


def ours(setup, epochs):
    result = json.loads(clearair("train", setup, "--epochs", str(epochs), "--json"))
    return result["reports"] * result["epoch"] / result["train_seconds"]


def theirs(modules, reports, *row):
    command = ["node", str(Path(__file__).with_name("convnet.js")), *map(str, row), str(SECONDS)]
    environment = os.environ | {"NODE_PATH": str(modules)}
    return float(subprocess.check_output(command, input=reports, text=True, env=environment))


def main():
    folder = cache_folder() / "benchmark"
    if not (folder / "node_modules/convnetjs").is_dir():
        subprocess.run(
            ["npm", "install", "--silent", "--prefix", str(folder), "convnetjs"], check=True
        )
    print(f"Million samples a second on 200 reports, median of {ROUNDS} alternating rounds")
    for hidden, activation, batch in ROWS:
        setup = f"w=cyclone&h={hidden}&act={activation}&b={batch}&seed=11"
        reports, epochs = clearair("data", setup), int(ours(setup, 500) * SECONDS / 200)
        rounds = [
            (
                ours(setup, epochs),
                theirs(folder / "node_modules", reports, hidden, activation, batch),
            )
            for _ in range(ROUNDS)
        ]
        fast, slow = map(statistics.median, zip(*rounds, strict=True))
        name = f"{hidden} {activation}, batch {batch}"
        print(
            f"{name:36} Clear Air {fast / 1e6:6.2f}  ConvNetJS {slow / 1e6:6.3f} "
            f" {fast / slow:5.1f}×"
        )


if __name__ == "__main__":
    main()
