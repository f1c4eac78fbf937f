"""The question before quitting with work that is not on disk."""

from collections.abc import Callable

from game.app.saves import Saves, Subject
from game.widgets.dialog import Message

_WIDTH = 760


def unsaved_work_dialog(
    saves: Saves, runs_at_risk: int, quit_anyway: Callable[[], object]
) -> Message | None:
    harmless = {Subject.PREFERENCES} if runs_at_risk else {Subject.PREFERENCES, Subject.AUTOSAVE}
    failures = [failure for failure in saves.failures.values() if failure.subject not in harmless]
    if not failures:
        return None
    sentences = [*(failure.subject.value for failure in failures), failures[0].cause]
    if runs_at_risk == 1:
        sentences.append("One of your recent runs exists only in this window.")
    elif runs_at_risk:
        sentences.append(f"{runs_at_risk:,} of your recent runs exist only in this window.")
        sentences.append("Each save rescues one.")
    answers = (failures[0].remedy, ("Quit anyway", quit_anyway), ("Stay", None))
    return Message("unsaved", "Quit and lose unsaved work?", " ".join(sentences), answers, _WIDTH)
