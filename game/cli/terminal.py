"""What commands say beside their results. All of it goes to standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

lazy from rich.console import Console
lazy from rich.progress import Progress

from game.files.progress import Watcher
from game.files.request import Opened, Request

_PATIENCE_SECONDS = 1.0


def remark(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def opened(request: Request) -> Opened:
    with replay_progress() as watcher, reading_progress() as reader:
        result = request.open(watcher, reader)
    if result.reading:
        remark(result.reading.summary)
    if result.pictures:
        remark(result.pictures.summary(result.run.data))
    remark(*result.remarks)
    return result


def replay_progress() -> AbstractContextManager[Watcher]:
    notice = "Replaying {total:,} epochs to reach the saved one. Ctrl+C cancels."
    return _late_progress("Replaying", notice)


def reading_progress() -> AbstractContextManager[Watcher]:
    return _late_progress("Reading the data")


@contextmanager
def _late_progress(title: str, notice: str = "") -> Iterator[Watcher]:
    """Silent, unless the work turns out to be long."""
    start = time.perf_counter()
    report: Callable[[float], object] | None = None
    with ExitStack() as bars:

        def watch(done: int, total: int) -> None:
            nonlocal report
            if report is None and time.perf_counter() - start > _PATIENCE_SECONDS:
                if notice:
                    remark(notice.format(total=total))
                report = bars.enter_context(progress(title, 1))
            if report:
                report(done / total)

        yield watch


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[float], object]]:
    """A bar on a terminal, and nothing anywhere else."""
    if not sys.stderr.isatty():
        yield lambda _done: None
        return
    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total)
        yield lambda done: bar.update(task, completed=done)
