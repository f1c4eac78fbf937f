"""A shift as it is played: questions, reports, days and parts. The truth reaches the net only as
reports."""

import math
from bisect import bisect_left
from collections import deque
from itertools import combinations

import numpy as np

from game.data.map import Points
from game.data.weather.reports import grades_for
from game.flight.aircraft import Place
from game.flight.shift.airspace import Airspace
from game.flight.shift.days import DAY_SECONDS, Day, day_of
from game.flight.shift.forecaster import Forecaster
from game.flight.shift.parts import MOST, Part
from game.flight.shift.region import EAST, GRID, NORTH, UNDER_THE_FRONT, airports_of
from game.flight.shift.sky import Sky
from game.flight.shift.state import (
    CUPS,
    MOST_QUESTIONS,
    MOST_REPORTS,
    STEPS_A_SECOND,
    Flight,
    Loss,
    Report,
    State,
)
from game.flight.shift.traffic import Event, Traffic
from game.flight.shift.verdict import Moment, why_crowded, why_shaken
from game.net.chance import stream

STEP = 1 / STEPS_A_SECOND
QUESTION_SECONDS, QUESTION_KM, _ANSWERS = 2.0, 0.6, 8
_RING = np.exp(2j * np.pi * np.arange(_ANSWERS - 1) / (_ANSWERS - 1))
# In steps
_LOOK_EVERY, _CALM_REPORT_EVERY, _ROUGH_REPORT_EVERY, _BALLOON_EVERY = 2, 400, 8, 15
_TOWER_EVERY, _BETWEEN_SPILLS, _HINDSIGHT = 120, 100, 40
_TOWER_OFFSET = (-0.17, 0.17)
_CUPS_FROM_DAY = 6  # until then, luck alone must not keep a shift going
BADLY_SHAKEN = 0.42
_LEAST_SHAKE = 0.25  # a km of the mildest rough air counts this much, and of the worst, 1 more
_BALLOON_RANGE, _BALLOON_SECONDS = np.array([0.7 * EAST, 0.55 * NORTH]), np.array([131, 47])


