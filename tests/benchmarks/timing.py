"""One way of timing, for the training benchmark and its peers in other Pythons."""

import json
import sys
import time
from pathlib import Path

import numpy as np

SAMPLES_A_CALL = 40_000  # enough that the cost of a call from Python does not count


def epochs_a_call(rows):
    return max(1, SAMPLES_A_CALL // rows)


def samples_a_second(train, rows, seconds):
    """Yields the speed of one round after another of `train(first_epoch, epochs)`."""
    epochs = epochs_a_call(rows)
    train(0, epochs)  # compiles
    done = epochs
    while True:
        before, start = done, time.process_time()
        while (spent := time.process_time() - start) < seconds:
            train(done, epochs)
            done += epochs
        yield (done - before) * rows / spent


def given_case():
    """The case, X and y, from the folder named on a peer's command line."""
    folder = Path(sys.argv[1])
    case = json.loads((folder / "case.json").read_text())
    X = np.fromfile(folder / "X.float32", np.float32).reshape(case["rows"], -1)
    return case, X, np.array(case["y"], np.int32)


def serve(rounds):
    for _ in sys.stdin:
        print(next(rounds), flush=True)
