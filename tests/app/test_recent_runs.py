"""No ordinary action destroys a run."""

import os
import shutil
from pathlib import Path

import pygame
import pytest

from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files import recent
from game.files.experiment_file import write_experiment
from game.files.model import model_of, write_model
from game.files.opening import open_file
from game.files.recent import RecentRuns
from game.files.request import Request
from game.lessons.lesson import lessons
from tests.driver import Driver

SMALL = (1280, 720)
RELEASED = Path(__file__).parents[1] / "files/version-1"


def start(setup="seed=1"):
    return Driver.of(setup, SMALL)


def leave(ui):
    ui.send(pygame.Event(pygame.QUIT))
    assert not ui.app.running


def continued():
    ui = start("seed=2")
    ui.app.recent.offer_to_continue()
    ui.send()
    ui.click("continue.yes")
    return ui


def worked(ui, epochs):
    ui.workspace.train(epochs)
    return ui.run.learner.save()


def on_disk(home):
    return [open_file(path) for path in sorted(home.glob("autosave/*.json"))]


def cards(ui):
    ui.click("recent")
    return [node for node in ui.app.input.shown if node.id.startswith("recent.runs.run.")]


def bring_back(ui, words):
    """Clicks the one card that says this."""
    shown = cards(ui)
    (piece,) = [piece for piece in ui.app.written if piece.layer and piece.text == words]
    (card,) = [card for card in shown if card.rect.contains((piece.rect.cx, piece.rect.cy))]
    ui.click(card.id)


def reset(ui, _folder):
    ui.press("r")


def open_a_file(ui, folder):
    (folder / "a.csv").write_text("1,2,0\n-3,-4,1\n")
    ui.drop(folder / "a.csv")


def paste(ui, _folder):
    ui.app.host.clipboard = "w=xor"
    ui.press("ctrl+v")


def change_the_weather(ui, _folder):
    ui.click("set.w.eye")
    ui.click("unlock.yes")


def edit_the_past(ui, _folder):
    ui.workspace.seek(100)
    ui.click("random")


def train_from_the_past(ui, _folder):
    ui.workspace.seek(100)
    ui.press("space")
    ui.wait(0.2)
    ui.press("space")


def undo_and_step(ui, _folder):
    ui.press("ctrl+z", "right")


def take_a_runner(ui, _folder):
    ui.press("4", "right")
    ui.click(next(node.id for node in ui.app.input.shown if node.id.startswith("runner.")))


@pytest.mark.parametrize(
    "action",
    [
        reset,
        open_a_file,
        paste,
        change_the_weather,
        edit_the_past,
        train_from_the_past,
        undo_and_step,
        take_a_runner,
    ],
)
def test_a_run_is_one_click_away_after_an_action_and_a_restart(action, tmp_path):
    ui = start()
    ui.workspace.change({"lr": 0.01})
    state = worked(ui, 5000)
    action(ui, tmp_path)
    assert ui.run.end < 5000
    leave(ui)
    ui = start("seed=2")
    bring_back(ui, "Epoch 5,000")
    assert ui.run.learner.save() == state and ui.run.settings.rate == 0.01


def test_undo_says_when_it_takes_training_back():
    ui = start()
    ui.workspace.change({"lr": 0.01})
    ui.press("ctrl+z")
    assert "Undone" in ui.text and "took back" not in ui.text
    ui.press("ctrl+y")
    worked(ui, 5000)
    ui.press("ctrl+z")
    assert "took back 5,000 epochs" in ui.text


def test_continuing_again_and_again_keeps_one_run(home):
    ui = start()
    ui.click("random")
    state = worked(ui, 3000)
    for sitting in range(4):
        leave(ui)
        ui = continued()
        assert ui.run.learner.save() == state
        state = worked(ui, 100 * (sitting % 2))
    leave(ui)
    assert [run.epoch for run in on_disk(home)] == [3200]
    assert sorted(path.suffix for path in (home / "autosave").iterdir()) == [".json", ".notes"]


