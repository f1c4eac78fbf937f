"""The panels of a round: its map, and what to do next."""

from collections.abc import Iterable

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import GROW, Rect, clamp
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CONTROL,
    GAP,
    MEDIUM_GAP,
    NUMBER,
    PROSE,
    SMALL_GAP,
    STRONG,
    TINY_GAP,
    WIDE_GAP,
    Color,
    Style,
)
from game.flight.debrief import spent_on
from game.flight.round import BRAINS, CAUTIONS, TANK, Round
from game.modes.fly.debrief_sheet import DebriefSheet, thrift_aim
from game.modes.fly.flight_map import FlightMap
from game.modes.fly.forecast_chart import draw_peak
from game.modes.fly.radar_legend import RadarLegend
from game.panels.context import Context
from game.panels.panel import Panel
from game.texts import texts
from game.views.aircraft import draw_star
from game.views.diagram import Diagram
from game.views.legend import Entry, Legend, data_entries, draw_short_legend
from game.views.snapshot import Snapshot
from game.widgets.button import Button, action_button, choice_buttons, show_row
from game.widgets.figures import percent
from game.widgets.scroll import Scroll

_LEGEND_WIDTH, _WIDEST_LEGEND = 320, 420  # beside the map
_WIDEST_LEGEND_ROW, _PEAK_WIDTH = 560, 27
_PHASES = ("scout", "learn", "fly", "debrief")
_CHOICES_IN = {"learn": ("Brain", "Caution"), "fly": ("Caution",)}
_TALL_PROSE, _GAUGE_VALUE = Style("text", 26), Style("mono", 24)
_SHORT_BELOW_HEIGHT = 560  # then the choices come first, and the words are left out
_TALL_FROM_HEIGHT, _SHORTEST_BRAIN = 762, 190
_STEP_HEIGHT, _STEP_BAR_TOP, _STEP_BAR_RADIUS, _NARROWEST_NUMBERED_STEP = 36, 31, 3, 84
_GAUGE_HEIGHT, _GAUGE_BAR_HEIGHT, _GAUGE_SPACING, _FULL_BUMPS = 46, 12, 66, 4
_CHOICE_HEIGHT, _CHOICE_SPACING, _CHOICE_NAME_WIDTH = 50, 62, 78
_BRAIN_SAMPLES = 4  # too few to show a silhouette, which the forecast's chart avoids
_AIM_HEIGHT, _AIM_STAR = 32, 11


class SkyPanel(Panel):
    title = "Airspace"

    def __init__(self, context: Context, sky: FlightMap) -> None:
        super().__init__(context, "map")
        self._sky = sky

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        game = self._sky.game
        if game.debrief:
            return
        schema = game.run.data.schema
        peaks = Entry(texts("flight")["legend"]["peaks"], draw_peak, _PEAK_WIDTH)
        legend = Legend([*data_entries(canvas.theme, schema, held=False), peaks], rect.w, rows=1)
        if game.phase != "scout" and legend.is_whole:
            legend.draw(canvas, rect, RIGHT)
        else:
            draw_short_legend(canvas, rect, schema)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if debrief := self._sky.game.debrief:
            legend = RadarLegend(texts("flight")["legend"].__getitem__, debrief)
            if rect.w > rect.h + _LEGEND_WIDTH:
                both = rect.centred(rect.h + WIDE_GAP + _WIDEST_LEGEND, rect.h)
                rect, side = both.columns(rect.h, GROW, gap=WIDE_GAP)
                legend.draw(canvas, side.centred(side.w, legend.height(side.w)))
            else:
                width = min(rect.w, max(rect.h, _WIDEST_LEGEND_ROW))
                height = legend.height(width)
                rect, foot = rect.centred(width, rect.h).rows(GROW, height, gap=MEDIUM_GAP)
                legend.draw(canvas, foot)
        self.show(self._sky, canvas, rect.square())


