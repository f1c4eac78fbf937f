"""The one line of advice at the top of a shift."""

import numpy as np

from game.flight.aircraft import Place
from game.flight.shift.days import DAY_SECONDS
from game.flight.shift.region import UNDER_THE_FRONT
from game.flight.shift.rules import Shift
from game.modes.fly.shift.session import Session
from game.texts import texts

# Each hint's first and last second, and the control that it is about.
_HINTS = {
    "stripes": (2, 12, "shift.net"),
    "routes": (12, 23, ""),
    "cups": (23, 33, "shift.cups"),
    "holds": (33, 44, ""),
    "moves": (67, 78, ""),
    "memory": (80, 92, "shift.memory"),
    "caution": (100, 112, "shift.caution"),
}
_BULLETIN_SECONDS, _SHORT_OF_THE_AIRPORT = 6, 0.8


def first_question_at(shift: Shift) -> Place:
    """On the first flight's way, at the edge of the front."""
    east, north = np.multiply(shift.airports[UNDER_THE_FRONT].place, _SHORT_OF_THE_AIRPORT).tolist()
    return east, north


def hint_for(session: Session, by_keys: bool) -> tuple[str, str]:
    """The words, which may be none, and the id of any control that they point at."""
    shift, state, words = session.shift, session.shift.state, texts("shift")
    airport, queue = max(
        zip(shift.airports, state.queues, strict=True), key=lambda pair: pair[1].crowding
    )
    if queue.crowding and queue.is_full:
        return words["warnings"]["held" if queue.held else "busy"].format(airport=airport.name), ""
    if session.awaits_first_question:
        return words["hints"]["ask_by_keys" if by_keys else "ask"], ""
    for name, (start, end, control) in _HINTS.items():
        if session.is_newcomer and start <= state.time < end:
            return words["hints"][name], control
    is_dawn = state.time % DAY_SECONDS < _BULLETIN_SECONDS and (
        state.day > 1 or not session.is_newcomer
    )
    return words["weather"][shift.day.weather] if is_dawn else "", ""
