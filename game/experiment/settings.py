"""The settings record, and the one table that drives its checks, controls, strings and files."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from game.data.features import FEATURES
from game.data.schema import Schema
from game.data.sources import SOURCES
from game.data.wording import wording
from game.errors import UserError, quoted
from game.net.activations import ACTIVATIONS
from game.net.losses import LOSSES
from game.net.network import INITS, MAX_HIDDEN_LAYERS, MAX_WIDTH
from game.net.optimizers import OPTIMIZERS

SEEDS = 2**63
MAX_MAP_WIDTH = 16  # of a layer, wherever the map is drawn from it


@dataclass(frozen=True)
class Settings:
    source: str = "cell"  # of the data, unless that is a file
    count: int | None = None  # None: the source's own
    task: str | None = None  # None: the data's own
    scale: int = 1
    noise: float = 0.0
    holdout: float = 0.0
    split: int = 0
    hidden: tuple[int, ...] = (4, 4)
    activation: str = "relu"
    features: tuple[str, ...] = ("x1", "x2")
    output: str = "softmax"
    init: str = "auto"
    start: int = 0
    loss: str = "ce"
    optimizer: str = "sgd"
    rate: float = 0.003
    momentum: float = 0.1
    batch: int = 10
    l2: float = 0.0001
    l1: float = 0.0
    dropout: float = 0.0
    jitter: float = 0.0
    threshold: float = 0.5
    seed: int = 0

    @staticmethod
    def of(values: Mapping[str, Any]) -> Settings:
        """Whatever is not given is the default for this data and task."""
        source = SOURCES[values.get("w", DEFAULTS.source)]
        is_number = (values.get("task") or source.tasks[0]) == "number"
        return DEFAULTS.changed({**source.defaults, "loss": "mse" if is_number else "ce", **values})

    def get(self, key: str) -> Any:
        return getattr(self, FIELDS[key].attribute)

    def changed(self, values: Mapping[str, Any]) -> Settings:
        return replace(self, **{FIELDS[key].attribute: value for key, value in values.items()})


class Group(Enum):
    DATA = "data"  # changing these two starts a new run
    NETWORK = "network"
    DIAL = "dial"  # applies live, and joins the run's history
    POLICY = "policy"  # never affects training


@dataclass(frozen=True)
class Field:
    attribute: str
    label: str
    group: Group
    tip: str
    expects: str
    read: Callable[[str], Any]  # raises ValueError
    stops: tuple[float, ...] = ()
    choices: Mapping[str, str] | None = None
    show: Callable[[Any], str] = "{:g}".format


def _number(
    attribute: str,
    label: str,
    group: Group,
    tip: str,
    stops: tuple[float, ...],
    show: Callable[[Any], str] = "{:g}".format,
    whole: bool = False,
) -> Field:
    low, high = stops[0], stops[-1]

    def read(text: str) -> float:
        value = int(text) if whole else float(text.replace(",", ".")) + 0.0  # + 0.0: no −0
        if not low <= value <= high:
            raise ValueError
        return value

    expects = f"a {'whole ' * whole}number from {low:,} to {high:,}"
    return Field(attribute, label, group, tip, expects, read, stops, None, show)


def _choice(attribute: str, label: str, group: Group, tip: str, names: Mapping[str, str]) -> Field:
    keys = {name.lower(): key for key, name in names.items()} | {key: key for key in names}

    def read(text: str) -> str:
        """By its key, or by its name on screen."""
        if text not in keys:
            raise ValueError
        return keys[text]

    expects = "one of " + ", ".join(names)
    return Field(attribute, label, group, tip, expects, read, (), names, names.__getitem__)


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.replace(",", ".").split(".")] if text else []


def _read_hidden(text: str) -> tuple[int, ...]:
    widths = tuple(int(part) for part in _parts(text))
    if len(widths) > MAX_HIDDEN_LAYERS or not all(1 <= width <= MAX_WIDTH for width in widths):
        raise ValueError
    return widths


def _read_features(text: str) -> tuple[str, ...]:
    chosen = tuple(_parts(text))
    if not chosen or len(set(chosen) & set(FEATURES)) != len(chosen):
        raise ValueError
    return chosen


def _percent(share: float) -> str:
    return f"{share * 100:.3g} %"


def _steps(low: int, high: int) -> tuple[float, ...]:
    return tuple(hundredths / 100 if hundredths else 0 for hundredths in range(low, high + 1, 5))


_PENALTIES = (0, 0.00001, 0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)
_RATES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
_W, _N, _D = Group.DATA, Group.NETWORK, Group.DIAL


def _plain(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".") if value == round(value, 6) else f"{value:.3g}"


# fmt: off
FIELDS: dict[str, Field] = {
    "w": _choice("source", "Data", _W, "What the net learns from.",
                 {key: source.name for key, source in SOURCES.items()}),
    "task": _choice("task", "Forecast", _W, "What the net forecasts.",
                    {"classes": "classes", "grades": "grades", "number": "number"}),
    "scale": _number("scale", "Scale the inputs", _W,
                     "Without it, the net is fed a table's raw values.", (0, 1), str, whole=True),
    "n": _number("count", "Examples", _W, "How many examples there are.",
                 (10, 20, 40, 60, 100, 150, 200, 300, 500, 1000, 2000), "{:,}".format, whole=True),
    "noise": _number("noise", "Label noise", _W, "The share of examples that say the wrong thing.",
                     _steps(0, 50), _percent),
    "val": _number("holdout", "Hold out", _W,
                   "The share of examples hidden from training, to test the net on.",
                   _steps(0, 50), _percent),
    "split": _number("split", "Hold-out draw", _W, "Which examples are held out.",
                     (0, 10**9), str, whole=True),
    "h": Field("hidden", "Layers", _N, "The number of neurons in each hidden layer.",
               f"up to {MAX_HIDDEN_LAYERS} widths from 1 to {MAX_WIDTH}, joined by dots",
               _read_hidden,
               show=lambda widths: "·".join(map(str, widths)) or "no hidden layer"),
    "act": _choice("activation", "Activation", _N, "The bend that each neuron gives its sum.",
                   ACTIVATIONS),
    "in": Field("features", "Inputs", _N, "What the first layer is told about a position.",
                f"one or more of {', '.join(FEATURES)}, joined by dots, each once", _read_features,
                choices={key: feature.label for key, feature in FEATURES.items()},
                show=lambda keys: " ".join(FEATURES[key].label for key in keys)),
    "out": _choice("output", "Output", _N, "Two scores and a softmax, or one and a sigmoid.",
                   {"softmax": "softmax", "sigmoid": "sigmoid"}),
    "init": _choice("init", "Starting weights", _N, "How large the weights start.", INITS),
    "start": _number("start", "Weights draw", _N, "Which starting weights. Reset draws the next.",
                     (0, 10**9), str, whole=True),
    "loss": _choice("loss", "Loss", _D, "How a wrong forecast is scored.",
                    {key: text.name for key, text in LOSSES.items()}),
    "opt": _choice("optimizer", "Optimizer", _D, "How a gradient becomes a change of weights.",
                   {key: text.name for key, text in OPTIMIZERS.items()}),
    "lr": _number("rate", "Learning rate", _D, "The size of each step downhill.", _RATES, _plain),
    "mom": _number("momentum", "Momentum", _D, "How much of the last step carries into the next.",
                   _steps(0, 95), _plain),
    "b": _number("batch", "Batch size", _D, "How many examples are averaged for each step.",
                 (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000), "{:,}".format, whole=True),
    "l2": _number("l2", "L2", _D, "Pulls large weights down, for a smoother boundary.",
                  _PENALTIES, _plain),
    "l1": _number("l1", "L1", _D, "Pushes weak weights to zero.", _PENALTIES, _plain),
    "drop": _number("dropout", "Dropout", _D,
                    "The share of neurons silenced at random for each training example.",
                    _steps(0, 50), _percent),
    "jitter": _number("jitter", "Jitter", _D,
                      "Turns, stretches and shifts the training pictures a little, each epoch.",
                      _steps(0, 100), _percent),
    "thr": _number("threshold", "Threshold", Group.POLICY,
                   "The least chance at which the class to catch is the answer.",
                   _steps(5, 95), _percent),
    "seed": _number("seed", "Seed", _W, "Fixes the data, the starting weights and the shuffles.",
                    (0, SEEDS - 1), str, whole=True),
}
TEXTBOOK = {"w": "xor", "task": None, "n": None, "noise": 0.0, "val": 0.25, "h": (4,),
            "act": "tanh", "in": ("x1", "x2"), "out": "sigmoid", "loss": "ce", "opt": "sgd",
            "lr": 0.1, "mom": 0.0, "b": 10, "l2": 0.0, "l1": 0.0, "drop": 0.0,
            "jitter": 0.0}
# fmt: on
DEFAULTS = Settings()
ARCHITECTURE = ("h", "act", "in", "out")


def read_value(key: str, text: str) -> Any:
    if key not in FIELDS:
        raise UserError(f"Unknown setting {quoted(key)}. The settings are {', '.join(FIELDS)}.")
    try:
        return FIELDS[key].read(text.strip().lower().replace("−", "-"))
    except ValueError:
        raise UserError(f"{key} must be {FIELDS[key].expects}, not {quoted(text)}.") from None


def write_value(value: Any) -> str:
    if isinstance(value, tuple | list):
        return ".".join(map(str, value))
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def label_of(key: str, schema: Schema) -> str:
    return wording(schema).get(f"label_{key}", FIELDS[key].label)


def tip_of(key: str, schema: Schema) -> str:
    tip = wording(schema).get(f"tip_{key}")
    return (
        tip.format(name=schema.task.labels[0]) if tip and schema.task.classes else FIELDS[key].tip
    )


def described(values: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{FIELDS[key].label}: {FIELDS[key].show(value)}" for key, value in values.items()
    )


def new_seed() -> int:
    """Short enough to read off a projector."""
    return 1 + secrets.randbelow(9999)
