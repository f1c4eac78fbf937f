"""Draws a card: its formula, its plot and its lead, and under "More" the longer account."""

import re
from collections.abc import Callable, Collection
from functools import cache, partial
from typing import Any

from game.app.guide.examples import example_for
from game.app.guide.subject import Subject
from game.app.guide.working import Working, paragraphs_of
from game.app.workspaces import Workspaces
from game.data.weather.reports import is_air
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_height
from game.engine.geometry import Rect
from game.engine.motion import Memo, Throttled
from game.engine.node import ARROWS, Node
from game.engine.theme import (
    BODY,
    CONTROL,
    LINE_HEIGHT,
    MEDIUM_GAP,
    PROSE,
    STRONG,
    SUBHEADING,
    TICK,
    TINY_GAP,
    faded,
)
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files.setup_string import read_setup
from game.net.losses import CLASS_LOSSES, LOSSES
from game.net.optimizers import OPTIMIZERS
from game.texts import texts
from game.views.function_plots import draw_activation, draw_loss, draw_number_loss
from game.widgets.button import Button
from game.widgets.scroll import Scroll

_NARROWEST_WITH_PROSE, _PARAGRAPH_GAP, _PLOT_HEIGHT = 340, 12, 220
_FORMULA_PADDING, _FORMULA_OPACITY = 10, 0.14
_REFRESH_SECONDS = 0.3
_SPACE_IN_A_TERM = re.compile(r"(?<=[−+×÷=,]) ")  # a line may break before a sign, but not after


@cache
def cards() -> dict[str, dict[str, Any]]:
    """Returns the guide's cards, by ids such as `train.map` and `loss.ce`."""
    return {
        f"{group}.{key}": card
        for group, members in texts("guide")["cards"].items()
        for key, card in members.items()
    }


def run_to_try(card: str) -> Run:
    """The run that a card's suggestion starts from."""
    setup = texts("guide")["setups"][cards()[card]["setup"]]
    return Run(Settings.of({"seed": 1} | read_setup(setup)))


def _formula(card: str) -> str | None:
    group, _, key = card.partition(".")
    if group == "loss":
        loss = LOSSES[key]
        if loss.far:
            return f"L = {loss.number} up to |e| = 1, and then {loss.far}"
        return f"L = {loss.two or loss.number}"
    return OPTIMIZERS[key].rule if group == "opt" else cards()[card].get("formula")


def _draw_plate(canvas: Canvas, rect: Rect, formula: str) -> Rect:
    """Like the other parts of a card, it returns the room below it."""
    height = text_height(formula, BODY, rect.w - 2 * _FORMULA_PADDING)
    plate, violet = rect._replace(h=height + 2 * _FORMULA_PADDING), canvas.theme.violet
    canvas.box(plate, faded(violet, _FORMULA_OPACITY))
    canvas.paragraph(formula, plate.inset(_FORMULA_PADDING), BODY, violet, CENTRE)
    return rect.moved(0, plate.h + _PARAGRAPH_GAP)


def _draw_heading(canvas: Canvas, rect: Rect, key: str) -> Rect:
    line = rect.moved(0, TINY_GAP)._replace(h=LINE_HEIGHT)
    canvas.label(texts("guide")["more"][key], line, STRONG, canvas.theme.gold)
    return rect._replace(y=line.bottom + TINY_GAP)


class _MoreButton(Button):
    """While it is unfolded and has the focus, the arrows scroll through what it has opened."""

    def __init__(self, card: str, is_open: Callable[[], bool], act: Callable[[], object]) -> None:
        words, self._is_open = texts("guide")["more"], is_open
        super().__init__(
            f"guide.more.{card}",
            lambda: words["fold" if is_open() else "unfold"],
            act,
            tip=words["tip"],
            icon=lambda: "minus" if is_open() else "plus",
        )

    def key(self, chord: str) -> bool:
        if chord in ("up", "down") and self._is_open() and self.parent:
            return self.parent.wheel(-ARROWS[chord][1])
        return super().key(chord)


