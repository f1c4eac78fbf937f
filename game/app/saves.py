"""Every save goes through here, so that one that fails is remembered until one succeeds."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from game.engine.jobs import Jobs
from game.errors import UserError
from game.widgets.dialog import Answer


class Subject(Enum):
    """What is saved, most important first, with the words for its failure."""

    AUTOSAVE = "Autosave is not working."
    EXPERIMENT = "The experiment was not saved."
    MODEL = "The model was not saved."
    REPORTS = "The data was not saved."
    EXPORT = "The export was not saved."
    PICTURE = "The picture was not saved."
    CLIP = "The clip was not saved."
    LOG_ENTRY = "The picture was not filed in the log book."
    SCORES = "Your scores were not saved."
    SHIFT = "Your shift was not saved."
    PREFERENCES = "Your preferences were not saved."


class Failure(NamedTuple):
    subject: Subject
    cause: str
    remedy: Answer


class Saves:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self.failures: dict[Subject, Failure] = {}

    def start(
        self,
        subject: Subject,
        write: Callable[[], object],
        done: Callable[[], object] = lambda: None,
        remedy: Answer | None = None,
    ) -> None:
        """`write` runs beside the frame loop. With no `remedy`, the user can try it again."""
        offered = remedy or ("Try again", lambda: self.start(subject, write, done))

        def attempt() -> str:
            try:
                write()
            except UserError as error:
                return str(error)
            return ""

        def report(cause: str) -> None:
            if cause:
                self.failures[subject] = Failure(subject, cause, offered)
            else:
                self.dismiss(subject)
                done()

        self._jobs.start(attempt, report)

    def dismiss(self, subject: Subject) -> None:
        self.failures.pop(subject, None)
