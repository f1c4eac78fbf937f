"""The shape of the true weather: storms built from uneven cells, with ragged edges."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from game.data.map import EDGE, Points
from game.data.schema import Values

type Knot = tuple[float, float, float]  # east, north, and reach: the largest cell's radius there
type Storm = tuple[Knot, ...]  # a line of cells through these knots
type Severity = Callable[[Points], Values]  # above 0 is rough

# Sizes and peaks of cells take turns, so that neighbours never match.
_SIZES = (1.0, 0.48, 0.8, 0.42, 0.66)  # shares of the storm's reach
_PEAKS = (1.3, 0.7, 1.1, 0.6, 1.2, 0.9)
_END_PEAK = 0.45  # a line that ends in a red tip looks like a part of a body
_SPACING = 0.68  # of two neighbours' radii together: they overlap, so a front has no gap
_WANDER = 0.25  # of a cell's radius, off the line; with the spacing it must stay under 1
_LOBE_SIZES, _LOBE_PEAKS = (0.36, 0.62), (0.35, 0.75)
_LOBES_PER_KM = 3.2  # of a cell's radius
_LOBE_OUT = 0.25  # of its radius, beyond the rim of its cell
_MOST_STRETCH = 1.35
_GOLDEN_ANGLE = 2.4  # radians: lobes spread all round, but never in a mirrored pair

_SHOWER_KM = (0.26, 0.46)
_LONG_ARM, _SHORT_ARM, _REACHES = (1.6, 2.1), (1.1, 1.5), (0.5, 1.0, 0.65)  # shares of the size
_BENDS = (1.3, 2.1)  # radians between the arms

# Ripples, as (wavelength in km, height).
_EDGE_RIPPLES = ((2.1, 0.13), (1.0, 0.07), (0.5, 0.034), (0.24, 0.015))
_STRENGTH_RIPPLES = ((2.3, 0.52), (0.95, 0.32), (0.4, 0.14))
_WAVES_A_RIPPLE = 4


class _Cell(NamedTuple):
    centre: complex
    radius: float
    peak: float


def _line_of_cells(storm: Storm, random: RandomState) -> Iterator[_Cell]:
    """From the first knot to the last."""
    east, north, reaches = np.transpose(storm)
    knots = east + 1j * north
    distances = np.cumsum([0, *(abs(b - a) for a, b in pairwise(knots))])
    turn, along = random.randint(len(_SIZES) * len(_PEAKS)), 0.0
    while True:
        reach = float(np.interp(along, distances, reaches))
        size, next_size = _SIZES[turn % len(_SIZES)], _SIZES[(turn + 1) % len(_SIZES)]
        aside = _WANDER * size * reach * np.exp(2j * np.pi * random.uniform())
        centre = complex(np.interp(along, distances, knots) + aside)
        peak = _PEAKS[turn % len(_PEAKS)] if 0 < along < distances[-1] else _END_PEAK
        yield _Cell(centre, size * reach, peak)
        if along == distances[-1]:
            return
        turn, along = turn + 1, min(along + _SPACING * (size + next_size) * reach, distances[-1])


def _cells_of(storm: Storm, random: RandomState) -> Iterator[_Cell]:
    angle = random.uniform(0, 2 * np.pi)
    for cell in _line_of_cells(storm, random):
        yield cell
        for _ in range(round(_LOBES_PER_KM * cell.radius)):
            angle += _GOLDEN_ANGLE
            radius = cell.radius * random.uniform(*_LOBE_SIZES)
            out = cell.radius + _LOBE_OUT * radius
            peak = random.uniform(*_LOBE_PEAKS)
            yield _Cell(cell.centre + out * np.exp(1j * angle), radius, peak)


def _ruler(centres: NDArray[np.complex128], steps: NDArray[np.complex128]) -> Values:
    """A matrix that takes (east, north, 1) to the offset from each centre, dotted with its step."""
    return np.array([steps.real, steps.imag, -(centres * steps.conj()).real])


def storm_field(storms: Sequence[Storm], random: RandomState) -> Severity:
    """Each cell is an oval that falls from its peak to 0 at its rim. The strongest one counts."""
    cells = [cell for storm in storms for cell in _cells_of(storm, random)]
    centres, radii, peaks = (np.array(column) for column in zip(*cells, strict=True))
    turns = np.exp(-2j * np.pi * random.uniform(size=len(cells)))
    stretches = random.uniform(1, _MOST_STRETCH, len(cells))
    along = _ruler(centres, turns / (radii * stretches))
    across = _ruler(centres, 1j * turns / radii)

    def severity(points: Points) -> Values:
        places = np.column_stack([points, np.ones(len(points))])
        shares = np.sqrt((places @ along) ** 2 + (places @ across) ** 2)
        return (peaks * (1 - shares)).max(axis=1)

    return severity


def scattered_showers(across: int, random: RandomState) -> list[Storm]:
    """One in each square of a grid, so that no part of the map is calmer than another."""
    showers: list[Storm] = []
    for square in product(range(across), repeat=2):
        east, north = EDGE * (2 * (square + random.uniform(size=2)) / across - 1)
        showers.append(((east, north, random.uniform(*_SHOWER_KM)),))
    return showers


def ripples(
    sizes: Sequence[tuple[float, float]], random: RandomState
) -> Callable[[Points], Values]:
    """Smooth noise around 0: a few waves of each size, running in all directions."""
    lengths, heights = np.repeat(sizes, _WAVES_A_RIPPLE, axis=0).T
    count = len(lengths)
    angles = np.pi * (np.arange(count) + random.uniform(size=count)) / _WAVES_A_RIPPLE
    numbers = 2 * np.pi / (lengths * random.uniform(0.75, 1.3, count))
    waves = numbers * np.array([np.cos(angles), np.sin(angles)])
    phases = random.uniform(0, 2 * np.pi, count)
    return lambda points: np.sin(points @ waves + phases) @ heights / np.sqrt(_WAVES_A_RIPPLE)


def roughened(smooth: Severity, strength: float, random: RandomState) -> Severity:
    """Ragged and patchy, from −1 to 1. `strength` scales the rough air, and moves no edge.

    The map is bent and the values are scaled, but nothing is added: that could open a hole.
    """
    east, north = ripples(_EDGE_RIPPLES, random), ripples(_EDGE_RIPPLES, random)
    patches = ripples(_STRENGTH_RIPPLES, random)

    def severity(points: Points) -> Values:
        values = smooth(points + np.column_stack([east(points), north(points)]))
        scale = np.exp(patches(points)) * np.where(values > 0, strength, 1)
        return (values * scale).clip(-1, 1)

    return severity


def bent_storm(centre: complex, size: float, random: RandomState) -> Storm:
    """A thick middle, with a long arm and a short one at an angle: neither round nor straight."""
    heading, bend = random.uniform(0, math.tau), random.choice((-1, 1)) * random.uniform(*_BENDS)
    long_end = centre + cmath.rect(size * random.uniform(*_LONG_ARM), heading)
    short_end = centre + cmath.rect(size * random.uniform(*_SHORT_ARM), heading + bend)
    return tuple(
        (round(place.real, 2), round(place.imag, 2), round(size * reach, 2))
        for place, reach in zip((long_end, centre, short_end), _REACHES, strict=True)
    )
