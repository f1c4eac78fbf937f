"""The true weather, as living cloud under the net's boundary."""

import moderngl

from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.experiment.measures import divert_score
from game.flight.missions import Mission
from game.views.score_field import map_colors
from game.weather.units import map_grid

_TRUTH_SAMPLES, _DRIFT_SECONDS = 128, 60


class Clouds:
    def __init__(self) -> None:
        self._truth, self._clouds = Sheet(1, "f4"), Sheet(4, "f4")

    def draw(
        self,
        canvas: Canvas,
        rect: Rect,
        mission: Mission,
        forecast: moderngl.Texture,
        threshold: float,
        sweep: float,
    ) -> None:
        gpu, theme, frame = canvas.gpu, canvas.theme, canvas.frame
        if self._truth.holds != mission:
            self._truth.upload(
                gpu, mission.severity(map_grid(_TRUTH_SAMPLES)).reshape(_TRUTH_SAMPLES, -1), mission
            )
        side = 192 if gpu.is_software and not frame.still else 768
        target = self._clouds.target(gpu, (side, side))
        target.use()
        gpu.blend(False)
        drift = 0.0 if frame.calm else frame.time / _DRIFT_SECONDS % 1
        inputs = {"truth": self._truth.texture, "forecast": forecast, "side": side, "drift": drift}
        gpu.draw_strip(gpu.program("fill", "cloud"), inputs)
        uniforms = {
            **map_colors(theme),
            "clouds": self._clouds.texture,
            "samples": (side, side),
            "level": divert_score(threshold),
            "sweep": sweep,
            "line_color": theme.boundary,
            "miss_color": theme.alert,
            "alarm_color": theme.teal,
        }
        canvas.picture("debrief", rect, uniforms, radius=10)
        if not frame.calm or sweep < 1:
            canvas.again()
