"""Course files: lessons, questions and a game, in the order of one class."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from game.errors import UserError, quoted
from game.files.disk import about, read_text
from game.files.toml_files import read_toml
from game.folders import ASSETS
from game.lessons.lesson import (
    Lesson,
    LessonStep,
    Line,
    Question,
    Title,
    beside,
    lessons,
    open_lesson,
    read_lesson,
    validate,
)
from game.texts import texts

VERSION = 1
_HAS_PARTS = re.compile(r"(?:^|[\r\n])[ \t]*(\[\[\s*part\s*\]\]|part\s*=)")


class _Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    lesson: Line | None = None
    steps: Annotated[int, msgspec.Meta(ge=1)] | None = None  # only the lesson's first so many
    say: Line | None = None
    ask: Question | None = None
    game: Line | None = None
    code: Annotated[int, msgspec.Meta(ge=0)] | None = None  # of the game's sky


class _CourseFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    part: Annotated[tuple[_Part, ...], msgspec.Meta(min_length=1, max_length=100)]
    version: int = VERSION
    minutes: Annotated[int, msgspec.Meta(ge=0, le=10_000)] = 0


class Course(NamedTuple):
    """Every part is played as a lesson."""

    id: str
    title: str
    minutes: int
    parts: tuple[Lesson, ...]


def _named_lesson(name: str, folder: Path) -> Lesson:
    if name.lower() in lessons():
        return lessons()[name.lower()]
    if not name.lower().endswith(".toml"):
        raise UserError(f"there is no lesson {quoted(name)}. A lesson's file ends in .toml.")
    return open_lesson(beside(folder, name))


def _as_lesson(part: _Part, title: str, folder: Path) -> Lesson:
    if [bool(part.lesson), bool(part.say or part.ask), bool(part.game)].count(True) != 1:
        raise UserError("a part is a lesson, a game, or something to say or ask.")
    if part.steps and not part.lesson:
        raise UserError("only a lesson has steps.")
    if part.code is not None and not part.game:
        raise UserError("only a game has a code.")
    if part.lesson:
        lesson = _named_lesson(part.lesson, folder)
        if not part.steps:
            return lesson
        if part.steps > len(lesson.steps):
            raise UserError(f"{quoted(part.lesson)} has no step {part.steps}.")
        return msgspec.structs.replace(lesson, steps=lesson.steps[: part.steps])
    if part.game:
        code = "" if part.code is None else f" {part.code}"
        played = {**texts("course_game"), "id": "game", "prepare": [f"mission {part.game}{code}"]}
        lesson = msgspec.convert(played, Lesson)
    else:
        lesson = Lesson(title, (LessonStep(part.say or "", part.ask, show=()),), id="question")
    validate(lesson)
    return lesson


def read_course(text: str, name: str, folder: Path) -> Course:
    file, parts = read_toml(text, _CourseFile, VERSION), []
    for number, part in enumerate(file.part, 1):
        try:
            parts.append(_as_lesson(part, file.title, folder))
        except UserError as error:
            cause = str(error).removeprefix("step 1: ").removeprefix("prepare: ")
            raise UserError(f"part {number}: {cause}") from None
    return Course(name, file.title, file.minutes, tuple(parts))


@cache
def courses() -> dict[str, Course]:
    found = (
        read_course(path.read_text(encoding="utf-8"), path.stem.partition("-")[2], path.parent)
        for path in sorted((ASSETS / "courses").glob("*.toml"))
    )
    return {course.id: course for course in found}


def open_lesson_or_course(path: Path) -> Lesson | Course:
    with about(path):
        text = read_text(path)
        read = read_course if _HAS_PARTS.search(text) else read_lesson
        return read(text, path.stem, path.parent)


def find_lesson_or_course(name: str) -> Lesson | Course:
    if found := lessons().get(name) or courses().get(name):
        return found
    if not Path(name).suffix:
        raise UserError(
            f"There is no lesson {quoted(name)}. The lessons are {', '.join(lessons())}."
            f" The courses are {', '.join(courses())}."
        )
    return open_lesson_or_course(Path(name))
