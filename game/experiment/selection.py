"""What is being looked at in a workspace's net."""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from game.experiment.stages import Part, last_stage, stage_width
from game.experiment.workspace import Workspace
from game.net.network import Network


class Preview(NamedTuple):
    """A net from the loss landscape, shown on the map until the run moves."""

    net: Network
    shares: Any
    version: int


@cache
def _neuron_choices(width: int, count: int) -> list[tuple[int, ...]]:
    return list(combinations(range(width), min(count, width)))


class Selection:
    """A part of the net, how its layers are plotted, and a preview. None outlives its meaning."""

    def __init__(self, workspace: Workspace, on_select: Callable[[], object]) -> None:
        self._workspace, self._on_select = workspace, on_select
        self._part: Part | None = None
        self._fold: float | None = None
        self._turns: dict[int, int] = {}  # how often each layer's choice of axes has been cycled
        self._preview: Preview | None = None

    @property
    def _widths(self) -> tuple[int, ...]:
        return self._workspace.run.net.widths

    @property
    def part(self) -> Part | None:
        return self._part if self._part and self._part.fits(self._widths) else None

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
        choices = _neuron_choices(stage_width(self._widths, stage), count)
        return choices[self._turns.get((stage + 1) // 2, 0) % len(choices)]

    def all_axes(self) -> list[tuple[int, ...]]:
        return [self.axes_of(stage) for stage in range(last_stage(self._widths) + 1)]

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
