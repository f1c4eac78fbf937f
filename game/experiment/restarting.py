"""The run that follows when a setting of the data or of the network changes."""

from collections.abc import Mapping
from typing import Any

from game.data.weather.patterns import PATTERNS
from game.data.weather.reports import is_weather
from game.experiment.conditions import data_for
from game.experiment.run import Run
from game.experiment.settings import FIELDS, Group, Settings


def restarted(run: Run, changes: Mapping[str, Any], asked: Mapping[str, Any]) -> Run:
    """`asked` holds the changes, and any settings that were asked to stay as they are."""
    before, data = run.settings, run.data
    redrawn = {"w", "n"} if data.source else {"w", "n", "seed", "task"}
    if "w" in changes and not (is_weather(data.schema) and changes["w"] in PATTERNS):
        return Run(Settings.of({"seed": before.seed, **asked}))  # another kind, with its defaults
    settings = before.changed(changes)
    if "task" in changes:
        suitable = Settings.of({"w": settings.source, "task": settings.task})
        settings = settings.changed({"loss": suitable.loss, "out": suitable.output, **asked})
    if settings.holdout and not before.holdout and "split" not in changes:
        settings = settings.changed(_next_draw(before, "split"))
    if redrawn & changes.keys():
        return Run(settings)
    if any(FIELDS[key].group is Group.DATA for key in changes):
        data = data_for(settings, data)
    return Run(settings, data)


def with_new_weights(run: Run) -> Run:
    return Run(run.settings.changed(_next_draw(run.settings, "start")), run.data)


def _next_draw(settings: Settings, key: str) -> dict[str, int]:
    """After the last draw that a file can name comes the first."""
    return {key: (settings.get(key) + 1) % (int(FIELDS[key].stops[-1]) + 1)}
