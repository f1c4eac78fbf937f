"""Ways to play a mission. They see only what a player sees: reports, forecast and gold route."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.data.map import Points
from game.data.weather.reports import ROUGH
from game.experiment.inference import evenly_along
from game.flight.autopilot import chances_on_grid
from game.flight.missions import missions
from game.flight.planner import SQUARE
from game.flight.round import Round


def gaps(game, points):
    """From each point to the nearest report."""
    return np.linalg.norm(points[:, None] - game.run.data.points, axis=2).min(axis=1)


def on_the_route(game):
    """Where the gold route is furthest from any report."""
    points = evenly_along(game.route, 80)[0]
    return points[gaps(game, points).argmax()]


def on_the_rim(game):
    """Where the net is unsure, and no report is near."""
    if not (game.run.data.y == ROUGH).any():
        return on_the_route(game)
    chances, points = chances_on_grid(game.run).ravel()[::3], SQUARE.points[::3]
    inland = np.hypot(*points.T) < 4
    return points[(chances * (1 - chances) * gaps(game, points) * inland).argmax()]


def route_and_rim(game):
    return (on_the_rim if game.asked % 2 else on_the_route)(game)


def route_then_rim(game):
    """Keeps its last two questions for the far side of the storm."""
    return (on_the_route if game.asked < game.mission.thrifty_budget - 2 else on_the_rim)(game)


def round_the_patch(game):
    """Along the straight line until a pilot reports rough air, and then close round it."""
    data = game.run.data
    rough = data.points[data.y == ROUGH]
    if len(rough):
        angles = np.linspace(0, 2 * np.pi, 24)
        points = rough.mean(axis=0) + 0.8 * np.column_stack([np.cos(angles), np.sin(angles)])
    else:
        points = 0.65 * np.linspace(game.sky.start, game.sky.goal)
    return on_the_route(game) if len(rough) > 3 else points[gaps(game, points).argmax()]


class Strategy(NamedTuple):
    """It stops asking at the bar for thrift. With no brain, it keeps the mission's."""

    ask: Callable[[Round], Points] | None = on_the_route
    brain: str | None = None
    caution: str = "normal"


IDLE, PLAIN = Strategy(ask=None), Strategy()
IDEAS = {
    "front": PLAIN,
    "cell": Strategy(route_and_rim),
    "cyclone": Strategy(route_and_rim, "large"),
    "sparse": Strategy(route_then_rim),
    "noise": Strategy(brain="small"),
    "severe": Strategy(round_the_patch, caution="careful"),
    "brain": Strategy(brain="medium"),
    "scattered": Strategy(None, "small", "bold"),
}


def land(game):
    while game.phase != "debrief":
        game.advance()
        game.tick(1)
    return game.debrief


def prepared(mission, code, strategy):
    """A round that is ready for take-off."""
    game = Round(mission, code)
    game.advance()
    game.choose_brain(strategy.brain or mission.brain)
    game.choose_caution(strategy.caution)
    game.finish_learning()
    while strategy.ask and game.asked < mission.thrifty_budget:
        game.ask(*strategy.ask(game).tolist())
        game.finish_learning()
    return game


def play(mission_id, code, strategy):
    return land(prepared(missions()[mission_id], code, strategy))
