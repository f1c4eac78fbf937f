"""Builds a run from what a command line names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from game.data.scaling import wild_target_remarks, wild_value_remarks
from game.errors import UserError
from game.experiment.architecture import check_fit
from game.experiment.edits import SetDial
from game.experiment.run import Run
from game.experiment.settings import FIELDS, Group, Settings, new_seed
from game.files.datasets import Choice, read_dataset
from game.files.disk import about
from game.files.experiment_file import ReplayWatcher
from game.files.labelled_pictures import Pictures
from game.files.model import Model
from game.files.model_tables import read_dataset_for_model
from game.files.opening import Content, Data, as_model, open_data, open_file, source_name
from game.files.progress import Watcher, first_half, second_half, unwatched
from game.files.reading import Reading
from game.files.setup_string import read_setup
from game.files.starting import holdout_remarks, run_on_table, run_with_model
from game.files.table import Parsing
from game.files.table_defaults import window_defaults
from game.files.table_file import TableFile


class Opened(NamedTuple):
    run: Run
    remarks: list[str]  # what the user may not expect
    reading: Reading | None = None  # of its table, if it has one
    file: TableFile | None = None
    pictures: Pictures | None = None  # if its data was a folder or a table of them
    lacks_data: bool = False  # a model came without its data, so any rows are only stand-ins


@dataclass(frozen=True)
class Request:
    setup: str | None = None
    data: Path | None = None
    model: Path | None = None
    choice: Choice = field(default_factory=Choice)
    parsing: Parsing = field(default_factory=Parsing)
    for_window: bool = False  # where a table with no setup string gets the window's defaults

    @property
    def bare_file(self) -> Path | None:
        """The file, if it is all that is named, but for how its text is to be read."""
        if self.choice != Choice() or self.model or (self.setup and self.data):
            return None
        return Path(self.setup) if self.setup and _names_a_file(self.setup) else self.data

    def open(self, watcher: ReplayWatcher | None = None, reader: Watcher = unwatched) -> Opened:
        """`watcher` follows an experiment's replay, and `reader` the reading of a table."""
        values: dict[str, Any] = {}
        files: list[tuple[Path, Content]] = []
        if self.setup and _names_a_file(self.setup):
            files.append((Path(self.setup), open_file(Path(self.setup), watcher)))
        elif self.setup:
            values = read_setup(self.setup)
        if self.data:
            files.append((self.data, open_data(self.data)))
        if self.model:
            files.append((self.model, open_file(self.model, watcher)))
            as_model(files[-1][1], self.model)
        tables = [(path, content) for path, content in files if isinstance(content, Data)]
        nets = [(path, content) for path, content in files if not isinstance(content, Data)]
        if len(tables) > 1 or len(nets) > 1:
            raise UserError("Give one table of data and one model at the most.")
        if not tables and self.choice != Choice():
            raise UserError("--columns, --target and --rough need a table: add --data FILE.")
        if not tables and self.parsing != Parsing():
            raise UserError("--sheet, --header and --decimal need a table: add --data FILE.")
        if nets and isinstance(nets[0][1], Run) and not tables:
            return Opened(_continued(nets[0][1], values), [])
        model = as_model(nets[0][1], nets[0][0]) if nets else None
        file = None
        if tables:
            path, data = tables[0]
            with about(path):
                if pictures := self._pictures(data, model, values, reader):
                    return self._on_pictures(pictures, source_name(path), model, values)
            file = data if isinstance(data, TableFile) else None
        reading = (
            self._read(tables[0][0], file, model, values.get("task"), reader) if file else None
        )
        if model:
            run = run_with_model(model, values, reading.data if reading else None)
        elif reading:
            if self.for_window and not values and not reading.is_weather:
                values = window_defaults(reading.data)
            run = run_on_table(values, reading.data)
        else:
            run = Run(Settings.of({"seed": new_seed()} | values))
        remarks = wild_value_remarks(run.data.schema, run.data.values) + wild_target_remarks(
            run.data
        )
        remarks = holdout_remarks(run, values) + remarks
        lacks_data = bool(model and not reading and "w" not in {*model.values, *values})
        return Opened(run, remarks, reading, file, lacks_data=lacks_data)

    def _pictures(
        self, data: Data, model: Model | None, values: Mapping[str, Any], watcher: Watcher
    ) -> Pictures | None:
        """A table of pixels can still be asked for as plain columns, or to forecast a number."""
        is_plain = self.choice.columns or values.get("task") == "number"
        is_plain = not model.schema.is_pictures if model else is_plain
        if isinstance(data, TableFile):
            pictures = None if is_plain else data.pictures(watcher, self.parsing)
            if model and not is_plain and not pictures:
                raise UserError("the model takes pictures, and this has no 784 columns of pixels.")
            return pictures
        if is_plain or self.choice.target or self.parsing != Parsing():
            raise UserError("pictures have classes and no columns, and need a model of pictures.")
        return data.pictures(watcher)

    def _on_pictures(
        self, pictures: Pictures, name: str, model: Model | None, values: Mapping[str, Any]
    ) -> Opened:
        data = pictures.dataset(name, self.choice.catch, model.schema if model else None)
        if model:
            run = run_with_model(model, values, data)
        else:
            run = run_on_table(values or (window_defaults(data) if self.for_window else {}), data)
        return Opened(run, holdout_remarks(run, values), pictures=pictures)

    def _read(
        self, path: Path, file: TableFile, model: Model | None, task: str | None, watcher: Watcher
    ) -> Reading:
        name = source_name(path)
        with about(path):
            table = file.table(self.parsing, first_half(watcher))
            if model:
                return read_dataset_for_model(table, self.choice, name, model.schema)
            return read_dataset(table, self.choice._replace(task=task), name, second_half(watcher))


def _names_a_file(text: str) -> bool:
    if text.strip() and "=" not in text and "://" not in text:
        return True
    try:
        return Path(text).is_file()
    except OSError:  # too long for a file name
        return False


def _continued(run: Run, values: Mapping[str, Any]) -> Run:
    for key, value in values.items():
        if FIELDS[key].group is Group.POLICY:
            run.threshold = value
        elif value != run.settings.get(key):
            if FIELDS[key].group is not Group.DIAL:
                raise UserError(f"An experiment keeps its own {key}. Only its dials can change.")
            check_fit(run.settings.changed({key: value}), run.data.schema)
            run.edit(SetDial(key, value))
    return run
