"""New rows land under their names, then settle into their dots."""

import numpy as np

from game.data.dataset import Dataset
from game.data.wording import row_caption
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.experiment.slicing import Slice
from game.views import Array
from game.views.graticule import draw_tag, map_axes

_SPREAD_SECONDS, _LABEL_SECONDS, _GROW_SECONDS = 0.7, 0.9, 0.3
_MOST_LABELS = 7
_OVERSHOOT = 2.6  # how far a growing dot swells past its size
_LABEL_RISE, _LABEL_FALL = 32, 22
_CLEARANCE_RISE, _CLEARANCE = 30, (-70, -16)  # no label starts this near another
_FIRST_OPACITY, _FADE_IN, _FADE_OUT = 0.2, 8, 3  # the last two are per lifetime


class Arrivals:
    """Notices which rows are new, and animates their dots and labels."""

    def __init__(self) -> None:
        self._origin: object = None
        self._data: Dataset | None = None
        self._ids = np.zeros(0, np.int64)
        self._times = np.zeros(0)
        self._labelled: list[tuple[int, float]] = []

    def sizes(self, canvas: Canvas, data: Dataset, origin: object) -> Array | None:
        """Returns each dot's growth, or None at rest. A new `origin` makes all rows arrive."""
        now = canvas.frame.time
        if data is not self._data:
            self._notice(data, origin, now)
        settled = now > self._times.max(initial=-np.inf) + _GROW_SECONDS
        if canvas.frame.still or canvas.frame.calm or settled:
            self._ids, self._times = self._ids[:0], self._times[:0]
            return None
        canvas.again()
        grown = ((now - self._times) / _GROW_SECONDS).clip(0, 1)
        grown += _OVERSHOOT * grown * (1 - grown)
        if self._ids is data.ids:
            return grown
        sizes, present = np.ones(len(data)), np.isin(self._ids, data.ids)
        sizes[np.searchsorted(data.ids, self._ids[present])] = grown[present]
        return sizes

    def _notice(self, data: Dataset, origin: object, now: float) -> None:
        before, self._data = self._data, data
        if origin is not self._origin or before is None:
            self._origin, self._ids = origin, data.ids
            self._times = now + np.linspace(0, _SPREAD_SECONDS, len(data))
            every = max(1, len(data) // _MOST_LABELS)
            pairs = zip(self._ids[::every].tolist(), self._times[::every].tolist(), strict=True)
            self._labelled = list(pairs)[:_MOST_LABELS]
            return
        new = data.ids[data.ids > before.ids.max(initial=-1)]
        if len(new):
            self._ids = np.concatenate([self._ids, new])
            self._times = np.concatenate([self._times, np.full(len(new), now)])
            self._labelled = [(int(new[-1]), now)]

    def draw_labels(self, canvas: Canvas, rect: Rect, view: Slice, data: Dataset) -> None:
        now, taken = canvas.frame.time, list[Rect]()
        self._labelled = [pair for pair in self._labelled if now < pair[1] + _LABEL_SECONDS]
        if canvas.frame.still:
            return
        for row_id, since in self._labelled:
            canvas.again()
            age, row = (now - since) / _LABEL_SECONDS, data.row_of(row_id)
            if row is None or age < 0:
                continue
            x, y = map_axes(rect).place(*view.place_of(data, row))
            start = (x, y - _CLEARANCE_RISE)
            if not any(other.inset(*_CLEARANCE).contains(start) for other in taken):
                canvas.layer()
                with canvas.fading(min(1, _FADE_IN * age + _FIRST_OPACITY, _FADE_OUT * (1 - age))):
                    y = y - _LABEL_RISE + _LABEL_FALL * age**4
                    taken.append(draw_tag(canvas, row_caption(data, row), x, y, rect))
