"""What the parts of a network are called on screen."""

from functools import lru_cache

from game.data.features import FEATURES
from game.data.schema import Schema, Task
from game.data.weather.reports import is_weather
from game.experiment.edits import BIAS
from game.experiment.settings import Settings
from game.experiment.stages import Part
from game.net.activations import ACTIVATIONS

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def _last_stage(settings: Settings) -> int:
    return 2 * (len(settings.hidden) + 1)


def stage_name(settings: Settings, task: Task, stage: int) -> str:
    last = _last_stage(settings)
    names = {0: "input", last - 1: "scores", last: settings.output}
    if task.is_number:
        names |= {last - 1: "sum", last: "forecast"}
    elif settings.output == "sigmoid":
        names[last - 1] = "score"
    return names.get(stage, "linear" if stage % 2 else ACTIVATIONS[settings.activation])


def stage_symbol(task: Task, stage: int, last: int) -> str:
    if stage == 0:
        return "in"
    if stage == last:
        return "ŷ" if task.is_number else "p"
    return "z" if stage % 2 else f"a{stage // 2}"


def layer_name(settings: Settings, layer: int) -> str:
    if layer < 0:
        return "Input"
    return "Output" if layer == len(settings.hidden) else f"Layer {layer + 1}"


def stage_title(settings: Settings, task: Task, stage: int) -> str:
    name = layer_name(settings, (stage - 1) // 2)
    return f"{name} · {stage_name(settings, task, stage)}" if stage else name


@lru_cache(maxsize=8)
def input_names(schema: Schema, features: tuple[str, ...]) -> tuple[str, ...]:
    """A column's own name, unless the map's x₁ and x₂ are needed for the story or a formula."""
    if schema.has_map and (is_weather(schema) or not {*features} <= {"x1", "x2"}):
        return tuple(FEATURES[feature].label for feature in features)
    names: list[str] = []
    for column in schema.columns:
        kinds = column.kinds if column.is_one_hot else column.kinds[1:]
        names += [f"{column.name}: {kind}" for kind in kinds] or [column.name]
    return tuple(names[key == "x2"] for key in features) if schema.has_map else tuple(names)


def value_name(settings: Settings, schema: Schema, stage: int, neuron: int) -> str:
    """Returns the symbol for one number of a pass."""
    last, task = _last_stage(settings), schema.task
    if stage == 0:
        return input_names(schema, settings.features)[neuron]
    if stage == last:
        return task.target.name if task.is_number else f"P({task.labels[neuron]})"
    if stage == last - 1:
        return "z" if task.is_number else f"z({task.labels[neuron]})"
    return ("z" if stage % 2 else "a") + subscript(neuron + 1)


def part_title(settings: Settings, schema: Schema, part: Part) -> str:
    if part.kind == "layer":
        return stage_title(settings, schema.task, part.stage)
    layer, name = layer_name(settings, part.layer), value_name(settings, schema, *part[1:3])
    if part.kind == "neuron":
        hidden = 0 <= part.layer < len(settings.hidden)
        return f"{layer} · neuron {part.neuron + 1}" if hidden else f"{layer} · {name}"
    if part.source == BIAS:
        return f"{layer} · bias of {name}"
    return f"{layer} · {value_name(settings, schema, part.stage - 1, part.source)} → {name}"
