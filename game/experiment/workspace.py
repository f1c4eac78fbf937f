"""The experiment being worked on: a run, its playback, and undo. It needs no screen."""

import math
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from game.data.dataset import MAX_ROWS
from game.errors import UserError
from game.experiment.architecture import check_fit
from game.experiment.edits import AddPicture, AddRow, AnyEdit, RemoveRows, SetDial, SetWeight
from game.experiment.history import MAX_EDITS
from game.experiment.playback import Pace, Playback
from game.experiment.restarting import restarted, with_new_weights
from game.experiment.run import Run
from game.experiment.settings import FIELDS, Group, label_of

UNDO_DEPTH = 40
_SEEK_SECONDS = 0.03


class UndoEntry(NamedTuple):
    label: str
    run: Run


class Replay(NamedTuple):
    """A seek that takes more than one frame."""

    start: int
    goal: int
    later_goals: Iterator[int]


class Workspace(Playback):
    def __init__(self, run: Run, purpose: Literal["own", "lesson", "game"] = "own") -> None:
        super().__init__(Pace())
        self.run, self.purpose = run, purpose
        self.pace.suit(run.data)
        self.ready = True  # False while the kernels compile
        self.traced: int | None = None
        self.stumbled = False  # training has just diverged, and nobody has been told
        self.replay: Replay | None = None
        # These are shown the run just before it is replaced, or loses its later epochs.
        self.leaving: Callable[[Run], object] = lambda _run: None
        self.cutting: Callable[[Run], object] = lambda _run: None
        self.undos: deque[UndoEntry] = deque(maxlen=UNDO_DEPTH)
        self.redos: list[UndoEntry] = []
        self._gesture: object = None
        self._before_reset: Run | None = None

    @property
    def started(self) -> bool:
        """Whether the weights are worth anything."""
        return self.run.end > 0 or self.run.from_model

    @property
    def locked(self) -> bool:
        """Whether to ask before starting again. In a lesson or a game, that costs nothing."""
        return self.started and self.purpose == "own"

    @property
    def traced_row(self) -> int | None:
        row = self.run.data.row_of(self.traced)
        return None if row is None or self.run.data.held[row] else row

    def work(self, seconds: float, deadline: float) -> None:
        """Do the training that `seconds` of play are worth, as far as the deadline allows."""
        if not self.ready or self.replay:
            return
        if not (self.playing and self.run.can_train):
            return
        due = self.epochs_due(seconds, self.run.epoch)

        def train(until: float) -> None:
            if due:
                self.train(due, until)
                self.pause_at_stop(self.run.epoch)

        self.within(deadline, train)

    def start_over(self, run: Run) -> None:
        """Replaces the run, with nothing to undo."""
        self._change_to(run)
        self.undos.clear()
        self.redos.clear()
        self.traced = self.replay = self._gesture = self._before_reset = None

    @contextmanager
    def showing(self, run: Run) -> Iterator[None]:
        """Another run stands in for a moment, as for one frame of a clip. Nothing is recorded."""
        own, self.run = self.run, run
        try:
            yield
        finally:
            self.run = own

    def step(self, epochs: int) -> None:
        """Walk along the run; past its end, train."""
        self.pause()
        target = self.run.epoch + epochs
        if target <= self.run.end or self.run.epoch < self.run.end:
            self.seek(target)
        elif self.ready and self.run.can_train:
            self.train(epochs)

    def seek(self, epoch: int) -> None:
        self.pause()
        if self.ready:
            self._seek_each(iter([epoch]))

    def continue_replay(self) -> None:
        if self.replay and self.run.seek(self.replay.goal, time.perf_counter() + _SEEK_SECONDS):
            self._seek_each(self.replay.later_goals)

    def stop_replay(self) -> None:
        self.replay = None

    def _seek_each(self, goals: Iterator[int]) -> None:
        self.replay, deadline = None, time.perf_counter() + _SEEK_SECONDS
        for goal in goals:
            goal = max(0, min(goal, self.run.end))
            if not self.run.seek(goal, deadline):
                self.replay = Replay(self.run.epoch, goal, goals)
                return

    def train(self, epochs: int, deadline: float = math.inf) -> None:
        if self.run.epoch < self.run.end:
            self.remember("Training from an earlier epoch")
            self._cut()
        self.redos.clear()
        self.run.train(epochs, deadline)
        self.playing = self.playing and not self.run.diverged
        self.stumbled = self.run.diverged

    def edit(self, edit: AnyEdit, gesture: object = None) -> None:
        """Edits that share a gesture, such as one drag, are undone together."""
        added = edit.copies if isinstance(edit, AddPicture) else isinstance(edit, AddRow)
        if added and len(self.run.data) + added > MAX_ROWS:
            raise UserError(f"There is no room for more than {MAX_ROWS:,} examples.")
        if len(self.run.history.edits) >= MAX_EDITS:
            raise UserError(f"A run holds {MAX_EDITS:,} edits. Reset starts a new one.")
        if isinstance(edit, SetWeight) and self.ready and not _stays_sound(self.run, edit):
            raise UserError("With that weight, the net's numbers would be too large to hold.")
        self.remember(edit.describe(self.run.data.schema), gesture)
        self._apply(edit)

    def _apply(self, edit: AnyEdit) -> None:
        if self.run.epoch < self.run.end:
            self._cut()
        self.run.edit(edit)

    def _cut(self) -> None:
        self.cutting(self.run)
        _bring_pictures_back(self.run)

    def with_later_pictures(self) -> Run:
        """A copy of the run, with any pictures that were drawn after this epoch."""
        run = self.run.fork()
        _bring_pictures_back(run)
        return run

    def needs_reset(self, values: Mapping[str, Any]) -> bool:
        return self.started and _restarts(self._differing(values))

    def change(self, values: Mapping[str, Any], gesture: object = None) -> None:
        """Dials apply live. Data and architecture start a new run."""
        asked, values = values, self._differing(values)
        if _restarts(values):
            label = label_of(next(iter(values)), self.run.data.schema)
            self.replace(
                restarted(self.with_later_pictures(), values, asked), f"{label} changed", gesture
            )
            return
        check_fit(self.run.settings.changed(values), self.run.data.schema)
        for key, value in values.items():
            if FIELDS[key].group is Group.POLICY:
                self.run.threshold = value
            else:
                self.edit(SetDial(key, value), gesture)

    def reset(self) -> None:
        """New starting weights on the same data."""
        before = self.run
        self.replace(with_new_weights(self.with_later_pictures()), "Reset")
        self._before_reset = before if before.epoch else None

    @property
    def last_net(self) -> Run | None:
        """The run before the latest Reset, while both still lie on one loss landscape."""
        before, run = self._before_reset, self.run
        is_alike = before and before is not run and before.data is run.data
        terrains = (before, run) if before and is_alike else ()
        kinds = {
            (r.net.widths, r.settings.features, r.settings.activation, r.settings.loss)
            for r in terrains
        }
        return before if len(kinds) == 1 else None

    def replace(self, run: Run, label: str, gesture: object = None) -> None:
        self.remember(label, gesture)
        if run.data.ids is not self.run.data.ids:
            self.traced = None
        self._change_to(run)

    def _change_to(self, run: Run) -> None:
        self.leaving(self.run)
        self.run, self.playing = run, False
        self.pace.suit(run.data)

    def rewind_gently(self) -> None:
        """The way out of a divergence: back to before the trouble, with a tenth of the rate."""
        rate = max(FIELDS["lr"].stops[0], float(f"{self.run.settings.rate / 10:.12g}"))

        def goals() -> Iterator[int]:
            yield from self.run.way_back_from_trouble()
            self._apply(SetDial("lr", rate))

        self.remember("Rewind")
        self._seek_each(goals())

    def remember(self, label: str, gesture: object = None) -> None:
        if gesture is None or gesture != self._gesture:
            self.undos.append(UndoEntry(label, self.run.fork()))
        self._gesture, self.replay = gesture, None
        self.redos.clear()

    def undo(self) -> str | None:
        return self._swap(self.undos, self.redos)

    def redo(self) -> str | None:
        return self._swap(self.redos, self.undos)

    def _swap(
        self, source: deque[UndoEntry] | list[UndoEntry], sink: deque[UndoEntry] | list[UndoEntry]
    ) -> str | None:
        if not source:
            return None
        label, run = source.pop()
        sink.append(UndoEntry(label, self.run.fork()))
        self._change_to(run)
        self.replay, self._gesture = None, None
        return label

    def _differing(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Choosing built-in data replaces a file's, whatever the settings still name."""
        loaded = bool(self.run.data.source)
        return {
            key: value
            for key, value in values.items()
            if value != self.run.settings.get(key) or (key == "w" and loaded)
        }


def _bring_pictures_back(run: Run) -> None:
    """Going back in time rewinds the net. It must not undo the work of drawing."""
    if run.data.schema.is_pictures:
        later = run.history.edits[bisect_right(run.history.edit_epochs, run.epoch) :]
        for edit in later:
            if isinstance(edit, AddPicture | RemoveRows):
                run.edit(edit)


def _stays_sound(run: Run, edit: SetWeight) -> bool:
    """A net on the brink of diverging could be tipped into one that no model file may hold."""
    trial = run.learner.twin()
    edit.touch(trial)
    return trial.trainer.is_sound()


def _restarts(values: Mapping[str, Any]) -> bool:
    return any(FIELDS[key].group in (Group.DATA, Group.NETWORK) for key in values)
