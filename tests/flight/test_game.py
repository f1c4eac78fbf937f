import msgspec
import numpy as np
import pytest

from game.data.map import map_grid
from game.flight.debrief import best_flight
from game.flight.missions import Mission, endless, missions
from game.flight.planner import SIDE, plan
from game.flight.round import Round
from tests.driver import Driver
from tests.flight.strategies import careless, least_known_place, sensible


def test_there_are_eight_missions():
    assert len(missions()) == 8


@pytest.mark.parametrize("name", missions())
def test_sense_earns_three_stars_and_carelessness_fewer(name):
    assert sensible(missions()[name]).stars == 3
    debrief = careless(missions()[name])
    assert debrief.stars < 3 and debrief.advice != missions()[name].lesson


def test_the_forecast_and_autopilot_never_see_the_true_field(monkeypatch):
    """Two skies that agree only where reports were filed give the very same flight."""
    mission, severity, asked = missions()["cell"], Mission.severity, []

    def watched(self, points):
        asked.append(len(points))
        return severity(self, points)

    monkeypatch.setattr(Mission, "severity", watched)
    first = Round(mission)
    first.advance()
    first.advance()
    first.tick(10)
    assert set(asked) == {1} and first.phase == "fly"
    filed = first.run.data.points

    def opposite_elsewhere(self, points):
        reported = np.abs(filed - points).max(axis=1).min() < 0.0006
        return severity(self, points) * (1 if reported else -1)

    monkeypatch.setattr(Mission, "severity", opposite_elsewhere)
    second = Round(mission)
    second.advance()
    second.advance()
    second.tick(10)
    assert second.plane.track == first.plane.track and second.rough_track != first.rough_track


def test_the_planner_goes_round_or_through_by_cost(monkeypatch):
    inside = np.hypot(*map_grid(SIDE).T) < 2
    assert abs(plan(1 + 0.05 * inside, (-4, 0), (4, 0))[:, 1]).max() < 0.1
    assert np.hypot(*plan(1 + 9.0 * inside, (-4, 0), (4, 0)).T).min() > 1.8
    monkeypatch.setattr(Mission, "severity", lambda _, points: 2.5 - np.hypot(*points.T))
    round_it = best_flight(msgspec.structs.replace(missions()["cell"], start=(-5, 0), goal=(5, 0)))
    assert round_it.km == pytest.approx(2 * 4.330 + 2.5 * np.pi / 3, 0.03)  # tangent, arc, tangent


def test_endless_weather_depends_on_its_seed_alone():
    for seed in range(100):
        mission = endless(seed)
        assert mission == endless(seed) != endless(seed + 1)
        assert (mission.severity(np.array([mission.start, mission.goal])) < 0).all()
        assert (mission.severity(np.linspace(mission.start, mission.goal, 50)) > 0).any()


def test_a_round_by_mouse_and_its_stars_persist(ui):
    ui.press("5")
    ui.click("mission.cell")
    game = ui.modes.fly.game
    ui.click("fly.next")
    while game.budget:
        game.tick(2.75)
        ui.click(ui.on_map(*least_known_place(game), "fly.sky"))
    ui.click("fly.next")
    game.tick(12)
    while not game.debrief:
        ui.wait(0.5)
    ui.send()
    assert f"{game.debrief.score} of 100" in ui.text and game.debrief.stars == 3
    assert Driver.of().app.modes.fly.scores.stars == {"cell": 3}


def test_the_debrief_keeps_the_forecast_that_the_plane_took_off_with():
    game = Round(missions()["cell"])
    game.advance()
    game.advance()
    weights = game.run.net.layers[0].W.copy()
    while not game.debrief:
        game.tick(1)
    assert np.array_equal(game.debrief.at_take_off.net.layers[0].W, weights)
    assert not np.array_equal(game.run.net.layers[0].W, weights)


def test_a_brain_too_small_for_its_reports_is_named_before_unasked_reports():
    assert "larger" in careless(missions()["brain"]).advice


@pytest.mark.parametrize("name", missions())
def test_the_score_follows_from_the_distances_as_printed(name):
    debrief = careless(missions()[name])
    best, own = (
        float(f"{flight.km:.1f}") + debrief.mission.bump_cost * float(f"{flight.rough_km:.1f}")
        for flight in (debrief.best, debrief)
    )
    assert debrief.score == min(100, round(100 * round(best, 1) / round(own, 1)))


def test_the_debrief_knows_when_there_is_no_forecast_line():
    assert not careless(missions()["cell"]).forecast_rough_air
    assert careless(missions()["brain"]).forecast_rough_air
