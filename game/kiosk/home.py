"""The three big choices."""

from functools import partial

import msgspec
import numpy as np

from game.data.map import map_grid
from game.data.weather.patterns import PATTERNS
from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.gpu import Sheet
from game.engine.theme import GAP, MAP_RADIUS, MEDIUM_GAP, PADDING, Style
from game.flight.missions import endless
from game.kiosk.page import BUTTON, Page, Visit, draw_words
from game.modes.fly.radar import Radar
from game.views.aircraft import draw_plane
from game.views.score_field import shade_scores
from game.views.wiring import wiring_for
from game.widgets.button import Pressable

_SAMPLES = 96
# Not a mission's sky, which must stay hidden. It leaves the top left free for the plane.
_FLY_STORM = ((-2.4, -2.9, 1.0), (0.9, -1.2, 2.0), (2.4, 0.4, 1.7), (2.6, 2.8, 0.9))
_FLY_SKY = msgspec.structs.replace(endless(3), storms=(_FLY_STORM,))


class _Choice(Pressable):
    def __init__(self, visit: Visit, activity: str) -> None:
        super().__init__(f"kiosk.{activity}", partial(visit.go, activity))
        self._activity, self._words, self._sheet = activity, visit.config.words, Sheet(1, "f4")
        self._radar = Radar()

    def draw(self, canvas: Canvas) -> None:
        theme, inner = canvas.theme, self.rect.inset(14)
        canvas.card(self.rect, self.lit(theme.panel, canvas), 18)
        tall = inner.h > inner.w
        picture, words = (
            inner.rows(GROW, 116, gap=MEDIUM_GAP) if tall else inner.columns(inner.h, GROW, gap=GAP)
        )
        name, about = words.centred(words.w, 116).rows(46, GROW)
        self._draw_picture(canvas, picture.square())
        canvas.label(self._words(self._activity), name, Style("bold", 32), theme.gold, CENTRE)
        draw_words(canvas, self._words(f"{self._activity}_about"), about, 20, theme.text, CENTRE)

    def _draw_picture(self, canvas: Canvas, rect: Rect) -> None:
        theme = canvas.theme
        if self._activity == "inside":
            canvas.card(rect, theme.ground, MAP_RADIUS)
            wiring = wiring_for(rect.inset(16, -4), (2, 4, 2), 0)
            weights = np.sin(np.arange(len(wiring.wires)) * 2.1)
            colors = np.where(weights[:, None] > 0, theme.blue, theme.orange)
            canvas.add("stroke", meshes.strokes(wiring.wires, 1 + 3 * abs(weights), colors))
            neurons = np.vstack(wiring.centres[::2]) - (0, wiring.radius)
            canvas.add(
                "shape",
                meshes.markers(neurons, wiring.side / 2 + wiring.radius + 2, False, theme.violet),
            )
            return
        if self._activity == "fly":
            self._radar.draw(canvas, rect, _FLY_SKY)
            draw_plane(
                canvas, (rect.x + rect.w * 0.24, rect.y + rect.h * 0.24), 0.75, 0, rect.w / 6.5
            )
            return
        if self._sheet.holds is None:
            weather = PATTERNS["cyclone"].make(np.random.RandomState(1))
            self._sheet.upload(
                canvas.gpu, 5 * weather.severity(map_grid(_SAMPLES)).reshape(_SAMPLES, -1), "drawn"
            )
        shade_scores(canvas, rect, self._sheet.texture, 0.5)


class Home(Page):
    id = "choices"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._choices = [_Choice(visit, activity) for activity in visit.config.activities]
        self.first = self._choices[0]

    def draw(self, canvas: Canvas) -> None:
        rect, count = self.rect.inset(PADDING), len(self._choices)
        wide = rect.w > rect.h
        head, cards, foot = rect.rows(
            GROW, min(rect.h - 160, 420 if wide else 230 * count), BUTTON, gap=14
        )
        draw_words(canvas, self.words("choose"), head, 36, align=CENTRE)
        cells = (
            cards.centred(360 * count, cards.h).grid(count, 1, GAP)
            if wide
            else cards.grid(1, count, 14)
        )
        for choice, cell in zip(self._choices, cells, strict=True):
            self.show(choice, canvas, cell)
        self.show(self.home, canvas, foot.centred(max(150, self.home.width), BUTTON))
