"""The map of a round: scouting, the route, the plane, and the truth at the end."""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.data.map import Points
from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Point
from game.engine.motion import Eased
from game.engine.node import ARROWS, Node
from game.engine.theme import CLEAR, RADAR, faded
from game.flight.debrief import Debrief
from game.flight.round import Round
from game.modes.fly.flight_marks import DASH, draw_bumps, draw_route
from game.modes.fly.radar import Forecast, Radar, draw_forecast
from game.views.aircraft import draw_plane
from game.views.arrivals import Arrivals
from game.views.crosshair import Crosshair
from game.views.data_map import DataMap, dot_radius, draw_grid, map_axes, report_markers
from game.views.snapshot import Snapshot
from game.views.terrain import without_repeats

_SWEEP_SECONDS, _CONTRAIL_POINTS = 2.0, 16
_STEPS_A_BUMP = 29
_DEBRIEF_FORECAST_SAMPLES = 384


class FlightMap(Node):
    id, cursor = "fly.sky", "cross"
    focusable = keeps_swipes = True

    def __init__(self, game: Round) -> None:
        self._sky, self._radar, self._crosshair = DataMap(), Radar(), Crosshair(0.5)
        self.labelled = self.drawable = True
        self.start(game)

    def start(self, game: Round) -> None:
        self.game = game
        self.hasty = False
        self.revealed = 0.0  # seconds since the landing
        self._arrivals, self._strength = Arrivals(), Eased(0.0, 0.8)
        self._drawn: list[Point] = []

    def draw(self, canvas: Canvas) -> None:
        run = self.game.run
        if self.game.debrief:
            self._draw_debrief(canvas, self.game.debrief)
        else:
            self._draw_round(canvas)
        self._draw_airports(canvas)
        self._draw_plane(canvas)
        if self.game.phase in ("scout", "learn"):
            if self.labelled:
                self._arrivals.draw_labels(canvas, self.rect, run.data)
            if self.focused and self.router.by_keyboard:
                self._crosshair.draw(canvas, self.rect)

    def _places(self, points: ArrayLike) -> Points:
        return map_axes(self.rect).places(np.reshape(points, (-1, 2)))

    def _track(self) -> Points:
        return self._places([*self.game.plane.track, self.game.plane.position])

    def _forecast(self, canvas: Canvas, samples: int) -> Forecast:
        run = self.game.run
        return Forecast(self._sky.field.texture(canvas, samples), run.threshold, run.version)

    def _draw_round(self, canvas: Canvas) -> None:
        game, rect, theme, run = self.game, self.rect, canvas.theme, self.game.run
        self._sky.follow(canvas, Snapshot.of(run))
        strength = self._strength.to(float(game.phase != "scout"), canvas)
        draw_forecast(canvas, rect, self._forecast(canvas, canvas.pixels(rect)[0]), strength)
        if game.phase == "scout":
            draw_grid(canvas, rect)
        self._draw_bumps(canvas)
        sizes = self._arrivals.sizes(canvas, run.data, game)
        self._sky.draw_reports(canvas, rect, run.data, sizes)
        if game.phase == "scout":
            canvas.add(
                "stroke",
                meshes.strokes(without_repeats(self._places(game.route)), 3.5, theme.muted, DASH),
            )
        elif game.pilot != "hand":
            ahead = self._places(np.vstack([game.plane.position, game.route]))
            draw_route(canvas, without_repeats(ahead), theme.primary)
        self._draw_trail(canvas)

    def _draw_bumps(self, canvas: Canvas) -> None:
        draw_bumps(canvas, self._places(self.game.rough_track[::_STEPS_A_BUMP]))

    def _draw_trail(self, canvas: Canvas) -> None:
        track = self._track()
        canvas.add(
            "stroke", meshes.strokes(without_repeats(track), 2, faded(canvas.theme.text, 0.4))
        )
        if len(recent := track[-_CONTRAIL_POINTS:]) > 2:
            age = np.linspace(1, 0, len(recent) - 1)
            colors = np.column_stack([np.ones((len(age), 3)), 0.85 * (1 - age)])
            canvas.add(
                "stroke",
                meshes.strokes(np.stack([recent[:-1], recent[1:]], axis=1), 3 + 9 * age, colors),
            )

    def _draw_debrief(self, canvas: Canvas, debrief: Debrief) -> None:
        rect, frame, run = self.rect, canvas.frame, debrief.run
        self.revealed = 99 if frame.still or frame.calm else self.revealed + frame.dt
        self._sky.field.load(canvas.gpu, run.version, run.net, run.settings.features)
        forecast = self._forecast(canvas, _DEBRIEF_FORECAST_SAMPLES)
        sweep = min(1, self.revealed / _SWEEP_SECONDS)
        self._radar.draw(canvas, rect, debrief.mission, forecast, sweep)
        draw_route(canvas, without_repeats(self._places(debrief.best.route)), RADAR.teal, DASH)
        draw_route(canvas, without_repeats(self._track()), RADAR.primary)
        self._draw_bumps(canvas)
        reports = run.data
        places, radius = self._places(reports.points), dot_radius(rect, len(reports))
        canvas.add("shape", report_markers(RADAR, places, reports.caught, reports.held, radius))

    def _draw_airports(self, canvas: Canvas) -> None:
        theme, axes, size = canvas.theme, map_axes(self.rect), self.rect.w / 50
        for airport in (self.game.mission.start, self.game.mission.goal):
            x, y = axes.place(*airport)
            canvas.dot(x, y, size, theme.radar_ground, theme.text, 2.5)
        canvas.line((x, y), (x, y - 2.4 * size), color=theme.text, width=3)
        flag = np.array([(0, -2.45), (1.5, -1.9), (0, -1.35)]) * size + (x + 1, y)
        canvas.add("stroke", meshes.polygon(flag, flag.mean(axis=0), theme.primary))

    def _draw_plane(self, canvas: Canvas) -> None:
        game, theme, axes, plane = self.game, canvas.theme, map_axes(self.rect), self.game.plane
        (x, y), heading, size = axes.place(*plane.position), plane.heading, self.rect.w / 34
        if game.in_rough:
            canvas.dot(x, y, size * 1.5, CLEAR, theme.text, 3)
            if not canvas.frame.calm:
                beat = plane.flown * 60
                x, y, heading = (
                    x + 3 * math.sin(beat),
                    y + 3 * math.sin(beat * 1.37),
                    heading + 0.1 * math.sin(beat * 0.7),
                )
        draw_plane(canvas, (x, y), heading, plane.bank, size)

    def steer_by_held_controls(self, hand_back: bool = False) -> None:
        """Called each tick, since a finger or a key that is held still sends no events.

        With `hand_back`, letting go returns the plane to the autopilot.
        """
        game, router = self.game, getattr(self, "router", None)
        if game.phase != "fly" or router is None or router.overlays:
            return
        dx, dy = np.sum(
            [(0, 0), *(ARROWS[key] for key in router.held_keys & ARROWS.keys())], axis=0
        )
        if dx or dy:
            game.steer(math.atan2(-dy, dx))
        elif self.pressed and router.pointer and game.pilot != "drawn":
            game.steer(game.plane.bearing_to(map_axes(self.rect).value_at(router.pointer)))
        elif hand_back and game.pilot == "hand":
            game.hand_over("auto")

    def press(self, at: Point) -> bool:
        self._drawn = []
        return True

    def drag(self, at: Point) -> None:
        game = self.game
        if (
            self.drawable
            and self.router.dragged
            and (game.phase == "learn" or (game.phase == "fly" and game.pilot == "drawn"))
        ):
            self._drawn = [*self._drawn[-2000:], map_axes(self.rect).value_at(at)]
            game.draw_route(self._drawn)

    def release(self, at: Point) -> None:
        if not self._drawn and self.rect.contains(at):
            self.game.ask(*map_axes(self.rect).value_at(at))

    def key(self, chord: str) -> bool:
        if self.game.phase == "fly":
            return chord in ARROWS
        if chord == "return" and self.game.phase == "learn" and self.game.pilot == "drawn":
            self._drawn.append(self._crosshair.place)
            self.game.draw_route(self._drawn)
            return True
        if chord == "return":
            return self.game.ask(*self._crosshair.place)
        return chord in ARROWS and not self.game.debrief and self._crosshair.move(chord)
