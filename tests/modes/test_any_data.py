"""Many classes, numbers and many columns, through the window."""

import re

import numpy as np
import pytest

from game.app.guide import cards
from game.engine.fonts import abridged_apart, text_width
from game.engine.theme import BODY
from game.experiment.stages import Stages
from game.files.datasets import Choice
from game.files.experiment_file import write_experiment
from game.files.request import Request
from game.views.curve import shares_of
from game.widgets.figures import percent, quantity
from tests.driver import Driver
from tests.screens import WEATHER_WORDS, driver_for

SIZE = (1920, 1080)


def trained(source, epochs=40):
    ui = driver_for(source, SIZE)
    ui.workspace.train(epochs)
    ui.app.redraw()
    ui.wait(0.6)  # the costlier figures are worked out a few times a second
    return ui


def at_row(ui, row):
    return ui.on_map(*ui.selection.slice.place_of(ui.run.data, row))


def loneliest_row(ui):
    places = ui.selection.slice.places_of(ui.run.data)
    return int(np.sort(np.linalg.norm(places[:, None] - places, axis=2))[:, 1].argmax())


def asked(ui, values):
    return Stages(ui.run.data.schema.encoded(values), ui.run.data.task).send(ui.run.net).outputs[0]


def test_names_of_unequal_length_are_abridged_apart():
    names = ("length of the bill in mm", "length of the left flipper in mm")
    assert len(set(abridged_apart(names, BODY, 90))) == 2


def test_a_name_keeps_every_word_that_tells_it_from_another():
    names = ("build wind float", "build wind non-float", "vehic wind float")
    for short, shape in zip(
        abridged_apart(names, BODY, 70), ("bu.*fl", "bu.*no", "ve"), strict=True
    ):
        assert re.match(shape, short)


def test_training_and_held_out_figures_stand_apart():
    ui = trained("voyage")
    data, right = ui.run.data, ui.run.measures.answers == ui.run.data.y
    shares = [percent(right[rows].mean()) for rows in (~data.held, data.held)]
    assert "Training Held out Loss" in ui.text and f"Correct {shares[0]} {shares[1]}" in ui.text
    assert f"{(~right[data.held]).sum()} of {data.held.sum()} wrong" in ui.text
    ui.click("mistakes.training")
    assert f"{(~right[~data.held]).sum()} of {(~data.held).sum()} wrong" in ui.text


def test_precision_recall_and_the_roc_area_are_of_the_held_out_rows():
    ui = trained("voyage")
    held = ui.run.data.held
    truth, said = ui.run.data.caught[held], ui.run.measures.answers[held] == 0
    scores = ui.run.measures.log_odds[held]
    area = np.mean(scores[truth][:, None] > scores[~truth])
    recall, precision = percent(said[truth].mean()), percent(truth[said].mean())
    assert f"recall precision {recall} {precision}" in ui.text
    assert f"area {area:.2f}" in ui.text


def test_the_readouts_lead_to_the_mistakes_and_a_cell_lights_its_rows():
    ui = Driver.of("val=0.25&seed=1")
    ui.click("readouts")
    data, table = ui.run.data, ui.node("mistakes.table")
    truth, answer = np.unravel_index(table.counts.argmax(), (2, 2))
    before, cell = ui.pixels("map.sky").copy(), table.cell(truth, answer)
    ui.click((cell.cx, cell.cy))
    lit = ui.selection.lit_rows()
    assert lit.sum() == table.counts.max() and data.held[lit].all() and (data.y[lit] == truth).all()
    assert "chosen" in ui.text and ui.pixels("map.sky").mean() < before.mean()
    ui.click((cell.cx, cell.cy))
    assert ui.selection.lit_rows() is None


def test_one_click_goes_to_the_best_held_out_epoch():
    ui = Driver.of("w=cell&n=40&noise=0.25&val=0.5&h=16.16&opt=adam&lr=0.01&seed=1")
    ui.workspace.train(400)
    ui.send()
    epochs, losses = ui.run.history.curve(400)
    ui.click("best")
    assert 0 < ui.run.epoch == epochs[losses[:, 1].argmin()] < ui.run.end == 400


