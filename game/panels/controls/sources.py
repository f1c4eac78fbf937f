"""Chooses the data: its kind, and then a weather, a curve, a table or pictures."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from game.data.dataset import Dataset
from game.data.drawings import DRAWN
from game.data.map import EDGE, map_grid
from game.data.sources import SOURCES
from game.data.weather.patterns import PATTERNS
from game.data.weather.reports import is_weather
from game.data.wording import row_caption
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.gpu import Sheet
from game.engine.motion import Memo
from game.engine.node import Node
from game.engine.theme import MEDIUM_GAP, SMALL_RADIUS, TICK, TICK_INSET, TINY_GAP
from game.experiment.conditions import built_in_data, weather_of
from game.experiment.explaining import sample_rows
from game.experiment.settings import Settings
from game.panels.context import Context
from game.views.graticule import map_axes
from game.views.pictures.sheet import PictureSheet
from game.views.tiles import draw_tiles, packed_tiles
from game.widgets.button import Button, Pressable, action_button, choice_buttons, show_row

_SAMPLES, _COLUMNS, _CONTRAST, _OUTLINE_RADIUS = 48, 4, 1.3, 12
_KINDS_HEIGHT, _DOT_RADIUS, _NAME_DROP = 36, 2.2, 16
_FIRST_OF_KIND = {"weather": "cell", "curve": "line", "table": "penguins", "pictures": "digits"}
_THUMBNAILS = (6, 2)
_CURVES = ("line", "wave")


def kind_of_data(context: Context) -> str:
    data = context.run.data
    if is_weather(data.schema):
        return "weather"
    if data.schema.is_pictures:
        return "pictures"
    return "curve" if not data.source and context.settings.source in _CURVES else "table"


def _is_chosen(context: Context, key: str) -> bool:
    return context.settings.source == key and not context.run.data.source


class _Choice(Pressable):
    """The clickable outline over one source's tile."""

    def __init__(self, context: Context, key: str) -> None:
        tip = f"{SOURCES[key].name.capitalize()}: {SOURCES[key].about}"
        super().__init__(f"set.w.{key}", lambda: context.change({"w": key}), tip)
        self._context, self._key = context, key

    def draw(self, canvas: Canvas) -> None:
        chosen = _is_chosen(self._context, self._key)
        if chosen or self.hovered:
            color = canvas.theme.text if chosen else canvas.theme.muted
            canvas.outline(self.rect.inset(-TINY_GAP), color, _OUTLINE_RADIUS)


def _sampled(data: Dataset) -> list[int]:
    """Of a person's own drawings, the latest."""
    count = math.prod(_THUMBNAILS)
    return (
        [*range(len(data))][-count:] if data.source == DRAWN else sample_rows(data, count).tolist()
    )


class _Sample(Pressable):
    """Lies over one of the data's pictures, and puts it on the pad."""

    def __init__(self, context: Context, index: int) -> None:
        def row() -> int:
            return _sampled(context.run.data)[index]

        super().__init__(
            f"sample.{index + 1}",
            lambda: context.selection.pad.show_row(row()),
            lambda: row_caption(context.run.data, row()),
        )

    def draw(self, canvas: Canvas) -> None:
        if self.hovered:
            canvas.outline(self.rect, canvas.theme.muted, SMALL_RADIUS)


