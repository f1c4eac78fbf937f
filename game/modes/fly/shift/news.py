"""What has just happened on the map: ripples, spilled coffee, and pilots on the radio."""

import math
from collections.abc import Mapping

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Point, Rect
from game.engine.theme import POPUP_RADIUS, STRONG, TEXT_GAP, faded
from game.flight.shift.region import EAST
from game.flight.shift.rules import QUESTION_KM
from game.modes.fly.shift.marks import draw_arc
from game.modes.fly.shift.session import Session
from game.texts import texts
from game.widgets.axes import Axes

# For each kind of event: seconds, reach in km, and the width of the ring.
_RIPPLES = {
    "calm answer": (0.6, QUESTION_KM, 3),
    "rough answer": (0.6, QUESTION_KM, 5),
    "landing": (0.5, 0.28, 2.5),
    "bump": (1.0, 0.35, 3),
    "spill": (1.6, 0.7, 6),
    "crowd": (1.2, 0.6, 4),
}
_FIRST_RING, _STILL_RING = 0.3, 0.8  # shares of the reach
_DROPS, _DROP_RADIUS, _GOLDEN_ANGLE = 14, 6, 2.4
_RADIO_SECONDS, _MOST_BUBBLES, _BUBBLE_HEIGHT, _BUBBLE_RISE = 2.4, 2, 40, 58
_TAIL = np.array([(-9, -1), (9, -1), (0, 10)])


def draw_ripples(canvas: Canvas, axes: Axes, session: Session, planes: Mapping[int, Point]) -> None:
    theme, scale = canvas.theme, axes.rect.w / (2 * EAST)
    colors = {"calm answer": theme.blue_dot, "landing": theme.text, "crowd": theme.gold}
    for event, clock in session.news:
        seconds, km, width = _RIPPLES.get(event.kind, (0, 0, 0))
        if session.clock - clock >= seconds:
            continue
        age, at = (session.clock - clock) / seconds, axes.place(*event.place)
        spread = _STILL_RING if canvas.frame.calm else 1 - (1 - _FIRST_RING) * (1 - age) ** 2
        color = faded(colors.get(event.kind, theme.warning), 1 - age)
        draw_arc(canvas, planes.get(event.flight, at), km * scale * spread, 1, color, width)
        if event.kind == "spill":
            turns = np.arange(_DROPS)
            drops = np.sqrt((turns + 1) / _DROPS) * np.exp(1j * _GOLDEN_ANGLE * turns)
            places = at + km * scale * spread * np.column_stack([drops.real, drops.imag])
            canvas.add("marker", meshes.markers(places, _DROP_RADIUS, meshes.CIRCLE, color))


def draw_radio(canvas: Canvas, room: Rect, session: Session, planes: Mapping[int, Point]) -> None:
    """The latest calls, a spill before any other, as far as they do not cover each other."""
    theme, calls, taken = canvas.theme, texts("shift")["radio"], list[Rect]()
    heard = [
        event
        for event, clock in reversed(session.news)
        if event.kind in calls and session.clock - clock < _RADIO_SECONDS
    ]
    for kind, _, flight in sorted(heard, key=lambda event: event.kind != "spill"):
        if flight not in planes or len(taken) == _MOST_BUBBLES:
            continue
        words, (x, y) = f"“{calls[kind][flight % len(calls[kind])]}”", planes[flight]
        width = math.ceil(text_width(words, STRONG)) + 2 * TEXT_GAP
        bubble = Rect.around(x, y - _BUBBLE_RISE, width, _BUBBLE_HEIGHT).kept_inside(room)
        if all(min(bubble.overlap(other)[2:]) == 0 for other in taken):
            taken.append(bubble)
            canvas.layer()
            canvas.depth += 1
            tail = np.add(_TAIL, (x, bubble.bottom))
            canvas.add("stroke", meshes.polygon(tail, tail.mean(axis=0), theme.text))
            canvas.box(bubble, theme.text, POPUP_RADIUS)
            canvas.label(words, bubble, STRONG, theme.ground, CENTRE)
            canvas.depth -= 1
