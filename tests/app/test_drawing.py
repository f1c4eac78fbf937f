"""Drawing changes no state. The driver checks every frame; these add photographs, and the check."""

import pytest

from game.experiment.stages import Part
from game.modes.train.readouts import Readouts
from tests.read_only import read_only


@pytest.mark.parametrize("key", "12345")
def test_photographs_change_nothing(ui, key):
    ui.press("right", key)
    ui.selection.select(Part("neuron", 2))
    with read_only(ui.run):
        for panel in (None, *ui.modes.current.panels):
            assert ui.app.photographer.photograph(panel, (640, 480), hurried=True).std() > 0


@pytest.mark.parametrize(
    "change,name",
    [
        (lambda ui: ui.layout.show_tab("loss2d"), "Layout."),
        (lambda ui: ui.selection.select(None), "Selection._part"),
        (lambda ui: ui.workspace.pause(), "Workspace.playing"),
        (lambda ui: ui.run.train(1), "Run.diverged"),
    ],
)
def test_the_driver_notices_a_panel_that_changes_state_as_it_draws(ui, monkeypatch, change, name):
    monkeypatch.setattr(Readouts, "draw", lambda *_: change(ui))
    ui.app.redraw()
    with pytest.raises(AssertionError, match=f"drawing sets {name}"):
        ui.frame(0.1)


def test_the_map_shows_the_neuron_under_the_mouse_until_the_diagram_goes(ui):
    ui.point(ui.node("network.diagram").wiring.centres[2][1])
    assert "full blue is" in ui.text
    ui.layout.toggle_enlarged("map")
    ui.app.redraw()
    ui.settle()
    assert "full blue is" not in ui.text