def test_the_axes_can_be_chosen_and_the_sliders_follow_a_clicked_row():
    ui = trained("penguins")
    ui.choose("axis.across", "4")
    ui.choose("axis.up", "2")
    assert [*ui.selection.slice.columns] == [3, 1] and "Slice" in ui.text
    row = loneliest_row(ui)
    ui.click(at_row(ui, row))
    assert ui.selection.values == tuple(ui.run.data.values[row])
    before = ui.pixels("map.sky").copy()
    ui.click("column.1.slider", 0.98)
    assert ui.selection.values[0] > 55 and (ui.pixels("map.sky") != before).mean() > 0.1


def test_a_column_that_is_switched_off_stays_off_in_a_saved_run(tmp_path):
    ui = trained("voyage")
    assert re.search(r"Sex ↑ up the map [1-9]\d %", ui.text)
    ui.click("column.2.on")
    ui.wait(1)
    row = ui.run.data.values[0].copy()
    assert "Sex switched off 0 %" in ui.text
    assert asked(ui, [*row[:1], 0, *row[2:]]) == pytest.approx(asked(ui, [*row[:1], 1, *row[2:]]))
    ui.press("right", "ctrl+s")
    ui.save_as(tmp_path / "e.json")
    ui.drop(tmp_path / "e.json")
    assert ui.run.data.schema.columns[1].off and ui.run.epoch == 41
    ui.press("left", "left")
    assert not ui.run.data.schema.columns[1].off


@pytest.mark.parametrize(
    "edit",
    [
        '{"do":"column","column":5,"on":false}',
        '{"do":"column","column":-1,"on":false}',
        '{"do":"move","row_id":0,"values":[1,0,30,9,0],"target":7}',
    ],
)
def test_a_saved_edit_that_does_not_fit_the_table_is_refused(edit, tmp_path):
    ui, path = trained("voyage", 1), tmp_path / "e.json"
    ui.click("column.2.on")
    ui.press("ctrl+s")
    ui.save_as(path)
    path.write_text(path.read_text().replace('{"do":"column","column":1,"on":false}', edit))
    before = ui.run
    ui.drop(path)
    assert ui.run is before and "e.json" in ui.text and ui.app.input.overlays


def test_each_class_has_a_brush():
    ui = Driver.of("w=cyclone&task=grades&seed=1")
    for grade in (1, 6):
        ui.choose("tool.add", str(grade))
        ui.click(ui.on_map(grade - 3, 4.8))
        assert ui.run.data.y[-1] == grade - 1
    ui = trained("penguins", 1)
    ui.click("tool.Gentoo")
    ui.click(ui.on_map(0, 0))
    assert ui.run.data.y[-1] == 2 and ui.run.data.values[-1, 1] == ui.selection.values[1]


def test_points_on_a_curve_can_be_added_and_dragged():
    ui = Driver.of("w=line&seed=1")
    view = ui.selection.slice
    ui.click("tool.add")
    ui.click(ui.on_map(-4, 4.5))
    ui.click("tool.select")
    ui.drag(ui.on_map(-4, 4.5), ui.on_map(0, 0), ui.on_map(4, -4.5))
    assert len(ui.run.data) == 41
    assert ui.run.data.values[-1, 0] == pytest.approx(view.across.value_at(4), abs=0.02)
    assert ui.run.data.targets[-1] == pytest.approx(view.up.value_at(-4.5), abs=0.02)


def test_a_line_is_written_in_the_users_units_and_is_the_least_squares_line():
    ui = Driver.on_table("houses", "h=&l2=0&opt=sgd&b=1000&lr=0.1&val=0&seed=1")
    ui.workspace.train(600)
    ui.selection.select(
        ui.modes.train.panels["network"].diagram.wiring.pick(
            tuple(ui.node("network.diagram").wiring.centres[1][0])
        )
    )
    ui.send()
    data = ui.run.data
    *weights, _ = np.linalg.lstsq(np.column_stack([data.values, np.ones(len(data))]), data.targets)[
        0
    ]
    for weight, name in zip(weights, data.schema.names, strict=True):
        assert f"{quantity(abs(weight))} × {name}" in ui.text


