import itertools

import numpy as np
import pytest

from game.data.features import FEATURES
from game.data.map import EDGE, map_grid
from game.engine.canvas import Canvas, Frame
from game.engine.geometry import Rect
from game.engine.renderer import Renderer
from game.engine.theme import DARK, THEMES
from game.experiment.edits import SwitchColumn, SwitchNeuron
from game.experiment.measures import chance_of
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.slicing import slice_of
from game.experiment.stages import Part, Stages, log_odds_on_map
from game.files.datasets import Choice
from game.files.request import Request
from game.net.activations import ACTIVATIONS
from game.views.boundary import boundary_segments
from game.views.palette import palette_for
from game.views.score_field import ScoreField, suits_the_shader
from game.views.shading import field_of
from tests.driver import Driver, gpu
from tests.screens import driver_for
from tests.tables import TABLES, written

SIDE = 41


def shader_values(run, view, part=None):
    """[place, channel]"""
    canvas = Canvas(Frame(Renderer(gpu()), DARK, 1, 0, 0, still=True), Rect(0, 0, SIDE, SIDE))
    field = ScoreField()
    assert suits_the_shader(run.net, view)
    field.load(canvas, run.version, run.net, view, part)
    texture = field.texture(canvas, SIDE)
    gpu().catch_up()
    return np.frombuffer(texture.read(), np.float32).reshape(SIDE**2, -1)


@pytest.mark.parametrize("output", ["softmax", "sigmoid"])
@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("hidden", [(), (3, 4), (7, 5), (16, 9, 1, 13, 16, 2)])
def test_the_shader_agrees_with_the_trainer(hidden, activation, output):
    for features in [("x2", "x1"), tuple(FEATURES), *((key,) for key in FEATURES)]:
        net = {"h": hidden, "act": activation, "out": output, "in": features, "opt": "adam"}
        run = Run(Settings.of(net))
        run.train(3)
        if hidden:
            run.edit(SwitchNeuron(0, 1, on=False))
        expected = chance_of(log_odds_on_map(run.net, map_grid(SIDE), features))
        shaded = chance_of(shader_values(run, slice_of(run))[:, 0])
        assert shaded == pytest.approx(expected, abs=1e-3)


def any_run(source, setup, folder):
    if source not in TABLES:
        return Request(f"{source}&{setup}").open()[0]
    path, target = written(source, folder)
    return Request(setup, path, choice=Choice(target=target)).open()[0]


@pytest.mark.parametrize(
    "setup", ["h=", "h=5&act=tanh", "h=16.9&act=relu", "h=3&scale=0&lr=0.0001"]
)
@pytest.mark.parametrize(
    "source,columns",
    [
        ("w=cyclone&task=grades", (0, 1)),
        ("w=cell&task=number", (0, 1)),
        ("w=penguins", (3, 1)),
        ("voyage", (2, 3)),
        ("houses", (2, 0)),
        ("hills", (0, 1)),
        ("sensors", (71, 4)),
    ],
)
def test_the_shader_agrees_on_every_task_and_slice(source, columns, setup, tmp_path):
    run = any_run(source, f"{setup}&seed=1", tmp_path)
    run.train(5)
    for row, off in ((0, None), (7, columns[0]), (11, len(run.data.schema.columns) - 1)):
        if off is not None:
            run.edit(SwitchColumn(off, on=False))
        view = slice_of(run, columns, run.data.values[row].tolist())
        # Whole rows in the user's units, through the trainer as any data would go.
        rows = np.tile(run.data.values[row], (SIDE**2, 1))
        for (column, axis), places in zip(view.columns.items(), map_grid(SIDE).T, strict=True):
            rows[:, column] = axis.value_at(places)
        scores = Stages(run.data.schema.encoded(rows), run.data.task).send(run.net).scores
        shaded = shader_values(run, view)
        expected = field_of(run.data.task, scores)
        used = abs(expected) < 1e9  # a channel for a bit that no class has is only far below 0
        assert shaded[used] == pytest.approx(expected[used], abs=1e-3, rel=1e-4)
        if len(run.data.task.classes) > 2:
            clear = abs(expected).min(axis=1) > 1e-2
            assert ((shaded > 0) @ (1, 2, 4, 8) == scores.argmax(axis=1))[clear].all()


