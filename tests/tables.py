"""Made-up tables, one for each kind of picture. The target is the last column."""

import csv

import numpy as np


def _voyage(random, rows):
    """Two classes, from numbers and words."""
    sex, port = (
        random.choice(["female", "male"], rows),
        random.choice(["Cork", "Hull", "Kiel"], rows),
    )
    deck, age = random.randint(1, 4, rows), random.randint(1, 75, rows)
    fare = (random.gamma(3, 30, rows) / deck).round(2)
    luck = 2.6 * (sex == "female") - 0.9 * deck - age / 40 + 1.5 + random.logistic(0, 0.5, rows)
    survived = np.where(luck > 0, "yes", "no")
    return {"Deck": deck, "Sex": sex, "Age": age, "Fare": fare, "Port": port, "Survived": survived}


def _houses(random, rows):
    """A number, from three columns."""
    area, rooms, age = (
        random.randint(40, 260, rows),
        random.randint(1, 7, rows),
        random.randint(0, 90, rows),
    )
    price = 60_000 + 2_100 * area + 9_000 * rooms - 700 * age + random.normal(0, 15_000, rows)
    return {"area_m2": area, "rooms": rooms, "age_years": age, "price": price.round(-2)}


def _hills(random, rows):
    """A number, from two columns."""
    east, north = random.uniform(0, 30, (2, rows)).round(1)
    return {
        "east": east,
        "north": north,
        "height": (600 + 9 * east + 120 * np.sin(north / 5)).round(),
    }


def _exam(random, rows):
    """Two classes, from one column."""
    hours = random.uniform(0, 10, rows).round(1)
    return {
        "hours": hours,
        "passed": np.where(hours + random.normal(0, 1.2, rows) > 5, "yes", "no"),
    }


def _sizes(random, rows):
    """Three classes, from one column of words."""
    animal = random.randint(4, size=rows)
    size = (animal * 0.8 + random.normal(0, 0.4, rows)).clip(0, 2).round().astype(int)
    animals, sizes = (
        np.array(["mouse", "cat", "dog", "horse"]),
        np.array(["small", "medium", "large"]),
    )
    return {"animal": animals[animal], "size": sizes[size]}


def _sensors(random, rows, columns=100):
    """Ten classes with long names, from many columns whose names differ only in the middle."""
    kind = np.arange(rows) % 10
    values = (random.normal(size=(10, columns))[kind] + random.normal(size=(rows, columns))).round(
        2
    )
    table = {f"vibration_sensor_{n + 1}_mean_amplitude": values[:, n] for n in range(columns)}
    return table | {
        "fault": np.array([f"bearing fault of type {name}" for name in "ABCDEFGHIJ"])[kind]
    }


TABLES = {each.__name__[1:]: each for each in (_voyage, _houses, _hills, _exam, _sizes, _sensors)}


def written(name, folder, rows=240, **more):
    """Returns the file, and the name of its target."""
    table, path = TABLES[name](np.random.RandomState(0), rows, **more), folder / f"{name}.csv"
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [table, *zip(*(v.tolist() for v in table.values()), strict=True)]
        )
    return path, [*table][-1]
