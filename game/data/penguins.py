"""The Palmer penguins: four measurements, and three species. The credit is beside the file."""

import csv
from functools import cache

from game.data.dataset import Dataset
from game.data.schema import Column, Schema, Task
from game.folders import ASSETS

_INPUTS = ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g")
_SPECIES = ("Adelie", "Chinstrap", "Gentoo")
_RAREST = _SPECIES.index("Chinstrap")


@cache
def penguins() -> Dataset:
    with (ASSETS / "data" / "penguins.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if all(row[name] != "NA" for name in _INPUTS)]
    schema = Schema(tuple(map(Column, _INPUTS)), Task(Column("species"), _SPECIES, _RAREST))
    values = [[float(row[name]) for name in _INPUTS] for row in rows]
    return Dataset.of(schema, values, [_SPECIES.index(row["species"]) for row in rows])
