"""The ways to answer a step's question, and then how it came out."""

from functools import partial

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import largest_fitting
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import MEDIUM_GAP, RADIUS, TEXT_GAP, faded
from game.lessons.lesson import MOST_CHOICES
from game.lessons.player import LessonPlayer
from game.widgets.button import Pressable
from game.widgets.icons import draw_icon
from game.widgets.text_field import TextField

_SIZES, _LEADING = (36, 30, 24, 20, 18, 16), 1.9
_FIELD_WIDTH, _WIDEST_CHOICE, _MARK_WIDTH, _LIT_OPACITY, _EDGE = 130, 420, 26, 0.25, 2.5
_LETTERS = "ABCD"


class _Choice(Pressable):
    def __init__(self, answers: Answers, index: int) -> None:
        super().__init__(f"lesson.choice.{index + 1}", partial(answers.choose, index))
        self._answers, self._index = answers, index

    def draw(self, canvas: Canvas) -> None:
        theme, rect, player = canvas.theme, self.rect, self._answers.player
        choices = self._answers.choices
        is_answer, is_guess = (choices[self._index] == t for t in (player.answer, player.guess))
        fill = faded(theme.teal, _LIT_OPACITY) if is_answer else self.lit(theme.control, canvas)
        edge = theme.teal if is_answer else theme.alert if player.is_right is False else theme.gold
        canvas.box(rect, fill, RADIUS, edge, _EDGE if is_answer or is_guess else 0)
        mark, words = rect.inset(MEDIUM_GAP, 0).columns(_MARK_WIDTH, GROW)
        sizes = [size for size in _SIZES if size * _LEADING <= rect.h] or _SIZES[-1:]
        style = largest_fitting(max(choices, key=len), sizes, words.w)
        if is_answer or (is_guess and player.is_right is False):
            draw_icon(canvas, "check" if is_answer else "close", mark.cx, mark.cy, edge)
        else:
            canvas.label(_LETTERS[self._index], mark, style, theme.gold, CENTRE)
        ink = theme.muted if player.answer and not is_answer else theme.text
        canvas.label(choices[self._index], words, style, ink, CENTRE)


class Answers(Node):
    id = "lesson.words"

    def __init__(self, player: LessonPlayer) -> None:
        self.player = player
        self._choices = [_Choice(self, index) for index in range(MOST_CHOICES)]
        self._fields: dict[int, TextField] = {}  # by step

    @property
    def choices(self) -> tuple[str, ...]:
        return self.player.step.ask.choices if self.player.step.ask else ()

    def choose(self, index: int) -> None:
        if not self.player.done:
            self.player.guess = self.choices[index]

    def _submit(self) -> None:
        self.player.guess = self._fields.pop(self.player.index).text.strip()
        self.router.focus = None
        self.player.finish()

    def draw(self, canvas: Canvas) -> None:
        count, rect = len(self.choices), self.rect
        if not count:
            self._draw_number(canvas, rect)
            return
        across = 2 if self.player.step.is_slide and count == MOST_CHOICES else count
        if not self.player.step.is_slide:
            rect = rect._replace(w=min(rect.w, _WIDEST_CHOICE * count / 2))
        cells = rect.grid(across, -(-count // across), MEDIUM_GAP)
        for choice, cell in zip(self._choices[:count], cells, strict=False):
            self.show(choice, canvas, cell)

    def _draw_number(self, canvas: Canvas, rect: Rect) -> None:
        player, theme = self.player, canvas.theme
        if player.done:
            outcomes = {
                None: "The answer is {answer}.",
                True: "Right: {answer}.",
                False: "The answer is {answer}, not {guess}.",
            }
            words = outcomes[player.is_right].format(answer=player.answer, guess=player.guess)
            color = theme.alert if player.is_right is False else theme.teal
            words = words if player.answer else ""
        else:
            if player.index not in self._fields:
                self._fields[player.index] = TextField("lesson.guess", "", self._submit)
            field, rect = rect.columns(_FIELD_WIDTH, GROW, gap=TEXT_GAP)
            self.show(self._fields[player.index], canvas, field)
            color, words = theme.muted, "Type a number, and press Enter."
        sizes = [size for size in _SIZES if size * _LEADING <= rect.h + TEXT_GAP] or _SIZES[-1:]
        canvas.label(words, rect, largest_fitting(words, sizes, rect.w), color)
