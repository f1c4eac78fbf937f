"""Puts failed saves and long waits on screen."""

from collections.abc import Callable
from functools import partial

from game.app.opener import Opener
from game.app.saves import Failure, Saves, Subject
from game.app.workspaces import Workspaces
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.widgets.notices import Alert, ProgressNotice

_PATIENCE_SECONDS = 0.4  # a shorter wait would only flicker
_MOST_ALERTS = 2


class Notices:
    def __init__(
        self,
        workspaces: Workspaces,
        saves: Saves,
        opener: Opener,
        cancel_replay: Callable[[], object],
    ) -> None:
        self._workspaces, self._saves, self._opener = workspaces, saves, opener
        self._alerts: dict[Failure, Alert] = {}
        self._progress = ProgressNotice(cancel_replay)
        self._waiting_since: float | None = None

    def _alert(self, failure: Failure) -> Alert:
        subject = failure.subject
        # Autosave retries by itself, and its work is at risk until it succeeds.
        dismiss = None if subject is Subject.AUTOSAVE else partial(self._saves.dismiss, subject)
        name = f"failed.{subject.name.lower()}"
        return Alert(name, subject.value, failure.cause, failure.remedy, dismiss)

    def show_failures(self, parent: Node, canvas: Canvas, rect: Rect, gap: float) -> Rect:
        """They take room from the top of `rect`, so as to cover nothing. Returns what is left."""
        failures = dict(self._saves.failures)
        if Subject.AUTOSAVE in failures:  # they share a folder, and so a cause
            failures.pop(Subject.PREFERENCES, None)
        by_importance = [failures[subject] for subject in Subject if subject in failures]
        self._alerts = {
            failure: self._alerts.get(failure) or self._alert(failure)
            for failure in by_importance[:_MOST_ALERTS]
        }
        for alert in self._alerts.values():
            place, rect = rect.rows(alert.height_at(rect.w), GROW, gap=gap)
            parent.show(alert, canvas, place)
        return rect

    def show_replay(self, parent: Node, canvas: Canvas, rect: Rect) -> None:
        workspace, notice, now = self._workspaces.current, self._progress, canvas.frame.time
        if opening := self._opener.awaited:
            notice.words = opening.words
            notice.share = opening.share or 0.0
        elif replay := workspace.replay:
            notice.words = f"Replaying the run to epoch {replay.goal:,}"
            notice.share = (workspace.run.epoch - replay.start) / max(1, replay.goal - replay.start)
        else:
            self._waiting_since = None
            return
        if self._waiting_since is None:
            self._waiting_since = now
        if now - self._waiting_since >= _PATIENCE_SECONDS:
            top = rect._replace(h=notice.height)
            parent.show(notice, canvas, top.centred(notice.width, notice.height))
