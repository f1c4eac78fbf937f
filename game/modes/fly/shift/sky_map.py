"""The map that a shift is played on. A tap on it asks pilots there."""

import math

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Point, Rect, clamp
from game.engine.motion import Memo, approach
from game.engine.node import ARROWS, Node
from game.engine.theme import CLEAR, STRONG, THIN_LINE, faded
from game.experiment.measures import chance_of
from game.flight.aircraft import Place
from game.flight.shift.region import EAST, NORTH
from game.flight.shift.rules import QUESTION_KM, STEP
from game.flight.shift.state import FULL_QUEUE
from game.modes.fly.shift.fleet import Fleet
from game.modes.fly.shift.forecast import Stripes, fading_reports, field_of
from game.modes.fly.shift.ground import Ground, axes_in
from game.modes.fly.shift.hints import first_question_at
from game.modes.fly.shift.marks import airport_color, draw_airport, draw_arc
from game.modes.fly.shift.news import draw_radio, draw_ripples
from game.modes.fly.shift.session import Session
from game.views import Array
from game.widgets.axes import Axes
from game.widgets.icons import draw_icon

_EASE_SECONDS, _SETTLED = 0.3, 0.01
_REPORT_RADIUS, _AIRPORT_RADIUS, _NAME_DROP, _BEYOND_OPACITY = 6.5, 23, 48, 0.6
_CROWDING_GAP, _CROWDING_WIDTH = 8, 5
_WAITING_SIDE, _WAITING_PITCH, _WAITING_GAP, _WAITING_RADIUS, _MOST_WAITING_ROWS = 12, 15, 20, 3, 3
_BLOCKED_WIDTH, _BLOCKED_DASH, _BLOCKED_SIZE = 2, 5, 15
_HELD_SIZE, _HELD_RISE = 8, 22
_AIM_STEP_KM, _AIM_KM_A_SECOND, _AIM_DELAY_SECONDS = 0.3, 6.5, 0.13
_AIM_OPACITY, _AIM_WIDTH, _AIM_DOT, _PULSES_A_SECOND, _PULSE = 0.5, 3, 4, 1.2, 0.12
_BALLOON_RADIUS, _BALLOON_RISE, _BASKET = 11, 24, 7


