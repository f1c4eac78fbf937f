"""A flight and its forecast against the real sky: the score and the three stars."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from game.data.dataset import Flags
from game.data.schema import Values
from game.experiment.run import Run
from game.flight.aircraft import Place
from game.flight.autopilot import chances_on_grid
from game.flight.flights import Flight, planned_on_truth
from game.flight.mission_sky import MissionSky
from game.flight.missions import Mission
from game.flight.planner import SQUARE

PASS_MARK = 50  # a lower score earns no star of any kind
type StarName = Literal["smooth", "forecast", "thrift"]


class Star(NamedTuple):
    figure: int
    bar: int
    meets_bar: bool
    earned: bool


def spent_on(mission: Mission, run: Run, asked: int) -> int:
    """Of whatever the mission wants thrift in."""
    return asked if mission.bars.thrift_in == "reports" else sum(run.settings.hidden)


@dataclass(frozen=True)
class Debrief:
    sky: MissionSky
    own: Flight
    shaken_at: list[Place]
    landed: bool
    asked: int
    run: Run
    at_take_off: Run  # the net goes on learning in flight, even from the bumps that it missed

    @property
    def mission(self) -> Mission:
        return self.sky.mission

    @property
    def neurons(self) -> int:
        return sum(self.at_take_off.settings.hidden)

    @cached_property
    def best(self) -> Flight:
        """The planner works on a grid, and a real flight can slip between its points."""
        planned = planned_on_truth(self.sky)
        return self.own if self.landed and self.own.cost <= planned.cost else planned

    @property
    def score(self) -> int:
        return round(100 * self.best.cost / self.own.cost) if self.landed else 0

    @property
    def passed(self) -> bool:
        return self.score >= PASS_MARK

    @cached_property
    def rough(self) -> Flags:
        """This and the forecast at take-off are at the planner's points."""
        return self.sky.severity(SQUARE.points) > 0

    @cached_property
    def chances(self) -> Values:
        return chances_on_grid(self.at_take_off).ravel()

    @cached_property
    def warned(self) -> Flags:
        return self.chances >= self.at_take_off.threshold

    @cached_property
    def accuracy(self) -> int:
        """Rough and calm air count half each, or a forecast of calm everywhere would do well.

        Where there is no pattern that forecast is the right one, so all air counts alike.
        """
        right, rough = self.warned == self.rough, self.rough
        if self.mission.showers:
            return round(100 * right.mean())
        return round(50 * (right[rough].mean() + right[~rough].mean()))

    @cached_property
    def ratings(self) -> dict[StarName, Star]:
        """Doing nothing is always cheapest, so thrift needs a question and an accurate forecast."""
        bars, spent = self.mission.bars, spent_on(self.mission, self.at_take_off, self.asked)
        smooth, accurate = self.score >= bars.score, self.accuracy >= bars.accuracy
        thrifty = spent <= bars.thrift and (spent > 0 or bars.thrift_in == "neurons")
        counts = accurate and self.passed
        return {
            "smooth": Star(self.score, bars.score, smooth, smooth),
            "forecast": Star(self.accuracy, bars.accuracy, accurate, counts),
            "thrift": Star(spent, bars.thrift, thrifty, thrifty and counts),
        }

    @property
    def stars(self) -> int:
        return sum(star.earned for star in self.ratings.values())
