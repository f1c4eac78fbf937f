"""Chooses the slice of weight space that a loss landscape shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.experiment.run import Run
from game.net.chance import stream

type Vectors = NDArray[np.float64]
_PATH_POINTS, _FEW_PATH_POINTS, MANY_WEIGHTS = 48, 12, 5000
_LEAST_SIDE, _PAIR_MARGIN = 4.0, 1.5
_LEAST_BOWL_REACH, _BOWL_MARGIN = 1.0, 1.2
_PATH_BUNCHING = 1.6  # runs move fastest at first, so their paths are sampled most densely there


def weights_now(run: Run) -> Vectors:
    return run.net.parameters().astype(float)


def path_of(run: Run) -> Vectors:
    """The weights at moments from the run's start to where it stands."""
    history, now = run.history, weights_now(run)
    points = _FEW_PATH_POINTS if len(now) > MANY_WEIGHTS else _PATH_POINTS
    shares = np.linspace(0, 1, points)[:-1] ** _PATH_BUNCHING
    epochs = (history.checkpoint_before(int(share * run.epoch)) for share in shares)
    past = b"".join([history.checkpoints[epoch][0][: 4 * len(now)] for epoch in epochs])
    return np.vstack([np.frombuffer(past, np.float32).reshape(-1, len(now)), now])


@dataclass(frozen=True, eq=False)
class Plane:
    origin: Vectors
    axes: Vectors  # two rows, of unit length and perpendicular
    corner: Vectors  # the lowest (u, v) of the square that is shown
    side: float
    explained: tuple[float, float] | None  # the share of the path along each principal axis

    @property
    def is_whole(self) -> bool:
        """Whether its axes are the net's only weight and its only bias."""
        return len(self.origin) == 2

    def shares_of(self, weights: Vectors) -> Vectors:
        """Where weights fall on the square, from 0 to 1 each way."""
        return (weights @ self.axes.T - self.axes @ self.origin - self.corner) / self.side

    def weights_at(self, shares: Vectors) -> Vectors:
        return self.origin + (self.corner + shares * self.side) @ self.axes


@lru_cache(maxsize=4)
def _random_directions(seed: int, size: int) -> Vectors:
    return stream(seed, "landscape").normal(size=(2, size))


def _unit(vector: Vectors, otherwise: Vectors) -> Vectors:
    chosen = vector if np.linalg.norm(vector) > 1e-7 else otherwise
    return chosen / np.linalg.norm(chosen)


def _principal(points: Vectors) -> Vectors:
    """The two directions of most spread, each as long as its spread."""
    centred = points - points.mean(axis=0)
    return np.linalg.eigh(centred @ centred.T)[1][:, [-1, -2]].T @ centred


def whole_plane(paths: Sequence[Vectors], run: Run) -> Plane:
    """For a net of one weight and one bias, whose landscape has no other directions.

    A number's bowl is shown around its bottom, which least squares finds.
    """
    points, examples = np.vstack(paths), run.learner.examples
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    if run.data.task.is_number:
        terms = np.column_stack([examples.inputs.X, np.ones(len(examples))])
        middle = np.linalg.lstsq(terms, examples.y)[0]
    reach = max(_LEAST_BOWL_REACH, _BOWL_MARGIN * float(np.abs(points - middle).max()))
    return Plane(np.zeros(2), np.eye(2), middle - reach, 2 * reach, None)


def plane_through(paths: Sequence[Vectors], seed: int) -> Plane:
    """Through the ends of two runs and the point between their starts."""
    (start, end), (other_start, other_end) = (path[[0, -1]] for path in paths)
    random, origin = _random_directions(seed, len(end)), (end + other_end) / 2
    d2, travel = _unit(other_end - end, random[0]), origin - (start + other_start) / 2
    d1 = _unit(travel - (travel @ d2) * d2, random[1] - (random[1] @ d2) * d2)
    axes = np.array([d1, d2])
    seen = (np.vstack(paths) - origin) @ axes.T
    low, high = seen.min(axis=0), seen.max(axis=0)
    side = max(_LEAST_SIDE, _PAIR_MARGIN * float((high - low).max()))
    return Plane(origin, axes, (low + high - side) / 2, side, None)


def plane_for(paths: Sequence[Vectors], seed: int, principal: bool, before: Plane | None) -> Plane:
    """Through one run's current weights, or through the middle of several runs' paths."""
    points = np.vstack(paths)
    random = _random_directions(seed, points.shape[1])
    travel = np.mean([path[-1] - path[0] for path in paths], axis=0)
    first, second = _principal(points[:: len(paths)]) if principal else (travel, random[1])
    d1 = _unit(first, random[0])
    d2 = _unit(second - (second @ d1) * d1, random[1] - (random[1] @ d1) * d1)
    axes, explained = np.array([d1, d2]), None
    if principal:
        # A principal axis has no sign of its own. Keeping the last one stops the picture flipping.
        same_space = before is not None and before.axes.shape == axes.shape
        guide = np.array([travel, before.axes[1] if before and same_space else random[1]])
        axes *= np.where((axes * guide).sum(axis=1) < 0, -1, 1)[:, None]
        centred = points - points.mean(axis=0)
        if (spread := np.vdot(centred, centred) / len(points)) > 1e-12:
            along = (points @ axes.T).var(axis=0) / spread
            explained = (min(1.0, float(along[0])), min(1.0, float(along[1])))
    origin = paths[0][-1] if len(paths) == 1 else points.mean(axis=0)
    seen = points @ axes.T - origin @ axes.T
    low, high = seen.min(axis=0), seen.max(axis=0)
    side = max(_LEAST_SIDE, 1.5 * (high[0] - low[0]), 1.4 * (high[1] - low[1]))
    # The start keeps its place on the square, so the dot is seen to travel.
    corner = np.array([low[0] - 0.13 * side, (low[1] + high[1] - side) / 2])
    return Plane(origin, axes, corner, float(side), explained)
