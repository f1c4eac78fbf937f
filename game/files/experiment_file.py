"""Experiment files: a run's start, its edits and where it stands, so that it goes on exactly."""

import math
import time
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
import numpy as np

from game.errors import UserError, quoted
from game.experiment import edits
from game.experiment.conditions import Conditions
from game.experiment.history import MAX_EDITS, SAMPLES
from game.experiment.learner import State
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS, FIELDS, Group, read_value, write_value
from game.files import documents, model
from game.net.network import BIAS
from game.weather.reports import MAX_REPORTS, Reports
from game.weather.units import FAR_OFF, Units

FORMAT, VERSION = "clearair-experiment", 1
_REPLAY_SLICE_SECONDS = 0.05
# Is told the epochs replayed so far, and the epochs to replay in all.
ReplayWatcher = Callable[[int, int], object]
Count = Annotated[int, msgspec.Meta(ge=0, le=10**15)]
Grade = Annotated[int, msgspec.Meta(ge=1, le=6)]


class ReplayAbandoned(Exception):
    """What a watcher raises to give up."""


class _Reports(msgspec.Struct, forbid_unknown_fields=True):
    source: Annotated[str, msgspec.Meta(max_length=300)]
    units: Units
    ids: Annotated[list[Count], msgspec.Meta(max_length=MAX_REPORTS)]
    x1: list[float]
    x2: list[float]
    grades: list[Grade]
    flipped: list[Count]  # ids
    held: list[Count]


class _Checkpoint(msgspec.Struct, forbid_unknown_fields=True):
    epoch: Count
    steps: Count
    numbers: bytes  # little-endian float32: the weights, then the optimizer's two memories


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    epoch: Count
    end: Count
    settings: dict[str, model.Value]
    reports: _Reports
    layers: list[model.Layer]
    edit_epochs: list[Count]
    edits: Annotated[list[edits.AnyEdit], msgspec.Meta(max_length=MAX_EDITS)]
    losses: list[tuple[float | None, float | None]]
    checkpoints: list[_Checkpoint]


def write_experiment(run: Run) -> bytes:
    history = run.fork().history
    origin, reports = history.origin, history.origin.reports
    start = run.learner.twin()
    start.restore(history.checkpoints[0])
    checkpoints = history.checkpoints
    losses = history.curve(run.end)[1].tolist()
    file = _File(
        FORMAT,
        VERSION,
        run.epoch,
        run.end,
        model.values_of(origin.settings) | {"thr": run.threshold},
        _Reports(
            reports.source,
            reports.units,
            reports.ids.tolist(),
            reports.values[:, 0].tolist(),
            reports.values[:, 1].tolist(),
            reports.grades.tolist(),
            reports.ids[reports.flipped].tolist(),
            reports.ids[reports.held].tolist(),
        ),
        model.layers_of(start.net.weights, origin.settings.widths),
        history.edit_epochs,
        history.edits,
        [(_or_none(training), _or_none(held)) for training, held in losses],
        [_Checkpoint(e, steps, numbers) for e, (numbers, steps) in checkpoints.items() if e > 0],
    )
    return msgspec.json.encode(file, enc_hook=documents.plain_number) + b"\n"


def read_experiment(document: dict[str, Any], watcher: ReplayWatcher | None = None) -> Run:
    run, epoch = read_up_to_checkpoint(document)
    checkpoint = run.epoch
    while not run.seek(epoch, time.perf_counter() + _REPLAY_SLICE_SECONDS):
        if watcher:
            watcher(run.epoch - checkpoint, epoch - checkpoint)
    if run.epoch != epoch:
        raise UserError("its run cannot be replayed to the epoch that it names.")
    return run


