import contextlib
import datetime
import itertools
import re

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.host import Offscreen
from game.errors import UserError
from game.kiosk.config import Config, read_config
from game.kiosk.exhibit import Exhibit
from game.kiosk.staff import CHORD
from tests.driver import Driver, gpu, key_event
from tests.screens import tour
from tests.soak import census, visit

DOWN, MOVE, UP = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP


def kiosk(*buttons, **config):
    ui = Driver(Exhibit(Offscreen(gpu(), (1097, 617)), Config(**config)))
    for button in buttons:
        ui.touch((300, 300) if button == "wake" else f"kiosk.{button}")
    return ui


@pytest.mark.parametrize("size", [(1920, 1080), (1080, 1920)])
def test_few_big_low_controls_large_text_and_home(size):
    for name, ui in tour(size, "kiosk"):
        controls = [node for node in ui.app.input.reachable() if node.focusable]
        assert min(piece.size for piece in ui.app.written) * ui.app.scale >= 28, name
        assert all(min(node.rect.w, node.rect.h) * ui.app.scale >= 72 for node in controls), name
        if name != "staff" and "attract" not in name:
            assert len(controls) <= 7 and ui.has("kiosk.home"), name
            assert all(node.rect.bottom > ui.app.units[1] * 0.45 for node in controls), name


def test_the_first_touch_only_wakes_it():
    ui = kiosk("wake")
    assert ui.app.page.id == "choices"


def test_it_learns_what_is_painted_despite_a_palm():
    ui = kiosk("wake", "teach")
    ui.send(ui.finger(DOWN, ui.place("kiosk.clear"), 7))
    ui.wait(1)
    ui.touch(ui.on_map(-4, 3, "kiosk.map"), *(ui.on_map(x, 3, "kiosk.map") for x in range(-3, 5)))
    ui.touch("kiosk.rough")
    ui.send(
        ui.finger(DOWN, ui.on_map(0, -3, "kiosk.map")),
        ui.finger(DOWN, ui.on_map(0, 3, "kiosk.map"), 2),
    )
    ui.send(
        ui.finger(UP, (0, 0), 2), ui.finger(UP, ui.place("kiosk.clear"), 7), ui.finger(UP, (0, 0))
    )
    ui.wait(1)
    run = ui.app.page.workspace.run
    assert (len(run.data), run.data.caught.sum(), run.measures.training.accuracy) == (10, 1, 1)


def test_a_gamepad_alone_is_enough():
    ui = kiosk()

    def push(*names):
        for name in names:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
            ui.send(
                *(
                    pygame.Event(kind, button=button)
                    for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
                )
            )

    push("A", "A", "A")
    assert len(ui.app.page.workspace.run.data) == 1
    push(*["DPAD_RIGHT"] * 8, "DPAD_DOWN")
    assert ui.app.input.focus.id == "kiosk.home"
    push("A", "DPAD_RIGHT", "DPAD_RIGHT", "A", "DPAD_UP", "A")
    assert ui.app.page.sky.game.asked == 1


def test_a_stuck_key_and_a_jittering_mouse_are_no_visitor():
    ui = kiosk("wake", "teach", "map")
    for second in range(113):
        ui.app.frame(1, [key_event("x"), ui.mouse(pygame.MOUSEMOTION, (400 + second % 3, 300))])
        assert ("still there" in ui.text) == (90 <= second < 110) or second in (89, 90, 109, 110)
    assert ui.app.page.id == "attract"
    ui.touch((300, 300))
    ui.touch("kiosk.teach")
    assert len(ui.app.page.workspace.run.data) == 0


def test_a_touch_ends_the_warning_and_does_nothing_else():
    ui = kiosk("wake", "teach")
    ui.app.frame(95, [])
    ui.touch("kiosk.map")
    assert "still there" not in ui.text and len(ui.app.page.workspace.run.data) == 0


def test_only_todays_best_scores_are_left(home, monkeypatch):
    monkeypatch.setattr("game.kiosk.flying.new_seed", lambda: 1)
    ui = kiosk("wake", "fly", "learn", "take_off")
    ui.app.page.tick(60)
    score = ui.app.page.sky.game.debrief.score
    assert [path.relative_to(home).as_posix() for path in home.rglob("*.*")] == ["kiosk/today.json"]
    best = kiosk().app.best
    assert best.of("cell") == score > 0
    best.today = lambda: datetime.date.today() + datetime.timedelta(1)
    assert best.of("cell") == 0


