"""Autosaves. Each window writes its own file, so none overwrites another's work."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from game.experiment.run import Run
from game.files.disk import make_folder, write_atomically
from game.files.experiment_file import write_experiment

KEPT = 10


class Autosaves:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._own = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"

    def earlier(self) -> list[tuple[datetime, Path]]:
        """Other windows' files, newest first."""
        found = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError):
                found.append((datetime.fromtimestamp(path.stat().st_mtime), path))
        return sorted((pair for pair in found if pair[1] != self._own), reverse=True)

    def write(self, run: Run) -> None:
        make_folder(self._folder)
        write_atomically(self._own, write_experiment(run))
        for _, path in self.earlier()[KEPT - 1 :]:
            with suppress(OSError):
                path.unlink()
