"""Play, step, reset and speed, for whatever a mode plays."""

from collections.abc import Callable
from functools import partial

from game.engine.actions import Actions
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Grow
from game.engine.node import Node
from game.engine.theme import MEDIUM_GAP, ROW_GAP, SMALL_GAP, SUBHEADING
from game.experiment.playback import Playback
from game.widgets.button import Live, action_button
from game.widgets.popup import Dropdown, Item


class Transport(Node):
    def __init__(
        self,
        actions: Actions,
        prefix: str,
        playback: Callable[[], Playback],
        play: str,
        back: Live[str] = "−1",
        forward: Live[str] = "+1",
        reset: str = "Reset",
        step_width: float = 62,
    ) -> None:
        """The four labels are for the actions `prefix` + play, back, forward and reset."""
        self.id, self._step_width = f"{prefix}transport", step_width

        def speed() -> str:
            pace = playback().pace
            return pace.name_of(pace.speed)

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
        if rect.h < 90:
            cells = rect.columns(
                Grow(1, 84),
                step - 8,
                step - 8,
                max(78, step - 8),
                Grow(1, 150 if step < 100 else 128),
                gap=SMALL_GAP,
            )
        else:
            top, bottom = rect.rows(GROW, 46, gap=ROW_GAP)
            cells = (
                *top.columns(GROW, step, step, gap=MEDIUM_GAP),
                *bottom.columns(Grow(1, 70), Grow(1, 170), gap=MEDIUM_GAP),
            )
        for control, cell in zip(self._controls, cells, strict=True):
            self.show(control, canvas, cell)
