"""The signals by which the system asks a program to end."""

import signal
from collections.abc import Callable

_ENDING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four


def on_ending_signal(handle: Callable[[], object]) -> None:
    for name in _ENDING:
        number = getattr(signal, name, None)
        if number is None or (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):
            continue  # under nohup, a hang-up is not meant for us
        signal.signal(number, lambda *_: handle())
