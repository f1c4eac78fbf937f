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
from game.engine.theme import BODY, CONTROL, GAP, HEADING, MAP_RADIUS, MEDIUM_GAP, TITLE, Style
from game.experiment.settings import new_seed, read_value
from game.experiment.slicing import WEATHER_MAP
from game.files.memory import Scores
from game.flight.missions import Mission, endless, missions
from game.flight.round import Round
from game.views.aircraft import draw_plane, draw_stars
from game.views.data_map import DataMap
from game.views.graticule import map_axes
from game.widgets.button import Button, Pressable, show_row
from game.widgets.text_field import TextField

_BANNER, _TALL_BANNER, _FLY_LABEL = Style("bold", 26), Style("bold", 40), Style("bold", 20)
_BANNER_HEIGHT, _TALL_BANNER_HEIGHT, _TALL_FROM_HEIGHT = 50, 110, 800
_LOGO_CENTRE, _LOGO_SIZE, _BANNER_INDENT = 0.42, 0.3, 0.9  # in heights of the banner
_LANDSCAPE_COLUMNS, _WIDE_GAPS_FROM_HEIGHT = 3, 600
_PADDING, _ROOMY_PADDING, _ROOMY_FROM_HEIGHT, _LARGE_TITLE_FROM_WIDTH = (14, 8), (26, 20), 200, 360
_HEAD_HEIGHT, _ROOMY_HEAD_HEIGHT, _SHORT_FOOT_HEIGHT, _SHORT_BELOW_HEIGHT = 30, 44, 26, 120
_BRIEF_SIZES, _STARS_ASPECT, _FLY_WIDTH, _SEED_BUTTONS_WIDTH = (22, 18, 16), 3.3, 90, 140
_MAP_FROM_HEIGHT, _MAP_SPARE_HEIGHT, _MAP_MARGIN, _ROUTE_DASH, _PLANE_SIZE = 150, 60, 20, 5, 14


def _draw_card(canvas: Canvas, rect: Rect, title: str, brief: str) -> Rect:
    """Writes a card's title and brief, and returns the room at its foot."""
    roomy = rect.h > _ROOMY_FROM_HEIGHT
    inner = rect.inset(*_ROOMY_PADDING) if roomy else rect.inset(*_PADDING)
    head_height = _ROOMY_HEAD_HEIGHT if roomy else _HEAD_HEIGHT
    foot_height = CONTROL if rect.h > _SHORT_BELOW_HEIGHT else _SHORT_FOOT_HEIGHT
    head, words, foot = inner.rows(head_height, GROW, foot_height)
    canvas.label(title, head, HEADING if roomy and rect.w > _LARGE_TITLE_FROM_WIDTH else TITLE)
    style = largest_fitting(brief, _BRIEF_SIZES, words.w, words.h)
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
        if rect.w > 2 * rect.h and rect.h > _MAP_FROM_HEIGHT:
            rect, known = rect.columns(GROW, rect.h - _MAP_SPARE_HEIGHT)
            self._draw_known(canvas, known.trim(right=_MAP_MARGIN).square())
        foot = _draw_card(canvas, rect, f"{self._number}  {mission.title}", mission.brief)
        stars = foot._replace(w=foot.h * _STARS_ASPECT)
        draw_stars(canvas, stars, scores.stars.get(mission.id, 0))
        if self.is_next:
            button = foot.trim(left=foot.w - _FLY_WIDTH)
            canvas.box(button, theme.primary)
            canvas.label("Fly", button, _FLY_LABEL, theme.on_primary, CENTRE)
        elif mission.id in scores.best:
            canvas.label(f"best {scores.best[mission.id]}", foot, BODY, theme.muted, RIGHT)

    def _draw_known(self, canvas: Canvas, rect: Rect) -> None:
        """Draws only what the round starts with. The weather stays hidden."""
        axes, mission = map_axes(rect), self._mission
        canvas.card(rect, canvas.theme.ground, MAP_RADIUS)
        self._sky.draw_rows(
            canvas, rect, WEATHER_MAP, self._known.get(None, lambda: Round(mission).run.data)
        )
        route = axes.places([mission.start, mission.goal])
        canvas.add("stroke", meshes.strokes(route, 2, canvas.theme.gold, _ROUTE_DASH))
        east, north = (b - a for a, b in zip(mission.start, mission.goal, strict=True))
        draw_plane(canvas, axes.place(*mission.start), math.atan2(north, east), 0, _PLANE_SIZE)


class MissionPicker(Node):
    id = "hangar"

    def __init__(self, scores: Callable[[], Scores], start: Callable[[Mission], object]) -> None:
        self._scores = scores
        self._cards = [
            _Card(n, mission, scores, start) for n, mission in enumerate(missions().values(), 1)
        ]

        def fly_seed() -> None:
            start(endless(read_value("seed", self._seed.text)))

        def draw_seed() -> None:
            self._seed.set(str(new_seed()))

        self._seed: TextField = TextField("endless.seed", str(new_seed()), fly_seed)
        self._buttons = [
            Button("endless.new", "New", draw_seed, tip="Draw another seed"),
            Button("endless.fly", "Fly", fly_seed),
        ]

    def draw(self, canvas: Canvas) -> None:
        tall = self.rect.h > _TALL_FROM_HEIGHT
        height = _TALL_BANNER_HEIGHT if tall else _BANNER_HEIGHT
        head, grid = self.rect.rows(height, GROW, gap=MEDIUM_GAP)
        place = (head.x + head.h * _LOGO_CENTRE, head.cy)
        draw_plane(canvas, place, 0.5, 0, head.h * _LOGO_SIZE)
        title = head.trim(left=head.h * _BANNER_INDENT)
        canvas.label("Bet a flight on your network", title, _TALL_BANNER if tall else _BANNER)
        columns = _LANDSCAPE_COLUMNS if grid.w > grid.h else 2
        rows = math.ceil((len(self._cards) + 1) / columns)
        cells = grid.grid(columns, rows, GAP if grid.h > _WIDE_GAPS_FROM_HEIGHT else MEDIUM_GAP)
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
        foot = _draw_card(canvas, last, "Endless weather", brief)
        seed, buttons = foot.columns(GROW, _SEED_BUTTONS_WIDTH, gap=MEDIUM_GAP)
        self.show(self._seed, canvas, seed)
        show_row(self, canvas, buttons, self._buttons)
