"""Why a forecast was wrong, from the reports that the net had and the sky as it was."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from game.data.map import Points
from game.data.weather.reports import ROUGH, class_of
from game.flight.aircraft import Place
from game.flight.shift.airspace import Airspace
from game.flight.shift.forecaster import Forecaster
from game.flight.shift.parts import Part
from game.flight.shift.region import GRID
from game.flight.shift.sky import Sky
from game.flight.shift.state import STEPS_A_SECOND, Cause, Report

_NEAR_KM, _AROUND_KM = 0.45, 2.0
_LARGER_PARTS: tuple[Part, ...] = ("neurons", "neurons", "layer")
_TINY, _LARGER_STEPS = 8, 60
_WIDE_BERTH = 0.25  # as a caution
_MOST_PLACES, _FEWEST_MISSED, _MISSED_SHARE = 24, 5, 0.5


class Moment(NamedTuple):
    """The forecast and its reports at one time."""

    time: float
    airspace: Airspace
    reports: list[Report]
    neurons: int


def _worth_of(report: Report, is_rough_now: bool, sky: Sky) -> Literal["true", "stale", "false"]:
    says_rough = class_of(report.grade) == ROUGH
    if says_rough == is_rough_now:
        return "true"
    then = sky.severity(np.array([[report.east, report.north]]), report.step / STEPS_A_SECOND)
    return "stale" if says_rough == (then[0] > 0) else "false"


def _misled_by(is_rough: bool, near: Sequence[tuple[bool, str]]) -> Cause:
    """Why a net was wrong about a place, from what each report near it says and is worth."""
    causes: Counter[str] = Counter()
    for says_rough, worth in near:
        if says_rough == is_rough and worth == "true":
            causes["small"] += 1  # it was told, and could not draw the shape
        elif says_rough != is_rough and worth != "true":
            causes[worth] += 1
    # A few wrong reports are enough to mislead: the net cannot tell them from the right ones.
    misleading = causes["stale"] + causes["false"]
    if misleading and 2 * misleading >= causes["small"]:
        return "stale" if causes["stale"] >= causes["false"] else "false"
    return "small" if causes["small"] > 1 else "unasked"


def _cannot_draw(moment: Moment, sky: Sky) -> bool:
    """Whether the net misses many of the storms' reports that are still true."""
    rough = [(r.east, r.north) for r in moment.reports if class_of(r.grade) == ROUGH]
    places = np.reshape(rough, (-1, 2))
    still_rough = places[sky.severity(places, moment.time) > 0]
    missed = np.count_nonzero(moment.airspace.chances[GRID.nearest(still_rough)] < 0.5)
    return bool(missed >= max(_FEWEST_MISSED, _MISSED_SHARE * len(still_rough)))


def _a_larger_net_knows(places: Points, moment: Moment, sky: Sky) -> bool:
    """Whether the same reports and caution would have made it right at most of these places."""
    larger, step = Forecaster(0, _LARGER_PARTS), round(moment.time * STEPS_A_SECOND)
    larger.remember(moment.reports, step)
    for lesson in range(_LARGER_STEPS):
        larger.learn(lesson)
    larger.look()
    closed = Airspace(larger.chances, moment.airspace.caution).closed[GRID.nearest(places)]
    return bool((closed == (sky.severity(places, moment.time) > 0)).mean() > 1 / 2)


def diagnose(places: Points, moment: Moment, sky: Sky) -> tuple[Cause, Place]:
    """The commonest cause of trouble at these places, and one where it applies."""
    time, airspace, reports, neurons = moment
    places = places[:: len(places) // _MOST_PLACES + 1]
    filed = np.reshape([(report.east, report.north) for report in reports], (-1, 2))
    is_rough_now = (sky.severity(filed, time) > 0).tolist()

    @cache
    def judged(n: int) -> tuple[bool, str]:
        return bool(class_of(reports[n].grade) == ROUGH), _worth_of(
            reports[n], is_rough_now[n], sky
        )

    found: dict[Cause, list[Place]] = {}
    for place, is_rough in zip(
        places.tolist(), (sky.severity(places, time) > 0).tolist(), strict=True
    ):
        near = [judged(n) for n in np.flatnonzero(np.hypot(*(filed - place).T) < _NEAR_KM).tolist()]
        cause = _misled_by(is_rough, near)
        if is_rough == airspace.is_closed_at(place):
            cause = "storm"
        elif (
            cause not in ("stale", "false")
            and near
            and is_rough == (airspace.risks[GRID.nearest(place)] >= 0.5)
        ):
            cause = "bold" if is_rough else "cautious"
        found.setdefault(cause, []).append(tuple(place))
    cause = max(found, key=lambda each: len(found[each]))
    place = found[cause][len(found[cause]) // 2]
    # A net that is too small is unsure everywhere, and then no setting of caution is right.
    is_vague = cause in ("bold", "cautious", "storm") and _cannot_draw(moment, sky)
    is_outdone = neurons <= _TINY and _a_larger_net_knows(np.array(found[cause]), moment, sky)
    return "small" if is_vague or (is_outdone and cause != "storm") else cause, place


def why_shaken(places: Points, moment: Moment, sky: Sky) -> Cause:
    """A plane flies through closed air only when hemmed in, which false alarms may have done."""
    cause, _ = diagnose(places, moment, sky)
    if cause == "storm":
        around = GRID.points[np.hypot(*(GRID.points - places[0]).T) < _AROUND_KM]
        cause, _ = diagnose(np.vstack([places[0], moment.airspace.closed_on(around)]), moment, sky)
    return "cornered" if cause in ("storm", "cautious") else cause


def why_crowded(
    trips: Sequence[tuple[Place, Place]], moment: Moment, sky: Sky
) -> tuple[Cause, Place]:
    """Looks at the closed air on the routes that the real sky would have allowed."""
    airspace, is_rough = moment.airspace, sky.severity(GRID.points, moment.time) > 0
    truth = Airspace(is_rough.reshape(GRID.rows, -1).astype(float), _WIDE_BERTH)
    routes = np.vstack([truth.routes_to(goal).starting_at(start) for start, goal in trips])
    # Caution is not blamed for flights that would be held without it.
    even_odds = Airspace(airspace.chances, max(0.5, airspace.caution))
    is_held = any(
        len(even_odds.closed_on(even_odds.routes_to(goal).starting_at(start)))
        for start, goal in trips
    )
    closed = (even_odds if is_held else airspace).closed_on(routes)
    return diagnose(closed, moment, sky) if len(closed) else ("storm", trips[0][0])
