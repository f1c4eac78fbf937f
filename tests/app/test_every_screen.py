import pytest

from tests.driver import Driver, key_event
from tests.monkey import let_loose
from tests.screens import faults, tour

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
    assert ui.run.reports.points[-1].tolist() == [-0.25, 0.5]


@pytest.mark.parametrize("seed", [0, 1, 4])
def test_a_monkey_breaks_nothing(seed, tmp_path):
    assert let_loose(seed, 2500, tmp_path) >= 2500