def test_there_is_no_way_out_for_a_visitor(tmp_path):
    ui = kiosk("wake", "teach")
    ui.app.host.clipboard, page = "w=xor", ui.app.page
    ui.press("escape", "ctrl+q", "ctrl+o", "ctrl+s", "ctrl+c", "ctrl+v", "f11", "alt+f4", "?")
    ui.send(pygame.Event(pygame.QUIT), pygame.Event(pygame.WINDOWCLOSE))
    ui.drop(tmp_path)
    ui.send(ui.finger(DOWN, (5, 5)))
    ui.app.frame(30, [])
    ui.send(ui.finger(UP, (5, 5)))
    assert ui.app.running and ui.app.page is page and not ui.app.input.overlays
    assert ui.app.host.clipboard == "w=xor"
    ui.touch((ui.app.units[0] - 5, 5))
    assert ui.app.dismissed


def test_the_pin_guards_the_chord_and_resists_guessing():
    ui = kiosk(pin="0451")
    ui.press(CHORD, *["1", "return"] * 3, *"0451", "return")
    assert ui.app.running and "minute" in ui.text
    ui.app.frame(61, [])
    ui.press(CHORD)
    for key in (*"0451", "ok"):
        ui.touch(f"pin.{key}")
    assert ui.app.dismissed


def test_the_file_sets_the_exhibit():
    config = read_config(
        'title = "Sky Lab"\ntheme = "light"\ncursor = false\nactivities = ["fly"]\nmissions ='
        ' ["severe"]\n[captions]\nfly = "Fliegen"'
    )
    ui = Driver(Exhibit(Offscreen(gpu(), (1097, 617)), config))
    assert "Sky Lab" in ui.text and ui.app.theme.name == "light"
    ui.click((300, 300))
    assert "Fliegen" in ui.text and not ui.has("kiosk.teach") and ui.app.host.cursor == "none"
    ui.click("kiosk.fly")
    assert ui.app.page.sky.game.mission.id == "severe"


@pytest.mark.parametrize(
    "text,message",
    [
        ("titel = 'x'", "unknown key 'titel'"),
        ("[timings]\nidle = 'long'", "timings.idle"),
        ("[timings]\nidle = nan", "timings.idle"),
        ("missions = ['fog']", "missions: there is no 'fog'"),
        ("activities = []", "activities"),
        ("pin = 1234", "pin"),
        ("[captions]\nhallo = 'x'", "captions: unknown key 'hallo'"),
        ("[captions]\nhome = 3", "captions.home"),
        ("[captions]\nhome = 'Back to the very beginning'", "captions.home"),
    ],
)
def test_a_mistake_is_reported_by_key(text, message):
    with pytest.raises(UserError, match=re.escape(message)):
        read_config(text)


@given(
    st.sampled_from(Config.__struct_fields__),
    st.text("0123456789[]{}\"'=,.:-aefinrtu \n", max_size=12),
)
def test_any_file_gives_a_config_or_our_own_error(key, value):
    with contextlib.suppress(UserError):
        assert read_config(f"{key} = {value}").activities


def test_visitors_leave_no_gl_objects_behind():
    ui, counts = kiosk(), []
    for number in range(9):
        visit(ui, number)
        counts.append(census(ui))
    assert (
        counts[-1]["gl objects"] == counts[2]["gl objects"]
        and counts[-1]["nodes"] == counts[2]["nodes"]
    )


def test_animation_is_as_smooth_after_30_days():
    changes = []
    for clock in (0, 30 * 86400):
        ui = kiosk()
        ui.app.frame(clock, [])
        for target in ((300, 300), "kiosk.teach"):
            ui.touch(target)
        for east in (-3, 3):  # one dot of each paint, so that pulses flow along the wires
            ui.touch(ui.on_map(east, 0, "kiosk.map"))
        ui.wait(8)
        frames = []
        for _ in range(10):
            ui.app.frame(1 / 60, [])
            frames.append(ui.pixels().astype(int))
        changes.append([abs(a - b).mean() for a, b in itertools.pairwise(frames)])
    assert 0 < max(changes[1]) < 3 * min(changes[1]) < 6 * max(changes[0])


def test_each_flight_has_a_new_sky(monkeypatch):
    monkeypatch.setattr("game.kiosk.flying.new_seed", iter((4, 9)).__next__)
    ui = kiosk("wake", "fly", "learn", "take_off")
    ui.app.page.tick(60)
    assert ui.app.page.sky.game.sky.code == 4
    ui.app.redraw()
    ui.send()
    ui.touch("kiosk.fly_again")
    assert ui.app.page.sky.game.sky.code == 9
