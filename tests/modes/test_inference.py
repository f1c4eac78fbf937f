import numpy as np

from game.experiment.inference import roc_curve
from game.experiment.measures import chance_of
from game.experiment.stages import log_odds_on_map


def test_the_waypoint_the_threshold_and_the_route(ui):
    ui.press("3")
    assert "untrained" in ui.text
    ui.run.train(900)
    weights = ui.run.net.parameters()
    ui.click(ui.on_map(0, 0))
    assert "Divert 50 % Divert at" in ui.text and "untrained" not in ui.text
    ui.press(*["right"] * 12)
    chance = chance_of(log_odds_on_map(ui.run.net, np.array([[2.4, 0]]), ("x1", "x2"))[0])
    assert f"{chance * 100:.0f} % rough" in ui.text
    ui.click("set.thr", 0.99, 0.7)
    assert ui.run.threshold == 0.95 and f"{ui.run.measures.misses} misses" in ui.text
    ui.click("set.thr", 0.5, 0.7)
    ui.click("inference.route")
    ui.drag(ui.on_map(-5, 0), ui.on_map(5, 0))
    assert "Along it: Divert" in ui.text and "Stay on plan" not in ui.text
    ui.drag(ui.on_map(-4.5, 4.5), ui.on_map(4.5, 4.5))
    assert "Along it: Stay on plan" in ui.text
    ui.click("inference.waypoint")
    ui.click(ui.on_map(0, 0))
    assert "Stay on plan" not in ui.text
    ui.press("space")
    assert "Thinking…" in ui.text
    ui.wait(8)
    assert "Thinking…" not in ui.text and (ui.run.net.parameters() == weights).all()


def test_the_roc_curve_moves_ties_together():
    curve = roc_curve(np.array([3.0, 1, 1, 0]), np.array([True, True, False, False]))
    assert curve.tolist() == [[0, 0], [0, 0.5], [0.5, 1], [1, 1]]
