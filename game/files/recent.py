"""Recent runs: a folder of experiment files that all windows share.

A file is never rewritten. Each save is a new file, and then whatever it makes needless is removed.
Beside each lie its notes, and a lock for as long as a window has it open.
"""

import secrets
import time
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import BaseFileLock, FileLock

from game.errors import UserError
from game.experiment.run import Run
from game.files import documents, run_notes
from game.files.disk import make_folder, read_bytes, read_text, write_atomically
from game.files.experiment_file import run_at_checkpoint, write_experiment
from game.files.formats import read_experiment_file
from game.files.run_notes import RunNotes
from game.files.setup_string import read_setup

MOST_BYTES = 500_000_000
LEAST_CHARGE = 250_000  # so that the list stays quick, even if all its runs are tiny
_NOTES, _LOCK = ".notes", ".lock"
_THUMBNAIL_REPLAY_SECONDS = 0.5
_LITTER_SECONDS = 24 * 3600


class RecentRun(NamedTuple):
    path: Path
    notes: RunNotes
    on_disk: bool


class Listing(NamedTuple):
    runs: list[RecentRun]  # newest first
    unreadable: int


class RecentRuns:
    """One window's view of the folder. Call it from one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._notes: dict[Path, RunNotes] = {}
        self._unreadable: dict[Path, int] = {}  # with the size that each had
        self._unwritten: dict[Path, bytes] = {}  # they wait here while the disk refuses them
        self._open: dict[str, Path] = {}  # by slot: a lesson's run is open beside the user's own
        self._locks: dict[Path, BaseFileLock] = {}

    def unwritten(self) -> list[tuple[RunNotes, bytes]]:
        """Oldest first, each with its experiment file."""
        return [(self._notes[path], data) for path, data in self._unwritten.items()]

    def has_any(self) -> bool:
        """A quick look, which reads nothing."""
        return any(self._folder.glob("*.json"))

    def open_in(self, slot: str) -> Path | None:
        return self._open.get(slot)

    def add(self, run: Run, slot: str, lesson: str = "") -> None:
        """Makes this the run that is open in the slot. It reaches the disk at the next `flush`."""
        data, now = write_experiment(run), datetime.now(UTC)
        path = self._folder / f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.json"
        self._notes[path] = RunNotes.of(run, run.epoch, len(data), now, lesson)
        self._unwritten[path] = data
        before = self._open.get(slot)
        self.release(slot)
        self._open[slot] = path
        if before in self._notes and self._notes[before].lineage.is_blank:
            self._remove(before)

    def release(self, slot: str) -> None:
        if path := self._open.pop(slot, None):
            self._unlock(path)

    def close(self) -> None:
        for slot in list(self._open):
            self.release(slot)

    def flush(self) -> None:
        try:
            for path in reversed(list(self._unwritten)):  # the newest first, if room is short
                self._write(path)
        finally:
            self._tidy()

    def listing(self) -> Listing:
        self._tidy()
        paths = [path for path in reversed(self._oldest_first()) if not self._has_twin(path)]
        runs = [RecentRun(path, self._notes[path], path not in self._unwritten) for path in paths]
        return Listing(runs, len(self._unreadable))

    def read(self, wanted: RecentRun) -> bytes:
        """The experiment file; or, if a window has since trained on, the one that took over."""
        self._scan()
        lineage = wanted.notes.lineage
        heirs = [p for p in self._oldest_first() if self._notes[p].lineage.covers(lineage)]
        path = heirs[-1] if heirs and wanted.path not in heirs else wanted.path
        return self._unwritten.get(path) or read_bytes(path)

    def _write(self, path: Path) -> None:
        make_folder(self._folder)
        if path in self._open.values() and path not in self._locks:
            self._locks[path] = FileLock(path.with_suffix(_LOCK), thread_local=False)
            with suppress(OSError):  # a disk without locks can still hold the run
                self._locks[path].acquire(blocking=False)
        write_atomically(path.with_suffix(_NOTES), msgspec.json.encode(self._notes[path]))
        write_atomically(path, self._unwritten[path])
        del self._unwritten[path]

    def _unlock(self, path: Path) -> None:
        if lock := self._locks.pop(path, None):
            with suppress(OSError):
                lock.release()
                path.with_suffix(_LOCK).unlink()

    def _is_open(self, path: Path) -> bool:
        """In any window. The system frees the lock of one that has died."""
        if path in self._open.values():
            return True
        try:
            if path.with_suffix(_LOCK).exists():
                with FileLock(path.with_suffix(_LOCK), blocking=False):
                    pass
        except OSError:  # filelock's Timeout is one
            return True
        return False

    def _remove(self, path: Path) -> None:
        self._unwritten.pop(path, None)
        del self._notes[path]
        for suffix in (".json", _NOTES, _LOCK):
            with suppress(OSError):
                path.with_suffix(suffix).unlink()

    def _oldest_first(self) -> list[Path]:
        return sorted(self._notes, key=lambda path: self._notes[path].saved)

    def _tidy(self) -> None:
        self._scan()
        paths = self._oldest_first()
        # The newest is where the user left off, even if a longer run passes through it.
        spared = set(paths[-1:])
        by_start = defaultdict(list)
        for path in paths:
            by_start[self._notes[path].lineage.start].append(path)
        for family in by_start.values():
            for path in family[:]:
                if path not in spared and self._is_covered(path, family) and self._drop(path):
                    family.remove(path)
        charges = {path: max(notes.size, LEAST_CHARGE) for path, notes in self._notes.items()}
        excess = sum(charges.values()) - MOST_BYTES
        for path in sorted(self._oldest_first(), key=lambda p: not self._notes[p].is_trivial):
            if excess > 0 and path not in spared and self._drop(path):
                excess -= charges[path]

    def _has_twin(self, path: Path) -> bool:
        """Two windows may hold the same run. Both files stay, and ours is the one listed."""
        ours, lineage = self._open.values(), self._notes[path].lineage
        lineages = (self._notes[own].lineage for own in ours if own in self._notes)
        return path not in ours and any(
            own.covers(lineage) and lineage.covers(own) for own in lineages
        )

    def _is_covered(self, path: Path, family: list[Path]) -> bool:
        """A run on disk gives way only to another that is on disk."""
        lineage, on_disk = self._notes[path].lineage, path not in self._unwritten
        return any(
            self._notes[other].lineage.covers(lineage)
            for other in family
            if other is not path and not (on_disk and other in self._unwritten)
        )

    def _drop(self, path: Path) -> bool:
        """Removes a run unless it is open. Returns whether it did."""
        free = not self._is_open(path)
        if free:
            self._remove(path)
        return free

    def _scan(self) -> None:
        """Catches up with what other windows have added and removed."""
        sizes: dict[Path, int] = {}
        with suppress(OSError):
            files = set(self._folder.iterdir())
            for path in files:
                with suppress(OSError):
                    if path.suffix == ".json":
                        sizes[path] = path.stat().st_size
                    elif path.with_suffix(".json") not in files:
                        _remove_if_litter(path)
        self._unreadable = {p: size for p, size in self._unreadable.items() if sizes.get(p) == size}
        self._notes = {
            path: notes
            for path, notes in self._notes.items()
            if path in self._unwritten or sizes.get(path) == notes.size
        }
        for path in sizes.keys() - self._notes.keys() - self._unreadable.keys():
            try:
                self._notes[path] = _stored_notes(path, sizes[path]) or _new_notes(path)
            except UserError, OSError:
                self._unreadable[path] = sizes[path]


def _remove_if_litter(path: Path) -> None:
    """What a crash in mid-save leaves behind."""
    ours = path.suffix in (_NOTES, _LOCK, ".tmp")
    if ours and time.time() - path.stat().st_mtime > _LITTER_SECONDS:
        path.unlink()


def _stored_notes(path: Path, size: int) -> RunNotes | None:
    try:
        notes = msgspec.json.decode(read_bytes(path.with_suffix(_NOTES)), type=RunNotes)
        read_setup(notes.setup)
    except UserError, msgspec.DecodeError:
        return None
    return notes if (notes.version, notes.size) == (run_notes.VERSION, size) else None


def _new_notes(path: Path) -> RunNotes:
    """The experiment file is the truth, and its notes can always be made again."""
    status = path.stat()
    file = read_experiment_file(documents.parse(read_text(path)))
    run, epoch = run_at_checkpoint(file), file.epoch
    run.learner.train(run.epoch, 0)  # compiling must not use up the time for replay
    run.seek(epoch, time.perf_counter() + _THUMBNAIL_REPLAY_SECONDS)
    notes = RunNotes.of(run, epoch, status.st_size, datetime.fromtimestamp(status.st_mtime, UTC))
    with suppress(UserError):
        write_atomically(path.with_suffix(_NOTES), msgspec.json.encode(notes))
    return notes
