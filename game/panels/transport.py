"""Play, step, reset and speed, for whatever a mode plays."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.actions import Actions
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Grow
from game.engine.node import Node
from game.engine.theme import Style
from game.experiment.pace import SPEEDS, Pace, speed_name
from game.widgets.button import Live, action_button
from game.widgets.popup import Dropdown, Item


class Transport(Node):
    def __init__(
        self,
        actions: Actions,
        prefix: str,
        labels: Sequence[Live[str]],
        pace: Callable[[], Pace],
        speeds: Sequence[float] = SPEEDS,
        name: Callable[[float], str] = speed_name,
    ) -> None:
        """`labels` are for the actions `prefix` + play, back, forward and reset."""
        self.id = f"{prefix}transport"
        self.stepping = 62.0  # the width of a step button

        def items() -> list[Item]:
            return [
                Item(f"{s:g}", name(s), partial(setattr, pace(), "speed", s), s == pace().speed)
                for s in speeds
            ]

        play = action_button(
            actions, f"{prefix}play", labels[0], kind="primary", style=Style("bold", 24)
        )
        others = zip(("back", "forward", "reset"), labels[1:], strict=True)
        self._controls: list[Node] = [
            play,
            *(action_button(actions, prefix + action, label) for action, label in others),
            Dropdown(f"{prefix}speed", lambda: name(pace().speed), items, "How fast it runs"),
        ]

    def draw(self, canvas: Canvas) -> None:
        rect, step = self.rect, self.stepping
        if rect.h < 90:
            cells = rect.columns(
                Grow(1, 84),
                step - 8,
                step - 8,
                max(78, step - 8),
                Grow(1, 150 if step < 100 else 128),
                gap=6,
            )
        else:
            top, bottom = rect.rows(GROW, 46, gap=10)
            cells = (
                *top.columns(GROW, step, step, gap=8),
                *bottom.columns(Grow(1, 70), Grow(1, 170), gap=8),
            )
        for control, cell in zip(self._controls, cells, strict=True):
            self.show(control, canvas, cell)