def test_the_largest_net_comes_back_after_two_sittings_and_a_rewind(home, tmp_path):
    ui = start("h=16.16.16.16.16.16&seed=1")
    state = worked(ui, 3000)
    leave(ui)
    ui = continued()
    worked(ui, 3000)
    ui.workspace.seek(3000)
    ui.settle()
    ui.press("c", "ctrl+s")
    ui.save_as(tmp_path / "e.json")
    leave(ui)
    book = ui.app.pictures.book
    saves = [open_file(tmp_path / "e.json"), *on_disk(home), book.run(book.entries()[0][0])]
    assert [(run.learner.save(), run.end) for run in saves] == [(state, 6000)] * 3


def test_false_starts_and_choices_of_setup_leave_no_clutter():
    ui = start()
    for weather in ("eye", "xor", "front"):
        ui.click(f"set.w.{weather}")
        ui.frame(11)
    worked(ui, 500)
    for _ in range(2):
        ui.click("random")
        ui.press("ctrl+z")
        ui.workspace.change({"lr": 0.1})
        ui.press("ctrl+z", "right")
    assert len(cards(ui)) == 1 and "On screen now" in ui.text


def test_undoing_step_by_step_does_not_wear_a_run_away(home):
    ui = start()
    for _ in range(8):
        ui.click("random")
    ui.press(*["ctrl+z"] * 8, "right")
    leave(ui)
    assert sorted(len(run.data) for run in on_disk(home)) == [100, 108]


