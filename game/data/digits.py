"""Handwritten digits: the 10,000 of MNIST's test set. The credit is beside the file."""

from functools import cache

import numpy as np

from game.data.dataset import Dataset
from game.data.drawings import centred, ink_along, named_pictures
from game.data.schema import Values
from game.folders import ASSETS
from game.net.batches import Pixels, ink_of
from game.net.chance import stream
from game.net.jitter import SIDE, StandIns

DIGITS = tuple("0123456789")
_RESTYLED_EVERY, _MOST_RESTYLED = 2, 500  # of the pictures of one digit


@cache
def digits() -> Dataset:
    with np.load(ASSETS / "data" / "digits.npz") as file:
        return Dataset.of(named_pictures(DIGITS), file["pixels"], file["labels"])


def european_forms(data: Dataset) -> StandIns | None:
    """Some training 1s with an upstroke, and some 7s with a bar, which are rare in MNIST."""
    if data.task.classes != DIGITS:
        return None
    random, training = stream(0, "european forms"), np.flatnonzero(~data.held)
    rows, forms = [], []
    for digit, stroke_for in ((1, _upstroke), (7, _bar)):
        some = np.flatnonzero(data.y[training] == digit)[::_RESTYLED_EVERY][:_MOST_RESTYLED]
        for row in some.tolist():
            ink = ink_of(data.values[training[row]]).astype(float).reshape(SIDE, SIDE)
            if ink.any():
                start, end = stroke_for(ink, random)
                added = ink_along(start[None], end[None], random.uniform(1.8, 2.6))[0]
                rows.append(row)
                forms.append(centred(np.maximum(ink, added))[0])
    pixels: Pixels = np.array(forms, np.uint8).reshape(-1, SIDE**2)
    return StandIns(np.array(rows, np.intp), pixels)


def _place_down(ink: Values, share: float) -> Values:
    """The middle of the ink, at a share of the way from its top to its bottom."""
    inked = np.flatnonzero(ink.any(axis=1))
    y = inked[round(share * (len(inked) - 1))]
    return np.array([ink[y] @ np.arange(SIDE) / ink[y].sum(), y]) + 0.5


def _upstroke(ink: Values, random: np.random.RandomState) -> tuple[Values, Values]:
    top = _place_down(ink, 0.05)
    stem = _place_down(ink, 0.95) - top
    spread = random.uniform(4, 10), random.uniform(0.2, 0.6)
    return top, top + stem * spread[1] - (spread[0], 0)


def _bar(ink: Values, random: np.random.RandomState) -> tuple[Values, Values]:
    middle = _place_down(ink, random.uniform(0.45, 0.62))
    middle[0] += random.uniform(-1, 1)
    half = np.array([random.uniform(3.5, 6.5), random.uniform(-1, 0.5)])
    return middle - half, middle + half
