"""Fly, for a passer-by."""

import itertools

from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.theme import PROSE, SMALL_GAP, Style
from game.experiment.settings import new_seed
from game.flight.debrief import Debrief
from game.flight.missions import missions
from game.flight.round import CAUTIONS, Round
from game.kiosk.page import Page, Places, Visit, draw_words, places_in
from game.modes.fly.flight_map import FlightMap
from game.modes.fly.radar_legend import RadarLegend
from game.views.aircraft import draw_star
from game.widgets.button import Button

_FIGURE, _SMALL_FIGURE = Style("bold", 52), Style("bold", 34)
_FIGURE_HEIGHT, _NAME_HEIGHT, _LARGE_FIGURE_FROM_HEIGHT = 92, 26, 56
_STAR_NAME_SIZE = 18


class Flying(Page):
    id = "flying"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._missions = itertools.cycle(visit.config.missions)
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
        return Round(missions()[next(self._missions)], new_seed())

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

    def _draw_legend(self, canvas: Canvas, places: Places, debrief: Debrief) -> Places:
        """Draws upwards from the empty row of buttons, and returns the places that are left."""
        legend = RadarLegend(lambda key: self.words(f"legend_{key}"), debrief)
        row, height = places.upper_buttons, legend.height(places.upper_buttons.w)
        legend.draw(canvas, row._replace(y=row.bottom - height, h=height))
        extra = max(0, height - row.h)
        if self.rect.w > self.rect.h:
            return places._replace(aside=places.aside.trim(bottom=extra))
        return places._replace(picture=places.picture.trim(bottom=extra).square())

    def _draw_stars(self, canvas: Canvas, rect: Rect, debrief: Debrief) -> None:
        cells = rect.grid(len(debrief.ratings), 1)
        for index, (name, cell) in enumerate(zip(debrief.ratings, cells, strict=True)):
            star, words = cell.centred(cell.w, _FIGURE_HEIGHT).rows(GROW, _NAME_HEIGHT)
            draw_star(canvas, (star.cx, star.cy), star.h / 2, self.sky.star_lit(index))
            draw_words(canvas, self.words(f"star_{name}"), words, _STAR_NAME_SIZE, align=CENTRE)

    def draw(self, canvas: Canvas) -> None:
        game, places = self.sky.game, places_in(self.rect)
        if game.debrief:
            places = self._draw_legend(canvas, places, game.debrief)
        draw_words(canvas, self.words(f"fly_{game.phase}"), places.words)
        self.show(self.sky, canvas, places.picture)
        if game.debrief:
            stars, figures = places.aside.rows(GROW, GROW, gap=SMALL_GAP)
            self._draw_stars(canvas, stars, game.debrief)
            yours, best = figures.grid(2, 1)
            self._draw_figure(canvas, yours, "score", game.debrief.score)
            self._draw_figure(canvas, best, "best", self.visit.best.of(game.mission.id))
        elif game.phase != "fly":
            spare = game.mission.budget - game.mission.thrifty_budget
            left, kept = places.aside.grid(2, 1)
            self._draw_figure(canvas, left if spare else places.aside, "questions", game.budget)
            if spare:
                self._draw_figure(canvas, kept, "spare", spare)
        onward = [self._onward[game.phase]] if game.phase in self._onward else []
        cautions = self._cautions if game.phase in ("learn", "fly") else []
        self.show_buttons(canvas, places, cautions, onward)
