"""The sky that a code draws from a mission's sketch: moved, reshaped, mirrored and turned."""

import cmath
import math
from dataclasses import dataclass, field

import numpy as np
from numpy.random import RandomState

from game.errors import UserError, quoted
from game.experiment.settings import SEEDS, read_value
from game.flight.aircraft import Place
from game.flight.missions import Mission
from game.flight.storms import Severity, Storm, roughened, scattered_showers, storm_field
from game.net.chance import stream

EXAMPLE = SEEDS  # a code that nobody can type, so a picture of its sky gives nothing away
_SIZES = (0.88, 1.12)  # of a knot's reach
_AIRPORT_KM, _LEAST_ROUGH_SHARE, _MOST_DRAWS = 0.6, 0.1, 200
_AROUND = _AIRPORT_KM * np.array([(0, 0), *((math.cos(a), math.sin(a)) for a in range(6))])


@dataclass(frozen=True)
class MissionSky:
    mission: Mission
    code: int
    start: Place
    goal: Place
    severity: Severity = field(compare=False)  # the true field


def read_code(text: str) -> int:
    try:
        return read_value("seed", text)
    except UserError:
        raise UserError(f"A sky's code is a whole number, not {quoted(text)}.") from None


def _drawn(mission: Mission, code: int, random: RandomState) -> MissionSky:
    turn, mirror = cmath.rect(1, random.uniform(0, math.tau)), random.choice((-1, 1))

    def placed(east: float, north: float) -> Place:
        place = complex(east, mirror * north) * turn
        return round(place.real, 2), round(place.imag, 2)

    def reshaped(storm: Storm) -> Storm:
        knots, count = np.array(storm), len(storm)
        places = knots[:, :2] + random.uniform(-1, 1, 2) * mission.drift
        places += random.uniform(-1, 1, (count, 2)) * mission.wobble
        reaches = knots[:, 2] * random.uniform(*_SIZES, count)
        return tuple((*placed(*at), reach) for at, reach in zip(places, reaches, strict=True))

    storms = [*map(reshaped, mission.storms), *scattered_showers(mission.showers, random)]
    severity = roughened(storm_field(storms, random), mission.strength, random)
    return MissionSky(mission, code, placed(*mission.start), placed(*mission.goal), severity)


def _is_worth_flying(sky: MissionSky) -> bool:
    """Both airports are clear, and the straight line between them is not."""
    airports = np.vstack([sky.start + _AROUND, sky.goal + _AROUND])
    rough_share = (sky.severity(np.linspace(sky.start, sky.goal)) > 0).mean()
    return bool((sky.severity(airports) < 0).all() and rough_share >= _LEAST_ROUGH_SHARE)


def sky_of(mission: Mission, code: int) -> MissionSky:
    for draw in range(_MOST_DRAWS):
        sky = _drawn(mission, code, stream(code, f"sky of {mission.id}", draw))
        if mission.showers or _is_worth_flying(sky):
            break
    return sky
