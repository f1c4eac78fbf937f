"""What commands say beside their results. All of it goes to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.errors import UserError, quoted
from game.experiment.run import Run
from game.files.opening import Request


def remark(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def opened(request: Request) -> Run:
    run, remarks = request.open()
    remark(*remarks)
    return run


def check_destination(path: Path) -> None:
    """Before the work, rather than after it."""
    try:
        if path.parent.is_dir() and not path.is_dir():
            return
        cause = "it is a folder" if path.is_dir() else "its folder does not exist"
    except OSError as error:
        cause = str(error.strerror)
    raise UserError(f"Cannot save {quoted(path, 200)}: {cause}.")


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
