"""The bar of a paused shift."""

from collections.abc import Callable, Sequence

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Point, Rect
from game.engine.node import Node
from game.engine.theme import BODY, DIALOG_RADIUS, GAP, HEADING, MEDIUM_GAP, TINY_GAP, WIDE_GAP
from game.modes.fly.shift.session import Session
from game.modes.fly.shift.sounds import SOUNDS
from game.panels.context import AppServices
from game.widgets.button import Button, Switch, show_row
from game.widgets.figures import percent
from game.widgets.popup import draw_sheet
from game.widgets.slider import HEIGHT, Slider

_ONE_ROW_FROM, _CONTROLS_WIDTH, _VOLUME_WIDTH, _MUTE_WIDTH = 1400, 760, 220, 100
_VOLUMES = tuple(tenths / 10 for tenths in range(11))


class PauseBar(Node):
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

    def place_in(self, room: Rect) -> Rect:
        """Along the top, so that the map can be studied."""
        rows = 1 if room.w >= _ONE_ROW_FROM else 2
        return room._replace(h=rows * HEIGHT + (rows - 1) * GAP + 2 * MEDIUM_GAP)

    def default_focus(self) -> Node:
        return self._buttons[0]

    def press(self, at: Point) -> bool:
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.layer()
        canvas.depth += 1
        draw_sheet(canvas, self.rect, DIALOG_RADIUS)
        inner, state = self.rect.inset(WIDE_GAP, MEDIUM_GAP), self._session.shift.state
        if self.rect.w >= _ONE_ROW_FROM:
            head, controls = inner.columns(GROW, _CONTROLS_WIDTH, gap=GAP)
        else:
            head, controls = inner.rows(GROW, GROW, gap=GAP)
        used = canvas.label("Paused", head, HEADING)
        note = f"day {state.day} · {state.landed:,} landed · code {state.code}"
        canvas.label(note, head.trim(left=used + GAP), BODY, canvas.theme.muted)
        buttons, volume, mute = controls.columns(GROW, _VOLUME_WIDTH, _MUTE_WIDTH, gap=WIDE_GAP)
        show_row(self, canvas, buttons.inset(0, TINY_GAP), self._buttons)
        self.show(self._volume, canvas, volume)
        self.show(self._mute, canvas, mute)
        canvas.depth -= 1
