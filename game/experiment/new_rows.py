"""Rows that are added by hand, at a place of the picture."""

from collections.abc import Sequence

from game.data.weather.reports import grade_for, grades_for, is_weather, targets_of
from game.experiment.conditions import weather_of
from game.experiment.edits import AddRow
from game.experiment.run import Run
from game.experiment.slicing import Slice
from game.net.chance import stream

_REACH = 5


def row_at(run: Run, view: Slice, point: Sequence[float], target: float) -> AddRow:
    """Where the picture plots the target, the place decides it."""
    data = run.data
    if view.plots_target:
        target = view.up.value_near(point[1])
    has_grades = is_weather(data.schema) and not data.source
    return AddRow(view.row_near(point), target, grade_for(data.task, target) if has_grades else 0)


def random_row(run: Run, view: Slice) -> AddRow:
    """It tells the truth about a built-in weather. For other data, its target is random too."""
    settings, data = run.settings, run.data
    random = stream(settings.seed, "random report", len(run.history.edits) + len(data))
    point = random.uniform(-_REACH, _REACH, (1, 2))
    if is_weather(data.schema) and not data.source:
        severity = weather_of(settings).severity(point)
        grade = int(grades_for(severity > 0, severity)[0])
        return AddRow(view.row_near(point[0]), float(targets_of(data.task, grade)), grade)
    if data.task.is_number:
        target = float(data.task.target.unscaled(random.normal(size=1))[0])
    else:
        target = random.randint(len(data.task.classes))
    return row_at(run, view, point[0], target)
