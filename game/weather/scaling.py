"""Fits a file's values to the map: by its training rows alone, and in spite of wild values."""

from dataclasses import replace

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.errors import quoted
from game.weather.reports import Reports
from game.weather.units import EDGE, KILOMETRES, Points, Units

_FITTED_EDGE = 4.6
_TINY_SPAN = 2.5
_MOST_WILD = 0.1  # the share of a column, at each end
_WILD_GAP = 1.5  # an empty stretch this many times the span of the usual values cuts them off
_WILD_POSITION = _FITTED_EDGE * (1 + 2 * _WILD_GAP)  # where that is on a fitted map
_MOST_NAMED = 3


def _usual_range(column: NDArray[np.float64]) -> tuple[float, float]:
    """From the middle outwards, as far as the values follow on from each other."""
    values = np.sort(column)
    ends = int(_MOST_WILD * len(values))
    if values[ends] == values[-1 - ends]:  # nearly all alike, so the rest carry the information
        values = np.unique(values)
        ends = int(_MOST_WILD * len(values))
    low, high = values[ends], values[-1 - ends]
    while True:
        reach = _WILD_GAP * (high - low)
        near = values[(values >= low - reach) & (values <= high + reach)]
        if (near[0], near[-1]) == (low, high):
            return low, high
        low, high = near[0], near[-1]


def _usual_corners(values: Points) -> tuple[Points, Points]:
    low, high = np.transpose([_usual_range(column) for column in values.T])
    return low, high


def _suits_the_map(low: Points, high: Points) -> bool:
    span = high - low
    return np.abs([low, high]).max() <= EDGE and not ((span > 0) & (span < _TINY_SPAN)).any()


def _scaled_for(units: Units, values: Points) -> Units:
    """Data that is off the map, or tiny on it, is stretched to fill it. The rest stays put."""
    low, high = _usual_corners(values)
    if _suits_the_map(values.min(axis=0), values.max(axis=0)) or _suits_the_map(low, high):
        centre, scale = np.array(KILOMETRES.centre), np.array(KILOMETRES.scale)
    else:
        centre, span = (low + high) / 2, high - low
        scale = np.where(span > 1e-200, span / (2 * _FITTED_EDGE), np.maximum(abs(centre) / 100, 1))
    return msgspec.structs.replace(
        units, centre=tuple(centre.tolist()), scale=tuple(scale.tolist()), limit=msgspec.UNSET
    )


def _limited(reports: Reports) -> Reports:
    return replace(reports, units=msgspec.structs.replace(reports.units, limit=EDGE))


def _wild(reports: Reports) -> NDArray[np.bool_]:
    """A held-out value had no say in the fit, so it may lie a little off the map and be sane."""
    distances = np.abs(reports.units.to_open_map(reports.values))
    return distances > np.where(reports.held, _WILD_POSITION, EDGE)[:, None]


def fitted(reports: Reports) -> Reports:
    """On a map of their own. If any value is wild, the net sees nothing beyond its edge."""
    training = reports.values[~reports.held]
    if not len(training):
        return reports
    reports = replace(reports, units=_scaled_for(reports.units, training))
    return _limited(reports) if _wild(reports).any() else reports


def on_map_of(units: Units, reports: Reports) -> Reports:
    """On the map of a trained net, whose weights mean nothing on any other."""
    placed = msgspec.structs.replace(
        reports.units, centre=units.centre, scale=units.scale, limit=units.limit
    )
    reports = replace(reports, units=placed)
    if not len(reports):
        return reports
    low, high = _usual_corners(reports.values)
    unusual = (reports.values < low) | (reports.values > high)
    return _limited(reports) if (unusual & _wild(reports)).any() else reports


def wild_value_remarks(reports: Reports) -> list[str]:
    units = reports.units
    rows, columns = np.nonzero(_wild(reports))
    if units.limit is msgspec.UNSET or not len(rows):
        return []
    distances = np.abs(units.to_open_map(reports.values)[rows, columns])
    named = dict.fromkeys(
        f"{quoted(units.axes[columns[n]])[1:-1]} {reports.values[rows[n], columns[n]]:.10g}"
        for n in np.argsort(-distances, kind="stable")
    )
    examples = ", ".join(list(named)[:_MOST_NAMED])
    if len(rows) == 1:
        return [f"One value is far from the rest: {examples}. The net sees it at the map's edge."]
    return [
        f"{len(rows):,} values are far from the rest, such as {examples}."
        " The net sees them at the map's edge."
    ]
