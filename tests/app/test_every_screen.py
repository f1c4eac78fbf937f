import pytest

from game.panels.controls import Controls
from tests.driver import Driver, key_event
from tests.monkey import let_loose
from tests.screens import faults, tour, weather_words

TOURS = [
    ((1920, 1080), "default"),
    ((1920, 1080), "rest"),
    ((1280, 720), "largest"),
    ((1024, 768), "smallest"),
    ((1024, 768), "rest"),
    ((1080, 1920), "largest"),
    ((1920, 1080), "kiosk"),
    ((1080, 1920), "kiosk"),
]


@pytest.mark.parametrize("size,part", TOURS)
def test_no_text_is_tiny_cut_off_or_out_of_its_box(size, part):
    assert [(name, fault) for name, ui in tour(size, part) for fault in faults(ui)] == []


@pytest.mark.parametrize(
    "size,part",
    [
        ((1920, 1080), "houses"),
        ((1280, 720), "voyage"),
        ((1280, 720), "wave"),
        ((1024, 768), "sensors"),
        ((1080, 1920), "sizes"),
        ((1920, 1080), "digits"),
        ((1024, 768), "doodles"),
    ],
)
def test_other_data_fits_and_has_no_weather_words(size, part):
    found = [(name, [*faults(ui), *weather_words(ui)]) for name, ui in tour(size, part)]
    assert [each for each in found if each[1]] == []


@pytest.mark.parametrize("keys", ["1", "2", "3", "4", "5", "g", "p", "d", "ctrl+p", "ctrl+c"])
def test_every_control_can_be_reached_by_keyboard(keys):
    ui = Driver.of(size=(1280, 720))
    ui.press(keys)
    ui.wait(1)
    controls = {
        node.id for node in ui.app.input.reachable() if hasattr(node, "act") or node.focusable
    }
    reached = set()
    for _ in controls:
        ui.app.frame(0.1, [key_event("tab")])
        reached.add(ui.app.input.focus.id)
    assert len(controls) > 1 and controls <= reached


def test_the_map_can_be_edited_by_keyboard(ui):
    ui.app.input.focus_on(ui.node("tool.rough"))
    ui.press("return", "shift+tab", "shift+tab", "shift+tab", "up", "up", "left", "return")
    assert ui.run.data.points[-1].tolist() == [-0.25, 0.5]


@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_a_monkey_breaks_nothing(seed, tmp_path):
    assert let_loose(seed, 2000, tmp_path) >= 2000


def test_a_frame_that_replays_draw_lists_has_the_pixels_of_one_that_does_not():
    ui = Driver.of(size=(1600, 900))
    ui.press("g", "right")
    ui.settle()
    frames = []
    for afresh in (False, True):
        before = ui.replays_checked
        ui.app.input.changes += afresh
        ui.app.redraw()
        ui.frame(0)
        frames.append((ui.pixels().copy(), ui.text))
        assert (ui.replays_checked == before) == afresh
    assert (frames[0][0] == frames[1][0]).all() and frames[0][1] == frames[1][1]


def test_the_driver_notices_a_stale_draw_list(ui, monkeypatch):
    monkeypatch.setattr(Controls, "shows", "always the same")
    ui.press("right")
    ui.settle()
    ui.workspace.change({"lr": 0.1})
    ui.app.redraw()
    with pytest.raises(AssertionError, match=r"Controls: \d+ stale pixels"):
        ui.wait(0.1)
