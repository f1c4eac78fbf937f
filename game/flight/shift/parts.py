"""The parts that a player chooses at dusk, and the net that they make."""

from collections.abc import Sequence
from typing import Literal

from game.experiment.settings import DEFAULTS, Settings

type Part = Literal["neurons", "layer", "squares", "doubt", "decay", "balloon", "cup"]

# With fewer than eight, a net often fails to draw its first storm, however well it is asked about.
_WIDTHS = (1, 8, 12, 16)
MOST: dict[Part, int] = {
    "neurons": len(_WIDTHS) - 1,
    "layer": 2,
    "squares": 1,
    "doubt": 1,
    "decay": 1,
    "balloon": 3,
}
_DIALS = {"act": "tanh", "out": "sigmoid", "opt": "adam", "lr": 0.01, "b": 20}
_SQUARES = ("x1sq", "x2sq", "x1x2")
_LEAST_DECAY, _DECAY = 0.0004, 0.0012


def settings_for(parts: Sequence[Part], code: int) -> Settings:
    return DEFAULTS.changed(
        {
            **_DIALS,
            "h": (_WIDTHS[parts.count("neurons")],) * (1 + parts.count("layer")),
            "in": DEFAULTS.features + _SQUARES * parts.count("squares"),
            "l2": _DECAY if "decay" in parts else _LEAST_DECAY,
            "seed": code,
        }
    )
