"""Ways to play a round. They see only what a player sees: the reports and the planned route."""

import numpy as np

from game.experiment.inference import evenly_along
from game.flight.round import Round

# The choices that each mission's brief points to.
SENSIBLE = {
    "noise": ("small", "normal"),
    "severe": ("medium", "careful"),
}


def least_known_place(game):
    points = evenly_along(game.route, 80)[0]
    gaps = np.linalg.norm(points[:, None] - game.run.data.points, axis=2).min(axis=1)
    return points[gaps.argmax()].tolist()


def land(game):
    while game.phase != "debrief":
        game.advance()
        game.tick(1)
    return game.debrief


def sensible(mission, choices=None):
    game = Round(mission)
    brain, caution = choices or SENSIBLE.get(mission.id, ("medium", "normal"))
    game.advance()
    game.choose_brain(brain)
    game.choose_caution(caution)
    while game.budget:
        game.tick(2.75)
        game.ask(*least_known_place(game))
    return land(game)


def careless(mission):
    """Presses the big button, and nothing else."""
    return land(Round(mission))