class CardView:
    def __init__(self, workspaces: Workspaces, scroll: Scroll) -> None:
        self._workspaces, self._scroll = workspaces, scroll
        self.is_being_tried = False
        self._unfolded: frozenset[str] = frozenset()
        self._throttle = Throttled[dict[str, Working]](_REFRESH_SECONDS)
        self._examples: dict[str, Working] = {}
        self._tallest = Memo[dict[tuple[str, int, float], float]]()
        self._kind: object = None
        words = texts("guide")["more"]
        self._more = {
            name: _MoreButton(name, partial(self._is_unfolded, name), partial(self._toggle, name))
            for name in cards()
        }
        self._set_up = {
            name: Button(f"guide.try.{name}", words["set_up"], partial(self._start, name),
                         tip=words["set_up_tip"], icon="play")
            for name, card in cards().items() if "setup" in card
        }  # fmt: skip

    def _is_unfolded(self, name: str) -> bool:
        return name in self._unfolded

    def _toggle(self, name: str) -> None:
        self._unfolded, self.is_being_tried = self._unfolded ^ {name}, False
        if self._is_unfolded(name):
            self._scroll_to(self._more[name])

    def _scroll_to(self, button: Button) -> None:
        """What follows it would otherwise lie below the edge."""
        self._scroll.height += self._scroll.rect.h  # until it is measured again
        self._scroll.reveal(button.rect._replace(h=self._scroll.rect.h))

    def _start(self, name: str) -> None:
        self._workspaces.swap_in(run_to_try(name), texts("guide")["more"]["undo"])
        modes, button = self._workspaces.modes, self._set_up[name]
        modes.selection.select(None)
        modes.layout.show_tab("network")  # many suggestions look there
        self.is_being_tried = True
        self._scroll_to(button)
        if button.focused:  # Space should now train, and not set it up again
            button.router.focus = self._scroll

    def refresh(self, canvas: Canvas, names: Collection[str]) -> object:
        """Brings the examples of these cards up to date, and returns all that the cards show."""
        modes, names = self._workspaces.modes, [name for name in names if name in self._unfolded]
        schema = modes.workspace.run.data.schema
        if not names:
            return schema
        subject = Subject(modes)
        self._kind = (names, modes.current, modes.workspace.ready, subject.data.schema)
        self._examples = self._throttle.get(
            canvas,
            self._kind,
            subject.key,
            lambda: {n: example_for(n, cards()[n].get("example"), modes) for n in names},
        )
        return schema, self._examples

    def draw(self, parent: Node, canvas: Canvas, rect: Rect, name: str) -> float:
        """Returns the y at which the card ends."""
        rect = self._draw_lead(canvas, rect, name)
        parent.show(self._more[name], canvas, rect._replace(h=CONTROL))
        rect = rect.moved(0, CONTROL + _PARAGRAPH_GAP)
        if not self._is_unfolded(name):
            return rect.y
        card = cards()[name]
        rect = _draw_prose(canvas, _draw_heading(canvas, rect, "why"), card["why"])
        rect = self._draw_example(canvas, _draw_heading(canvas, rect, "example"), name)
        rect = _draw_heading(canvas, rect, "try")
        if button := self._set_up.get(name):
            parent.show(button, canvas, rect._replace(w=button.width, h=CONTROL))
            rect = rect.moved(0, CONTROL + MEDIUM_GAP)
        return _draw_prose(canvas, rect, card["try"]).y

    def _draw_lead(self, canvas: Canvas, rect: Rect, name: str) -> Rect:
        card, (group, _, key) = cards()[name], name.partition(".")
        rect = rect.moved(0, canvas.paragraph(card["title"], rect, SUBHEADING) + MEDIUM_GAP)
        if formula := _formula(name):
            rect = _draw_plate(canvas, rect, formula)
        if group in ("loss", "act") and self._workspaces.current.ready:
            plot = draw_loss if key in CLASS_LOSSES else draw_number_loss
            (plot if group == "loss" else draw_activation)(
                canvas, rect._replace(h=_PLOT_HEIGHT), key
            )
            rect = rect.moved(0, _PLOT_HEIGHT + _PARAGRAPH_GAP)
        schema = self._workspaces.run.data.schema
        variant = "pictures" if schema.is_pictures else "text"
        text = card.get("weather" if is_air(schema.task) else variant, card["text"])
        rect = _draw_prose(canvas, rect, text)
        if key_words := texts("guide")["symbols"].get(group):
            height = canvas.paragraph(key_words, rect, TICK, canvas.theme.muted)
            rect = rect.moved(0, height + _PARAGRAPH_GAP)
        return rect

    def _draw_example(self, canvas: Canvas, rect: Rect, name: str) -> Rect:
        """It keeps the most room that it has needed, or the rest would jump as digits change."""
        below = rect
        for text, is_equation in self._examples[name]:
            if is_equation:
                below = _draw_plate(canvas, below, _SPACE_IN_A_TERM.sub("\u00a0", text))
            else:
                below = _draw_prose(canvas, below, text)
        tallest, key = (
            self._tallest.get(self._kind, dict),
            (name, len(self._examples[name]), rect.w),
        )
        tallest[key] = max(tallest.get(key, 0.0), round(below.y - rect.y))
        return rect.moved(0, tallest[key])


def _draw_prose(canvas: Canvas, rect: Rect, text: str) -> Rect:
    style = PROSE if rect.w > _NARROWEST_WITH_PROSE else BODY
    for paragraph in paragraphs_of(text):
        rect = rect.moved(0, canvas.paragraph(paragraph, rect, style) + _PARAGRAPH_GAP)
    return rect