def test_trivial_runs_go_first_and_never_one_that_is_open(home, monkeypatch):
    monkeypatch.setattr(recent, "LEAST_CHARGE", recent.MOST_BYTES // 4)
    ui = start()
    worked(ui, 3000)
    leave(ui)
    waiting = start("seed=2")
    worked(waiting, 2)
    waiting.frame(11)
    waiting.send()
    ui = start("seed=3")
    for epochs in range(11, 23):
        worked(ui, epochs)
        ui.press("r")
    assert sorted(run.end for run in on_disk(home)) == [2, 21, 22, 3000]
    leave(waiting)
    for epochs in (1500, 1600, 1700, 1800):
        worked(ui, epochs)
        ui.press("r")
    assert sorted(run.end for run in on_disk(home)) == [1500, 1600, 1700, 1800]


def test_a_run_that_another_window_has_trained_on_still_opens():
    first, second = start(), start("seed=2")
    worked(first, 50)
    first.frame(11)
    first.send()
    (card,) = cards(second)
    state = worked(first, 50)
    leave(first)
    second.click(card.id)
    assert second.run.learner.save() == state


def test_released_autosaves_are_listed_once_and_damaged_files_are_left_alone(home):
    folder = home / "autosave"
    folder.mkdir(parents=True)
    for age, name in enumerate(["rewound", "rewound", "rewound", "table", "cut-short"]):
        copy = shutil.copy(RELEASED / f"{name}.json", folder / f"20260101-12000{age}-abcdef.json")
        os.utime(copy, (1.7e9 - age, 1.7e9 - age))
    (folder / "broken.json").write_bytes(write_experiment(Run(Settings()))[:500])
    (folder / "20260101-120003-abcdef.notes").write_text("{")
    ui = continued()
    assert (ui.run.epoch, ui.run.end) == (3000, 6000)
    assert len(cards(ui)) == 3 and "pets.csv" in ui.text and "cannot be read: 1" in ui.text
    assert (folder / "broken.json").exists()


def test_a_long_list_scrolls_under_the_keyboard(home):
    runs = recent.RecentRuns(home / "autosave")
    for seed in range(40):
        run = Run(Settings(seed=seed))
        run.train(1)
        runs.add(run, "slot")
    runs.flush()
    ui = start("seed=99")
    ui.press("ctrl+r", "tab")
    for _ in range(41):
        if ui.app.input.focus.id != "recent.runs.run.40":
            ui.press("tab")
            ui.wait(0.2, 0.1)
    ui.press("return")
    assert (ui.run.settings.seed, ui.run.epoch) == (0, 1)


@pytest.fixture
def in_a_lesson():
    ui = start()
    worked(ui, 700)
    ui.app.lessons.start(lessons()["overfit"])
    ui.send()
    worked(ui, 1234)
    return ui


def test_work_in_a_lesson_is_autosaved_beside_the_run_that_waits(in_a_lesson, home):
    in_a_lesson.frame(11)
    in_a_lesson.send()
    assert sorted(run.end for run in on_disk(home)) == [700, 1234]


@pytest.mark.parametrize("answer,shown,other", [("yes", 700, 1234), ("1", 1234, 700)])
def test_leaving_a_lesson_offers_its_net_and_keeps_both(in_a_lesson, answer, shown, other):
    ui = in_a_lesson
    ui.click("lesson.leave")
    ui.click(f"leaving.{answer}")
    assert ui.run.epoch == shown and not ui.has("lesson")
    leave(ui)
    ui = continued()
    assert ui.run.epoch == shown
    bring_back(ui, f"Epoch {other:,}")
    assert ui.run.epoch == other


def test_going_back_a_step_in_a_lesson_keeps_what_was_done(in_a_lesson, home):
    in_a_lesson.press("pageup")
    assert in_a_lesson.run.end < 1234 and 1234 in [run.end for run in on_disk(home)]


def test_the_end_of_a_lesson_offers_its_net(in_a_lesson):
    ui, player = in_a_lesson, in_a_lesson.app.lessons.player
    player.jump(len(player.lesson.steps) - 1)
    ui.click("lesson.next")
    state = ui.run.learner.save()
    ui.click("finished.2")
    assert ui.run.learner.save() == state and not ui.has("lesson")


def test_a_few_epochs_on_many_reports_are_no_false_start(home):
    ui = start("n=2000&seed=1")
    worked(ui, 8)
    ui.workspace.seek(0)
    ui.workspace.change({"lr": 1})
    worked(ui, 20)
    leave(ui)
    assert sorted(run.end for run in on_disk(home)) == [8, 20]


def test_an_opened_model_is_guarded_and_listed(tmp_path):
    trained = Run(Settings(seed=5))
    trained.train(300)
    (tmp_path / "m.json").write_bytes(write_model(model_of(trained)))
    ui = start()
    ui.drop(tmp_path / "m.json")
    ui.click("set.holding")
    ui.click("unlock.yes")
    bring_back(ui, "An opened model")
    assert (ui.run.net.parameters() == trained.net.parameters()).all()


def test_someone_with_work_is_offered_it_rather_than_the_welcome():
    for expected in ("Pilots report", "Continue where you left off?"):
        ui = start()
        ui.app.greet()
        ui.send()
        ui.wait(1)
        assert expected in ui.text
        ui.app.input.overlays.clear()  # unfinished, so that it does not count as seen
        worked(ui, 5)
        leave(ui)


def test_a_run_that_two_windows_hold_is_listed_once(tmp_path):
    run = Request("seed=1").open()[0]
    run.train(200)
    ours, theirs = RecentRuns(tmp_path), RecentRuns(tmp_path)
    for window in (ours, theirs):
        window.add(run, "slot")
        window.flush()
    assert [each.path for each in ours.listing().runs] == [ours.open_in("slot")]
    assert theirs.open_in("slot").exists()


def raced(ui, epochs):
    ui.modes.race.race.advance(epochs)
    return ui.modes.race.setup.leader.learner.save()


@pytest.mark.parametrize("ending", ["quit", "race.reset", "vary.lr"])
def test_the_leader_of_a_race_is_kept(home, ending):
    ui = start()
    ui.press("4")
    state = raced(ui, 300)
    if ending != "quit":
        ui.click(ending)
    leave(ui)
    assert state in [run.learner.save() for run in on_disk(home)]


@pytest.mark.parametrize("keep", [True, False])
def test_leaving_a_lesson_offers_the_leader_of_its_race(home, keep):
    ui = start()
    ui.app.lessons.start(lessons()["optimizers"])
    ui.send()
    state = raced(ui, 300)
    ui.app.lessons.ask_to_leave()
    ui.send()
    ui.click("leaving.1" if keep else "leaving.yes")
    assert (ui.run.learner.save() == state) == keep
    leave(ui)
    assert state in [run.learner.save() for run in on_disk(home)]


def test_a_race_is_listed_on_leaving_it_and_never_as_a_lessons():
    ui = start()
    ui.press("4")
    raced(ui, 300)
    ui.app.lessons.start(lessons()["optimizers"])
    ui.send()
    assert len(cards(ui)) == 1 and "Epoch 300" in ui.text and "· lesson" not in ui.text
