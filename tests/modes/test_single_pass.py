import re

import pytest

from game.views.pass_diagram import on_log_scale
from tests.driver import Driver


def test_a_whole_cycle_and_its_exact_undo():
    ui = Driver.of("opt=adam&drop=0.2&seed=1")
    ui.run.train(5)
    before, player = ui.run.learner.save(), ui.modes.single_pass.player
    ui.click("mode.pass")
    assert player.current.chance < 0.5 and "Prior epoch" in ui.text
    ui.click("phase.backward")
    assert ui.node("network.diagram").shown.learner.save() == before
    ui.click("phase.update")
    assert (
        ui.node("network.diagram").shown.learner.save() != before
        and ui.run.learner.save() == before
    )
    ui.press("right")
    shown = ui.node("network.diagram").shown.learner.save()
    assert "Next epoch" in ui.text
    ui.click("pass.forward")
    assert (ui.run.epoch, ui.run.learner.save()) == (6, shown)
    ui.press("left")
    assert (ui.run.epoch, ui.node("network.diagram").shown.learner.save()) == (5, shown)
    ui.press("right")
    ui.click("pass.reset")
    assert (ui.run.epoch, ui.run.learner.save(), player.index) == (5, before, 0)
    ui.press("escape")
    assert ui.mode == "train" and ui.node("network.diagram").shown.learner is ui.run.learner


def test_run_loops_and_the_picks_work(ui):
    ui.press("2")
    ui.click("pass.worst")
    assert ui.workspace.traced_row == ui.run.measures.losses.argmax()
    ui.click("pass.easiest")
    assert ui.workspace.traced_row == ui.run.measures.losses.argmin()
    ui.choose("pass.speed", "10")
    ui.press("space")
    ui.wait(6)
    assert ui.run.epoch == 1


@pytest.mark.parametrize("rate", [0.0001, 0.003, 1])
def test_eight_by_eight_prints_whole_at_18_pixels(rate):
    ui = Driver.of(f"h=8.8.8&act=tanh&opt=adam&lr={rate}&seed=1")
    ui.press("2")
    while not ui.modes.single_pass.player.at_end:
        ui.press("right")
        assert "⋯" not in ui.text and "⋮" not in ui.text
    ui.click("calculation.layer2")
    inside = [
        p
        for p in ui.app.written
        if ui.node("calculation.equation").rect.contains(p.rect[:2]) and "." in p.text
    ]
    assert len(inside) == 3 * 8 * 9 and min(piece.size for piece in inside) >= 18


def test_a_large_matrix_keeps_a_corner_and_pans():
    ui = Driver.of("h=16.16&act=tanh&seed=1")
    ui.press("2")
    ui.click("phase.update")
    ui.click("calculation.layer2")
    last = ui.node("calculation").working.terms[0].cells()[15][15]
    assert "16×17" in ui.text and "⋯" in ui.text and "⋮" in ui.text and last not in ui.text
    ui.drag(ui.place("calculation.equation", 0.9, 0.9), ui.place("calculation.equation", 0, 0))
    assert last in ui.text


def test_updates_a_thousand_times_apart_look_different():
    assert on_log_scale(1e-2) - on_log_scale(1e-5) == pytest.approx(3 / 7)


def test_the_worked_gradient_holds_on_a_calculator():
    ui = Driver.of("seed=2")
    ui.click("mode.pass")
    products = set()
    for _ in range(16):
        ui.press("right")
        text = ui.text.replace("−", "-")
        products |= {*re.findall(r"(-?[\d.]+) × \(?(-?[\d.]+)\)? = (-?[\d.]+)\s+A bias", text)}
    assert products
    for blame, value, product in products:
        assert float(blame) * float(value) == pytest.approx(float(product), rel=1e-3)
