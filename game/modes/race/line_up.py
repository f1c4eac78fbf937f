"""Chooses what a race varies."""

import math
from functools import partial

from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.theme import BODY, MEDIUM_GAP, ROW_GAP, SMALL_GAP, STRONG, TICK
from game.errors import UserError
from game.experiment.line_ups import FEWEST, INGREDIENTS, MOST, Entrant, ingredient_for
from game.experiment.race import OPINIONS, RaceSetup
from game.experiment.settings import FIELDS
from game.panels.context import Context
from game.panels.panel import Panel
from game.widgets.button import Button, action_button, choice_buttons
from game.widgets.figures import percent
from game.widgets.scroll import Scroll
from game.widgets.slider import HEIGHT, Slider

_TARGETS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 1.0)
_MOST_ENTRANTS = max(len(ingredient.entrants) for ingredient in INGREDIENTS.values())
_BUTTON_HEIGHT = 38
_ROW = _BUTTON_HEIGHT + SMALL_GAP
_HEADING_HEIGHT = 30


class LineUp(Panel):
    title = "Change one thing"

    def __init__(self, context: Context, setup: RaceSetup) -> None:
        super().__init__(context, "lineup")
        self.corner, self._setup = [], setup
        names = {key: ingredient.name for key, ingredient in INGREDIENTS.items()}
        self._ingredients = choice_buttons(
            "vary", names, lambda: None if setup.opinions else setup.ingredient, setup.vary
        )
        self._entrants = [self._entrant(index) for index in range(_MOST_ENTRANTS)]
        self._opinions = action_button(
            context.actions, "race.opinions", "Second opinions", on=lambda: setup.opinions
        )
        self._dials = action_button(context.actions, "dials", "Data and dials…")
        self._target = Slider(
            "race.target",
            "Finish line",
            _TARGETS,
            lambda: setup.target,
            partial(setattr, setup, "target"),
            show=percent,
            tip="The share of examples to get right, or of a number's variation to explain",
        )
        self._scroll = Scroll("lineup.scroll", self._draw_content)

    @property
    def _choices(self) -> list[Entrant]:
        return ingredient_for(self._setup.ingredient, self.context.run.data.task).entrants

    def _entrant(self, index: int) -> Button:
        toggle, is_in = partial(self._toggle, index), partial(self._is_in, index)
        return Button(
            f"entrant.{index + 1}", lambda: self._choices[index][0], toggle, on=is_in, style=TICK
        )

    def _is_in(self, entrant: int) -> bool:
        return entrant in self._setup.chosen(self.context.run.data.task)

    def _toggle(self, entrant: int) -> None:
        try:
            self._setup.toggle(entrant, self.context.run.data.task)
        except UserError as error:
            self.context.app.say(str(error))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        self.show(self._scroll, canvas, rect)

    def _show_grid(self, parent: Node, canvas: Canvas, rect: Rect, buttons: list[Button]) -> Rect:
        """Shows buttons two abreast, and returns the room below them."""
        rows = math.ceil(len(buttons) / 2)
        cells = rect._replace(h=rows * _ROW - SMALL_GAP).grid(2, rows, SMALL_GAP)
        for button, cell in zip(buttons, cells, strict=False):
            parent.show(button, canvas, cell)
        return rect.moved(0, rows * _ROW)

    def _draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        top, setup = rect.y, self._setup
        settings, muted = self.context.settings, canvas.theme.muted
        rect = self._show_grid(parent, canvas, rect, self._ingredients)
        parent.show(self._opinions, canvas, rect._replace(h=_BUTTON_HEIGHT))
        rect = rect.moved(0, _ROW + MEDIUM_GAP)
        if setup.opinions:
            words = (
                f"{OPINIONS} nets, alike but for their starting weights. Where they disagree,"
                " they are guessing."
            )
            rect = rect.moved(0, canvas.paragraph(words, rect, BODY, muted))
        else:
            words = f"Choose {FEWEST} to {MOST} runners"
            canvas.label(words, rect._replace(h=_HEADING_HEIGHT), STRONG)
            rect = rect.moved(0, _HEADING_HEIGHT + SMALL_GAP)
            rect = self._show_grid(parent, canvas, rect, self._entrants[: len(self._choices)])
        parent.show(self._target, canvas, rect.moved(0, MEDIUM_GAP)._replace(h=HEIGHT))
        rect = rect.moved(0, HEIGHT + 2 * MEDIUM_GAP)
        name = self.context.run.data.source or FIELDS["w"].show(settings.source)
        words = (
            f"All else is as in Train: {name}, {FIELDS['h'].show(settings.hidden)}"
            f" {settings.activation}, {settings.optimizer} at {settings.rate:g}."
        )
        rect = rect.moved(0, canvas.paragraph(words, rect, TICK, muted) + ROW_GAP)
        parent.show(self._dials, canvas, rect._replace(h=_BUTTON_HEIGHT))
        return rect.y + _ROW - top
