"""What a run remembers: its edits, and evenly spaced samples that thin out as it grows."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.experiment.conditions import Conditions
from game.experiment.edits import AnyEdit, Lead
from game.experiment.learner import State

# The largest net's checkpoint takes 18 KB, so a full history takes 38 MB at any length.
SAMPLES = 2048
MAX_EDITS = 200_000
_EDITS_PER_SNAPSHOT = 64


class History:
    def __init__(self, origin: Conditions, state: State) -> None:
        self.edits: list[AnyEdit] = []
        self.edit_epochs: list[int] = []
        self.stride = 1
        self.checkpoint_every = 1  # samples
        # Row k: training and held-out loss at epoch k · stride, NaN where there is none.
        self.losses = np.full((SAMPLES, 2), np.nan)
        # The state on arrival at an epoch, before its edits. All but epoch 0 can be replayed.
        self.checkpoints: dict[int, State] = {0: state}
        self._snapshots = [origin]

    @property
    def origin(self) -> Conditions:
        return self._snapshots[0]

    def edits_at(self, epoch: int) -> list[AnyEdit]:
        epochs = self.edit_epochs
        return self.edits[bisect_left(epochs, epoch) : bisect_right(epochs, epoch)]

    def lead_at(self, epoch: int) -> int | None:
        leads = [edit.report for edit in self.edits_at(epoch) if isinstance(edit, Lead)]
        return leads[-1] if leads else None

    def next_stop(self, epoch: int) -> int:
        """The first epoch after this one with a sample or an edit."""
        sample = (epoch // self.stride + 1) * self.stride
        index = bisect_right(self.edit_epochs, epoch)
        return min(sample, self.edit_epochs[index]) if index < len(self.edits) else sample

    def checkpoint_before(self, epoch: int) -> int:
        epoch -= epoch % self.stride
        while epoch not in self.checkpoints:
            epoch -= self.stride
        return epoch

    def conditions_before(self, epoch: int) -> Conditions:
        """The conditions on arrival at an epoch."""
        count = bisect_left(self.edit_epochs, epoch)
        snapshot = min(count // _EDITS_PER_SNAPSHOT, len(self._snapshots) - 1)
        conditions = self._snapshots[snapshot]
        for index in range(snapshot * _EDITS_PER_SNAPSHOT, count):
            conditions = self.edits[index].changed(conditions)
            if (index + 1) % _EDITS_PER_SNAPSHOT == 0:
                self._snapshots.append(conditions)
        return conditions

    def add(self, epoch: int, edit: AnyEdit) -> None:
        same_moment = self.edit_epochs[-1:] == [epoch]
        if same_moment and edit.target() is not None and edit.target() == self.edits[-1].target():
            self._keep_edits(len(self.edits) - 1)
        self.edits.append(edit)
        self.edit_epochs.append(epoch)

    def wants_sample(self, epoch: int) -> bool:
        """Whether this epoch is sampled, once there is room for it."""
        while epoch >= SAMPLES * self.stride:
            self.stride *= 2
            kept = self.losses[::2]
            self.losses = np.concatenate([kept, np.full_like(kept, np.nan)])
            self.checkpoints = {e: s for e, s in self.checkpoints.items() if e % self.stride == 0}
        return epoch % self.stride == 0

    def cut_after(self, epoch: int) -> None:
        self._keep_edits(bisect_right(self.edit_epochs, epoch))
        self.checkpoints = {e: s for e, s in self.checkpoints.items() if e <= epoch}
        self.losses[epoch // self.stride + 1 :] = np.nan

    def curve(self, end: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        count = end // self.stride + 1
        return np.arange(count) * self.stride, self.losses[:count]

    def light_copy(self, most_bytes: int, needed: Iterable[int]) -> "History":
        """The same history with fewer checkpoints; replay puts them back as they are needed.

        Those that stay are spread evenly over the epochs, with one close before each `needed` one.
        """
        twin = copy.copy(self)
        twin.edits, twin.edit_epochs = self.edits[:], self.edit_epochs[:]
        twin.losses, twin._snapshots = self.losses.copy(), self._snapshots[:]
        room, last = most_bytes // len(self.checkpoints[0][0]), max(self.checkpoints)
        spacing = self.stride  # a power of two, so that they outlive a doubling of the stride
        while last > room * spacing:
            spacing *= 2
        earliest = {epoch // spacing: epoch for epoch in sorted(self.checkpoints, reverse=True)}
        kept = {*earliest.values(), *map(self.checkpoint_before, needed)}
        twin.checkpoints = {epoch: self.checkpoints[epoch] for epoch in sorted(kept)}
        return twin

    def _keep_edits(self, count: int) -> None:
        del self.edits[count:], self.edit_epochs[count:]
        del self._snapshots[count // _EDITS_PER_SNAPSHOT + 1 :]
