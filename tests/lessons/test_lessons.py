import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.app.guide import cards
from game.engine import fonts
from game.errors import UserError
from game.folders import ASSETS
from game.lessons.checks import Check
from game.lessons.lesson import lessons, read_lesson, validate
from game.lessons.player import OTHER_WAY
from game.lessons.proof import prove
from game.net.activations import ACTIVATIONS
from game.net.losses import LOSSES
from game.net.optimizers import OPTIMIZERS
from tests.driver import Driver
from tests.screens import faults

MINE = """
title = "Mine"
setup = "w=blobs&seed=3"
hide = ["set.lr"]
[[step]]
say = "Train {0} now."
do = ["train 40"]
claim = { text = "It is at {accuracy}.", check = "accuracy > 0.9" }
"""


def start(ui, name):
    ui.app.lessons.start(lessons()[name])
    ui.send()
    return ui.app.lessons.player


def lasting_faults(ui):
    """A report's tag floats over the map for a moment as it arrives."""
    return [fault for fault in faults(ui) if "· grade" not in fault]


def click_through_step(ui, player):
    presses = 0
    while not player.done:
        presses += 1
        assert presses < 20, player.step
        ui.press("pagedown")


@pytest.mark.parametrize("name", lessons())
def test_a_clicker_plays_it_with_every_claim_true_and_nothing_cut_off(name):
    ui = Driver.of(size=(1280, 720))
    validate(lessons()[name])
    player = start(ui, name)
    for index, step in enumerate(player.lesson.steps):
        for presenting in (False, True):
            ui.app.preferences.change(presenting=presenting)
            ui.app.read(0.3)
            ui.app.read(0.3)
            wanted = ui.app.lessons.target
            if wanted and not (presenting and wanted.startswith("vary.")):
                target = ui.node(wanted)
                assert target.visible.h >= target.rect.h - 1, step.point
        assert player.index == index and lasting_faults(ui) == []
        click_through_step(ui, player)
        ui.app.read(3)
        assert player.held is not False, step.claim.text
        assert not {fonts.MISSING, "{", "⋯", "⋮"} & {*ui.text} and lasting_faults(ui) == []
        ui.press("pagedown")
    assert "the end of this lesson" in ui.text
    ui.press("pagedown")
    assert ui.app.lessons.player is not player


def test_a_step_ticks_itself_off_and_training_stops_where_the_lesson_measures(ui):
    player = start(ui, "xor")
    ui.click("play")
    ui.wait(6)
    assert player.done and player.held and ui.run.epoch == 150 and not ui.workspace.playing
    ui.click("lesson.next")
    ui.click("layer.add")
    ui.press("right")
    assert player.target == "layer.1" and "Still to set. Layers: 1" in ui.text
    ui.click("lesson.do")
    ui.wait(6)
    assert player.done and ui.run.settings.hidden == (1,)
    ui.choose("lesson.steps", "4")
    ui.choose("set.opt", "adagrad")
    ui.click("set.lr", 0, 0.7)
    ui.click("lesson.do")
    ui.click("lesson.do")
    assert OTHER_WAY in ui.text


def test_leaving_gives_back_the_experiment(ui):
    ui.press("right", "r", "right", "3")
    before = (ui.run.learner.save(), len(ui.workspace.undos), ui.workspace.pace.speed)
    start(ui, "optimizers").next()
    ui.click("lesson.leave")
    ui.click("leaving.yes")
    assert (ui.run.learner.save(), len(ui.workspace.undos), ui.workspace.pace.speed) == before
    assert ui.mode == "inference"


def test_a_step_turns_to_the_tab_that_holds_its_dial_once():
    ui = Driver.of(size=(900, 1000))
    lesson = read_lesson(
        'title = "T"\n[[step]]\nsay = "Here."\npoint = "set.lr"\nuntil = "epoch > 9"', "x"
    )
    ui.app.lessons.start(lesson)
    ui.wait(0.3)
    assert ui.has("tab.controls") and ui.has("set.lr")
    ui.click("tab.loss2d")
    ui.wait(0.3)
    assert not ui.has("set.lr")


def test_a_lesson_has_a_workspace_of_its_own(ui):
    ui.press("right", "v", "3", "r", "left")
    ui.modes.race.setup.vary("lr")
    own, route = ui.workspace, ui.modes.inference.inquiry.route
    start(ui, "optimizers").next()
    assert ui.workspace is not own and not ui.layout.pilot_view and own.run.epoch == 1
    assert (ui.modes.race.setup.ingredient, ui.modes.inference.inquiry.route) == ("opt", ())
    ui.click("lesson.leave")
    ui.click("leaving.yes")
    assert ui.workspace is own and ui.layout.pilot_view and len(route) == 2
    assert (ui.modes.race.setup.ingredient, ui.modes.inference.inquiry.route) == ("lr", route)


def test_a_teachers_lesson_opens_by_drop_and_can_hide_controls(ui, tmp_path):
    (tmp_path / "mine.toml").write_text(MINE, encoding="utf-16")
    ui.drop(tmp_path / "mine.toml")
    assert "Train {0} now." in ui.text and not ui.has("set.lr") and ui.has("set.mom")
    ui.click("lesson.next")
    ui.click("finished.yes")
    assert ui.has("set.lr")


