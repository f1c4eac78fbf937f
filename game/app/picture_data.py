"""Starts a run on pictures: from a folder or a table, or with none yet, to be drawn."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from game.app.workspaces import Workspaces
from game.data.dataset import Dataset
from game.data.drawings import DRAWN, named_pictures
from game.dialogs.class_names import ClassNames
from game.errors import UserError
from game.experiment.run import Run
from game.files.labelled_pictures import Pictures
from game.files.model import Model
from game.files.starting import holdout_remarks, run_on_table, run_with_model
from game.files.table_defaults import window_defaults
from game.panels.context import AppServices


def run_on_pictures(pictures: Pictures, name: str, model: Model | None) -> Run:
    """A model that has just been opened is shown them, if it knows their classes."""
    with suppress(UserError):
        if model and model.schema.is_pictures:
            return run_with_model(model, {}, pictures.dataset(name, model=model.schema))
    data = pictures.dataset(name)
    return run_on_table(window_defaults(data), data)


class PictureData:
    def __init__(self, workspaces: Workspaces, app: AppServices) -> None:
        self._workspaces, self._router, self._say = workspaces, app.router, app.say

    def take(self, run: Run, pictures: Pictures) -> None:
        self._workspaces.swap_in(run, "Pictures opened")
        self._workspaces.current.playing = not run.from_model
        self._say(" ".join([pictures.summary(run.data), *holdout_remarks(run, {})]))

    def put_on_pad(self, name: str, pictures: Pictures) -> None:
        if not self._workspaces.run.data.schema.is_pictures:
            raise UserError(
                f"{name} is a picture. To have the net read it, choose Pictures under Data first."
            )
        self._workspaces.modes.selection.pad.show(pictures.pixels[0])

    def ask_what_to_draw(self) -> None:
        data = self._workspaces.current.with_later_pictures().data
        classes = data.task.classes if data.source == DRAWN else ()
        drawn = {name: int((data.y == index).sum()) for index, name in enumerate(classes)}
        self._router.open(ClassNames(partial(self._start_drawing, data), drawn))

    def _start_drawing(self, before: Dataset, classes: Sequence[str]) -> None:
        """A class that keeps its name keeps its drawings."""
        data = Dataset.of(named_pictures(classes), np.empty(0), np.empty(0), source=DRAWN)
        for row in range(len(before) if before.source == DRAWN else 0):
            if (name := before.task.classes[before.y[row]]) in classes:
                data = data.adding(before.values[row], classes.index(name))
        self._workspaces.swap_in(run_on_table({}, data), "Your own pictures")
        self._workspaces.modes.selection.pad.clear()
