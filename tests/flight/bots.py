"""Players of Shift. They see what the screen shows, and tap as fast and as well as a person."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from game.experiment.inference import evenly_along
from game.flight.shift.days import DAY_SECONDS, day_of
from game.flight.shift.region import EAST, GRID, NORTH
from game.flight.shift.rules import Shift
from game.flight.shift.state import CAUTIONS, MEMORIES, STEPS_A_SECOND, State
from game.net.chance import stream

STEPS_A_TAP, AIM_KM = 15, 0.12
PLACES = GRID.points.reshape(GRID.rows, GRID.columns, 2)[1::2, 1::2].reshape(-1, 2)


def nearness(points, km):
    """[place, point]"""
    places, points = PLACES.astype(np.float32), points[:, :2].astype(np.float32)
    squares = (places**2).sum(axis=1)[:, None] - 2 * places @ points.T + (points**2).sum(axis=1)
    return np.maximum(0, 1 - squares / (2 * km) ** 2) ** 2


@cache
def on_airways(airports):
    airways = np.vstack([evenly_along(ends, 8)[0] for ends in combinations(airports, 2)])
    return np.minimum(1, nearness(airways, 0.3).sum(axis=1))


def where_it_matters(shift, _random):
    """On the routes ahead and the airways, most beside the stripes, where no report is fresh."""
    state, (_, airspace, reports, _) = shift.state, shift.now
    airports = [airport.place for airport in shift.airports[: shift.day.airports]]
    ahead = [place for flight in state.flights for place in flight.route[3::3]]
    traffic = 0.3 * on_airways(tuple(airports))
    traffic += np.minimum(1, nearness(np.reshape(ahead, (-1, 2)), 0.3).sum(axis=1))
    if held := [at for at, queue in zip(airports, state.queues, strict=False) if queue.held]:
        traffic += nearness(np.array(held), 0.7).max(axis=1) * airspace.closed[GRID.nearest(PLACES)]
    fresh = np.reshape([(r.east, r.north, state.step - r.step) for r in reports[-300:]], (-1, 3))
    known = nearness(fresh, 0.3) @ np.exp(-fresh[:, 2] / (20 * STEPS_A_SECOND))
    risks = airspace.risks[GRID.nearest(PLACES)]
    doubt = 1 + 4 * np.sqrt(risks * (1 - risks))
    return PLACES[np.argmax(traffic * doubt / (0.3 + known))]


def anywhere(_shift, random):
    return random.uniform((-EAST, -NORTH), (EAST, NORTH))


def for_tomorrow(shift):
    """What the evening's bulletin calls for, unless the cups are running out."""
    offer, needed = shift.offer(), day_of(shift.state.day + 1).needs
    order = ["cup"] * (shift.state.cups == 1) + [needed, "cup", "neurons", *offer]
    return next((part for part in order if part in offer), None)


@dataclass(frozen=True)
class Bot:
    asks: object = where_it_matters
    chooses: object = for_tomorrow
    memory: int = 45
    caution: float = 0.15
    when_crowded: float = 0.3

    def play(self, code, days=40):
        shift = Shift(State(code=code, memory=self.memory, caution=self.caution))
        return self.play_on(shift, days * DAY_SECONDS)

    def play_on(self, shift, until):
        random, state = stream(shift.state.code, "bot", shift.state.step), shift.state
        while not state.loss and state.time < until:
            if shift.is_dusk:
                shift.begin_day(self.chooses(shift))
            if self.asks and state.step % STEPS_A_TAP == 0 and state.questions >= 1:
                shift.ask(*(self.asks(shift, random) + random.normal(0, AIM_KM, 2)).tolist())
            if state.step % STEPS_A_TAP == STEPS_A_TAP // 2:
                is_crowded = any(queue.is_full for queue in state.queues)
                state.caution = self.when_crowded if is_crowded else self.caution
            shift.step()
        return shift


_UNTOUCHED = State(code=0)
BOTS = {
    "good": Bot(),
    "idle": Bot(None, memory=_UNTOUCHED.memory, caution=_UNTOUCHED.caution),
    "random questions": Bot(anywhere),
    "never upgrades": Bot(chooses=lambda _: None),
    "never forgets": Bot(memory=MEMORIES[-1]),
    "least caution": Bot(caution=CAUTIONS[0], when_crowded=CAUTIONS[0]),
    "most caution": Bot(caution=CAUTIONS[-1], when_crowded=CAUTIONS[-1]),
}
