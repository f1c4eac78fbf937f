"""Slow work, such as reading and writing files, done beside the frame loop."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any


class Jobs:
    """One at a time and in order, so that two saves of one file cannot overtake each other."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "jobs")
        self._pending: deque[tuple[Future[Any], Callable[[Any], object]]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def start[Result](self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        """`then` is called by `deliver`, which also raises whatever `work` raised."""
        self._pending.append((self._worker.submit(work), then))

    def deliver(self) -> bool:
        if not (self._pending and self._pending[0][0].done()):
            return False
        future, then = self._pending.popleft()
        then(future.result())
        return True

    def wait(self) -> None:
        wait([future for future, _ in self._pending])
