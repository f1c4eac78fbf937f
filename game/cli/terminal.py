"""What commands say beside their results. All of it goes to standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from game.files.experiment_file import ReplayWatcher
from game.files.request import Opened, Request

_PATIENCE_SECONDS = 1.0


def remark(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def opened(request: Request) -> Opened:
    with replay_progress() as watcher:
        result = request.open(watcher)
    if result.reading:
        remark(result.reading.summary)
    remark(*result.remarks)
    return result


@contextmanager
def replay_progress() -> Iterator[ReplayWatcher]:
    """Silent, unless an experiment's replay turns out to be long."""
    start = time.perf_counter()
    report: Callable[[int], object] | None = None
    with ExitStack() as bars:

        def watch(done: int, total: int) -> None:
            nonlocal report
            if report is None and time.perf_counter() - start > _PATIENCE_SECONDS:
                remark(f"Replaying {total:,} epochs to reach the saved one. Ctrl+C cancels.")
                report = bars.enter_context(progress("Replaying", total))
            if report:
                report(done)

        yield watch


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[int], object]]:
    """A bar on a terminal, and nothing anywhere else."""
    if not sys.stderr.isatty():
        yield lambda _done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total)
        yield lambda done: bar.update(task, completed=done)
