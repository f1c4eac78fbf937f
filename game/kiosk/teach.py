"""Teach it: paint weather, and watch the net learn it."""

import math

import numpy as np

from game.data.dataset import Dataset
from game.data.weather.reports import OK, ROUGH
from game.engine.canvas import Canvas
from game.engine.geometry import Point
from game.engine.motion import Eased
from game.engine.node import ARROWS, Node
from game.experiment.edits import RemoveRows
from game.experiment.new_rows import row_at
from game.experiment.run import Run
from game.experiment.settings import Settings, new_seed
from game.experiment.slicing import WEATHER_MAP
from game.experiment.workspace import Workspace
from game.kiosk.page import Page, Visit, draw_words, places_in
from game.views.crosshair import Crosshair
from game.views.data_map import DataMap
from game.views.diagram import Diagram
from game.views.graticule import draw_grid, map_axes
from game.views.snapshot import Snapshot

_SPACING_KM, _BRUSH_KM, _EPOCHS_A_SECOND, _EPOCHS_AFTER_PAINT = 0.35, 0.55, 120, 1500
_CAPTIONS = ("teach_start", "teach_other", "teach_going")  # by how many kinds are painted
_KEY_STEP, _FADE_SECONDS, _SHORTEST_DIAGRAM, _SWATCH_INDENT, _SWATCH_RADIUS = 0.8, 0.6, 150, 26, 12


class _Easel(Node):
    """The easel is the map that a visitor paints on."""

    id, focusable, keeps_swipes = "kiosk.map", True, True

    def __init__(self, page: Teach) -> None:
        self._page, self._sky = page, DataMap()
        self._crosshair, self._strength = Crosshair(_KEY_STEP), Eased(0.0, _FADE_SECONDS)

    def draw(self, canvas: Canvas) -> None:
        run = self._page.workspace.run
        strength = self._strength.to(float(run.can_train), canvas)
        self._sky.draw_forecast(canvas, self.rect, Snapshot.of(run), strength)
        if not run.can_train:
            draw_grid(canvas, self.rect)
        self._sky.draw_rows(canvas, self.rect, WEATHER_MAP, run.data)
        if self.focused and self.router.by_keyboard:
            self._crosshair.draw(canvas, self.rect)

    def press(self, at: Point) -> bool:
        self.drag(at)
        return True

    def drag(self, at: Point) -> None:
        if self.rect.contains(at):
            self._page.paint(map_axes(self.rect).value_at(at))

    def release(self, at: Point) -> None:
        self._page.offer_other_paint()

    def key(self, chord: str) -> bool:
        if chord in ("return", "space"):
            self._page.paint(self._crosshair.place)
            return True
        return chord in ARROWS and self._crosshair.move(chord)


class Teach(Page):
    id = "teach"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.rough = self._offered = False
        self.workspace = workspace = Workspace(self._blank())
        self.first = self._easel = _Easel(self)
        self._diagram = Diagram(
            lambda: Snapshot.of(workspace.run, training=workspace.playing), node_id=""
        )
        self._paints = [
            self.button("calm", lambda: setattr(self, "rough", False), on=lambda: not self.rough),
            self.button("rough", lambda: setattr(self, "rough", True), on=lambda: self.rough),
        ]
        self._clear = self.button("clear", lambda: self.workspace.start_over(self._blank()))

    def _blank(self) -> Run:
        settings = Settings(
            hidden=(8, 8), activation="tanh", optimizer="adam", rate=0.01, batch=50, seed=new_seed()
        )
        return Run(settings, Dataset.of(self.schema, [], []))

    def paint(self, point: Point) -> None:
        """New paint covers the other kind. Dots keep their distance, so the map cannot overfill."""
        run = self.workspace.run
        gaps, same = np.hypot(*(run.data.points - point).T), run.data.caught == self.rough
        crowded = gaps[same].min(initial=math.inf) < _SPACING_KM
        if covered := tuple(run.data.ids[~same & (gaps < _BRUSH_KM)].tolist()):
            run.edit(RemoveRows(covered))
        if not crowded:
            run.edit(row_at(run, WEATHER_MAP, point, ROUGH if self.rough else OK))

    def offer_other_paint(self) -> None:
        """Puts the other kind of air in hand after the first stroke, as the caption asks."""
        kinds = set(self.workspace.run.data.caught.tolist())
        if len(kinds) == 1 and not self._offered:
            self.rough, self._offered = not kinds.pop(), True

    def tick(self, seconds: float) -> bool:
        run = self.workspace.run
        learning = run.can_train and run.epoch < run.history.edit_epochs[-1] + _EPOCHS_AFTER_PAINT
        self.workspace.playing = learning
        if learning:
            run.train(round(seconds * _EPOCHS_A_SECOND))
        return learning

    def draw(self, canvas: Canvas) -> None:
        places, theme = places_in(self.rect), canvas.theme
        kinds = len(set(self.workspace.run.data.caught.tolist()))
        draw_words(canvas, self.words(_CAPTIONS[kinds]), places.words)
        self.show(self._easel, canvas, places.picture)
        if places.aside.h > _SHORTEST_DIAGRAM:
            self.show(self._diagram, canvas, places.aside)
        self.show_buttons(canvas, places, self._paints, [self._clear])
        for button, rough in zip(self._paints, (False, True), strict=True):
            x = button.rect.x + _SWATCH_INDENT
            color = theme.orange_tile if rough else theme.blue_tile
            canvas.dot(x, button.rect.cy, _SWATCH_RADIUS, color, diamond=rough)
