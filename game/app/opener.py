"""Reads files beside the frame loop, in a queue of their own, so that no save waits for them."""

from collections.abc import Callable
from typing import TypeVar

from game.engine.jobs import Jobs
from game.files.experiment_file import ReplayAbandoned, ReplayWatcher

Result = TypeVar("Result")
_NEWS_SECONDS = 0.25


class Opening:
    def __init__(self, name: str) -> None:
        self.name = name
        self.replayed: float | None = None  # the share, once there is a replay to wait for
        self.cancelled = False

    def watch(self, done: int, total: int) -> None:
        self.replayed = done / total
        if self.cancelled:
            raise ReplayAbandoned


class Opener:
    def __init__(self) -> None:
        self.jobs = Jobs()
        self._latest: Opening | None = None
        self._news_due = 0.0

    @property
    def replaying(self) -> Opening | None:
        opening = self._latest
        if opening and self.jobs.busy and opening.replayed is not None and not opening.cancelled:
            return opening
        return None

    def has_news(self, now: float) -> bool:
        """Now and then only: drawing every frame would take the processor from the replay."""
        if not self.replaying or now < self._news_due:
            return False
        self._news_due = now + _NEWS_SECONDS
        return True

    def start(
        self, name: str, read: Callable[[ReplayWatcher], Result], use: Callable[[Result], object]
    ) -> None:
        """It takes the place of any file that is still being replayed."""
        self.cancel()
        self._latest = opening = Opening(name)

        def work() -> list[Result]:
            try:
                return [read(opening.watch)]
            except ReplayAbandoned:
                return []

        def deliver(results: list[Result]) -> None:
            if results and not (opening.cancelled and opening.replayed is not None):
                use(results[0])

        self.jobs.start(work, deliver)

    def cancel(self) -> None:
        """Only a replay is cut short. A file that needs none still opens."""
        if self._latest:
            self._latest.cancelled = True
