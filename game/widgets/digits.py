"""Chooses the digits of an equation, so that it checks on a calculator to one in its last digit."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.widgets.calculator import calculate, substituted

_TINY, _SMALL, _HUGE = 0.01, 0.1, 1000  # where numbers need more digits, or a power of ten
_PLAIN_POWERS = range(-4, 6)  # a lone number within these is written out in full
_FULL_POWERS = range(-3, 7)
_FLOAT32_DIGITS, _FLOAT64_DIGITS, _FLOAT32_ERROR = 7, 15, 2e-7
_ROUNDING_ERROR, _MOST_PRODUCTS, _ZERO_DECIMALS, _READABLE_DIGITS = 1e-6, 3, 4, 6
FINE_DECIMALS, _MOST_FINE_ROWS = 4, 5
_NOISE = 1e-12  # of the largest operand


class Rounded(NamedTuple):
    """A number or an array, as it is printed: in units of 10 to the `power`, to some decimals."""

    values: NDArray[np.float64]
    decimals: int
    power: int = 0

    @classmethod
    def of(cls, values: ArrayLike, decimals: int = 2) -> Rounded:
        """Very small or very large numbers share a power of ten."""
        numbers = np.asarray(values, float)
        largest = float(np.abs(numbers).max())
        if largest and not _TINY <= largest < _HUGE:
            return cls(numbers, min(decimals, 3), math.floor(math.log10(largest)))
        return cls(numbers, decimals + (0 < largest < _SMALL))

    @classmethod
    def in_full(cls, value: ArrayLike) -> Rounded:
        """For a number in the user's units: three digits or more, and no power of ten."""
        number = np.asarray(value, float)
        power = math.floor(math.log10(np.abs(number).max() or 1))
        return cls(number, max(0, 2 - power)) if power in _FULL_POWERS else cls.of(number, 3)

    @property
    def unit(self) -> float:
        """One in the last digit."""
        return 10.0 ** (self.power - self.decimals)

    @property
    def mantissas(self) -> NDArray[np.float64]:
        return np.round(self.values / 10.0**self.power, self.decimals) + 0.0

    @property
    def printed(self) -> NDArray[np.float64]:
        return self.mantissas * 10.0**self.power

    @property
    def digits(self) -> int:
        """The significant digits of the largest entry."""
        return math.floor(math.log10(max(np.abs(self.values).max() / self.unit, 0.1))) + 1

    def _written(self, trimmed: bool) -> str:
        number, suffix, decimals = float(self.printed), "", max(0, self.decimals - self.power)
        if self.power not in _PLAIN_POWERS or self.decimals < self.power:
            power = self.power - min(0, self.decimals)  # so that the last digit is a true one
            number, suffix, decimals = number / 10.0**power, f"e{power}", max(0, self.decimals)
        text = f"{number:.{decimals}f}"
        if trimmed and "." in text:
            text = text.rstrip("0").rstrip(".")
        return (text + suffix).replace("-", "−")

    @property
    def fixed(self) -> str:
        """A lone number with all its decimals, to line up in a column."""
        return self._written(trimmed=False)

    @property
    def text(self) -> str:
        """A lone number. One that is exact, such as 0.6, has no zeros after it."""
        return self._written(math.isclose(self.printed, self.values, rel_tol=_FLOAT32_ERROR))

    def at(self, *place: int) -> Rounded:
        return self._replace(values=np.asarray(self.values[place]))

    def finer(self, by: int = 1) -> Rounded:
        return self._replace(decimals=self.decimals + by)


def fine(values: ArrayLike) -> Rounded:
    """Gradients and chances need more digits than sums do. A large matrix has no room for all."""
    rounded = Rounded.of(values, FINE_DECIMALS)
    is_large = max(rounded.values.shape, default=1) > _MOST_FINE_ROWS
    return rounded.finer(-1) if is_large else rounded


