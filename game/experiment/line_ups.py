"""What a race can vary, the values to choose from, and a good line-up of each."""

from typing import Any, NamedTuple

from game.data.schema import Task
from game.experiment.settings import FIELDS
from game.net.losses import CLASS_LOSSES, NUMBER_LOSSES

FEWEST, MOST = 2, 6
type Entrant = tuple[str, dict[str, Any]]  # a name, and the settings in which it differs


class Ingredient(NamedTuple):
    name: str
    entrants: list[Entrant]
    line_up: tuple[int, ...]


def _varying(key: str, values: Any, *line_up: int, name: str = "") -> Ingredient:
    entrants = [
        (FIELDS[key].show(value).replace("no hidden layer", "none"), {key: value})
        for value in values
    ]
    return Ingredient(name or FIELDS[key].label, entrants, line_up)


def seeds(count: int) -> list[Entrant]:
    return [(f"seed {n + 1}", {"start": n}) for n in range(count)]


_BARE = {"l2": 0.0, "l1": 0.0, "drop": 0.0}
_PENALTIES = (("l2", 0.01), ("l2", 0.1), ("l1", 0.001), ("l1", 0.01), ("drop", 0.1), ("drop", 0.3))
_SHAPES = ((), (2,), (4,), (16,), (4, 4), (8, 8), (8, 8, 8, 8), (16, 16, 16))
INGREDIENTS = {
    "opt": _varying("opt", FIELDS["opt"].choices, 0, 2, 3, 4, 5),
    "lr": _varying("lr", FIELDS["lr"].stops[1:], 1, 2, 4, 6, name="Rate"),
    "mom": _varying("mom", (0.0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95), 0, 3, 6, 7),
    "b": _varying("b", (1, 2, 5, 10, 20, 50, 100, 1000), 0, 2, 4, 6, name="Batch"),
    "loss": _varying("loss", CLASS_LOSSES, 0, 4, 5, 6),
    "act": _varying("act", FIELDS["act"].choices, 0, 2, 3, 4),
    "h": _varying("h", _SHAPES, 0, 1, 2, 3, 4, 6, name="Architecture"),
    "reg": Ingredient(
        "Regularisation",
        [
            ("none", _BARE),
            *((f"{FIELDS[k].label} {FIELDS[k].show(v)}", _BARE | {k: v}) for k, v in _PENALTIES),
        ],
        (0, 2, 4, 6),
    ),
    "seed": Ingredient("Seed", seeds(8), (0, 1, 2, 3)),
}
_NUMBER_LOSSES = _varying("loss", NUMBER_LOSSES, 0, 1, 2)


def ingredient_for(key: str, task: Task) -> Ingredient:
    return _NUMBER_LOSSES if key == "loss" and task.is_number else INGREDIENTS[key]
