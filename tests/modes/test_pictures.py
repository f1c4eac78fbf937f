"""Pictures through the window: the pad, the net's pictures, and the user's own."""

import functools
import re

import numpy as np
import pygame
import pytest

from game.app import App
from game.data.digits import DIGITS
from game.engine.host import Offscreen
from game.experiment.explaining import MOST_NUDGED
from game.experiment.stages import Part, Stages
from game.files.logbook import LogBook
from game.files.request import Request
from game.widgets.figures import percent
from tests.driver import Driver, gpu
from tests.handwriting import DOODLES, FORMS, drawn, folder_of_doodles, on_paper


@functools.cache
def _trained(setup):
    run = Request(f"w=digits&seed=1&{setup}").open()[0]
    run.train(40)
    return run


def reader(setup="", size=(1920, 1080)):
    return Driver(App(Offscreen(gpu(), size), _trained(setup).carried_on()))


def draw(ui, form, seed=0, size=0.7):
    ui.draw(drawn(FORMS[form][1], np.random.RandomState(seed), size))


def said(ui):
    found = re.search(r"It (?:says|guesses) (\w+) \S+ % sure", ui.text)
    return found and found[1]


def test_fifty_drawings_of_any_size_and_style_are_read():
    ui, random, read = reader(size=(1280, 720)), np.random.RandomState(5), {}
    for number in range(50):
        form = list(FORMS)[number % len(FORMS)]
        ui.press("delete")
        ui.draw(drawn(FORMS[form][1], random))
        read.setdefault(form, []).append(said(ui) == FORMS[form][0])
    assert sum(map(sum, read.values())) >= 47, read
    assert np.mean(read["European 1"] + read["crossed 7"]) > 0.8


def test_an_empty_pad_gives_no_answer_and_the_answer_follows_the_stroke_in_the_same_frame():
    ui = reader()
    assert said(ui) is None and "Nothing to read yet" in ui.text
    ui.frame(1 / 60, [ui.finger(pygame.FINGERDOWN, ui.place("pad", 0.25, 0.2))])
    ui.frame(1 / 60, [ui.finger(pygame.FINGERMOTION, ui.place("pad", 0.7, 0.2))])
    ui.frame(1 / 60, [ui.finger(pygame.FINGERMOTION, ui.place("pad", 0.45, 0.85))])
    assert said(ui) == "7"
    ui.send(ui.finger(pygame.FINGERUP, ui.place("pad", 0.45, 0.85)))
    ui.click("pad.clear")
    assert said(ui) is None


def test_the_small_picture_is_what_the_net_is_fed():
    ui = reader()
    draw(ui, "2")
    x, y, side, _ = np.array(ui.node("network.diagram").arrangement.picture) * ui.app.scale
    centres = (np.arange(4, 24) * side / 27).round().astype(int)
    shown = ui.pixels()[round(y) + centres][:, round(x) + centres, 1]
    fed = ui.selection.pad.stages[0].reshape(28, 28)[4:24, 4:24]
    assert np.corrcoef(shown.ravel(), fed.ravel())[0, 1] > 0.98


def test_the_answer_is_that_of_the_epoch_on_screen_and_forty_take_ten_seconds():
    ui = Driver.of("w=digits&seed=1", (1280, 720))
    draw(ui, "3")
    first = ui.selection.pad.stages.outputs.copy()
    ui.press("space")
    ui.wait(2)
    assert ui.run.epoch == 8 and said(ui) == "3"
    ui.press("space")
    ui.click(ui.node("timeline.chart").axes.place(0, -0.5))
    assert ui.run.epoch == 0 and (ui.selection.pad.stages.outputs == first).all()


def test_the_keyboard_steps_through_held_out_pictures_which_cannot_be_taught():
    ui = reader()
    held = np.flatnonzero(ui.run.data.held)
    ui.press("k", "k", "k", "j")
    assert ui.selection.pad.row == held[1] and f"it is {ui.run.data.y[held[1]]}" in ui.text
    assert not ui.has("pad.teach")
    ui.press("j", "j")
    assert ui.selection.pad.row == held[-1]


def test_a_taught_drawing_is_learned_saved_and_can_be_taken_back(tmp_path):
    ui = reader()
    ui.draw(drawn(DOODLES["lightning"], np.random.RandomState(0), 0.7))
    lesson = "0" if said(ui) != "0" else "1"
    ui.choose("pad.teach", str(int(lesson) + 1))
    ui.wait(2)
    ui.press("space", "ctrl+s")
    assert said(ui) == lesson and ui.run.data.held.sum() == _trained("").data.held.sum()
    ui.save_as(tmp_path / "e.json")
    again = Request(str(tmp_path / "e.json")).open()[0]
    assert again.data.same_as(ui.run.data) and again.learner.save() == ui.run.learner.save()
    assert again.seek(43) and ui.run.seek(43) and again.learner.save() == ui.run.learner.save()
    ui.press("ctrl+z")
    assert len(ui.run.data) == 10_000


