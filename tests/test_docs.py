"""The manual's examples work, and its lists are whole."""

import re
from pathlib import Path

from game.app.rehearsal import rehearse
from game.dialogs.keys import key_groups
from game.experiment.settings import FIELDS
from game.kiosk.config import Config, read_config
from game.lessons.commands import COMMANDS
from game.lessons.commands.controls import ACTIONS
from game.lessons.course import read_course
from game.lessons.facts import FACTS
from game.lessons.lesson import read_lesson


def page(name):
    return (Path(__file__).parents[1] / "docs" / f"{name}.md").read_text(encoding="utf-8")


def example(name, index=-1):
    return re.findall(r"```toml\n(.*?)```", page(name), re.DOTALL)[index]


def test_the_example_lesson_is_true(ui):
    (verdict,) = rehearse(ui.app, read_lesson(example("teaching"), "example"), 20, lambda: None)
    assert verdict.is_true


def test_the_example_course_opens(tmp_path):
    (tmp_path / "neuron.toml").write_text(example("teaching"), encoding="utf-8")
    assert len(read_course(example("teaching", 0), "example", tmp_path).parts) == 4


def test_the_example_kiosk_file_shows_the_defaults():
    assert read_config(example("kiosk")) == Config(captions={"invite": Config().words("invite")})


def test_every_key_setting_command_and_figure_is_listed(ui):
    rows = [
        f"| {keys} | {about} |"
        for group in key_groups(ui.modes.actions).values()
        for keys, about in group
    ]
    assert [row for row in rows if row not in page("keys")] == []
    assert [key for key in FIELDS if f"`{key}`" not in page("formats")] == []
    names = [*ACTIONS, *COMMANDS, *(name for name in FACTS if not re.match(r"runner[2-6]", name))]
    assert [name for name in names if f"`{name}" not in page("teaching")] == []
