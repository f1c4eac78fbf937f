import numpy as np
import pygame
import pytest

from game.experiment.settings import FIELDS, TEXTBOOK
from game.experiment.stages import Part
from tests.driver import Driver, key_event


def test_train_forms_a_boundary_then_rests(ui):
    ui.click("play")
    ui.wait(3)
    assert 175 <= ui.run.epoch <= 185 and "Pause" in ui.text
    ui.press("space")
    assert f"{ui.run.measures.training.loss:.3f}" in ui.text
    ui.settle()


def test_stepping_scrubbing_and_committing(ui):
    ui.run.train(99)
    ui.press("right")
    at_100 = ui.run.learner.save()
    axes = ui.node("timeline.chart").axes
    ui.drag(axes.place(100, 0), axes.place(37, 0))
    assert ui.run.epoch == 37 and "epoch 37" in ui.text
    ui.click("back")
    ui.drag(axes.place(36, 0), axes.place(150, 0))
    assert ui.run.learner.save() == at_100
    ui.drag(axes.place(100, 0), axes.place(10, 0))
    ui.press("space", "space")
    assert ui.run.end < 20
    ui.press("ctrl+z")
    assert ui.run.end == 100


def test_dials_apply_live_and_locked_settings_offer_a_reset(ui):
    ui.press("right")
    weights = ui.run.net.parameters()
    ui.choose("set.opt", "adam")
    ui.click("set.lr", 0.5, 0.7)
    ui.click("set.mom", 0.9, 0.7)
    settings = ui.run.settings
    assert (settings.optimizer, settings.rate, settings.momentum) == ("adam", 0.03, 0.1)
    assert (ui.run.net.parameters() == weights).all()
    ui.click("set.w.xor")
    ui.click("unlock.no")
    assert ui.run.settings.source == "cell"
    ui.click("set.w.xor")
    ui.click("unlock.yes")
    assert (ui.run.settings.source, ui.run.epoch, ui.run.settings.optimizer) == ("xor", 0, "adam")


def test_every_setting_has_a_control(ui):
    seen = {node.id for node in ui.app.input.shown}
    ui.click("more")
    seen |= {node.id for node in ui.app.input.shown}
    without_control = {"h", "split", "start", "scale", "jitter"}  # the last two, not on weather
    assert {key for key in FIELDS if f"set.{key}" not in seen} == without_control
    ui.click("set.seed")
    ui.type("42")
    ui.press("return")
    ui.choose("set.in", "x1x2")
    ui.press("escape")
    ui.click("layer.add")
    ui.click("layer.1")
    ui.click("width.16")
    ui.click("layer.2")
    ui.click("width.remove")
    assert (ui.run.settings.seed, ui.run.net.widths) == (42, (3, 16, 4, 2))
    ui.click("textbook")
    assert all(ui.run.settings.get(key) == value for key, value in TEXTBOOK.items())


def test_reset_keeps_the_reports_and_can_be_undone(ui):
    ui.press("right")
    before = ui.run
    ui.press("r")
    assert (
        ui.run.data is before.data
        and ui.run.history.checkpoints[0] != before.history.checkpoints[0]
    )
    ui.click("undo")
    assert ui.run.learner.save() == before.learner.save()


def test_each_time_the_hold_out_is_switched_on_it_is_a_new_one(ui):
    ui.click("set.holding")
    first = ui.run.data.held
    ui.click("set.holding")
    ui.click("set.holding")
    assert first.sum() == ui.run.data.held.sum() == 26 and (first != ui.run.data.held).any()


def test_editing_reports(ui):
    ui.click("tool.rough")
    ui.drag(*(ui.on_map(x, 4.9) for x in np.linspace(-4, 4, 40)))
    assert len(ui.run.data) > 110 and ui.run.data.caught[100:].all() and "grade 5" in ui.text
    ui.press("ctrl+z")
    assert len(ui.run.data) == 100
    ui.click("tool.ok")
    ui.touch(ui.on_map(4.8, 4.8))
    ui.click("tool.select")
    ui.drag(ui.on_map(4.8, 4.8), ui.on_map(-4.8, -4.8))
    assert ui.run.data.points[-1] == pytest.approx((-4.8, -4.8), abs=0.01)
    ui.click("report.flip")
    ui.click("report.trace")
    assert ui.run.data.caught[-1] and ui.workspace.traced == 100
    ui.click("forward")
    assert not ui.has("report.remove")
    ui.click(ui.on_map(-4.8, -4.8))
    ui.click("report.remove")
    ui.click("random")
    assert len(ui.run.data) == 101


def test_held_out_reports_cannot_be_traced():
    ui = Driver.of("n=10&val=0.5&seed=1")
    ui.click(ui.on_map(*ui.run.data.points[ui.run.data.held][0]))
    assert ui.has("report.remove") and not ui.has("report.trace")


