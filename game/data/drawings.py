"""Turns a drawing or a photograph into the 28×28 pixels that a net is fed, as MNIST's were made.

It is cropped, fitted into 20×20 with its proportions kept, and centred by its mass. Whatever the
pen, its strokes end up two to three pixels wide.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.data.schema import PIXEL_COLUMNS, Column, Schema, Task, Values
from game.net.batches import FULL_INK, Pixels
from game.net.jitter import SIDE

type Stroke = Sequence[tuple[float, float]]
DRAWN = "your drawings"  # as the source of a dataset
BOX, PEN = 20, 2.4  # in pixels
_THINNEST, _THICKEST, _MOST_WORN_OFF = 2.0, 3.0, 1.5
_DETAIL = 6  # working pixels for each final one, while a stroke's width is changed
_SMALLEST_DRAWING = 0.04  # of the pad: anything smaller is a dot, and is not blown up
_POINT_SPACING, _MOST_SEGMENTS = 1.2, 200
_LEAST_CONTRAST, _PAPER_GRAIN, _SPECK_SHARE = 12, 0.2, 0.002
_CENTRES = np.arange(SIDE, dtype=np.float32) + 0.5


class Prepared(NamedTuple):
    pixels: Pixels
    frame: tuple[float, float, float]  # where they lie on the pad: left, top and side


def picture_schema(task: Task) -> Schema:
    return Schema(PIXEL_COLUMNS, task, "pixels")


def named_pictures(classes: Sequence[str]) -> Schema:
    return picture_schema(Task(Column("label"), tuple(classes)))


def ink_along(starts: Values, ends: Values, width: Any = PEN) -> NDArray[np.float32]:
    """[segment, y, x]: how much of each pixel each straight line covers."""
    (x0, y0), (dx, dy) = (
        each.T.astype(np.float32)[..., None, None] for each in (starts, ends - starts)
    )
    x, y = _CENTRES - x0, _CENTRES[:, None] - y0
    along = ((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1e-9)).clip(0, 1)
    distances = np.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2)
    return (np.float32(width / 2 + 0.5) - distances).clip(0, 1)


def centred(ink: NDArray[Any]) -> tuple[Pixels, tuple[int, int]]:
    """With its centre of mass in the middle, as far as no ink leaves; and how far it has moved."""
    shifts = []
    for masses in (ink.sum(axis=0), ink.sum(axis=1)):
        first, last = np.flatnonzero(masses)[[0, -1]].tolist()
        wanted = round(SIDE / 2 - float(masses @ np.arange(SIDE) / masses.sum()))
        shifts.append(max(-first, min(wanted, SIDE - 1 - last)))
    moved = np.roll(ink, shifts, (1, 0))
    return (moved * FULL_INK).round().astype(np.uint8).ravel(), (shifts[0], shifts[1])


def from_strokes(strokes: Sequence[Stroke]) -> Prepared:
    """Places on the pad run from 0 to 1, rightwards and downwards."""
    lines = [np.array(stroke, float) for stroke in strokes]
    points = np.vstack(lines)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = (BOX - PEN) / max(float((high - low).max()), _SMALLEST_DRAWING)
    lines = [(line - (low + high) / 2) * scale + SIDE / 2 for line in lines]
    lengths = [np.hypot(*np.diff(line, axis=0, prepend=line[:1]).T).cumsum() for line in lines]
    spacing = max(_POINT_SPACING, sum(along[-1] for along in lengths) / _MOST_SEGMENTS)
    corners = [
        line[[*np.unique(along // spacing, return_index=True)[1], -1]]
        for line, along in zip(lines, lengths, strict=True)
    ]
    starts, ends = (np.vstack([line[part] for line in corners]) for part in np.s_[:-1, 1:])
    pixels, shift = centred(ink_along(starts, ends).max(axis=0))
    left, top = ((low + high) / 2 - (SIDE / 2 + np.array(shift)) / scale).tolist()
    return Prepared(pixels, (left, top, SIDE / scale))


def from_greys(greys: Pixels) -> Pixels | None:
    """Dark on light or light on dark: the edge tells which. None if it is blank."""
    edge = np.concatenate([greys[0], greys[-1], greys[:, 0], greys[:, -1]])
    paper, darkest, lightest = float(np.median(edge)), int(greys.min()), int(greys.max())
    contrast = lightest - paper if lightest - paper > paper - darkest else darkest - paper
    if abs(contrast) < _LEAST_CONTRAST:
        return None
    ink = (greys - np.float32(paper)) / np.float32(contrast)
    ink = _cropped(np.where(ink > _PAPER_GRAIN, ink, np.float32(0)))
    scale = BOX / max(ink.shape)
    width = _stroke_width(ink) * scale
    image = Image.fromarray(ink)
    if not _THINNEST <= width <= _THICKEST:
        image = _with_width(image, width)
    small = np.asarray(_fitted(image, BOX)).clip(0)
    page, (down, across) = np.zeros((SIDE, SIDE)), (SIDE - np.array(small.shape)) // 2
    page[down : down + small.shape[0], across : across + small.shape[1]] = small / small.max()
    return centred(page)[0]


def _cropped(ink: NDArray[np.float32]) -> NDArray[np.float32]:
    """A speck of dust far from the drawing does not count."""

    def span(masses: NDArray[Any]) -> slice:
        shares = masses.cumsum() / masses.sum()
        first, last = np.searchsorted(shares, (_SPECK_SHARE, 1 - _SPECK_SHARE)).tolist()
        return slice(first, last + 1)

    return ink[span(ink.sum(axis=1, dtype=float)), span(ink.sum(axis=0, dtype=float))]


def _stroke_width(ink: NDArray[np.float32]) -> float:
    """A long stroke's area is its width times half its outline."""
    framed = np.pad(ink, 1)
    outline = np.hypot(np.diff(framed, axis=0)[:, 1:], np.diff(framed, axis=1)[1:]).sum()
    return float(2 * ink.sum() / outline)


def _fitted(image: Image.Image, side: int) -> Image.Image:
    scale = side / max(image.size)
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    return image.resize(size, Image.Resampling.BOX if scale < 1 else Image.Resampling.BICUBIC)


def _with_width(image: Image.Image, width: float) -> Image.Image:
    """Grows or wears every edge alike. A filled shape is worn only a little."""
    ink = np.asarray(_fitted(image, BOX * _DETAIL))
    # A hairline is faint at this size, since it fills only part of each pixel.
    solid = np.pad(ink > ink.max() * min(0.5, width * _DETAIL / 4), BOX)
    change = max(PEN - max(width, 1 / _DETAIL), -_MOST_WORN_OFF) * _DETAIL / 2
    grown = solid if change > 0 else ~solid
    for step in range(round(abs(change))):
        across = grown | np.roll(grown, 1, 1) | np.roll(grown, -1, 1)
        source = across if step % 2 else grown  # squares and crosses in turn make a round pen
        grown = across | np.roll(source, 1, 0) | np.roll(source, -1, 0)
    mask = Image.fromarray((grown if change > 0 else ~grown).astype(np.float32))
    box = mask.getbbox()
    return mask.crop(box) if box else image
