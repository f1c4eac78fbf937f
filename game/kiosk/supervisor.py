"""Runs the exhibit as a child process, and starts it again whenever it dies or hangs."""

import logging
import subprocess
import sys
import threading
import time
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import IO

import msgspec

from game.folders import data_folder
from game.kiosk.config import Config, open_config
from game.signals import on_ending_signal

BEAT, GOODBYE = b"beat\n", b"goodbye\n"
LOG_BYTES, LOG_FILES = 1_000_000, 5
_STARTING_SECONDS, _STOPPING_SECONDS = 60, 3
_FIRST_WAIT, _LONGEST_WAIT, _LONGEST_WAIT_IF_IT_NEVER_STARTS = 0.25, 2, 30
_HEALTHY_SECONDS = 60
_WATCH_SECONDS, _NAP_SECONDS = 0.1, 0.05


def open_log() -> logging.Logger:
    """Opens a log to standard error, and to rotating files if the data folder is writable."""
    log = logging.Logger("kiosk")
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):
        (data_folder() / "kiosk").mkdir(parents=True, exist_ok=True)
        path = data_folder() / "kiosk" / "kiosk.log"
        handlers.append(RotatingFileHandler(path, "a", LOG_BYTES, LOG_FILES - 1, "utf-8"))
    for handler in handlers:
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(handler)
    return log


class _Child:
    def __init__(self, config: Config, log: logging.Logger) -> None:
        command, pipe = [sys.executable, "-P", "-m", "game.kiosk.child"], subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        self.started = time.monotonic()
        self.last_beat: float | None = None
        self.said_goodbye = False
        self._log = log
        assert self.process.stdin
        # The settings go by pipe, so the PIN is in no process list, and a file that is broken
        # later cannot stop a restart.
        with suppress(OSError), self.process.stdin as stdin:
            stdin.write(msgspec.json.encode(config))
        streams = (self.process.stdout, self.process.stderr)
        self._readers = [
            threading.Thread(target=self._read, args=(stream,), daemon=True) for stream in streams
        ]
        for reader in self._readers:
            reader.start()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            for line in stream:
                if line == BEAT:
                    if self.last_beat is None:
                        self._log.info("the exhibit is up")
                    self.last_beat = time.monotonic()
                elif line == GOODBYE:
                    self.said_goodbye = True
                else:
                    self._log.info("exhibit: %s", line.decode(errors="replace").rstrip())

    def hangs(self, patience: float) -> bool:
        if self.last_beat is None:
            return time.monotonic() - self.started > _STARTING_SECONDS
        return time.monotonic() - self.last_beat > patience

    def end(self, gently: bool) -> None:
        if gently:
            self.process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_STOPPING_SECONDS)
        self.process.kill()
        self.process.wait()
        for reader in self._readers:
            reader.join(1)


def supervise(path: Path | None) -> None:
    config, log, wait = open_config(path), open_log(), _FIRST_WAIT
    signals: list[bool] = []
    on_ending_signal(lambda: signals.append(True))
    while not signals:
        longest = _LONGEST_WAIT_IF_IT_NEVER_STARTS
        try:
            child = _Child(config, log)
        except (OSError, RuntimeError) as error:  # out of memory, processes or threads
            log.info("cannot start the exhibit: %s", error)
        else:
            log.info("started process %d", child.process.pid)
            while (
                not signals
                and child.process.poll() is None
                and not child.hangs(config.timings.hang)
            ):
                time.sleep(_WATCH_SECONDS)
            hung = child.process.poll() is None
            child.end(gently=bool(signals))
            if child.said_goodbye or signals:
                break
            log.info("it hung" if hung else f"it ended with status {child.process.returncode}")
            if child.last_beat:
                longest = _LONGEST_WAIT
                if child.last_beat - child.started > _HEALTHY_SECONDS:
                    wait = _FIRST_WAIT
        wait = min(wait, longest)
        log.info("restarting in %g s", wait)
        resume, wait = time.monotonic() + wait, wait * 2
        while not signals and time.monotonic() < resume:
            time.sleep(_NAP_SECONDS)
    log.info("stopped by a signal" if signals else "stopped by staff")
