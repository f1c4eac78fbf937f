"""The map of a round: scouting, the route, the plane, and the truth at the end."""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.data.map import Points
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Point, clamp
from game.engine.motion import Eased
from game.engine.node import ARROWS, Node
from game.engine.theme import CLEAR, MAP_RADIUS, RADAR, faded
from game.experiment.playback import Pace, Playback
from game.experiment.slicing import WEATHER_MAP, slice_of
from game.flight.debrief import Debrief
from game.flight.round import Round
from game.modes.fly.flight_marks import DASH, ROUTE_WIDTH, draw_bumps, draw_route
from game.modes.fly.forecast_chart import ForecastChart
from game.modes.fly.radar import Forecast, Radar
from game.views.aircraft import draw_plane
from game.views.arrivals import Arrivals
from game.views.crosshair import Crosshair
from game.views.data_map import DataMap
from game.views.graticule import draw_grid, map_axes
from game.views.markers import dot_radius, row_markers
from game.views.terrain import without_repeats

_SWEEP_SECONDS, _CONTRAIL_POINTS = 2.0, 16
_JOLTS_A_CROSS = 5
_DEBRIEF_FORECAST_SAMPLES = 384
_HASTE, _STARS_A_SECOND, _STARS_DELAY = 3, 2.5, 0.8
_SHAKE, _SHAKE_TURN, _SHAKE_RATES = 3, 0.1, (60, 82.2, 42)  # the rates are in radians a km
_FLAG = np.array([(0, -2.45), (1.5, -1.9), (0, -1.35)])  # in radii of its airport
_KEY_STEP, _FADE_SECONDS, _LONG_AGO_SECONDS = 0.5, 0.8, 99
_CONTRAIL_WIDTH, _CONTRAIL_SPREAD, _CONTRAIL_OPACITY, _TRACK_OPACITY = 3, 9, 0.85, 0.4
_AIRPORTS_ACROSS, _AIRPORT_EDGE, _POLE_HEIGHT, _POLE_WIDTH = 50, 2.5, 2.4, 3
_PLANES_ACROSS, _ROUGH_RING_SCALE, _ROUGH_RING_WIDTH = 34, 1.5, 3


