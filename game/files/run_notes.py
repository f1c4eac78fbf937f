"""What the list of recent runs knows of a run without opening it."""

from datetime import datetime
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.experiment.learner import scores_of
from game.experiment.lineage import Lineage
from game.experiment.run import Run
from game.files.setup_string import write_setup
from game.net.features import inputs_at
from game.weather.units import EDGE, map_grid

VERSION = 1
_SIDE, _MOST_DOTS = 64, 200
_SUREST_SCORE = 1000  # within float16
_SCORE_BYTES = 2 * _SIDE**2
# The default weather's 100 reports, for 1,000 epochs; or ten changes by hand.
_REAL_TRAINING, _REAL_EDITS = 100_000, 10


class Thumbnail(msgspec.Struct, frozen=True):
    """Numbers rather than pixels, so that it is drawn in the theme of the day."""

    scores: Annotated[bytes, msgspec.Meta(min_length=_SCORE_BYTES, max_length=_SCORE_BYTES)]
    dots: list[tuple[float, float, bool, bool]]  # map position, rough, held out

    @staticmethod
    def of(run: Run, with_forecast: bool) -> "Thumbnail":
        scores = np.zeros(_SIDE**2)
        if with_forecast:
            scores = scores_of(run.net, inputs_at(map_grid(_SIDE), run.settings.features))
        reports = run.reports.thinned(_MOST_DOTS)
        x1, x2 = reports.points.clip(-EDGE, EDGE).round(2).T.tolist()
        return Thumbnail(
            scores.clip(-_SUREST_SCORE, _SUREST_SCORE).astype("<f2").tobytes(),
            list(zip(x1, x2, reports.rough.tolist(), reports.held.tolist(), strict=True)),
        )

    def grid(self) -> NDArray[np.float16]:
        return np.frombuffer(self.scores, "<f2").reshape(_SIDE, _SIDE)


class RunNotes(msgspec.Struct, frozen=True):
    version: int
    size: int  # of the experiment file, in bytes
    saved: Annotated[datetime, msgspec.Meta(tz=True)]
    lineage: Lineage
    epoch: int
    reports: int
    accuracy: float | None
    setup: str
    source: str  # the data file, if any
    lesson: str  # the title of the lesson that it was made in, if any
    thumbnail: Thumbnail

    @staticmethod
    def of(run: Run, epoch: int, size: int, saved: datetime, lesson: str = "") -> "RunNotes":
        """If the run does not stand at `epoch`, the notes say nothing of its net."""
        there = run.epoch == epoch
        return RunNotes(
            version=VERSION,
            size=size,
            saved=saved,
            lineage=Lineage.of(run),
            epoch=epoch,
            reports=len(run.reports),
            accuracy=run.measures.training.accuracy if there else None,
            setup=write_setup(run.settings),
            source=run.reports.source,
            lesson=lesson,
            thumbnail=Thumbnail.of(run, with_forecast=there),
        )

    @property
    def is_trivial(self) -> bool:
        trained = self.lineage.end * self.reports
        return trained < _REAL_TRAINING and len(self.lineage.edits) < _REAL_EDITS
