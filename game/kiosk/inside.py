"""Look inside: a short tour of one real pass."""

from functools import partial

from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.experiment.pass_player import PassPlayer
from game.experiment.workspace import Workspace
from game.kiosk.page import BUTTON, Page, Visit, draw_words, places_in, run_of
from game.views.data_map import DataMap
from game.views.graticule import map_axes
from game.views.markers import draw_gold_ring
from game.views.pass_diagram import PassDiagram
from game.views.snapshot import Snapshot

STOPS = ("sample", "forward", "loss", "backward", "update", "repeat")
_SETUP = "w=cell&h=4.4&act=tanh&lr=0.04&mom=0&l2=0&seed=5"
_LAST_EPOCH = 600
_WALK_SPEED, _EPOCHS_A_SECOND = 2.2, 60
_DIAGRAM_PADDING, _RING_RADIUS, _DOT_SPACING, _DOT_RADIUS = 12, 10, 18, 4


class Inside(Page):
    id = "inside"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.workspace = Workspace(run_of(_SETUP, self.schema))
        self._player, self._sky = PassPlayer(self.workspace), DataMap(0.5)
        self._player.pace.speed = _WALK_SPEED
        self._diagram = PassDiagram(
            self._snapshot, lambda: None if self._repeating else self._player.position
        )
        self._back = self.button("back", partial(self._move, -1), icon="left")
        self.first = self._next = self.button("next", partial(self._move, 1), "primary")
        self.stop = 0
        self._move(0)

    @property
    def _repeating(self) -> bool:
        return STOPS[self.stop] == "repeat"

    def _snapshot(self) -> Snapshot:
        workspace, learner = self.workspace, None if self._repeating else self._player.shown
        return Snapshot.of(workspace.run, training=workspace.playing, learner=learner)

    def _move(self, by: int) -> None:
        self.stop = max(0, self.stop + by) % len(STOPS)
        self.workspace.start_over(run_of(_SETUP, self.schema))
        self._player.trace_extreme(worst=True)
        self._player.go_to_phase(STOPS[self.stop].replace("repeat", "rest"))
        self._next.label = self.words("again" if self._repeating else "next")

    def tick(self, seconds: float) -> bool:
        player, workspace = self._player, self.workspace
        if self._repeating:
            workspace.playing = workspace.run.epoch < _LAST_EPOCH
            workspace.stop_at, workspace.pace.speed = _LAST_EPOCH, _EPOCHS_A_SECOND
            workspace.work(seconds, float("inf"))
            return workspace.playing
        if player.progress >= 1 and player.steps[player.index + 1].phase == player.step.phase:
            player.forward()
        return player.tick(seconds)

    def draw(self, canvas: Canvas) -> None:
        places = places_in(self.rect)
        draw_words(canvas, self.words(f"inside_{STOPS[self.stop]}"), places.words)
        canvas.card(places.picture, canvas.theme.panel)
        self.show(self._diagram, canvas, places.picture.inset(_DIAGRAM_PADDING))
        aside = places.aside
        if self.rect.w > self.rect.h:  # this page has no upper row of buttons
            aside = aside._replace(h=aside.h + BUTTON)
        self._draw_map(canvas, aside.square())
        for index in range(len(STOPS)):
            color = canvas.theme.gold if index <= self.stop else canvas.theme.line
            x = places.upper_buttons.cx + _DOT_SPACING * (index - (len(STOPS) - 1) / 2)
            canvas.dot(x, places.upper_buttons.bottom + 1, _DOT_RADIUS, color)
        self.show_buttons(canvas, places, [], [self._back, self._next])

    def _draw_map(self, canvas: Canvas, rect: Rect) -> None:
        shown, run = self._snapshot(), self.workspace.run
        self._sky.draw_forecast(canvas, rect, shown)
        self._sky.draw_rows(canvas, rect, shown.view, run.data)
        row = self.workspace.traced_row
        if row is not None and not run.epoch:
            draw_gold_ring(canvas, *map_axes(rect).place(*run.data.points[row]), _RING_RADIUS)
