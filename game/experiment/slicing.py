"""The part of the data's space that a picture shows.

With two columns it is the whole map. With more, it is a slice through two of them, while the others
are held. With one, the target is plotted against it. Pictures have no columns to show.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.data.dataset import Dataset
from game.data.features import features_at
from game.data.map import EDGE, Points, map_grid
from game.data.overview import LANE, Axis, lane_heights, overview_of
from game.data.schema import Schema, Values
from game.data.weather.reports import WEATHER
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS
from game.experiment.stages import Stages

# Rows in a band or a lane are scattered over this share of it, by their ids.
_SCATTER, _SCATTER_STEPS = 0.7, (0.7548776662, 0.5698402910)


class Slice(NamedTuple):
    schema: Schema
    features: tuple[str, ...]
    across: Axis
    up: Axis
    held: tuple[float, ...]  # a value for each column; 0 for those on the axes

    @property
    def is_curve(self) -> bool:
        return len(self.held) == 1

    @property
    def plots_target(self) -> bool:
        """Whether a row's height is its number."""
        return self.is_curve and self.schema.task.is_number

    @property
    def is_partial(self) -> bool:
        """Whether there are columns that it does not show."""
        return len(self.held) > 2

    @property
    def is_whole_map(self) -> bool:
        return len(self.held) == 2

    @property
    def columns(self) -> dict[int, Axis]:
        """Those on the axes, across first."""
        return {axis.column: axis for axis in (self.across, self.up) if axis.column is not None}

    def grid(self, side: int) -> Points:
        """Places from edge to edge: a square of them, or under a curve one line."""
        if self.is_curve:
            return np.column_stack([np.linspace(-EDGE, EDGE, side), np.zeros(side)])
        return map_grid(side)

    def inputs_at(self, points: ArrayLike) -> NDArray[np.float32]:
        """What the net is fed at places of the picture."""
        schema, places = self.schema, np.reshape(points, (-1, 2))
        kind = float if schema.has_map else np.float32
        inputs = np.tile(schema.encoded(self.held).astype(kind), (len(places), 1))
        for (column, axis), along in zip(self.columns.items(), places.T, strict=False):
            span = schema.inputs_of(column)
            inputs[:, span.start : span.stop] = schema.only(schema.columns[column]).encoded(
                axis.value_at(along)
            )
        return features_at(inputs, self.features) if schema.has_map else inputs

    def stages(self, side: int) -> Stages:
        """Ready to send nets through its grid."""
        return Stages(self.inputs_at(self.grid(side)), self.schema.task)

    def row_near(
        self, point: Sequence[float], others: Sequence[float] | None = None
    ) -> tuple[float, ...]:
        """A place as a row in the user's units. The other columns are as held, or as given."""
        values = list(self.held if others is None else others)
        for (column, axis), place in zip(self.columns.items(), point, strict=False):
            values[column] = axis.value_near(place)
        return tuple(values)

    def places_of(self, data: Dataset, rows: slice | NDArray[np.intp] = slice(None)) -> Points:
        """One that lies off the picture is pinned to its edge, so that none goes unseen."""
        places = []
        for axis, step in zip((self.across, self.up), _SCATTER_STEPS, strict=True):
            values = self._heights(data) if axis.column is None else data.values[:, axis.column]
            values = values[rows]
            in_lanes = axis.column is None and not data.task.is_number
            if band := LANE if in_lanes else float(bool(axis.bands)):
                values = values + band * _SCATTER * (data.ids[rows] * step % 1 - 0.5)
            places.append(axis.place_of(values))
        return np.column_stack(places).clip(-EDGE, EDGE)

    def place_of(self, data: Dataset, row: int) -> Points:
        return self.places_of(data, slice(row, row + 1))[0]

    def _heights(self, data: Dataset) -> Values:
        task = data.task
        return data.targets if task.is_number else lane_heights(len(task.classes))[data.y]


_KM = [Axis(index, name, (), 0.0, 1.0) for index, name in enumerate(WEATHER.names)]
WEATHER_MAP = Slice(WEATHER, DEFAULTS.features, _KM[0], _KM[1], (0.0, 0.0))


def slice_of(
    run: Run, columns: Sequence[int] | None = None, values: Sequence[float] | None = None
) -> Slice:
    """By default through the two columns that tell most, with the others at typical values."""
    overview = overview_of(run.history.origin.data)
    columns = columns or sorted(overview.telling[:2])
    across, up, *_ = [overview.axes[column] for column in columns] + [overview.target] * 2
    held = list(values or overview.typical)
    for column in columns:
        held[column] = 0.0
    return Slice(run.data.schema, run.settings.features, across, up, tuple(held))
