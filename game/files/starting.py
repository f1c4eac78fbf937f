"""Starts a run from a model, from a table, or from both."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from game.data.dataset import Dataset
from game.data.scaling import scaled_as
from game.data.schema import Schema, Values
from game.data.weather.reports import WEATHER
from game.errors import UserError, quoted
from game.experiment.conditions import built_in_data, data_for, with_noise_and_holdout
from game.experiment.edits import SwitchNeuron
from game.experiment.holdout import holdout_for
from game.experiment.run import Run
from game.experiment.settings import ARCHITECTURE, DEFAULTS, Settings, new_seed, write_value
from game.files.model import ROW_KEYS, Model
from game.files.table_defaults import command_defaults


def run_on_table(values: Mapping[str, Any], clean: Dataset) -> Run:
    """The table decides the task, and the task the default loss."""
    task = {"task": "number"} if clean.task.is_number else {}
    own = {key: value for key, value in values.items() if key != "w"}
    settings = Settings.of({"seed": new_seed(), **command_defaults(clean), **own, **task})
    settings = settings.changed(values)
    return Run(settings, data_for(settings, clean))


def run_with_model(model: Model, values: Mapping[str, Any], clean: Dataset | None) -> Run:
    """The model's weights mean something only on the model's scale, so data is put on it."""
    own = DEFAULTS.changed(model.values)
    for key in (*ARCHITECTURE, "scale"):
        if key in values and values[key] != own.get(key):
            raise UserError(
                f"The model has {key}={write_value(own.get(key))}, "
                f"so the setup cannot ask for {key}={write_value(values[key])}."
            )
    if "task" in values and (values["task"] == "number") != model.schema.task.is_number:
        raise UserError(f"The model has task={model.schema.task.kind}, and cannot change it.")
    inherited = model.values
    if clean is not None or "w" in values:
        inherited = {key: value for key, value in inherited.items() if key not in ROW_KEYS}
    settings = DEFAULTS.changed({"seed": new_seed(), **inherited, **values})
    if clean is None:
        clean = _data_to_show(model, settings, is_named="w" in {*values, *inherited})
    else:
        clean = scaled_as(model.schema, clean)
    check_near(clean.schema, clean.values)
    # Unless the setup asks for none, a net that knows this data keeps the hold-out that it had.
    holdout = holdout_for(clean, model.trained_on) if values.get("val") != 0 else None
    if holdout:
        settings = settings.changed({"val": holdout.val, "split": holdout.split})
    data = with_noise_and_holdout(settings, clean)
    run = Run(settings, holdout.applied_to(data) if holdout else data, model.parameters)
    run.trained_on = model.trained_on
    for layer, neuron in model.switched_off:
        run.edit(SwitchNeuron(layer, neuron, on=False))
    return run


def check_near(schema: Schema, values: Values) -> None:
    if schema.is_near(values):
        return
    for column, each in zip(schema.columns, values.T, strict=True):
        if not schema.only(column).is_near(each):
            farthest = each[np.abs(column.unlimited(each)).argmax()]
            raise UserError(
                f"{farthest:.10g} in {quoted(column.name)} lies too far outside the range that"
                " this model was trained on."
            )


def _data_to_show(model: Model, settings: Settings, is_named: bool) -> Dataset:
    schema = model.schema
    if not is_named and schema != WEATHER:
        return Dataset.of(schema, np.empty(0), np.empty(0), source="no data")
    data = built_in_data(settings)
    if data.schema.means_the_same(schema):
        return scaled_as(schema, data)
    if data.schema == WEATHER and schema.has_map and schema.task.is_binary:
        return data
    raise UserError(f"The model's columns and target are not those of w={settings.source}.")


def holdout_remarks(run: Run, asked: Mapping[str, Any]) -> list[str]:
    """Where a model's hold-out is not the one asked for, or cannot be vouched for."""
    holds_out = run.data.held.any()
    if not holdout_for(run.data, run.trained_on):
        if run.settings.holdout and len(run.data) and not holds_out:
            return ["No row is held out, because each class has too few."]
        had_holdout = any(holdout.val for holdout in run.trained_on)
        if (holds_out or had_holdout) and run.data.source and len(run.data) and run.from_model:
            return [
                "The model does not recognise this data, so its hold-out does not apply. If it has"
                " learned some of these rows, the figures are too good."
            ]
    elif any(asked[key] != run.settings.get(key) for key in asked.keys() & {"val", "split"}):
        if holds_out:
            return ["The model keeps its own hold-out: it has been trained on the other rows."]
        if asked.get("val"):
            return ["The model has been trained on all of these rows, so none is held out."]
    return []
