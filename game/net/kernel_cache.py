"""Keeps a kernel's machine code on disk, and never loads any that has changed since.

numba trusts its cache: a damaged file raises, crashes or miscomputes, and a failed write raises.
So each compilation gets a folder of its own, an entry, which numba fills once. The entry is then
renamed to end in the checksum of its files. That one step publishes it, so processes need no lock.
"""

import hashlib
import secrets
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache, NullCache, UserProvidedCacheLocator

_CHECKSUM_DIGITS = 16  # Windows limits the length of a path


class KernelCache(NullCache):
    """What a numba function asks before it compiles, and tells afterwards."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._function, self._folder = function, folder
        self._prefix = f"{function.__name__}-"

    def load_overload(self, signature: object, context: object) -> object | None:
        for entry in self._entries():
            try:
                if not entry.name.endswith(_checksum(entry)):
                    shutil.rmtree(entry, ignore_errors=True)
                elif compiled := self._numba_cache(entry).load_overload(signature, context):
                    return compiled
            except Exception:  # unreadable, or left by other versions of numba's dependencies
                shutil.rmtree(entry, ignore_errors=True)
        return None

    def save_overload(self, signature: object, compiled: object) -> None:
        # A name of its own, so that a damaged entry that cannot be removed is not in the way.
        draft = self._folder / f"{self._prefix}{secrets.token_hex(4)}"
        try:
            draft.mkdir(parents=True)
            self._numba_cache(draft).save_overload(signature, compiled)
            draft.rename(f"{draft}-{_checksum(draft)}")
        except OSError:  # read-only or full: the next start compiles again
            shutil.rmtree(draft, ignore_errors=True)

    def _entries(self) -> list[Path]:
        try:
            return [path for path in self._folder.iterdir() if path.name.startswith(self._prefix)]
        except OSError:
            return []

    def _numba_cache(self, entry: Path) -> FunctionCache:
        """numba reads these two settings only here, and holds its compiler's lock meanwhile."""
        config = numba.config
        before = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
        config.CACHE_DIR = str(entry)
        config.CACHE_LOCATOR_CLASSES = f"{__name__}.{EntryLocator.__name__}"
        try:
            return FunctionCache(self._function)
        finally:
            config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = before


class EntryLocator(UserProvidedCacheLocator):
    """Points numba at one entry, with no falling back on folders that nobody checks."""

    def get_cache_path(self) -> str:
        return numba.config.CACHE_DIR

    def ensure_cache_path(self) -> None:
        """numba's own probe refuses a read-only cache, and on Windows retries 2³¹ times."""


def _checksum(entry: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(entry.glob("*.nb[ic]")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:_CHECKSUM_DIGITS]
