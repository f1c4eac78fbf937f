"""Failed saves stay on screen, and long replays hold nothing up."""

import json
import time

import pygame
import pytest

from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files.experiment_file import write_experiment
from game.files.opening import open_file
from tests.driver import Driver, key_event

QUIT = pygame.Event(pygame.QUIT)


@pytest.fixture
def homeless(home):
    """A window with work in it, and a data folder that cannot be written."""
    home.write_text("not a folder")
    ui = Driver.of(size=(1280, 720))
    ui.workspace.train(50)
    return ui


def test_a_failed_autosave_stays_until_one_succeeds_and_loses_nothing(homeless, home):
    ui = homeless
    ui.press("r", "right")
    for _ in range(3):
        ui.frame(30)
        ui.send()
        assert "Autosave is not working" in ui.text and "Cannot save in" in ui.text
    home.unlink()
    ui.frame(30)
    ui.send()
    assert "Autosave is not working" not in ui.text
    assert sorted(open_file(path).end for path in home.glob("autosave/*.json")) == [1, 50]


def test_runs_that_could_not_be_written_can_still_be_brought_back(homeless):
    homeless.press("r", "ctrl+r")
    homeless.click("recent.runs.run.2")
    assert homeless.run.epoch == 50


def test_quitting_with_unsaved_work_asks(homeless):
    ui = homeless
    ui.send(pygame.Event(pygame.WINDOWCLOSE), QUIT)  # as a window's close button sends them
    assert ui.app.running and "exists only in this window" in ui.text
    ui.click("unsaved.no")
    ui.press("ctrl+q")
    assert ui.app.running
    ui.click("unsaved.1")
    assert not ui.app.running


def test_quitting_does_not_ask_once_the_work_is_saved_by_hand(homeless, tmp_path):
    ui = homeless
    ui.send(QUIT)
    ui.click("unsaved.yes")
    ui.save_as(tmp_path / "e.json")
    ui.send(QUIT)
    assert not ui.app.running and open_file(tmp_path / "e.json").epoch == 50


def test_each_save_on_quitting_rescues_another_run(homeless, tmp_path):
    ui = homeless
    ui.press("r", "right", "ctrl+r")
    assert ui.text.count("Only in this window") == 2
    for name in "ab":
        ui.send(QUIT)
        ui.click("unsaved.yes")
        ui.save_as(tmp_path / name)
    ui.send(QUIT)
    assert not ui.app.running and [open_file(tmp_path / name).end for name in "ab"] == [1, 50]


def test_quitting_does_not_ask_when_there_is_no_work(home):
    home.write_text("not a folder")
    ui = Driver.of(size=(1280, 720))
    ui.press("t", "r")
    assert "preferences were not saved" in ui.text
    ui.send(QUIT)
    assert not ui.app.running


def test_a_failed_log_book_entry_can_be_tried_again(homeless, home):
    homeless.press("c")
    assert "not filed in the log book" in homeless.text
    home.unlink()
    homeless.click("failed.log_entry.remedy")
    assert len(homeless.app.pictures.book.paths()) == 1 and not homeless.has("failed.log_entry")


def test_a_failed_save_by_hand_stays_until_one_succeeds(ui, tmp_path):
    ui.press("right", "ctrl+s")
    ui.save_as(tmp_path / "absent/e.json")
    ui.frame(60)
    ui.send(QUIT)
    assert ui.app.running
    ui.press("escape", "right")
    assert "The experiment was not saved" in ui.text and "does not exist" in ui.text
    ui.click("failed.experiment.remedy")
    ui.save_as(tmp_path / "e.json")
    assert "was not saved" not in ui.text and open_file(tmp_path / "e.json").epoch == 1


def test_the_window_does_not_save_a_model_over_a_table(ui, tmp_path):
    (tmp_path / "mine.csv").write_text("1,2,0\n3,4,1\n")
    ui.choose("files", "save.model")
    ui.save_as(tmp_path / "mine.csv")
    ui.click("replace.yes")
    assert "would replace a table" in ui.text
    assert (tmp_path / "mine.csv").read_text() == "1,2,0\n3,4,1\n"
    ui.click("failed.model.close")
    assert not ui.has("failed.model")


def endless_experiment(path, epoch):
    """A run of 10¹² epochs, with no checkpoint but its start."""
    document = json.loads(write_experiment(Run(Settings(seed=3))))
    document |= {"epoch": epoch, "end": 10**12, "losses": [[0.5, None]] * (10**12 // 2**29 + 1)}
    path.write_text(json.dumps(document))
    return path


def frames_until(ui, condition):
    for _ in range(3000):
        ui.frame(0.05)
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.fixture
def opening(tmp_path):
    ui = Driver.of(size=(1280, 720))
    ui.workspace.train(5)
    ui.frame(
        0.1, [pygame.Event(pygame.DROPFILE, file=str(endless_experiment(tmp_path / "e", 10**12)))]
    )
    try:
        frames_until(ui, lambda: ui.has("replay"))
        yield ui
    finally:
        ui.app.cancel_replay()


def test_a_long_opening_shows_progress_and_can_be_cancelled(opening):
    assert "Opening e: replaying" in opening.text and "0 %" in opening.text
    opening.click("replay.cancel")
    assert not opening.has("replay") and opening.run.end == 5


def test_a_long_opening_blocks_neither_saving_nor_quitting(opening, home, tmp_path):
    ui = opening
    for event in (key_event("ctrl+s"), key_event("ctrl+a")):
        ui.frame(0.05, [event])
    ui.frame(0.05, [pygame.Event(pygame.TEXTINPUT, text=str(tmp_path / "mine.json"))])
    ui.frame(0.05, [key_event("return")])
    frames_until(ui, (tmp_path / "mine.json").exists)
    assert ui.has("replay")
    ui.send(QUIT)
    assert not ui.app.running
    assert [open_file(path).end for path in home.glob("autosave/*.json")] == [5]


@pytest.mark.parametrize("mode", "1234")
def test_a_long_scrub_shows_progress_and_escape_stops_it(tmp_path, mode):
    ui = Driver.of(str(endless_experiment(tmp_path / "e.json", 0)), (1280, 720))
    ui.click("timeline.chart", 0.6, 0.5)
    ui.press(mode)
    ui.wait(0.6)
    assert "Replaying the run to epoch" in ui.text
    ui.press("escape")
    stopped = ui.run.epoch
    ui.wait(0.2)
    assert 0 < stopped == ui.run.epoch and not ui.has("replay") and ui.run.end == 10**12
