"""Opens any of our files by its content."""

from pathlib import Path

from game.errors import UserError, quoted
from game.experiment.run import Run
from game.files import documents, experiment_file, model, nn_example
from game.files.disk import about, read_text
from game.files.experiment_file import ReplayWatcher
from game.files.formats import read_experiment, read_model
from game.files.model import Model
from game.files.table import Table, find_table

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
        return read_model(document)
    if document.get("format") == experiment_file.FORMAT:
        return read_experiment(document, watcher)
    if document.get("app") == nn_example.APP:
        return nn_example.read_nn_example_model(document)
    raise UserError("this JSON is not a model or an experiment from Clear Air or nn-example.")


def as_model(content: Content, path: Path) -> Model:
    if isinstance(content, Table):
        raise UserError(f"{quoted(path.name)} is a table of data, not a model.")
    return model.model_of(content) if isinstance(content, Run) else content


def source_name(path: Path) -> str:
    return quoted(path.name, 200)[1:-1]
