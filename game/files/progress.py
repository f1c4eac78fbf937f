"""How slow work tells of its progress, and how it is given up."""

from collections.abc import Callable

type Watcher = Callable[[int, int], object]  # is told how much is done, and how much there is


class Abandoned(Exception):
    """What a watcher raises to give up."""


def unwatched(_done: int, _total: int) -> None:
    """The watcher for when nobody is waiting."""


def first_half(watcher: Watcher) -> Watcher:
    return lambda done, total: watcher(done, 2 * total)


def second_half(watcher: Watcher) -> Watcher:
    return lambda done, total: watcher(total + done, 2 * total)
