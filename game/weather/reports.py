"""A set of pilots' reports. It never changes: each edit makes a new one."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from game.weather.patterns import Flags, Weather
from game.weather.units import KILOMETRES, Points, Units

MAX_REPORTS = 50_000
_COLUMNS = ("ids", "values", "grades", "flipped", "held")
_TAIL_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


@dataclass(frozen=True, eq=False)
class Reports:
    ids: NDArray[np.int64]  # ascending, and stable through edits
    values: Points  # in the data's own units
    grades: NDArray[np.int8]  # the clean grade: 1–3 ok, 4–6 rough
    flipped: Flags  # by label noise
    held: Flags
    units: Units = KILOMETRES
    source: str = ""  # the file they came from, if any

    @staticmethod
    def of(
        values: Points, grades: NDArray[np.int8], units: Units = KILOMETRES, source: str = ""
    ) -> "Reports":
        none = np.zeros(len(values), bool)
        return Reports(np.arange(len(values)), values, grades, none, none, units, source)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def points(self) -> Points:
        return self.units.to_map(self.values)

    @cached_property
    def rough(self) -> Flags:
        """The labels that the net is shown, noise included."""
        return (self.grades > 3) ^ self.flipped

    def grade(self, row: int) -> int:
        return int(7 - self.grades[row] if self.flipped[row] else self.grades[row])

    def caption(self, row: int) -> str:
        """Only built-in weather has grades to show."""
        about = (
            self.units.class_name(bool(self.rough[row]))
            if self.source
            else f"grade {self.grade(row)}"
        )
        return f"{tail_number(int(self.ids[row]))} · {about}"

    def row_of(self, report: int | None) -> int | None:
        if report is None:
            return None
        row = int(np.searchsorted(self.ids, report))
        return row if row < len(self) and self.ids[row] == report else None

    def same_as(self, other: "Reports") -> bool:
        return self.units == other.units and all(
            np.array_equal(getattr(self, name), getattr(other, name)) for name in _COLUMNS[1:]
        )

    def adding(self, value: tuple[float, float], grade: int) -> "Reports":
        row = (self.ids[-1] + 1 if len(self) else 0, value, np.int8(grade), False, False)
        pairs = zip(_COLUMNS, row, strict=True)
        columns = (np.concatenate([getattr(self, name), [new]]) for name, new in pairs)
        return self._with_columns(*columns)

    def without(self, reports: tuple[int, ...]) -> "Reports":
        kept = ~np.isin(self.ids, reports)
        return self._with_columns(*(getattr(self, name)[kept] for name in _COLUMNS))

    def stride_for(self, most: int) -> int:
        """Every so many reports make `most` at the most."""
        return max(1, -(-len(self) // most))

    def thinned(self, most: int) -> "Reports":
        """For maps too small to show them all."""
        every = self.stride_for(most)
        return self._with_columns(*(getattr(self, name)[::every] for name in _COLUMNS))

    def moving(self, report: int, value: tuple[float, float]) -> "Reports":
        return replace(self, values=np.where((self.ids == report)[:, None], value, self.values))

    def flipping(self, report: int) -> "Reports":
        """A flip by hand states the truth: the report stops counting as noise."""
        chosen = self.ids == report
        grades = np.where(chosen & ~self.flipped, 7 - self.grades, self.grades)
        return replace(self, grades=grades, flipped=self.flipped & ~chosen)

    def with_noise(self, share: float, random: RandomState) -> "Reports":
        flipped = np.zeros(len(self), bool)
        flipped[random.permutation(len(self))[: _share_of(share, len(self))]] = True
        return replace(self, flipped=flipped)

    def with_holdout(self, share: float, random: RandomState) -> "Reports":
        held = np.zeros(len(self), bool)
        order = random.permutation(len(self))
        for rough in (False, True):
            members = order[self.rough[order] == rough]
            held[members[: min(_share_of(share, len(members)), len(members) - 1)]] = True
        return replace(self, held=held)

    def _with_columns(self, *columns: NDArray[np.generic]) -> "Reports":
        return replace(self, **dict(zip(_COLUMNS, columns, strict=True)))  # type: ignore[arg-type]


def _share_of(share: float, count: int) -> int:
    return math.floor(share * count + 0.5)


def grades_for(rough: Flags, severity: NDArray[np.float64] | float = 0.5) -> NDArray[np.int8]:
    """Further from the boundary, ok air gets smoother and rough air gets worse."""
    depth = np.minimum(np.abs(severity) * 3, 2).astype(int)
    return np.where(rough, 4 + depth, 3 - depth).astype(np.int8)


def draw_reports(weather: Weather, count: int, random: RandomState) -> Reports:
    points, rough = weather.draw(random, count)
    order = random.permutation(count)
    # Rounded to 10 cm, so that the last bit of a machine's sine cannot change a run.
    points = points[order].round(4)
    return Reports.of(points, grades_for(rough[order], weather.severity(points)))


def tail_number(report: int) -> str:
    mixed = (report + 1) * 7919 + 104_729
    letters = _TAIL_LETTERS[mixed // 900 % 24] + _TAIL_LETTERS[mixed // 37 % 24]
    return f"N{100 + mixed % 900}{letters}"
