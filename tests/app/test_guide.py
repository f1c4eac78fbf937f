import re

import numpy as np
import pytest

from game.app.guide import cards
from game.app.guide.card_view import run_to_try
from game.experiment.edits import RemoveRows
from game.experiment.single_pass import SinglePass
from game.files.request import Request
from game.lessons.course import courses
from game.lessons.lesson import lessons
from game.net.optimizers import OPTIMIZERS
from game.texts import texts
from tests.calculator import equations_in, last_digit, number, wrong_sums
from tests.driver import Driver
from tests.screens import WEATHER_WORDS, faults

NEEDS = texts("examples")["needs"]
ELSEWHERE = {"race": 4, "flight": 2}  # cards whose numbers come from another mode


def trained(setup, epochs):
    run = Request(f"{setup}&seed=1").open()[0]
    run.train(epochs)
    return run


def drawer_lines(ui):
    """Also those that lie below its edge."""
    return [piece.text for piece in ui.app.written if piece.rect.x > ui.app.guide.rect.x]


def lines_in(ui, node_id):
    rect = ui.node(node_id).rect
    return [piece.text for piece in ui.app.written if rect.contains((piece.rect.x, piece.rect.cy))]


def drawer_text(ui):
    ui.app.redraw()
    ui.frame(0.01, last=False)
    return " ".join(drawer_lines(ui))


def unfolded(ui, card):
    ui.app.guide.turn_to("describe", card)
    if "Why it matters" not in (text := drawer_text(ui)):
        ui.node(f"guide.more.{card}").key("return")
        text = drawer_text(ui)
    return text


def example_in(text):
    return re.search("With your numbers (.*) Try it", text)[1]


def results(ui, card):
    return [result for _, result in equations_in(example_in(unfolded(ui, card)))]


def is_shown(value, result):
    return abs(number(result) - value) <= 0.51 * last_digit(result) + 1e-5 * abs(value)


def only_the_guide(ui):
    """The panels would be most of the time."""
    modes = ui.modes.by_name.values()
    ui.app.input.hidden = frozenset({"controls", *(name for m in modes for name in m.panels)})


def read_every_card(ui, names, on_weather):
    """Returns how many cards ask for each thing, in place of an example."""
    needs = {}
    for card in names:
        text = unfolded(ui, card)
        example = example_in(text)
        assert not wrong_sums(example), card
        assert not re.search(r"[{}]|\b(nan|inf)\b", text), card
        if need := next((key for key, words in NEEDS.items() if words == example), None):
            needs[need] = needs.get(need, 0) + 1
        else:
            assert len(equations_in(example)) == example.count(" = ") > 0, (card, example)
        if not (on_weather or card.startswith(("story", "fly", "question.real"))):
            assert not WEATHER_WORDS.findall(text), card
    return needs


def test_every_card_has_an_example_that_checks_or_says_what_it_needs(ui):
    only_the_guide(ui)
    empty = trained("w=front", 0)
    empty.edit(RemoveRows(tuple(empty.data.ids.tolist())))
    diverged = trained("w=line&lr=10", 500)
    assert diverged.diverged
    other = {"number": 2, "pictures": 1, **ELSEWHERE}
    on_map = {"route": 2, "table": 2, **other}
    many_classes = {"two_classes": 2, "map": 2, **other}
    cases = {
        "weather": (trained("w=cell&val=0.25", 60), on_map),
        "untrained": (trained("w=xor&out=sigmoid", 0), on_map | {"training": 4, "holdout": 1}),
        "no hidden layer": (trained("w=blobs&h=&val=0.25", 40), on_map | {"hidden": 7}),
        "table": (trained("w=penguins", 30), many_classes),
        "number": (
            trained("w=wave", 30),
            {"classes": 8, "two_classes": 2, "map": 2, "table": 2, "pictures": 1, **ELSEWHERE},
        ),
        "pictures": (
            trained("w=digits", 1),
            {"number": 2, "two_classes": 2, "map": 2, "table": 2, "drawing": 2, **ELSEWHERE},
        ),
        "diverged": (diverged, {"smaller": len(cards())}),
        "empty": (empty, {"rows": len(cards())}),
    }
    for name, (run, needs) in cases.items():
        ui.workspace.start_over(run)
        on_weather = name in ("weather", "untrained", "no hidden layer", "empty")
        assert read_every_card(ui, cards(), on_weather) == needs, name


def test_races_routes_and_flights_give_their_own_numbers(ui):
    ui.press("4")
    ui.modes.race.race.advance(10)
    assert results(ui, "race.lineup") == ["5000"]  # 100 examples, 10 epochs, 5 runners
    assert not read_every_card(ui, [card for card in cards() if card.startswith("race")], True)
    ui.press("3", "r")
    ui.drag(ui.on_map(-4, 0), ui.on_map(0, 0), ui.on_map(4, 0))
    peak = re.search(r"peaks at \S+ %", ui.text)[0]
    assert peak in unfolded(ui, "inference.route")
    ui.press("5")
    ui.click("mission.front")
    assert results(ui, "fly.map") == ["10.8"]  # 10 reports on a map 10.4 km wide
    assert results(ui, "fly.cockpit") == ["0"]
    ui.workspace.start_over(trained("w=wave", 0))
    assert "That is the forecast of" in unfolded(ui, "inference.map")  # and not the game's net


