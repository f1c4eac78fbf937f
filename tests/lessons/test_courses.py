import re
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.app.rehearsal import rehearse
from game.errors import UserError
from game.folders import ASSETS
from game.lessons.course import courses, open_lesson_or_course, read_course
from game.lessons.lesson import lessons, read_lesson
from game.lessons.sightings import figures_in, missing
from tests.driver import Driver
from tests.handwriting import DOODLES, drawn, on_paper
from tests.screens import faults

COURSE = """
title = "Mine"
[[part]]
ask = { text = "Two and two?", answer = 4, why = "Count them." }
[[part]]
lesson = "xor"
steps = 1
[[part]]
game = "front"
"""
BIRDS = """
title = "Birds"
data = "tables/birds.csv"
columns = ["bill_length_mm", "island", "body_mass_g"]
[[step]]
say = "Train."
do = ["train 40"]
claim = { text = "It is off by {held_error} g.", check = "held_error < 600" }
"""


def start(ui, chosen):
    ui.app.lessons.start(chosen)
    ui.send()
    return ui.app.lessons.player


def test_pagedown_alone_gives_the_whole_class_one_stage_of_a_pass_at_a_time():
    ui, course = Driver.of(size=(640, 360)), courses()["class"]
    ui.app.preferences.change(presenting=True)
    start(ui, course)
    seen, stages, flown = [], [], None
    while not ui.has("finished"):
        player = ui.app.lessons.player
        seen.append((ui.app.lessons.part, player.index))
        if player.lesson.id == "anatomy":
            stages.append(ui.modes.single_pass.player.index)
        if player.step.is_slide:
            assert [*faults(ui)] == []
        flown = ui.modes.fly.game.debrief or flown
        assert player.held is not False and len(seen) < 300
        ui.press("pagedown")
    steps = [(n, step) for n, part in enumerate(course.parts) for step in range(len(part.steps))]
    assert [*dict.fromkeys(seen)] == steps and flown.landed and flown.sky.code == 1
    assert {*np.diff(stages)} == {0, 1} and stages[-1] == 12
    ui.press("pagedown")
    assert "the end of this course" in ui.text


def test_the_instruction_over_a_question_can_be_read_from_the_back_of_a_room():
    ui = Driver.of(size=(1280, 720))
    ui.app.preferences.change(presenting=True)
    player = start(ui, lessons()["overfit"])
    words = ui.node("lesson").rect
    pieces = [piece for piece in ui.app.written if words.contains(piece.rect[:2])]
    sizes = {piece.text: piece.size for piece in pieces}
    assert sizes[player.words] >= 20 and sizes[player.question] > sizes[player.words]


def test_a_presented_fold_takes_most_of_the_screen():
    ui = Driver.of(size=(640, 360))
    ui.app.preferences.change(presenting=True)
    start(ui, read_lesson('title = "Fold"\n[[step]]\nsay = "Look."\nshow = ["filmstrip"]', "fold"))
    fold, screen = ui.node("filmstrip").rect, ui.app.rect
    assert fold.w > 0.9 * screen.w and fold.h > 0.75 * screen.h


def test_a_topic_with_no_lessons_has_no_heading(ui, monkeypatch):
    kept = {name: lesson for name, lesson in lessons().items() if lesson.topic == "pictures"}
    monkeypatch.setattr("game.app.guide.links.lessons", lambda: kept)
    ui.press("l")
    assert "Courses" in ui.text and ui.has("start.fool") and "First steps" not in ui.text


def test_the_courses_are_a_class_and_two_lectures():
    assert [course.minutes for course in courses().values()] == [50, 75, 75]
    assert len(lessons()) >= 30


def test_pageup_takes_back_one_stage_and_then_crosses_into_the_part_before(ui):
    start(ui, courses()["class"])
    ui.choose("lesson.steps", "part5")
    ui.press(*["pagedown"] * 4)
    assert ui.modes.single_pass.player.index == 3
    ui.press("pageup")
    assert (ui.app.lessons.player.index, ui.modes.single_pass.player.index) == (1, 2)
    ui.press(*["pageup"] * 4)
    assert ui.app.lessons.player.lesson.id == "xor" and ui.app.lessons.player.is_last


def test_one_who_steps_ahead_is_still_asked(ui):
    player = start(ui, lessons()["by-hand"])
    player.jump(1)
    ui.press("right", "right", "pagedown")
    assert (player.index, player.done) == (2, False) and "0.5498" not in ui.text


def test_an_answer_is_hidden_until_the_reveal_and_a_guess_is_marked(ui, tmp_path):
    (tmp_path / "mine.toml").write_text(COURSE.replace("xor", "Xor"), newline="\r")
    ui.drop(tmp_path / "mine.toml")
    assert "Two and two?" in ui.text and not re.search("4|Count", ui.text)
    ui.click("lesson.guess")
    ui.type("5")
    ui.press("return")
    assert "The answer is 4, not 5." in ui.text and "Count them." in ui.text
    ui.press("pagedown")
    player = ui.app.lessons.player
    ui.click("lesson.choice.2")
    assert (player.answer, player.is_right) == ("", None)
    ui.press("pagedown", "pagedown")
    assert (player.answer, player.is_right) == ("No", True)


