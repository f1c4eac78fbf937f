"""Lists lessons, or plays them and checks their claims."""

import itertools
import json
import sys
import tempfile
from pathlib import Path

from game.app import App
from game.app.rehearsal import rehearse
from game.cli.terminal import progress, remark
from game.engine.host import Offscreen, headless_gpu
from game.errors import quoted
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS
from game.lessons.course import Course, courses, find_lesson_or_course
from game.lessons.lesson import Lesson, lessons
from game.lessons.proof import Verdict


def _verdicts(chosen: list[Lesson], seeds: int) -> list[list[Verdict]]:
    played = itertools.count(1)
    with tempfile.TemporaryDirectory() as home, progress("Playing", len(chosen) * seeds) as report:
        app = App(Offscreen(headless_gpu(), (1920, 1080)), Run(DEFAULTS), False, Path(home))
        app.get_ready(wait=True)
        verdicts = [rehearse(app, lesson, seeds, lambda: report(next(played))) for lesson in chosen]
        app.close()
    return verdicts


def _list(chosen: list[Lesson], as_json: bool) -> None:
    if as_json:
        keys = ("id", "shelf", "topic", "level", "title")
        rows = [{k: getattr(each, k) for k in keys} | {"steps": len(each.steps)} for each in chosen]
        print(json.dumps(rows))
        return
    for each in chosen:
        print(f"{quoted(each.id)[1:-1]:16}{each.shelf:9}{quoted(each.title, 80)[1:-1]}")


def show_lessons(names: list[str], check: bool, seeds: int, as_json: bool) -> None:
    """A course stands for its parts."""
    named = [find_lesson_or_course(name) for name in names] or lessons().values()
    chosen = [
        part for each in named for part in (each.parts if isinstance(each, Course) else [each])
    ]
    if not check:
        _list(chosen, as_json)
        if not names and not as_json:
            remark(f"The courses, for --course, are {', '.join(courses())}.")
        return
    results = list(zip(chosen, _verdicts(chosen, seeds), strict=True))
    if as_json:
        print(
            json.dumps(
                [
                    {"id": each.id, "claims": [v._asdict() for v in verdicts]}
                    for each, verdicts in results
                ]
            )
        )
    for lesson, verdicts in [] if as_json else results:
        print(quoted(lesson.id)[1:-1])
        for v in verdicts:
            own = "" if v.own_seed else " (fails on the lesson's own seed)"
            print(
                f"  {'true ' if v.is_true else 'FALSE'} {v.held}/{v.seeds} "
                f" {quoted(v.text, 300)[1:-1]}{own}"
            )
            for fault in v.unseen:
                print(f"        but {fault}")
    if not all(verdict.is_true for _, verdicts in results for verdict in verdicts):
        sys.exit(1)
