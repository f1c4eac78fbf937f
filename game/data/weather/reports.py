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


def with_task(reports: Dataset, task: str | None) -> Dataset:
    """Weather can also be learned by its grades: as six classes, or as a number."""
    if task in (None, "classes"):
        return reports
    if not reports.grades.all():
        raise UserError(f"task={task} needs grades from 1 to 6, and these reports have none.")
    targets, asked = reports.grades.astype(float), Task(Column("grade"))
    if task == "grades":
        targets -= GRADES[0]
        asked = changed(asked, classes=tuple(map(str, GRADES)), catch=len(GRADES) - 1)
    schema = changed(reports.schema, task=asked)
    return replace(reports, schema=schema, targets=targets, clean_targets=targets)


def is_air(task: Task) -> bool:
    return task.classes == WEATHER.task.classes


def call_name(task: Task, caught: bool) -> str:
    """Classes of the user's own are not air, and nothing diverts for them."""
    if is_air(task):
        return "Divert" if caught else "Stay on plan"
    return task.class_name(caught)


def tail_number(row_id: int) -> str:
    mixed = (row_id + 1) * 7919 + 104_729
    letters = _TAIL_LETTERS[mixed // 900 % 24] + _TAIL_LETTERS[mixed // 37 % 24]
    return f"N{100 + mixed % 900}{letters}"


def grade_of(reports: Dataset, row: int) -> int:
    """As it is shown: noise or a flip by hand mirrors it."""
    grade = int(reports.grades[row])
    return grade if class_of(grade) == reports.targets[row] else GRADES[0] + GRADES[-1] - grade


def caption(data: Dataset, row: int) -> str:
    """Only built-in weather has grades to show."""
    about = data.task.classes[data.y[row]] if data.source else f"grade {grade_of(data, row)}"
    return f"{tail_number(int(data.ids[row]))} · {about}"
