"""New reports land as a tail number and a grade, then settle into their dots."""

import numpy as np

from game.data.dataset import Dataset
from game.data.weather.reports import caption
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.views import Array
from game.views.data_map import draw_tag, map_axes

_SPREAD_SECONDS, _LABEL_SECONDS, _GROW_SECONDS = 0.7, 0.9, 0.3
_MOST_LABELS = 7
_OVERSHOOT = 2.6  # how far a growing dot swells past its size
_LABEL_RISE, _LABEL_FALL = 32, 22
_CLEARANCE_RISE, _CLEARANCE = 30, (-70, -16)  # no label starts this near another
_FIRST_OPACITY, _FADE_IN, _FADE_OUT = 0.2, 8, 3  # the last two are per lifetime


class Arrivals:
    """Notices which reports are new, and animates their dots and labels."""

    def __init__(self) -> None:
        self._weather: object = None
        self._reports: Dataset | None = None
        self._ids = np.zeros(0, np.int64)
        self._times = np.zeros(0)
        self._labelled: list[tuple[int, float]] = []

    def sizes(self, canvas: Canvas, reports: Dataset, weather: object) -> Array | None:
        """Returns each dot's growth, or None at rest. A new `weather` makes all reports arrive."""
        now = canvas.frame.time
        if reports is not self._reports:
            self._notice(reports, weather, now)
        settled = now > self._times.max(initial=-np.inf) + _GROW_SECONDS
        if canvas.frame.still or canvas.frame.calm or settled:
            self._ids, self._times = self._ids[:0], self._times[:0]
            return None
        canvas.again()
        sizes, present = np.ones(len(reports)), np.isin(self._ids, reports.ids)
        grown = ((now - self._times[present]) / _GROW_SECONDS).clip(0, 1)
        rows = np.searchsorted(reports.ids, self._ids[present])
        sizes[rows] = grown + _OVERSHOOT * grown * (1 - grown)
        return sizes

    def _notice(self, reports: Dataset, weather: object, now: float) -> None:
        before, self._reports = self._reports, reports
        if weather is not self._weather or before is None:
            self._weather, self._ids = weather, reports.ids
            self._times = now + np.linspace(0, _SPREAD_SECONDS, len(reports))
            every = max(1, len(reports) // _MOST_LABELS)
            pairs = zip(self._ids[::every].tolist(), self._times[::every].tolist(), strict=True)
            self._labelled = list(pairs)[:_MOST_LABELS]
            return
        new = reports.ids[reports.ids > before.ids.max(initial=-1)]
        if len(new):
            self._ids = np.concatenate([self._ids, new])
            self._times = np.concatenate([self._times, np.full(len(new), now)])
            self._labelled = [(int(new[-1]), now)]

    def draw_labels(self, canvas: Canvas, rect: Rect, reports: Dataset) -> None:
        now, taken = canvas.frame.time, list[Rect]()
        self._labelled = [pair for pair in self._labelled if now < pair[1] + _LABEL_SECONDS]
        if canvas.frame.still:
            return
        for report, since in self._labelled:
            canvas.again()
            age, row = (now - since) / _LABEL_SECONDS, reports.row_of(report)
            if row is None or age < 0:
                continue
            x, y = map_axes(rect).place(*reports.points[row])
            start = (x, y - _CLEARANCE_RISE)
            if not any(other.inset(*_CLEARANCE).contains(start) for other in taken):
                canvas.layer()
                with canvas.fading(min(1, _FADE_IN * age + _FIRST_OPACITY, _FADE_OUT * (1 - age))):
                    y = y - _LABEL_RISE + _LABEL_FALL * age**4
                    taken.append(draw_tag(canvas, caption(reports, row), x, y, rect))
