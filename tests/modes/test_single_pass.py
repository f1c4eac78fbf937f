import numpy as np
import pytest

from game.modes.single_pass.loss_bars import loss_bars
from game.widgets.figures import rounded
from tests.calculator import number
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
    ui.drag(ui.place("calculation.equation", 0, 0), ui.place("calculation.equation", 0.9, 0.9))
    assert "16×17" in ui.text and "⋯" in ui.text and "⋮" in ui.text and last not in ui.text
    ui.drag(ui.place("calculation.equation", 0.9, 0.9), ui.place("calculation.equation", 0, 0))
    assert last in ui.text


def test_the_loss_and_the_key_to_barred_neurons_wait_for_their_stage(ui):
    ui.press("2")
    player = ui.modes.single_pass.player
    assert "Its loss is yet to come" in ui.text and "?" not in ui.text
    ui.click("phase.backward")
    assert f"Loss {player.current.loss:.3f}" in ui.text and "blocks blame" not in ui.text
    player.go_to_phase("update")
    assert any((layer.slope == 0).any() for layer in player.current.layers[:-1])
    for key in ("p", "p"):
        ui.press(key)
        assert "blocks blame" in ui.text


def test_the_example_stands_among_the_others_by_its_loss():
    ui = Driver.of("val=0.25&seed=3")
    ui.press("2", "w")
    player = ui.modes.single_pass.player
    heights, own = loss_bars(player.current)
    assert (own, heights[0]) == (0, 1) and heights == sorted(heights, reverse=True)
    ui.press("shift+w")
    assert loss_bars(player.current).own == len(heights) - 1
    assert "Training examples, by loss" in ui.text


def test_a_lit_cell_keeps_clear_of_the_number_on_its_left():
    ui = Driver.of("h=4.4&act=tanh&seed=3")
    ui.press("2")
    ui.click("phase.update")
    _, row, column = ui.modes.single_pass.player.focus
    text = ui.node("calculation").working.terms[0].cells()[row][column - 1]
    left = next(piece.rect for piece in ui.app.written if piece.text == text)
    beside = ui.pixels()[round(left.y) + 1, round(left.right) + 2]
    assert column and (beside == ui.pixels()[round(left.y) + 1, 1900 - 8]).all()


def gold_pixels(ui):
    red, green, blue = ui.pixels("network.diagram").astype(int).transpose(2, 0, 1)
    return int(((red > 245) & (abs(green - 215) < 10) & (abs(blue - 94) < 15)).sum())


@pytest.mark.parametrize("setup", ["h=4.3&act=tanh&seed=7", "w=penguins&h=5&seed=2"])
def test_the_weight_most_to_blame_is_named_and_its_number_covers_no_neuron(setup):
    ui = Driver.of(setup)
    ui.press("2")
    player, diagram = ui.modes.single_pass.player, ui.node("network.diagram")
    sizes = [abs(layer.gradient[:, :-1]) for layer in player.current.layers]
    ui.click("phase.backward")
    while player.step.kind != "verdict":
        ui.press("right")
        wiring, plate = diagram.wiring, diagram.plate(player.position)[0]
        boxes = [wiring.box(s, n) for s in range(wiring.last + 1) for n in wiring.neurons(s)]
        assert not any(plate.overlap(box).w * plate.overlap(box).h for box in boxes)
    layer, neuron, source = player.focus
    assert sizes[layer][neuron, source] == max(each.max() for each in sizes)
    written = [piece.text for piece in ui.app.written if plate.contains(piece.rect[:2])]
    assert abs(number(written[0])) == pytest.approx(sizes[layer][neuron, source], abs=1e-4)
    assert f"is {written[0]}." in ui.text and "is the most to blame" in ui.text


def test_a_feeble_pass_has_thinner_wires():
    ui = Driver.of("w=blobs&h=4&act=tanh&noise=0.05&seed=7")
    ui.run.train(300)
    ui.press("2")
    gold = []
    for pick in ("w", "shift+w"):
        ui.press(pick)
        ui.click("phase.update")
        ui.press("left")
        plate = ui.node("network.diagram").plate(ui.modes.single_pass.player.position)[0]
        gold.append(gold_pixels(ui) - plate.w * plate.h)
    assert gold[0] > gold[1]


def test_the_weights_can_be_printed_on_the_wires():
    ui = Driver.of("h=4&seed=1")
    ui.press("2", "shift+v")
    diagram = ui.node("network.diagram").rect
    printed = [piece.text for piece in ui.app.written if diagram.contains(piece.rect[:2])]
    for layer in ui.run.net.layers:
        for (neuron, source), weight in np.ndenumerate(layer.W):
            assert f"w{'₁₂₃₄'[neuron]}{'₁₂₃₄'[source]} {rounded(float(weight))}" in printed


def test_a_cut_off_matrix_opens_at_the_entry_that_is_worked_out():
    ui = Driver.of("h=16.16&act=tanh&seed=1", (1280, 720))
    ui.press("2")
    ui.click("phase.update")
    for layer in (1, 2):
        ui.click(f"calculation.layer{layer}")
        _, row, column = ui.modes.single_pass.player.focus
        assert ui.node("calculation").working.terms[2].cells()[row][column] in ui.text
