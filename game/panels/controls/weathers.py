"""The eight weathers, each shown as its true field."""

import math
from dataclasses import replace

import numpy as np

from game.data.map import map_grid
from game.data.weather.patterns import PATTERNS
from game.engine.canvas import Canvas
from game.engine.gpu import Sheet
from game.engine.node import Node
from game.engine.theme import MEDIUM_GAP, TINY_GAP
from game.experiment.conditions import weather_of
from game.panels.context import Context
from game.views.tiles import draw_tiles, packed_tiles
from game.widgets.button import Pressable

_SAMPLES, _COLUMNS, _CONTRAST, _OUTLINE_RADIUS = 48, 4, 1.3, 12


class _Choice(Pressable):
    """The clickable outline over one weather's tile."""

    def __init__(self, context: Context, key: str) -> None:
        tip = f"{PATTERNS[key].name.capitalize()}: {PATTERNS[key].about}"
        super().__init__(f"set.w.{key}", lambda: context.change({"w": key}), tip)
        self._context, self._key = context, key

    def draw(self, canvas: Canvas) -> None:
        chosen = self._context.settings.source == self._key and not self._context.run.data.source
        if chosen or self.hovered:
            color = canvas.theme.text if chosen else canvas.theme.muted
            canvas.outline(self.rect.inset(-TINY_GAP), color, _OUTLINE_RADIUS)


class WeatherPicker(Node):
    """A grid of tiles, one for each weather."""

    id = "set.w"

    def __init__(self, context: Context) -> None:
        self._context, self._sheet = context, Sheet(1, "f4")
        self._choices = [_Choice(context, key) for key in PATTERNS]

    def draw(self, canvas: Canvas) -> None:
        settings = self._context.settings
        if self._sheet.holds != settings.seed:
            grid = map_grid(_SAMPLES)
            fields = [weather_of(replace(settings, source=key)).severity(grid) for key in PATTERNS]
            values = -_CONTRAST * np.reshape(fields, (-1, _SAMPLES))
            self._sheet.upload(canvas.gpu, values, settings.seed)
        rows = math.ceil(len(PATTERNS) / _COLUMNS)
        cells = [cell.square() for cell in self.rect.grid(_COLUMNS, rows, MEDIUM_GAP)]
        centres = np.array([(cell.cx, cell.cy) for cell in cells[: len(PATTERNS)]])
        draw_tiles(canvas, self._sheet, packed_tiles(centres, cells[0].w))
        for choice, cell in zip(self._choices, cells, strict=False):
            self.show(choice, canvas, cell)
