"""The debrief's sky: the true weather as radar bands, under the net's forecast."""

import math
from typing import NamedTuple

import moderngl
import numpy as np

from game.data.map import EDGE
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.gpu import Gpu, Sheet, Uniforms
from game.engine.theme import MAP_RADIUS, RADAR, RADAR_BANDS, Theme
from game.experiment.measures import log_odds_at
from game.flight.mission_sky import MissionSky
from game.views.graticule import draw_grid

# The severity at which each band begins. Rough air begins at 0; grades 5 and 6 at the thirds.
BAND_FLOORS = (-0.3, -0.14, 0.0, 1 / 3, 2 / 3, 0.9)
BAND_UNIFORMS = {"floors": list(BAND_FLOORS), "band_colors": list(RADAR_BANDS)}
FORECAST_WIDTH = 2.4
_SPACING = 14  # of stripes and dots
_BEAM_REACH = 4  # either side of the sweep's edge
_SAMPLES = 384


class Forecast(NamedTuple):
    scores: moderngl.Texture
    threshold: float
    version: object  # changes when the scores do


class Radar:
    """The radar draws a mission's true weather, and marks where a forecast was wrong."""

    def __init__(self, samples: int = _SAMPLES) -> None:
        self._line = np.linspace(-EDGE, EDGE, samples)
        self._truth, self._picture = Sheet(1, "f4"), Sheet()
        self._columns_done, self._swept = 0, 0.0

    def _sample(self, gpu: Gpu, sky: MissionSky, sweep: float) -> None:
        """Samples only as far as the sweep has come: the whole map would stall the landing."""
        count = len(self._line)
        if self._truth.holds != sky:
            self._truth.upload(gpu, np.full((count, count), -1), sky)
            gpu.catch_up()
            self._columns_done = 0
        needed = min(count, math.ceil(sweep * count) + 2)
        for column in range(self._columns_done, needed):
            east = np.full(count, self._line[column])
            values = sky.severity(np.column_stack([east, self._line]))
            self._truth.texture.write(values.astype("f4"), viewport=(column, 0, 1, count))
            self._columns_done += 1

    def draw(
        self,
        canvas: Canvas,
        rect: Rect,
        sky: MissionSky,
        forecast: Forecast | None = None,
        sweep: float = 1.0,
    ) -> None:
        """The picture is kept, and only the strip that the sweep has just crossed is shaded."""
        self._sample(canvas.gpu, sky, sweep)
        size, key = canvas.pixels(rect), (sky, forecast, rect, canvas.theme)
        target = self._picture.target(canvas.gpu, size)
        stale = self._picture.holds != key
        if stale or sweep != self._swept:
            low, high = (0, 1) if stale else sorted((self._swept, sweep))
            strip = rect.trim(left=low * rect.w, right=(1 - high) * rect.w).inset(-_BEAM_REACH)
            inner = Canvas(canvas.frame, rect)
            with inner.clipped(strip):
                inner.picture("debrief", rect, self._uniforms(canvas.theme, forecast, sweep))
                draw_grid(inner, rect)
            inner.render(target, size, None)
            self._picture.texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
            self._picture.holds, self._swept = key, sweep
        canvas.image(self._picture.texture, rect, MAP_RADIUS)
        if sweep < 1:
            canvas.again()

    def _uniforms(self, theme: Theme, forecast: Forecast | None, sweep: float) -> Uniforms:
        """With no forecast the truth stands in for it, so that nothing is marked as a mistake."""
        truth = self._truth.texture
        scores = forecast.scores if forecast else truth
        return {
            "truth": truth,
            "samples": truth.size,
            "forecast": scores,
            "forecast_samples": scores.size,
            "level": log_odds_at(forecast.threshold) if forecast else 0,
            "sweep": sweep,
            "spacing": _SPACING,
            **BAND_UNIFORMS,
            "ground_color": theme.radar_ground,
            "stripe_color": theme.radar_stripes,
            "ink_color": RADAR.dot_edge,
            "line_color": RADAR.text if forecast else RADAR.dot_edge,
            "line_width": FORECAST_WIDTH if forecast else 0,
        }
