"""New reports land as a tail number and a grade, then settle into their dots."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.data.dataset import Dataset
from game.data.weather.reports import caption
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.views.data_map import draw_tag, map_axes

_SPREAD_SECONDS, _LABEL_SECONDS, _GROW_SECONDS = 0.7, 0.9, 0.3
_MOST_LABELS = 7


class Arrivals:
    def __init__(self) -> None:
        self._weather: object = None
        self._reports: Dataset | None = None
        self._ids = np.zeros(0, np.int64)
        self._times = np.zeros(0)
        self._labelled: list[tuple[int, float]] = []

    def sizes(self, canvas: Canvas, reports: Dataset, weather: object) -> NDArray[Any] | None:
        """How far each dot has grown. A new `weather` makes all its reports arrive."""
        now = canvas.frame.time
        if reports is not self._reports:
            self._notice(reports, weather, now)
        if (
            canvas.frame.still
            or canvas.frame.calm
            or now > self._times.max(initial=-9) + _GROW_SECONDS
        ):
            self._ids, self._times = self._ids[:0], self._times[:0]
            return None
        canvas.again()
        sizes, present = np.ones(len(reports)), np.isin(self._ids, reports.ids)
        grown = ((now - self._times[present]) / _GROW_SECONDS).clip(0, 1)
        sizes[np.searchsorted(reports.ids, self._ids[present])] = grown + 2.6 * grown * (1 - grown)
        return sizes

    def _notice(self, reports: Dataset, weather: object, now: float) -> None:
        before, self._reports = self._reports, reports
        if weather is not self._weather or before is None:
            self._weather, self._ids = weather, reports.ids
            self._times = now + np.linspace(0, _SPREAD_SECONDS, len(reports))
            every = max(1, len(reports) // _MOST_LABELS)
            pairs = zip(self._ids[::every].tolist(), self._times[::every].tolist(), strict=True)
            self._labelled = list(pairs)[:_MOST_LABELS]
        elif len(new := reports.ids[reports.ids > before.ids.max(initial=-1)]):
            self._ids = np.concatenate([self._ids, new])
            self._times = np.concatenate([self._times, np.full(len(new), now)])
            self._labelled = [(int(new[-1]), now)]

    def draw_labels(self, canvas: Canvas, rect: Rect, reports: Dataset) -> None:
        now, taken = canvas.frame.time, list[Rect]()
        self._labelled = [pair for pair in self._labelled if now < pair[1] + _LABEL_SECONDS]
        for report, since in [] if canvas.frame.still else self._labelled:
            canvas.again()
            age, row = (now - since) / _LABEL_SECONDS, reports.row_of(report)
            if row is None or age < 0:
                continue
            x, y = map_axes(rect).place(*reports.points[row])
            if not any(other.inset(-70, -16).contains((x, y - 30)) for other in taken):
                canvas.layer()
                with canvas.fading(min(1, 8 * age + 0.2, 3 * (1 - age))):
                    text = caption(reports, row)
                    taken.append(draw_tag(canvas, text, x, y - 32 + 22 * age**4, rect))