class SourcePicker(Node):
    id = "set.w"

    def __init__(self, context: Context) -> None:
        self._context, self._sheet = context, Sheet(1, "f4")
        self._choices = {key: _Choice(context, key) for key in (*PATTERNS, *_CURVES)}
        self._dots: Memo[bytes] = Memo()
        names = {"weather": "Weather", "curve": "Curve", "table": "Table", "pictures": "Pictures"}
        kind = partial(kind_of_data, context)
        self._kinds = choice_buttons("data", names, kind, self._turn_to, style=TICK)
        self._thumbnails = PictureSheet()
        self._samples = [_Sample(context, index) for index in range(math.prod(_THUMBNAILS))]
        self._pictures = [
            Button("set.w.digits", "Digits", partial(context.change, {"w": "digits"}), style=TICK,
                   tip=SOURCES["digits"].about, on=partial(_is_chosen, context, "digits")),
            action_button(context.actions, "draw", "Your own…", style=TICK,
                          on=lambda: context.run.data.source == DRAWN),
            action_button(context.actions, "open.folder", "Folder…", style=TICK,
                          on=lambda: context.run.data.source not in ("", DRAWN)),
        ]  # fmt: skip
        self._tables = [
            Button("set.w.penguins", "Penguins", partial(context.change, {"w": "penguins"}),
                   tip=SOURCES["penguins"].about, on=partial(_is_chosen, context, "penguins")),
            action_button(context.actions, "open", "Open a file…"),
            action_button(context.actions, "paste", "Paste cells"),
            action_button(context.actions, "columns", "Columns…"),
        ]  # fmt: skip

    @staticmethod
    def height_for(width: float) -> float:
        return _KINDS_HEIGHT + MEDIUM_GAP + TINY_GAP + (width - MEDIUM_GAP) / 2

    def _turn_to(self, kind: str) -> None:
        if kind != kind_of_data(self._context):
            self._context.change({"w": _FIRST_OF_KIND[kind]})

    def draw(self, canvas: Canvas) -> None:
        kinds, rect = self.rect.rows(_KINDS_HEIGHT, GROW, gap=MEDIUM_GAP + TINY_GAP)
        show_row(self, canvas, kinds, self._kinds, gap=TINY_GAP)
        kind = kind_of_data(self._context)
        if kind == "weather":
            self._draw_weathers(canvas, rect)
        elif kind == "curve":
            self._draw_curves(canvas, rect)
        elif kind == "pictures":
            self._draw_pictures(canvas, rect)
        else:
            for button, cell in zip(self._tables, rect.grid(2, 2, MEDIUM_GAP), strict=True):
                self.show(button, canvas, cell)

    def _draw_pictures(self, canvas: Canvas, rect: Rect) -> None:
        data, (sample, buttons) = (
            self._context.run.data,
            rect.rows(GROW, _KINDS_HEIGHT, gap=MEDIUM_GAP),
        )
        cells = [cell.square() for cell in sample.grid(*_THUMBNAILS, TINY_GAP)]
        for cell in cells[len(data) :]:
            canvas.box(cell, canvas.theme.ground, SMALL_RADIUS)
        rows = _sampled(data)
        self._thumbnails.draw_ink(canvas, data, data.values[rows], cells)
        for thumbnail, cell in zip(self._samples[: len(rows)], cells, strict=False):
            self.show(thumbnail, canvas, cell)
        show_row(self, canvas, buttons, self._pictures, gap=TINY_GAP)

    def _draw_weathers(self, canvas: Canvas, rect: Rect) -> None:
        settings = self._context.settings
        if self._sheet.holds != settings.seed:
            grid = map_grid(_SAMPLES)
            fields = [weather_of(replace(settings, source=key)).severity(grid) for key in PATTERNS]
            values = -_CONTRAST * np.reshape(fields, (-1, _SAMPLES))
            self._sheet.upload(canvas.gpu, values, settings.seed)
        rows = math.ceil(len(PATTERNS) / _COLUMNS)
        cells = [cell.square() for cell in rect.grid(_COLUMNS, rows, MEDIUM_GAP)]
        centres = np.array([(cell.cx, cell.cy) for cell in cells[: len(PATTERNS)]])
        draw_tiles(canvas, self._sheet, packed_tiles(centres, cells[0].w, canvas.theme.blue_tile))
        for key, cell in zip(PATTERNS, cells, strict=False):
            self.show(self._choices[key], canvas, cell)

    def _draw_curves(self, canvas: Canvas, rect: Rect) -> None:
        theme, seed = canvas.theme, self._context.settings.seed
        cells = rect.grid(len(_CURVES), 1, MEDIUM_GAP + TINY_GAP)
        for key, cell in zip(_CURVES, cells, strict=True):
            canvas.box(cell, theme.ground)
            canvas.text(key, cell.x + TICK_INSET, cell.y + _NAME_DROP, TICK, theme.muted)
            self.show(self._choices[key], canvas, cell)
        dots = self._dots.get((seed, rect, theme), lambda: self._curve_dots(canvas, cells, seed))
        canvas.add("marker", dots)

    def _curve_dots(self, canvas: Canvas, cells: Sequence[Rect], seed: int) -> bytes:
        places = []
        for key, cell in zip(_CURVES, cells, strict=True):
            data = built_in_data(Settings.of({"w": key, "seed": seed}))
            plot = map_axes(cell.inset(MEDIUM_GAP).trim(top=_NAME_DROP))
            places.append(plot.curve(data.values[:, 0], data.targets.clip(-EDGE, EDGE)))
        return meshes.markers(
            np.vstack(places), _DOT_RADIUS, meshes.CIRCLE, canvas.theme.classes[0]
        )
