"""The panels of a round: its map, and what to do next."""

from collections.abc import Iterable
from functools import partial

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_height
from game.engine.geometry import GROW, Rect, clamp
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CONTROL,
    GAP,
    HEADING,
    MEDIUM_GAP,
    NUMBER,
    PROSE,
    SMALL_GAP,
    STRONG,
    TINY_GAP,
    WIDE_GAP,
    Color,
    Style,
    faded,
)
from game.flight.debrief import Debrief
from game.flight.round import BRAINS, CAUTIONS, TANK, Round
from game.modes.fly.flight_map import FlightMap
from game.modes.fly.radar_legend import RadarLegend
from game.panels.context import Context
from game.panels.panel import Panel
from game.texts import texts
from game.views.aircraft import draw_stars
from game.views.diagram import Diagram
from game.views.legend import draw_short_legend
from game.views.snapshot import Snapshot
from game.widgets.button import Button, action_button, choice_buttons, show_row
from game.widgets.figures import percent
from game.widgets.scroll import Scroll

_LEGEND_WIDTH, _WIDEST_LEGEND = 320, 420  # beside the map
_PHASES = ("scout", "learn", "fly", "debrief")
_CHOICES_IN = {"learn": ("Brain", "Caution"), "fly": ("Caution",)}
_TALL_PROSE, _TALL_SCORE, _GAUGE_VALUE = Style("text", 26), Style("bold", 40), Style("mono", 24)
_RESULT, _TALL_RESULT = (216, 40, 90), (320, 56, 104)  # heights: in all, the score, the table
_TALL_FROM_HEIGHT, _SHORTEST_BRAIN = 762, 190
_STEP_HEIGHT, _STEP_BAR_TOP, _STEP_BAR_RADIUS, _NARROWEST_NUMBERED_STEP = 36, 31, 3, 84
_GAUGE_HEIGHT, _GAUGE_BAR_HEIGHT, _GAUGE_SPACING, _FULL_BUMPS_KM = 46, 12, 66, 4
_CHOICE_HEIGHT, _CHOICE_SPACING, _CHOICE_NAME_WIDTH = 50, 62, 78
_BRAIN_SAMPLES = 4  # too few to show a silhouette, which the forecast's chart avoids
_ADVICE_PADDING = (16, 14)
_ADVICE_OPACITY, _ADVICE_RADIUS, _RULE_GAP = 0.12, 12, 12


class SkyPanel(Panel):
    title = "Airspace"

    def __init__(self, context: Context, sky: FlightMap) -> None:
        super().__init__(context, "map")
        self._sky, self._legend = sky, RadarLegend(texts("flight")["legend"].__getitem__)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        game = self._sky.game
        if not game.debrief:
            draw_short_legend(canvas, rect, game.run.data.schema)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if self._sky.game.debrief and rect.w > rect.h + _LEGEND_WIDTH:
            both = rect.centred(rect.h + WIDE_GAP + _WIDEST_LEGEND, rect.h)
            rect, legend = both.columns(rect.h, GROW, gap=WIDE_GAP)
            self._legend.draw(canvas, legend.centred(legend.w, self._legend.height(legend.w)))
        elif self._sky.game.debrief:
            width = rect.square().w
            height = self._legend.height(width)
            rect, legend = rect.centred(width, rect.h).rows(GROW, height, gap=MEDIUM_GAP)
            self._legend.draw(canvas, legend)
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
        self._scroll = Scroll("cockpit.scroll", self._draw_content)

    @property
    def _game(self) -> Round:
        return self._sky.game

    @property
    def heading(self) -> str:
        return self._game.mission.title

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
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
            return self._draw_debrief(canvas, rect, game.debrief, large) - top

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
        say(texts("flight")["phases"][game.phase], large, theme.gold)
        if game.phase == "fly":
            left = TANK - game.plane.flown
            gauge("Fuel left", f"{left:.1f} km", left / TANK, theme.blue)
            gauge("Bumps", f"{game.rough_km:.1f} km", game.rough_km / _FULL_BUMPS_KM, theme.orange)
        else:
            share = game.budget / game.mission.budget
            gauge("Reports left to ask for", str(game.budget), share, theme.blue)
        if game.phase == "learn":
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
        return rect.y - top

    def _draw_debrief(self, canvas: Canvas, rect: Rect, debrief: Debrief, large: Style) -> float:
        """Draws the score and the advice, and returns the y at which they end."""
        theme, tall = canvas.theme, self.rect.h > _TALL_FROM_HEIGHT
        result_height, score_height, table_height = _TALL_RESULT if tall else _RESULT
        result = rect._replace(h=result_height)
        stars, score, table = result.rows(GROW, score_height, table_height, gap=MEDIUM_GAP)
        draw_stars(canvas, stars, self._sky.stars_lit)
        style = _TALL_SCORE if tall else HEADING
        canvas.label(f"{debrief.score} of 100", score, style, align=CENTRE)
        best = debrief.best
        rows = (
            ("", "you", "best"),
            ("Fuel used", f"{debrief.km:.1f} km", f"{best.km:.1f} km"),
            ("Bumps", f"{debrief.rough_km:.1f} km", f"{best.rough_km:.1f} km"),
        )
        for line, (name, yours, ideal) in zip(table.grid(1, len(rows)), rows, strict=True):
            write = partial(canvas.label, style=NUMBER if name else BODY, align=RIGHT)
            canvas.label(name, line, BODY, theme.muted)
            write(yours, line.trim(right=line.w / 3))
            write(ideal, line, color=theme.teal)
        across, down = _ADVICE_PADDING
        height = text_height(debrief.advice, large, rect.w - 2 * across) + 2 * down
        plate = Rect(rect.x, table.bottom + GAP, rect.w, height)
        canvas.box(plate, faded(theme.gold, _ADVICE_OPACITY), _ADVICE_RADIUS)
        canvas.paragraph(debrief.advice, plate.inset(across, down), large, theme.gold)
        bump, (two, three) = debrief.mission.bump_cost, debrief.mission.pars
        own_cost, best_cost = debrief.cost_of(debrief), debrief.cost_of(best)
        lines = [
            f"A km of bumps costs {bump:g} km of fuel.",
            f"Your cost: {debrief.km:.1f} + {bump:g} × {debrief.rough_km:.1f} = {own_cost:.1f} km",
            f"Score: best {best_cost:.1f} ÷ {own_cost:.1f} = {debrief.score} %"
            if own_cost >= best_cost
            else f"That beats the planner's {best_cost:.1f} km, so it scores 100.",
            f"Two stars at {two}, three at {three}.",
        ]
        if not debrief.forecast_rough_air:
            lines.append("Your net took off expecting calm everywhere, so it drew no white line.")
        y = plate.bottom + _RULE_GAP
        for words in lines:
            y += canvas.paragraph(words, rect._replace(y=y), large) + SMALL_GAP
        return y
