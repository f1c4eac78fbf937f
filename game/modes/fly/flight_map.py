"""The map of a round: scouting, the route, the plane, and the truth at the end."""

import math

import numpy as np

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Point
from game.engine.motion import Eased
from game.engine.node import ARROWS, Node
from game.engine.theme import CLEAR, Color, faded
from game.flight.round import Round
from game.modes.fly.clouds import Clouds
from game.views.aircraft import draw_plane
from game.views.arrivals import Arrivals
from game.views.crosshair import Crosshair
from game.views.data_map import DataMap, draw_grid, map_axes
from game.views.terrain import without_repeats
from game.weather.units import Points

_SWEEP_SECONDS, _CONTRAIL_POINTS = 2.0, 16


class FlightMap(Node):
    id, cursor = "fly.sky", "cross"
    focusable = keeps_swipes = True

    def __init__(self, game: Round) -> None:
        self._sky, self._clouds, self._crosshair = DataMap(), Clouds(), Crosshair(0.5)
        self.labelled = self.drawable = True
        self.start(game)

    def start(self, game: Round) -> None:
        self.game = game
        self.hasty = False
        self.revealed = 0.0  # seconds since the landing
        self._arrivals, self._strength = Arrivals(), Eased(0.0, 0.8)
        self._drawn: list[Point] = []

    def draw(self, canvas: Canvas) -> None:
        game, rect, theme, run = self.game, self.rect, canvas.theme, self.game.run
        self._sky.follow(canvas, run.version, run.net, run.settings.features)
        if game.debrief:
            self.revealed = (
                99 if canvas.frame.still or canvas.frame.calm else self.revealed + canvas.frame.dt
            )
            forecast = self._sky.field.texture(canvas, 384)
            self._clouds.draw(
                canvas,
                rect,
                game.mission,
                forecast,
                run.threshold,
                min(1, self.revealed / _SWEEP_SECONDS),
            )
        else:
            self._sky.field.draw(
                canvas, rect, run.threshold, self._strength.to(float(game.phase != "scout"), canvas)
            )
        if game.phase == "scout":
            draw_grid(canvas, rect)
        sizes = self._arrivals.sizes(canvas, run.reports, game)
        self._sky.draw_reports(canvas, rect, run.reports, sizes)
        if game.debrief:
            self._draw_line(canvas, game.debrief.best.route, theme.teal, 7)
        elif game.phase == "scout":
            self._draw_line(canvas, game.route, faded(theme.muted, 0.7), 7)
        elif game.pilot != "hand":
            self._draw_line(canvas, np.vstack([game.plane.position, game.route]), theme.primary, 0)
        self._draw_airports(canvas)
        self._draw_plane(canvas)
        if self.labelled and game.phase != "fly":
            self._arrivals.draw_labels(canvas, rect, run.reports)
        if self.focused and self.router.by_keyboard and game.phase in ("scout", "learn"):
            self._crosshair.draw(canvas, rect)

    def _draw_line(self, canvas: Canvas, route: Points, color: Color, dash: float) -> None:
        line = without_repeats(map_axes(self.rect).places(route))
        canvas.add(
            "stroke",
            meshes.strokes(
                [line, line],
                (7, 3.5),
                (
                    faded(
                        canvas.theme.on_primary
                        if color is canvas.theme.primary
                        else canvas.theme.ground,
                        0.7,
                    ),
                    color,
                ),
                dash,
            ),
        )

    def _draw_airports(self, canvas: Canvas) -> None:
        theme, axes, size = canvas.theme, map_axes(self.rect), self.rect.w / 50
        for airport in (self.game.mission.start, self.game.mission.goal):
            x, y = axes.place(*airport)
            canvas.dot(x, y, size, faded(theme.ground, 0.6), theme.text, 2.5)
        canvas.line((x, y), (x, y - 2.4 * size), color=theme.text, width=3)
        flag = np.array([(0, -2.45), (1.5, -1.9), (0, -1.35)]) * size + (x + 1, y)
        canvas.add("stroke", meshes.polygon(flag, flag.mean(axis=0), theme.primary))

    def _draw_plane(self, canvas: Canvas) -> None:
        game, theme, axes, plane = self.game, canvas.theme, map_axes(self.rect), self.game.plane
        track = axes.places([*plane.track, plane.position])
        canvas.add(
            "stroke",
            meshes.strokes(
                without_repeats(track),
                4 if game.debrief else 2,
                faded(theme.text, 1 if game.debrief else 0.4),
            ),
        )
        if game.phase == "fly" and len(recent := track[-_CONTRAIL_POINTS:]) > 2:
            age = np.linspace(1, 0, len(recent) - 1)
            colors = np.column_stack([np.ones((len(age), 3)), 0.85 * (1 - age)])
            canvas.add(
                "stroke",
                meshes.strokes(np.stack([recent[:-1], recent[1:]], axis=1), 3 + 9 * age, colors),
            )
        if game.rough_track:
            bumps = axes.places(game.rough_track[::10])
            canvas.add("shape", meshes.markers(bumps, 4.5, True, theme.alert, theme.dot_edge, 1))
        (x, y), heading, size = axes.place(*plane.position), plane.heading, self.rect.w / 34
        if game.in_rough:
            canvas.dot(x, y, size * 1.5, CLEAR, theme.alert, 3)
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
