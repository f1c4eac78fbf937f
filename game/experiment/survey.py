"""Surveys the loss over a plane, a little each frame, and keeps the survey up to date."""

import math
import time
from collections.abc import Sequence
from typing import Literal

import numpy as np

from game.experiment.plane import (
    MANY_WEIGHTS,
    Plane,
    Vectors,
    path_of,
    plane_for,
    plane_through,
    whole_plane,
)
from game.experiment.run import Run
from game.net.landscape import LossPlane
from game.net.network import Network
from game.net.trainer import Examples

type SliceAxes = Literal["run", "principal", "pair"]
SIDE = 65
SURVEYS_A_SECOND = 6
_TOO_HIGH = 1e30
# Efforts are in nanoseconds on the machine of docs/performance.md. They only set the detail.
_LIVE_EFFORT, _STILL_EFFORT, _SLICE_EFFORT = 24e6, 6e8, 4e5
_LEAST_SAMPLE, _FEW_INPUTS = 100, 16


def _row_effort(net: Network) -> float:
    """Many inputs cost nothing, since they are weighed once for the whole plane."""
    inputs, *hidden, _ = net.widths
    return 30 + min(inputs, _FEW_INPUTS) + sum(hidden) + 4 * len(net.layers)


class Survey:
    def __init__(
        self, runs: Sequence[Run], axes: SliceAxes, effort: float, before: Plane | None = None
    ) -> None:
        """As fine as `effort` allows: first the rows are sampled, then the grid thins."""
        learner = runs[0].learner
        paths = [path_of(run) for run in runs]
        if paths[0].shape[1] == 2:
            plane = whole_plane(paths, runs[0])
        elif axes == "pair":
            plane = plane_through(paths, runs[0].settings.seed)
        else:
            plane = plane_for(paths, runs[0].settings.seed, axes == "principal", before)
        self.plane, self.axes = plane, axes
        self.trails = np.array([plane.shares_of(path) for path in paths])
        self._net, examples = learner.net.copy(), learner.examples
        self.rows = len(examples)
        affordable = effort / _row_effort(self._net)
        self.sampled = int(min(self.rows, max(_LEAST_SAMPLE, affordable / SIDE**2)))
        self.side = next((s for s in (SIDE, 49) if s * s * self.sampled <= affordable + s * s), 33)
        # Every so many of each class, so that a sample keeps the classes' shares.
        spaced = np.linspace(0, self.rows - 1, self.sampled).round().astype(int)
        rows = np.sort(examples.by_answer[spaced])
        sample, (d1, d2) = Examples(examples.inputs.take(rows), examples.y[rows]), plane.axes
        self._loss = LossPlane(self._net, plane.origin, d1, d2, learner.dials.objective, sample)
        line = np.linspace(0, plane.side, self.side)
        self._places = plane.corner + np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
        self.losses = np.zeros((self.side, self.side))  # [v, u]
        self._done = 0

    @property
    def is_whole(self) -> bool:
        return self.side == SIDE and self.sampled == self.rows

    def work(self, deadline: float = math.inf) -> bool:
        """Returns whether it is finished."""
        step = math.ceil(_SLICE_EFFORT / (_row_effort(self._net) * self.sampled))
        flat = self.losses.reshape(-1)
        while self._done < len(flat):
            part = slice(self._done, self._done + step)
            flat[part] = self._loss.losses_at(self._places[part])
            self._done += step
            if time.perf_counter() >= deadline and self._done < len(flat):
                return False
        flat[:] = np.fmin(flat, _TOO_HIGH).clip(0)  # far from a diverging run, sums overflow
        return True

    def lowest(self) -> Vectors:
        row, column = divmod(int(self.losses.argmin()), self.side)
        return np.array([column, row]) / (self.side - 1)

    def net_at(self, shares: Vectors) -> Network:
        net = self._net.copy()
        net.set_parameters(self.plane.weights_at(shares).astype(np.float32))
        return net


class Surveyor:
    """Coarse surveys while runs move, and finer ones once they rest."""

    def __init__(self) -> None:
        self.latest: Survey | None = None
        self.finished = 0
        self._next: Survey | None = None
        self._subject: object = None
        self._effort = 0.0
        self._started = -math.inf

    def work(self, runs: Sequence[Run], axes: SliceAxes, now: float, seconds: float) -> bool:
        """Spend up to `seconds`; with no limit, finish one for a photograph.

        True if there is more to do.
        """
        subject = (tuple(run.version for run in runs), axes)
        size = len(runs[0].net.parameters())
        if self.latest and (len(self.latest.plane.origin), len(self.latest.trails)) != (
            size,
            len(runs),
        ):
            self.latest = self._next = self._subject = None
        moved, unlimited = subject != self._subject, math.isinf(seconds)
        if moved and (unlimited or self._effort > _LIVE_EFFORT):
            self._next = None
        if self._next is None:
            if not moved and self.latest and self.latest.is_whole:
                return False
            is_quick = moved and size <= MANY_WEIGHTS
            if not unlimited and now - self._started < (1 / SURVEYS_A_SECOND if is_quick else 0.4):
                return True
            self._effort = _LIVE_EFFORT if moved else self._effort * 20
            effort = _STILL_EFFORT if unlimited else self._effort
            before = self.latest.plane if self.latest else None
            self._next = Survey(runs, axes, effort, before)
            self._subject, self._started = subject, now
        if self._next.work(time.perf_counter() + seconds):
            done, self._next = self._next, None
            if len(done.plane.origin) == size and len(done.trails) == len(runs):
                self.latest = done
            self.finished += 1
        return True