@pytest.mark.parametrize(
    "old,new,message",
    [
        ('"xor"', '"xro"', "part 2: there is no lesson 'xro'"),
        ('"xor"', '"../up.toml"', "must lie beside this file"),
        ('"xor"', '"absent.toml"', "absent.toml"),
        ("steps = 1", "steps = 9", "has no step 9"),
        ('"front"', '"fog"', "part 3: in 'mission fog': it needs one of front"),
        ('"front"', '"front"\nsay = "Hi"', "a part is a lesson, a game, or"),
        ("answer = 4", 'choices = ["1", "2"], answer = 4', "the answer '4' is not one of"),
        ("answer = 4", 'answer = "four"', "the answer is a number or a figure"),
        ("answer = 4", "answer = nan", "the answer is a number or a figure"),
        ("answer = 4,", "", "needs choices, or a number"),
        ("title", "version = 2\ntitle", "newer than version 1"),
    ],
)
def test_mistakes_in_a_course_are_named(old, new, message, tmp_path):
    with pytest.raises(UserError, match=re.escape(message)):
        read_course(COURSE.replace(old, new), "x", tmp_path)


@given(st.integers(0, len(COURSE)), st.integers(0, 9), st.text(max_size=6))
def test_any_damage_gives_a_course_or_our_own_error(at, cut, insert):
    try:
        assert read_course(COURSE[:at] + insert + COURSE[at + cut :], "x", ASSETS).parts
    except UserError as error:
        assert str(error)


def test_a_lesson_uses_the_table_beside_it_even_after_that_has_gone(ui, tmp_path):
    (tmp_path / "tables").mkdir()
    shutil.copy(ASSETS / "data/penguins.csv", tmp_path / "tables/birds.csv")
    (tmp_path / "birds.toml").write_text(BIRDS)
    ui.drop(tmp_path / "birds.toml")
    shutil.rmtree(tmp_path / "tables")
    ui.app.lessons.player.jump(0)
    ui.press("pagedown", "pagedown")
    assert ui.run.data.task.is_number and ui.run.data.held.sum() in (85, 86)
    assert ui.app.lessons.player.held and re.search(r"It is off by \d{3} g", ui.text)
    ui.drop(tmp_path / "birds.toml")
    assert "birds.csv" in ui.text and ui.has("trouble")


def test_a_lesson_uses_a_folder_of_pictures(ui, tmp_path):
    random = np.random.RandomState(0)
    for name, strokes in DOODLES.items():
        (tmp_path / "sky" / name).mkdir(parents=True)
        for number in range(8):
            on_paper(drawn(strokes, random)).save(tmp_path / "sky" / name / f"{number}.png")
    (tmp_path / "sky.toml").write_text(
        'title = "Sky"\ndata = "sky"\n[[step]]\nsay = "Go."\ndo = ["train 40", "picture sun"]\n'
        'claim = { text = "{pad_chance} sure.", check = "held_accuracy > 0.6" }'
    )
    [verdict] = rehearse(ui.app, open_lesson_or_course(tmp_path / "sky.toml"), 1, lambda: None)
    assert verdict.is_true


@pytest.mark.parametrize(
    "old,new,fault",
    [
        ('"stage gradient 2"', '"stage gradient 1"', "−0.2701 is not in the usual layout"),
        (
            '"stage pull 2"',
            '"stage gradient 1"',
            "the answer is in the usual layout before its reveal",
        ),
        (', "press weights"', "", "−0.1 is not in the presenter layout"),
        (
            '"stage activate 1"',
            '"stage sum 2"',
            "the answer is in the usual layout before its reveal",
        ),
    ],
)
def test_the_check_catches_a_screen_that_does_not_match(ui, old, new, fault):
    text = next((ASSETS / "lessons").glob("*by-hand.toml")).read_text(encoding="utf-8")
    verdicts = rehearse(ui.app, read_lesson(text.replace(old, new), "x"), 0, lambda: None)
    assert any(fault in each.unseen and each.own_seed and not each.is_true for each in verdicts)


@pytest.mark.parametrize(
    "said,screen,is_seen",
    [
        ("96 %", "96.2 %", True),
        ("55 %", "0.5498", True),
        ("0.6", "w 0.60", True),
        ("1,200", "Epoch 1,200", True),
        ("6.9e−6", "6.9e−6", True),
        ("0.5498", "0.55", False),
        ("−0.2701", "0.2701", False),
        ("248", "N248FW", False),
        ("7", "7.4", False),
    ],
)
def test_a_figure_is_seen_only_with_its_digits(said, screen, is_seen):
    assert (not missing(figures_in(said), screen)) == is_seen