@pytest.mark.parametrize("setup", ["w=cell&out=sigmoid", "w=penguins", "w=wave"])
def test_the_examples_are_the_trainers_own_numbers(setup):
    ui = Driver.of(f"{setup}&l2=0.01&l1=0.001&mom=0.5&seed=1")
    only_the_guide(ui)
    ui.run.train(5)
    row = int(np.argmin(ui.run.data.held))
    for loss in ui.run.data.task.losses:
        ui.workspace.change({"loss": loss})
        assert is_shown(ui.run.measures.losses[row], results(ui, f"loss.{loss}")[-1]), loss
    ui.workspace.change({"loss": "mse"})
    for optimizer in OPTIMIZERS:
        ui.workspace.change({"opt": optimizer})
        ui.run.train(2)
        first, *_, last = SinglePass(ui.run, row).layers
        step = last.change[0, np.abs(last.inputs).argmax()]
        assert is_shown(step, results(ui, f"opt.{optimizer}")[-1]), optimizer
    total, bent = results(ui, f"act.{ui.run.settings.activation}")
    assert is_shown(first.z[0], total) and is_shown(first.outputs[0], bent)


def test_an_example_follows_training_a_few_times_a_second(ui):
    only_the_guide(ui)
    seen = {example_in(unfolded(ui, "story.training"))}
    ui.press("space")
    for _ in range(20):
        ui.frame(0.04, last=False)
        seen.add(example_in(drawer_text(ui)))
    assert 2 <= len(seen) <= 5
    ui.press("space")
    ui.settle()
    assert f"10 × {ui.run.epoch} = {10 * ui.run.epoch}" in ui.text


def test_a_suggestion_is_read_and_set_up_by_keyboard_and_can_be_undone():
    ui = Driver.of("w=penguins&seed=3", (1280, 720))
    ui.press("g")
    ui.click("guide.tab.describe")
    ui.app.input.focus_on(ui.node("card.loss.hinge"))
    ui.press("return", "tab", "return")
    ui.wait(0.5)
    more, page = ui.node("guide.more.loss.hinge"), ui.node("guide.scroll")
    assert more.rect.y - page.rect.y < 20 and not list(faults(ui))
    before = page.offset
    ui.press("down")
    assert page.offset > before
    ui.press("tab", "return")
    assert (ui.run.settings.source, ui.run.settings.hidden) == ("blobs", (4,))
    ui.wait(0.5)
    assert next(p for p in ui.app.written if "creeps" in p.text).rect.bottom < page.rect.bottom
    ui.press("space")
    assert ui.workspace.playing
    ui.click("tab.mistakes")
    assert ui.app.guide.card == "loss.hinge"  # its steps stay in view
    ui.press("ctrl+z")
    assert (ui.run.settings.source, ui.run.settings.seed) == ("penguins", 3)


def test_every_suggestion_starts_from_a_run_that_trains():
    starts = {card["setup"]: name for name, card in cards().items() if "setup" in card}
    assert starts.keys() == texts("guide")["setups"].keys()
    assert all(run_to_try(name).train(1) == 1 for name in starts.values())


def test_all_lessons_are_listed_by_topic_under_the_courses(ui):
    topics = {
        "first": "First steps",
        "training": "Making it learn",
        "inside": "Inside one step",
        "generalising": "Learning, not memorising",
        "deciding": "From a forecast to a decision",
        "tables": "Numbers and tables",
        "pictures": "Pictures",
    }
    only_the_guide(ui)
    ui.press("l")
    listed = sorted(lessons().values(), key=lambda each: ([*topics].index(each.topic), each.level))
    links = [node.id for node in ui.app.input.shown if node.id.startswith(("course.", "start."))]
    assert links == [*(f"course.{key}" for key in courses()), *(f"start.{e.id}" for e in listed)]
    headings = ["Courses", *topics.values()]
    assert [text for text in drawer_lines(ui) if text in headings] == headings
    assert lines_in(ui, links[0])[-1] == f"About {next(iter(courses().values())).minutes} minutes"
    for lesson in {lesson.level: lesson for lesson in listed}.values():
        ui.place(f"start.{lesson.id}")
        level = ("Beginner", "Intermediate", "Advanced")[lesson.level - 1]
        assert " ".join(lines_in(ui, f"start.{lesson.id}")) == f"{lesson.title} {level}"
    ui.click(links[0])
    assert ui.app.lessons.player and not ui.app.guide.is_open