def test_with_no_hidden_layer_the_terrain_is_the_true_bowl():
    ui = trained("line", 200)
    ui.wait(1)
    survey, data = ui.modes.train.relief.survey, ui.run.data
    assert "weight" in ui.text and "this is all of it" in ui.text
    corner, along, up = (
        survey.net_at(np.array(at)).parameters() for at in ((0, 0), (1, 0), (0, 1))
    )
    assert ((along != corner).tolist(), (up != corner).tolist()) == ([True, False], [False, True])
    best = np.polyfit(data.points[~data.held, 0], data.y[~data.held], 1)
    lowest = survey.net_at(ui.modes.train.relief.lowest).parameters()
    assert (abs(lowest - best) < abs(along + up - 2 * corner) / 20).all()


def test_the_neurons_shares_add_up_to_the_wave():
    ui = trained("wave", 100)
    ui.press("n")
    stages = ui.selection.slice.stages(50).send(ui.run.net)
    total = shares_of(ui.run.net, stages).sum(axis=1) + ui.run.net.layers[-1].b
    assert total == pytest.approx(stages.scores[:, 0], abs=1e-4)
    key = next(piece for piece in ui.app.written if "add up to the curve" in piece.text)
    assert key.rect.bottom <= ui.node("map.sky").rect.y


def test_inference_is_a_form():
    ui = trained("voyage")
    ui.press("3")
    ui.choose("column.2.kind", "2")
    ui.choose("column.5.kind", "1")
    ui.click("column.3.value")
    ui.press("ctrl+a")
    ui.type("7,5")
    ui.press("return")
    values, age = ui.selection.values, ui.run.data.schema.columns[2]
    assert (values[1], values[2], values[4]) == (1, 7.5, 0)
    assert f"{percent(asked(ui, values)[0])} yes" in ui.text
    assert f"net sees {(7.5 - age.centre) / age.scale:.2f}".replace("-", "−") in ui.text
    ui.press(*["left"] * 5)
    assert ui.selection.values[0] == 1  # the lowest deck, and never one between two


def test_inference_gives_a_number_in_the_users_units():
    ui = trained("houses")
    ui.press("3")
    assert f"price {quantity(ui.run.measures.held.rmse)}" not in ui.text
    assert f"off by {quantity(ui.run.measures.held.rmse)}." in ui.text
    assert ui.text.count(quantity(asked(ui, ui.selection.values)[0])) == 2  # and on the diagram


def test_a_single_pass_shows_the_whole_softmax():
    ui = trained("penguins", 2)
    ui.press("2")
    player = ui.modes.single_pass.player
    player.go_to([step.kind for step in player.steps].index("probabilities"))
    ui.wait(2)
    chances = asked(ui, ui.run.data.values[player.current.row])
    assert all(f"{chance:.4f}" in ui.text for chance in chances)


def test_stacked_rows_show_their_count_and_mix(tmp_path):
    rows = "1,1,0\n" * 4 + "1,1,1\n-2,3,1\n3,-2,0\n"
    (tmp_path / "t.csv").write_text(f"x0,x1,y\n{rows}")
    ui = Driver.of(data=tmp_path / "t.csv")
    ui.press("v")
    ui.settle()
    x, y = np.round(np.array(ui.on_map(1, 1)) * ui.app.scale).astype(int)
    near, theme = ui.pixels()[y - 30 : y + 30, x - 30 : x + 30] / 255, ui.app.theme
    assert "×4" in ui.text
    for color in (theme.blue_dot, theme.orange_dot):
        assert (abs(near - color[:3]).max(axis=2) < 0.02).sum() > 30


@pytest.mark.parametrize(
    "names",
    [
        [f"vibration_sensor_{n}_mean_amplitude" for n in range(1, 101)],
        [f"bearing fault of type {letter}" for letter in "ABC"],
        [f"{a} of the very long middle part {b}" for a in ("top", "end") for b in ("x", "y")],
        ["temperature_at_noon_inside", "temperature_at_noon_outside", "rain"],
    ],
)
@pytest.mark.parametrize("width", [70, 110, 180])
def test_long_names_stay_distinguishable(names, width):
    short = abridged_apart(tuple(names), BODY, width)
    assert len(set(short)) == len(names)
    assert max(text_width(name, BODY) for name in short) <= width + 1


