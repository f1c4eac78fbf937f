"""The eight weathers, each shown as its true field."""

from dataclasses import replace

import numpy as np

from game.data.map import map_grid
from game.data.weather.patterns import PATTERNS
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.engine.node import Node
from game.experiment.conditions import weather_of
from game.panels.context import Context
from game.views.tiles import draw_tiles, packed_tiles
from game.widgets.button import Pressable

_SAMPLES = 48


class _Choice(Pressable):
    def __init__(self, context: Context, key: str) -> None:
        tip = f"{PATTERNS[key].name.capitalize()}: {PATTERNS[key].about}"
        super().__init__(f"set.w.{key}", lambda: context.change({"w": key}), tip)
        self._context, self._key = context, key

    def draw(self, canvas: Canvas) -> None:
        chosen = self._context.settings.source == self._key and not self._context.run.data.source
        if chosen or self.hovered:
            canvas.outline(
                self.rect.inset(-4), canvas.theme.text if chosen else canvas.theme.muted, 12
            )


class WeatherPicker(Node):
    id = "set.w"

    def __init__(self, context: Context) -> None:
        self._context, self._sheet = context, Sheet(1, "f4")
        self._choices = [_Choice(context, key) for key in PATTERNS]

    def draw(self, canvas: Canvas) -> None:
        settings = self._context.settings
        if self._sheet.holds != settings.seed:
            grid = map_grid(_SAMPLES)
            fields = [weather_of(replace(settings, source=key)).severity(grid) for key in PATTERNS]
            self._sheet.upload(canvas.gpu, -1.3 * np.reshape(fields, (-1, _SAMPLES)), settings.seed)
        cells: list[Rect] = [cell.square() for cell in self.rect.grid(4, -(-len(PATTERNS) // 4), 8)]
        centres = np.array([(cell.cx, cell.cy) for cell in cells[: len(PATTERNS)]])
        draw_tiles(canvas, self._sheet, packed_tiles(centres, cells[0].w))
        for choice, cell in zip(self._choices, cells, strict=False):
            self.show(choice, canvas, cell)
