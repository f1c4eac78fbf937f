"""What a net is being trained on, and how: everything about a moment but the weights."""

from dataclasses import dataclass, replace

import msgspec

from game.data.dataset import Dataset
from game.data.scaling import fitted
from game.data.sources import SOURCES
from game.data.weather.patterns import PATTERNS, Weather
from game.data.weather.reports import with_task
from game.errors import UserError
from game.experiment.settings import Settings
from game.net.chance import stream


@dataclass(frozen=True, eq=False)
class Conditions:
    settings: Settings
    data: Dataset
    switched_off: frozenset[tuple[int, int]] = frozenset()  # (layer, neuron)


def weather_of(settings: Settings) -> Weather:
    return PATTERNS[settings.source].make(stream(settings.seed, "shape"))


def built_in_data(settings: Settings) -> Dataset:
    source, seed = SOURCES[settings.source], settings.seed
    if settings.task not in (None, *source.tasks):
        raise UserError(
            f"With w={settings.source}, task must be {' or '.join(source.tasks)},"
            f" not {settings.task}."
        )
    data = source.make(
        settings.count or source.rows, stream(seed, "shape"), stream(seed, "reports")
    )
    return with_task(data, settings.task) if settings.source in PATTERNS else data


def with_noise_and_holdout(settings: Settings, clean: Dataset) -> Dataset:
    noisy = clean.with_noise(settings.noise, stream(settings.seed, "noise"))
    return noisy.with_holdout(settings.holdout, stream(settings.seed, "hold-out", settings.split))


def data_for(settings: Settings, clean: Dataset | None = None) -> Dataset:
    """The given data or the settings' own, ready for a new net to learn from."""
    data = with_noise_and_holdout(settings, built_in_data(settings) if clean is None else clean)
    if data.schema.is_fitted:
        scaling = "fitted" if settings.scale else "raw"
        data = replace(data, schema=msgspec.structs.replace(data.schema, scaling=scaling))
    data = fitted(data)
    if not data.schema.is_near(data.values):
        raise UserError("These values are too large to feed to a net unscaled. Leave out scale=0.")
    return data
