"""The commands that need no GL: train, predict and data."""

import json
import math
import re
import sys
import time
from pathlib import Path

import numpy as np

from game.cli.terminal import opened, progress, remark, replay_progress
from game.errors import UserError, quoted
from game.experiment.learner import Learner, scores_of
from game.experiment.measures import chance_of, divert_score, measure
from game.experiment.run import divergence_reason
from game.files.disk import about
from game.files.model import model_of, write_model
from game.files.opening import Request, as_model, open_file, open_table, run_with_model
from game.files.replacing import Kind, check_destination, save_file
from game.files.reports_csv import read_names, read_points, write_reports
from game.files.setup_string import write_setup
from game.net.features import inputs_at
from game.weather.units import Points, Units

_SLICE_WORK = 2e8  # weight-visits between two updates of the progress bar


def train(request: Request, epochs: int, shuffle: bool, save: Path | None, as_json: bool) -> None:
    if save:
        check_destination(save, Kind.MODEL)
    run = opened(request)
    if not run.can_train:
        raise UserError("There are no reports to train on. Give the data with --data FILE.")
    learner = Learner(run.learner.conditions, shuffle=shuffle)  # no history: nothing will rewind
    learner.restore(run.learner.save())
    learner.train(run.epoch, 0)  # compiling is not training
    step = math.ceil(_SLICE_WORK / learner.epoch_work)
    done, diverged, lead = 0, False, run.history.lead_at(run.epoch)
    with progress("Training", epochs) as report:
        start = time.perf_counter()
        while done < epochs and not diverged:
            wanted = min(step, epochs - done)
            trained = learner.train(run.epoch + done, wanted, lead)
            done, diverged, lead = done + trained, trained < wanted, None
            report(done)
        seconds = time.perf_counter() - start
    if diverged:
        remark(f"Diverged after epoch {run.epoch + done}. {divergence_reason(run.settings)}")
    if save:
        save_file(save, Kind.MODEL, write_model(model_of(run, learner if done else None)))
    measures = measure(learner, run.threshold)
    result = {
        "setup": write_setup(run.settings),
        "epoch": run.epoch + done,
        "reports": len(run.reports),
        "loss": measures.training.loss,
        "accuracy": measures.training.accuracy,
        "val_loss": measures.held.loss,
        "val_accuracy": measures.held.accuracy,
        "misses": measures.misses,
        "false_alarms": measures.false_alarms,
        "diverged": diverged,
        "train_seconds": seconds,
    }
    if as_json:
        print(json.dumps(result, allow_nan=False))
        return
    for name, value in result.items():
        if value is not None:
            print(f"{name:14}{value:.4g}" if isinstance(value, float) else f"{name:14}{value}")


def _position(text: str) -> list[float]:
    parts = re.split(r"\s*[,;]\s*|\s+", text.strip().strip("()").replace("−", "-"))
    try:
        x1, x2 = map(float, parts)
    except ValueError:
        raise UserError(f"--at takes two numbers, such as 1.5,-2, not {quoted(text)}.") from None
    if not (math.isfinite(x1) and math.isfinite(x2)):
        raise UserError(f"--at takes finite numbers, not {quoted(text)}.")
    return [x1, x2]


def _positions_in(path: Path, columns: str | None, units: Units) -> Points:
    table = open_table(path)
    with about(path):
        values, remarks = read_points(table, read_names(columns), units.axes)
    remark(*remarks)
    return values


def predict(
    path: Path, at: list[str], points: Path | None, columns: str | None, as_json: bool
) -> None:
    with replay_progress() as watcher:
        model = as_model(open_file(path, watcher), path)
    values = np.reshape([_position(text) for text in at], (-1, 2))
    if points:
        values = np.vstack([values, _positions_in(points, columns, model.units)])
    if not len(values):
        raise UserError("Say where to forecast, with --at X1,X2 or --points CSV.")
    run, units = run_with_model(model, {}, None), model.units
    scores = np.array([np.nan])
    if units.is_near(values):
        scores = scores_of(run.net, inputs_at(units.to_map(values), run.settings.features))
    if not np.isfinite(scores).all():
        raise UserError("A position lies too far outside the map that this model was trained on.")
    if beyond := int((units.to_map(values) != units.to_open_map(values)).any(axis=1).sum()):
        remark(f"Positions beyond the model's map are forecast at its edge: {beyond:,} of them.")
    diverts = scores >= divert_score(run.threshold)
    rows = zip(
        *values.T.tolist(),
        chance_of(-scores).tolist(),
        chance_of(scores).tolist(),
        diverts.tolist(),
        strict=True,
    )
    if as_json:
        print(
            json.dumps(
                [
                    dict(zip(("x1", "x2", "p_ok", "p_rough", "divert"), row, strict=True))
                    for row in rows
                ]
            )
        )
        return
    names = [quoted(name)[1:-1] for name in (*units.axes, f"P({units.ok})", f"P({units.rough})")]
    calls = [quoted(units.call_name(divert))[1:-1] for divert in (False, True)]
    a, b, c, d = (max(10, len(name)) for name in names)
    print(f"{names[0]:>{a}}  {names[1]:>{b}}  {names[2]:>{c}}  {names[3]:>{d}}  call")
    for x1, x2, ok, rough, divert in rows:
        print(f"{x1:{a}.8g}  {x2:{b}.8g}  {ok:{c}.4f}  {rough:{d}.4f}  {calls[divert]}")


def print_data(request: Request) -> None:
    sys.stdout.buffer.write(write_reports(opened(request).reports).encode())