class FlightMap(Node):
    id, cursor = "fly.sky", "cross"
    focusable = keeps_swipes = True

    def __init__(self, game: Round) -> None:
        self._sky, self._radar, self._crosshair = DataMap(), Radar(), Crosshair(_KEY_STEP)
        self._chart = ForecastChart()
        self.labelled = True
        self.start(game)

    def start(self, game: Round) -> None:
        self.game = game
        self.playback = Playback(Pace(1))  # its speed is a multiple of real time
        self.playback.playing = True
        self.revealed = 0.0  # seconds since the landing
        self._arrivals, self._strength = Arrivals(), Eased(0.0, _FADE_SECONDS)

    @property
    def hasty(self) -> bool:
        return self.playback.pace.speed > 1

    def toggle_haste(self) -> None:
        self.playback.pace.speed = 1 if self.hasty else _HASTE

    def star_lit(self, index: int) -> float:
        """The stars earned light up one after another, as the weather is revealed."""
        debrief = self.game.debrief
        earned = debrief is not None and [*debrief.ratings.values()][index].earned
        return clamp(_STARS_A_SECOND * (self.revealed - _STARS_DELAY) - index, 0, earned)

    def draw(self, canvas: Canvas) -> None:
        run = self.game.run
        if self.game.debrief:
            self._draw_debrief(canvas, self.game.debrief)
        else:
            self._draw_round(canvas)
        self._draw_airports(canvas)
        self._draw_plane(canvas)
        if self.game.is_asking:
            if self.labelled:
                self._arrivals.draw_labels(canvas, self.rect, WEATHER_MAP, run.data)
            if self.focused and self.router.by_keyboard:
                self._crosshair.draw(canvas, self.rect)

    def _places(self, points: ArrayLike) -> Points:
        return map_axes(self.rect).places(np.reshape(points, (-1, 2)))

    def _track(self) -> Points:
        return self._places([*self.game.track, self.game.plane.position])

    def _draw_round(self, canvas: Canvas) -> None:
        game, rect, theme, run = self.game, self.rect, canvas.theme, self.game.run
        canvas.card(rect, theme.radar_ground, MAP_RADIUS)
        if game.phase == "scout":
            draw_grid(canvas, rect)
        if strength := self._strength.to(float(game.phase != "scout"), canvas):
            self._chart.draw(canvas, rect, run, strength)
        self._draw_bumps(canvas)
        sizes = self._arrivals.sizes(canvas, run.data, game)
        self._sky.draw_rows(canvas, rect, WEATHER_MAP, run.data, sizes)
        if game.phase == "scout":
            route = without_repeats(self._places(game.route))
            canvas.add("stroke", meshes.strokes(route, ROUTE_WIDTH, theme.muted, DASH))
        else:
            ahead = self._places(np.vstack([game.plane.position, game.route]))
            draw_route(canvas, without_repeats(ahead), theme.primary)
        self._draw_trail(canvas)

    def _draw_bumps(self, canvas: Canvas) -> None:
        draw_bumps(canvas, self._places(self.game.rough_track[::_JOLTS_A_CROSS]))

    def _draw_trail(self, canvas: Canvas) -> None:
        """Draws the track flown, and a contrail that widens and fades with age."""
        track, color = self._track(), faded(canvas.theme.text, _TRACK_OPACITY)
        canvas.add("stroke", meshes.strokes(without_repeats(track), 2, color))
        recent = track[-_CONTRAIL_POINTS:]
        if len(recent) > 2:
            age = np.linspace(1, 0, len(recent) - 1)
            colors = np.column_stack([np.ones((len(age), 3)), _CONTRAIL_OPACITY * (1 - age)])
            pieces = np.stack([recent[:-1], recent[1:]], axis=1)
            widths = _CONTRAIL_WIDTH + _CONTRAIL_SPREAD * age
            canvas.add("stroke", meshes.strokes(pieces, widths, colors))

    def _draw_debrief(self, canvas: Canvas, debrief: Debrief) -> None:
        rect, frame, run = self.rect, canvas.frame, debrief.at_take_off
        self.revealed = _LONG_AGO_SECONDS if frame.still or frame.calm else self.revealed + frame.dt
        self._sky.field.load(canvas, run.version, run.net, slice_of(run))
        scores = self._sky.field.texture(canvas, _DEBRIEF_FORECAST_SAMPLES)
        forecast = Forecast(scores, run.threshold, run.version)
        sweep = min(1, self.revealed / _SWEEP_SECONDS)
        self._radar.draw(canvas, rect, debrief.sky, forecast, sweep)
        if debrief.best is not debrief.own:
            draw_route(canvas, without_repeats(self._places(debrief.best.route)), RADAR.teal, DASH)
        draw_route(canvas, without_repeats(self._track()), RADAR.primary)
        self._draw_bumps(canvas)
        reports = debrief.run.data
        places, radius = self._places(reports.points), dot_radius(rect, len(reports))
        canvas.add(
            "marker", row_markers(RADAR, reports.schema, places, reports.y, reports.held, radius)
        )

    def _draw_airports(self, canvas: Canvas) -> None:
        theme, axes, size = canvas.theme, map_axes(self.rect), self.rect.w / _AIRPORTS_ACROSS
        for airport in (self.game.sky.start, self.game.sky.goal):
            x, y = axes.place(*airport)
            canvas.dot(x, y, size, theme.radar_ground, theme.text, _AIRPORT_EDGE)
        canvas.line((x, y), (x, y - _POLE_HEIGHT * size), color=theme.text, width=_POLE_WIDTH)
        flag = _FLAG * size + (x + 1, y)
        canvas.add("stroke", meshes.polygon(flag, flag.mean(axis=0), theme.primary))

    def _draw_plane(self, canvas: Canvas) -> None:
        game, theme, axes, plane = self.game, canvas.theme, map_axes(self.rect), self.game.plane
        x, y = axes.place(*plane.position)
        heading, size = plane.heading, self.rect.w / _PLANES_ACROSS
        if game.in_rough:
            canvas.dot(x, y, size * _ROUGH_RING_SCALE, CLEAR, theme.text, _ROUGH_RING_WIDTH)
            if not canvas.frame.calm:
                across, down, turn = (math.sin(plane.flown * rate) for rate in _SHAKE_RATES)
                x, y, heading = x + _SHAKE * across, y + _SHAKE * down, heading + _SHAKE_TURN * turn
        draw_plane(canvas, (x, y), heading, plane.bank, size)

    def press(self, at: Point) -> bool:
        return True

    def release(self, at: Point) -> None:
        if self.rect.contains(at):
            self.game.ask(*map_axes(self.rect).value_at(at))

    def key(self, chord: str) -> bool:
        if not self.game.is_asking:
            return False
        if chord == "return":
            return self.game.ask(*self._crosshair.place)
        return chord in ARROWS and self._crosshair.move(chord)
