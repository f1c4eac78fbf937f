"""A picture of a shift, for its card."""

import numpy as np

from game.engine import meshes
from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.theme import BOLD_LINE, MAP_RADIUS
from game.experiment.measures import chance_of
from game.flight.aircraft import bearing
from game.flight.shift.airspace import Airspace
from game.flight.shift.region import GRID, airports_of
from game.modes.fly.shift.forecast import Stripes, field_of
from game.modes.fly.shift.ground import axes_in, draw_ground
from game.modes.fly.shift.marks import airport_color, draw_airport
from game.views.aircraft import draw_plane

_CODE, _CAUTION, _TRIPS = 4, 0.15, ((0, 3), (4, 5), (1, 2))
_OVALS, _SURENESS = (((-2.0, 0.3), (0.6, 0.9)), ((1.7, -0.4), (0.9, 0.65))), 3  # centres and radii
_AIRPORTS_ACROSS, _PLANES_ACROSS = 55, 32


def draw_poster(rect: Rect, canvas: Canvas) -> None:
    axes, airports = axes_in(rect), airports_of(_CODE)
    inside = [1 - (((GRID.points - at) / radii) ** 2).sum(axis=1) for at, radii in _OVALS]
    airspace = Airspace(
        chance_of(_SURENESS * np.max(inside, axis=0)).reshape(GRID.rows, -1), _CAUTION
    )
    draw_ground(canvas, rect, _CODE, MAP_RADIUS)
    Stripes().draw(canvas, axes, field_of(airspace))
    for start, goal in _TRIPS:
        route = airspace.routes_to(airports[goal].place).starting_at(airports[start].place)
        ahead = route[len(route) // 4 :]
        color = airport_color(canvas.theme, goal)
        canvas.add("stroke", meshes.strokes(axes.places(ahead), BOLD_LINE, color))
        draw_plane(
            canvas, axes.place(*ahead[0]), bearing(*ahead[:2]), 0, axes.rect.w / _PLANES_ACROSS
        )
    for index, (name, place) in enumerate(airports):
        draw_airport(canvas, axes.place(*place), axes.rect.w / _AIRPORTS_ACROSS, index, name)
