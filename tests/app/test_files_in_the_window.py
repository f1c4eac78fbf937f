import shutil
import zipfile

import pytest
from PIL import Image

from game.app import chooser, picture_actions
from game.files.request import Request
from tests.driver import Driver

TABLE = (
    "kind,wing,beak,mass\n"
    + "".join(f"{'abc'[n % 3]},{100 + 2 * n},{n * n % 17},{n % 5}\n" for n in range(30))
    + "a,,1,1\n"
)


def test_saving_and_reopening_reports_never_applies_noise_twice(tmp_path):
    ui = Driver.of("noise=0.2&val=0.25&seed=1")
    shown = ui.run.data
    ui.choose("files", "save.reports")
    ui.save_as(tmp_path / "a.csv")
    ui.choose("files", "open")
    ui.save_as(tmp_path / "a.csv")
    assert ui.run.data.source == "a.csv" and (ui.run.data.caught == shown.caught).all()
    assert ui.run.data.held.any()
    ui.choose("files", "save.model")
    ui.save_as(tmp_path / "a.csv")
    ui.click("replace.no")
    assert (tmp_path / "a.csv").read_text().startswith("x0,x1,y\n")


def test_a_model_of_chosen_columns_finds_them_again(ui, tmp_path):
    (tmp_path / "birds.csv").write_text(TABLE)
    ui.drop(tmp_path / "birds.csv")
    ui.choose("preview.column.3", "unused")
    ui.choose("preview.forecast", "one_class")
    ui.choose("preview.catch", "2")
    ui.click("preview.yes")
    assert (ui.run.data.schema.names, ui.run.data.caught.sum()) == (("wing", "mass"), 10)
    assert ui.run.data.task.classes == ("b", "not b")
    ui.press("right")
    ui.choose("files", "save.model")
    ui.save_as(tmp_path / "m.json")
    other = Driver.of()
    other.drop(tmp_path / "m.json")
    other.drop(tmp_path / "birds.csv")
    assert other.run.measures.training == ui.run.measures.training


@pytest.mark.parametrize(
    "content", [b"", b"\x89PNG\0\0", b'{"format": "clearair-model"', b'1,2,0\n3,"4,1\n5,6,1\n']
)
def test_a_bad_file_harms_nothing(ui, tmp_path, content):
    ui.press("right")
    run = ui.run
    (tmp_path / "bad.csv").write_bytes(content)
    ui.drop(tmp_path / "bad.csv")
    assert "bad.csv: " in ui.text and ui.run is run and run.epoch == 1


def test_share_and_paste(ui):
    ui.click("set.holding")
    ui.press("r")
    ui.click("share")
    assert ui.app.host.clipboard in ui.text.replace("& ", "&")
    other = Driver.of("seed=5")
    other.app.host.clipboard = ui.app.host.clipboard
    other.press("ctrl+v")
    assert other.run.data.same_as(ui.run.data) and other.run.learner.save() == ui.run.learner.save()
    other.app.host.clipboard = "https://example.org/#w=spiral&b=20&l2=0.01&val=1"
    other.press("ctrl+v")
    assert (other.run.settings.source, other.run.settings.l2) == ("cyclone", 0.0005)
    other.click("random")
    other.click("share")
    assert "leaves out the data that you edited" in other.text


def test_pictures_and_clips(ui, tmp_path, monkeypatch):
    monkeypatch.setattr(picture_actions, "CLIP_FRAMES", 4)
    for kind in ("png", "webp"):
        ui.choose("files", "save.picture")
        ui.choose("picture.of", "map")
        ui.click(f"picture.as.{kind}")
        ui.click("picture.size")
        ui.save_as("500x400")
        ui.save_as(tmp_path / f"a.{kind}")
        ui.wait(0.6)
        ui.send()
        with Image.open(tmp_path / f"a.{kind}") as picture:
            assert (picture.size, picture.n_frames) == ((500, 400), 4 if kind == "webp" else 1)
    assert ui.run.end == 0


