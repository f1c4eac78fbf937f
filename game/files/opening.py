"""Opens any of our files by its content."""

import os
from pathlib import Path

from game.errors import UserError, quoted
from game.experiment.run import Run
from game.files import documents, experiment_file, model, nn_example
from game.files.disk import MAX_TABLE_BYTES, about, check_length, decoded, read_bytes
from game.files.experiment_file import ReplayWatcher
from game.files.formats import read_experiment, read_model
from game.files.model import Model
from game.files.picture_files import PictureFiles, is_picture
from game.files.table_file import TableFile
from game.files.workbook import is_workbook

Data = TableFile | PictureFiles
Content = Data | Model | Run


def open_file(path: Path, watcher: ReplayWatcher | None = None) -> Content:
    with about(path):
        found = _data_or_json(path)
        return found if isinstance(found, Data) else read_content(found, watcher)


def open_data(path: Path) -> Data:
    with about(path):
        found = _data_or_json(path)
        if not isinstance(found, Data):
            raise UserError("this is not a table of data.")
        return found


def _data_or_json(path: Path) -> Data | str:
    if is_picture(path) or os.path.isdir(path):  # noqa: PTH112 (it never raises)
        return PictureFiles(path)
    data = read_bytes(path)
    if is_workbook(data):
        return TableFile(data)
    text, code_page = decoded(data)
    if not text or text.isspace():
        raise UserError("the file is empty.")
    return text if documents.looks_like_json(text) else TableFile(text, code_page)


def pasted_table(text: str) -> TableFile:
    check_length(len(text), MAX_TABLE_BYTES)
    return TableFile(text.encode(errors="replace").decode())


def read_content(text: str, watcher: ReplayWatcher | None = None) -> Model | Run:
    document = documents.parse(text)
    if document.get("format") == model.FORMAT:
        return read_model(document)
    if document.get("format") == experiment_file.FORMAT:
        return read_experiment(document, watcher)
    if document.get("app") == nn_example.APP:
        return nn_example.read_nn_example_model(document)
    raise UserError("this JSON is not a model or an experiment from Clear Air or nn-example.")


def as_model(content: Content, path: Path) -> Model:
    if isinstance(content, Data):
        kind = "a table of data" if isinstance(content, TableFile) else "pictures"
        raise UserError(f"{quoted(path.name)} is {kind}, not a model.")
    return model.model_of(content) if isinstance(content, Run) else content


def source_name(path: Path) -> str:
    return quoted(path.name or path.resolve().name, 200)[1:-1]