class SkyMap(Node):
    id, cursor = "shift.sky", "cross"
    focusable = keeps_swipes = True
    has_focus_ring = False  # its aim shows that it has the focus

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ground, self._stripes, self._fleet = Ground(), Stripes(), Fleet()
        self._field: Memo[Array] = Memo()
        self._eased: tuple[object, Array] | None = None
        self._reports: Memo[bytes] = Memo()
        self.aim: Place = (0.0, 0.0)  # for those who have no pointer
        self._held_seconds = 0.0

    @property
    def axes(self) -> Axes:
        return axes_in(self.rect)

    def draw(self, canvas: Canvas) -> None:
        session, axes, theme = self._session, self.axes, canvas.theme
        shift, state = session.shift, session.shift.state
        self._ground.draw(canvas, self.rect, state.code)
        self._dim_beyond(canvas, axes.rect)
        self._stripes.draw(canvas, axes, self._eased_field(canvas))
        self._fleet.draw_lines(canvas, axes, session)
        reports = self._reports.get(
            (shift, state.step // 5, len(state.reports), state.asked, state.memory, axes, theme),
            lambda: fading_reports(
                theme, axes, shift.remembered, state.time, state.memory, _REPORT_RADIUS
            ),
        )
        canvas.add("marker", reports)
        for airport in range(shift.day.airports):
            self._draw_airport(canvas, airport)
        for x, y in axes.places(shift.balloons(state.time + session.owed * STEP)).tolist():
            canvas.line((x, y), (x, y - _BALLOON_RISE), color=theme.text, width=THIN_LINE)
            canvas.dot(x, y - _BALLOON_RISE, _BALLOON_RADIUS, theme.teal, theme.dot_edge, THIN_LINE)
            canvas.box(Rect.around(x, y, _BASKET), theme.text, 1)
        canvas.layer()
        self._fleet.draw_planes(canvas, axes, session)
        draw_ripples(canvas, axes, session, self._fleet.places)
        self._draw_aim(canvas)
        draw_radio(canvas, self.rect, session, self._fleet.places)

    def _dim_beyond(self, canvas: Canvas, region: Rect) -> None:
        rect, shade = self.rect, faded(canvas.theme.ground, _BEYOND_OPACITY)
        across, down = region.x - rect.x, region.y - rect.y
        for margin in (
            rect._replace(w=across), rect.trim(left=rect.w - across),
            rect._replace(h=down), rect.trim(top=rect.h - down),
        ):  # fmt: skip
            if min(margin.w, margin.h) >= 1:
                canvas.veil(margin, shade)

    def _eased_field(self, canvas: Canvas) -> Array:
        shift = self._session.shift

        def latest() -> Array:
            return field_of(
                shift.now.airspace, np.ptp(chance_of(shift.forecaster.opinions), axis=0)
            )

        goal = self._field.get(shift.now.airspace, latest)
        shown = self._eased[1] if self._eased and self._eased[0] is shift else goal
        if np.abs(goal - shown).max() > _SETTLED:
            shown = shown + (goal - shown) * approach(canvas, _EASE_SECONDS)
            canvas.again()
        self._eased = (shift, shown)
        return shown

    def _draw_airport(self, canvas: Canvas, index: int) -> None:
        shift, theme = self._session.shift, canvas.theme
        (name, place), queue = shift.airports[index], shift.state.queues[index]
        x, y = self.axes.place(*place)
        draw_airport(canvas, (x, y), _AIRPORT_RADIUS, index, name)
        canvas.text(name, x, y + _NAME_DROP, STRONG, align=CENTRE)
        if queue.crowding:
            ring, color = (
                _AIRPORT_RADIUS + _CROWDING_GAP,
                theme.alert if queue.crowding > 1 / 2 else theme.gold,
            )
            canvas.dot(x, y, ring + _CROWDING_WIDTH / 2, CLEAR, theme.line, _CROWDING_WIDTH)
            draw_arc(canvas, (x, y), ring, queue.crowding, color, _CROWDING_WIDTH)
        left = x + _AIRPORT_RADIUS + _WAITING_GAP
        for turn, goal in enumerate(queue.goals[: FULL_QUEUE * _MOST_WAITING_ROWS]):
            row, column = divmod(turn, FULL_QUEUE)
            box = Rect.around(
                left + column * _WAITING_PITCH, y + row * _WAITING_PITCH, _WAITING_SIDE
            )
            canvas.box(box, airport_color(theme, goal), _WAITING_RADIUS, theme.dot_edge, 1)
        if (blocked := shift.traffic.blocked.get(index)) is not None:
            line = self.axes.places(blocked)
            clear_of_it = line[np.hypot(*(line - (x, y)).T) > _AIRPORT_RADIUS]
            canvas.add(
                "stroke", meshes.strokes(clear_of_it, _BLOCKED_WIDTH, theme.gold, _BLOCKED_DASH)
            )
            if len(clear_of_it):
                end_x, end_y = clear_of_it[-1].tolist()
                draw_icon(canvas, "close", end_x, end_y, theme.gold, _BLOCKED_SIZE)
        if queue.held:
            draw_icon(canvas, "pause", left, y - _HELD_RISE, theme.gold, _HELD_SIZE)
            canvas.text("held", left + _WAITING_SIDE, y - _HELD_RISE, STRONG, theme.gold)

    def _draw_aim(self, canvas: Canvas) -> None:
        """A ring as wide as a question reaches."""
        session, axes, theme, router = self._session, self.axes, canvas.theme, self.router
        radius = QUESTION_KM * axes.rect.w / (2 * EAST)
        if session.awaits_first_question:
            pulse = (
                0 if canvas.frame.calm else math.sin(math.tau * _PULSES_A_SECOND * session.clock)
            )
            at = axes.place(*first_question_at(session.shift))
            draw_arc(canvas, at, radius * (1 + _PULSE * pulse), 1, theme.gold, 2 * _AIM_WIDTH)
        color = theme.text if session.shift.state.questions >= 1 else theme.line
        if self.focused and router.by_keyboard:
            at = axes.place(*self.aim)
            canvas.dot(*at, _AIM_DOT, color, theme.dot_edge, 1)
            draw_arc(canvas, at, radius, 1, color, _AIM_WIDTH)
        elif self.hovered and router.pointer:
            draw_arc(canvas, router.pointer, radius, 1, faded(color, _AIM_OPACITY), THIN_LINE)

    def press(self, at: Point) -> bool:
        if self.axes.rect.contains(at) and not self._session.paused:
            self.aim = self.axes.value_at(at)
            self._session.ask(self.aim)
        return True

    def key(self, chord: str) -> bool:
        if self._session.paused:
            return False
        if chord == "return":
            self._session.ask(self.aim)
        elif chord in ARROWS and not self._held_seconds:
            self._move(ARROWS[chord], _AIM_STEP_KM)
        if chord == "return" or chord in ARROWS:
            self.router.focus_on(self)
        return chord == "return" or chord in ARROWS

    def follow_held_keys(self, seconds: float) -> None:
        """A key or a stick that is held sends no events, or sends them too slowly for a game."""
        held = (
            [ARROWS[key] for key in self.router.held_keys & ARROWS.keys()] if self.focused else []
        )
        self._held_seconds = self._held_seconds + seconds if held else 0.0
        if self._held_seconds > _AIM_DELAY_SECONDS:
            for way in held:
                self._move(way, _AIM_KM_A_SECOND * seconds)

    def _move(self, way: tuple[int, int], km: float) -> None:
        east, north = self.aim[0] + way[0] * km, self.aim[1] - way[1] * km
        self.aim = (clamp(east, -EAST, EAST), clamp(north, -NORTH, NORTH))
