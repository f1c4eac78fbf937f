import itertools
from dataclasses import replace

import numpy as np
import pytest

from game.files.memory import Scores, store
from game.flight import round as rounds
from game.flight.advice import MOST_NEURONS, advice_for, finding_of
from game.flight.autopilot import chances_on_grid, route_for
from game.flight.flights import flight_along, planned_on_truth
from game.flight.mission_sky import sky_of
from game.flight.missions import missions
from game.flight.planner import SQUARE, cost_of
from game.flight.round import BRAINS, CAUTIONS, Round
from tests.driver import Driver, key_event
from tests.flight.strategies import IDEAS, IDLE, Strategy, land, on_the_route, play, prepared
from tests.flight.test_storms import filled, grown


def check_debrief(debrief):
    own, best, finding = debrief.own, debrief.best, finding_of(debrief)
    smooth, forecast, thrift = debrief.ratings.values()
    advice, mission = advice_for(debrief), debrief.mission
    assert not debrief.landed or best.cost <= own.cost
    assert own.cost == pytest.approx(own.km + mission.bump_cost * own.bumps, abs=0.051)
    assert debrief.passed or not debrief.stars
    assert forecast.earned or not thrift.earned
    assert (advice == mission.lesson) == (debrief.stars == 3) == (finding is None)
    if finding:
        threshold = debrief.at_take_off.threshold
        by_neurons = mission.bars.thrift_in == "neurons"
        holds = {
            "fuel": not debrief.landed,
            "bumps": not smooth.earned and own.bumps > best.bumps,
            "detour": not smooth.earned and own.km > best.km,
            "forecast": smooth.earned and forecast.figure < forecast.bar,
            mission.bars.thrift_in: debrief.stars == 2 and thrift.figure > thrift.bar,
            "luck": debrief.stars == 2 and not debrief.asked,
            "bold": threshold > 0.5,
            "cautious": threshold < 0.5,
            "small": debrief.neurons < (thrift.bar if by_neurons else MOST_NEURONS),
            "memorised": mission.noise and not thrift.meets_bar,
            "misled": mission.noise,
            "chance": mission.showers,
        }
        assert holds[finding.loss] and holds.get(finding.cause, True), finding


@pytest.mark.parametrize("name", missions())
def test_the_idea_beats_idle_play_and_the_advice_agrees_with_the_stars(name):
    ideas, idle = [play(name, code, IDEAS[name]) for code in (1, 2)], play(name, 1, IDLE)
    assert max(debrief.stars for debrief in ideas) == 3 > idle.stars
    choices = itertools.product((None, on_the_route), BRAINS, CAUTIONS)
    some = itertools.islice(choices, list(missions()).index(name) % 6, None, 6)
    others = [play(name, code, Strategy(*choice)) for code, choice in enumerate(some, 3)]
    for debrief in (*ideas, idle, *others):
        check_debrief(debrief)


def test_an_empty_tank_earns_nothing(monkeypatch):
    monkeypatch.setattr(rounds, "TANK", 3)
    debrief = play("brain", 1, IDEAS["brain"])
    assert debrief.ratings["forecast"].meets_bar and debrief.ratings["thrift"].meets_bar
    assert debrief.stars == debrief.score == 0 and "tank" in advice_for(debrief)


def test_the_forecast_and_autopilot_never_see_the_true_field():
    """Two skies that agree only where reports were filed give the very same flight."""

    def fly(game):
        game.advance()
        game.advance()
        game.tick(8)
        return game

    first, second = fly(Round(missions()["cell"], 1)), Round(missions()["cell"], 1)

    def opposite_elsewhere(points):
        reported = np.abs(first.run.data.points - points).max(axis=1).min() < 0.0006
        return first.sky.severity(points) * (1 if reported else -1)

    second.sky = replace(second.sky, severity=opposite_elsewhere)
    assert fly(second).track == first.track and second.rough_track != first.rough_track


