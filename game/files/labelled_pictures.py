"""Pictures as they come from a folder or a table, before they are a dataset."""

from collections.abc import Sequence
from typing import NamedTuple

from game.data.dataset import Dataset
from game.data.drawings import named_pictures, picture_schema
from game.data.schema import Schema
from game.errors import UserError
from game.files.cells import Cells, codes_of, listed, some_of
from game.files.classes import classes_of_model, read_classes, spelled_out
from game.net.batches import Pixels
from game.net.network import MAX_CLASSES

_MOST_NAMED = 6


def check_class_count(names: Sequence[str]) -> None:
    if not 2 <= len(names) <= MAX_CLASSES:
        raise UserError(
            f"pictures need 2 to {MAX_CLASSES} classes, and these are {len(names):,}:"
            f" {listed(names)}."
        )


class Pictures(NamedTuple):
    pixels: Pixels  # [picture, pixel]
    labels: Cells | None = None
    skipped: Sequence[str] = ()  # each with its name and its reason
    unlabelled_line: int | None = None  # the first, in a table

    def dataset(
        self, source: str, catch: Sequence[str] = (), model: Schema | None = None
    ) -> Dataset:
        """With a `model`, in its classes."""
        if self.labels is None:
            raise UserError(
                "nothing says what class a picture is of. Give a folder with a subfolder for each"
                " class, or a table with a column of labels."
            )
        if self.unlabelled_line:
            raise UserError(
                f"line {self.unlabelled_line:,}: the picture's class is missing. Fill it in, or"
                " delete the row."
            )
        cells, own_catch = spelled_out(self.labels)
        if model:
            schema, targets = model, classes_of_model(cells, model.task)
        elif catch or own_catch:
            task, targets = read_classes(cells, catch or [own_catch or ""], "")
            schema = picture_schema(task)
        else:
            names = [*cells.kinds().values()]
            check_class_count(names)
            schema, targets = named_pictures(names), cells.coded(codes_of(names))
        return Dataset.of(schema, self.pixels, targets, source=source)

    @property
    def caveats(self) -> list[str]:
        return [f"Skipped: {some_of(self.skipped, _MOST_NAMED)}."] if self.skipped else []

    def summary(self, data: Dataset) -> str:
        classes = data.task.classes
        read = (
            f"Read {len(data):,} pictures from {data.source}, in {len(classes)} classes:"
            f" {listed(classes)}."
        )
        return " ".join([read, *self.caveats])