def test_the_guide_speaks_of_weather_only_on_weather():
    for name, card in cards().items():
        if name.partition(".")[0] not in ("story", "fly") and name != "question.real":
            assert not WEATHER_WORDS.search(f"{card['title']} {card['text']}"), name


@pytest.mark.parametrize("source", ["line", "wave", "penguins"])
def test_built_in_data_trains_well_on_its_defaults(source):
    qualities = []
    for seed in range(10):
        run = Request(f"w={source}&seed={seed}").open()[0]
        run.train(600)
        qualities.append(run.measures.held.quality)
    assert np.median(qualities) > 0.9 and min(qualities) > 0.7


def pupils(tmp_path):
    """Under a title, with a gap. Only one mark is not twice the hours."""
    rows = [f"Pupil {n},{n % 9},{n % 4},{n % 5},{2 * (n % 9) + 9 * (n == 17)}" for n in range(40)]
    rows[3] = "Pupil 3,,1,1,4"
    (tmp_path / "marks.csv").write_text("\n".join(["Marks", "name,hours,sleep,age,mark", *rows]))
    ui = Driver.of(
        "h=&val=0&task=number&seed=1", data=tmp_path / "marks.csv", choice=Choice(target="mark")
    )
    ui.workspace.train(300)
    ui.send()
    return ui


def test_the_worst_rows_are_listed_by_their_line_and_name_which_is_never_saved(tmp_path):
    ui = pupils(tmp_path)
    ui.click("mistakes.rows")
    assert ui.node("mistakes.row.1").tooltip() == "Row 20 · Pupil 17"
    ui.click("mistakes.row.1")
    assert ui.run.data.targets[ui.selection.lit_rows()].tolist() == [25]
    assert ui.selection.values == (8, 1, 2)
    assert b"Pupil" not in write_experiment(ui.run)


def test_a_value_outside_the_data_is_called_a_guess(tmp_path):
    ui = pupils(tmp_path)
    ui.press("3")
    assert "guess" not in ui.text
    ui.click("column.1.value")
    ui.type("200 %")
    ui.press("return")
    assert "outside the data" in ui.text and "so this is a guess" in ui.text


def test_values_can_be_typed_for_two_columns_too():
    ui = trained("hills")
    ui.press("3")
    ui.click("column.2.value")
    ui.type("12.5")
    ui.press("return")
    assert ui.selection.values[1] == 12.5 and quantity(asked(ui, ui.selection.values)[0]) in ui.text


def test_other_data_starts_with_the_select_tool():
    ui = Driver.of("w=line&seed=1")
    ui.click("tool.add")
    ui.click("data.table")
    ui.click("map.sky")
    assert len(ui.run.data) == 342


def test_the_bowls_ticks_are_in_the_units_of_the_formula():
    ui = trained("line", 300)
    ui.click("tab.loss2d")
    ui.wait(2)
    plot, data = ui.node("loss2d.view").rect, ui.run.data
    ticks = [
        (piece.rect.cx, float(piece.text.replace("−", "-")))
        for piece in ui.app.written
        if 0 < piece.rect.cy - plot.bottom < 25 and plot.x <= piece.rect.cx <= plot.right
    ]
    dot = plot.x + plot.w * ui.modes.train.relief.trails[0, -1, 0]
    slope = np.polyfit(data.values[~data.held, 0], data.targets[~data.held], 1)[0]
    assert np.polyval(np.polyfit(*zip(*ticks, strict=True), 1), dot) == pytest.approx(
        slope, abs=0.02
    )


def test_classes_of_one_and_zero_say_of_what(tmp_path):
    rows = "".join(f"{n},{n * n % 7},{n % 2}\n" for n in range(20))
    (tmp_path / "t.csv").write_text(f"age,fare,Survived\n{rows}")
    assert "Survived=1" in Driver.of(data=tmp_path / "t.csv").text
