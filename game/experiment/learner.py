"""A trainer under given conditions: the bridge from settings and data to the maths."""

import copy
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.data.dataset import Dataset
from game.data.digits import european_forms
from game.experiment.architecture import inputs_for, net_for, objective_for
from game.experiment.conditions import Conditions
from game.net.chance import stream
from game.net.evaluation import Inputs
from game.net.network import Network
from game.net.trainer import Dials, Examples, State, Step, Trainer

type Parameters = NDArray[np.float32]
_LEAST_WORK_A_NEURON = 16  # a narrow layer takes as long as one this wide


class _Prepared(NamedTuple):
    data: Dataset
    inputs: Inputs
    examples: Examples


class Learner:
    def __init__(
        self, conditions: Conditions, parameters: Parameters | None = None, shuffle: bool = True
    ) -> None:
        net = net_for(conditions.settings, conditions.data.schema)
        if parameters is not None:
            net.set_parameters(parameters)
        self.trainer = Trainer(net)
        self._key = int(stream(conditions.settings.seed, "shuffle").randint(2**31 - 1))
        self._shuffle = shuffle
        self._prepared: _Prepared | None = None
        self._work_a_row = sum(
            layer.W.shape[1] * max(len(layer.b), _LEAST_WORK_A_NEURON) for layer in net.layers
        )
        self.conditions = conditions

    @property
    def net(self) -> Network:
        return self.trainer.net

    @property
    def conditions(self) -> Conditions:
        return self._conditions

    @conditions.setter
    def conditions(self, conditions: Conditions) -> None:
        self._conditions = conditions
        for layer in self.net.layers:
            layer.on[:] = 1
        for index, neuron in conditions.switched_off:
            self.net.layers[index].on[neuron] = 0
        settings = conditions.settings
        self.dials = Dials(
            objective=objective_for(settings.loss, conditions.data.schema),
            optimizer=settings.optimizer,
            rate=float(settings.rate),
            momentum=float(settings.momentum),
            batch=int(settings.batch),
            l2=float(settings.l2),
            l1=float(settings.l1),
            dropout=float(settings.dropout),
            shuffle=self._shuffle,
            key=self._key,
            jitter=float(settings.jitter),
        )

    @property
    def inputs(self) -> Inputs:
        """Every row, held out or not."""
        return self._prepare().inputs

    @property
    def examples(self) -> Examples:
        """The training rows."""
        return self._prepare().examples

    @property
    def epoch_work(self) -> int:
        """Weight-visits in one epoch, for cutting long training into slices."""
        return max(1, len(self.examples)) * self._work_a_row

    def _prepare(self) -> _Prepared:
        data = self.conditions.data
        if self._prepared is None or self._prepared.data is not data:
            settings, is_pictures = self.conditions.settings, data.schema.is_pictures
            X = data.values if is_pictures else inputs_for(settings, data.points)
            examples = Examples(X[~data.held], data.y[~data.held], partial(european_forms, data))
            inputs = Inputs(X) if data.held.any() else examples.inputs
            self._prepared = _Prepared(data, inputs, examples)
        return self._prepared

    def save(self) -> State:
        return self.trainer.save()

    def restore(self, state: State) -> None:
        self.trainer.restore(state)

    def twin(self) -> Learner:
        twin = copy.copy(self)
        twin.trainer = self.trainer.copy()
        return twin

    def borrow(self, other: Learner) -> None:
        """Shares the prepared inputs of a learner with the same data and features."""
        self._prepared = other._prepare()

    def shed(self) -> None:
        """Drops the prepared inputs, which would outweigh all else in a stack of undos."""
        self._prepared = None

    def train(self, first_epoch: int, epochs: int, lead: int | None = None) -> int:
        """Returns the epochs done. Fewer than asked means that the next one diverges.

        The row with the id `lead` opens the first epoch, as a batch of its own.
        """
        place = None if lead is None else self._place_among_examples(lead)
        return self.trainer.train(self.examples, self.dials, first_epoch, epochs, place)

    def step_on(self, epoch: int, lead: int) -> Step:
        """Only the first step of an epoch that this row leads."""
        place = self._place_among_examples(lead)
        assert place is not None
        return self.trainer.step(self.examples, self.dials, epoch, place)

    def _place_among_examples(self, row_id: int) -> int | None:
        data = self.conditions.data
        row = data.row_of(row_id)
        return None if row is None or data.held[row] else int(np.count_nonzero(~data.held[:row]))