def test_a_neurons_sum_is_its_picture_times_its_weights():
    ui = reader()
    draw(ui, "3")
    cell = ui.node("network.diagram").arrangement.cells[0][5]
    ui.click((cell.cx, cell.cy))
    W, b, _ = ui.run.net.layers[0]
    products = ui.selection.pad.stages[0][0] @ W[5]
    written = re.search(r"Σ (\S+) (\S) bias (\S+) = (\S+)", ui.text.replace("−", "-"))
    assert ui.selection.part == Part("neuron", 2, 5)
    assert float(written[1]) == pytest.approx(products, abs=0.011)
    assert float(written[1]) + float(written[2] + written[3]) == pytest.approx(float(written[4]))
    assert float(written[4]) == pytest.approx(products + b[5], abs=0.006)


def test_switching_neurons_off_names_the_digit_that_suffers_most():
    ui = reader()
    held, before = ui.run.data.held, np.array(ui.run.measures.held.confusion)
    for neuron in np.argsort(-ui.run.net.layers[1].W[7])[:3].tolist():
        ui.selection.select(Part("neuron", 2, neuron))
        ui.send(pygame.Event(pygame.WINDOWSIZECHANGED))
        ui.click("inspector.switch")
    was, now = (
        np.diag(each) / np.bincount(ui.run.data.y[held])
        for each in (before, np.array(ui.run.measures.held.confusion))
    )
    worst = int(np.argmax(was - now))
    assert f"all on → 3 off {worst} {percent(was[worst])} → {percent(now[worst])}" in ui.text


def test_with_no_hidden_layer_each_class_has_a_template():
    ui = reader("h=")
    data, W = ui.run.data, ui.run.net.layers[0].W
    means = np.array([data.values[data.y == digit].mean(axis=0) for digit in range(10)])
    assert (((means - means.mean(axis=0)) @ W.T).argmax(axis=0) == range(10)).all()
    draw(ui, "0")
    assert len(ui.node("network.diagram").arrangement.cells[0]) == 10 and "template" in ui.text


def test_why_colours_the_ink_for_and_against():
    ui = reader()
    draw(ui, "3")

    def blueness():
        pixels = ui.pixels("pad").astype(int)
        return (pixels[..., 2] - pixels[..., 0] - 12).sum()

    ui.click("pad.why")
    assert "Blue argues for 3" in ui.text and blueness() > 0
    ui.click("pad.bar.5")
    assert "Blue argues for 4" in ui.text and blueness() < 0


def test_small_nudges_make_it_sure_and_wrong():
    ui = reader()
    draw(ui, "3")
    before = ui.selection.pad.stages[0].copy()
    ui.choose("pad.fool", "9")
    ui.wait(5, step=0.5)
    after = ui.selection.pad.stages[0]
    assert said(ui) == "8" and ui.selection.pad.stages.outputs[0, 8] >= 0.99 and "Fooled" in ui.text
    assert abs(after - before).max() <= MOST_NUDGED + 1e-6
    assert np.corrcoef(before[0], after[0])[0, 1] > 0.9
    ui.click("pad.restore")
    assert said(ui) == "3"


def test_a_cell_of_mistakes_puts_each_of_its_pictures_on_the_pad():
    ui = reader()
    table, data, seen = ui.node("mistakes.table"), ui.run.data, []
    wrong = table.counts * (1 - np.eye(10, dtype=int))
    truth, answer = np.unravel_index(wrong.argmax(), wrong.shape)
    assert f"{wrong.sum()} of 2,000 held out" in ui.text
    for _ in range(wrong.max()):
        ui.click((table.cell(truth, answer).cx, table.cell(truth, answer).cy))
        seen.append(ui.selection.pad.row)
        assert said(ui) == str(answer)
    assert len(set(seen)) == wrong.max() and data.held[seen].all() and (data.y[seen] == truth).all()


