"""A table's way into the window."""

import threading

import numpy as np
import pygame
import pytest

from game.files import grid
from tests.driver import Driver
from tests.screens import faults
from tests.workbooks import write_xlsx

MARKS = "PupilId,hours,sleep,school,result\n" + "".join(
    f"{900 + 7 * n},{n % 10},{'' if n == 2 else 5 + n % 4},{('Hill', 'Port')[n % 7 < 3]},"
    f"{('fail', 'pass', 'merit')[(n % 10 > 2) + (n % 10 > 7)]}\n"
    for n in range(60)
)
QUESTIONS = [f"How strongly do you agree with the statement on topic {n}" for n in range(120)]
SURVEY = ",".join([*QUESTIONS, "score\n"]) + "".join(
    ",".join(str((row * column + row // 3) % 5) for column in range(120)) + f",{row}.5\n"
    for row in range(40)
)


@pytest.fixture
def dropping(tmp_path):
    def drop(text, size=(1920, 1080)):
        (tmp_path / "t.csv").write_text(text)
        ui = Driver.of(size=size)
        ui.drop(tmp_path / "t.csv")
        return ui

    return drop


def test_one_click_opens_the_suggestion_and_it_learns(dropping):
    ui = dropping(MARKS)
    for words in (
        "an id",
        "907 914",
        "Row 4 is left out",
        "gaps in 'sleep'",
        "3 classes of 'result'",
    ):
        assert words in ui.text
    assert not ui.run.data.source
    ui.click("preview.yes")
    data = ui.run.data
    assert (data.schema.names, len(data), data.held.sum()) == (("hours", "sleep", "school"), 59, 15)
    ui.wait(3)
    assert ui.run.epoch > 100 and ui.run.measures.held.accuracy > 0.85


def test_cancelling_changes_nothing_and_a_click_beside_it_does_not_cancel(dropping):
    ui = dropping(MARKS)
    run = ui.run
    ui.click((5, 5))
    assert ui.has("preview")
    ui.press("escape")
    assert not ui.has("preview") and ui.run is run and not ui.workspace.playing


def test_roles_and_the_kind_of_forecast_can_be_changed(dropping):
    ui = dropping(MARKS)
    ui.choose("preview.column.3", "unused")
    assert "All 60 rows are used" in ui.text
    ui.choose("preview.column.2", "target")
    assert "10 classes of 'hours'" in ui.text
    ui.choose("preview.forecast", "number")
    ui.click("preview.yes")
    assert ui.run.data.schema.names == ("school", "result") and ui.run.data.task.is_number


def test_the_class_to_catch_keeps_the_other_classes(dropping):
    ui = dropping(MARKS)
    ui.choose("preview.catch", "1")
    ui.click("preview.yes")
    task = ui.run.data.task
    assert len(task.classes) == 3 and task.classes[task.catch] == "pass"


def test_with_no_input_it_says_so_and_does_not_start(dropping):
    ui = dropping(MARKS)
    ui.click("preview.none")
    ui.click("preview.yes")
    assert "at least one column" in ui.text and not ui.run.data.source
    ui.click("preview.all")
    ui.click("preview.yes")
    assert ui.run.data.schema.names == ("hours", "sleep", "school")


def test_a_doubtful_decimal_mark_must_be_chosen(dropping):
    ui = dropping("pay;age;bought\n1.250;31;yes\n980;45;no\n52.000;28;yes\n")
    ui.press("return")
    assert "a decimal mark or a thousands mark" in ui.text and "--" not in ui.text
    ui.choose("preview.decimal", "2")
    ui.press("return")
    assert ui.run.data.values[:, 0].tolist() == [1250, 980, 52000]


def test_slips_cost_their_own_rows(dropping):
    ui = dropping(MARKS + "1,absent,7,Hill,fail\nTotal,60\n")
    for words in ("3 of 62 rows", "a number in 'hours'", "one value for each column"):
        assert words in ui.text
    ui.click("preview.yes")
    assert len(ui.run.data) == 59


def test_the_sheet_and_the_header_row_can_be_chosen(ui, tmp_path):
    doses = [[10, 20, 30], *([n, n * n % 7, n / 4] for n in range(9))]
    marks = [line.split(",") for line in MARKS.split()]
    write_xlsx(tmp_path / "t.xlsx", {"Marks": marks, "Blank": [], "Doses": doses})
    ui.drop(tmp_path / "t.xlsx")
    ui.choose("preview.sheet", "2")
    assert "no rows of data" in ui.text
    ui.press("escape")
    ui.choose("preview.sheet", "3")
    assert "All 10 rows" in ui.text
    ui.choose("preview.header", "1")
    ui.click("preview.yes")
    assert (ui.run.data.schema.names, len(ui.run.data)) == (("10", "20"), 9)


def test_pasted_cells_open_in_it_and_a_setup_string_does_not(ui):
    ui.app.host.clipboard = MARKS.replace(",", "\t").replace("\n", "\r\n")
    ui.press("ctrl+v", "return")
    assert (ui.run.data.source, len(ui.run.data)) == ("pasted cells", 59)
    ui.app.host.clipboard = "w=xor&\nseed=4\n"
    ui.press("ctrl+v")
    assert ui.run.settings.source == "xor" and not ui.has("preview")


def test_weather_needs_no_preview_even_after_a_number(dropping, tmp_path):
    ui = dropping("x,y\n1,2.5\n2,4.5\n3,6.1\n")
    ui.press("return")
    (tmp_path / "w.csv").write_text("x0,x1,y\n1,2,0\n-3,1,1\n")
    ui.drop(tmp_path / "w.csv")
    assert ui.run.data.task.classes == ("rough", "ok") and not ui.has("preview")


def test_the_columns_can_be_chosen_again(dropping, tmp_path):
    ui = dropping(MARKS)
    assert not ui.modes.actions["columns"].enabled()
    ui.choose("preview.column.3", "unused")
    ui.choose("preview.catch", "1")
    ui.click("preview.yes")
    before = ui.run.data
    ui.press("ctrl+s")
    ui.save_as(tmp_path / "e.json")
    ui.modes.actions["columns"].run()
    ui.send()
    ui.choose("preview.column.1", "input")
    ui.click("preview.yes")
    assert ui.run.data.schema.names == ("PupilId", "hours", "school")
    assert ui.run.data.task == before.task
    other = Driver.of()  # which has the experiment, but not the file
    other.drop(tmp_path / "e.json")
    other.modes.actions["columns"].run()
    other.send()
    other.choose("preview.column.2", "unused")
    other.click("preview.yes")
    assert other.run.data.schema.names == ("hours",) and other.run.data.task == before.task


@pytest.mark.parametrize("size", [(1024, 768), (1080, 1920), (3840, 2160)])
def test_long_names_stay_apart_and_in_their_boxes(dropping, size):
    ui = dropping(SURVEY, size)
    ui.click("preview.right")
    assert list(faults(ui)) == []
    shown = [node.id for node in ui.app.input.shown if node.id.startswith("preview.column.")]
    assert len(shown) > 2 and "preview.column.1" not in shown
    assert all(f"topic {int(name.split('.')[-1]) - 1} " in ui.text for name in shown)


def test_by_keyboard_alone(dropping):
    ui = dropping(SURVEY, (1024, 768))
    for _ in range(20):
        ui.press("tab")
        if ui.app.input.focus.id == "preview.column.1":
            break
    ui.press(*["right"] * 9, "return", "down", "down", "return", "pagedown", "return")
    assert set(QUESTIONS) - set(ui.run.data.schema.names) == {QUESTIONS[9]}


def test_by_touch_alone(dropping):
    ui = dropping(SURVEY, (1024, 768))
    ui.touch(ui.place("preview.grid", 0.9, 0.8), ui.place("preview.grid", 0.2, 0.8))
    assert not ui.has("preview.column.1")
    for control in ("preview.column.8", "preview.column.8.unused", "preview.yes"):
        ui.touch(control)
    assert set(QUESTIONS) - set(ui.run.data.schema.names) == {QUESTIONS[7]}


def test_a_long_read_shows_progress_and_can_be_cancelled(ui, tmp_path, monkeypatch):
    np.savetxt(tmp_path / "t.csv", np.arange(180_000).reshape(-1, 3), "%d", ",")
    halfway, go_on, check_size = threading.Event(), threading.Event(), grid.check_size

    def slow_disk(rows, columns):
        if rows > 40_000:
            halfway.set()
            go_on.wait(30)
        check_size(rows, columns)

    monkeypatch.setattr(grid, "check_size", slow_disk)
    ui.frame(0.1, [pygame.Event(pygame.DROPFILE, file=str(tmp_path / "t.csv"))])
    while not halfway.wait(0.05):
        ui.frame(0.1)
    ui.wait(1)
    assert "Reading t.csv" in ui.text
    at = ui.place("replay.cancel")
    ui.frame(0.1, [ui.mouse(kind, at) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)])
    go_on.set()
    ui.send()
    assert not ui.has("preview") and "Reading" not in ui.text
