"""Experiment files: a run's start, its edits and where it stands, so that it goes on exactly."""

import math
import time
from collections.abc import Callable
from typing import Annotated

import msgspec
import numpy as np

from game.data.dataset import MAX_ROWS
from game.errors import UserError, quoted
from game.experiment import edits
from game.experiment.architecture import check_fit
from game.experiment.conditions import Conditions
from game.experiment.edits import AnyEdit
from game.experiment.history import MAX_EDITS, SAMPLES
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS, FIELDS, Group, read_value, write_value
from game.files import documents, model
from game.files.stored_data import Count, StoredData, check_rows, dataset_from, stored
from game.net.trainer import REVISION, State

FORMAT, VERSION = "clearair-experiment", 2
_REPLAY_SLICE_SECONDS = 0.05
_LARGEST_LOSS = 1e70
# Is told the epochs replayed so far, and the epochs to replay in all.
type ReplayWatcher = Callable[[int, int], object]


class Checkpoint(msgspec.Struct, forbid_unknown_fields=True):
    epoch: Count
    steps: Count
    numbers: bytes  # little-endian float32: the weights, then the optimizer's two memories


class ExperimentFile(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    trainer: Count  # its revision
    foreign_until: Count  # the last epoch that an earlier revision trained
    epoch: Count
    end: Count
    settings: dict[str, model.Value]
    data: StoredData
    edit_epochs: list[Count]
    edits: Annotated[list[AnyEdit], msgspec.Meta(max_length=MAX_EDITS)]
    losses: list[tuple[float | None, float | None]]
    checkpoints: list[Checkpoint]


def write_experiment(run: Run) -> bytes:
    history = run.fork().history  # with few checkpoints, one of which is the present
    losses = history.curve(run.end)[1].tolist()
    file = ExperimentFile(
        format=FORMAT,
        version=VERSION,
        trainer=REVISION,
        foreign_until=history.foreign_until,
        epoch=run.epoch,
        end=run.end,
        settings=model.values_of(history.origin.settings) | {"thr": run.threshold},
        data=stored(history.origin.data),
        edit_epochs=history.edit_epochs,
        edits=history.edits,
        losses=[(_or_none(training), _or_none(held)) for training, held in losses],
        checkpoints=[
            Checkpoint(epoch, steps, numbers)
            for epoch, (numbers, steps) in sorted(history.checkpoints.items())
        ],
    )
    return msgspec.json.encode(file, enc_hook=documents.plain_number) + b"\n"


def _or_none(loss: float) -> float | None:
    return None if math.isnan(loss) else loss


def run_from(file: ExperimentFile, watcher: ReplayWatcher | None = None) -> Run:
    """It replays only if the file has no checkpoint at its epoch, as version 1 had not."""
    run = run_at_checkpoint(file)
    checkpoint = run.epoch
    while not run.seek(file.epoch, time.perf_counter() + _REPLAY_SLICE_SECONDS):
        if watcher:
            watcher(run.epoch - checkpoint, file.epoch - checkpoint)
    if run.epoch != file.epoch:
        raise UserError("its run cannot be replayed to the epoch that it names.")
    run.keep_checkpoint()
    return run


def run_at_checkpoint(file: ExperimentFile) -> Run:
    """The one at or before the saved epoch."""
    settings = DEFAULTS.changed(model.read_values(file.settings))
    run = Run(settings, dataset_from(file.data))
    epochs = [file.epoch, file.foreign_until, *file.edit_epochs]
    if max(epochs + [checkpoint.epoch for checkpoint in file.checkpoints]) > file.end:
        raise UserError("it has an epoch past the end of its run.")
    _fill_edits(run, file)
    _fill_losses(run, file)
    run.history.foreign_until = file.foreign_until if file.trainer == REVISION else file.end
    states = {checkpoint.epoch: _state(checkpoint, run) for checkpoint in file.checkpoints}
    if 0 not in states:
        raise UserError("it lacks the weights that its run started from.")
    run.history.set_checkpoints(states)
    run.end = file.end
    run.resume_before(file.epoch)
    return run


def _fill_edits(run: Run, file: ExperimentFile) -> None:
    if len(file.edit_epochs) != len(file.edits) or file.edit_epochs != sorted(file.edit_epochs):
        raise UserError("its edits and their epochs do not match up.")
    conditions = run.history.origin
    for edit in file.edits:
        if not _fits(edit, conditions, run.net.widths):
            raise UserError(f"it has an edit that does not fit its run: {quoted(edit, 100)}.")
        conditions = edit.changed(conditions)
    run.history.edits, run.history.edit_epochs = file.edits, file.edit_epochs


def _fill_losses(run: Run, file: ExperimentFile) -> None:
    # A run that was cut short keeps the stride of its longer self, which only the losses show.
    stride = 1
    while file.end >= max(1, min(len(file.losses), SAMPLES)) * stride:
        stride *= 2
    if len(file.losses) != file.end // stride + 1:
        raise UserError("wrong shape: its loss curve does not match the length of its run.")
    losses = np.array(file.losses, float)
    if (losses < -1e-9).any() or (losses > _LARGEST_LOSS).any():
        raise UserError("its loss curve has values out of range.")
    run.history.set_stride(stride)
    run.history.losses[: len(losses)] = losses


def _state(checkpoint: Checkpoint, run: Run) -> State:
    if len(checkpoint.numbers) != len(run.history.checkpoints[0][0]):
        raise UserError("wrong shape: a checkpoint does not fit its network.")
    run.learner.restore((checkpoint.numbers, checkpoint.steps))
    if not run.learner.trainer.is_sound():
        raise UserError("a checkpoint holds numbers that are too large or not finite.")
    return checkpoint.numbers, checkpoint.steps


def _fits(edit: AnyEdit, conditions: Conditions, widths: tuple[int, ...]) -> bool:
    data = conditions.data
    match edit:
        case edits.SetDial(key, value):
            if read_value(key, write_value(value)) != value or FIELDS[key].group is not Group.DIAL:
                return False
            check_fit(edit.changed(conditions).settings, data.schema)
        case edits.AddPicture(pixels, target, copies):
            is_whole = data.schema.is_pictures and len(pixels) == len(data.schema.columns)
            has_room = len(data) + copies <= MAX_ROWS
            return is_whole and has_room and 0 <= target < len(data.task.classes)
        case edits.AddRow() | edits.MoveRow() | edits.SwitchColumn() if data.schema.is_pictures:
            return False
        case edits.AddRow(values, target, grade):
            check_rows(data.schema, np.array([values]), np.array([target]))
            return 0 <= grade <= 6 and len(data) < MAX_ROWS
        case edits.MoveRow(row_id, values, target):
            check_rows(
                data.schema, np.array([values]), np.array([] if target is None else [target])
            )
            return data.row_of(row_id) is not None
        case edits.SwitchColumn(column, _):
            return 0 <= column < len(data.schema.columns)
        case edits.FlipRow(row_id):
            return data.row_of(row_id) is not None and not data.task.is_number
        case edits.RemoveRows(row_ids):
            return all(data.row_of(row_id) is not None for row_id in row_ids)
        case edits.Lead(row_id):
            return 0 <= row_id <= 10**16
        case edits.SetWeight():
            return edit.fits(widths) and abs(edit.value) <= edits.LARGEST_HAND_WEIGHT
        case edits.SwitchNeuron(layer, neuron, _):
            model.check_neuron(conditions.settings, layer, neuron)
    return True