def test_the_classes_draw_apart_and_a_dot_shows_its_picture():
    ui = reader()
    rows, places = ui.node("filmstrip.dots")._dots
    y = ui.run.data.y[rows]
    means = np.array([places[:, y == digit].mean(axis=1) for digit in range(10)])
    assert (np.diff(means.std(axis=0).sum(axis=1)) > 0).all()
    before = ui.pixels().copy()
    ui.point(places[1, 7])
    assert (ui.pixels() != before).any(axis=2).sum() > 3000
    ui.click(places[1, 7])
    assert ui.selection.pad.row == rows[7]


def test_a_single_pass_leaves_out_only_blank_pixels():
    ui = reader()
    ui.press("2")
    single = ui.modes.single_pass.player.current
    first, picture = single.layers[0], ui.run.data.values[single.row]
    assert first.inputs == pytest.approx(picture[picture > 0] / 255)
    assert first.weights @ [*first.inputs, 1] == pytest.approx(first.z, abs=1e-4)
    assert f"The {(picture == 0).sum()} blank ones" in ui.text


def test_every_runner_reads_the_pad_and_the_log_book_keeps_the_run(home):
    ui = reader()
    draw(ui, "7")
    ui.press("c", "4", "right")
    pad = ui.selection.pad
    for runner in ui.modes.race.race.runners:
        chances = Stages(pad.pixels[None], ui.run.data.task).send(runner.run.net).outputs[0]
        assert f"{chances.argmax()} {percent(chances.max())} sure" in ui.text
    book = LogBook(home / "log book")
    assert book.run(book.entries()[0][0]).learner.save() == ui.run.learner.save()


def test_three_drawings_of_each_are_learned_in_a_second_and_saved(tmp_path):
    ui, random = Driver.of("seed=1", (1280, 720)), np.random.RandomState(0)
    ui.click("data.pictures")
    ui.click("draw")
    ui.type("sun, Sun")
    ui.press("return")
    assert "Two names are the same." in ui.text
    ui.press("ctrl+a")
    ui.type("sun, cloud; lightning,")
    ui.press("return")
    for number, strokes in [*enumerate(DOODLES.values(), 1)] * 3:
        ui.draw(drawn(strokes, random))
        ui.click(f"pad.add.{number}")
    ui.wait(1)
    for name, strokes in DOODLES.items():
        ui.press("delete")
        ui.draw(drawn(strokes, random))
        assert said(ui) == name
    ui.press("space", "k")
    ui.click("pad.remove")
    ui.press("ctrl+s")
    ui.save_as(tmp_path / "e.json")
    again = Request(str(tmp_path / "e.json")).open()[0]
    assert len(again.data) == 8 and again.data.same_as(ui.run.data)


def test_drawings_outlast_a_rewind_a_reset_and_a_new_class():
    ui, random = Driver.of("seed=1"), np.random.RandomState(0)
    ui.click("data.pictures")
    ui.click("draw")
    ui.press("return")
    for number, strokes in enumerate(DOODLES.values(), 1):
        ui.draw(drawn(strokes, random))
        ui.click(f"pad.add.{number}")
        ui.wait(0.3)
    ui.workspace.seek(1)
    assert len(ui.run.data) == 2
    ui.press("r")
    assert ui.run.data.y.tolist() == [0, 1, 2]
    ui.press("ctrl+z")
    ui.draw(drawn(DOODLES["sun"], random))
    ui.click("pad.add.1")
    assert ui.run.data.y.tolist() == [0, 1, 2, 0]
    ui.click("draw")
    ui.type("moon, lightning, sun")
    assert "keeps 3 of your 4 drawings" in ui.text
    ui.press("return")
    assert ui.run.data.y.tolist() == [2, 1, 2]
    ui.click("sample.2")
    ui.click("pad.remove")
    assert ui.run.data.y.tolist() == [2, 2]


def test_a_dropped_folder_trains_and_a_dropped_picture_is_read(ui, tmp_path):
    folder = folder_of_doodles(tmp_path / "sky", 6)
    on_paper(drawn(DOODLES["cloud"], np.random.RandomState(9))).save(tmp_path / "new.jpg")
    ui.drop(tmp_path / "new.jpg")
    assert "choose Pictures under Data first" in ui.text
    (folder / "sun" / "torn.png").write_bytes((folder / "sun" / "0.png").read_bytes()[:90])
    ui.drop(folder)
    assert "sun/torn.png" in ui.text and len(ui.run.data) == 18
    ui.wait(1.5)
    ui.drop(tmp_path / "new.jpg")
    assert said(ui) == "cloud"


def test_each_kind_of_data_has_its_own_speed(ui):
    ui.click("data.pictures")
    assert ui.run.data.task.classes == DIGITS and "4 epochs/s" in ui.text
    ui.press("ctrl+z")
    assert "60 epochs/s" in ui.text
