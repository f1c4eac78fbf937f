"""Everything about a moment of a shift that its code does not fix. It is also what is saved."""

from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from game.data.weather.reports import WEATHER
from game.experiment.architecture import net_for
from game.experiment.settings import SEEDS
from game.flight.aircraft import Aircraft, Km, Place
from game.flight.shift.parts import MOST, Part, settings_for
from game.flight.shift.region import AIRPORTS

STEPS_A_SECOND = 10
CUPS, MOST_QUESTIONS, MOST_REPORTS, FULL_QUEUE = 3, 6, 3000, 6
MEMORIES = (10, 20, 30, 45, 60, 90, 120, 180, 300, 10**6)  # seconds; the last is for ever
CAUTIONS = (0.95, 0.8, 0.5, 0.3, 0.15, 0.07, 0.03, 0.01)  # the chance at which planes keep out

type Count = Annotated[int, Meta(ge=0, le=10**6)]
type Share = Annotated[float, Meta(ge=0, le=1)]
type AirportIndex = Annotated[int, Meta(ge=0, lt=AIRPORTS)]
type Cause = Literal["unasked", "stale", "small", "false", "bold", "cautious", "storm", "cornered"]


class Report(msgspec.Struct, frozen=True, array_like=True):
    east: Km
    north: Km
    step: Count
    grade: Annotated[int, Meta(ge=1, le=6)]


class Flight(Aircraft, kw_only=True):
    number: Count
    goal: AirportIndex
    route: Annotated[list[Place], Meta(min_length=1)]
    shaken: Annotated[float, Meta(ge=0)] = 0.0  # km of rough air, weighted by its strength
    severity: Annotated[float, Meta(ge=-1, le=1)] = -1.0  # of the air that it is in
    reported: Count = 0  # at this step
    spilled: bool = False


class Queue(msgspec.Struct):
    goals: list[AirportIndex] = []  # of the flights that wait at an airport
    crowding: Share = 0.0  # at 1, the airport overflows
    held: bool = False  # for want of a clear route, rather than of a plane

    @property
    def is_full(self) -> bool:
        return len(self.goals) >= FULL_QUEUE


class Loss(msgspec.Struct, frozen=True):
    kind: Literal["shaken", "overflow"]
    airport: AirportIndex  # that overflowed, or that the flight was bound for
    cause: Cause
    place: Place  # where the forecast was wrong


class State(msgspec.Struct, kw_only=True):
    code: Annotated[int, Meta(ge=0, le=SEEDS - 1)]
    step: Count = 0
    day: Annotated[int, Meta(ge=1, le=2000)] = 1
    landed: Count = 0
    cups: Annotated[int, Meta(ge=0, le=CUPS)] = CUPS
    spilled: Count = 0  # at this step
    questions: Annotated[float, Meta(ge=0, le=MOST_QUESTIONS)] = MOST_QUESTIONS
    asked: Count = 0
    memory: Annotated[int, Meta(ge=MEMORIES[0], le=MEMORIES[-1])] = 60
    caution: Annotated[float, Meta(ge=CAUTIONS[-1], le=CAUTIONS[0])] = 0.3
    parts: list[Part] = []
    reports: Annotated[list[Report], Meta(max_length=MOST_REPORTS)] = []
    booked: Annotated[float, Meta(ge=0, le=10**6)] = 0.0  # flights so far, and a part of the next
    departed: Count = 0
    flights: Annotated[list[Flight], Meta(max_length=1000)] = []
    queues: Annotated[list[Queue], Meta(min_length=AIRPORTS, max_length=AIRPORTS)] = msgspec.field(
        default_factory=lambda: [Queue() for _ in range(AIRPORTS)]
    )
    nets: list[tuple[bytes, Count]] = []  # each trainer's state, as of the last save
    spill: Loss | None = None  # the latest of the day
    loss: Loss | None = None

    def __post_init__(self) -> None:
        if any(self.parts.count(part) > MOST.get(part, 0) for part in self.parts):
            raise ValueError("it has too many of one part")
        size = len(net_for(settings_for(self.parts, self.code), WEATHER).parameters())
        for numbers, _ in self.nets:  # the weights, and the optimizer's two memories
            if len(numbers) != 12 * size or not np.isfinite(np.frombuffer(numbers, "<f4")).all():
                raise ValueError("its net does not fit its parts")

    @property
    def time(self) -> float:
        return self.step / STEPS_A_SECOND
