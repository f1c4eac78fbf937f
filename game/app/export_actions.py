"""What the Export dialog offers, and how each is saved."""

from collections.abc import Callable
from functools import partial

from game.app.workspaces import Workspaces
from game.dialogs.export import Export
from game.experiment.run import Run
from game.files.csv_export import write_csv
from game.files.curve import curve_of, write_curve
from game.files.replacing import Kind
from game.files.scripts.numpy_module import write_numpy
from game.files.scripts.torch_script import write_torch

type Save = Callable[[str, str, Kind, Callable[[], bytes]], object]  # a title and a name first


def _whole_curve(run: Run) -> bytes:
    return write_curve(curve_of(run, run.end))


def _marked_data(run: Run) -> bytes:
    return write_csv(run.data, marks_holdout=True).encode()


def exports_of(workspaces: Workspaces, save: Save) -> list[Export]:
    def start(title: str, name: str, kind: Kind, write: Callable[[Run], bytes]) -> None:
        save(title, name, kind, partial(write, workspaces.run.fork()))  # training may go on

    run = workspaces.run
    return [
        Export(
            "numpy",
            "The net, in Python with numpy",
            "A short module that makes the same forecasts.",
            partial(start, "Export for numpy", "model.py", Kind.SCRIPT, write_numpy),
        ),
        Export(
            "torch",
            "The training, in PyTorch",
            "A script that trains again from the start. It holds your data.",
            partial(start, "Export for PyTorch", "train.py", Kind.SCRIPT, write_torch),
            "" if run.can_train else "There are no rows to train on. Open the data first.",
        ),
        Export(
            "curve",
            "The loss curve, as CSV",
            "The training loss and the held-out loss, by epoch.",
            partial(start, "Save the loss curve", "loss.csv", Kind.CURVE, _whole_curve),
            "" if run.end else "There is no curve yet. Train the net first.",
        ),
        Export(
            "held_out",
            "The data with its hold-out, as CSV",
            "An extra column marks the rows that are not trained on.",
            partial(start, "Save the data", "data.csv", Kind.TABLE, _marked_data),
            "" if run.data.held.any() else "No rows are held out. Switch on the hold-out first.",
        ),
    ]
