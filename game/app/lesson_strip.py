"""The lesson's step in large type, with its buttons."""

from functools import partial

from game.app.lesson_launcher import LessonLauncher
from game.engine.canvas import Canvas
from game.engine.fonts import largest_fitting, text_height
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import MEDIUM_GAP, PANEL_RADIUS, ROW_GAP, SMALL_GAP, TICK, TINY_GAP
from game.lessons.player import LessonPlayer
from game.widgets.button import Button, show_row
from game.widgets.icons import draw_icon
from game.widgets.popup import Dropdown, Item

_SIZES = (30, 26, 22, 20, 18, 16)
_BORDER = 2
_HEIGHT, _PRESENTED_HEIGHT, _PORTRAIT_STRETCH, _INSET = 116, 96, 1.7, (14, 8)
_MARK_WIDTH, _MARK_RADIUS, _TITLE_HEIGHT, _LEAVE_WIDTH = 34, 15, 20, 38
_CONTROLS_HEIGHT, _CONTROLS_WIDTH, _WIDE_CONTROLS_WIDTH, _WIDE_FROM = 90, 250, 300, 1200


class LessonStrip(Node):
    id = "lesson"

    def __init__(self, launcher: LessonLauncher, player: LessonPlayer) -> None:
        self.player, steps = player, player.lesson.steps

        def items() -> list[Item]:
            return [
                Item(str(n + 1), f"{n + 1}. {step.say}", partial(player.jump, n), n == player.index)
                for n, step in enumerate(steps)
            ]

        def perform() -> None:
            launcher.click(forward=True)

        self._jump = Dropdown(
            "lesson.steps",
            lambda: f"Step {player.index + 1} of {len(steps)}",
            items,
            f"{player.lesson.title}. Jump to a step.",
        )
        self._leave = Button(
            "lesson.leave",
            "",
            launcher.ask_to_leave,
            icon="close",
            kind="ghost",
            tip="Leave the lesson",
        )
        self._next = Button(
            "lesson.next",
            lambda: "Finish" if player.is_last else "Next",
            launcher.go_on,
            tip="PageDown",
        )
        self._buttons = [
            Button(
                "lesson.previous",
                "",
                player.previous,
                icon="left",
                enabled=lambda: player.index > 0,
                tip="The step before (PageUp)",
            ),
            Button(
                "lesson.do",
                lambda: "Skip ahead" if player.performing else "Do it for me",
                perform,
                enabled=lambda: not player.done,
            ),
            self._next,
        ]

    def draw(self, canvas: Canvas) -> None:
        theme, player = canvas.theme, self.player
        canvas.card(self.rect, theme.gold)
        canvas.card(self.rect.inset(_BORDER), theme.raised, PANEL_RADIUS - _BORDER)
        inner = self.rect.inset(*_INSET)
        width = _WIDE_CONTROLS_WIDTH if inner.w > _WIDE_FROM else _CONTROLS_WIDTH
        mark, words, controls = inner.columns(_MARK_WIDTH, GROW, width, gap=ROW_GAP)
        ticked = player.done and bool(player.step.do or player.step.until)
        canvas.dot(mark.cx, mark.cy, _MARK_RADIUS, theme.teal if ticked else theme.control)
        icon, color = ("check", theme.panel) if ticked else ("right", theme.gold)
        draw_icon(canvas, icon, mark.cx, mark.cy, color)
        self._draw_words(canvas, words, ticked)
        controls = controls.centred(controls.w, _CONTROLS_HEIGHT)
        upper, lower = controls.rows(GROW, GROW, gap=SMALL_GAP)
        jump, leave = upper.columns(GROW, _LEAVE_WIDTH, gap=TINY_GAP)
        self.show(self._jump, canvas, jump)
        self.show(self._leave, canvas, leave)
        self._next.kind = "primary" if player.done else "plain"
        show_row(self, canvas, lower, self._buttons, gap=SMALL_GAP)

    def _draw_words(self, canvas: Canvas, rect: Rect, ticked: bool) -> None:
        """Writes the instruction and its outcome as large as fits, under the title if it fits."""
        theme, say, outcome = canvas.theme, self.player.words, self.player.remark
        room = rect.h + MEDIUM_GAP
        if outcome and ticked:  # once it is carried out, an instruction steps back for the news
            say_style, say_color = TICK, theme.muted
            style = largest_fitting(outcome, _SIZES, rect.w, room - text_height(say, TICK, rect.w))
        else:
            style = largest_fitting(f"{say}\n{outcome}" if outcome else say, _SIZES, rect.w, room)
            say_style, say_color = style, theme.text
        say_height = text_height(say, say_style, rect.w)
        height = say_height + (text_height(outcome, style, rect.w) if outcome else 0)
        if height + _TITLE_HEIGHT <= rect.h + 2:
            title, rect = rect.rows(_TITLE_HEIGHT, GROW)
            canvas.label(self.player.lesson.title, title, TICK, theme.muted)
        top = rect.centred(rect.w, 0).moved(0, -height / 2)
        canvas.paragraph(say, top, say_style, say_color)
        canvas.paragraph(outcome, top.moved(0, say_height), style, theme.gold)


def strip_height(screen: Rect, large: bool) -> float:
    height = _PRESENTED_HEIGHT if large else _HEIGHT
    return height * _PORTRAIT_STRETCH if screen.h > screen.w else height
