"""Models saved by nn-example: ConvNetJS layers with a few settings."""

from typing import Any

import msgspec

from game.data.weather.reports import WEATHER
from game.errors import UserError, quoted
from game.experiment.settings import DEFAULTS, read_value, write_value
from game.files import documents
from game.files.model import Model, StoredLayer, parameters_of
from game.files.setup_string import read_nn_example_settings

APP, VERSION = "nn-example", 1
_DIALS = {"lossFn": "loss", "optimizer": "opt", "lr": "lr", "momentum": "mom", "batch": "b"}
_ACTIVATIONS = ("relu", "tanh", "sigmoid")


class _Volume(msgspec.Struct):
    w: dict[str, float] | list[float]

    def numbers(self) -> list[float]:
        if isinstance(self.w, list):
            return self.w
        if self.w.keys() != {str(index) for index in range(len(self.w))}:
            raise UserError("wrong shape: a neuron's weights are not numbered 0, 1, 2 …")
        return [self.w[str(index)] for index in range(len(self.w))]


class _Layer(msgspec.Struct):
    layer_type: str
    filters: list[_Volume] = []
    biases: _Volume = msgspec.field(default_factory=lambda: _Volume([]))


class _Net(msgspec.Struct):
    layers: list[_Layer]


class _File(msgspec.Struct):
    net: _Net
    settings: dict[str, Any] = {}


def read_nn_example_model(document: dict[str, Any]) -> Model:
    documents.check_version({"version": VERSION} | document, VERSION)
    file = documents.convert(document, _File)
    kinds = [layer.layer_type for layer in file.net.layers]
    layers = [
        StoredLayer([neuron.numbers() for neuron in layer.filters], layer.biases.numbers())
        for layer in file.net.layers
        if layer.layer_type == "fc"
    ]
    activation = next((kind for kind in kinds if kind in _ACTIVATIONS), None)
    hidden = ["fc", activation] if activation else ["fc"]
    if kinds != ["input", *hidden * (len(layers) - 1), "fc", "softmax"]:
        raise UserError(
            "wrong shape: its layers must be input, then fc layers with one kind of activation, "
            f"then fc and softmax. They are {quoted(', '.join(kinds), 120)}."
        )
    names = _DIALS | {"l2": "l2"}
    pairs = {names[name]: write_value(v) for name, v in file.settings.items() if name in names}
    values = read_nn_example_settings(pairs)
    # The layers decide the architecture, whatever the settings say.
    values["h"] = read_value("h", write_value([len(layer.weights) for layer in layers[:-1]]))
    values["act"] = activation or ("linear" if values["h"] else DEFAULTS.activation)
    return Model(values, parameters_of(layers, DEFAULTS.changed(values), WEATHER), WEATHER)
