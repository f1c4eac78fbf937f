"""Reads our JSON files, of any released version."""

from typing import Any

from game.experiment.run import Run
from game.files import documents, experiment_file, model, version_1
from game.files.experiment_file import ExperimentFile, ReplayWatcher
from game.files.model import Model, ModelFile


def read_model(document: dict[str, Any]) -> Model:
    documents.check_version(document, model.VERSION)
    if document["version"] == 1:
        return model.model_from(version_1.model_file(document))
    return model.model_from(documents.convert(document, ModelFile))


def read_experiment_file(document: dict[str, Any]) -> ExperimentFile:
    documents.check_version(document, experiment_file.VERSION)
    if document["version"] == 1:
        return version_1.experiment_file_of(document)
    return documents.convert(document, ExperimentFile)


def read_experiment(document: dict[str, Any], watcher: ReplayWatcher | None = None) -> Run:
    return experiment_file.run_from(read_experiment_file(document), watcher)
