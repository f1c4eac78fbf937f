"""The panels of a round: its map, and what to do next."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_height
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import BODY, GAP, MEDIUM_GAP, NUMBER, SMALL_GAP, STRONG, Color, Style, faded
from game.flight.debrief import Debrief
from game.flight.round import BRAINS, CAUTIONS, TANK, Round
from game.modes.fly.flight_map import FlightMap
from game.modes.fly.radar_legend import RadarLegend
from game.panels.context import Context
from game.panels.panel import Panel
from game.teaching import texts
from game.views.aircraft import draw_stars
from game.views.data_map import draw_legend
from game.views.diagram import Diagram
from game.views.snapshot import Snapshot
from game.widgets.button import Button, action_button, choice_buttons, show_row
from game.widgets.figures import percent
from game.widgets.scroll import Scroll

_PHASES = ("scout", "learn", "fly", "debrief")
_LEGEND_GAP = 8
_PILOTS = {"auto": "Autopilot", "drawn": "Draw", "hand": "Steer"}


class SkyPanel(Panel):
    title = "Airspace"

    def __init__(self, context: Context, sky: FlightMap) -> None:
        super().__init__(context, "map")
        self._sky, self._legend = sky, RadarLegend(texts("flight")["legend"].__getitem__)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        game = self._sky.game
        if not game.debrief:
            draw_legend(canvas, rect, game.run.data.schema, held=False)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if self._sky.game.debrief:
            width = min(rect.w, rect.h - self._legend.height(rect.square().w) - _LEGEND_GAP)
            rect, legend = rect.centred(width, rect.h).rows(
                GROW, self._legend.height(width), gap=_LEGEND_GAP
            )
            self._legend.draw(canvas, legend)
        self.show(self._sky, canvas, rect.square())


class Cockpit(Panel):
    def __init__(self, context: Context, sky: FlightMap) -> None:
        super().__init__(context, "cockpit")
        self.title, self._sky = "Mission", sky

        def names(keys: Iterable[str]) -> dict[str, str]:
            return {key: key.capitalize() for key in keys}

        def caution() -> str | None:
            return next(
                (name for name, value in CAUTIONS.items() if value == self._game.run.threshold),
                None,
            )

        def hand_over(pilot: Any) -> None:
            self._game.hand_over(pilot)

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
            "Route": choice_buttons("pilot", _PILOTS, lambda: self._game.pilot, hand_over),
        }
        self._extras = {
            "learn": action_button(context.actions, "dials", "All the dials…"),
            "fly": action_button(
                context.actions, "fly.haste", "Fast forward", on=lambda: sky.hasty
            ),
        }
        self._brain = Diagram(lambda: Snapshot.of(sky.game.run), node_id="")
        self._scroll = Scroll("cockpit.scroll", self._draw_content)

    @property
    def _game(self) -> Round:
        return self._sky.game

    def draw(self, canvas: Canvas) -> None:
        self.title = self._game.mission.title
        super().draw(canvas)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        theme, (steps, body) = canvas.theme, rect.inset(4, 0).rows(36, GROW, gap=GAP)
        for number, (phase, cell) in enumerate(
            zip(_PHASES, steps.grid(4, 1, SMALL_GAP), strict=True), 1
        ):
            now, done = phase == self._game.phase, number - 1 <= _PHASES.index(self._game.phase)
            canvas.box(cell.trim(top=31), theme.primary if done else theme.control, 3)
            name = f"{number} {phase.capitalize()}" if cell.w > 84 else phase.capitalize()
            canvas.label(
                name,
                cell.trim(bottom=8),
                STRONG if now else BODY,
                theme.text if now else theme.muted,
                CENTRE,
            )
        game, spare = self._game, body.h - self._scroll.height
        if game.phase != "scout" and spare > 190:
            body, brain = body.rows(self._scroll.height + 1, GROW)
            self.show(self._brain, canvas, brain)
        self.show(self._scroll, canvas, body)

    def _draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        game, theme, top = self._game, canvas.theme, rect.y
        large = Style("text", 26 if self.rect.h > 762 else 20)
        if game.debrief:
            return self._draw_debrief(canvas, rect, game.debrief, large) - top

        def say(words: str, style: Style, color: Color | None = None) -> None:
            nonlocal rect
            rect = rect.moved(0, canvas.paragraph(words, rect, style, color) + 16)

        if game.phase == "scout":
            say(game.mission.brief, large)
        say(texts("flight")["phases"][game.phase], large, theme.gold)
        if game.phase == "fly":
            left = TANK - game.plane.flown
            rect = self._gauge(canvas, rect, "Fuel left", f"{left:.1f} km", left / TANK, theme.blue)
            rect = self._gauge(
                canvas, rect, "Bumps", f"{game.rough_km:.1f} km", game.rough_km / 4, theme.orange
            )
        else:
            rect = self._gauge(
                canvas,
                rect,
                "Reports left to ask for",
                str(game.budget),
                game.budget / game.mission.budget,
                theme.blue,
            )
        if game.phase == "learn":
            correct = game.run.measures.training.accuracy or 0
            rect = self._gauge(
                canvas, rect, "Reports that it gets right", percent(correct), correct, theme.violet
            )
        for title in {"learn": ("Brain", "Caution", "Route"), "fly": ("Caution", "Route")}.get(
            game.phase, ()
        ):
            canvas.label(title, rect._replace(h=50), BODY, theme.muted)
            show_row(
                parent, canvas, rect._replace(h=50).trim(left=78), self._rows[title], gap=SMALL_GAP
            )
            rect = rect.moved(0, 62)
        if game.phase in self._extras:
            parent.show(self._extras[game.phase], canvas, rect._replace(h=42).trim(left=78))
            rect = rect.moved(0, 44)
        return rect.y - top

    def _gauge(
        self, canvas: Canvas, rect: Rect, name: str, value: str, share: float, color: Color
    ) -> Rect:
        line, bar = rect._replace(h=46).rows(GROW, 12, gap=2)
        canvas.label(name, line, BODY, canvas.theme.muted)
        canvas.label(value, line, Style("mono", 24), align=RIGHT)
        canvas.box(bar, canvas.theme.control, 6)
        canvas.box(bar._replace(w=bar.w * max(0, min(1, share))), color, 6)
        return rect.moved(0, 66)

    def _draw_debrief(self, canvas: Canvas, rect: Rect, debrief: Debrief, large: Style) -> float:
        theme, tall = canvas.theme, self.rect.h > 762
        stars, score, table = rect._replace(h=320 if tall else 216).rows(
            GROW, 56 if tall else 40, 104 if tall else 90, gap=MEDIUM_GAP
        )
        draw_stars(canvas, stars, min(debrief.stars, max(0, 2.5 * self._sky.revealed - 2)))
        canvas.label(
            f"{debrief.score} of 100", score, Style("bold", 40 if tall else 28), align=CENTRE
        )
        best = debrief.best
        rows = (
            ("", "you", "best"),
            ("Fuel used", f"{debrief.km:.1f} km", f"{best.km:.1f} km"),
            ("Bumps", f"{debrief.rough_km:.1f} km", f"{best.rough_km:.1f} km"),
        )
        for line, (name, yours, ideal) in zip(table.grid(1, 3), rows, strict=True):
            write = partial(canvas.label, style=NUMBER if name else BODY, align=RIGHT)
            canvas.label(name, line, BODY, theme.muted)
            write(yours, line.trim(right=line.w / 3))
            write(ideal, line, color=theme.teal)
        plate = Rect(
            rect.x, table.bottom + 16, rect.w, text_height(debrief.advice, large, rect.w - 32) + 28
        )
        canvas.box(plate, faded(theme.gold, 0.12), 12)
        canvas.paragraph(debrief.advice, plate.inset(16, 14), large, theme.gold)
        mission = debrief.mission
        rule = (
            f"A km of bumps costs as much as {mission.bump_cost:g} km of fuel. Two stars at"
            f" {mission.pars[0]}, three at {mission.pars[1]}."
        )
        return (
            plate.bottom
            + 12
            + canvas.paragraph(rule, rect._replace(y=plate.bottom + 12), BODY, theme.muted)
        )
