"""A shift against the clock: its pace, what has just happened, and its saving."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from game.engine.sound import Note, play
from game.experiment.settings import new_seed
from game.files.memory import Preferences
from game.flight.aircraft import Place
from game.flight.shift.parts import Part
from game.flight.shift.rules import STEP, Shift
from game.flight.shift.state import CAUTIONS, STEPS_A_SECOND, Flight, State
from game.flight.shift.traffic import Event
from game.modes.fly.shift.records import Records
from game.modes.fly.shift.sounds import SOUNDS, landing_at

_FAST = 3
_SAVE_EVERY, _FIRST_QUESTION_BY = 10 * STEPS_A_SECOND, 2 * STEPS_A_SECOND
_NEWS_SECONDS, TRACK_POINTS, _NEWCOMER_UNTIL_DAY = 3.0, 24, 5


class News(NamedTuple):
    event: Event
    clock: float


class Pose(NamedTuple):
    east: float
    north: float
    heading: float
    bank: float


def pose_of(flight: Flight) -> Pose:
    return Pose(*flight.position, flight.heading, flight.bank)


class Session:
    def __init__(self, records: Records, preferences: Callable[[], Preferences]) -> None:
        self.records, self._preferences = records, preferences
        self._shift: Shift | None = None
        self.paused = self.fast = False
        self.clock = 0.0  # real seconds, for what fades
        self.stopped_at = 0.0  # by that clock, at dusk or at the end
        self.refused_at = -_NEWS_SECONDS  # a question, for want of any
        self.news: deque[News] = deque()
        self.tracks: dict[int, deque[Pose]] = {}  # of each flight, up to the step before
        self.owed = 0.0  # the share of the next step that has passed
        self.is_newcomer = True
        self.to_beat = 0

    @property
    def unfinished(self) -> State | None:
        state = self._shift.state if self._shift else self.records.unfinished
        return state if state and not state.loss else None

    @property
    def shift(self) -> Shift:
        assert self._shift
        return self._shift

    def start(self, code: int | None = None) -> None:
        if self._shift:
            self.save()
        self._begin(State(code=new_seed() if code is None else code))
        self.sound(SOUNDS["dawn"])  # which also opens the device before play begins

    def resume(self) -> None:
        if not self._shift:
            assert self.records.unfinished
            self._begin(self.records.unfinished)
        self.paused = self.shift.is_running

    def _begin(self, state: State) -> None:
        self._shift, best = Shift(state), self.records.best
        self.paused = self.fast = False
        self.news, self.tracks, self.owed = deque(), {}, 0.0
        self.is_newcomer = all(result.day < _NEWCOMER_UNTIL_DAY for result in best)
        self.to_beat = best[0].landed if best else 0

    def save(self, on_screen: bool = True) -> None:
        if self._shift:
            self.records.keep(self._shift.saved(), on_screen)

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self.save()

    def toggle_fast(self) -> None:
        self.fast = not self.fast

    @property
    def awaits_first_question(self) -> bool:
        state = self.shift.state
        return not self.to_beat and not state.asked and state.step >= _FIRST_QUESTION_BY

    @property
    def caution_level(self) -> int:
        """From 1, the least."""
        return sum(chance >= self.shift.state.caution for chance in CAUTIONS)

    def ask(self, place: Place) -> None:
        if not self.shift.ask(*place):
            self.refused_at = self.clock
            self.sound(SOUNDS["no question"])

    def begin_day(self, part: Part | None) -> None:
        self.shift.begin_day(part)
        self.sound(SOUNDS["dawn"])
        self.save()

    def tick(self, seconds: float) -> bool:
        """In steps of one length, so that the frame rate cannot change a shift."""
        if self.paused:
            return False
        shift = self.shift
        self.clock += seconds
        if shift.is_running and not self.awaits_first_question:
            self.owed += seconds * (_FAST if self.fast else 1) / STEP
        while self.owed >= 1 and shift.is_running:
            self.owed -= 1
            self._step()
        self._hear()
        return shift.is_running or self.clock - self.stopped_at < _NEWS_SECONDS

    def _step(self) -> None:
        shift, state = self.shift, self.shift.state
        self.tracks = {
            flight.number: self.tracks.get(flight.number) or deque(maxlen=TRACK_POINTS)
            for flight in state.flights
        }
        for flight in state.flights:
            self.tracks[flight.number].append(pose_of(flight))
        shift.step()
        if not shift.is_running:
            self.stopped_at, self.owed = self.clock, 0.0
            self.sound(SOUNDS["end" if state.loss else "dusk"])
        if state.step % _SAVE_EVERY == 0 or not shift.is_running:
            self.save()

    def _hear(self) -> None:
        events, places = self.shift.events, [airport.place for airport in self.shift.airports]
        while events:
            event = events.popleft()
            self.news.append(News(event, self.clock))
            if event.kind == "landing":
                self.sound(landing_at(places.index(event.place)))
            elif event.kind in SOUNDS:
                self.sound(SOUNDS[event.kind])
        while self.news and self.clock - self.news[0].clock > _NEWS_SECONDS:
            self.news.popleft()

    def sound(self, notes: tuple[Note, ...]) -> None:
        chosen = self._preferences()
        play(notes, 0 if chosen.muted else chosen.volume)