@pytest.mark.parametrize("stage", range(6))
def test_a_neurons_map_is_its_value(stage):
    run = Run(Settings(hidden=(9, 3), activation="tanh", features=("sinx2", "x1sq")))
    view = slice_of(run)
    expected = view.stages(SIDE).send(run.net)[stage][:, 1]
    shaded = shader_values(run, view, Part("neuron", stage, 1))[:, 0]
    assert shaded == pytest.approx(expected, abs=1e-3)


def test_pixels_on_screen_show_the_trainers_probabilities():
    ui = Driver.of("w=front&n=10&h=9&act=tanh&seed=3")
    ui.settle()
    pixels = ui.pixels("map.sky") / 255
    rows, columns = np.random.RandomState(0).randint(60, len(pixels) - 60, (2, 400))
    points = (
        np.column_stack([columns + 0.5, len(pixels) - rows - 0.5]) / len(pixels) * 2 - 1
    ) * EDGE
    lean = 2 * chance_of(log_odds_on_map(ui.run.net, points, ("x1", "x2")))[:, None] - 1
    full = np.where(lean > 0, DARK.deep_orange[:3], DARK.deep_blue[:3])
    depth = (np.minimum(abs(lean) * 5 // 1, 4) + 0.6) / 4.6  # five bands, of ten points each
    expected = DARK.unsure[:3] + (full - DARK.unsure[:3]) * depth * (1.4 - 0.4 * depth)
    # The rest are under a line or a report.
    assert np.mean(abs(pixels[rows, columns] - expected).max(axis=1) < 1.5 / 255) > 0.93


@pytest.mark.parametrize("source", ["penguins", "voyage", "sensors"])
def test_each_place_on_screen_has_the_colour_of_the_class_that_wins_there(source):
    ui = driver_for(source, (1600, 900))
    ui.run.train(60)
    ui.app.redraw()
    ui.settle()
    pixels, view = ui.pixels("map.sky") / 255, ui.selection.slice
    rows, columns = np.random.RandomState(0).randint(30, len(pixels) - 30, (2, 400))
    points = (np.column_stack([columns, len(pixels) - rows]) / len(pixels) * 2 - 1) * EDGE
    winners = Stages(view.inputs_at(points), view.schema.task).send(ui.run.net).scores.argmax(1)
    tints = np.array(palette_for(DARK, view.schema).deeps)[:, :3] - DARK.unsure[:3]
    tints /= np.linalg.norm(tints, axis=1, keepdims=True)
    seen = ((pixels[rows, columns] - DARK.unsure[:3]) @ tints.T).argmax(axis=1)
    assert len(set(winners)) > 1 and np.mean(seen == winners) > 0.85  # the rest are under a mark


def test_an_oscillating_run_does_not_flash_the_map():
    ui = Driver.of("w=scattered&h=8&act=tanh&lr=10&b=1000&seed=1")
    ui.wait(2)
    ui.press("space")
    shades = []
    for _ in range(120):
        ui.app.frame(1 / 60, [])
        shades.append(ui.pixels("map.sky")[::9, ::9, 0].astype(int))
    jumps = [step for step in np.diff(shades, axis=0) if abs(step).mean() > 25]
    reversals = sum(np.vdot(a, b) < 0 for a, b in itertools.pairwise(jumps))
    assert 2 <= reversals <= 12  # three flashes a second for two seconds, each there and back


def test_boundary_segments_lie_on_the_level():
    segments = boundary_segments(np.hypot(*map_grid(60).T).reshape(60, 60), 3)
    assert np.hypot(*segments.reshape(-1, 2).T) == pytest.approx(3, abs=0.01)
    assert np.hypot(*np.diff(segments, axis=1)[:, 0].T).sum() == pytest.approx(6 * np.pi, 0.01)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_has_enough_contrast(theme):
    def luminance(color):
        c = np.array(color[:3])
        return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4) @ (
            0.2126,
            0.7152,
            0.0722,
        )

    inks = [
        getattr(theme, name)
        for name in ("text", "muted", "blue", "orange", "gold", "violet", "teal")
    ]
    pairs = [
        (ink, paper)
        for ink in (*inks, *theme.series)
        for paper in (theme.panel, theme.raised, theme.control)
    ]
    pairs += [
        (theme.text, theme.deep_blue),
        (theme.text, theme.deep_orange),
        (theme.on_primary, theme.primary),
    ]
    for pair in pairs:
        low, high = sorted(map(luminance, pair))
        assert (high + 0.05) / (low + 0.05) >= 4.5, pair
