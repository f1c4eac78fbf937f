"""The card of a paused shift."""

from collections.abc import Callable, Sequence

from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import GROW, Point
from game.engine.node import Node
from game.engine.theme import BODY, DIALOG_RADIUS, GAP, HEADING, WIDE_GAP
from game.modes.fly.shift.session import Session
from game.modes.fly.shift.sounds import SOUNDS
from game.panels.context import AppServices
from game.widgets.button import Button, Switch
from game.widgets.figures import percent
from game.widgets.popup import draw_sheet
from game.widgets.slider import HEIGHT, Slider

_WIDTH, _ROW, _MUTE_WIDTH = 460, 52, 110
_VOLUMES = tuple(tenths / 10 for tenths in range(11))


class PauseCard(Node):
    id = "shift.paused"

    def __init__(
        self,
        session: Session,
        app: AppServices,
        buttons: Sequence[Button],
        mute: Callable[[], object],
    ) -> None:
        self._session, self._buttons = session, buttons

        def set_volume(volume: float) -> None:
            app.prefer(volume=volume, muted=False)
            session.sound(SOUNDS["calm answer"])

        self._volume = Slider(
            "shift.volume",
            "Volume",
            _VOLUMES,
            lambda: app.preferences().volume,
            set_volume,
            show=percent,
        )
        self._mute = Switch("shift.mute", "Mute", lambda: app.preferences().muted, mute)

    @property
    def size(self) -> Point:
        return _WIDTH, (1 + len(self._buttons)) * (_ROW + GAP) + HEIGHT + 2 * WIDE_GAP

    def default_focus(self) -> Node:
        return self._buttons[0]

    def press(self, at: Point) -> bool:
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.layer()
        canvas.depth += 1
        draw_sheet(canvas, self.rect, DIALOG_RADIUS)
        head, *rows, sound = self.rect.inset(WIDE_GAP).rows(
            *[_ROW] * (1 + len(self._buttons)), HEIGHT, gap=GAP
        )
        canvas.label("Paused", head, HEADING)
        canvas.label(
            f"code {self._session.shift.state.code}", head, BODY, canvas.theme.muted, RIGHT
        )
        for button, row in zip(self._buttons, rows, strict=True):
            self.show(button, canvas, row)
        volume, mute = sound.columns(GROW, _MUTE_WIDTH, gap=WIDE_GAP)
        self.show(self._volume, canvas, volume)
        self.show(self._mute, canvas, mute.trim(top=HEIGHT / 3))
        canvas.depth -= 1
