"""The lesson's step in large type, over its answers, its own figures and its buttons."""

from collections.abc import Callable
from functools import partial

from game.app.lesson_launcher import LessonLauncher
from game.app.lesson_question import Answers
from game.engine.canvas import CENTRE, LEFT, RIGHT, Canvas
from game.engine.fonts import abridged, even_width, fits, largest_fitting, text_height, text_width
from game.engine.geometry import GROW, Grow, Rect
from game.engine.motion import Throttled
from game.engine.node import Node
from game.engine.theme import (
    GAP,
    LARGE,
    MEDIUM_GAP,
    PANEL_RADIUS,
    PROSE,
    ROW_GAP,
    SMALL_GAP,
    TICK,
    TINY_GAP,
    Style,
)
from game.lessons.facts import LABELS
from game.lessons.lesson import MOST_CHOICES
from game.lessons.player import LessonPlayer
from game.widgets.button import Button, show_row
from game.widgets.icons import draw_icon
from game.widgets.popup import Dropdown, Item

_SIZES, _SLIDE_SIZES, _FIGURE = (
    (30, 26, 22, 20, 18, 16),
    (54, 44, 36, 30, 26, 22),
    Style("mono", 20),
)
_BORDER, _INSET, _MARK_WIDTH, _MARK_RADIUS = 2, (14, 6), 34, 15
_WORDS_HEIGHT, _PRESENTED_WORDS_HEIGHT, _ROW_HEIGHT = 66, 60, 36
_JUMP_WIDTH, _BUTTONS_WIDTH, _LEAVE_WIDTH, _TWO_ROWS_BELOW_WIDTH = 120, 236, 34, 900
_SLIDE_MARGIN, _SLIDE_CHOICE_HEIGHT, _SLIDE_ANSWERS_WIDTH, _OUTCOME_WEIGHT = 0.06, 64, 900, 0.5


class _Area(Node):
    """A named part of the strip, so that a check of the screen can leave it out."""

    def __init__(self, node_id: str, draw: Callable[[Canvas, Rect], object]) -> None:
        self.id, self._draw = node_id, draw

    def draw(self, canvas: Canvas) -> None:
        self._draw(canvas, self.rect)


