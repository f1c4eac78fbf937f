from collections import Counter
from itertools import combinations

import msgspec
import numpy as np
import pytest

from game.data.weather.reports import ROUGH, class_of
from game.flight.shift.airspace import Airspace
from game.flight.shift.days import DAY_SECONDS, day_of
from game.flight.shift.forecaster import Forecaster
from game.flight.shift.parts import MOST
from game.flight.shift.region import GRID, UNDER_THE_FRONT, airports_of
from game.flight.shift.rules import Shift
from game.flight.shift.sky import Sky
from game.flight.shift.state import MOST_QUESTIONS, Report, State
from game.flight.shift.verdict import Moment, diagnose
from game.texts import texts
from tests.flight.bots import BOTS, Bot


def steps(shift, count):
    for _ in range(count):
        shift.step()


def test_a_code_fixes_the_sky_however_it_is_played():
    busy, idle, other = Bot().play(7, days=2), BOTS["idle"].play(7, days=2), Sky(8)
    skies = [sky.severity(GRID.points, 110) for sky in (busy.sky, idle.sky, Sky(7), other)]
    assert all(np.array_equal(skies[0], sky) for sky in skies[1:3])
    assert not np.array_equal(skies[0], skies[3])
    assert Bot().play(7, days=2).saved() == busy.saved()


@pytest.mark.parametrize("code", range(4))
def test_the_real_sky_leaves_every_airport_a_way_out(code):
    sky, places = Sky(code), [airport.place for airport in airports_of(code)]
    for time in range(100, 12 * DAY_SECONDS, 45):
        is_rough = sky.severity(GRID.points, time).reshape(GRID.rows, -1) > 0
        truth = Airspace(is_rough.astype(float), 0.5)
        for start, goal in combinations(places[: day_of(time // DAY_SECONDS + 1).airports], 2):
            assert not len(truth.closed_on(truth.routes_to(goal).starting_at(start))), time


def test_a_route_goes_round_closed_air_whenever_there_is_a_way():
    random = np.random.RandomState(0)
    for _ in range(20):
        chances, gap = np.zeros((GRID.rows, GRID.columns)), random.randint(GRID.rows - 5)
        wall = random.randint(20, 45)
        chances[:, wall : wall + random.randint(1, 4)] = 1
        chances[gap : gap + 4] = 0
        airspace = Airspace(chances, 0.5)
        route = airspace.routes_to((4, random.uniform(-2, 2))).starting_at((-4, 0))
        halfway = (route[1:] + route[:-1]) / 2
        assert not len(airspace.closed_on(np.vstack([route, halfway])))


def test_one_question_turns_the_first_flight_away_from_the_front():
    for code in range(5):
        shift = Shift(State(code=code))
        steps(shift, 20)
        (flight,), covered = shift.state.flights, shift.airports[UNDER_THE_FRONT].place
        assert flight.goal == UNDER_THE_FRONT and not shift.now.airspace.is_closed_at(covered)
        shift.ask(*covered)
        steps(shift, 20)
        assert shift.now.airspace.is_closed_at(covered) and flight.goal != UNDER_THE_FRONT
        steps(shift, 200)
        assert flight not in shift.state.flights and not flight.spilled


def test_a_flight_that_is_walled_off_from_its_goal_diverts():
    shift = Shift(State(code=0))
    steps(shift, 30)
    flight, covered = shift.state.flights[0], shift.airports[UNDER_THE_FRONT].place
    wall = np.abs(GRID.points[:, 0] - 0.7 * covered[0]).reshape(GRID.rows, -1) < 0.3
    walled = Airspace(wall.astype(float), 0.3)
    for shift.state.step in range(31, 61):
        shift.traffic.step(0.1, shift.day, walled)
    assert flight.goal != UNDER_THE_FRONT and not len(walled.closed_on(np.array(flight.route)))


def test_questions_run_out_and_recharge():
    shift = Shift(State(code=1))
    assert [shift.ask(0, 0) for _ in range(8)].count(True) == MOST_QUESTIONS
    steps(shift, 21)
    assert [shift.ask(9, 9), shift.ask(0, 0)] == [True, False]
    assert msgspec.convert(msgspec.to_builtins(shift.saved()), State) == shift.state


def test_forgotten_reports_come_back_with_a_longer_memory():
    shift = Shift(State(code=1, memory=10))
    shift.ask(0, 0)
    steps(shift, 110)
    assert not any(report.step == 0 for report in shift.remembered)
    shift.set_memory(60)
    assert shift.remembered == shift.state.reports


@pytest.mark.parametrize("part", ["neurons", "layer", "squares", "doubt"])
def test_a_new_part_keeps_what_the_net_knew(part):
    forecaster, places = Forecaster(3, ["neurons"]), GRID.points[::17]
    forecaster.remember([Report(x, y, 0, 5 if x > 1 else 2) for x, y in places.tolist()], 0)
    for step in range(30):
        forecaster.learn(step)
    forecaster.look()
    before = forecaster.opinions[0] > 0
    forecaster.fit(["neurons", part])
    assert 0.3 < before.mean() < 0.5 and ((forecaster.opinions[0] > 0) == before).mean() > 0.9


def test_the_part_that_tomorrow_needs_is_always_on_offer():
    shift = Shift(State(code=5))
    for day in range(1, 30):
        offer, needed, parts = shift.offer(), day_of(day + 1).needs, shift.state.parts
        assert needed in offer or parts.count(needed) == MOST[needed]
        assert len(set(offer)) == len(offer) <= 2
        assert day_of(day).weather in texts("shift")["weather"]
        shift.begin_day(needed if needed in offer else next(iter(offer), None))
    assert Counter(shift.state.parts) == MOST and not shift.offer()
    shift.state.cups, shift.state.day = 1, 30
    assert shift.offer() == ["cup"]


@pytest.mark.parametrize(
    ("bot", "cause"), [("never upgrades", "small"), ("most caution", "cautious")]
)
def test_the_verdict_names_the_handicap(bot, cause):
    losses = [BOTS[bot].play(code).state.loss for code in range(3)]
    assert Counter(loss.cause for loss in losses).most_common(1)[0][0] == cause
    assert all(loss.cause in texts("shift")["causes"][loss.kind] for loss in losses)


def test_a_verdict_tells_missing_from_stale_from_wrong_reports():
    sky, calm = Sky(2), Airspace(np.zeros((GRID.rows, GRID.columns)), 0.3)
    place = GRID.points[[sky.severity(GRID.points, 115).argmax()]]
    assert sky.severity(place, 60)[0] < 0 < sky.severity(place, 114)[0]

    def cause(*reports, airspace=calm):
        filed = [Report(*place[0].tolist(), 10 * time, grade) for time, grade in reports]
        return diagnose(place, Moment(115, airspace, filed, 16), sky)[0]

    assert class_of(5) == ROUGH
    assert cause() == "unasked"
    assert cause((60, 2)) == "stale"
    assert cause((114, 2)) == "false"
    assert cause((114, 5), (114, 5)) == "small"
    assert cause((114, 5), airspace=Airspace(calm.chances + 0.6, 0.8)) == "bold"
