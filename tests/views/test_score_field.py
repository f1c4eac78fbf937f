import itertools

import numpy as np
import pytest

from game.data.features import FEATURES
from game.data.map import EDGE, map_grid
from game.engine.canvas import Canvas, Frame
from game.engine.geometry import Rect
from game.engine.renderer import Renderer
from game.engine.theme import DARK, THEMES
from game.experiment.edits import SwitchNeuron
from game.experiment.measures import chance_of
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.stages import Part, Stages
from game.net.activations import ACTIVATIONS
from game.views.boundary import boundary_segments
from game.views.score_field import ScoreField
from tests.driver import Driver, gpu

SIDE = 41


def shader_values(run, part=None):
    canvas = Canvas(Frame(Renderer(gpu()), DARK, 1, 0, 0, still=True), Rect(0, 0, SIDE, SIDE))
    field = ScoreField()
    field.load(gpu(), run.version, run.net, run.settings.features, part)
    return np.frombuffer(field.texture(canvas, SIDE).read(), np.float32)


@pytest.mark.parametrize("output", ["softmax", "sigmoid"])
@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("hidden", [(), (3, 4), (7, 5), (16, 9, 1, 13, 16, 2)])
def test_the_shader_agrees_with_the_trainer(hidden, activation, output):
    for features in [("x2", "x1"), tuple(FEATURES), *((key,) for key in FEATURES)]:
        run = Run(
            Settings(
                hidden=hidden,
                activation=activation,
                output=output,
                features=features,
                optimizer="adam",
            )
        )
        run.train(3)
        if hidden:
            run.edit(SwitchNeuron(0, 1, on=False))
        expected = chance_of(Stages.through(run.net, map_grid(SIDE), features).log_odds)
        assert chance_of(shader_values(run)) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("stage", range(6))
def test_a_neurons_map_is_its_value(stage):
    run = Run(Settings(hidden=(9, 3), activation="tanh", features=("sinx2", "x1sq")))
    expected = Stages.through(run.net, map_grid(SIDE), run.settings.features)[stage][:, 1]
    assert shader_values(run, Part("neuron", stage, 1)) == pytest.approx(expected, abs=1e-3)


def test_pixels_on_screen_show_the_trainers_probabilities():
    ui = Driver.of("w=front&n=10&h=9&act=tanh&seed=3")
    ui.settle()
    pixels = ui.pixels("map.sky") / 255
    rows, columns = np.random.RandomState(0).randint(60, len(pixels) - 60, (2, 400))
    points = (
        np.column_stack([columns + 0.5, len(pixels) - rows - 0.5]) / len(pixels) * 2 - 1
    ) * EDGE
    lean = 2 * chance_of(Stages.through(ui.run.net, points, ("x1", "x2")).log_odds)[:, None] - 1
    full = np.where(lean > 0, DARK.deep_orange[:3], DARK.deep_blue[:3])
    expected = DARK.unsure[:3] + (full - DARK.unsure[:3]) * abs(lean) * (1.6 - 0.6 * abs(lean))
    # The rest are under a line or a report.
    assert np.mean(abs(pixels[rows, columns] - expected).max(axis=1) < 1.5 / 255) > 0.93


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
