"""Today's best scores: all that one visitor leaves for the next."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from game.errors import UserError
from game.files.memory import Scores, recall, store


class _DayScores(Scores):
    day: date = date.min


class TodaysBest:
    def __init__(self, path: Path) -> None:
        self.today: Callable[[], date] = date.today
        self._path, self._stored = path, recall(path, _DayScores)

    def _scores(self) -> Scores:
        if self._stored.day != self.today():
            self._stored = _DayScores(day=self.today())
        return self._stored

    def of(self, mission: str) -> int:
        return self._scores().best.get(mission, 0)

    def record(self, mission: str, score: int, stars: int) -> None:
        if score > self.of(mission):
            self._scores().record(mission, score, stars)
            with suppress(UserError):  # on a read-only disk they last until the next restart
                store(self._path, self._stored)
