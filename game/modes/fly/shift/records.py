"""What is kept of shifts between starts: the one in progress, and the best."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import msgspec

from game.files.memory import Stored, recall, store
from game.flight.shift.state import Count, State

_IN_PROGRESS, _BEST = "shift.json", "best shifts.json"
MOST_RESULTS = 100


class Result(msgspec.Struct, frozen=True, order=True):
    landed: Count
    day: Count
    code: Annotated[int, msgspec.Meta(ge=0)]


class _InProgress(Stored):
    shift: State | None = None
    on_screen: bool = False


class _Best(Stored):
    results: list[Result] = msgspec.field(default_factory=list)


def _best_of(results: list[Result]) -> list[Result]:
    """One for each code, the best first."""
    return sorted({each.code: each for each in sorted(results)}.values(), reverse=True)[
        :MOST_RESULTS
    ]


class Records:
    def __init__(self, folder: Path | None, save: Callable[[Callable[[], object]], object]) -> None:
        """With no `folder`, nothing is read or saved. `save` runs a write beside the frame loop."""
        self._folder, self._save = folder, save
        kept = recall(folder / _IN_PROGRESS, _InProgress) if folder else _InProgress()
        self.unfinished, self.was_interrupted = kept.shift, kept.on_screen and bool(kept.shift)
        self.best = _best_of(recall(folder / _BEST, _Best).results) if folder else []

    def keep(self, state: State, on_screen: bool) -> None:
        """A shift that is given up for a new one counts too, as far as it came."""
        if state.landed:
            self.best = _best_of([*self.best, Result(state.landed, state.day, state.code)])
        if self._folder:
            copy = msgspec.to_builtins(
                _InProgress(shift=None if state.loss else state, on_screen=on_screen)
            )
            self._save(partial(_write, self._folder, copy, self.best))


def _write(folder: Path, in_progress: object, best: list[Result]) -> None:
    store(folder / _IN_PROGRESS, in_progress)
    theirs = recall(folder / _BEST, _Best).results  # another window may have added some
    store(folder / _BEST, _Best(results=_best_of([*theirs, *best])))
