"""Reads files beside the frame loop, in a queue of their own, so that no save waits for them."""

from collections.abc import Callable
from enum import Enum

from game.engine.jobs import Jobs
from game.files.progress import Abandoned, Watcher

_NEWS_SECONDS = 0.25


class Wait(Enum):
    """What may take long, in the words that go with its progress."""

    REPLAYING = "Opening {name}: replaying its training"
    READING = "Reading {name}"


class Opening:
    def __init__(self, words: str) -> None:
        self.words = words
        self.share: float | None = None  # that is done, once there is something to wait for
        self.cancelled = False

    def watch(self, done: int, total: int) -> None:
        self.share = max(self.share or 0.0, done / total)
        if self.cancelled:
            raise Abandoned


class Opener:
    def __init__(self) -> None:
        self.jobs = Jobs()
        self._latest: Opening | None = None
        self._news_due = 0.0

    @property
    def awaited(self) -> Opening | None:
        opening = self._latest
        if opening and self.jobs.busy and opening.share is not None and not opening.cancelled:
            return opening
        return None

    def has_news(self, now: float) -> bool:
        """Now and then only: drawing every frame would take the processor from the work."""
        if not self.awaited or now < self._news_due:
            return False
        self._news_due = now + _NEWS_SECONDS
        return True

    def start[Result](
        self, name: str, read: Callable[[Watcher], Result], use: Callable[[Result], object],
        wait: Wait = Wait.REPLAYING,
    ) -> None:  # fmt: skip
        """It takes the place of any file that is still awaited."""
        self.cancel()
        self._latest = opening = Opening(wait.value.format(name=name))

        def work() -> list[Result]:
            try:
                return [read(opening.watch)]
            except Abandoned:
                return []

        def deliver(results: list[Result]) -> None:
            if results and not (opening.cancelled and opening.share is not None):
                use(results[0])

        self.jobs.start(work, deliver)

    def cancel(self) -> None:
        """Only long work is cut short. A file that needs none still opens."""
        if self._latest:
            self._latest.cancelled = True