def test_an_empty_or_one_class_map_is_fine():
    ui = Driver.of("n=10&seed=1")
    ui.click("tool.erase")
    ui.drag(*(ui.on_map(*point) for point in ui.run.data.points))
    ui.press("space")
    ui.wait(0.5)
    assert "No training reports" in ui.text and ui.run.epoch == 0
    ui.click("tool.ok")
    ui.click("map.sky")
    ui.wait(2)
    assert ui.run.measures.training.accuracy == 1


def test_a_diverging_run_says_why_and_offers_a_rewind():
    ui = Driver.of("lr=10&act=linear&h=8.8&seed=1")
    ui.press("space")
    ui.wait(0.5)
    assert "overshoot" in ui.text and not ui.workspace.playing
    ui.click("diverged.yes")
    assert ui.run.settings.rate == 1


def test_inspecting_a_neuron_and_a_weight(ui):
    wiring, forecast = ui.node("network.diagram").wiring, ui.run.measures.scores
    ui.click(wiring.centres[2][1])
    assert (
        "Layer 1 · neuron 2" in ui.text
        and f"{ui.node('network.diagram').shown.example[1][0, 1]:.2f}".replace("-", "−") in ui.text
    )
    ui.click("inspector.switch")
    assert (ui.run.measures.scores != forecast).any()
    ui.click(wiring.wires[0, 8])
    assert ui.selection.part == Part("weight", 1, 0, 0)
    ui.drag(ui.place("inspector.value"), ui.place("inspector.value", 1.0))
    assert ui.run.net.layers[0].W[0, 0] == 3 and len(ui.run.history.edits) == 2


def test_layers_fold_and_orbit(ui):
    ui.click("stage.2")
    pairs = set()
    for _ in range(6):
        ui.click("inspector.axes")
        pairs.add(ui.selection.axes_of(2))
    assert len(pairs) == 6
    ui.click("inspector.3d")
    before = ui.node("inspector.solid").camera
    ui.drag(ui.place("inspector.solid"), ui.place("inspector.solid", 0.9))
    assert ui.node("inspector.solid").camera.yaw != before.yaw
    ui.click("fold")
    ui.wait(6)
    assert ui.selection.fold == 5 and "z(rough)" in ui.text


def test_the_terrain_orbits_pinches_and_previews(ui):
    ui.wait(1)
    view = ui.node("loss3d.view")
    x, y = ui.place("loss3d.view")
    down, move, up = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP
    ui.send(
        ui.finger(down, (x - 30, y)),
        ui.finger(down, (x + 30, y), 1),
        ui.finger(move, (x + 60, y), 1),
    )
    ui.send(ui.finger(up, (x + 60, y), 1), ui.finger(up, (x - 30, y)))
    assert view.camera.zoom == pytest.approx(1.5)
    shares = np.array([0.75, 0.5])
    ui.click(view.project(shares, view.relief.ground_at(shares))[:2])
    assert ui.selection.preview.shares == pytest.approx(shares, abs=0.04) and "Preview" in ui.text
    ui.press("right")
    assert "Preview" not in ui.text
    ui.selection.show_preview(ui.run.net, np.array(shares))
    ui.selection.select(Part("neuron", 2, 0))
    ui.wait(0.1)
    assert "Preview" not in ui.text


def test_any_panel_enlarges_with_large_type(ui):
    ui.click("network.enlarge")
    assert ui.has("play") and not ui.has("map")
    assert min(piece.size for piece in ui.app.written) * ui.app.scale >= 28
    ui.press("escape")
    assert ui.has("map")


def test_a_touch_is_not_also_a_click_and_losing_focus_ends_a_drag(ui):
    at = ui.place("forward")
    echoes = [ui.mouse(kind, at) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]
    for echo in echoes:
        echo.touch = True
    ui.send(ui.finger(pygame.FINGERDOWN, at), echoes[0], ui.finger(pygame.FINGERUP, at), echoes[1])
    assert ui.run.epoch == 1
    ui.send(
        ui.mouse(pygame.MOUSEBUTTONDOWN, ui.place("set.lr", 0.5)),
        pygame.Event(pygame.WINDOWFOCUSLOST),
    )
    ui.point("set.lr", 1.0)
    assert ui.run.settings.rate == 0.03


def test_a_hidpi_screen_gets_twice_the_pixels_and_the_same_clicks():
    ui = Driver.of(size=(1280, 720))
    units, ui.app.host.density = ui.app.units, 2
    ui.resize((1280, 720))
    ui.click("forward")
    assert (ui.run.epoch, ui.app.units, ui.pixels().shape) == (1, units, (1440, 2560, 3))


def test_a_held_arrow_repeats_and_a_held_switch_does_not(ui):
    ui.send(*[key_event("right")] * 4, *[key_event("t")] * 4)
    assert (ui.run.epoch, ui.app.theme.name) == (4, "light")