def test_a_false_claim_is_caught(ui):
    true, false = (
        prove(ui.app.modes, read_lesson(text, "x"), 5, lambda: None)[0]
        for text in (MINE, MINE.replace(">", "<"))
    )
    assert true.is_true and (false.held, false.is_true) == (0, False)


@pytest.mark.parametrize(
    "old,new,message",
    [
        ("say =", "sai =", "step 1: unknown key 'sai'"),
        ("train 40", "dance", "step 1: there is no command 'dance'"),
        ("train 40", "press quit", "it needs one of reset"),
        ("train 40", "phase update", 'needs mode = "pass"'),
        ("accuracy >", "acc >", "no figure called 'acc'"),
        ("accuracy >", "old.accuracy >", "no earlier step remembers 'old'"),
        ("w=blobs", "w=fog", "setup: w must be"),
        ('"Mine"', "“Mine”", "straight quotes"),
        ("title", "version = 2\ntitle", "newer than version 1"),
        ('"Mine"', "[" * 5000, "nested too deeply"),
    ],
)
def test_mistakes_are_named(old, new, message):
    with pytest.raises(UserError, match=re.escape(message)):
        read_lesson(MINE.replace(old, new), "x")


@given(
    st.integers(0, len(MINE)),
    st.integers(0, 9),
    st.text(max_size=6) | st.sampled_from(['"', "\n", " 1e999", "[", "-"]),
)
def test_any_damage_gives_a_lesson_or_our_own_error(at, cut, insert):
    try:
        assert read_lesson(MINE[:at] + insert + MINE[at + cut :], "x").steps
    except UserError as error:
        assert str(error)


def test_checks_compare_and_never_run_code():
    figures = {"loss": 0.5498, "a.loss": 0.2, "held_loss": None}.get
    holds = {
        "loss > 2 * a.loss and 1 >= loss": True,
        "loss ~ 0.550": True,
        "loss ~ 0.5490": False,
        "held_loss < 9": False,
    }
    assert {text: Check(text, ["a"]).holds(figures) for text in holds} == holds
    with pytest.raises(UserError):
        Check("__import__('os') > 0", [])


def test_every_character_in_the_assets_has_a_glyph():
    characters = {c for path in ASSETS.rglob("*.toml") for c in path.read_text(encoding="utf-8")}
    assert "δ" in characters and not [
        c for c in characters if fonts.resolve("text", c)[1] == fonts.MISSING
    ]


def test_the_guide_has_a_card_for_everything(ui):
    panels = {f"{name}.{panel}" for name, mode in ui.modes.by_name.items() for panel in mode.panels}
    tables = {"loss": LOSSES, "opt": OPTIMIZERS, "act": ACTIVATIONS}
    assert panels - cards().keys() == {"pass.inspector"}  # Train's card serves
    assert {f"{group}.{key}" for group, table in tables.items() for key in table} <= cards().keys()
    width = ui.node("map").rect.w + ui.node("filmstrip").rect.w
    ui.click("map", 0.08, 0.03)
    assert (
        ui.app.guide.card == "train.map"
        and ui.node("map").rect.w + ui.node("filmstrip").rect.w < width
    )
    ui.click("tab.loss2d")
    assert ui.app.guide.card == "train.loss2d"
    ui.click("guide.back")
    ui.click("card.race.board")
    ui.click("guide.point")
    assert ui.mode == "race" and ui.has("board")


def test_the_welcome_answers_its_question_and_leads_on(ui):
    ui.app.welcome()
    ui.point((0, 0))
    ui.wait(8)
    assert "Should this flight divert?" in ui.text
    ui.click("welcome.go")
    ui.wait(3)
    assert "The net says: divert." in ui.text
    ui.press("pagedown")
    assert (
        ui.app.lessons.player.lesson.id == "boundary"
        and Driver.of().app.preferences.chosen.welcomed
    )


def test_presenting(ui):
    ui.press("p", "t", "ctrl+=")
    assert min(piece.size for piece in ui.app.written) * ui.app.scale >= 28
    ui.choose("panels", "network")
    ui.press("escape", "d")
    assert not ui.has("network") and ui.has("set.lr")
    ui.press("escape", "b")
    assert ui.pixels().max() == 0
    ui.press("space", "s")
    ui.point((500, 300))
    assert not ui.workspace.playing and ui.pixels()[5, 5].max() < 100 < ui.pixels()[525, 875].max()
    again = Driver.of().app
    assert (
        again.theme.name,
        again.preferences.chosen.presenting,
        again.preferences.chosen.zoom,
    ) == ("light", True, 1.1)


def test_a_lesson_can_point_at_the_mistakes_or_hide_them(ui):
    lesson = 'title = "T"\n{}\n[[step]]\nsay = "Here."\npoint = "mistakes"'
    ui.app.lessons.start(read_lesson(lesson.format(""), "x"))
    ui.wait(0.3)
    assert ui.has(ui.app.lessons.target) and "Miss" in ui.text
    ui.app.lessons.start(read_lesson(lesson.format('hide = ["mistakes"]'), "y"))
    ui.wait(0.3)
    ui.click("readouts")
    assert ui.has("tab.loss2d") and not ui.has("tab.mistakes") and "Miss" not in ui.text
