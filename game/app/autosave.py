"""Keeps the run on screen, and each one that is left behind, in the recent runs."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.app.saves import Saves, Subject
from game.engine.jobs import Jobs
from game.experiment.lineage import Lineage, is_blank
from game.experiment.run import Run
from game.files.recent import Listing, RecentRuns
from game.files.run_notes import RunNotes
from game.widgets.dialog import Answer

AUTOSAVE_SECONDS = 10
_REPLAY_SECONDS = 0.5
_OWN, _LESSON = "own", "lesson"


def _moment(run: Run) -> object:
    return run.version, run.threshold


def _at_its_end(run: Run) -> Run:
    """Unless getting there would keep other saves waiting."""
    ahead = run.fork()
    return ahead if ahead.seek(run.end, time.perf_counter() + _REPLAY_SECONDS) else run


class Autosave:
    def __init__(
        self, runs: RecentRuns, jobs: Jobs, saves: Saves, remedy: Answer, run: Run, enabled: bool
    ) -> None:
        self._runs, self._jobs, self._saves, self._remedy = runs, jobs, saves, remedy
        self._enabled = enabled
        self._lesson: str | None = None  # the title of the one that is being played
        self._untouched = _moment(run) if is_blank(run) else None  # a start is not worth a file
        self._saved: dict[str, object] = {}  # the latest moment of each slot
        self._saved_by_hand: list[Lineage] = []
        self._due = float(AUTOSAVE_SECONDS)

    @property
    def _slot(self) -> str:
        return _OWN if self._lesson is None else _LESSON

    def tick(self, run: Run, now: float) -> None:
        if now >= self._due and not self._jobs.busy:
            self._due = now + AUTOSAVE_SECONDS
            self.save(run)

    def save(self, run: Run) -> None:
        """The run on screen, if it has changed, and whatever could not be written before."""
        if self._is_news(run) and not (self._slot == _LESSON and is_blank(run)):
            self._add(run)
        elif Subject.AUTOSAVE in self._saves.failures:
            self._saves.start(Subject.AUTOSAVE, self._runs.flush, remedy=self._remedy)

    def keep(self, run: Run) -> None:
        """A run that is about to leave the screen."""
        if self._is_news(run) and not is_blank(run):
            self._add(run)

    def keep_whole(self, run: Run) -> None:
        """A run that is about to lose its later epochs. It will come back at the last of them."""
        if self._enabled:
            self._add(run, at_end=True)

    def _is_news(self, run: Run) -> bool:
        return self._enabled and _moment(run) not in (self._untouched, *self._saved.values())

    def _add(self, run: Run, at_end: bool = False) -> None:
        slot, lesson, copy = self._slot, self._lesson or "", run.fork(to_read=not at_end)
        self._saved[slot] = _moment(run)

        def write() -> None:
            self._runs.add(_at_its_end(copy) if at_end else copy, slot, lesson)
            self._runs.flush()

        self._saves.start(Subject.AUTOSAVE, write, remedy=self._remedy)

    def enter_lesson(self, title: str, own: Run) -> None:
        self.save(own)
        self._lesson = title

    def leave_lesson(self, run: Run) -> None:
        self.keep(run)
        self._jobs.start(partial(self._runs.release, _LESSON), lambda _: None)
        # The user's own run is saved anew, to be the one that the next start continues.
        self._lesson, self._saved = None, {}

    def note_saved_by_hand(self, lineage: Lineage) -> None:
        self._saved_by_hand.append(lineage)

    def runs_at_risk(self) -> list[tuple[RunNotes, bytes]]:
        """Those with work in them that exist in this window alone. No job may be running."""
        return [
            (notes, data)
            for notes, data in self._runs.unwritten()
            if not notes.lineage.is_blank
            and not any(safe.covers(notes.lineage) for safe in self._saved_by_hand)
        ]

    def find_runs_at_risk(
        self, run: Run, then: Callable[[list[tuple[RunNotes, bytes]]], object]
    ) -> None:
        self.save(run)
        self._jobs.start(self.runs_at_risk, then)

    def list_runs(self, run: Run, then: Callable[[Listing, Path | None], object]) -> None:
        """`then` is also told which of them is on screen."""
        self.save(run)
        slot, listed = self._slot, self._saved.get(self._slot) == _moment(run)

        def look() -> tuple[Listing, Path | None]:
            return self._runs.listing(), self._runs.open_in(slot) if listed else None

        self._jobs.start(look, lambda found: then(*found))
