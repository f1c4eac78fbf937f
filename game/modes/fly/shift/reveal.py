"""What the network believed, beside the real sky."""

from functools import partial

import numpy as np

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.gpu import Sheet
from game.engine.theme import (
    GAP,
    LINE_HEIGHT,
    MAP_RADIUS,
    MEDIUM_GAP,
    RADAR,
    SUBHEADING,
    WIDE_GAP,
)
from game.flight.planner import Grid
from game.flight.shift.region import EAST, GRID, NORTH
from game.flight.shift.verdict import Moment
from game.modes.fly.flight_marks import draw_route
from game.modes.fly.radar import BAND_UNIFORMS, FORECAST_WIDTH
from game.modes.fly.radar_legend import draw_scale
from game.modes.fly.shift.forecast import (
    Stripes,
    fading_reports,
    field_of,
    report_markers,
    smoothed,
)
from game.modes.fly.shift.ground import axes_in, draw_ground
from game.modes.fly.shift.marks import draw_airport, draw_arc
from game.modes.fly.shift.session import Session
from game.views.aircraft import draw_plane
from game.widgets.axes import Axes

_FINER = 4
_FINE_GRID = Grid((GRID.rows - 1) * _FINER + 1, (GRID.columns - 1) * _FINER + 1)
_TITLE_HEIGHT, _CAPTIONS_HEIGHT = 40, 40 + MEDIUM_GAP + LINE_HEIGHT
_REPORT_RADIUS, _AIRPORT_RADIUS, _PLANE_SIZE = 5, 15, 15
_RING_KM, _RING_WIDTH, _RING_CASING = 0.55, 4, 8
_SWATCH, _SWATCH_HEIGHT, _SCALE_WIDTH = 22, 18, 330


def height_for(width: float, across: bool) -> float:
    each = (width - WIDE_GAP) / 2 if across else width
    return (each * NORTH / EAST + _CAPTIONS_HEIGHT) * (1 if across else 2) + (0 if across else GAP)


def width_for(height: float, across: bool) -> float:
    each = ((height if across else (height - GAP) / 2) - _CAPTIONS_HEIGHT) * EAST / NORTH
    return 2 * each + WIDE_GAP if across else each


def _draw_reports_key(canvas: Canvas, rect: Rect) -> None:
    x = rect.x
    for is_rough, words in ((False, "calm report"), (True, "rough report")):
        at = np.array([(x + MEDIUM_GAP, rect.cy)])
        canvas.add("marker", report_markers(canvas.theme, at, np.array([is_rough]), MEDIUM_GAP))
        x += _SWATCH + canvas.text(words, x + _SWATCH, rect.cy) + WIDE_GAP
    for step in range(3):
        foot = (x + step * _SWATCH / 3, rect.cy + _SWATCH_HEIGHT / 2)
        head = (foot[0] + _SWATCH_HEIGHT / 2, foot[1] - _SWATCH_HEIGHT)
        canvas.line(foot, head, color=canvas.theme.warning)
    canvas.text("planes keep out", x + _SWATCH + MEDIUM_GAP, rect.cy)


def _draw_radar_key(canvas: Canvas, rect: Rect) -> None:
    scale = rect._replace(w=_SCALE_WIDTH)
    draw_scale(canvas, scale, ("calm", "rough", "violent"))
    x = scale.right + GAP
    draw_route(canvas, [(x, rect.cy), (x + _SWATCH, rect.cy)], RADAR.text, width=FORECAST_WIDTH)
    canvas.text("your forecast", x + _SWATCH + MEDIUM_GAP, rect.cy)


class Reveal:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._sheets = (Sheet(), Sheet())

    def draw(self, canvas: Canvas, rect: Rect, across: bool) -> None:
        shift = self._session.shift
        moment = shift.fatal or shift.now
        halves = (
            rect.columns(GROW, GROW, gap=WIDE_GAP) if across else rect.rows(GROW, GROW, gap=GAP)
        )
        sides = (
            ("What your network believed", self._draw_belief, _draw_reports_key),
            ("The real sky", self._draw_truth, _draw_radar_key),
        )
        for half, sheet, (title, draw, draw_key) in zip(halves, self._sheets, sides, strict=True):
            head, body = half.rows(_TITLE_HEIGHT, GROW)
            picture, legend = body.rows(GROW, LINE_HEIGHT, gap=MEDIUM_GAP)
            axes = axes_in(picture)
            canvas.label(title, head, SUBHEADING)
            canvas.cached(sheet, axes.rect, moment.airspace, partial(draw, axes, moment))
            draw_key(canvas, legend)
            with canvas.clipped(axes.rect):
                self._draw_marks(canvas, axes)

    def _draw_belief(self, axes: Axes, moment: Moment, canvas: Canvas) -> None:
        state = self._session.shift.state
        draw_ground(canvas, axes.rect, state.code, MAP_RADIUS)
        Stripes().draw(canvas, axes, field_of(moment.airspace))
        reports = fading_reports(
            canvas.theme, axes, moment.reports, moment.time, state.memory, _REPORT_RADIUS
        )
        canvas.add("marker", reports)

    def _draw_truth(self, axes: Axes, moment: Moment, canvas: Canvas) -> None:
        shift, forecast = self._session.shift, smoothed(field_of(moment.airspace)[0], _FINER)
        severity = shift.sky.severity(_FINE_GRID.points, moment.time).reshape(forecast.shape)
        sky = Sheet(2, "f4").upload(canvas.gpu, np.dstack([severity, forecast]))
        uniforms = {
            "sky": sky,
            "samples": sky.size,
            **BAND_UNIFORMS,
            "line_color": RADAR.text,
            "ink_color": RADAR.dot_edge,
        }
        draw_ground(canvas, axes.rect, shift.state.code, MAP_RADIUS)
        canvas.picture("storms", axes.rect, uniforms, MAP_RADIUS)

    def _draw_marks(self, canvas: Canvas, axes: Axes) -> None:
        shift = self._session.shift
        loss = shift.state.loss or shift.state.spill
        for index, (name, place) in enumerate(shift.airports[: shift.day.airports]):
            draw_airport(canvas, axes.place(*place), _AIRPORT_RADIUS, index, name)
        if not loss:
            return
        canvas.layer()
        radius = _RING_KM * axes.rect.w / (2 * EAST)
        for color, width in ((RADAR.dot_edge, _RING_CASING), (RADAR.teal, _RING_WIDTH)):
            draw_arc(canvas, axes.place(*loss.place), radius, 1, color, width)
        if loss.kind == "overflow":
            at = axes.place(*shift.airports[loss.airport].place)
            draw_arc(canvas, at, _AIRPORT_RADIUS + _RING_WIDTH, 1, canvas.theme.alert, _RING_WIDTH)
        for flight in shift.state.flights:
            if shift.state.loss and flight.position == loss.place:
                track = [pose[:2] for pose in self._session.tracks.get(flight.number, ())]
                draw_route(canvas, axes.places([*track, flight.position]), RADAR.text)
                draw_plane(canvas, axes.place(*flight.position), flight.heading, 0, _PLANE_SIZE)
