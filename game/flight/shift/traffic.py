"""Flights are booked, wait, take off, follow the forecast and land. They never see the sky."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from game.data.map import Points
from game.flight.aircraft import Place, bearing
from game.flight.planner import Routes
from game.flight.shift.airspace import Airspace
from game.flight.shift.days import Day
from game.flight.shift.region import GRID, UNDER_THE_FRONT, Airport
from game.flight.shift.state import STEPS_A_SECOND, Flight, State
from game.net.chance import stream

_OVERFLOW_SECONDS = 30
_SPEED, _LANDING_KM = 0.45, 0.12
_FRONT_SECONDS, _FOR_THE_FRONT_EVERY = 85, 5
_DIVERSION_SAVES = 0.5
_NEW_ROUTE_SAVES = 0.97  # without this, two routes of equal cost make a plane dither


class Event(NamedTuple):
    kind: Literal["calm answer", "rough answer", "bump", "spill", "landing", "diversion", "crowd"]
    place: Place
    flight: int = 0  # its number, if it is about one


def _listed(route: Points) -> list[Place]:
    return [(east, north) for east, north in route.tolist()]


class Traffic:
    def __init__(
        self, state: State, airports: Sequence[Airport], tell: Callable[[Event], object]
    ) -> None:
        self._state, self._tell = state, tell
        self._places = [airport.place for airport in airports]
        self._routes: dict[int, Routes] = {}
        self.blocked: dict[
            int, Points
        ] = {}  # from each airport that holds flights, up to closed air

    def step(self, seconds: float, day: Day, airspace: Airspace) -> int | None:
        """Returns the airport that overflows, if one does."""
        state = self._state
        self._book(seconds, day)
        # Each airport has a step of every second to itself, so that no frame plans for all.
        if (airport := state.step % STEPS_A_SECOND) < day.airports:
            self._replan(airport, day, airspace)
            self._depart(airport, day, airspace)
        for flight in state.flights[:]:
            self._fly(flight, seconds)
        for airport, queue in enumerate(state.queues):
            if queue.is_full and not queue.crowding:
                self._tell(Event("crowd", self._places[airport]))
            change = seconds / _OVERFLOW_SECONDS * (1 if queue.is_full else -1)
            queue.crowding = min(1.0, max(0.0, queue.crowding + change))
        return next((n for n, queue in enumerate(state.queues) if queue.crowding == 1), None)

    def _book(self, seconds: float, day: Day) -> None:
        state = self._state
        number, state.booked = math.ceil(state.booked), state.booked + day.flights * seconds
        if state.booked > number:
            random = stream(state.code, "bookings", number)
            # Nobody sets out from under the front, and too few are bound for it to fill an airport.
            airports = UNDER_THE_FRONT if state.time < _FRONT_SECONDS else day.airports
            start = random.randint(airports)
            goal = (start + random.randint(1, airports)) % airports
            if state.time < _FRONT_SECONDS and number % _FOR_THE_FRONT_EVERY == 0:
                goal = UNDER_THE_FRONT
            state.queues[start].goals.append(goal)

    def _routes_to(self, goal: int, airspace: Airspace) -> Routes:
        if goal not in self._routes:
            self._routes[goal] = airspace.routes_to(self._places[goal])
        return self._routes[goal]

    def _replan(self, goal: int, day: Day, airspace: Airspace) -> None:
        self._routes.pop(goal, None)
        for flight in self._state.flights:
            if flight.goal == goal:
                route = self._routes_to(goal, airspace).starting_at(flight.position)
                if airspace.expects_rough_on(route):  # caution alone turns no flight back
                    route = self._diverted(flight, route, day, airspace)
                old = np.array([flight.position, *flight.route])
                saves = airspace.cost_of(route) < _NEW_ROUTE_SAVES * airspace.cost_of(old)
                if saves or flight.goal != goal:
                    flight.route = _listed(route)

    def _diverted(self, flight: Flight, route: Points, day: Day, airspace: Airspace) -> Points:
        """To the airport that is cheapest to reach, if that spares most of the rough air."""
        ways = [
            self._routes_to(n, airspace).starting_at(flight.position) for n in range(day.airports)
        ]
        costs = [airspace.cost_of(way) for way in ways]
        if min(costs) > _DIVERSION_SAVES * airspace.cost_of(route):
            return route
        flight.goal = costs.index(min(costs))
        self._tell(Event("diversion", flight.position, flight.number))
        return ways[flight.goal]

    def _depart(self, airport: int, day: Day, airspace: Airspace) -> None:
        state, queue, start = self._state, self._state.queues[airport], self._places[airport]
        queue.held = False
        self.blocked.pop(airport, None)
        fullest = max(len(each.goals) for each in state.queues if not each.held)
        spare = day.fleet - len(state.flights)
        if spare <= 0 or (spare == 1 and len(queue.goals) < fullest):
            return
        blocked = None
        for goal in dict.fromkeys(queue.goals):
            route = self._routes_to(goal, airspace).starting_at(start)
            if (is_closed := airspace.closed[GRID.nearest(route)]).any():
                blocked = route[: is_closed.argmax() + 1] if blocked is None else blocked
            else:
                queue.goals.remove(goal)
                places = _listed(route)
                state.departed += 1
                state.flights.append(
                    Flight(
                        position=start, heading=bearing(start, places[1]), speed=_SPEED,
                        number=state.departed, goal=goal, route=places, reported=state.step,
                    )
                )  # fmt: skip
                return
        if blocked is not None:
            queue.held, self.blocked[airport] = True, blocked

    def _fly(self, flight: Flight, seconds: float) -> None:
        flight.route = flight.ahead_on(flight.route)
        flight.fly(seconds, flight.route[0])
        if math.dist(flight.position, self._places[flight.goal]) < _LANDING_KM + flight.bank**2 / 5:
            self._state.flights.remove(flight)
            self._state.landed += 1
            self._tell(Event("landing", self._places[flight.goal], flight.number))
