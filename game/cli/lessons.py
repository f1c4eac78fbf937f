"""Lists lessons, or plays them and checks their claims."""

import itertools
import json
import sys
import tempfile
from pathlib import Path

from game.app import App
from game.cli.terminal import progress
from game.engine.host import Offscreen, headless_gpu
from game.errors import quoted
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS
from game.lessons.lesson import Lesson, find_lesson, lessons
from game.lessons.proof import Verdict, prove


def _verdicts(chosen: list[Lesson], seeds: int) -> list[list[Verdict]]:
    played = itertools.count(1)
    with tempfile.TemporaryDirectory() as home, progress("Playing", len(chosen) * seeds) as report:
        app = App(Offscreen(headless_gpu(), (1920, 1080)), Run(DEFAULTS), False, Path(home))
        app.workspace.ready = True
        verdicts = [
            prove(app.modes, lesson, seeds, lambda: report(next(played))) for lesson in chosen
        ]
        app.close()
    return verdicts


def show_lessons(names: list[str], check: bool, seeds: int, as_json: bool) -> None:
    chosen = [find_lesson(name) for name in names] or list(lessons().values())
    if not check:
        rows = [
            {"id": each.id, "shelf": each.shelf, "title": each.title, "steps": len(each.steps)}
            for each in chosen
        ]
        lines = (
            f"{quoted(each.id)[1:-1]:16}{each.shelf:9}{quoted(each.title, 80)[1:-1]}"
            for each in chosen
        )
        print(json.dumps(rows) if as_json else "\n".join(lines))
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
    if not all(verdict.is_true for _, verdicts in results for verdict in verdicts):
        sys.exit(1)
