import json
import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.engine.sound import samples_of
from game.flight.shift.region import UNDER_THE_FRONT
from game.flight.shift.state import CAUTIONS, MOST_QUESTIONS
from game.modes.fly.shift.records import Records
from game.modes.fly.shift.sounds import SOUNDS
from tests.driver import Driver
from tests.flight.bots import BOTS, Bot

SIZE = (1280, 720)


def started(code="3"):
    ui = Driver.of(size=SIZE)
    ui.press("5")
    ui.click("mission.code")
    ui.type(code)
    ui.press("return", "return")
    return ui


def shift_of(ui):
    return ui.modes.fly.shift.session.shift


def on_sky(ui, place):
    return ui.node("shift.sky").axes.place(*place)


def pad(ui, button):
    kinds = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
    ui.send(*(pygame.Event(kind, button=button) for kind in kinds))


@pytest.fixture
def heard(monkeypatch):
    played = []
    monkeypatch.setattr("game.modes.fly.shift.session.play", lambda *each: played.append(each))
    return played


def test_a_newcomer_is_waited_for_and_one_tap_draws_the_front(heard):
    ui = started()
    shift, covered = shift_of(ui), shift_of(ui).airports[UNDER_THE_FRONT].place
    assert ui.node("shift.sky").rect == ui.app.rect and shift.state.code == 3
    ui.wait(3)
    assert shift.state.time == 2 and "to ask pilots" in ui.text

    def redness():
        x, y = (round(value * ui.app.scale) for value in on_sky(ui, covered))
        return ui.pixels()[y - 90 : y - 50, x - 20 : x + 20, 0].mean()

    before = redness()
    ui.touch(on_sky(ui, covered))
    ui.wait(2)
    assert redness() > before + 20 and "“We’ll land elsewhere.”" in ui.text
    assert (SOUNDS["rough answer"], 0.6) in heard
    ui.press("m")
    ui.click(on_sky(ui, (0, 0)))
    assert heard[-1][1] == 0 and shift.state.asked == 2


def test_it_pauses_and_runs_fast_and_a_control_costs_no_question():
    ui = started()
    state = shift_of(ui).state
    ui.click("shift.sky")
    ui.click("shift.fast")
    ui.wait(1)
    assert 3 <= state.time < 3.6
    ui.click("shift.dials", 0.02, 0.5)
    ui.click("shift.caution", 0.99, 0.7)
    assert (state.asked, state.caution) == (1, CAUTIONS[-1])
    ui.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    time = state.time
    ui.click("shift.sky", 0.1, 0.5)
    ui.wait(1)
    assert "Paused" in ui.text and (state.time, state.asked) == (time, 1)
    ui.click("shift.resume")
    ui.wait(0.5)
    assert state.time > time


def test_a_gamepad_alone_aims_asks_sets_the_dials_and_chooses_a_part():
    ui = Driver.of(size=SIZE)
    ui.press("5")
    pad(ui, pygame.CONTROLLER_BUTTON_A)
    shift, state = shift_of(ui), shift_of(ui).state
    east, axis = ui.node("shift.sky").aim[0], pygame.CONTROLLER_AXIS_LEFTX
    for value in (-30_000 if east > 0 else 30_000, 0):
        ui.send(pygame.Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=value))
        ui.wait(0.4)
    pad(ui, pygame.CONTROLLER_BUTTON_A)
    assert state.asked == 1 and abs(state.reports[-8].east - east) > 1.5
    while ui.app.input.focus.id != "shift.memory":
        pad(ui, pygame.CONTROLLER_BUTTON_RIGHTSHOULDER)
    for button in ("DPAD_LEFT", "B", "A"):
        pad(ui, getattr(pygame, f"CONTROLLER_BUTTON_{button}"))
    assert (state.memory, state.asked) == (45, 2)
    Bot().play_on(shift, 59.8)
    ui.wait(0.3)
    pad(ui, pygame.CONTROLLER_BUTTON_A)  # it was meant for the map
    assert "The real sky" in ui.text and not state.parts
    ui.wait(1)
    pad(ui, pygame.CONTROLLER_BUTTON_START)
    assert state.day == 1
    second = shift.offer()[1]
    for button in ("DPAD_RIGHT", "A"):
        pad(ui, getattr(pygame, f"CONTROLLER_BUTTON_{button}"))
    assert state.day == 2 and state.parts == [second]


def test_a_shift_resumes_after_quitting_and_the_end_is_explained_and_kept(home):
    ui = started()
    before = Bot().play_on(shift_of(ui), 130)
    ui.press("ctrl+q")
    assert not ui.app.running
    ui = Driver.of(size=SIZE)
    ui.app.greet()
    ui.send()
    shift = shift_of(ui)
    assert shift.saved() == before.saved() and "Paused" in ui.text
    assert np.array_equal(shift.forecaster.chances, before.forecaster.chances)
    ui.press("space")
    BOTS["most caution"].play_on(shift, 5000)
    ui.wait(3.2)
    assert "overflowed" in ui.text and "At the ring" in ui.text
    landed = shift.state.landed
    ui.click("shift.again")
    assert (shift_of(ui).state.code, shift_of(ui).state.questions) == (3, MOST_QUESTIONS)
    ui.press("escape")
    ui.click("shift.leave")
    assert f"{landed} landed" in ui.text
    assert json.loads((home / "best shifts.json").read_text())["results"][0]["landed"] == landed


@pytest.mark.parametrize(
    "damage",
    [{"parts": ["layer"] * 9}, {"nets": [["AAAA", 0]]}, {"queues": []}, {"caution": 0}, {"day": 0}],
)
def test_a_damaged_save_is_set_aside(home, damage):
    home.mkdir()
    (home / "shift.json").write_text(json.dumps({"version": 1, "shift": {"code": 1} | damage}))
    assert Records(home, print).unfinished is None and (home / "shift.unreadable").exists()


def test_the_net_in_the_corner_opens_in_train_and_the_shift_waits():
    ui = started()
    shift, own = Bot().play_on(shift_of(ui), 70), ui.run
    ui.click("shift.net")
    assert ui.mode == "train" and len(ui.run.data) == len(shift.remembered)
    assert np.array_equal(ui.run.net.parameters(), shift.forecaster.learners[0].net.parameters())
    ui.press("ctrl+z", "5")
    assert ui.run.data is own.data and "Paused" in ui.text
    ui.click("shift.leave")
    ui.click("shift.start")
    ui.click("shift.replace.no")
    assert shift_of(ui) is shift


def test_sounds_are_quiet_and_start_and_end_without_a_click():
    for notes in SOUNDS.values():
        wave = np.abs(samples_of(notes) / 32768)
        assert 0.05 < wave.max() < 0.4 and wave[:3].max() < 0.01 and wave[-50:].max() < 0.005


@pytest.mark.parametrize(("driver", "playing"), [("dummy", "True"), ("absent", "False")])
def test_sound_plays_if_there_is_a_device_and_is_silent_if_not(driver, playing):
    code = (
        "import game, pygame; from game.engine.sound import *; play((Note(0, decay=1),), 1);"
        "print(bool(pygame.mixer.get_init()) and pygame.mixer.get_busy())"
    )
    environment = os.environ | {"SDL_AUDIODRIVER": driver}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip()
        == playing
    )