def test_the_log_book(ui, home, tmp_path):
    ui.run.train(20)
    ui.click("map.camera")
    state, other = ui.run.learner.save(), Driver.of("w=xor&seed=2")
    other.click("loss3d.camera")
    ui.press("r")
    ui.click("timeline.camera")
    (home / "log book/0-broken.zip").write_bytes(b"PK")
    ui.click("book")
    assert "3 of 3" in ui.text and (home / "log book/damaged/0-broken.zip").exists()
    ui.click("book.remove")
    ui.click("remove.yes")
    ui.click("book.compare")
    assert "xor · 4·4 relu" in ui.text and "Epoch 20" in ui.text
    ui.click("book.save")
    ui.save_as(tmp_path / "p.png")
    assert Image.open(tmp_path / "p.png").size == (1200, 900)
    ui.click("book.play")
    ui.wait(3.2)
    assert "2 of 2" in ui.text
    ui.press("left")
    ui.click("book.reopen")
    assert ui.run.learner.save() == state


def test_the_log_book_passes_over_a_picture_that_cannot_be_read(ui):
    ui.press("c", "c")
    path = ui.app.pictures.book.paths()[-1]
    with zipfile.ZipFile(path) as entry:
        members = {name: entry.read(name) for name in entry.namelist()}
    with zipfile.ZipFile(path, "w") as entry:
        for name, data in (members | {"picture.png": b"not a picture"}).items():
            entry.writestr(name, data)
    ui.click("book")
    assert "1 of 1" in ui.text and "Epoch 0" in ui.text


def test_a_full_log_book_asks_and_drops_nothing(ui, home):
    ui.press("c")
    (first,) = ui.app.pictures.book.paths()
    for number in range(199):
        shutil.copy(first, first.with_name(f"0{number:03}.zip"))
    before = ui.app.pictures.book.paths()
    ui.press("c")
    assert "full" in ui.text and ui.app.pictures.book.paths() == before
    ui.click("full.1")
    after = ui.app.pictures.book.paths()
    assert after[:-1] == before[1:] and "experiment.json" in zipfile.ZipFile(after[-1]).namelist()


def test_a_saved_experiment_opens_on_the_command_line(ui, tmp_path):
    ui.press("right", "ctrl+s")
    ui.save_as(tmp_path / "e.json")
    assert Request(str(tmp_path / "e.json")).open()[0].learner.save() == ui.run.learner.save()


@pytest.mark.parametrize(
    "program,shown",
    [
        ("print(sys.argv[2] + '/a.csv', end='')", "Opened a.csv"),
        ("pass", "storm cell"),
        ("import no_tk", "../"),
    ],
    ids=["chosen", "cancelled", "no Tk"],
)
def test_the_systems_dialog_is_another_process(ui, tmp_path, monkeypatch, program, shown):
    (tmp_path / "a.csv").write_text("1,2,0\n-3,-4,1\n")
    (tmp_path / "dialog.py").write_text(f"import sys\n{program}")
    monkeypatch.setattr(chooser, "SCRIPT", tmp_path / "dialog.py")
    ui.app.files.chooser = chooser.Chooser(ui.app.input, system=True)
    ui.app.files.chooser.folder = tmp_path
    ui.press("ctrl+o")
    if ui.has("waiting"):
        ui.node("waiting").child.wait()
    ui.send()
    assert shown in ui.text and not ui.has("waiting")


def test_a_file_that_arrives_while_all_is_still_is_drawn(ui, tmp_path):
    (tmp_path / "birds.csv").write_text(TABLE)
    ui.settle()
    ui.app.open(tmp_path / "birds.csv")
    ui.send()
    assert "Class to catch" in ui.text


def test_share_in_fly_gives_the_code_of_the_sky(ui):
    ui.press("5")
    ui.click("mission.code")
    ui.save_as(6141)
    ui.click("mission.cell")
    ui.click("share")
    assert ui.app.host.clipboard == "6141"


def test_data_opened_after_a_model_is_shown_to_that_model(ui, tmp_path):
    ui.press("right")
    weights = ui.run.net.parameters()
    for kind, name in (("model", "m.json"), ("reports", "r.csv")):
        ui.choose("files", f"save.{kind}")
        ui.save_as(tmp_path / name)
    ui.drop(tmp_path / "m.json")
    ui.drop(tmp_path / "r.csv")
    assert ui.run.data.source == "r.csv" and (ui.run.net.parameters() == weights).all()


def test_a_flight_can_be_filed_and_reopened(ui):
    ui.press("5")
    ui.click("mission.cell")
    ui.press("space", "space")
    ui.modes.fly.game.tick(3)
    ui.press("space", "c")
    book = ui.app.pictures.book
    assert book.run(book.entries()[0][0]).learner.save() == ui.modes.fly.game.run.learner.save()