@pytest.mark.parametrize("name", ["brain", "cyclone", "scattered"])
def test_the_autopilot_goes_round_what_its_net_calls_rough(name):
    checked = 0
    for code in range(1, 7):
        game = prepared(missions()[name], code, Strategy(None, "medium"))
        rough, (start, goal) = chances_on_grid(game.run) >= 0.5, (game.sky.start, game.sky.goal)
        if filled(~grown(rough), *SQUARE.nearest(start))[SQUARE.nearest(goal)]:
            assert cost_of(SQUARE, rough.astype(float), route_for(game.run, start, goal, None)) == 0
            checked += 1
    assert checked


def test_the_best_route_goes_through_light_air_and_round_violent_air():
    def disc(strength):
        def severity(points):
            return np.where(np.hypot(*points.T) < 2.5, strength, -1.0)

        sky = sky_of(missions()["scattered"], 1)
        return replace(sky, start=(-5, 0), goal=(5, 0), severity=severity)

    light, violent = (flight_along(disc(strength), [(-5, 0), (5, 0)]) for strength in (0.01, 1))
    assert (light.bumps, violent.bumps) == (2.7, 20)
    assert planned_on_truth(disc(0.01)).km < 10.8
    round_it = 2 * 4.330 + 2.5 * np.pi / 3  # tangent, arc, tangent
    assert planned_on_truth(disc(1)).km == pytest.approx(round_it, 0.03)


def test_a_round_by_mouse_and_stars_persist_beside_older_ones(home):
    older = {"endless-7": 2, "front": 3}
    store(home / "scores.json", Scores(best={"endless-7": 80, "front": 99}, stars=older))
    ui = Driver.of()
    ui.press("5")
    ui.click("mission.code")
    ui.type("1")
    ui.click("mission.brain")
    game = ui.modes.fly.game
    ui.click("fly.next")
    ui.click("brain.medium")
    ui.click(ui.on_map(*on_the_route(game), "fly.sky"))
    ui.click("fly.next")
    game.tick(12)
    while not game.debrief:
        ui.wait(0.5)
    ui.send()
    debrief = game.debrief
    shown = (f"{debrief.score} of 100", f"{debrief.accuracy} %", "at most 16", "sky 1")
    assert all(words in ui.text for words in shown) and debrief.asked == 1 and debrief.stars
    assert Driver.of().app.modes.fly.scores.stars == older | {"brain": debrief.stars}
    ui.click("fly.again")
    assert ui.modes.fly.game.sky == game.sky and ui.modes.fly.game.phase == "scout"


def test_each_try_has_a_new_sky_and_a_bad_code_is_refused(ui):
    ui.press("5")
    ui.click("mission.front")
    codes = set()
    for _ in range(3):
        codes.add(ui.modes.fly.game.sky.code)
        ui.press("r")
    ui.press("m")
    ui.click("mission.code")
    ui.type("fog")
    ui.click("mission.front")
    assert len(codes) > 1 and ui.modes.fly.choosing and "whole number" in ui.text


def test_neither_dragging_nor_keys_move_the_plane(ui):
    ui.press("5")
    ui.modes.fly.start(missions()["front"], 1)
    ui.press("space", "space")
    ui.drag(*(ui.on_map(*point, "fly.sky") for point in [(-4, -2), (-2, 2), (2, 2)]))
    ui.send(key_event("down"))
    ui.wait(1)
    track = ui.modes.fly.game.track
    assert (
        len(track) > 5
        and (land(Round(missions()["front"], 1)).own.route[: len(track)] == track).all()
    )


def test_the_debrief_keeps_the_forecast_that_the_plane_took_off_with():
    game = prepared(missions()["cell"], 1, IDLE)
    weights = game.run.net.layers[0].W.copy()
    assert np.array_equal(land(game).at_take_off.net.layers[0].W, weights)
    assert not np.array_equal(game.run.net.layers[0].W, weights)
