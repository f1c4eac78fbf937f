"""The debrief's map, as real pixels."""

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from game.data.map import EDGE
from game.engine.theme import RADAR_BANDS, THEMES
from game.experiment.stages import log_odds_on_map
from game.flight.missions import missions
from game.modes.fly.forecast_chart import SYMBOL_PLACES
from tests.flight.strategies import land


def fly(ui, mission, **preferences):
    ui.app.preferences.change(**preferences)
    ui.press("5")
    ui.modes.fly.start(mission, 1)
    land(ui.modes.fly.game)
    ui.app.redraw()
    ui.send()


def skin_or_pink(pixels):
    """Patches of 2×2 pixels. A single one is only the smoothing of an edge."""
    hue, saturation, value = np.moveaxis(
        np.array(Image.fromarray(pixels).convert("HSV")) / 255, 2, 0
    )
    warm = (hue < 42 / 360) | (hue > 300 / 360)
    pale = warm & (saturation > 0.1) & (saturation < 0.65) & (value > 0.45)
    return (pale[1:, 1:] & pale[1:, :-1] & pale[:-1, 1:] & pale[:-1, :-1]).sum()


def matching(pixels, *colors):
    codes = np.array(colors)[:, :3] * 255
    return (abs(pixels[:, :, None] - codes).max(axis=3) < 2).any(axis=2)


def places_of(mask):
    rows, columns = np.nonzero(mask)
    return EDGE * (2 * (np.column_stack([columns, rows]) + 0.5) / len(mask) - 1) * (1, -1)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("name", ["front", "noise"])
def test_nothing_is_pink_or_skin_toned_during_the_sweep_or_after(ui, name, theme):
    fly(ui, missions()[name], theme=theme)
    for _ in range(6):
        assert skin_or_pink(ui.pixels("fly.sky")) < 20
        ui.wait(0.4)
    assert all(matching(ui.pixels("fly.sky"), band).any() for band in RADAR_BANDS)


@pytest.mark.parametrize("theme", THEMES)
def test_a_forecast_is_a_chart_of_symbols_with_no_skin_tones(ui, theme):
    ui.app.preferences.change(theme=theme, reduced_motion=True)
    ui.press("5")
    ui.modes.fly.start(missions()["noise"], 1)
    ui.press("space")
    ui.modes.fly.game.tick(3)
    ui.wait(1.5)
    pixels = ui.pixels("fly.sky")
    assert skin_or_pink(pixels) < 0.01 * len(pixels) ** 2
    warning, run = matching(pixels, THEMES[theme].warning), ui.modes.fly.game.run
    rough = log_odds_on_map(run.net, SYMBOL_PLACES, run.settings.features) >= 0
    nearest = np.linalg.norm(places_of(warning)[:, None] - SYMBOL_PLACES, axis=2).argmin(axis=1)
    assert rough[nearest].all() and len(set(nearest)) > 0.9 * rough.sum() > 10
    assert warning.mean() < 0.15 * rough.mean()  # thin marks, and no filled shape


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_bands_are_the_true_field_of_the_latest_flight(ui, reduced_motion):
    for mission in (missions()["cell"], missions()["cyclone"]):
        fly(ui, mission, theme="dark", reduced_motion=reduced_motion)
        ui.wait(0.1 if reduced_motion else 2.5)
    pixels = ui.pixels("fly.sky")
    calm = places_of(matching(pixels, *RADAR_BANDS[:2]))
    rough = places_of(matching(pixels, *RADAR_BANDS[2:]))
    assert (ui.modes.fly.game.sky.severity(calm) > 0).mean() < 0.001
    assert (ui.modes.fly.game.sky.severity(rough) <= 0).mean() < 0.001
    everywhere = places_of(np.ones(pixels.shape[:2]))[::37]
    assert (
        len(rough) > 0.7 * 37 * (ui.modes.fly.game.sky.severity(everywhere) > 0).sum()
    )  # the rest is under marks
    ui.settle()


def test_dots_mark_misses_and_stripes_mark_false_alarms(ui):
    mission, theme, tile = missions()["brain"], THEMES["light"], 20
    fly(ui, mission, theme="light", reduced_motion=True)
    pixels, run = ui.pixels("fly.sky"), ui.modes.fly.game.debrief.at_take_off
    places = places_of(np.ones(pixels.shape[:2]))

    def tiles(mask):
        return sliding_window_view(mask.reshape(len(pixels), -1), (tile, tile))[::tile, ::tile]

    def share_marked(area, marks):
        return tiles(marks).any(axis=(2, 3))[tiles(area).all(axis=(2, 3))].mean()

    rough = np.concatenate(
        [ui.modes.fly.game.sky.severity(part) > 0 for part in np.array_split(places, 100)]
    )
    warned = log_odds_on_map(run.net, places, run.settings.features) > 0
    dark, striped = pixels.max(axis=2) < 40, matching(pixels, theme.radar_stripes)
    assert share_marked(rough & ~warned, dark) == 1 and share_marked(rough & warned, dark) < 0.3
    assert share_marked(~rough & warned, striped) > 0.95
    assert share_marked(~rough & ~warned, striped) < 0.05
    assert all(words in ui.text for words in ("missed", "false alarm", "your forecast", "violent"))


def test_the_legend_names_only_what_is_drawn(ui):
    fly(ui, replace(missions()["severe"], reports=2), reduced_motion=True)
    assert not ui.modes.fly.game.debrief.warned.any() and "missed" in ui.text
    assert "your forecast" not in ui.text and "false alarm" not in ui.text
