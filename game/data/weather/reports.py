"""Pilots' reports as a dataset, and the words that go with them."""

from dataclasses import replace

import numpy as np
from msgspec.structs import replace as changed
from numpy.random import RandomState
from numpy.typing import ArrayLike, NDArray

from game.data.dataset import Dataset, Flags
from game.data.schema import Column, Schema, Task, Values
from game.data.weather.patterns import Weather
from game.errors import UserError

ROUGH, OK = 0, 1  # the classes, which are also the labels in files
GRADES = range(1, 7)
WORST_OK_GRADE = 3
WEATHER = Schema(
    (Column("km east"), Column("km north")), Task(Column("y"), ("rough", "ok")), "fixed"
)
_TAIL_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


def grades_for(rough: Flags, severity: Values | float = 0.5) -> NDArray[np.int8]:
    """Further from the boundary, ok air gets smoother and rough air gets worse."""
    depth = np.minimum(np.abs(severity) * 3, 2).astype(int)
    return np.where(rough, WORST_OK_GRADE + 1 + depth, WORST_OK_GRADE - depth).astype(np.int8)


def class_of(grades: ArrayLike) -> NDArray[np.int64]:
    return np.where(np.asarray(grades) > WORST_OK_GRADE, ROUGH, OK)


def weather_named(rough: str, ok: str) -> Schema:
    return changed(WEATHER, task=changed(WEATHER.task, classes=(rough, ok)))


def reports_of(points: ArrayLike, grades: ArrayLike, source: str = "") -> Dataset:
    return Dataset.of(WEATHER, points, class_of(grades), grades, source)


def draw_reports(weather: Weather, count: int, random: RandomState) -> Dataset:
    points, rough = weather.draw(random, count)
    order = random.permutation(count)
    # Rounded to 10 cm, so that the last bit of a machine's sine cannot change a run.
    points = points[order].round(4)
    return reports_of(points, grades_for(rough[order], weather.severity(points)))


def targets_of(task: Task, grades: ArrayLike) -> Values:
    """Grades as a task's targets: two classes, six, or a number."""
    if task.is_binary:
        return class_of(grades).astype(float)
    return np.asarray(grades, float) - (0 if task.is_number else GRADES[0])


def grade_for(task: Task, target: float) -> int:
    """A middling grade that gives this target."""
    if task.is_binary:
        return int(grades_for(np.array(target == ROUGH)))
    return int(np.clip(round(target) + (0 if task.is_number else GRADES[0]), GRADES[0], GRADES[-1]))


def with_task(reports: Dataset, task: str | None) -> Dataset:
    """Weather can also be learned by its grades: as six classes, or as a number."""
    if task in (None, "classes"):
        return reports
    if not reports.grades.all():
        raise UserError(f"task={task} needs grades from 1 to 6, and these reports have none.")
    asked = Task(Column("grade"))
    if task == "grades":
        asked = changed(asked, classes=tuple(map(str, GRADES)), catch=len(GRADES) - 1)
    schema, targets = changed(reports.schema, task=asked), targets_of(asked, reports.grades)
    return replace(reports, schema=schema, targets=targets, clean_targets=targets)


def is_air(task: Task) -> bool:
    return task.classes == WEATHER.task.classes


def is_weather(schema: Schema) -> bool:
    return is_air(schema.task) or schema.names == WEATHER.names


def call_name(task: Task, answer: int) -> str:
    """Classes of the user's own are not air, and nothing diverts for them."""
    if is_air(task):
        return "Divert" if answer == ROUGH else "Stay on plan"
    return task.classes[answer]


def tail_number(row_id: int) -> str:
    mixed = (row_id + 1) * 7919 + 104_729
    letters = _TAIL_LETTERS[mixed // 900 % 24] + _TAIL_LETTERS[mixed // 37 % 24]
    return f"N{100 + mixed % 900}{letters}"


def grade_of(reports: Dataset, row: int) -> int:
    """As it is shown: noise or a flip by hand mirrors it."""
    grade = int(reports.grades[row])
    return grade if class_of(grade) == reports.targets[row] else GRADES[0] + GRADES[-1] - grade
