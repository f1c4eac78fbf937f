"""The exhibit's process. Its settings come on standard input, and its heartbeat goes out."""

import faulthandler
import os
import sys
import time

import msgspec

from game.engine.loop import run_loop
from game.engine.window import Window
from game.errors import UserError
from game.kiosk.config import Config
from game.kiosk.exhibit import Exhibit
from game.kiosk.supervisor import BEAT, GOODBYE
from game.signals import on_ending_signal

_BEAT_SECONDS = 0.5


def main() -> None:
    faulthandler.enable()
    config = msgspec.json.decode(sys.stdin.buffer.read(), type=Config)
    window = Window(config.title)
    window.lock_down()
    exhibit, due = Exhibit(window, config), 0.0
    on_ending_signal(lambda: setattr(exhibit, "running", False))

    def beat() -> None:
        """With the supervisor gone, this raises, and the exhibit ends too."""
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _BEAT_SECONDS
            os.write(1, BEAT)

    run_loop(exhibit, window.events, beat)
    if exhibit.dismissed:
        os.write(1, GOODBYE)


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