class Shift:
    def __init__(self, state: State) -> None:
        self.state, self.sky = state, Sky(state.code)
        self.airports = airports_of(state.code)
        self.forecaster = Forecaster(state.code, state.parts)
        for learner, saved in zip(self.forecaster.learners, state.nets, strict=False):
            learner.restore(saved)
        self.events: deque[Event] = deque(maxlen=100)  # for whoever shows or sounds them
        self.remembered: list[Report] = []
        self.fatal: Moment | None = None
        self._recent: deque[Moment] = deque(maxlen=_HINDSIGHT // _LOOK_EVERY)
        # For each flight in rough air: the forecast that let it in, and where it has been since.
        self._bumps: dict[int, tuple[Moment, list[Place]]] = {}
        if not state.step and not state.nets:
            self._file(self._towers()[:UNDER_THE_FRONT])
        self._remember()
        self._look()
        self.traffic = Traffic(state, self.airports, self.events.append)

    @property
    def day(self) -> Day:
        return day_of(self.state.day)

    @property
    def is_dusk(self) -> bool:
        return self.state.time >= self.state.day * DAY_SECONDS and not self.state.loss

    @property
    def is_running(self) -> bool:
        return not (self.is_dusk or self.state.loss)

    @property
    def now(self) -> Moment:
        return self._recent[-1]

    def saved(self) -> State:
        self.state.nets = [learner.save() for learner in self.forecaster.learners]
        return self.state

    def ask(self, east: float, north: float) -> bool:
        """Spends a question on a handful of reports from around a place."""
        state = self.state
        if state.questions < 1 or not self.is_running:
            return False
        state.questions, state.asked = state.questions - 1, state.asked + 1
        random = stream(state.code, "question", state.asked)
        around = _RING * np.exp(2j * np.pi * random.uniform()) * random.uniform(0.6, 1, len(_RING))
        places = complex(east, north) + QUESTION_KM * np.append(0, around)
        inside = np.column_stack([places.real, places.imag]).clip((-EAST, -NORTH), (EAST, NORTH))
        is_rough = self._file(inside)
        self.events.append(Event("rough answer" if is_rough else "calm answer", (east, north)))
        self._remember()
        return True

    def set_memory(self, seconds: int) -> None:
        self.state.memory = seconds
        self._remember()

    def set_caution(self, chance: float) -> None:
        self.state.caution = chance
        self._look()

    def offer(self) -> list[Part]:
        """One part suits tomorrow's weather. The other is neurons for a net that lags behind, now
        and then a fresh cup, or else drawn by lot."""
        state, random = self.state, stream(self.state.code, "offer", self.state.day)
        left = [part for part, most in MOST.items() if state.parts.count(part) < most]
        left = [left[n] for n in random.permutation(len(left))]
        needed, lags = day_of(state.day + 1).needs, state.parts.count("neurons") < min(2, state.day)
        left.sort(key=lambda part: (part != needed, not (lags and part == "neurons")))
        if state.cups < CUPS and state.day >= _CUPS_FROM_DAY:
            left.insert(1, "cup")
        return left[:2][:: random.choice((-1, 1))]

    def begin_day(self, part: Part | None) -> None:
        state = self.state
        if part == "cup":
            state.cups += 1
        elif part:
            state.parts.append(part)
            self.forecaster.fit(state.parts)
            self._remember()
        state.day, state.spill = state.day + 1, None

    def balloons(self, time: float) -> Points:
        turns = time / _BALLOON_SECONDS + np.arange(self.state.parts.count("balloon"))[:, None] / 3
        return _BALLOON_RANGE * np.sin(math.tau * turns)

    def step(self) -> None:
        state, day = self.state, self.day
        state.step += 1
        state.questions = min(MOST_QUESTIONS, state.questions + STEP / QUESTION_SECONDS)
        overflowing = self.traffic.step(STEP, day, self.now.airspace)
        self._feel_the_air()
        if state.step % _BALLOON_EVERY == 0 and "balloon" in state.parts:
            self._file(self.balloons(state.time))
        if state.step % _TOWER_EVERY == 0:
            self._file(self._towers()[: day.airports])
        self.forecaster.learn(state.step)
        if state.step % _LOOK_EVERY == 0:
            self._remember()
            self._look()
        if overflowing is not None and not state.loss:
            self._overflow(overflowing)

    def _towers(self) -> Points:
        """Just off the airports, whose marks would hide their reports."""
        return np.add([airport.place for airport in self.airports], _TOWER_OFFSET)

    def _file(self, places: Points) -> bool:
        """Returns whether any report is of rough air."""
        state, severity = self.state, self.sky.severity(places, self.state.time)
        is_rough = severity > 0
        if share := self.day.false_reports:
            luck = stream(state.code, "false reports", state.step * MOST_QUESTIONS + state.asked)
            is_rough ^= luck.uniform(size=len(places)) < share
        pairs = zip(places.round(3).tolist(), grades_for(is_rough, severity).tolist(), strict=True)
        state.reports += [Report(east, north, state.step, grade) for (east, north), grade in pairs]
        del state.reports[:-MOST_REPORTS]
        return bool(is_rough.any())

    def _remember(self) -> None:
        state = self.state
        oldest = state.step - state.memory * STEPS_A_SECOND
        first = bisect_left(state.reports, oldest, key=lambda report: report.step)
        if state.reports[first:] != self.remembered or not state.step % STEPS_A_SECOND:
            self.remembered = state.reports[first:]
            self.forecaster.remember(self.remembered, state.step)

    def _look(self) -> None:
        self.forecaster.look()
        airspace = Airspace(self.forecaster.chances, self.state.caution)
        self._recent.append(
            Moment(self.state.time, airspace, self.remembered, self.forecaster.neurons)
        )

    def _feel_the_air(self) -> None:
        state, reporting, bumps = self.state, [], {}
        places = np.reshape([flight.position for flight in state.flights], (-1, 2))
        severities = self.sky.severity(places, state.time).tolist()
        for flight, severity in zip(state.flights, severities, strict=True):
            was_rough, flight.severity = flight.severity > 0, severity
            if severity > 0:
                flight.shaken += (_LEAST_SHAKE + severity) * flight.speed * STEP
                bumps[flight.number] = self._bumps.get(flight.number) or (
                    self._least_aware_of(flight.position),
                    [],
                )
                bumps[flight.number][1].append(flight.position)
                if not was_rough:
                    self.events.append(Event("bump", flight.position, flight.number))
                if flight.shaken >= BADLY_SHAKEN and not flight.spilled:
                    self._spill(flight, *bumps[flight.number])
            every = _ROUGH_REPORT_EVERY if severity > 0 else _CALM_REPORT_EVERY
            if state.step - flight.reported >= every:
                flight.reported = state.step
                reporting.append(flight.position)
        self._bumps = bumps
        if reporting:
            self._file(np.array(reporting))

    def _least_aware_of(self, place: Place) -> Moment:
        """A warning in the last seconds comes too late for a plane to turn."""
        cell = GRID.nearest(place)
        return min(self._recent, key=lambda moment: moment.airspace.risks[cell])

    def _spill(self, flight: Flight, moment: Moment, places: list[Place]) -> None:
        """Planes that meet one storm together cost one cup: nobody could have told them in time."""
        state, flight.spilled = self.state, True
        if state.spilled and state.step - state.spilled < _BETWEEN_SPILLS:
            return
        state.cups, state.spilled = state.cups - 1, state.step
        self.events.append(Event("spill", flight.position, flight.number))
        cause = why_shaken(np.array(places), moment, self.sky)
        state.spill = Loss("shaken", flight.goal, cause, flight.position)
        if not state.cups:
            self.fatal, state.loss = moment, state.spill

    def _overflow(self, airport: int) -> None:
        """If no flight is held there, then detours anywhere have taken up the planes."""
        queue, places = self.state.queues[airport], [each.place for each in self.airports]
        held = [(places[airport], places[goal]) for goal in set(queue.goals)]
        trips = held if queue.held else [*held, *combinations(places[: self.day.airports], 2)]
        self.fatal = self.now
        self.state.loss = Loss("overflow", airport, *why_crowded(trips, self.now, self.sky))
