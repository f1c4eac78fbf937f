"""Fly, for a passer-by."""

import itertools

from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.theme import PROSE, SMALL_GAP, Style
from game.flight.missions import missions
from game.flight.round import CAUTIONS, Round
from game.kiosk.page import Page, Places, Visit, draw_words, places_in
from game.modes.fly.flight_map import FlightMap
from game.modes.fly.radar_legend import RadarLegend
from game.views.aircraft import draw_stars
from game.widgets.button import Button

_FIGURE, _SMALL_FIGURE = Style("bold", 52), Style("bold", 34)
_FIGURE_HEIGHT, _NAME_HEIGHT, _LARGE_FIGURE_FROM_HEIGHT = 92, 26, 56


class Flying(Page):
    id = "flying"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._missions = itertools.cycle(visit.config.missions)
        self._legend = RadarLegend(lambda key: self.words(f"legend_{key}"))
        self.first = self.sky = FlightMap(self._round())
        self.sky.labelled = False
        self._cautions = [self._caution("bold", "normal"), self._caution("careful", "careful")]
        self._onward = {
            "scout": self.button("learn", lambda: self.sky.game.advance(), "primary"),
            "learn": self.button("take_off", lambda: self.sky.game.advance(), "primary"),
            "debrief": self.button("fly_again", lambda: self.sky.start(self._round()), "primary"),
        }

    def _caution(self, label: str, name: str) -> Button:
        return self.button(
            label,
            lambda: self.sky.game.choose_caution(name),
            on=lambda: self.sky.game.run.threshold == CAUTIONS[name],
        )

    def _round(self) -> Round:
        return Round(missions()[next(self._missions)])

    def tick(self, seconds: float) -> bool:
        game = self.sky.game
        if game.debrief:
            return False
        moved = game.tick(seconds)
        if debrief := game.debrief:
            self.visit.best.record(game.mission.id, debrief.score, debrief.stars)
            self.visit.router.focus = self._onward["debrief"]
        return moved

    def _draw_figure(self, canvas: Canvas, rect: Rect, label: str, value: int) -> None:
        number, name = rect.centred(rect.w, _FIGURE_HEIGHT).rows(GROW, _NAME_HEIGHT)
        style = _FIGURE if number.h > _LARGE_FIGURE_FROM_HEIGHT else _SMALL_FIGURE
        canvas.label(str(value), number, style, canvas.theme.gold, CENTRE)
        canvas.label(self.words(label), name, PROSE, align=CENTRE)

    def _draw_legend(self, canvas: Canvas, places: Places) -> Places:
        """Draws upwards from the empty row of buttons, and returns the places that are left."""
        row, height = places.upper_buttons, self._legend.height(places.upper_buttons.w)
        self._legend.draw(canvas, row._replace(y=row.bottom - height, h=height))
        extra = max(0, height - row.h)
        if self.rect.w > self.rect.h:
            return places._replace(aside=places.aside.trim(bottom=extra))
        return places._replace(picture=places.picture.trim(bottom=extra).square())

    def draw(self, canvas: Canvas) -> None:
        game, places = self.sky.game, places_in(self.rect)
        if game.debrief:
            places = self._draw_legend(canvas, places)
        draw_words(canvas, self.words(f"fly_{game.phase}"), places.words)
        self.show(self.sky, canvas, places.picture)
        if game.debrief:
            stars, figures = places.aside.rows(GROW, GROW, gap=SMALL_GAP)
            draw_stars(canvas, stars, self.sky.stars_lit)
            yours, best = figures.grid(2, 1)
            self._draw_figure(canvas, yours, "score", game.debrief.score)
            self._draw_figure(canvas, best, "best", self.visit.best.of(game.mission.id))
        elif game.phase != "fly":
            self._draw_figure(canvas, places.aside, "questions", game.budget)
        onward = [self._onward[game.phase]] if game.phase in self._onward else []
        cautions = self._cautions if game.phase in ("learn", "fly") else []
        self.show_buttons(canvas, places, cautions, onward)
