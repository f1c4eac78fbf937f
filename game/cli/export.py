"""The export command, which needs no GL."""

import time
from pathlib import Path

from game.cli.terminal import opened, progress, remark
from game.cli.train import check_trainable, divergence_remark
from game.errors import UserError, quoted
from game.experiment.run import Run
from game.files.replacing import Kind, check_destination, save_file
from game.files.request import Request
from game.files.scripts.numpy_module import write_numpy
from game.files.scripts.torch_script import write_torch

_WRITERS = {"numpy": write_numpy, "torch": write_torch}
_SLICE_SECONDS = 0.1  # between two updates of the progress bar


def export(request: Request, library: str, epochs: int, output: Path) -> None:
    if library not in _WRITERS:
        raise UserError(f"--to is numpy or torch, not {quoted(library)}.")
    check_destination(output, Kind.SCRIPT)
    result = opened(request)
    run = result.run
    if library == "torch" and result.lacks_data:
        raise UserError(
            "A PyTorch script trains, and this model holds no data. Give the data with"
            " --data FILE, export an experiment, or use --to numpy, which only forecasts."
        )
    if epochs:
        _train(run, epochs)
    if library == "numpy" and not (run.epoch or run.from_model):
        remark("This net has not been trained. To train it first, add --epochs N.")
    save_file(output, Kind.SCRIPT, _WRITERS[library](run))


def _train(run: Run, epochs: int) -> None:
    check_trainable(run)
    done = 0
    with progress("Training", epochs) as report:
        while done < epochs:
            done += run.train(epochs - done, time.perf_counter() + _SLICE_SECONDS)
            report(done)
            if run.diverged:
                break
    if run.diverged:
        remark(divergence_remark(run, run.epoch))
