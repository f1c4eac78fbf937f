"""Turns version 1 of the model and experiment formats into version 2.

Version 1 knew only weather: two inputs, and classes stored as turbulence grades. Its experiments
hold an earlier checkpoint and not the present, so they replay. That is right to within rounding
for as long as the trainer draws its random numbers in the same order.
"""

from typing import Annotated, Any

import msgspec
import numpy as np

from game.data.dataset import MAX_ROWS
from game.data.schema import Schema
from game.data.weather.reports import class_of
from game.errors import UserError
from game.experiment import edits
from game.experiment.architecture import net_for
from game.experiment.conditions import data_for
from game.experiment.holdout import Holdout
from game.experiment.settings import DEFAULTS
from game.files import documents, experiment_file, model
from game.files.experiment_file import Checkpoint, ExperimentFile
from game.files.model import ModelFile, StoredLayer, Value
from game.files.stored_data import Count, StoredData, packed
from game.net.trainer import REVISION

_BIAS_SOURCE = 16
_RENAMED_IN_EDITS = {"report": "row_id", "reports": "row_ids"}


class _Units(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    axes: tuple[str, str] = ("km east", "km north")
    centre: tuple[float, float] = (0.0, 0.0)
    scale: tuple[float, float] = (1.0, 1.0)
    column: str = "y"
    ok: str = "ok"
    rough: str = "rough"


class _Model(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    settings: dict[str, Value]
    layers: list[StoredLayer]
    units: _Units = _Units()
    switched_off: tuple[tuple[int, int], ...] = ()


class _Reports(msgspec.Struct, forbid_unknown_fields=True):
    source: Annotated[str, msgspec.Meta(max_length=300)]
    units: _Units
    ids: Annotated[list[Count], msgspec.Meta(max_length=MAX_ROWS)]
    x1: list[float]
    x2: list[float]
    grades: list[Annotated[int, msgspec.Meta(ge=1, le=6)]]
    flipped: list[Count]
    held: list[Count]


class _Experiment(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    epoch: Count
    end: Count
    settings: dict[str, Value]
    reports: _Reports
    layers: list[StoredLayer]
    edit_epochs: list[Count]
    edits: list[dict[str, Any]]
    losses: list[tuple[float | None, float | None]]
    checkpoints: list[Checkpoint]


def _schema(units: _Units) -> Schema:
    placed = zip(units.axes, units.centre, units.scale, strict=True)
    columns = [{"name": name, "centre": centre, "scale": scale} for name, centre, scale in placed]
    task = {"target": {"name": units.column}, "classes": [units.rough, units.ok]}
    unscaled = (units.centre, units.scale) == (_Units().centre, _Units().scale)
    scaling = "fixed" if unscaled else "fitted"
    return documents.convert({"columns": columns, "task": task, "scaling": scaling}, Schema)


def model_file(document: dict[str, Any]) -> ModelFile:
    old = documents.convert(document, _Model)
    schema = _schema(old.units)
    return ModelFile(
        model.FORMAT, model.VERSION, old.settings, old.layers, schema, old.switched_off,
        _trained_on(old, schema),
    )  # fmt: skip


def _trained_on(old: _Model, schema: Schema) -> tuple[Holdout, ...]:
    """A net that names its weather and seed, and has left its start, has learned that weather."""
    if not {"w", "seed"} <= old.settings.keys():
        return ()
    settings = DEFAULTS.changed(model.read_values(old.settings))
    parameters = model.parameters_of(old.layers, settings, schema)
    if np.array_equal(parameters, net_for(settings, schema).parameters()):
        return ()
    return (Holdout.of(data_for(settings), settings),)


def experiment_file_of(document: dict[str, Any]) -> ExperimentFile:
    old = documents.convert(document, _Experiment)
    data = _data(old.reports)
    settings = DEFAULTS.changed(model.read_values(old.settings))
    weights = model.parameters_of(old.layers, settings, data.schema).astype("<f4").tobytes()
    start = Checkpoint(epoch=0, steps=0, numbers=weights + bytes(2 * len(weights)))
    return ExperimentFile(
        format=experiment_file.FORMAT,
        version=experiment_file.VERSION,
        trainer=REVISION,
        foreign_until=0,
        epoch=old.epoch,
        end=old.end,
        settings=old.settings,
        data=data,
        edit_epochs=old.edit_epochs,
        edits=documents.convert([_edit(edit) for edit in old.edits], list[edits.AnyEdit]),
        losses=old.losses,
        checkpoints=[*old.checkpoints, start],
    )


def _data(old: _Reports) -> StoredData:
    if {len(old.x1), len(old.x2), len(old.grades)} != {len(old.ids)}:
        raise UserError("wrong shape: the columns of its reports differ in length.")
    clean, flipped = class_of(old.grades), np.isin(old.ids, old.flipped)
    return StoredData(
        source=old.source,
        schema=_schema(old.units),
        ids=old.ids,
        values=packed(np.column_stack([old.x1, old.x2])),
        targets=(clean ^ flipped).tolist(),
        noisy=[(old.ids[row], clean[row].item()) for row in np.flatnonzero(flipped)],
        grades=[] if old.source else old.grades,  # a file's were made up
        held=old.held,
    )


def _edit(old: dict[str, Any]) -> dict[str, Any]:
    edit = {_RENAMED_IN_EDITS.get(key, key): value for key, value in old.items()}
    if edit.get("do") in ("add", "move"):
        edit["values"] = edit.pop("value", None)
    if edit.get("do") == "add":
        edit["target"] = class_of(documents.convert(edit.get("grade"), Count)).item()
    if edit.get("do") == "weight" and edit.get("source") == _BIAS_SOURCE:
        edit["source"] = edits.BIAS
    return edit
