"""The user's preferences, saved as they change."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from game.app.saves import Saves, Subject
from game.files.memory import Preferences, recall, store

PREFERENCES = "preferences.json"


class PreferenceStore:
    def __init__(
        self, folder: Path | None, saves: Saves, on_change: Callable[[Collection[str]], object]
    ) -> None:
        """With no `folder`, nothing is read or saved. `on_change` gets the names that changed."""
        self._folder, self._saves, self._on_change = folder, saves, on_change
        self.chosen = recall(folder / PREFERENCES, Preferences) if folder else Preferences()

    def change(self, **changes: Any) -> None:
        self.chosen = msgspec.structs.replace(self.chosen, **changes)
        self._on_change(changes)
        if self._folder:
            write = partial(store, self._folder / PREFERENCES, self.chosen)
            self._saves.start(Subject.PREFERENCES, write)

    def toggle(self, name: str) -> None:
        self.change(**{name: not getattr(self.chosen, name)})
