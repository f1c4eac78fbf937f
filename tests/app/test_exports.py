import runpy

import numpy as np
import pytest

from game.net.losses import chances_of
from tests.driver import Driver


def test_each_export_is_saved_from_the_files_menu(tmp_path):
    ui = Driver.of("w=xor&val=0.25&seed=1", (1280, 720))
    ui.choose("files", "export")
    assert not ui.node("exports.curve").enabled and "There is no curve yet" in ui.text
    ui.press("escape")
    ui.press("right", "right")
    for name in ("numpy", "torch", "curve", "held_out"):
        ui.choose("files", "export")
        ui.click(f"exports.{name}")
        ui.save_as(tmp_path / name)
    data, measures = ui.run.data, ui.run.measures
    predict = runpy.run_path(tmp_path / "numpy")["predict"]
    assert predict(data.values) == pytest.approx(chances_of(measures.scores), abs=1e-6)
    assert "\nEPOCHS = 2\n" in (tmp_path / "torch").read_text()
    curve = np.loadtxt(tmp_path / "curve", delimiter=",", skiprows=1)
    assert curve[:, 0].tolist() == [0, 1, 2]
    assert curve[2, 1:].tolist() == [measures.training.loss, measures.held.loss]
    assert (np.loadtxt(tmp_path / "held_out", delimiter=",", skiprows=1)[:, 3] == data.held).all()
    ui.drop(tmp_path / "held_out")
    assert ui.run.data.source == "held_out" and "'held_out' is unused" in ui.text
    assert (ui.run.data.values == data.values).all() and (ui.run.data.y == data.y).all()


def test_the_presenters_menus_fit_the_screen():
    ui = Driver.of(size=(1280, 720))
    ui.press("p")
    for item in ("help", "files", "paste"):
        if not ui.has("menu.menu"):
            ui.click("menu")
        row = ui.node(f"menu.{item}")
        assert row.visible.h == pytest.approx(row.rect.h)
        if item == "files":
            ui.click("menu.files")
    ui.click("menu.export")
    row = ui.node("exports.held_out")
    assert row.visible.h == pytest.approx(row.rect.h)
