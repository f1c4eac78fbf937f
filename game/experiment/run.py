"""A run: a pure function of its start and its edits, that can stand at any of its epochs."""

import copy
import itertools
import math
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from game.data.dataset import Dataset
from game.experiment.architecture import net_for
from game.experiment.conditions import Conditions, data_for
from game.experiment.edits import AnyEdit
from game.experiment.history import CHECKPOINT_BYTES, History
from game.experiment.holdout import Holdout
from game.experiment.learner import Learner, Parameters
from game.experiment.measures import Measures, measure
from game.experiment.settings import Settings
from game.net.network import Network

_versions = itertools.count()
_FORK_BYTES = 400_000
# Weight-visits between two looks at the clock: about a millisecond.
_WORK_PER_SLICE = 1_000_000
_BLOWN_UP_LOSS = 50.0


class Run:
    def __init__(
        self, settings: Settings, data: Dataset | None = None, parameters: Parameters | None = None
    ) -> None:
        conditions = Conditions(settings, data_for(settings) if data is None else data)
        self.learner = Learner(conditions, parameters)
        self.history = History(conditions, self.learner.save())
        self.threshold = settings.threshold
        self.trained_on: tuple[Holdout, ...] = ()  # before it began, if its weights are a model's
        self.epoch = 0
        self.end = 0
        self.diverged = False  # the epoch after `end` is not finite
        self.version = next(_versions)  # never the same for two moments, even of different runs
        self._measured: tuple[object, Measures] | None = None
        self._settings: tuple[Settings, Settings] = (settings, settings)

    @property
    def settings(self) -> Settings:
        trained, shown = self._settings
        if trained is not self.learner.conditions.settings or shown.threshold != self.threshold:
            trained = self.learner.conditions.settings
            self._settings = (trained, replace(trained, threshold=self.threshold))
        return self._settings[1]

    @property
    def data(self) -> Dataset:
        return self.learner.conditions.data

    @property
    def net(self) -> Network:
        return self.learner.net

    @property
    def can_train(self) -> bool:
        return len(self.learner.examples) > 0

    @cached_property
    def from_model(self) -> bool:
        """Whether it started from other weights than the ones that its seed draws."""
        origin = self.history.origin
        drawn = net_for(origin.settings, origin.data.schema).parameters().tobytes()
        return not self.history.checkpoints[0][0].startswith(drawn)

    @property
    def measures(self) -> Measures:
        key = (self.version, self.threshold)
        if self._measured is None or self._measured[0] != key:
            self._measured = (key, measure(self.learner, self.threshold))
        return self._measured[1]

    def train(self, epochs: int, deadline: float = math.inf) -> int:
        """Train on from here, dropping any future. Returns the epochs done."""
        self._commit()
        start = self.epoch
        self._sample_losses()
        self._advance(start + epochs, deadline)
        return self.epoch - start

    def seek(self, epoch: int, deadline: float = math.inf) -> bool:
        """Move to an epoch of the run. False if time ran out on the way: call again."""
        epoch = self.history.reachable(max(0, min(epoch, self.end)), self.epoch)
        if epoch < self.epoch == self.end:
            self.keep_checkpoint()  # so that the way back to the end takes no replay
        checkpoint = self.history.checkpoint_before(epoch)
        if not checkpoint <= self.epoch <= epoch:
            self._return_to(checkpoint)
        return self._advance(epoch, deadline)

    def keep_checkpoint(self) -> None:
        self.history.add_checkpoint(self.epoch, self.learner.save())

    def resume_before(self, epoch: int) -> None:
        """Stand at the checkpoint before an epoch, in a history just filled in from a file."""
        self._return_to(self.history.checkpoint_before(epoch))

    def edit(self, edit: AnyEdit) -> None:
        """Change the run at this epoch, dropping any future."""
        self._commit()
        self.history.add(self.epoch, edit)
        self._apply(edit)
        self.version = next(_versions)
        if self.epoch > 0:  # training samples epoch 0; until then the kernels may be compiling
            self._sample_losses()

    def fork(self, to_read: bool = False) -> Run:
        """One that is only `to_read`, and soon dropped, shares the inputs and the measures."""
        twin = copy.copy(self)
        twin.learner = self.learner.twin()
        if not to_read:
            twin._measured = None
            twin.learner.shed()
        twin.history = self.history.light_copy(_FORK_BYTES, needed=[self.end])
        twin.keep_checkpoint()
        return twin

    def carried_on(self) -> Run:
        """A fork with a full allowance of history, which a runner in a race does not have."""
        twin = self.fork()
        twin.history.most_bytes = CHECKPOINT_BYTES
        return twin

    def way_back_from_trouble(self) -> Iterator[int]:
        """Epochs to seek, each before asking for the next.

        The last has the lowest loss since the latest edit that was made while the run was healthy.
        """
        for since in sorted({0, *self.history.edit_epochs}, reverse=True):
            yield since
            if (self.measures.training.loss or 0) < _BLOWN_UP_LOSS:
                break
        epochs, losses = self.history.curve(self.end)
        better = (epochs > self.epoch) & (losses[:, 0] < (self.measures.training.loss or 0))
        if better.any():
            yield int(epochs[better][np.argmin(losses[better, 0])])

    def _return_to(self, checkpoint: int) -> None:
        self.learner.restore(self.history.checkpoints[checkpoint])
        self.learner.conditions = self.history.conditions_before(checkpoint)
        self.epoch = checkpoint
        self._arrive()

    def _commit(self) -> None:
        if self.epoch < self.end:
            self.history.cut_after(self.epoch)
            self.end = self.epoch
        self.diverged = False

    def _advance(self, target: int, deadline: float) -> bool:
        """False if time ran out."""
        learner, history = self.learner, self.history
        while self.epoch < target:
            stop = min(
                target,
                history.next_stop(self.epoch),
                self.epoch + _WORK_PER_SLICE // learner.epoch_work,
            )
            wanted = max(1, stop - self.epoch)
            done = learner.train(self.epoch, wanted, history.lead_at(self.epoch))
            if done:
                self.epoch += done
                self.end = max(self.end, self.epoch)
                sampled = history.wants_sample(self.epoch)
                if history.wants_checkpoint(self.epoch):
                    self.keep_checkpoint()
                self._arrive()
                if sampled and math.isnan(history.losses[self.epoch // history.stride, 0]):
                    self._sample_losses()
            if done < wanted:
                self.diverged = True
                break
            if self.epoch < target and time.perf_counter() >= deadline:
                return False
        return True

    def _arrive(self) -> None:
        for edit in self.history.edits_at(self.epoch):
            self._apply(edit)
        self.version = next(_versions)

    def _apply(self, edit: AnyEdit) -> None:
        self.learner.conditions = edit.changed(self.learner.conditions)
        edit.touch(self.learner)

    def _sample_losses(self) -> None:
        row, between = divmod(self.epoch, self.history.stride)
        if not between:
            pair = (self.measures.training.loss, self.measures.held.loss)
            self.history.losses[row] = [np.nan if loss is None else loss for loss in pair]


def divergence_reason(settings: Settings) -> str:
    cause = f"A learning rate of {settings.rate:g}"
    if settings.optimizer in ("sgd", "nesterov") and settings.momentum >= 0.5:
        cause += f" with momentum {settings.momentum:g}"
    return (
        f"{cause} made each step overshoot further than the last, "
        "until the numbers grew too large to hold."
    )
