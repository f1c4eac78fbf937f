"""Runs exported scripts in real PyTorch, and compares their losses with the app's at every epoch.

python -m tests.torch_check PYTHON_WITH_TORCH
"""

import json
import statistics
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import numpy as np

from game.experiment.edits import SetWeight, SwitchColumn, SwitchNeuron
from game.files.curve import curve_of
from game.files.datasets import Choice
from game.files.model import model_of
from game.files.request import Request
from game.files.scripts.torch_script import write_torch
from game.files.starting import run_with_model
from game.net.activations import ACTIVATIONS
from game.net.losses import CLASS_LOSSES, NUMBER_LOSSES
from game.net.optimizers import OPTIMIZERS
from tests.tables import written

EPOCHS, TOLERANCE = 30, 1e-3
CLASS_DATA = ("w=cyclone&in=x1.x2.x1sq.sinx2", "w=penguins", "w=xor&out=sigmoid", "voyage", "sizes")
NUMBER_DATA = ("w=wave", "houses", "w=line", "hills", "w=cell&task=number")
EXTRAS = ("l2=0.01", "l1=0.001&b=7", "l2=0&val=0&mom=0", "mom=0.8&b=32")
# One process runs them all, since importing torch takes longer than most of the runs.
RUNNER = """
import contextlib, io, json, runpy, sys, torch
torch.set_num_threads(1)
for path in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        runpy.run_path(path, run_name="__main__")
    print(json.dumps(printed.getvalue()))
print(json.dumps(torch.__version__))
"""


def opened(folder, data, dials, **table):
    values = dict(pair.split("=") for pair in f"seed=1&val=0.25&{dials}".split("&"))
    setup = "&".join(f"{key}={value}" for key, value in values.items())
    if "=" in data:
        return Request(f"{data}&{setup}").open().run
    path, target = written(data, folder, **table)
    return Request(setup, path, choice=Choice(target=target)).open().run


def cases(folder):
    """A name, a run at epoch 0, and whether the script claims to repeat it."""
    activations, extras = cycle(ACTIVATIONS), cycle(EXTRAS)
    for sources, losses in ((CLASS_DATA, CLASS_LOSSES), (NUMBER_DATA, NUMBER_LOSSES)):
        sources = cycle(sources)
        for loss in losses:
            next(activations), next(extras)  # or they would keep step with the data
            for optimizer in OPTIMIZERS:
                data = next(sources)
                dials = f"loss={loss}&opt={optimizer}&lr=0.003&act={next(activations)}"
                dials += f"&{next(extras)}"
                yield f"{data} {dials}", opened(folder, data, dials), True
    edited = opened(folder, "voyage", "h=6.4")
    for edit in (SwitchNeuron(0, 2, False), SwitchColumn(4, False), SetWeight(1, 0, 1, 2.5)):
        edited.edit(edit)
    yield "switches, and a weight set by hand", edited, True
    trained = opened(folder, "w=penguins", "b=20")
    trained.train(10)
    yield "a model", run_with_model(model_of(trained), {}, None), True
    yield "a compressed table", opened(folder, "sensors", "b=50", rows=300), True
    yield "pictures", opened(folder, "w=digits", "jitter=0"), True
    yield "pictures with jitter", opened(folder, "w=digits", "jitter=1"), False
    yield "dropout", opened(folder, "w=penguins", "drop=0.2"), False


def main(python):
    with tempfile.TemporaryDirectory() as name:
        runs = {}
        for number, (title, run, is_exact) in enumerate(cases(Path(name))):
            run.train(EPOCHS)
            path = Path(name, f"case_{number}.py")
            path.write_bytes(write_torch(run))
            runs[str(path)] = title, curve_of(run, run.end), is_exact
        printed = subprocess.check_output(
            [python, "-c", RUNNER], input=json.dumps([*runs]).encode()
        )
    *outputs, version = map(json.loads, printed.splitlines())
    gaps = []
    for (title, curve, is_exact), output in zip(runs.values(), outputs, strict=True):
        theirs = np.genfromtxt(output.splitlines(), delimiter=",", skip_header=1)[:, 1:]
        ours = np.array([curve[epoch] for epoch in sorted(curve)], float)
        assert (np.isnan(theirs) == np.isnan(ours)).all(), title
        gap = np.nanmax(np.abs(theirs - ours) / ours)
        gaps += [gap] if is_exact else []
        print(f"{gap:8.1e}  {ours[-1, 0]:9.6f}  {theirs[-1, 0]:9.6f}  {title}")
    print(f"torch {version}: the largest relative gap in each of {len(gaps)} runs has a median of")
    print(f"{statistics.median(gaps):.1e}, and is at most {max(gaps):.1e}.")
    return int(max(gaps) > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
