"""The planes of a shift, with their routes and contrails."""

import numpy as np

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Point
from game.engine.motion import Memo
from game.engine.theme import Theme, faded
from game.experiment.inference import evenly_along
from game.modes.fly.shift.marks import airport_color
from game.modes.fly.shift.session import TRACK_POINTS, Session, pose_of
from game.views import Array
from game.views.aircraft import planes
from game.widgets.axes import Axes

_ROUTE_POINTS, _ROUTE_WIDTH, _ROUTE_OPACITY = 36, 2.6, 0.85
_SMOOTHINGS = 2  # a plane rounds its corners
_CONTRAIL_STRIDE, _CONTRAIL_WIDTH, _CONTRAIL_OPACITY = 3, 4, 0.3
_PLANES_ACROSS, _SMALLEST_SPAN, _CLIMB_KM, _ON_THE_GROUND = 84, 15, 0.55, 0.5
_SHADOW, _SHADOW_DROP = (0, 0, 0, 0.22), (0.25, 0.5)  # in wings, at full height
_SHAKE, _SHAKE_TURN, _SHAKE_RATES = (
    4,
    0.16,
    np.array([37, 51, 26]),
)  # the rates are in radians a second


class Fleet:
    def __init__(self) -> None:
        self._lines: Memo[bytes] = Memo()
        self._poses: Memo[Array] = Memo()
        self.places: dict[int, Point] = {}  # of each flight, as last drawn

    def draw_lines(self, canvas: Canvas, axes: Axes, session: Session) -> None:
        key = (session.shift, session.shift.state.step, axes, canvas.theme)
        canvas.add("stroke", self._lines.get(key, lambda: _lines(canvas.theme, axes, session)))

    def draw_planes(self, canvas: Canvas, axes: Axes, session: Session) -> None:
        state, theme = session.shift.state, canvas.theme
        before, after, extras = self._poses.get(
            (session.shift, state.step), lambda: _poses(session)
        )
        poses, (height, severity, *_) = before + (after - before) * session.owed, extras.T
        places, headings = axes.places(poses[:, :2]), poses[:, 2]
        self.places = {
            f.number: (x, y) for f, (x, y) in zip(state.flights, places.tolist(), strict=True)
        }
        if not canvas.frame.calm:
            shakes = np.sin(session.clock * _SHAKE_RATES) * np.sqrt(severity.clip(0))[:, None]
            places, headings = (
                places + _SHAKE * shakes[:, :2],
                headings + _SHAKE_TURN * shakes[:, 2],
            )
        spans = max(_SMALLEST_SPAN, axes.rect.w / _PLANES_ACROSS) * (
            _ON_THE_GROUND + (1 - _ON_THE_GROUND) * height
        )
        below = places + np.outer(spans * height, _SHADOW_DROP)
        fills = np.where(severity[:, None] > 0, theme.orange_dot, theme.text)
        canvas.add("plane", planes(below, headings, poses[:, 3], spans, _SHADOW, _SHADOW))
        canvas.add("plane", planes(places, headings, poses[:, 3], spans, fills, theme.dot_edge))


def _poses(session: Session) -> Array:
    """For each flight: its pose a step ago and now, and its height and the air that it is in."""
    shift, rows = session.shift, []
    for flight in shift.state.flights:
        to_go = np.hypot(*np.subtract(shift.airports[flight.goal].place, flight.position))
        height, now = min(1, flight.flown / _CLIMB_KM, to_go / _CLIMB_KM), pose_of(flight)
        track = session.tracks.get(flight.number, [now])
        rows.append((track[-1], now, (height, flight.severity, 0, 0)))
    return np.reshape(rows, (-1, 3, 4)).transpose(1, 0, 2)


def _lines(theme: Theme, axes: Axes, session: Session) -> bytes:
    flights = session.shift.state.flights
    if not flights:
        return b""
    routes = np.array([evenly_along([f.position, *f.route], _ROUTE_POINTS)[0] for f in flights])
    for _ in range(_SMOOTHINGS):
        routes[:, 1:-1] = (routes[:, :-2] + 2 * routes[:, 1:-1] + routes[:, 2:]) / 4
    colors = [faded(airport_color(theme, flight.goal), _ROUTE_OPACITY) for flight in flights]
    tracks = []
    for flight in flights:
        track = [*session.tracks.get(flight.number, [pose_of(flight)])]
        tracks.append((track[:1] * TRACK_POINTS + track)[: -TRACK_POINTS - 1 : -_CONTRAIL_STRIDE])
    places = axes.places(np.array(tracks)[..., :2])
    inks = np.tile(theme.text, (1, places.shape[1], 1))
    inks[..., 3] = np.linspace(_CONTRAIL_OPACITY, 0, places.shape[1])
    contrails = meshes.strokes(places, _CONTRAIL_WIDTH, inks)
    return contrails + meshes.strokes(axes.places(routes), _ROUTE_WIDTH, colors)
