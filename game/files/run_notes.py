"""What the list of recent runs knows of a run without opening it."""

from datetime import datetime
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.data.map import EDGE, map_grid
from game.experiment.lineage import Lineage
from game.experiment.run import Run
from game.experiment.stages import log_odds_on_map
from game.files.setup_string import setup_of

VERSION = 2
_SIDE, _MOST_DOTS = 64, 200
_SUREST_SCORE = 1000  # within float16
_SCORE_BYTES = 2 * _SIDE**2
# The default weather's 100 reports, for 1,000 epochs; or ten changes by hand.
_REAL_TRAINING, _REAL_EDITS = 100_000, 10


class Thumbnail(msgspec.Struct, frozen=True):
    """Numbers rather than pixels, so that it is drawn in the theme of the day."""

    scores: Annotated[bytes, msgspec.Meta(min_length=_SCORE_BYTES, max_length=_SCORE_BYTES)]
    dots: list[tuple[float, float, bool, bool]]  # map position, to catch, held out

    @staticmethod
    def of(run: Run, with_forecast: bool) -> "Thumbnail":
        scores = np.zeros(_SIDE**2)
        if with_forecast:
            scores = log_odds_on_map(run.net, map_grid(_SIDE), run.settings.features)
        data = run.data.thinned(_MOST_DOTS)
        x1, x2 = data.points.clip(-EDGE, EDGE).round(2).T.tolist()
        return Thumbnail(
            scores.clip(-_SUREST_SCORE, _SUREST_SCORE).astype("<f2").tobytes(),
            list(zip(x1, x2, data.caught.tolist(), data.held.tolist(), strict=True)),
        )

    def grid(self) -> NDArray[np.float16]:
        return np.frombuffer(self.scores, "<f2").reshape(_SIDE, _SIDE)


class RunNotes(msgspec.Struct, frozen=True):
    version: int
    size: int  # of the experiment file, in bytes
    saved: Annotated[datetime, msgspec.Meta(tz=True)]
    lineage: Lineage
    epoch: int
    accuracy: float | None
    held_accuracy: float | None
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
            accuracy=run.measures.training.accuracy if there else None,
            held_accuracy=run.measures.held.accuracy if there else None,
            setup=setup_of(run),
            source=run.data.source,
            lesson=lesson,
            thumbnail=Thumbnail.of(run, with_forecast=there),
        )

    @property
    def is_trivial(self) -> bool:
        trained = self.lineage.end * self.lineage.rows
        return trained < _REAL_TRAINING and len(self.lineage.edits) < _REAL_EDITS
