"""Compiles the kernels, or loads them from the cache, beside a window that keeps responding."""

import threading
from collections.abc import Callable, Iterator

from game.net.warmup import warm_up


class Warmup:
    def __init__(self, more: Callable[[], object], chores: Iterator[None]) -> None:
        """`chores` need the calling thread. Each call of `is_done` does one."""
        self._chores = chores
        self._error: Exception | None = None
        self._steps = (warm_up, more)
        self._thread = threading.Thread(target=self._work, daemon=True, name="warm-up")
        self._thread.start()

    def _work(self) -> None:
        try:
            for step in self._steps:
                step()
        except Exception as error:  # raised again on the main thread
            self._error = error

    def is_done(self, wait: bool = False) -> bool:
        for _ in self._chores:
            if not wait:
                return False
        self._thread.join(None if wait else 0)
        if self._error:
            raise self._error
        return not self._thread.is_alive()
