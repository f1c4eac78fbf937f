"""What is being looked at in a workspace's net."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from game.data.dataset import Flags
from game.data.overview import overview_of
from game.data.schema import Schema
from game.experiment.pad import Pad
from game.experiment.slicing import Slice, slice_of
from game.experiment.stages import Part, Shape, shape_of
from game.experiment.workspace import Workspace
from game.net.network import Network

_MOST_AXES = 16  # of a wider stage, only the first are offered


class Preview(NamedTuple):
    """A net from the loss landscape, shown on the map until the run moves."""

    net: Network
    shares: Any
    version: int


class Cell(NamedTuple):
    """Of a confusion table."""

    held: bool
    truth: int
    answer: int


class _Choices(NamedTuple):
    """They hold only for data with these columns and classes."""

    schema: Schema | None = None
    columns: tuple[int, ...] | None = None  # on the picture's axes
    values: tuple[float, ...] | None = None
    lit: Cell | tuple[int] | None = None  # or one row's id


@cache
def _neuron_choices(width: int, count: int) -> list[tuple[int, ...]]:
    return list(combinations(range(width), min(count, width)))


class Selection:
    """A part of the net, a slice of the data, and so on. None outlives its meaning."""

    def __init__(self, workspace: Workspace, on_select: Callable[[], object]) -> None:
        self._workspace, self._on_select = workspace, on_select
        self._part: Part | None = None
        self._fold: float | None = None
        self._turns: dict[int, int] = {}  # how often each layer's choice of axes has been cycled
        self._preview: Preview | None = None
        self._chosen = _Choices()
        self.pad = Pad(workspace)

    @property
    def shape(self) -> Shape:
        run = self._workspace.run
        return shape_of(run.net, run.data.task)

    @property
    def _choices(self) -> _Choices:
        made_for, schema = self._chosen.schema, self._workspace.run.data.schema
        if made_for is schema or (made_for and made_for.means_the_same(schema)):
            return self._chosen
        return _Choices(schema)

    @property
    def slice(self) -> Slice:
        return self.slice_through(self.values)

    def slice_through(self, values: Sequence[float]) -> Slice:
        return slice_of(self._workspace.run, self._choices.columns, values)

    def put_on_axis(self, axis: int, column: int) -> None:
        """0 is across and 1 is up. A column that is on the other axis changes places."""
        columns = list(self.slice.columns)
        if columns[1 - axis] == column:
            columns[1 - axis] = columns[axis]
        columns[axis] = column
        self._chosen = self._choices._replace(columns=tuple(columns))

    @property
    def values(self) -> tuple[float, ...]:
        """One for each column: where a slice is held, and what Inference asks about."""
        return self._choices.values or overview_of(self._workspace.run.history.origin.data).typical

    def hold(self, values: Sequence[float] | None) -> None:
        """None goes back to typical values."""
        self._chosen = self._choices._replace(values=tuple(values) if values else None)

    def hold_column(self, column: int, value: float) -> None:
        self.hold([*self.values[:column], value, *self.values[column + 1 :]])

    @property
    def lit(self) -> Cell | tuple[int] | None:
        """A cell whose rows are lit, or the id of one row."""
        return self._choices.lit

    def light(self, lit: Cell | tuple[int] | None) -> None:
        self._chosen = self._choices._replace(lit=lit)

    def lit_rows(self) -> Flags | None:
        lit, run = self.lit, self._workspace.run
        if not isinstance(lit, Cell):
            return None if lit is None else run.data.ids == lit[0]
        data, answers = run.data, run.measures.answers
        return (data.held == lit.held) & (data.y == lit.truth) & (answers == lit.answer)

    @property
    def part(self) -> Part | None:
        return self._part if self._part and self._part.fits(self.shape) else None

    def select(self, part: Part | None) -> None:
        self._part, self._fold = part, None
        if part:
            self.clear_preview()
            self._on_select()

    @property
    def fold(self) -> float | None:
        """A place between two stages. None stands for the selected one."""
        return self._fold

    def fold_to(self, fold: float) -> None:
        """The nearest stage becomes the selected part, without `on_select`."""
        self._part, self._fold = Part("layer", round(fold)), fold

    def axes_of(self, stage: int, count: int = 2) -> tuple[int, ...]:
        """Which neurons a stage is plotted against. A layer's two stages agree."""
        view = self.slice if stage == 0 else None
        if view and view.is_partial and count == 2 and not self._turns.get(0):
            return tuple(view.schema.inputs_of(column)[0] for column in view.columns)
        choices = _neuron_choices(min(self.shape[stage], _MOST_AXES), count)
        return choices[self._turns.get((stage + 1) // 2, 0) % len(choices)]

    def all_axes(self) -> list[tuple[int, ...]]:
        return [self.axes_of(stage) for stage in range(len(self.shape))]

    def turn_axes(self, stage: int) -> None:
        """Plots the stage against its next neurons, going round for ever."""
        layer = (stage + 1) // 2
        self._turns[layer] = self._turns.get(layer, 0) + 1

    @property
    def preview(self) -> Preview | None:
        preview = self._preview
        return preview if preview and preview.version == self._workspace.run.version else None

    def show_preview(self, net: Network, shares: Any) -> None:
        self._preview = Preview(net, shares, self._workspace.run.version)

    def clear_preview(self) -> None:
        self._preview = None
