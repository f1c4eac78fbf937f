import pytest

from game.experiment.line_ups import INGREDIENTS
from game.experiment.measures import measure
from game.experiment.playback import Pace
from game.experiment.race import Race
from game.experiment.run import Run
from game.experiment.settings import Settings
from tests.driver import Driver


@pytest.mark.parametrize("key", INGREDIENTS)
def test_runners_differ_in_one_ingredient_only(key):
    base, ingredient = Run(Settings(holdout=0.25, seed=4)), INGREDIENTS[key]
    entrants = [ingredient.entrants[index] for index in ingredient.line_up]
    race = Race(base, entrants, Pace())
    race.advance(40)
    race.seek(17)
    for runner, (_, values) in zip(race.runners, entrants, strict=True):
        same_start = key != "seed" and runner.run.net.widths == base.net.widths
        alone = Run(
            base.settings.changed(values), base.data, base.net.parameters() if same_start else None
        )
        alone.train(17)
        assert runner.run.learner.save() == alone.learner.save()
        assert runner.losses[17] == measure(alone.learner, 0.5, "ce").training.loss
    assert race.shares_terrain == (key not in ("loss", "act", "h"))


def test_the_leaderboard_counts_epochs_to_the_target():
    race = Race(Run(Settings(seed=4)), INGREDIENTS["opt"].entrants, Pace())
    race.advance(300)
    winner = race.ranking(0.95)[0]
    epoch = winner.reached(0.95)
    race.seek(epoch)
    assert winner.run.measures.training.accuracy >= 0.95
    race.seek(epoch - 1)
    assert all(runner.run.measures.training.accuracy < 0.95 for runner in race.runners)
    assert winner.reached(0.95) is None


def test_racing_dropping_out_and_taking_a_runner():
    ui = Driver.of("act=linear&h=8.8&seed=1")
    ui.press("4")
    ui.click("vary.lr")
    ui.click("entrant.10")
    ui.click("race.play")
    ui.wait(1)
    assert "Out: diverged" in ui.text and "overshoot" in ui.text and ui.has("loss3d.view")
    ui.click(ui.node("race.chart").axes.place(20, 0))
    assert [runner.run.epoch for runner in ui.modes.race.race.runners[:2]] == [20, 20]
    ui.click("runner.2")
    assert (ui.mode, ui.run.epoch, ui.run.settings.rate) == ("train", 20, 0.003)


def test_second_opinions(ui):
    ui.press("4", "o", "right")
    assert len({runner.run.learner.save() for runner in ui.modes.race.race.runners}) == 16
    assert "All 16 agree on" in ui.text


def test_a_low_window_has_room_for_every_runner_and_the_terrain():
    ui = Driver.of(size=(1280, 720))
    ui.press("4")
    last, terrain = ui.node(f"runner.{len(ui.modes.race.race.runners)}"), ui.node("loss3d").rect
    assert last.visible.h == pytest.approx(last.rect.h) and terrain.h > terrain.w
