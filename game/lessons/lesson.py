"""Lesson files."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np

from game.data.map import EDGE
from game.data.weather.reports import grades_for, reports_of
from game.errors import UserError, quoted
from game.experiment.conditions import data_for
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files.disk import about, read_text
from game.files.setup_string import read_setup
from game.files.toml_files import read_toml
from game.folders import ASSETS
from game.lessons.checks import QUOTE, Check, check_name
from game.lessons.commands import NEEDS_MODE, read_command

VERSION = 1
Line = Annotated[str, msgspec.Meta(min_length=1, max_length=300)]
Lines = Annotated[tuple[Line, ...], msgspec.Meta(max_length=50)]
Coordinate = Annotated[float, msgspec.Meta(ge=-EDGE, le=EDGE)]
PanelId = Literal[
    "map",
    "network",
    "inspector",
    "filmstrip",
    "loss2d",
    "loss3d",
    "timeline",
    "calculation",
    "call",
    "route",
    "board",
    "lineup",
    "mistakes",
    "columns",
    "form",
]


class Claim(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: Line
    check: Line


class LessonStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    say: Line
    mode: Literal["train", "pass", "inference", "race", "fly"] = "train"
    tab: PanelId | None = None
    point: str = ""  # the id of a control
    do: Lines = ()
    until: Line | None = None
    remember: Annotated[str, msgspec.Meta(pattern=r"^[a-z_][a-z0-9_]*$")] | None = None
    claim: Claim | None = None


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: Annotated[str, msgspec.Meta(min_length=1, max_length=80)]
    steps: Annotated[tuple[LessonStep, ...], msgspec.Meta(min_length=1, max_length=100)] = (
        msgspec.field(name="step")
    )
    version: int = VERSION
    id: str = ""
    shelf: Literal["basics", "explore", "delve", "decide"] = "explore"
    setup: str = ""
    reports: tuple[tuple[Coordinate, Coordinate, Literal["ok", "rough"]], ...] = ()
    prepare: Lines = ()
    hide: Lines = ()

    @property
    def seed(self) -> int:
        return read_setup(self.setup).get("seed", 1)

    def run_on(self, seed: int) -> Run:
        settings = Settings.of(read_setup(self.setup) | {"seed": seed})
        if not self.reports:
            return Run(settings)
        rough = np.array([report[2] == "rough" for report in self.reports])
        own = reports_of([report[:2] for report in self.reports], grades_for(rough), "the lesson's")
        return Run(settings, data_for(settings, own))


def _validate(lesson: Lesson) -> None:
    place, remembered = "setup", set[str]()
    try:
        lesson.run_on(lesson.seed)
        place = "prepare"
        for text in lesson.prepare:
            read_command(text)
            if text.split()[0] in NEEDS_MODE:
                raise UserError(f"{quoted(text)} can only be done in a step.")
        for number, step in enumerate(lesson.steps, 1):
            place = f"step {number}"
            for text in step.do:
                read_command(text)
                mode = NEEDS_MODE.get(text.split()[0], step.mode)
                if mode != step.mode:
                    raise UserError(f'{quoted(text)} needs mode = "{mode}".')
            for check in filter(None, (step.until, step.claim.check if step.claim else None)):
                Check(check, remembered)
            for name in QUOTE.findall(step.say + (step.claim.text if step.claim else "")):
                check_name(name, remembered)
            remembered.add(step.remember or "")
    except UserError as error:
        raise UserError(f"{place}: {error}") from None


def read_lesson(text: str, name: str) -> Lesson:
    lesson = read_toml(text, Lesson, VERSION)
    _validate(lesson)
    return msgspec.structs.replace(lesson, id=lesson.id or name)


def open_lesson(path: Path) -> Lesson:
    with about(path):
        return read_lesson(read_text(path), path.stem)


@cache
def lessons() -> dict[str, Lesson]:
    """Returns the built-in lessons. A file's name gives its place in the order, and its id."""
    paths = sorted((ASSETS / "lessons").glob("*.toml"))
    found = (
        read_lesson(path.read_text(encoding="utf-8"), path.stem.partition("-")[2]) for path in paths
    )
    return {lesson.id: lesson for lesson in found}


def find_lesson(name: str) -> Lesson:
    if name in lessons():
        return lessons()[name]
    if not Path(name).suffix:
        raise UserError(
            f"There is no lesson {quoted(name)}. The lessons are {', '.join(lessons())}."
        )
    return open_lesson(Path(name))
