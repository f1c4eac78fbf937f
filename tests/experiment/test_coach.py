import pytest

from game.experiment.coach import advise
from game.experiment.lab import Lab
from game.files.opening import Request
from tests.driver import Driver

SICK = {
    "overfitting": "w=front&n=120&noise=0.2&val=0.5&h=16.16&act=tanh&opt=adam&lr=0.01&l2=0",
    "straight": "w=cell&h=",
    "jumpy": "w=cyclone&h=8&act=tanh&lr=3",
    "dead": "w=cell&h=8.8.8&lr=1",
    "vanishing": "w=cell&h=6.6.6.6.6.6&act=sigmoid&lr=0.03",
}
HEALTHY = [
    "",
    "val=0.25",
    "w=blobs&h=",
    "w=front&h=&val=0.25",
    "w=front&noise=0.2&h=",
    "w=rare&act=tanh",
    "w=xor&h=4&act=tanh&out=sigmoid&lr=0.1&mom=0&l2=0&val=0.25",
    "w=eye&n=800&h=8.8&act=tanh&opt=adam&val=0.25",
    "w=cell&h=&in=x1sq.x2sq",
    "w=cyclone&h=8.8.8.8&act=tanh&b=50&opt=adam",
]


def advice_along(setup, seed):
    run = Request(f"{setup}&seed={seed}").open()[0]
    for _ in range(12):
        run.train(70)
        if advice := advise(run):
            yield run, *advice


@pytest.mark.parametrize("setup", HEALTHY)
def test_it_stays_silent_on_healthy_runs(setup):
    assert [name for seed in range(8) for _, name, _ in advice_along(setup, seed)] == []


@pytest.mark.parametrize("symptom", SICK)
def test_it_names_each_symptom_and_its_remedy_helps(symptom):
    run, _, remedy = next(found for found in advice_along(SICK[symptom], 1) if found[1] == symptom)
    lab = Lab(run)
    lab.change(remedy)
    lab.run.train(300)
    assert (advise(lab.run) or [None])[0] != symptom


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
