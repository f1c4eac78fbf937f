"""Model files: weights, architecture and dials, and what the inputs and the answers mean."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

import msgspec
import numpy as np

from game.data.schema import Schema, Values
from game.errors import UserError
from game.experiment.architecture import net_for, widths_for
from game.experiment.holdout import Holdout
from game.experiment.learner import Learner, Parameters
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS, FIELDS, Settings, read_value, write_value
from game.files import documents
from game.net.network import Network
from game.net.trainer import Trainer

FORMAT, VERSION = "clearair-model", 2
Value = int | float | str | list[int | str]
type Ranges = tuple[tuple[float, float], ...]  # about the least and most of each column learned
# The settings that say which rows there are. They belong to the data, not to the net.
ROW_KEYS = ("w", "n", "noise", "val", "split")
_LARGEST_WEIGHT, _LEAST_SPAN = 1e30, 1e-100


@dataclass(frozen=True)
class Model:
    values: dict[str, Any]  # settings, by key
    parameters: Parameters
    schema: Schema
    switched_off: tuple[tuple[int, int], ...] = ()
    trained_on: tuple[Holdout, ...] = ()
    ranges: Ranges = ()  # empty if they are not known


class StoredLayer(msgspec.Struct, forbid_unknown_fields=True):
    weights: list[list[float]]  # one row for each neuron
    biases: list[float]


class ModelFile(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    settings: dict[str, Value]
    layers: list[StoredLayer]
    schema: Schema
    switched_off: tuple[tuple[int, int], ...] = ()
    trained_on: Annotated[tuple[Holdout, ...], msgspec.Meta(max_length=2)] = ()
    ranges: Ranges = ()


def model_of(run: Run, trained_further: Learner | None = None) -> Model:
    values = values_of(run.settings)
    if run.data.source:  # the settings' own data is not what this net learned
        values = {key: value for key, value in values.items() if key not in ROW_KEYS}
    off = tuple(sorted(run.learner.conditions.switched_off))
    known = run.trained_on
    if run.epoch or trained_further:
        # Before and after any edits. Earlier data is forgotten, as this may hold its held-out rows.
        versions = dict.fromkeys([run.history.origin.data, run.data])
        known = tuple(Holdout.of(data, run.settings) for data in versions if len(data))
    parameters = (trained_further or run.learner).net.parameters()
    data = run.data
    ranges: Ranges = ()
    if (run.epoch or trained_further) and not (data.held.all() or data.schema.is_pictures):
        ranges = tuple(map(_rough_range, data.values[~data.held].T))
    return Model(values, parameters, run.data.schema, off, known, ranges)


def _rough_range(values: Values) -> tuple[float, float]:
    """Rounded outwards, so that a model gives away no row's own value."""
    low, high = float(values.min()), float(values.max())
    power = math.floor(math.log10(max((high - low or abs(high) or 1) / 2, _LEAST_SPAN)))
    step = 10.0**power
    return round(math.floor(low / step) * step, -power), round(
        math.ceil(high / step) * step, -power
    )


def write_model(model: Model) -> bytes:
    def shortest(row: Parameters) -> list[float]:
        return [float(str(number)) for number in row]  # as few digits as a float32 needs

    net = net_for(DEFAULTS.changed(model.values), model.schema)
    net.set_parameters(model.parameters)
    layers = [StoredLayer([*map(shortest, layer.W)], shortest(layer.b)) for layer in net.layers]
    return documents.write(
        ModelFile(
            FORMAT,
            VERSION,
            model.values,
            layers,
            model.schema,
            model.switched_off,
            model.trained_on,
            model.ranges,
        )
    )


def model_from(file: ModelFile) -> Model:
    values = read_values(file.settings)
    settings = DEFAULTS.changed(values)
    check_names(file.schema)
    for layer, neuron in file.switched_off:
        check_neuron(settings, layer, neuron)
    if any(len(holdout.held) != math.ceil(holdout.rows / 8) for holdout in file.trained_on):
        raise UserError("wrong shape: its hold-out does not match its count of rows.")
    if len(file.ranges) not in (0, len(file.schema.columns)):
        raise UserError("wrong shape: it does not have a range for each column.")
    parameters = parameters_of(file.layers, settings, file.schema)
    return Model(values, parameters, file.schema, file.switched_off, file.trained_on, file.ranges)


def values_of(settings: Settings) -> dict[str, Any]:
    return {key: settings.get(key) for key in FIELDS if settings.get(key) is not None}


def read_values(stored: Mapping[str, Value]) -> dict[str, Any]:
    return {key: read_value(key, write_value(value)) for key, value in stored.items()}


def check_neuron(settings: Settings, layer: int, neuron: int) -> None:
    if not (0 <= layer < len(settings.hidden) and 0 <= neuron < settings.hidden[layer]):
        raise UserError("it switches a neuron that the network does not have.")


def check_names(schema: Schema) -> None:
    try:
        msgspec.json.encode(schema)
    except UnicodeError:
        raise UserError("the names of its columns or classes are not text.") from None


def parameters_of(layers: Sequence[StoredLayer], settings: Settings, schema: Schema) -> Parameters:
    widths = widths_for(settings, schema)
    if len(layers) != len(widths) - 1:
        raise UserError(
            f"wrong shape: it has {len(layers)} layers of weights, "
            f"where its architecture needs {len(widths) - 1}."
        )
    net = Network(widths, settings.activation)
    too_large = UserError("its weights are too large to compute with.")
    for index, (stored, (inputs, width)) in enumerate(zip(layers, pairwise(widths), strict=True)):
        if [len(row) for row in stored.weights] != [inputs] * width or len(stored.biases) != width:
            raise UserError(
                f"wrong shape: layer {index + 1} needs {width} × {inputs} weights "
                f"and {width} biases."
            )
        if np.abs(np.append(stored.weights, stored.biases)).max() > _LARGEST_WEIGHT:
            raise too_large
        net.layers[index].W[:], net.layers[index].b[:] = stored.weights, stored.biases
    if not Trainer(net).is_sound():
        raise too_large
    return net.parameters()
