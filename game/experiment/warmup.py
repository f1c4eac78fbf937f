"""Compiles the kernels, or loads them from the cache, beside a window that keeps responding."""

import threading
from collections.abc import Callable, Iterator

from game.net.warmup import warm_up


class Warmup:
    def __init__(self, later: Callable[[], object], chores: Iterator[None]) -> None:
        """`chores` need the calling thread, and each call of `is_done` does one.

        Training need not wait for `later`.
        """
        self._chores = chores
        self._error: Exception | None = None
        self._ready = threading.Event()
        self._thread = threading.Thread(target=self._work, args=[later], daemon=True)
        self._thread.start()

    def _work(self, later: Callable[[], object]) -> None:
        try:
            warm_up()
        except Exception as error:  # raised again on the main thread
            self._error = error
        self._ready.set()
        later()

    def is_done(self, wait: bool = False) -> bool:
        for _ in self._chores:
            if not wait:
                return False
        self._thread.join(None if wait else 0)
        is_ready = self._ready.is_set()
        if self._error:
            raise self._error
        return is_ready
