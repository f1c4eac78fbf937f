"""What the list of recent runs knows of a run without opening it."""

from datetime import datetime
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.data.dataset import Dataset
from game.data.overview import Axis
from game.data.schema import Schema
from game.experiment.lineage import Lineage
from game.experiment.run import Run
from game.experiment.slicing import Slice, slice_of
from game.files.setup_string import setup_of

VERSION, THUMBNAIL_PICTURES = 4, 9
_SIDE, _MOST_DOTS = 48, 200
_SUREST_SCORE = 1000  # within float16
# The default weather's 100 reports, for 1,000 epochs; or ten changes by hand.
_REAL_TRAINING, _REAL_EDITS = 100_000, 10


class Thumbnail(msgspec.Struct, frozen=True):
    """Numbers rather than pixels, so that it is drawn in the theme of the day."""

    schema: Schema  # with only the columns on the axes
    axes: tuple[Axis, Axis]
    scores: bytes  # [place, score], as float16
    dots: list[tuple[float, float, float, bool]]  # the place, y, and whether it is held out

    def __post_init__(self) -> None:
        task, outputs = self.schema.task, len(self.scores) / (2 * len(self.view.grid(_SIDE)))
        ys = {y for _, _, y, _ in self.dots} if task.classes else set()
        if outputs not in (len(task.classes) or 1, task.is_binary or None) or ys - {
            *range(len(task.classes))
        }:
            raise ValueError("its scores or dots do not suit its task")

    @staticmethod
    def of(run: Run, with_forecast: bool) -> Thumbnail:
        view, data = slice_of(run), run.data.thinned(_MOST_DOTS)
        scores = view.stages(_SIDE).send(run.net).scores
        scores = np.nan_to_num(scores * with_forecast).clip(-_SUREST_SCORE, _SUREST_SCORE)
        x, y = view.places_of(data).round(2).T.tolist()
        columns = tuple(view.schema.columns[column] for column in view.columns)
        return Thumbnail(
            msgspec.structs.replace(view.schema, columns=columns),
            (view.across, view.up),
            scores.astype("<f2").tobytes(),
            list(zip(x, y, data.y.round(2).tolist(), data.held.tolist(), strict=True)),
        )

    @property
    def view(self) -> Slice:
        return Slice(self.schema, (), *self.axes, (0.0,) * len(self.schema.columns))

    def grid(self) -> NDArray[np.float32]:
        """[row, column, score]. A curve has one row."""
        rows = 1 if self.view.is_curve else _SIDE
        return np.frombuffer(self.scores, "<f2").astype(np.float32).reshape(rows, _SIDE, -1)


def _some_pictures(data: Dataset) -> bytes:
    return data.thinned(THUMBNAIL_PICTURES).values.tobytes()


class RunNotes(msgspec.Struct, frozen=True):
    version: int
    size: int  # of the experiment file, in bytes
    saved: Annotated[datetime, msgspec.Meta(tz=True)]
    lineage: Lineage
    epoch: int
    quality: float | None  # the share correct, or explained
    held_quality: float | None
    setup: str
    source: str  # the data file, if any
    lesson: str  # the title of the lesson that it was made in, if any
    is_number: bool
    thumbnail: Thumbnail | bytes  # of pictures, a few of them

    @staticmethod
    def of(run: Run, epoch: int, size: int, saved: datetime, lesson: str = "") -> RunNotes:
        """If the run does not stand at `epoch`, the notes say nothing of its net."""
        there, data = run.epoch == epoch, run.data
        is_pictures = data.schema.is_pictures
        return RunNotes(
            version=VERSION,
            size=size,
            saved=saved,
            lineage=Lineage.of(run),
            epoch=epoch,
            quality=run.measures.training.quality if there else None,
            held_quality=run.measures.held.quality if there else None,
            setup=setup_of(run),
            source=run.data.source,
            lesson=lesson,
            is_number=data.task.is_number,
            thumbnail=_some_pictures(data) if is_pictures else Thumbnail.of(run, there),
        )

    @property
    def is_trivial(self) -> bool:
        trained = self.lineage.end * self.lineage.rows
        return trained < _REAL_TRAINING and len(self.lineage.edits) < _REAL_EDITS
