"""Reads the labels of a weather file, in which 1 is ok and 0 is rough."""

import re
from typing import NamedTuple

import numpy as np

from game.data.schema import Values
from game.data.weather.reports import GRADES, OK, ROUGH, class_of
from game.errors import quoted
from game.files.cells import Cells
from game.files.classes import YES
from game.files.questions import NeedsChoice

POSITIONS = (("x0", "x1"), ("x1", "x2"), ("km east", "km north"))
_OK, _ROUGH = {"1", "ok", "true"}, {"0", "-1", "rough", "false"}
_GRADES = {str(grade) for grade in GRADES}
_ASKS_IF_ROUGH = re.compile(r"(is[ _]?)?(rough|turbulent|turbulence)\??", re.IGNORECASE)


class WeatherLabels(NamedTuple):
    targets: Values
    grades: Values | int = 0


def read_weather_labels(cells: Cells) -> WeatherLabels | None:
    """None if they are classes of some other kind."""
    present = {*cells.kinds()}
    if cells.name.lower() in ("grade", "grades") and present & (_GRADES - {"1"}):
        if strays := sorted(present - _GRADES):
            line = cells.line_of(strays[0])
            raise NeedsChoice(f"line {line}: a grade is 1 to 6, not {quoted(strays[0])}.")
        grades = cells.coded({key: int(key) for key in present})
        return WeatherLabels(class_of(grades).astype(np.float64), grades)
    labelled = present <= _OK | _ROUGH and not {"0", "-1"} <= present
    rough = _ROUGH
    if _ASKS_IF_ROUGH.fullmatch(cells.name):  # under this heading, true means rough
        rough = YES | {"rough"}
        labelled |= len(present) == 2 and len(present & YES) == 1
    if not labelled:
        return None
    return WeatherLabels(cells.coded({key: ROUGH if key in rough else OK for key in present}))
