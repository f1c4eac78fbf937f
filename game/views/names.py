"""What the parts of a network are called on screen."""

from game.data.features import FEATURES
from game.data.schema import Schema
from game.experiment.edits import BIAS
from game.experiment.settings import Settings
from game.experiment.stages import Part
from game.net.activations import ACTIVATIONS

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def _last_stage(settings: Settings) -> int:
    return 2 * (len(settings.hidden) + 1)


def stage_name(settings: Settings, stage: int) -> str:
    last = _last_stage(settings)
    names = {
        0: "input",
        last - 1: "scores" if settings.output == "softmax" else "score",
        last: settings.output,
    }
    return names.get(stage, "linear" if stage % 2 else ACTIVATIONS[settings.activation])


def layer_name(settings: Settings, layer: int) -> str:
    if layer < 0:
        return "Input"
    return "Output" if layer == len(settings.hidden) else f"Layer {layer + 1}"


def stage_title(settings: Settings, stage: int) -> str:
    name = layer_name(settings, (stage - 1) // 2)
    return f"{name} · {stage_name(settings, stage)}" if stage else name


def value_name(settings: Settings, schema: Schema, stage: int, neuron: int) -> str:
    """Returns the symbol for one number of a pass."""
    last = _last_stage(settings)
    if stage == 0:
        return FEATURES[settings.features[neuron]].label
    if stage == last:
        return f"P({schema.task.class_name(neuron == 0)})"
    if stage == last - 1:
        return f"z({schema.task.class_name(neuron == 0)})"
    return ("z" if stage % 2 else "a") + subscript(neuron + 1)


def part_title(settings: Settings, schema: Schema, part: Part) -> str:
    if part.kind == "layer":
        return stage_title(settings, part.stage)
    layer, name = layer_name(settings, part.layer), value_name(settings, schema, *part[1:3])
    if part.kind == "neuron":
        hidden = 0 <= part.layer < len(settings.hidden)
        return f"{layer} · neuron {part.neuron + 1}" if hidden else f"{layer} · {name}"
    if part.source == BIAS:
        return f"{layer} · bias of {name}"
    return f"{layer} · {value_name(settings, schema, part.stage - 1, part.source)} → {name}"
