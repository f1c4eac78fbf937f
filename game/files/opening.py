"""Opens any of our files by its content, and builds a run from what a user has named."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from game.errors import UserError, quoted
from game.experiment.conditions import reports_for, with_noise_and_holdout
from game.experiment.edits import SetDial, SwitchNeuron
from game.experiment.holdout import holdout_for
from game.experiment.run import Run
from game.experiment.settings import (
    ARCHITECTURE,
    DEFAULTS,
    FIELDS,
    Group,
    Settings,
    new_seed,
    write_value,
)
from game.files import documents, experiment_file, model, nn_example
from game.files.disk import about, read_text
from game.files.experiment_file import ReplayWatcher
from game.files.model import Model
from game.files.reports_csv import Choice, Reading, read_reports
from game.files.setup_string import read_setup
from game.files.table import Table, find_table
from game.weather.reports import Reports
from game.weather.scaling import on_map_of, wild_value_remarks
from game.weather.units import KILOMETRES, Units

Content = Table | Model | Run


def open_file(path: Path, watcher: ReplayWatcher | None = None) -> Content:
    with about(path):
        return read_content(read_text(path), watcher)


def open_table(path: Path) -> Table:
    with about(path):
        text = read_text(path)
        content = None if documents.looks_like_json(text) else read_content(text)
        if not isinstance(content, Table):
            raise UserError("this is not a table of data.")
        return content


def read_content(text: str, watcher: ReplayWatcher | None = None) -> Content:
    if not text.strip():
        raise UserError("the file is empty.")
    if not documents.looks_like_json(text):
        return find_table(text)
    document = documents.parse(text)
    if document.get("format") == model.FORMAT:
        return model.read_model(document)
    if document.get("format") == experiment_file.FORMAT:
        return experiment_file.read_experiment(document, watcher)
    if document.get("app") == nn_example.APP:
        return nn_example.read_nn_example_model(document)
    raise UserError("this JSON is not a model or an experiment from Clear Air or nn-example.")


def as_model(content: Content, path: Path) -> Model:
    if isinstance(content, Table):
        raise UserError(f"{quoted(path.name)} is a table of data, not a model.")
    return model.model_of(content) if isinstance(content, Run) else content


def source_name(path: Path) -> str:
    return quoted(path.name, 200)[1:-1]


def choice_for(table: Table, choice: Choice, units: Units) -> Choice:
    """A model that was trained on a table knows which of its columns to use."""
    names = (*units.axes, units.column)
    if choice.columns is None and table.has(names):
        choice = choice._replace(columns=names)
    if choice.rough is None and units.rough != KILOMETRES.rough:
        choice = choice._replace(rough=units.rough, inherited=True)
    return choice._replace(inputs=units.axes)


def run_on_reports(settings: Settings, clean: Reports) -> Run:
    """A file holds the labels as they were shown, so the noise starts again from none."""
    settings = settings.changed({"noise": 0.0, "n": None})
    return Run(settings, reports_for(settings, clean))


def run_with_model(loaded: Model, values: Mapping[str, Any], clean: Reports | None) -> Run:
    """The model's weights mean something only on the model's map, so reports move onto it."""
    own = DEFAULTS.changed(loaded.values)
    for key in ARCHITECTURE:
        if key in values and values[key] != own.get(key):
            raise UserError(
                f"The model has {key}={write_value(own.get(key))}, "
                f"so the setup cannot ask for {key}={write_value(values[key])}."
            )
    inherited = loaded.values
    if clean is not None or "w" in values:
        inherited = {key: value for key, value in inherited.items() if not model.is_weather(key)}
    settings = DEFAULTS.changed({"seed": new_seed(), **inherited, **values})
    units = loaded.units
    if clean is not None:
        if [name.lower() for name in clean.units.axes[::-1]] == [
            name.lower() for name in units.axes
        ]:
            raise UserError(
                f"The model takes {quoted(units.axes[0])} first, then {quoted(units.axes[1])}."
            )
        clean = on_map_of(units, clean)
        if not clean.units.is_near(clean.values):
            raise UserError("The data lies far outside the map that this model was trained on.")
    elif units != KILOMETRES and "w" not in {*values, *inherited}:
        clean = Reports.of(np.empty((0, 2)), np.empty(0, np.int8), units, "no data")
    else:
        clean = reports_for(settings)
    # Unless the setup asks for none, a net that knows this data keeps the hold-out that it had.
    holdout = holdout_for(clean, loaded.trained_on) if values.get("val") != 0 else None
    if holdout:
        settings = settings.changed({"val": holdout.val, "split": holdout.split})
    reports = with_noise_and_holdout(settings, clean)
    run = Run(settings, holdout.applied_to(reports) if holdout else reports, loaded.weights)
    run.trained_on = loaded.trained_on
    for layer, neuron in loaded.switched_off:
        run.edit(SwitchNeuron(layer, neuron, on=False))
    return run


def holdout_remarks(run: Run, asked: Mapping[str, Any]) -> list[str]:
    """Where a model's hold-out is not the one asked for, or cannot be vouched for."""
    held = int(run.reports.held.sum())
    if not holdout_for(run.reports, run.trained_on):
        if held and run.reports.source and not run.untrained:
            return [
                "The model does not know this data. If it was trained on some of the same rows,"
                " the held-out figures are too good."
            ]
    elif any(asked[key] != run.settings.get(key) for key in asked.keys() & {"val", "split"}):
        if held:
            return ["The model keeps its own hold-out: it has been trained on the other rows."]
        if asked.get("val"):
            return ["The model has been trained on all of these rows, so none is held out."]
    return []