def read_up_to_checkpoint(document: dict[str, Any]) -> tuple[Run, int]:
    """The run, standing at the checkpoint before its saved epoch, and that epoch."""
    documents.check_version(document, VERSION)
    file = documents.convert(document, _File)
    settings = DEFAULTS.changed(model.read_values(file.settings))
    run = Run(settings, _reports(file.reports), model.weights_of(file.layers, settings))
    history = run.history
    epochs = file.edit_epochs
    if len(epochs) != len(file.edits) or epochs != sorted(epochs):
        raise UserError("its edits and their epochs do not match up.")
    if max([file.epoch, *epochs]) > file.end:
        raise UserError("it has an epoch past the end of its run.")
    conditions = history.origin
    for edit in file.edits:
        _check_edit(edit, conditions)
        conditions = edit.changed(conditions)
    history.edits, history.edit_epochs = file.edits, epochs
    # A run that was cut short keeps the stride of its longer self, which only the losses show.
    while file.end >= max(1, min(len(file.losses), SAMPLES)) * history.stride:
        history.stride *= 2
    if len(file.losses) != file.end // history.stride + 1:
        raise UserError("wrong shape: its loss curve does not match the length of its run.")
    history.losses[: len(file.losses)] = np.array(file.losses, float)
    if (history.losses < -1e-9).any() or (history.losses > 1e70).any():
        raise UserError("its loss curve has values out of range.")
    for checkpoint in file.checkpoints:
        if not 0 < checkpoint.epoch <= file.end or checkpoint.epoch % history.stride:
            raise UserError("it has a checkpoint at an epoch that cannot have one.")
        history.checkpoints[checkpoint.epoch] = _state(checkpoint, run)
    run.end = file.end
    run.resume_before(file.epoch)
    return run, file.epoch


def _or_none(loss: float) -> float | None:
    return None if math.isnan(loss) else loss


def _reports(stored: _Reports) -> Reports:
    model.check_units(stored.units)
    ids = np.array(stored.ids, np.int64)
    if {len(stored.x1), len(stored.x2), len(stored.grades)} != {len(ids)}:
        raise UserError("wrong shape: the columns of its reports differ in length.")
    if (np.diff(ids) <= 0).any():
        raise UserError("the ids of its reports are not in rising order.")
    values = np.column_stack([stored.x1, stored.x2]).astype(float)
    _check_on_map(values, stored.units)
    flipped, held = np.isin(ids, stored.flipped), np.isin(ids, stored.held)
    source = quoted(stored.source, 300)[1:-1]
    return Reports(
        ids, values, np.array(stored.grades, np.int8), flipped, held, stored.units, source
    )


def _check_on_map(values: Any, units: Units) -> None:
    if not units.is_near(values):
        raise UserError(f"it has a report more than {FAR_OFF} map units off centre.")


def _state(checkpoint: _Checkpoint, run: Run) -> State:
    if len(checkpoint.numbers) != len(run.history.checkpoints[0][0]):
        raise UserError("wrong shape: a checkpoint does not fit its network.")
    run.learner.restore((checkpoint.numbers, checkpoint.steps))
    if not run.learner.is_sound():
        raise UserError("a checkpoint holds numbers that are too large or not finite.")
    return checkpoint.numbers, checkpoint.steps


def _check_edit(edit: edits.AnyEdit, conditions: Conditions) -> None:
    settings, reports = conditions.settings, conditions.reports
    match edit:
        case edits.SetDial(key, value):
            sound = read_value(key, write_value(value)) == value and FIELDS[key].group is Group.DIAL
        case edits.AddReport(value, grade):
            _check_on_map([value], reports.units)
            sound = 1 <= grade <= 6 and len(reports) < MAX_REPORTS
        case edits.MoveReport(report, value):
            _check_on_map([value], reports.units)
            sound = reports.row_of(report) is not None
        case edits.FlipReport(report):
            sound = reports.row_of(report) is not None
        case edits.RemoveReports(gone):
            sound = all(reports.row_of(report) is not None for report in gone)
        case edits.Lead(report):
            sound = 0 <= report <= 10**16
        case edits.SetWeight(layer, source, neuron, value):
            widths = settings.widths
            sound = (
                0 <= layer < len(widths) - 1
                and (source == BIAS or 0 <= source < widths[layer])
                and 0 <= neuron < widths[layer + 1]
                and abs(value) <= edits.LARGEST_HAND_WEIGHT
            )
        case edits.SwitchNeuron(layer, neuron, _):
            model.check_neuron(settings, layer, neuron)
            sound = True
    if not sound:
        raise UserError(f"it has an edit that does not fit its run: {quoted(edit, 100)}.")