def _refined(
    work: Callable[..., Any],
    result: Rounded,
    operands: list[Rounded],
    most_digits: int,
    slack: float,
) -> list[Rounded] | None:
    """Adds digits one at a time, each where it helps most. None if they run out first."""

    def miss(trial: list[Rounded]) -> float:
        with np.errstate(all="ignore"):
            gap = np.abs(work(*(each.printed for each in trial)) - result.printed).max()
        return float(gap / result.unit) if np.isfinite(gap) else math.inf

    def harm(index: int) -> tuple[float, int]:
        """How far off the result is when only this operand is rounded."""
        alone = [e if n == index else e.finer(_FLOAT64_DIGITS) for n, e in enumerate(operands)]
        return miss(alone), -operands[index].digits

    operands = list(operands)
    while miss(operands) > slack * (1 + _ROUNDING_ERROR):
        open_ = [
            index
            for index, each in enumerate(operands)
            if each.digits < most_digits and (each.printed != each.values).any()
        ]
        if not open_:
            return None
        worst = max(open_, key=harm)
        operands[worst] = operands[worst].finer()
    return operands


def agreeing(work: Callable[..., Any], result: Rounded, *operands: Rounded) -> list[Rounded]:
    """Returns the operands and then the result, with digits such that `work` leads to it.

    The operands gain digits. Only where a float32 has no more does the result lose some.
    """
    largest = max((np.abs(each.values).max() for each in operands), default=0)
    if 0 < np.abs(result.values).max() < _NOISE * largest:
        result = Rounded(result.values, _ZERO_DECIMALS)
    coarser = (result._replace(decimals=n) for n in range(result.decimals, -_FLOAT32_DIGITS, -1))
    trials = [each for each in coarser if each.digits or each.decimals == result.decimals]
    # What is lost in the operands' own rounding is written as a plain 0.
    trials += [result._replace(decimals=n, power=0) for n in range(_ZERO_DECIMALS, -1, -1)]
    attempts = [(t, _FLOAT32_DIGITS if t.decimals > 0 else _FLOAT64_DIGITS, 1.0) for t in trials]
    if result.values.size == 1:  # a lone result is what people check, so it should round the same
        attempts.insert(0, (result, _READABLE_DIGITS, 0.5))
    for trial, most_digits, slack in attempts:
        if (refined := _refined(work, trial, list(operands), most_digits, slack)) is not None:
            return [*refined, trial]
    return [*operands, result]


def largest_products(products: NDArray[np.float64], count: int) -> tuple[list[int], float | None]:
    """The places of the largest by size, in order, and the total of any others."""
    shown = sorted(np.argsort(-np.abs(products), kind="stable")[:count].tolist())
    return shown, float(np.delete(products, shown).sum()) if count < len(products) else None


def product_sum(factors: Rounded, others: Rounded, result: Rounded, bias: Rounded | None) -> str:
    """Writes out a sum of products. Those beyond the largest few are given as one total."""
    products = factors.values * others.values
    count = len(products) if len(products) <= _MOST_PRODUCTS else _MOST_PRODUCTS - 1
    shown, rest = largest_products(products, count)
    parts = [f"a{n} × b{n}" for n in shown]
    operands = {f"a{n}": factors.at(n) for n in shown} | {f"b{n}": others.at(n) for n in shown}
    if rest is not None:
        parts.append(f"rest [{len(products) - count} more]")
        operands["rest"] = result._replace(values=np.asarray(rest))
    if bias is not None:
        parts.append("bias [bias]")
        operands["bias"] = bias
    return worked(" + ".join(parts), result, **operands)


def digits_for(formula: str, result: Rounded | float, **operands: Rounded | float) -> list[Rounded]:
    """Returns the operands and then the result, as `worked` writes them."""

    def work(*values: Any) -> Any:
        return calculate(formula, dict(zip(operands, values, strict=True)))

    given = [
        each if isinstance(each, Rounded) else Rounded.of(each, 3)
        for each in (result, *operands.values())
    ]
    return agreeing(work, *given)


def worked(formula: str, result: Rounded | float, **operands: Rounded | float) -> str:
    """Writes out a formula with its numbers: `worked("a × b", 0.18, a=1.5, b=0.12)`."""
    *numbers, answer = (each.text for each in digits_for(formula, result, **operands))
    return f"{substituted(formula, dict(zip(operands, numbers, strict=True)))} = {answer}"
