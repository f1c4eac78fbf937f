"""A net and its optimizer's memory: the bridge from settings and reports to the kernels."""

import copy

import numpy as np
from numpy.typing import NDArray

from game.experiment.conditions import Conditions
from game.experiment.settings import Settings
from game.net.activations import ACTIVATIONS
from game.net.chance import stream
from game.net.features import inputs_at
from game.net.lanes import WIDTH, Floats, zero_rows
from game.net.losses import LOSSES
from game.net.network import (
    BIAS,
    Net,
    Work,
    blank_net,
    copy_of,
    draw_weights,
    evaluate,
    new_work,
    used_mask,
)
from game.net.optimizers import OPTIMIZERS
from game.net.training import NO_LEAD, Dials, Examples, Memory, is_sound, train
from game.weather.reports import Reports

State = tuple[bytes, int]  # the weights and memory in use, and the count of steps


def net_for(settings: Settings) -> Net:
    """The settings' architecture, with the seed's starting weights."""
    net = blank_net(settings.widths, list(ACTIVATIONS).index(settings.activation))
    draw_weights(net, stream(settings.seed, "weights", settings.start))
    return net


def loss_code(settings: Settings) -> int:
    return list(LOSSES).index(settings.loss)


def scores_of(net: Net, inputs: Floats, work: Work | None = None) -> NDArray[np.float64]:
    scores = np.empty(len(inputs))
    evaluate(net, work or new_work(len(net.weights)), inputs, scores)
    return scores


def stages_of(net: Net, inputs: Floats) -> Work:
    """Every layer's sums and activations for every row of inputs."""
    work = new_work(len(net.weights), max(1, len(inputs)))
    scores_of(net, inputs, work)
    return work


class Learner:
    def __init__(
        self, conditions: Conditions, weights: Floats | None = None, shuffle: bool = True
    ) -> None:
        settings = conditions.settings
        drawn = net_for(settings)
        self._allocate(drawn)
        self.net.weights[:] = drawn.weights if weights is None else weights
        self.used = used_mask(settings.widths)
        self._in_use = np.flatnonzero(np.broadcast_to(self.used, self._numbers.shape))
        self._key = int(stream(settings.seed, "shuffle").randint(2**31 - 1))
        self._shuffle = shuffle
        self._prepared: tuple[Reports, Floats, Examples] | None = None
        self.conditions = conditions

    @property
    def conditions(self) -> Conditions:
        return self._conditions

    @conditions.setter
    def conditions(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self.net.gates[:] = 1
        for place in conditions.switched_off:
            self.net.gates[place] = 0
        s = conditions.settings
        self.dials = Dials(
            loss_code(s), list(OPTIMIZERS).index(s.optimizer), float(s.rate), float(s.momentum),
            int(s.batch), float(s.l2), float(s.l1), float(s.dropout), self._shuffle, self._key,
        )  # fmt: skip

    @property
    def inputs(self) -> Floats:
        """A row for every report, held out or not."""
        return self._prepare()[1]

    @property
    def examples(self) -> Examples:
        """The training reports."""
        return self._prepare()[2]

    @property
    def epoch_work(self) -> int:
        """Weight-visits in one epoch, for cutting long training into slices."""
        return max(1, len(self.examples.rough)) * WIDTH * int(self.net.widths.sum())

    def _prepare(self) -> tuple[Reports, Floats, Examples]:
        reports = self.conditions.reports
        if self._prepared is None or self._prepared[0] is not reports:
            inputs = inputs_at(reports.points, self.conditions.settings.features)
            rough = reports.rough[~reports.held]
            examples = Examples(inputs[~reports.held], rough, np.arange(len(rough)))
            self._prepared = (reports, inputs, examples)
        return self._prepared

    def save(self) -> State:
        return self._numbers.take(self._in_use).tobytes(), int(self.memory.steps[0])

    def restore(self, state: State) -> None:
        self._numbers.put(self._in_use, np.frombuffer(state[0], np.float32))
        self.memory.steps[0] = state[1]

    def twin(self) -> "Learner":
        twin = copy.copy(self)
        twin._allocate(copy_of(self.net))
        twin.restore(self.save())
        return twin

    def _allocate(self, net: Net) -> None:
        self._numbers = zero_rows(3, len(net.weights), BIAS + 1)
        self.net = net._replace(weights=self._numbers[0])
        self.memory = Memory(self._numbers[1], self._numbers[2], np.zeros(1, np.int64))
        self.work = new_work(len(net.weights))

    def borrow(self, other: "Learner") -> None:
        """Shares the prepared inputs of a learner with the same reports and features."""
        self._prepared = other._prepare()

    def shed(self) -> None:
        """Drops the prepared inputs, which would outweigh all else in a stack of undos."""
        self._prepared = None

    def forget(self) -> None:
        self._numbers[1:] = 0
        self.memory.steps[0] = 0

    def is_sound(self) -> bool:
        return is_sound(self.net, self.memory)

    def train(self, first_epoch: int, epochs: int, lead: int | None = None) -> int:
        """Returns the epochs done. Fewer than asked means that the next one diverges."""
        before = self.save()
        done = self._run(first_epoch, epochs, lead, len(self.examples.rough))
        if done < epochs:
            self._numbers[:] = 0  # NaN spreads to the unused lanes too
            self.work = new_work(len(self.net.weights))
            self.restore(before)
            self._run(first_epoch, done, lead, len(self.examples.rough))
        return done

    def step_on(self, epoch: int, report: int) -> bool:
        """Only the first step of an epoch that `report` leads. False if it diverges."""
        return self._run(epoch, 1, report, 1) == 1

    def _run(self, first_epoch: int, epochs: int, lead: int | None, stop: int) -> int:
        reports = self.conditions.reports
        row = reports.row_of(lead)
        place = NO_LEAD if row is None else int(np.count_nonzero(~reports.held[:row]))
        return train(
            self.net, self.memory, self.work, self.dials, self.examples,
            first_epoch, epochs, place, stop,
        )  # fmt: skip
