"""Model files: weights, architecture and dials."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
import numpy as np

from game.errors import UserError
from game.experiment.conditions import Conditions, reports_for
from game.experiment.holdout import MOST_REMEMBERED, Holdout, after_training_on
from game.experiment.learner import Learner, net_for
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS, FIELDS, Group, Settings, read_value, write_value
from game.files import documents
from game.files.numbers import LARGEST
from game.net.lanes import Floats, zero_rows
from game.net.network import BIAS
from game.net.training import LARGEST_VALUE
from game.weather.units import KILOMETRES, Units

FORMAT, VERSION = "clearair-model", 1
Value = int | float | str | list[int | str]
_Holdouts = Annotated[tuple[Holdout, ...], msgspec.Meta(max_length=MOST_REMEMBERED)]


@dataclass(frozen=True)
class Model:
    values: dict[str, Any]  # settings, by key
    weights: Floats
    units: Units = KILOMETRES
    switched_off: tuple[tuple[int, int], ...] = ()
    trained_on: tuple[Holdout, ...] = ()


class Layer(msgspec.Struct, forbid_unknown_fields=True):
    weights: list[list[float]]  # one row for each neuron
    biases: list[float]


class _ModelFile(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    settings: dict[str, Value]
    layers: list[Layer]
    units: Units = KILOMETRES
    switched_off: tuple[tuple[int, int], ...] = ()
    # Left out where the settings imply it.
    trained_on: _Holdouts | msgspec.UnsetType = msgspec.UNSET


def model_of(run: Run, trained_further: Learner | None = None) -> Model:
    values = values_of(run.settings)
    if run.reports.source:  # the settings' weather is not what this net learned
        values = {key: value for key, value in values.items() if not is_weather(key)}
    off = tuple(sorted(run.learner.conditions.switched_off))
    known = run.trained_on
    if run.epoch or trained_further:
        for reports in (run.history.origin.reports, run.reports):  # before and after any edits
            known = after_training_on(reports, run.settings, known)
    weights = (trained_further or run.learner).net.weights.copy()
    return Model(values, weights, run.reports.units, off, known)


def _implied_training(values: Mapping[str, Any], weights: Floats) -> tuple[Holdout, ...]:
    """A net that names its weather and seed, and has left its start, has learned that weather."""
    settings = DEFAULTS.changed(values)
    if not {"w", "seed"} <= values.keys() or np.array_equal(weights, net_for(settings).weights):
        return ()
    return (Holdout.of(reports_for(settings), settings),)


def write_model(model: Model) -> bytes:
    layers = layers_of(model.weights, DEFAULTS.changed(model.values).widths)
    file = _ModelFile(FORMAT, VERSION, model.values, layers, model.units, model.switched_off)
    if model.trained_on != _implied_training(model.values, model.weights):
        file.trained_on = model.trained_on
    return documents.write(file)


def read_model(document: dict[str, Any]) -> Model:
    documents.check_version(document, VERSION)
    file = documents.convert(document, _ModelFile)
    values = read_values(file.settings)
    settings = DEFAULTS.changed(values)
    for layer, neuron in file.switched_off:
        check_neuron(settings, layer, neuron)
    check_units(file.units)
    weights, known = weights_of(file.layers, settings), file.trained_on
    if known is msgspec.UNSET:
        known = _implied_training(values, weights)
    if any(len(holdout.held) != math.ceil(holdout.rows / 8) for holdout in known):
        raise UserError("wrong shape: its hold-out does not match its count of rows.")
    return Model(values, weights, file.units, file.switched_off, known)


def is_weather(key: str) -> bool:
    return FIELDS[key].group is Group.WEATHER and key != "seed"


def values_of(settings: Settings) -> dict[str, Any]:
    return {key: settings.get(key) for key in FIELDS if settings.get(key) is not None}


def read_values(stored: Mapping[str, Value]) -> dict[str, Any]:
    return {key: read_value(key, write_value(value)) for key, value in stored.items()}


def check_neuron(settings: Settings, layer: int, neuron: int) -> None:
    if not (0 <= layer < len(settings.hidden) and 0 <= neuron < settings.hidden[layer]):
        raise UserError("it switches a neuron that the network does not have.")


def check_units(units: Units) -> None:
    if not all(1e-250 < s <= LARGEST for s in units.scale) or max(map(abs, units.centre)) > LARGEST:
        raise UserError("its units have a scale or a centre that is out of range.")
    names = "".join((*units.axes, units.column, units.ok, units.rough))
    if len(names) > 1100 or any("\ud800" <= letter <= "\udfff" for letter in names):
        raise UserError("the names in its units are too long, or are not text.")


def layers_of(weights: Floats, widths: Sequence[int]) -> list[Layer]:
    def shortest(row: Floats) -> list[float]:
        return [float(str(number)) for number in row]  # as few digits as a float32 needs

    return [
        Layer(
            [shortest(rows[:fan_in, j]) for j in range(width)],
            shortest(rows[BIAS, :width]),
        )
        for rows, fan_in, width in zip(weights, widths, widths[1:], strict=False)
    ]


def weights_of(layers: Sequence[Layer], settings: Settings) -> Floats:
    widths = settings.widths
    if len(layers) != len(widths) - 1:
        raise UserError(
            f"wrong shape: it has {len(layers)} layers of weights, "
            f"where its architecture needs {len(widths) - 1}."
        )
    weights = zero_rows(len(layers), BIAS + 1)
    too_large = UserError("its weights are too large to compute with.")
    for index, (layer, fan_in, width) in enumerate(zip(layers, widths, widths[1:], strict=False)):
        if [len(row) for row in layer.weights] != [fan_in] * width or len(layer.biases) != width:
            raise UserError(
                f"wrong shape: layer {index + 1} needs {width} × {fan_in} weights "
                f"and {width} biases."
            )
        numbers = np.vstack([np.transpose(layer.weights), layer.biases])
        if np.abs(numbers).max() > LARGEST_VALUE:
            raise too_large
        weights[index, [*range(fan_in), BIAS], :width] = numbers
    if not Learner(Conditions(settings, reports_for(DEFAULTS)), weights).is_sound():
        raise too_large
    return weights
