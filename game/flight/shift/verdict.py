"""Why a forecast was wrong, from the reports that the net had and the sky as it was."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from game.data.map import Points
from game.data.weather.reports import ROUGH, class_of
from game.flight.aircraft import Place
from game.flight.shift.airspace import Airspace
from game.flight.shift.region import GRID
from game.flight.shift.sky import Sky
from game.flight.shift.state import STEPS_A_SECOND, Cause, Report

NEAR_KM = 0.45
_MOST_PLACES = 40


def _cause_at(
    place: Points, is_rough: bool, chance: float, reports: Sequence[Report], sky: Sky, time: float
) -> Cause:
    """Of a wrong call at one place. `reports` are those near it."""
    if is_rough == (chance >= 0.5):
        return "bold" if is_rough else "cautious"
    causes: Counter[Cause] = Counter()
    for report in reports:
        at, says_rough = np.array([[report.east, report.north]]), class_of(report.grade) == ROUGH
        now, then = (sky.severity(at, t)[0] > 0 for t in (time, report.step / STEPS_A_SECOND))
        if says_rough != now:
            causes["stale" if says_rough == then else "false"] += 1
        elif says_rough == is_rough:
            causes["small"] += 1  # it was told, and could not draw the shape
    # A few wrong reports are enough to mislead: the net cannot tell them from the right ones.
    misleading = causes["stale"] + causes["false"]
    if misleading and 2 * misleading >= causes["small"]:
        return "stale" if causes["stale"] >= causes["false"] else "false"
    return "small" if causes["small"] > 1 else "unasked"


def diagnose(
    places: Points, airspace: Airspace, reports: Sequence[Report], sky: Sky, time: float
) -> tuple[Cause, Place]:
    """The commonest cause among places that are all closed or all rough, and one such place.

    Only those that were called wrongly count. If there are none, the cause is the storm itself.
    """
    cells, is_rough = GRID.nearest(places), sky.severity(places, time) > 0
    wrong = np.flatnonzero(is_rough != airspace.closed[cells])
    filed = np.reshape([(report.east, report.north) for report in reports], (-1, 2))
    found: dict[Cause, list[int]] = {}
    for index in wrong[:: len(wrong) // _MOST_PLACES + 1].tolist():
        near = np.flatnonzero(np.hypot(*(filed - places[index]).T) < NEAR_KM)
        chance, theirs = airspace.chances[cells][index], [reports[n] for n in near.tolist()]
        cause = _cause_at(places[index], is_rough[index], chance, theirs, sky, time)
        found.setdefault(cause, []).append(index)
    found = found or {"storm": list(range(len(places)))}
    cause = max(found, key=lambda each: len(found[each]))
    east, north = places[found[cause][len(found[cause]) // 2]].tolist()
    return cause, (east, north)
