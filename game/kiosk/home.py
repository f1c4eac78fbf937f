"""The three big choices."""

from functools import partial

import numpy as np

from game.data.map import map_grid
from game.data.weather.patterns import PATTERNS
from game.data.weather.reports import WEATHER
from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.gpu import Sheet
from game.engine.theme import GAP, MAP_RADIUS, MEDIUM_GAP, PADDING, Style
from game.flight.mission_sky import EXAMPLE, sky_of
from game.flight.missions import missions
from game.kiosk.page import BUTTON, Page, Visit, draw_words
from game.modes.fly.radar import Radar
from game.views.aircraft import draw_plane
from game.views.shading import shade_forecast
from game.views.wiring import wiring_for
from game.widgets.button import Pressable

_SAMPLES = 96
_PLANE_PLACE, _PLANE_HEADING, _PLANES_ACROSS, _CYCLONE_CONTRAST = 0.17, 0.2, 7.5, 5
_CARD_WIDTH, _CARD_HEIGHT, _PORTRAIT_CARD_HEIGHT, _REST_HEIGHT = 360, 420, 230, 160
_CARD_PADDING, _CARD_RADIUS, _ROW_GAP = 14, 18, 14
_WORDS_HEIGHT, _NAME_HEIGHT, _ABOUT_SIZE, _HEADING_SIZE = 116, 46, 20, 36
_NAME = Style("bold", 32)


def _draw_net(canvas: Canvas, rect: Rect) -> None:
    """Draws an icon of a small net, with made-up weights."""
    theme = canvas.theme
    canvas.card(rect, theme.ground, MAP_RADIUS)
    wiring = wiring_for(rect.inset(16, -4), (2, 4, 4, 2, 2), (0, 1), 0, (1, 1))
    weights = np.sin(np.arange(len(wiring.wires)) * 2.1)
    colors = np.where(weights[:, None] > 0, theme.blue, theme.orange)
    canvas.add("stroke", meshes.strokes(wiring.wires, 1 + 3 * abs(weights), colors))
    neurons = np.vstack(wiring.centres[::2]) - (0, wiring.radius)
    radius = wiring.side / 2 + wiring.radius + 2
    canvas.add("marker", meshes.markers(neurons, radius, meshes.CIRCLE, theme.violet))


class _Choice(Pressable):
    def __init__(self, visit: Visit, activity: str) -> None:
        super().__init__(f"kiosk.{activity}", partial(visit.go, activity))
        self._activity, self._words, self._sheet = activity, visit.config.words, Sheet(1, "f4")
        self._radar, self._sky = Radar(), sky_of(missions()["cell"], EXAMPLE)

    def draw(self, canvas: Canvas) -> None:
        theme, inner = canvas.theme, self.rect.inset(_CARD_PADDING)
        canvas.card(self.rect, self.lit(theme.panel, canvas), _CARD_RADIUS)
        if inner.h > inner.w:
            picture, words = inner.rows(GROW, _WORDS_HEIGHT, gap=MEDIUM_GAP)
        else:
            picture, words = inner.columns(inner.h, GROW, gap=GAP)
        name, about = words.centred(words.w, _WORDS_HEIGHT).rows(_NAME_HEIGHT, GROW)
        self._draw_picture(canvas, picture.square())
        canvas.label(self._words(self._activity), name, _NAME, theme.gold, CENTRE)
        caption = self._words(f"{self._activity}_about")
        draw_words(canvas, caption, about, _ABOUT_SIZE, theme.text, CENTRE)

    def _draw_picture(self, canvas: Canvas, rect: Rect) -> None:
        if self._activity == "inside":
            _draw_net(canvas, rect)
        elif self._activity == "fly":
            self._radar.draw(canvas, rect, self._sky)
            place = (rect.x + rect.w * _PLANE_PLACE, rect.y + rect.h * _PLANE_PLACE)
            draw_plane(canvas, place, _PLANE_HEADING, 0, rect.w / _PLANES_ACROSS)
        else:
            if self._sheet.holds is None:
                weather = PATTERNS["cyclone"].make(np.random.RandomState(1))
                scores = _CYCLONE_CONTRAST * weather.severity(map_grid(_SAMPLES))
                self._sheet.upload(canvas.gpu, scores.reshape(_SAMPLES, -1), "drawn")
            shade_forecast(canvas, rect, self._sheet.texture, WEATHER, 0.5)


class Home(Page):
    id = "choices"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._choices = [_Choice(visit, activity) for activity in visit.config.activities]
        self.first = self._choices[0]

    def draw(self, canvas: Canvas) -> None:
        rect, count = self.rect.inset(PADDING), len(self._choices)
        wide = rect.w > rect.h
        tallest = _CARD_HEIGHT if wide else _PORTRAIT_CARD_HEIGHT * count
        height = min(rect.h - _REST_HEIGHT, tallest)
        head, cards, foot = rect.rows(GROW, height, BUTTON, gap=_ROW_GAP)
        draw_words(canvas, self.words("choose"), head, _HEADING_SIZE, align=CENTRE)
        if wide:
            cells = cards.centred(_CARD_WIDTH * count, cards.h).grid(count, 1, GAP)
        else:
            cells = cards.grid(1, count, _ROW_GAP)
        for choice, cell in zip(self._choices, cells, strict=True):
            self.show(choice, canvas, cell)
        self.show(self.home, canvas, foot.centred(self.home_width, BUTTON))
