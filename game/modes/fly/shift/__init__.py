"""Shift on screen: the map, what stands in its corners, and what comes between two days."""

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import even_width, text_height, text_width
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.theme import (
    BOLD_LINE,
    GAP,
    LARGE,
    MEDIUM_GAP,
    PADDING,
    POPUP_RADIUS,
    PROSE,
    SCREEN_MARGIN,
    SUBHEADING,
)
from game.modes.fly.shift.dusk import Dusk
from game.modes.fly.shift.gauges import DayGauge, Dials, ScoreGauge
from game.modes.fly.shift.hints import first_question_at, hint_for
from game.modes.fly.shift.net_card import NetCard
from game.modes.fly.shift.pause import PauseBar
from game.modes.fly.shift.session import Session
from game.modes.fly.shift.sky_map import SkyMap
from game.panels.context import Context
from game.widgets.button import Button, action_button

_TOP_HEIGHT, _BUTTON, _WIDEST_NET, _NARROWEST_HINT, _WIDEST_HINT = 72, 56, 500, 520, 900
_RING_RADIUS = 16
_LOSS_SECONDS = 1.8  # for which the map stays, to show the last spill or the full airport


class ShiftScreen(Node):
    id = "shift"

    def __init__(self, context: Context, session: Session) -> None:
        self._context, self.session = context, session
        self.is_open = False
        self.sky, self._net = SkyMap(session), NetCard(session, self._open_in_train)
        self._day, self._score, self._dials = DayGauge(session), ScoreGauge(session), Dials(session)
        actions = context.actions
        self._buttons = [
            action_button(
                actions,
                "shift.pause",
                icon="pause",
                style=SUBHEADING,
            ),
            action_button(
                actions, "shift.fast", icon="fast", on=lambda: session.fast, style=SUBHEADING
            ),
        ]

        def again() -> None:
            self.start(session.shift.state.code)

        self._dusk = Dusk(
            session,
            [
                Button(
                    "shift.new",
                    "New shift",
                    self.start,
                    kind="primary",
                    style=SUBHEADING,
                    enabled=self._has_been_seen,
                ),
                Button(
                    "shift.again", "Same sky again", again, style=LARGE, enabled=self._has_been_seen
                ),
                Button(
                    "shift.leave", "Leave", self.close, style=LARGE, enabled=self._has_been_seen
                ),
            ],
        )
        paused = [
            Button("shift.resume", "Play on", self.toggle_pause, kind="primary", style=SUBHEADING),
            Button("shift.leave", "Save and leave", self.close, style=PROSE),
        ]
        self._pause = PauseBar(session, context.app, paused, self.toggle_mute)

    def start(self, code: int | None = None) -> None:
        self.session.start(code)
        self.is_open, self.sky.aim = True, first_question_at(self.session.shift)

    def resume(self) -> None:
        self.session.resume()
        self.is_open = True

    def toggle_pause(self) -> None:
        self.session.toggle_pause()
        self._context.app.router.focus = None  # so that it goes to the bar, or back to the map

    def pause(self) -> None:
        if self.is_open and self.is_playing and not self.session.paused:
            self.toggle_pause()

    def close(self) -> None:
        self.session.save(on_screen=False)
        self.is_open = False

    def toggle_mute(self) -> None:
        app = self._context.app
        app.prefer(muted=not app.preferences().muted)
        if not self.session.paused:
            app.say("Sound off" if app.preferences().muted else "Sound on")

    def _open_in_train(self) -> None:
        self._context.app.open_run(self.session.shift.forecaster.as_run(), "The net from Shift")
        self._context.app.say(
            "This is a copy of your network and its reports. Your shift waits in Fly."
        )

    def _has_been_seen(self) -> bool:
        return self.session.clock - self.session.stopped_at > _LOSS_SECONDS + 1

    @property
    def is_playing(self) -> bool:
        return self.session.shift.is_running

    @property
    def _shows_map(self) -> bool:
        session = self.session
        just_lost = session.shift.state.loss and session.clock - session.stopped_at < _LOSS_SECONDS
        return self.is_playing or bool(just_lost)

    def default_focus(self) -> Node | None:
        if not self._shows_map:
            return self._dusk.default_focus()
        return self._pause.default_focus() if self.session.paused else self.sky

    def key(self, chord: str) -> bool:
        """From a dial or a button, one press leads back to the map."""
        goes_back = (
            chord in ("escape", "up", "down") and self.is_playing and not self.session.paused
        )
        if goes_back and not self.sky.focused:
            self.router.focus_on(self.sky)
            return True
        return False

    def tick(self, seconds: float) -> bool:
        if self._context.app.router.overlays:
            return False
        if self.sky.parent:
            self.sky.follow_held_keys(seconds)
        return self.session.tick(seconds)

    def draw(self, canvas: Canvas) -> None:
        if not self._shows_map:
            self.show(self._dusk, canvas, self.rect)
            return
        with canvas.clipped(self.rect):
            self.show(self.sky, canvas, self.rect)
        room = self.rect.inset(SCREEN_MARGIN)
        if self.session.paused:
            self.show(self._pause, canvas, self._pause.place_in(room))
            self._show_bottom(canvas, room)
            return
        between = self._show_top(canvas, room._replace(h=_TOP_HEIGHT))
        self._show_bottom(canvas, room)
        if self.is_playing:
            below = room.trim(top=_TOP_HEIGHT + MEDIUM_GAP)
            self._draw_hint(canvas, between if between.w >= _NARROWEST_HINT else below)

    def _show_top(self, canvas: Canvas, row: Rect) -> Rect:
        """Returns the room that is left in the middle."""
        self.show(self._day, canvas, row._replace(w=self._day.width))
        self.show(self._score, canvas, row.trim(left=row.w - self._score.width))
        row = row.trim(left=self._day.width + MEDIUM_GAP, right=self._score.width + GAP)
        for button in self._buttons:
            self.show(button, canvas, row._replace(w=_BUTTON).centred(_BUTTON, _BUTTON))
            row = row.trim(left=_BUTTON + MEDIUM_GAP)
        return row.trim(left=MEDIUM_GAP)

    def _show_bottom(self, canvas: Canvas, room: Rect) -> None:
        dials = room.trim(top=room.h - self._dials.height)._replace(
            w=min(room.w, self._dials.width)
        )
        self.show(self._dials, canvas, dials)
        if room.w < room.h:
            room = room.trim(bottom=dials.h + GAP)
        width, height = self._net.size_within(
            min(_WIDEST_NET, room.w if room.w < room.h else room.w * 0.28)
        )
        self.show(self._net, canvas, Rect(room.right - width, room.bottom - height, width, height))

    def _draw_hint(self, canvas: Canvas, room: Rect) -> None:
        words, control = hint_for(self.session, self.router.by_keyboard)
        if not words:
            return
        theme, style = canvas.theme, LARGE if room.w > _WIDEST_HINT else PROSE
        width = min(room.w, _WIDEST_HINT, text_width(words, style) + 2 * PADDING + 1)
        width = even_width(words, style, width - 2 * PADDING) + 2 * PADDING + 1
        height = text_height(words, style, width - 2 * PADDING) + 2 * MEDIUM_GAP
        plate = Rect(room.cx - width / 2, room.y, width, max(height, _BUTTON))
        canvas.layer()
        canvas.depth += 1
        canvas.box(plate, theme.raised, POPUP_RADIUS, theme.gold, 2)
        canvas.paragraph(words, plate.inset(PADDING, 0), style, align=CENTRE, middle=True)
        canvas.depth -= 1
        for node in self.router.shown:
            if control and node.id == control:
                canvas.frame_ring(node.rect.inset(-MEDIUM_GAP), theme.gold, _RING_RADIUS, BOLD_LINE)
