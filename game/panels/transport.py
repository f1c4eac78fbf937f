"""Play, step, reset and speed, for whatever a mode plays."""

from collections.abc import Callable
from functools import partial

from game.engine.actions import Actions
from game.engine.canvas import Canvas
from game.engine.fonts import fits
from game.engine.geometry import GROW, Grow
from game.engine.node import Node
from game.engine.theme import BODY, MEDIUM_GAP, ROW_GAP, SMALL_GAP, SUBHEADING
from game.experiment.playback import Playback
from game.widgets.button import Live, action_button
from game.widgets.popup import Dropdown, Item

_LOWEST_IN_TWO_ROWS, _LOWER_ROW, _STEP_WIDTH, _WIDE_STEP = 90, 46, 62, 100
_MENU_MARGINS = 42
_LOWER_COLUMNS = (Grow(1, 70), Grow(1, 170))  # reset and speed
_PLAY_WIDTH, _RESET_WIDTH, _SPEED_WIDTH, _TIGHT_SPEED_WIDTH = 84, 78, 150, 128  # in one row


class Transport(Node):
    """The controls of a playback, in two rows or, where it is low, in one."""

    def __init__(
        self,
        actions: Actions,
        prefix: str,
        playback: Callable[[], Playback],
        play: str,
        back: Live[str] = "−1",
        forward: Live[str] = "+1",
        reset: str = "Reset",
        step_width: float = _STEP_WIDTH,
    ) -> None:
        """The four labels are for the actions `prefix` + play, back, forward and reset."""
        self.id, self._step_width = f"{prefix}transport", step_width

        def speed() -> str:
            pace = playback().pace
            name, room = pace.name_of(pace.speed), self._controls[-1].rect.w - _MENU_MARGINS
            return name if fits(name, BODY, room) else pace.short_name_of(pace.speed)

        def speeds() -> list[Item]:
            pace = playback().pace
            return [
                Item(f"{s:g}", pace.name_of(s), partial(setattr, pace, "speed", s), s == pace.speed)
                for s in pace.choices
            ]

        def play_or_pause() -> str:
            return "Pause" if playback().playing else play

        self._controls: list[Node] = [
            action_button(
                actions, f"{prefix}play", play_or_pause, kind="primary", style=SUBHEADING
            ),
            action_button(actions, f"{prefix}back", back),
            action_button(actions, f"{prefix}forward", forward),
            action_button(actions, f"{prefix}reset", reset),
            Dropdown(f"{prefix}speed", speed, speeds, "How fast it runs"),
        ]

    def draw(self, canvas: Canvas) -> None:
        rect, step = self.rect, self._step_width
        if rect.h < _LOWEST_IN_TWO_ROWS:
            speed = Grow(1, _SPEED_WIDTH if step < _WIDE_STEP else _TIGHT_SPEED_WIDTH)
            step -= MEDIUM_GAP
            widths = Grow(1, _PLAY_WIDTH), step, step, max(_RESET_WIDTH, step), speed
            cells = rect.columns(*widths, gap=SMALL_GAP)
        else:
            top, bottom = rect.rows(GROW, _LOWER_ROW, gap=ROW_GAP)
            cells = top.columns(GROW, step, step, gap=MEDIUM_GAP)
            cells += bottom.columns(*_LOWER_COLUMNS, gap=MEDIUM_GAP)
        for control, cell in zip(self._controls, cells, strict=True):
            self.show(control, canvas, cell)
