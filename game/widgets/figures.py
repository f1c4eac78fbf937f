"""Numbers as the screen writes them."""

import math
import re
from functools import lru_cache

from game.errors import UserError, quoted

_TOO_LONG = 1e4  # to be written out in full
_SMALLEST_QUANTITY, _LARGEST_QUANTITY, _VERY_MANY = 1e-3, 1e7, 1000
_PLAIN_TICKS_FROM, _PLAIN_TICKS_BELOW = 1e-4, 1e7


def figure(value: float | None, decimals: int = 3) -> str:
    """Writes a fixed number of decimals, or a power of ten where that would mislead or not fit."""
    if value is None:
        return "–"
    if not math.isfinite(value):
        return "huge"
    if value != 0 and not 10.0**-decimals <= abs(value) < _TOO_LONG:
        mantissa, exponent = f"{value:.1e}".split("e")
        return f"{mantissa}e{int(exponent)}".replace("-", "−")
    if abs(value) >= 100:
        decimals = min(decimals, 1 if abs(value) < 1000 else 0)
    return f"{value + 0.0:.{decimals}f}".replace("-", "−")


def rounded(value: float, decimals: int = 2) -> str:
    """Writes a number as `figure` does, except that a tiny one may read as zero."""
    return figure(round(value, decimals) if abs(value) < _TOO_LONG else value, decimals)


def percent(share: float | None, among: int = 0) -> str:
    """Writes a share as per cent, with a decimal if it is `among` very many.

    Only all and none read as 100 % and 0 %.
    """
    if share is None:
        return "–"
    if among >= _VERY_MANY and 0.0005 <= share < 0.9995:
        return f"{share * 100:.1f} %"
    whole = round(share * 100)
    if 0 < share < 1 and whole in (0, 100):
        return ">99 %" if whole else "<1 %"
    return f"{whole} %"


def quantity(value: float | None) -> str:
    """Writes a number in the user's units, to three or four digits."""
    if value is None or not _SMALLEST_QUANTITY <= abs(value) < _LARGEST_QUANTITY:
        return figure(value)
    decimals = max(0, 2 - math.floor(math.log10(abs(value))))
    return f"{value:,.{decimals}f}".replace("-", "−")


def typed_number(text: str) -> float:
    """With a decimal point or comma. One that may be a thousands mark is asked about."""
    plain = "".join(text.split()).replace("−", "-").strip("%$€£¥")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+", plain):
        raise UserError(f"Is the comma in {quoted(text)} a decimal mark? Use a point, or no mark.")
    try:
        number = float(plain.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise UserError(f"{quoted(text)} is not a number.")
    return number


def round_step(span: float, most: float) -> float:
    """Returns 1, 2 or 5 times a power of ten, so that `span` holds at most `most` steps."""
    least = max(span, 1e-300) / max(most, 1)
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least * 0.9999)


@lru_cache(maxsize=256)
def ticks(low: float, high: float, most: int) -> tuple[tuple[float, str], ...]:
    """Returns round values in a range, each with its label."""
    step = round_step(max(high - low, abs(high) * 1e-12), most)
    values = [n * step for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    size = max(abs(low), abs(high), 1e-300)
    if _PLAIN_TICKS_FROM <= size < _PLAIN_TICKS_BELOW:
        marks = "," if size >= _TOO_LONG else ""  # so that a year has none
        labels = [f"{value:{marks}.{decimals}f}" for value in values]
    else:
        digits = 1 + max(0, math.floor(math.log10(size)) - math.floor(math.log10(step)))
        labels = [f"{value:.{digits}g}".replace("e+0", "e").replace("e+", "e") for value in values]
    return tuple(zip(values, [label.replace("-", "−") for label in labels], strict=True))


def short_count(count: float) -> str:
    """Writes a large count with k, M or B."""
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if count >= max(size, _TOO_LONG):
            return f"{count / size:g}{suffix}"
    return f"{count:g}"