@dataclass(frozen=True)
class Request:
    """What a command line names."""

    setup: str | None = None
    data: Path | None = None
    model: Path | None = None
    choice: Choice = Choice()  # noqa: RUF009 (a tuple)

    def open(self, watcher: ReplayWatcher | None = None) -> tuple[Run, list[str]]:
        """The run, and remarks on how its files were read."""
        values: dict[str, Any] = {}
        files: list[tuple[Path, Content]] = []
        if self.setup and names_a_file(self.setup):
            files.append((Path(self.setup), open_file(Path(self.setup), watcher)))
        elif self.setup:
            values = read_setup(self.setup)
        if self.data:
            files.append((self.data, open_table(self.data)))
        if self.model:
            files.append((self.model, open_file(self.model, watcher)))
            as_model(files[-1][1], self.model)
        tables = [(path, content) for path, content in files if isinstance(content, Table)]
        nets = [(path, content) for path, content in files if not isinstance(content, Table)]
        if len(tables) > 1 or len(nets) > 1:
            raise UserError("Give one table of data and one model at the most.")
        if not tables and self.choice != Choice():
            raise UserError("--columns and --rough need a table of data: add --data FILE.")
        if nets and isinstance(nets[0][1], Run) and not tables:
            return _continued(nets[0][1], values), []
        loaded = as_model(nets[0][1], nets[0][0]) if nets else None
        clean, remarks = self._read(*tables[0], loaded) if tables else (None, [])
        if loaded:
            run = run_with_model(loaded, values, clean)
            remarks += holdout_remarks(run, values)
        else:
            settings = DEFAULTS.changed({"seed": new_seed()} | values)
            run = Run(settings, reports_for(settings, clean))
        return run, remarks + wild_value_remarks(run.reports)

    def _read(self, path: Path, table: Table, loaded: Model | None) -> Reading:
        choice = choice_for(table, self.choice, loaded.units) if loaded else self.choice
        with about(path):
            return read_reports(table, choice, source_name(path))


def names_a_file(text: str) -> bool:
    try:
        return ("=" not in text and "://" not in text and bool(text.strip())) or Path(
            text
        ).is_file()
    except OSError:  # too long for a file name
        return False


def _continued(run: Run, values: Mapping[str, Any]) -> Run:
    for key, value in values.items():
        if FIELDS[key].group is Group.POLICY:
            run.threshold = value
        elif value != run.settings.get(key):
            if FIELDS[key].group is not Group.DIAL:
                raise UserError(f"An experiment keeps its own {key}. Only its dials can change.")
            run.edit(SetDial(key, value))
    return run
