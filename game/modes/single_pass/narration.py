"""One sentence for each step of a pass, with its real numbers."""

import math
from typing import Any

import numpy as np

from game.data.weather.reports import is_air
from game.data.wording import row_name, target_text
from game.experiment.measures import measure
from game.experiment.pass_steps import PassStep
from game.experiment.single_pass import SinglePass
from game.net.activations import ACTIVATIONS
from game.texts import texts
from game.views.names import layer_name
from game.widgets.digits import fine
from game.widgets.figures import figure, percent, quantity, rounded

_FEWEST_DECIMALS, _MOST_DECIMALS = 3, 7


def before_and_after(before: float, after: float) -> tuple[str, str]:
    """Writes two numbers with enough digits to tell them apart."""
    needed = 1 - math.floor(math.log10(abs(after - before) or 1))
    decimals = min(_MOST_DECIMALS, max(_FEWEST_DECIMALS, needed))
    return figure(before, decimals), figure(after, decimals)


def _extreme(values: Any) -> float:
    """Returns the value that is furthest from zero."""
    return float(values.flat[np.abs(values).argmax()])


def largest_of(single: SinglePass, matrix: str) -> float:
    """Over the weights of every layer, with its sign."""
    return max((_extreme(getattr(each, matrix)[:, :-1]) for each in single.layers), key=abs)


def narrate(single: SinglePass, step: PassStep) -> str:
    kind, layer, task = step.kind, single.layers[step.layer], single.data.task
    silent = int((layer.slope * layer.keep == 0).sum())
    facts: dict[str, Any] = {
        "name": row_name(single.data.schema, single.row_id),
        "truth": target_text(single.data, single.row),
        "target": task.target.name,
        "layer": layer_name(single.settings, step.layer),
        "width": len(layer.z),
        "silent": silent,
    }
    match kind:
        case "sample" if is_air(task):
            x1, x2 = single.data.values[single.row]
            facts["position"] = f"({x1:g}, {x2:g})".replace("-", "−")
        case "sample":
            kind = "picture" if single.data.schema.is_pictures else "row"
        case "sum":
            facts["largest"] = rounded(_extreme(layer.z))
        case "activate":
            facts["activation"] = ACTIVATIONS[single.settings.activation]
            facts["silent"] = int((layer.z <= 0).sum())
            kind = "silent" if single.settings.activation == "relu" else kind
        case "probabilities" if task.is_number:
            kind, facts["forecast"] = "forecast", quantity(layer.outputs[0])
        case "probabilities":
            first, second = (0, 1) if task.is_binary else np.argsort(-layer.outputs)[:2]
            facts |= {"first": task.labels[first], "p_first": percent(layer.outputs[first])}
            facts |= {"second": task.labels[second], "p_second": percent(layer.outputs[second])}
            kind = kind if task.is_binary else "softmax"
        case "loss" if task.is_number:
            facts |= {"forecast": quantity(layer.outputs[0]), "loss": figure(single.loss)}
            kind, facts["error"] = "number_loss", figure(abs(single.error))
        case "loss":
            facts |= {"chance": percent(single.chance), "loss": figure(single.loss)}
        case "signal":
            facts["slope"] = fine(single.signal).text
            if not single.slope:
                kind = "content"
            elif task.is_number:
                kind = "too_high" if single.slope > 0 else "too_low"
            elif len(layer.z) == 1:
                kind = "score_too_high" if single.signal > 0 else "score_too_low"
            elif single.slope > 0:
                kind = "overshot"
        case "gradient":
            facts["largest"] = fine(_extreme(layer.gradient[:, :-1])).text
        case "gate":
            facts["largest"] = fine(_extreme(layer.dz)).text
            kind = "blocked" if silent else kind
        case "verdict":
            facts["largest"] = fine(largest_of(single, "gradient")).text
        case "update":
            facts["largest"] = fine(largest_of(single, "change")).text
            losses = (float(measures.losses[single.row]) for measures in single.measured)
            facts["before"], facts["after"] = before_and_after(*losses)
            kind = kind if single.sound else "diverges"
        case "rest":
            first, last = single.measured[0].training, measure(single.finished, 0.5).training
            facts["before"], facts["after"] = before_and_after(first.loss or 0, last.loss or 0)
            kind = kind if single.finishes else "diverges"
    return texts("narration")[kind].format(**facts)
