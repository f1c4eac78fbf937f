"""The lesson's step in large type, with its buttons."""

from functools import partial

from game.app.lesson_launcher import LessonLauncher
from game.engine.canvas import Canvas
from game.engine.fonts import text_height
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import ROW_GAP, SMALL_GAP, TICK, TINY_GAP, Style
from game.lessons.player import LessonPlayer
from game.widgets.button import Button, show_row
from game.widgets.icons import draw_icon
from game.widgets.popup import Dropdown, Item

_SIZES = (30, 26, 22, 20, 18, 16)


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
        canvas.card(self.rect.inset(2), theme.raised, 12)
        inner = self.rect.inset(14, 8)
        mark, words, controls = inner.columns(34, GROW, 300 if inner.w > 1200 else 250, gap=ROW_GAP)
        ticked = player.done and bool(player.step.do or player.step.until)
        canvas.dot(mark.cx, mark.cy, 15, theme.teal if ticked else theme.control)
        draw_icon(
            canvas,
            "check" if ticked else "right",
            mark.cx,
            mark.cy,
            theme.panel if ticked else theme.gold,
        )
        say, outcome = player.words, player.remark
        for size in _SIZES:
            # Once an instruction has been carried out, it steps back for the news.
            styles = (TICK if outcome and ticked else Style("text", size), Style("text", size))
            heights = [
                text_height(text, style, words.w) if text else 0
                for text, style in zip((say, outcome), styles, strict=True)
            ]
            if sum(heights) <= words.h + 8:
                break
        if sum(heights) + 22 <= words.h + 4:
            title, words = words.rows(20, GROW)
            canvas.label(player.lesson.title, title, TICK, theme.muted)
        top = words.centred(words.w, 0).moved(0, -sum(heights) / 2)
        canvas.paragraph(say, top, styles[0], theme.muted if outcome and ticked else theme.text)
        canvas.paragraph(outcome, top.moved(0, heights[0]), styles[1], theme.gold)
        upper, lower = controls.centred(controls.w, 90).rows(GROW, GROW, gap=SMALL_GAP)
        jump, leave = upper.columns(GROW, 38, gap=TINY_GAP)
        self.show(self._jump, canvas, jump)
        self.show(self._leave, canvas, leave)
        self._next.kind = "primary" if player.done else "plain"
        show_row(self, canvas, lower, self._buttons, gap=SMALL_GAP)


def strip_height(screen: Rect, large: bool) -> float:
    return (96 if large else 116) * (1.7 if screen.h > screen.w else 1)
