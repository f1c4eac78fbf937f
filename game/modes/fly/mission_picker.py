"""Chooses a mission."""

import math
from collections.abc import Callable
from functools import partial

from game.data.dataset import Dataset
from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import fits, largest_fitting
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.node import Node
from game.engine.theme import BODY, CONTROL, MAP_RADIUS, MEDIUM_GAP, Style
from game.experiment.settings import new_seed, read_value
from game.files.memory import Scores
from game.flight.missions import Mission, endless, missions
from game.flight.round import Round
from game.views.aircraft import draw_plane, draw_stars
from game.views.data_map import DataMap, map_axes
from game.widgets.button import Button, Pressable, show_row
from game.widgets.text_field import TextField


def _draw_card(canvas: Canvas, rect: Rect, title: str, brief: str) -> Rect:
    """Returns the room at its foot."""
    roomy = rect.h > 200
    head, words, foot = rect.inset(*((26, 20) if roomy else (14, 8))).rows(
        44 if roomy else 30, GROW, CONTROL if rect.h > 120 else 26
    )
    canvas.label(title, head, Style("bold", 28 if roomy and rect.w > 360 else 21))
    style = largest_fitting(brief, (22, 18, 16), words.w, words.h)
    if fits(brief, style, words.w, words.h):
        canvas.paragraph(brief, words, style, canvas.theme.muted)
    return foot


class _Card(Pressable):
    def __init__(
        self,
        number: int,
        mission: Mission,
        scores: Callable[[], Scores],
        start: Callable[[Mission], object],
    ) -> None:
        super().__init__(f"mission.{mission.id}", partial(start, mission))
        self._number, self._mission, self._scores = number, mission, scores
        self.is_next = False
        self._sky, self._known = DataMap(), Memo[Dataset]()

    def draw(self, canvas: Canvas) -> None:
        theme, mission, scores = canvas.theme, self._mission, self._scores()
        rect = self.rect
        canvas.card(rect, self.lit(theme.panel, canvas))
        if rect.w > 2 * rect.h > 300:
            rect, known = rect.columns(GROW, rect.h - 60)
            self._draw_known(canvas, known.trim(right=20).square())
        foot = _draw_card(canvas, rect, f"{self._number}  {mission.title}", mission.brief)
        draw_stars(canvas, foot._replace(w=foot.h * 3.3), scores.stars.get(mission.id, 0))
        if self.is_next:
            button = foot.trim(left=foot.w - 90)
            canvas.box(button, theme.primary)
            canvas.label("Fly", button, Style("bold", 20), theme.on_primary, CENTRE)
        elif mission.id in scores.best:
            canvas.label(f"best {scores.best[mission.id]}", foot, BODY, theme.muted, RIGHT)

    def _draw_known(self, canvas: Canvas, rect: Rect) -> None:
        """Only what the round starts with. The weather stays hidden."""
        axes, mission = map_axes(rect), self._mission
        canvas.card(rect, canvas.theme.ground, MAP_RADIUS)
        self._sky.draw_reports(canvas, rect, self._known.get(None, lambda: Round(mission).run.data))
        canvas.add(
            "stroke",
            meshes.strokes(axes.places([mission.start, mission.goal]), 2, canvas.theme.gold, 5),
        )
        east, north = (b - a for a, b in zip(mission.start, mission.goal, strict=True))
        draw_plane(canvas, axes.place(*mission.start), math.atan2(north, east), 0, 14)


class MissionPicker(Node):
    id = "hangar"

    def __init__(self, scores: Callable[[], Scores], start: Callable[[Mission], object]) -> None:
        self._scores = scores
        self._cards = [
            _Card(n, mission, scores, start) for n, mission in enumerate(missions().values(), 1)
        ]

        def fly_seed() -> None:
            start(endless(read_value("seed", self._seed.text)))

        self._seed: TextField = TextField("endless.seed", str(new_seed()), fly_seed)
        self._buttons = [
            Button(
                "endless.new",
                "New",
                lambda: self._seed.set(str(new_seed())),
                tip="Draw another seed",
            ),
            Button("endless.fly", "Fly", fly_seed),
        ]

    def draw(self, canvas: Canvas) -> None:
        head, grid = self.rect.rows(110 if self.rect.h > 800 else 50, GROW, gap=MEDIUM_GAP)
        draw_plane(canvas, (head.x + head.h * 0.42, head.cy), 0.5, 0, head.h * 0.3)
        canvas.label(
            "Bet a flight on your network",
            head.trim(left=head.h * 0.9),
            Style("bold", 40 if head.h > 60 else 26),
        )
        columns = 3 if grid.w > grid.h else 2
        cells = grid.grid(columns, -(-(len(self._cards) + 1) // columns), 16 if grid.h > 600 else 8)
        unflown = [key for key in missions() if key not in self._scores().stars]
        for key, card, cell in zip(missions(), self._cards, cells, strict=False):
            card.is_next = unflown[:1] == [key]
            self.show(card, canvas, cell)
        best = self._scores().best.get(f"endless-{self._seed.text}")
        brief = "The same seed gives a whole class the same sky."
        if best is not None:
            brief += f" Your best here is {best}."
        last = cells[len(self._cards)]
        canvas.card(last, canvas.theme.panel)
        seed, buttons = _draw_card(canvas, last, "Endless weather", brief).columns(
            GROW, 140, gap=MEDIUM_GAP
        )
        self.show(self._seed, canvas, seed)
        show_row(self, canvas, buttons, self._buttons)
