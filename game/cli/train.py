"""The train command, which needs no GL."""

import json
import math
import time
from pathlib import Path
from typing import Any

from game.cli.terminal import opened, progress, remark
from game.data.schema import Task
from game.errors import UserError, quoted
from game.experiment.learner import Learner
from game.experiment.measures import Measures, measure
from game.experiment.run import Run, divergence_reason
from game.files.curve import curve_of, losses_in, write_curve
from game.files.model import model_of, write_model
from game.files.replacing import Kind, check_destination, save_file
from game.files.request import Request
from game.files.setup_string import setup_of

_SLICE_WORK = 2e8  # weight-visits between two updates of the progress bar
_CURVE_ROWS = 50_000  # with more epochs than this, the curve skips some
_NAME_WIDTH = 14


def check_trainable(run: Run) -> None:
    if not run.can_train:
        raise UserError("There are no rows to train on. Give the data with --data FILE.")


def divergence_remark(run: Run, epoch: int) -> str:
    return f"Diverged after epoch {epoch}. {divergence_reason(run.settings)}"


def _check_destinations(save: Path | None, curve_file: Path | None) -> None:
    if save:
        check_destination(save, Kind.MODEL)
    if curve_file:
        check_destination(curve_file, Kind.CURVE)
    if save and curve_file and save.resolve() == curve_file.resolve():
        raise UserError("--save and --curve name the same file. Give each its own.")


def train(
    request: Request, epochs: int, shuffle: bool, save: Path | None, curve_file: Path | None,
    as_json: bool,
) -> None:  # fmt: skip
    _check_destinations(save, curve_file)
    run = opened(request).run
    check_trainable(run)
    learner = Learner(run.learner.conditions, shuffle=shuffle)  # no history: nothing will rewind
    learner.restore(run.learner.save())
    learner.train(run.epoch, 0)  # compiling is not training
    step = math.ceil(epochs / _CURVE_ROWS if curve_file else _SLICE_WORK / learner.epoch_work)
    curve = curve_of(run, run.epoch) if curve_file else {}
    done, seconds, diverged, lead = 0, 0.0, False, run.history.lead_at(run.epoch)
    with progress("Training", epochs) as report:
        while done < epochs and not diverged:
            wanted, start = min(step, epochs - done), time.perf_counter()
            trained = learner.train(run.epoch + done, wanted, lead)
            seconds += time.perf_counter() - start
            done, diverged, lead = done + trained, trained < wanted, None
            if curve_file:
                curve[run.epoch + done] = losses_in(measure(learner, run.threshold))
            report(done)
    if diverged:
        remark(divergence_remark(run, run.epoch + done))
    if curve_file:
        save_file(curve_file, Kind.CURVE, write_curve(curve))
    if save:
        save_file(save, Kind.MODEL, write_model(model_of(run, learner if done else None)))
    result = {
        "setup": setup_of(run),
        "epoch": run.epoch + done,
        "reports": len(run.data),
        **_figures(run.data.task, measure(learner, run.threshold)),
        "diverged": diverged,
        "train_seconds": seconds,
    }
    print(json.dumps(result, allow_nan=False) if as_json else _as_text(result))


def _figures(task: Task, measures: Measures) -> dict[str, Any]:
    training, held = measures.training, measures.held
    return {
        "task": task.kind,
        "classes": list(task.classes) or None,
        "loss": training.loss,
        "accuracy": training.accuracy,
        "rmse": training.rmse,
        "val_loss": held.loss,
        "val_accuracy": held.accuracy,
        "val_rmse": held.rmse,
        "misses": measures.misses if task.is_binary else None,
        "false_alarms": measures.false_alarms if task.is_binary else None,
        "confusion": training.confusion,
        "val_confusion": held.confusion if held.rows else None,
    }


def _as_text(result: dict[str, Any]) -> str:
    lines = []
    classes = [quoted(name)[1:-1] for name in result["classes"] or ()]
    for name, value in result.items():
        if value is None or name == "classes":
            continue
        if name.endswith("confusion"):
            lines += _confusion_lines(name, classes, value)
        elif isinstance(value, float):
            shown = f"{value:.0f}" if 1e4 <= value < 1e12 else f"{value:.4g}"
            lines.append(f"{name:{_NAME_WIDTH}}{shown}")
        else:
            lines.append(f"{name:{_NAME_WIDTH}}{value}")
    return "\n".join(lines)


def _confusion_lines(name: str, classes: list[str], table: list[list[int]]) -> list[str]:
    labels = ["truth / answer", *classes]
    left = max(map(len, labels))
    widths = [max(len(each), 6) for each in classes]
    lines = []
    rows = [classes, *([str(count) for count in line] for line in table)]
    for index, (label, cells) in enumerate(zip(labels, rows, strict=True)):
        row = "  ".join(f"{cell:>{width}}" for cell, width in zip(cells, widths, strict=True))
        lines.append(f"{'' if index else name:{_NAME_WIDTH}}{label:{left}}  {row}")
    return lines
