"""A step's working, and how its numbers are written."""

import math
from typing import Any, NamedTuple

import numpy as np

from game.views import Array
from game.widgets.figures import rounded
from game.widgets.matrices import Matrix, Term

TINY, _SMALL, _HUGE = 0.01, 0.1, 1000  # where numbers need more digits, or a power of ten
DIGITS, FINE_DIGITS = 3, 4
_MOST_PRODUCTS = 4


class Working(NamedTuple):
    """A step's working is its title, its equation in matrices, and lines of text below."""

    title: str
    terms: list[Term]
    lines: list[str]  # one entry worked out in full, and remarks


def matrix(name: str, values: Array, ink: str = "text", decimals: int = 2, **more: Any) -> Matrix:
    """Makes a matrix in which very small or very large numbers share a power of ten."""
    values = values.reshape(len(values), -1)
    largest = float(np.abs(values).max())
    power = 0
    if largest and not TINY <= largest < _HUGE:
        power = math.floor(math.log10(largest))
    elif decimals == 2 and TINY <= largest < _SMALL:
        decimals += 1
    return Matrix(name, values, decimals, power, ink, **more)


def blame(name: str, values: Array, **more: Any) -> Matrix:
    """Makes a matrix of gradients, which are violet and need more digits."""
    return matrix(name, values, "violet", FINE_DIGITS, **more)


def sum_of(products: list[tuple[float, float]], most: int = _MOST_PRODUCTS) -> str:
    """Writes out a sum of products. Those beyond the first few are given as one total."""
    written = [f"{signed(a)} × {signed(b)}" for a, b in products]
    if len(written) > most:
        rest = sum(a * b for a, b in products[most - 1 :])
        written[most - 1 :] = [f"{len(written) - most + 1} more ({short(rest)})"]
    return " + ".join(written)


def short(value: float) -> str:
    return rounded(value) if value == 0 or abs(value) >= _SMALL else precise(value, 2)


def precise(value: float, digits: int = DIGITS) -> str:
    """Writes a number to so many significant digits."""
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    return (f"{mantissa}e{int(power)}" if power else mantissa).replace("-", "−")


def signed(value: float) -> str:
    """Writes a number, in brackets if it is negative."""
    return f"({short(value)})" if value < 0 else short(value)