class Cockpit(Panel):
    """The cockpit shows how far the round has come, its gauges and choices, and the debrief."""

    def __init__(self, context: Context, sky: FlightMap) -> None:
        super().__init__(context, "cockpit")
        self._sky = sky

        def names(keys: Iterable[str]) -> dict[str, str]:
            return {key: key.capitalize() for key in keys}

        def caution() -> str | None:
            by_threshold = {value: name for name, value in CAUTIONS.items()}
            return by_threshold.get(self._game.run.threshold)

        tips = {
            name: f"Diverts when P(rough) is {percent(value)} or more"
            for name, value in CAUTIONS.items()
        }
        shapes = {
            name: "Hidden layers: " + "·".join(map(str, values["h"]))
            for name, values in BRAINS.items()
        }
        self._rows: dict[str, list[Button]] = {
            "Brain": choice_buttons(
                "brain",
                names(BRAINS),
                lambda: self._game.brain,
                lambda name: self._game.choose_brain(name),
                shapes,
            ),
            "Caution": choice_buttons(
                "caution",
                names(CAUTIONS),
                caution,
                lambda name: self._game.choose_caution(name),
                tips,
            ),
        }
        self._extras = {
            "learn": action_button(context.actions, "dials", "All the dials…"),
            "fly": action_button(
                context.actions, "fly.haste", "Fast forward", on=lambda: sky.hasty
            ),
        }
        self._brain = Diagram(lambda: Snapshot.of(sky.game.run), node_id="")
        self._brain.most_samples = _BRAIN_SAMPLES
        self._sheet = DebriefSheet(self._star_lit)
        self._scroll = Scroll("cockpit.scroll", self._draw_content)

    @property
    def _game(self) -> Round:
        return self._sky.game

    def _star_lit(self, index: int) -> float:
        """The map's reveal lights the stars. Without the map there is nothing to wait for."""
        debrief, layout = self._game.debrief, self.context.layout
        is_left_out = self.context.presenting and "map" not in layout.presented["fly"]
        if debrief and (is_left_out or layout.enlarged == self.id):
            return float([*debrief.ratings.values()][index].earned)
        return self._sky.star_lit(index)

    @property
    def heading(self) -> str:
        return self._game.mission.title

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        code = f"sky {self._game.sky.code}"
        if text_width(code, NUMBER) < rect.w:
            canvas.label(code, rect, NUMBER, canvas.theme.muted, RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if self._game.debrief:
            self.show(self._scroll, canvas, rect)
            return
        theme, reached = canvas.theme, _PHASES.index(self._game.phase)
        steps, body = rect.inset(TINY_GAP, 0).rows(_STEP_HEIGHT, GROW, gap=GAP)
        for index, cell in enumerate(steps.grid(len(_PHASES), 1, SMALL_GAP)):
            fill = theme.primary if index <= reached else theme.control
            canvas.box(cell.trim(top=_STEP_BAR_TOP), fill, _STEP_BAR_RADIUS)
            name = _PHASES[index].capitalize()
            if cell.w > _NARROWEST_NUMBERED_STEP:
                name = f"{index + 1} {name}"
            style, color = (STRONG, theme.text) if index == reached else (BODY, theme.muted)
            canvas.label(name, cell.trim(bottom=MEDIUM_GAP), style, color, CENTRE)
        game, spare = self._game, body.h - self._scroll.height
        if game.phase in ("learn", "fly") and spare > _SHORTEST_BRAIN:
            body, brain = body.rows(self._scroll.height + 1, GROW)
            self.show(self._brain, canvas, brain)
        self.show(self._scroll, canvas, body)

    def _draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        game, theme, top = self._game, canvas.theme, rect.y
        large = _TALL_PROSE if self.rect.h > _TALL_FROM_HEIGHT else PROSE
        if game.debrief:
            return self._sheet.draw(canvas, rect, game.debrief, self._scroll.rect.h)
        is_short = self.rect.h < _SHORT_BELOW_HEIGHT

        def say(words: str, style: Style, color: Color | None = None) -> None:
            nonlocal rect
            rect = rect.moved(0, canvas.paragraph(words, rect, style, color) + GAP)

        def gauge(name: str, value: str, share: float, color: Color) -> None:
            nonlocal rect
            line, bar = rect._replace(h=_GAUGE_HEIGHT).rows(GROW, _GAUGE_BAR_HEIGHT, gap=2)
            canvas.label(name, line, BODY, theme.muted)
            canvas.label(value, line, _GAUGE_VALUE, align=RIGHT)
            canvas.box(bar, theme.control, bar.h / 2)
            canvas.box(bar._replace(w=bar.w * clamp(share, 0, 1)), color, bar.h / 2)
            rect = rect.moved(0, _GAUGE_SPACING)

        if game.phase == "scout":
            say(game.mission.brief, large)
        is_led = self.context.workspace.purpose == "lesson"  # whose step says what to do
        if not is_short or (game.phase == "scout" and not is_led):
            say(texts("flight")["phases"][game.phase], large, theme.gold)
        if game.phase == "fly":
            left = TANK - game.plane.flown
            gauge("Fuel left", f"{left:.1f} km", left / TANK, theme.blue)
            gauge("Bumps", f"{game.bumps:.1f}", game.bumps / _FULL_BUMPS, theme.orange)
        else:
            share = game.budget / game.mission.budget
            gauge("Reports left to ask for", str(game.budget), share, theme.blue)
        if game.phase == "learn" and not is_short:
            correct = game.run.measures.training.accuracy or 0
            gauge("Reports that it gets right", percent(correct), correct, theme.violet)
        for title in _CHOICES_IN.get(game.phase, ()):
            row = rect._replace(h=_CHOICE_HEIGHT)
            canvas.label(title, row, BODY, theme.muted)
            buttons = row.trim(left=_CHOICE_NAME_WIDTH)
            show_row(parent, canvas, buttons, self._rows[title], gap=SMALL_GAP)
            rect = rect.moved(0, _CHOICE_SPACING)
        if game.phase in self._extras:
            row = rect._replace(h=CONTROL).trim(left=_CHOICE_NAME_WIDTH)
            parent.show(self._extras[game.phase], canvas, row)
            rect = rect.moved(0, CONTROL + 2)
        if game.phase != "fly":
            rect = self._draw_aims(canvas, rect.moved(0, MEDIUM_GAP))
        return rect.y - top

    def _draw_aims(self, canvas: Canvas, rect: Rect) -> Rect:
        """Draws what the stars ask for, and returns the room below."""
        game, bars = self._game, self._game.mission.bars
        spent = spent_on(game.mission, game.run, game.asked)
        aims = [
            (f"Score {bars.score} or more", ""),
            (f"Forecast {bars.accuracy} % or more right", ""),
            (thrift_aim(bars), f"now {spent}"),
        ]
        for aim, now in aims:
            star, words = rect._replace(h=_AIM_HEIGHT).columns(_AIM_HEIGHT, GROW)
            draw_star(canvas, (star.x + _AIM_STAR, star.cy), _AIM_STAR, 0)
            canvas.label(aim, words, BODY)
            color = canvas.theme.orange if spent > bars.thrift else canvas.theme.muted
            canvas.label(now, words, NUMBER, color, RIGHT)
            rect = rect.moved(0, _AIM_HEIGHT)
        return rect
