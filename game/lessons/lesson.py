"""Lesson files."""

import math
from functools import cache, cached_property
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal

import msgspec
import numpy as np

from game.data.dataset import Dataset
from game.data.map import EDGE
from game.data.weather.reports import grades_for, reports_of
from game.errors import UserError, quoted
from game.experiment.conditions import data_for
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files import datasets
from game.files.disk import about, read_text
from game.files.request import Request
from game.files.setup_string import read_setup
from game.files.starting import run_on_table
from game.files.table_defaults import window_defaults
from game.files.toml_files import read_toml
from game.folders import ASSETS
from game.lessons.checks import QUOTE, Check, check_name
from game.lessons.commands import NEEDS_MODE, read_command

VERSION, MOST_CHOICES = 1, 4
Title = Annotated[str, msgspec.Meta(min_length=1, max_length=80)]
Choice = Annotated[str, msgspec.Meta(min_length=1, max_length=40)]
Topic = Literal["first", "training", "inside", "generalising", "deciding", "tables", "pictures"]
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
    "cockpit",
]


class Claim(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: Line
    check: Line


class Question(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """It has choices, or else its answer is a number. With no answer it is a matter of opinion."""

    text: Line
    choices: Annotated[tuple[Choice, ...], msgspec.Meta(max_length=MOST_CHOICES)] = ()
    answer: Line | float | None = None  # one of the choices, a number, or a `{figure}`
    why: Line | None = None

    @property
    def answer_text(self) -> str:
        is_number = isinstance(self.answer, float)
        return f"{self.answer:.12g}".replace("-", "−") if is_number else str(self.answer or "")


class LessonStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    say: Annotated[str, msgspec.Meta(max_length=300)] = ""
    ask: Question | None = None
    mode: Literal["train", "pass", "inference", "race", "fly"] = "train"
    tab: PanelId | None = None
    show: Annotated[tuple[PanelId, ...], msgspec.Meta(max_length=2)] | None = None
    point: str = ""  # the id of a control
    do: Lines = ()
    until: Line | None = None
    remember: Annotated[str, msgspec.Meta(pattern=r"^[a-z_][a-z0-9_]*$")] | None = None
    claim: Claim | None = None

    @property
    def is_slide(self) -> bool:
        """Its words fill the screen."""
        return self.show == ()

    @property
    def heading(self) -> str:
        return self.ask.text if self.ask else self.say

    @property
    def texts(self) -> list[str]:
        """All that may quote a figure."""
        asked = [self.ask.text, self.ask.answer_text, self.ask.why or ""] if self.ask else []
        return [self.say, *asked, self.claim.text if self.claim else ""]


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    title: Title
    steps: Annotated[tuple[LessonStep, ...], msgspec.Meta(min_length=1, max_length=100)] = (
        msgspec.field(name="step")
    )
    version: int = VERSION
    id: str = ""
    shelf: Literal["basics", "explore", "delve", "decide"] = "explore"
    topic: Topic = "first"
    level: Literal[1, 2, 3] = 1
    setup: str = ""
    reports: tuple[tuple[Coordinate, Coordinate, Literal["ok", "rough"]], ...] = ()
    data: str = ""  # a table or a folder of pictures. Once it is read, its whole path.
    target: str | None = None
    columns: tuple[str, ...] | None = None
    catch: tuple[str, ...] = ()
    prepare: Lines = ()
    hide: Lines = ()

    @cached_property
    def own_data(self) -> Dataset:
        """Read once, so that going back a step is quick, and needs no file."""
        choice = datasets.Choice(self.columns, self.catch, self.target)
        task = read_setup(self.setup).get("task")
        setup = f"val=0&task={task}" if task else "val=0"
        opened = Request(setup, Path(self.data), choice=choice).open()
        return opened.reading.data if opened.reading else opened.run.data

    def quoted_in(self, index: int) -> list[str]:
        """The figures of one step's moment that it quotes, or that later steps look back to."""
        step, names = self.steps[index], []
        for other in self.steps[index:]:
            for name in QUOTE.findall(" ".join(other.texts)):
                moment, _, fact = name.rpartition(".")
                if moment == ("" if other is step else step.remember):
                    names.append(fact)
        return [*dict.fromkeys(names)]

    @property
    def seed(self) -> int:
        return read_setup(self.setup).get("seed", 1)

    def run_on(self, seed: int) -> Run:
        values = read_setup(self.setup) | {"seed": seed}
        if self.data:
            return run_on_table(window_defaults(self.own_data) | values, self.own_data)
        settings = Settings.of(values)
        if not self.reports:
            return Run(settings)
        rough = np.array([report[2] == "rough" for report in self.reports])
        own = reports_of([report[:2] for report in self.reports], grades_for(rough), "the lesson's")
        return Run(settings, data_for(settings, own))


def _check_question(question: Question) -> None:
    answer = question.answer
    if len(question.choices) == 1 or len({*question.choices}) < len(question.choices):
        raise UserError("a question needs two or more different choices, or none.")
    if question.choices:
        if answer is not None and question.answer_text not in question.choices:
            raise UserError(f"the answer {quoted(question.answer_text)} is not one of the choices.")
    elif answer is None:
        raise UserError("a question needs choices, or a number as its answer.")
    elif not (math.isfinite(answer) if isinstance(answer, float) else QUOTE.fullmatch(answer)):
        raise UserError('without choices, the answer is a number or a figure, such as "{loss}".')


def validate(lesson: Lesson) -> None:
    place, remembered = "data", set[str]()
    try:
        if lesson.data and lesson.reports:
            raise UserError("a lesson has data or reports, not both.")
        if not lesson.data and (lesson.target or lesson.columns or lesson.catch):
            raise UserError("target, columns and catch need a table.")
        if lesson.data and not len(lesson.own_data):
            raise UserError("it has no rows.")
        place = "setup"
        lesson.run_on(lesson.seed)
        place = "prepare"
        for text in lesson.prepare:
            read_command(text)
            if text.split()[0] in NEEDS_MODE:
                raise UserError(f"{quoted(text)} can only be done in a step.")
        for number, step in enumerate(lesson.steps, 1):
            place = f"step {number}"
            if not (step.say or step.ask):
                raise UserError("missing key 'say'.")
            if step.ask:
                _check_question(step.ask)
            for text in step.do:
                read_command(text)
                mode = NEEDS_MODE.get(text.split()[0], step.mode)
                if mode != step.mode:
                    raise UserError(f'{quoted(text)} needs mode = "{mode}".')
            for check in filter(None, (step.until, step.claim.check if step.claim else None)):
                Check(check, remembered)
            for name in QUOTE.findall(" ".join(step.texts)):
                check_name(name, remembered)
            remembered.add(step.remember or "")
    except UserError as error:
        raise UserError(f"{place}: {error}") from None


def beside(folder: Path, name: str) -> Path:
    """A lesson and its files travel together, so a name may not lead out of their folder."""
    parts = PureWindowsPath(name)  # which takes either kind of slash
    if parts.anchor or ".." in parts.parts:
        raise UserError(f"{quoted(name)} must lie beside this file, or in a folder beside it.")
    return folder.absolute().joinpath(*parts.parts)


def read_lesson(text: str, name: str, folder: Path = Path()) -> Lesson:
    lesson = read_toml(text, Lesson, VERSION)
    data = str(beside(folder, lesson.data)) if lesson.data else ""
    lesson = msgspec.structs.replace(lesson, id=lesson.id or name, data=data)
    validate(lesson)
    return lesson


def open_lesson(path: Path) -> Lesson:
    with about(path):
        return read_lesson(read_text(path), path.stem, path.parent)


@cache
def lessons() -> dict[str, Lesson]:
    """Returns the built-in lessons. A file's name gives its place in the order, and its id."""
    paths = sorted((ASSETS / "lessons").glob("*.toml"))
    texts = {path.stem.partition("-")[2]: path.read_text(encoding="utf-8") for path in paths}
    # They are tested, and to validate them here would load the digits at every start.
    return {
        name: msgspec.structs.replace(read_toml(text, Lesson, VERSION), id=name)
        for name, text in texts.items()
    }