class LessonStrip(Node):
    id = "lesson"

    def __init__(self, launcher: LessonLauncher, player: LessonPlayer) -> None:
        self.player, self._launcher = player, launcher
        self._answers, self._figures = Answers(player), Throttled[list[str]]()
        self._words = _Area("lesson.words", self._draw_words)
        self._controls = _Area("lesson.buttons", self._draw_controls)
        self._jump = Dropdown(
            "lesson.steps",
            self._place,
            self._places,
            f"{player.lesson.title}. Jump to a step.",
        )
        self._leave = Button(
            "lesson.leave", "", launcher.ask_to_leave, icon="close", kind="ghost", tip="Leave"
        )
        self._next = Button(
            "lesson.next",
            lambda: "Finish" if player.is_last and not launcher.has_next_part else "Next",
            launcher.go_on,
            tip="PageDown",
        )
        self._buttons = [
            Button("lesson.previous", "", launcher.go_back, icon="left",
                   enabled=lambda: launcher.can_go_back, tip="Go back (PageUp)"),
            Button("lesson.do", self._doing, partial(launcher.click, True),
                   enabled=lambda: not player.done),
            self._next,
        ]  # fmt: skip

    def _doing(self) -> str:
        if self.player.performing:
            return "Skip ahead"
        if self.player.is_stepwise:
            return "Next stage"
        return "Reveal" if self.player.step.ask else "Do it for me"

    def _place(self) -> str:
        course, player = self._launcher.course, self.player
        if course and len(player.lesson.steps) == 1:
            return f"{self._launcher.part + 1} of {len(course.parts)}"
        return f"{player.index + 1} of {len(player.lesson.steps)}"

    def _places(self) -> list[Item]:
        """The lesson's steps, and in a course the other parts around them."""
        player, launcher = self.player, self._launcher
        steps = [
            Item(str(n + 1), f"{n + 1}. {step.heading}", partial(player.jump, n), n == player.index)
            for n, step in enumerate(player.lesson.steps)
        ]
        parts = [
            Item(f"part{n + 1}", part.steps[0].heading if part.steps[0].is_slide else part.title,
                 partial(launcher.go_to_part, n))
            for n, part in enumerate(launcher.course.parts if launcher.course else ())
        ]  # fmt: skip
        return [*parts[: launcher.part], *steps, *parts[launcher.part + 1 :]]

    def height_for(self, width: float, large: bool) -> float:
        """It stays the same through a step, so that the panels do not move."""
        room = width - 2 * _INSET[0] - _MARK_WIDTH - ROW_GAP
        step, usual = self.player.step, _PRESENTED_WORDS_HEIGHT if large else _WORDS_HEIGHT
        asked, why = (step.ask.text, step.ask.why or "") if step.ask else ("", "")
        outcome = f"{step.claim.text if step.claim else ''} {why}".strip()
        instruction = text_height(step.say, PROSE, room) if step.say else 0
        question = text_height(asked, LARGE, room) if asked else 0
        needed = max(instruction + question, text_height(outcome, LARGE, room))
        words = max(usual, needed - TINY_GAP)
        rows = 2 if width < _TWO_ROWS_BELOW_WIDTH else 1
        return words + rows * (_ROW_HEIGHT + TINY_GAP) + 2 * _INSET[1]

    def draw(self, canvas: Canvas) -> None:
        theme, player, inner = canvas.theme, self.player, self.rect.inset(*_INSET)
        canvas.card(self.rect, theme.gold)
        canvas.card(self.rect.inset(_BORDER), theme.raised, PANEL_RADIUS - _BORDER)
        words, row = inner.rows(GROW, _ROW_HEIGHT, gap=TINY_GAP)
        width = _JUMP_WIDTH + _BUTTONS_WIDTH + _LEAVE_WIDTH + 2 * SMALL_GAP
        aside, controls = row.columns(GROW, width, gap=GAP)
        if self.rect.w < _TWO_ROWS_BELOW_WIDTH:
            words, aside = words.rows(GROW, _ROW_HEIGHT, gap=TINY_GAP)
        if player.step.is_slide:
            self._draw_slide(canvas, words.inset(_SLIDE_MARGIN * words.w, GAP))
        else:
            mark, words = words.columns(_MARK_WIDTH, GROW, gap=ROW_GAP)
            canvas.dot(
                mark.cx, mark.cy, _MARK_RADIUS, theme.teal if self._ticked else theme.control
            )
            icon, color = ("check", theme.panel) if self._ticked else ("right", theme.gold)
            draw_icon(canvas, icon, mark.cx, mark.cy, color)
            self.show(self._words, canvas, words)
        aside = self._draw_figures(canvas, aside)
        if player.step.ask and not player.step.is_slide:
            self.show(self._answers, canvas, aside)
        elif aside.w > _JUMP_WIDTH:
            canvas.label(abridged(player.lesson.title, TICK, aside.w), aside, TICK, theme.muted)
        self.show(self._controls, canvas, controls)

    @property
    def _ticked(self) -> bool:
        step = self.player.step
        return self.player.done and bool(step.do or step.until or step.ask)

    def _draw_controls(self, canvas: Canvas, rect: Rect) -> None:
        jump, buttons, leave = rect.columns(_JUMP_WIDTH, GROW, _LEAVE_WIDTH, gap=SMALL_GAP)
        self.show(self._jump, canvas, jump)
        self._next.kind = "primary" if self.player.done else "plain"
        show_row(self, canvas, buttons, self._buttons, gap=SMALL_GAP)
        self.show(self._leave, canvas, leave)

    def _draw_figures(self, canvas: Canvas, rect: Rect) -> Rect:
        """From the right, and as they change. Returns the room that is left."""
        player, theme = self.player, canvas.theme
        facts, quotes = player.labelled, [f"{{{fact}}}" for fact in player.labelled]
        texts = self._figures.get(
            canvas, tuple(facts), player.moment, lambda: [player.filled(each) for each in quotes]
        )
        for fact, text in zip(facts, texts, strict=True):
            rect = rect.trim(
                right=canvas.label(text, rect, _FIGURE, theme.gold, RIGHT) + MEDIUM_GAP
            )
            canvas.label(LABELS[fact], rect, TICK, theme.muted, RIGHT)
            rect = rect.trim(right=text_width(LABELS[fact], TICK) + GAP)
        return rect

    def _draw_words(self, canvas: Canvas, rect: Rect) -> None:
        """The news is written as large as fits. What led up to it steps back, or gives way."""
        theme, player = canvas.theme, self.player
        if player.remark:
            lead, news, color = player.question or player.words, player.remark, theme.gold
        elif player.question:
            lead, news, color = player.words, player.question, theme.text
        else:
            lead, news, color = "", player.words, theme.text
        is_needed = not self._ticked  # an instruction that has not been carried out
        if lead and player.done and is_needed:
            style = lead_style = largest_fitting(
                f"{lead}\n{news}", _SIZES, rect.w, rect.h + TINY_GAP
            )
        else:
            lead_style, room = PROSE, rect.h + TINY_GAP - text_height(lead, PROSE, rect.w)
            if not lead or not (is_needed or fits(news, LARGE, rect.w, room)):
                lead, room = "", rect.h + TINY_GAP
            style = largest_fitting(news, _SIZES, rect.w, room)
        above = text_height(lead, lead_style, rect.w) if lead else 0
        top = rect.centred(rect.w, 0).moved(0, -(above + text_height(news, style, rect.w)) / 2)
        canvas.paragraph(lead, top._replace(w=even_width(lead, lead_style, rect.w)), lead_style)
        below = top.moved(0, above)._replace(w=even_width(news, style, rect.w))
        canvas.paragraph(news, below, style, color, LEFT)

    def _draw_slide(self, canvas: Canvas, rect: Rect) -> None:
        player, ask, theme = self.player, self.player.step.ask, canvas.theme
        if ask:
            height = _SLIDE_CHOICE_HEIGHT * (2 if len(ask.choices) == MOST_CHOICES else 1)
            rect, answers, below = rect.rows(GROW, height, Grow(_OUTCOME_WEIGHT), gap=GAP)
            self.show(self._answers, canvas, answers.centred(_SLIDE_ANSWERS_WIDTH, height))
            style = largest_fitting(player.outcome, _SIZES, below.w, below.h)
            below = below.centred(even_width(player.outcome, style, below.w), below.h)
            canvas.paragraph(player.outcome, below, style, theme.gold, CENTRE, middle=True)
        text = f"{player.words}\n{player.question if ask else player.outcome}".strip()
        style = largest_fitting(text, _SLIDE_SIZES, rect.w, rect.h)
        rect = rect.centred(even_width(text, style, rect.w), rect.h)
        canvas.paragraph(text, rect, style, align=CENTRE, middle=True)
