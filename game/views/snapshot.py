"""The value that views of a network are drawn from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from game.data.dataset import Dataset
from game.experiment.edits import BIAS
from game.experiment.learner import Learner
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.slicing import Slice, slice_of
from game.experiment.stages import Part, Shape, Stages, shape_of
from game.net.network import Network


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A net and its data, as one frame shows them. Weights are not copied, so it is not kept."""

    version: object  # the same only while the net, the data and the view are
    history: object  # the same for all moments of one run
    learner: Learner
    settings: Settings
    data: Dataset
    view: Slice
    traced_row: int | None
    selected: Part | None
    training: bool

    @staticmethod
    def of(
        run: Run,
        traced_row: int | None = None,
        selected: Part | None = None,
        training: bool = False,
        learner: Learner | None = None,
        view: Slice | None = None,
    ) -> Snapshot:
        """A `learner` that no longer changes can be shown in place of the run's."""
        view = view or slice_of(run)
        return Snapshot(
            version=(learner or run.version, view),
            history=run.history,
            learner=learner or run.learner,
            settings=run.settings,
            data=run.data,
            view=view,
            traced_row=traced_row,
            selected=selected,
            training=training,
        )

    @property
    def net(self) -> Network:
        return self.learner.net

    @property
    def shape(self) -> Shape:
        return shape_of(self.net, self.data.task)

    def weight_of(self, part: Part) -> float:
        layer = self.net.layers[part.layer]
        return float(
            layer.b[part.neuron] if part.source == BIAS else layer.W[part.neuron, part.source]
        )

    def stages_at(self, points: ArrayLike) -> Stages:
        """Sends one place on the map through the net, or many."""
        return Stages(self.view.inputs_at(points), self.data.task).send(self.net)

    @cached_property
    def example_row(self) -> int | None:
        """The traced row, or else the first training row."""
        if self.traced_row is not None or self.data.held.all():
            return self.traced_row
        return int(np.argmin(self.data.held))

    @cached_property
    def example(self) -> Stages | None:
        """That row's values at every stage."""
        if (row := self.example_row) is None:
            return None
        return Stages(self.learner.inputs.take([row]), self.data.task).send(self.net)
