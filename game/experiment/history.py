"""What a run remembers: its edits, and evenly spaced samples that thin out as it grows."""

import copy
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.experiment.conditions import Conditions
from game.experiment.edits import AnyEdit, Lead
from game.net.trainer import State

SAMPLES = 2048
CHECKPOINT_BYTES = 80_000_000  # room for one at each sample on a map, and for 260 of the digits net
MAX_EDITS = 200_000
_EDITS_PER_SNAPSHOT = 64


class History:
    def __init__(self, origin: Conditions, state: State) -> None:
        self.edits: list[AnyEdit] = []
        self.edit_epochs: list[int] = []
        self.stride = 1
        self.most_bytes = CHECKPOINT_BYTES
        # Up to this epoch, another revision of the trainer did the work, so it cannot be replayed.
        self.foreign_until = 0
        self._spacing = 1  # between checkpoints
        # Row k: training and held-out loss at epoch k · stride, NaN where there is none.
        self.losses = np.full((SAMPLES, 2), np.nan)
        # The state at an epoch, before or after its edits. Change them through the methods below.
        self.checkpoints: dict[int, State] = {0: state}
        self._checkpoint_epochs = [0]
        self._snapshots = [origin]
        self._latest: tuple[int, Conditions] | None = None  # after so many edits

    @property
    def origin(self) -> Conditions:
        return self._snapshots[0]

    def set_stride(self, stride: int) -> None:
        """Of a history that is new, or being filled in from a file."""
        self.stride = self._spacing = stride

    def set_checkpoints(self, states: dict[int, State]) -> None:
        self.checkpoints, self._checkpoint_epochs = states, sorted(states)

    def edits_at(self, epoch: int) -> list[AnyEdit]:
        epochs = self.edit_epochs
        return self.edits[bisect_left(epochs, epoch) : bisect_right(epochs, epoch)]

    def lead_at(self, epoch: int) -> int | None:
        leads = [edit.row_id for edit in self.edits_at(epoch) if isinstance(edit, Lead)]
        return leads[-1] if leads else None

    def next_stop(self, epoch: int) -> int:
        """The first epoch after this one with a sample or an edit."""
        sample = (epoch // self.stride + 1) * self.stride
        index = bisect_right(self.edit_epochs, epoch)
        return min(sample, self.edit_epochs[index]) if index < len(self.edits) else sample

    def checkpoint_before(self, epoch: int) -> int:
        return self._checkpoint_epochs[bisect_right(self._checkpoint_epochs, epoch) - 1]

    def reachable(self, epoch: int, present: int) -> int:
        """The epoch itself if it can be replayed, or else the nearest checkpoint.

        A single step from the present goes on to the next one, rather than nowhere.
        """
        if epoch > self.foreign_until or epoch in self.checkpoints:
            return epoch
        stops = self._checkpoint_epochs
        if abs(epoch - present) == 1:
            stops = [stop for stop in stops if (stop - present) * (epoch - present) > 0] or stops
        return min(stops, key=lambda stop: abs(stop - epoch))

    def wants_checkpoint(self, epoch: int) -> bool:
        return epoch % self._spacing == 0 and epoch not in self.checkpoints

    def add_checkpoint(self, epoch: int, state: State) -> None:
        if epoch in self.checkpoints:
            return
        if len(self.checkpoints) * len(state[0]) >= self.most_bytes:
            self._space_out()
        self.checkpoints[epoch] = state
        insort(self._checkpoint_epochs, epoch)

    def _space_out(self) -> None:
        self._spacing *= 2
        self._keep_checkpoints(e for e in self.checkpoints if e % self._spacing == 0)

    def _keep_checkpoints(self, epochs: Iterable[int]) -> None:
        """And all that replay could not put back."""
        foreign = self._checkpoint_epochs[
            : bisect_right(self._checkpoint_epochs, self.foreign_until)
        ]
        self._checkpoint_epochs = sorted({*foreign, *epochs})
        self.checkpoints = {epoch: self.checkpoints[epoch] for epoch in self._checkpoint_epochs}

    def conditions_before(self, epoch: int) -> Conditions:
        """The conditions on arrival at an epoch."""
        count = bisect_left(self.edit_epochs, epoch)
        if self._latest and self._latest[0] == count:
            return self._latest[1]  # the very same data, whose inputs are then prepared already
        snapshot = min(count // _EDITS_PER_SNAPSHOT, len(self._snapshots) - 1)
        conditions = self._snapshots[snapshot]
        for index in range(snapshot * _EDITS_PER_SNAPSHOT, count):
            conditions = self.edits[index].changed(conditions)
            if (index + 1) % _EDITS_PER_SNAPSHOT == 0:
                self._snapshots.append(conditions)
        self._latest = (count, conditions)
        return conditions

    def add(self, epoch: int, edit: AnyEdit) -> None:
        same_moment = self.edit_epochs[-1:] == [epoch]
        if (
            same_moment
            and edit.subject() is not None
            and edit.subject() == self.edits[-1].subject()
        ):
            self._keep_edits(len(self.edits) - 1)
        self.edits.append(edit)
        self.edit_epochs.append(epoch)

    def wants_sample(self, epoch: int) -> bool:
        """Whether this epoch is sampled, once there is room for it."""
        while epoch >= SAMPLES * self.stride:
            self.stride *= 2
            kept = self.losses[::2]
            self.losses = np.concatenate([kept, np.full_like(kept, np.nan)])
        while self._spacing < self.stride:
            self._space_out()
        return epoch % self.stride == 0

    def cut_after(self, epoch: int) -> None:
        self._keep_edits(bisect_right(self.edit_epochs, epoch))
        self.foreign_until = min(self.foreign_until, epoch)
        self._keep_checkpoints(e for e in self.checkpoints if e <= epoch)
        self.losses[epoch // self.stride + 1 :] = np.nan

    def curve(self, end: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        count = end // self.stride + 1
        return np.arange(count) * self.stride, self.losses[:count]

    def best_held_epoch(self, end: int) -> int | None:
        """The sampled epoch with the lowest held-out loss."""
        held = self.curve(end)[1][:, 1]
        return None if np.isnan(held).all() else int(np.nanargmin(held)) * self.stride

    def light_copy(self, most_bytes: int, needed: Iterable[int]) -> History:
        """The same history with fewer checkpoints; replay puts them back as they are needed.

        Those that stay are spread evenly over the epochs, with one close before each `needed` one.
        """
        twin = copy.copy(self)
        twin.edits, twin.edit_epochs = self.edits[:], self.edit_epochs[:]
        twin.losses, twin._snapshots = self.losses.copy(), self._snapshots[:]
        room, last = max(1, most_bytes // len(self.checkpoints[0][0])), self._checkpoint_epochs[-1]
        spacing = self._spacing  # a power of two, so that they outlive its doubling
        while last > room * spacing:
            spacing *= 2
        earliest = {epoch // spacing: epoch for epoch in reversed(self._checkpoint_epochs)}
        twin._keep_checkpoints([*earliest.values(), *map(self.checkpoint_before, needed)])
        return twin

    def _keep_edits(self, count: int) -> None:
        del self.edits[count:], self.edit_epochs[count:]
        del self._snapshots[count // _EDITS_PER_SNAPSHOT + 1 :]
        self._latest = None
