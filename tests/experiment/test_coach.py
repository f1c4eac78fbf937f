import math

import pytest

from game.experiment.coach import SYMPTOMS, advise
from game.experiment.workspace import Workspace
from game.files.request import Request
from game.texts import texts
from tests.driver import Driver

SEEDS = range(8)
MOST = 6  # of the seeds
CLEARLY_LOWER = 0.9
EPOCHS_TO_RECOVER = 600
CRUSHED_BY_L2 = "w=cell&h=8.8.8&act=tanh&lr=0.03&l2=0.1"
SICK = [
    ("overfitting", "w=front&n=120&noise=0.2&val=0.5&h=16.16&act=tanh&opt=adam&lr=0.01&l2=0"),
    ("overfitting", "w=cell&noise=0.2&val=0.5&h=8.8&opt=adam&lr=0.01"),
    ("straight", "w=cell&h="),
    ("straight", "w=xor&h=8&act=linear&lr=0.03&l2=0.3"),
    ("jumpy", "w=cyclone&h=8&act=tanh&lr=3"),
    ("jumpy", "w=cell&h=8.8&act=tanh&opt=adam&lr=1"),
    ("dead", "w=cell&h=8.8.8&lr=1"),
    ("dead", "w=xor&h=4.4.4&opt=adam&lr=1"),
    ("vanishing", "w=cell&h=6.6.6.6.6.6&act=sigmoid&lr=0.03"),
    ("vanishing", "w=xor&h=4.4.4.4.4&act=sigmoid&lr=0.01&l2=0"),
    ("l2", CRUSHED_BY_L2),
    ("l2", "w=cell&h=8.8&opt=adam&lr=0.01&l2=1"),
    ("l2", "w=front&h=4.4.4&act=linear&lr=0.03&l2=1"),
    ("l2", "w=rare&act=tanh&lr=0.03&l2=0.3"),
    ("l1", "w=cell&h=8.8.8&act=tanh&lr=0.03&l1=0.03"),
    ("l1", "w=xor&h=8.8&opt=adam&l1=0.3"),
    ("l1", "w=front&h=4&act=linear&lr=0.01&l1=1"),
]
HEALTHY = [
    "",
    "val=0.25",
    "w=blobs&h=",
    "w=front&h=&val=0.25",
    "w=front&noise=0.2&h=",
    "w=rare&act=tanh",
    "w=xor&h=4&act=tanh&out=sigmoid&lr=0.1&mom=0&l2=0",  # with a hold-out, some seeds overfit
    "w=eye&n=800&h=8.8&act=tanh&opt=adam&val=0.25",
    "w=cell&h=&in=x1sq.x2sq",
    "w=cyclone&h=8.8.8.8&act=tanh&b=50&opt=adam",
    "w=front&h=16&opt=adam&lr=0.01&l2=0.3",  # a strong penalty and dead relus, but a good fit
    "w=front&noise=0.2&h=&l2=0.1&thr=0.95",
    "w=scattered&h=8.8.8&act=tanh&lr=0.03&l2=0.1",  # with no pattern, flat is right
]


def run_of(setup, seed):
    return Request(f"{setup}&seed={seed}").open()[0]


def advice_along(run, looks=12):
    for _ in range(looks):
        run.train(70)
        if advice := advise(run):
            yield advice


def loss_later(run, held):
    """A mean, since a jumpy loss can end anywhere."""
    run.train(EPOCHS_TO_RECOVER)
    return math.inf if run.diverged else run.history.curve(run.epoch)[1][-30:, int(held)].mean()


def remedied_over_unchanged(run, remedy, held=False):
    workspace = Workspace(run.fork())
    workspace.change(remedy)
    return loss_later(workspace.run, held) / loss_later(run.fork(), held)


@pytest.mark.parametrize("setup", HEALTHY)
def test_it_stays_silent_on_healthy_runs(setup):
    assert [name for seed in SEEDS for name, _ in advice_along(run_of(setup, seed))] == []


def test_every_symptom_has_words_and_several_sick_setups():
    assert set(texts("coach")) == set(SYMPTOMS)
    assert all([name for name, _ in SICK].count(symptom) > 1 for symptom in SYMPTOMS)


@pytest.mark.parametrize(("symptom", "setup"), SICK)
def test_it_names_each_symptom_and_its_remedy_lowers_the_loss(symptom, setup):
    ratios = []
    for seed in SEEDS:
        run = run_of(setup, seed)
        remedy = next((remedy for name, remedy in advice_along(run) if name == symptom), None)
        if remedy:
            ratios.append(remedied_over_unchanged(run, remedy, held=symptom == "overfitting"))
    assert sum(ratio < CLEARLY_LOWER for ratio in ratios) >= MOST, ratios
    assert max(ratios) < 1 / CLEARLY_LOWER, ratios


@pytest.mark.parametrize(("penalty", "setup"), [sick for sick in SICK if sick[0] in ("l2", "l1")])
def test_what_a_penalty_crushes_is_blamed_on_nothing_else(penalty, setup):
    names = {name for seed in SEEDS for name, _ in advice_along(run_of(setup, seed), looks=5)}
    assert names == {penalty}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_penalty_is_still_the_cause_after_it_is_turned_off(seed):
    workspace = Workspace(run_of("w=cell&h=8.8.8&act=tanh&lr=0.03&l2=0", seed))
    for l2 in (0.3, 0.0):
        workspace.change({"l2": l2})
        workspace.run.train(300)
    name, remedy = advise(workspace.run)
    assert name == "l2"
    assert remedied_over_unchanged(workspace.run, remedy) < CLEARLY_LOWER


def test_a_mild_penalty_is_not_blamed_for_wearing_down_dead_relus():
    names = set()
    for seed in SEEDS:
        run = run_of("w=cell&h=8.8.8&lr=1", seed)
        run.train(2500)
        names.add((advise(run) or [None])[0])
    assert "dead" in names and "l2" not in names


def test_the_line_restarts_a_crushed_net_and_undo_brings_it_back():
    ui = Driver.of(f"{CRUSHED_BY_L2}&seed=2")
    ui.run.train(300)
    ui.press("right")
    ui.wait(1.5)
    assert "L2 has crushed" in ui.text
    ui.click("coach.remedy")
    assert (ui.run.epoch, ui.run.settings.l2) == (0, 0)
    ui.press("ctrl+z")
    assert (ui.run.epoch, ui.run.settings.l2) == (301, 0.1)


def test_the_line_offers_its_remedy_and_can_be_dismissed():
    ui = Driver.of("w=cell&h=&seed=1")
    ui.run.train(300)
    ui.press("right")
    ui.wait(1.5)
    ui.click("coach.remedy")
    assert ui.run.settings.hidden == (8,)
    ui.press("ctrl+z")
    ui.click("coach.close")
    assert not ui.has("coach")
