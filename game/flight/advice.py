"""Why a flight lost its first missing star, from the reports that the net had and the real sky."""

from collections import Counter
from typing import Literal, NamedTuple

import numpy as np

from game.data.map import Points
from game.data.weather.reports import ROUGH
from game.experiment.inference import evenly_along
from game.flight.debrief import Debrief
from game.flight.planner import SQUARE
from game.flight.round import BRAINS
from game.texts import texts

type Loss = Literal["fuel", "bumps", "detour", "forecast", "luck", "reports", "neurons"]
type Cause = Literal[
    "diverged", "chance", "bold", "cautious", "unasked", "misled", "memorised", "small", "edge",
    "boxed_in", "second_thoughts",
]  # fmt: skip
MOST_NEURONS = sum(BRAINS["large"]["h"])
_NEAR_KM, _MOST_PLACES, _EVEN_ODDS = 0.8, 60, 0.5


class Finding(NamedTuple):
    loss: Loss
    cause: Cause | None = None


def _causes_at(debrief: Debrief, places: Points) -> list[Cause]:
    """One for each of these places that the forecast called wrongly."""
    run, mission = debrief.at_take_off, debrief.mission
    rows, columns = SQUARE.nearest(places)
    cells, rough = rows * SQUARE.columns + columns, debrief.sky.severity(places) > 0
    wrong = np.flatnonzero(rough != debrief.warned[cells])
    says_rough = run.data.y == ROUGH
    is_false = says_rough != (debrief.sky.severity(run.data.points) > 0)
    fits = (
        says_rough
        == (debrief.chances.reshape(SQUARE.rows, -1) >= _EVEN_ODDS)[SQUARE.nearest(run.data.points)]
    )
    # Advice on size never points past the bar for thrift, nor past the largest brain on offer.
    roomy = mission.bars.thrift if mission.bars.thrift_in == "neurons" else MOST_NEURONS
    may_grow = debrief.neurons < roomy
    is_too_large = debrief.neurons > roomy

    def cause_at(index: int) -> Cause:
        if rough[index] == (debrief.chances[cells[index]] >= _EVEN_ODDS):
            return "bold" if rough[index] else "cautious"
        if mission.showers:
            return "chance"
        near = np.hypot(*(run.data.points - places[index]).T) < _NEAR_KM
        if mission.noise and (near & is_false & fits).any():
            return "memorised" if is_too_large else "misled"
        if may_grow and (near & ~is_false & ~fits).any():
            return "small"
        return "edge" if near.any() else "unasked"

    return [cause_at(index) for index in wrong[:: len(wrong) // _MOST_PLACES + 1].tolist()]


def _commonest(debrief: Debrief, places: Points, otherwise: Cause) -> Cause:
    if debrief.at_take_off.diverged:
        return "diverged"
    return Counter(_causes_at(debrief, places) or [otherwise]).most_common(1)[0][0]


def finding_of(debrief: Debrief) -> Finding | None:
    """None after three stars."""
    ratings, own, best = debrief.ratings, debrief.own, debrief.best
    if not ratings["smooth"].meets_bar:
        is_bumpy = debrief.mission.bump_cost * (own.bumps - best.bumps) > own.km - best.km
        if debrief.landed and is_bumpy:
            flown = evenly_along(own.route)[0]
            shaken = flown[debrief.sky.severity(flown) > 0]
            return Finding("bumps", _commonest(debrief, shaken, "boxed_in"))
        shunned = evenly_along(best.route)[0]
        cause = _commonest(debrief, shunned[debrief.sky.severity(shunned) <= 0], "second_thoughts")
        return Finding("detour" if debrief.landed else "fuel", cause)
    if not ratings["forecast"].meets_bar:
        # Rough and calm air count half each, so the kind with the larger share wrong cost more.
        wrong, rough = debrief.warned != debrief.rough, debrief.rough
        worse = rough if wrong[rough].mean() > wrong[~rough].mean() else ~rough
        places = SQUARE.points[~rough if debrief.mission.showers else worse]
        otherwise: Cause = "chance" if debrief.mission.showers else "edge"
        return Finding("forecast", _commonest(debrief, places, otherwise))
    if ratings["thrift"].meets_bar:
        return None
    return Finding(debrief.mission.bars.thrift_in if ratings["thrift"].figure else "luck")


def advice_for(debrief: Debrief) -> str:
    finding, words, thrift = finding_of(debrief), texts("flight"), debrief.ratings["thrift"]
    if finding is None:
        return debrief.mission.lesson
    loss = words["losses"][finding.loss].format(
        extra_km=debrief.own.km - debrief.best.km, spent=thrift.figure, bar=thrift.bar
    )
    cause = words["causes"][finding.cause] if finding.cause else ""
    return f"{loss} {cause}".strip()
