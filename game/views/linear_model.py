"""A net with no hidden layer, written out in the user's own names and units."""

from game.data.schema import Schema
from game.experiment.diagnosis import line_in_units
from game.experiment.settings import DEFAULTS, Settings
from game.net.network import Network
from game.views import Array
from game.views.names import input_names, value_name
from game.widgets.figures import quantity

_MOST_TERMS = 14


def weights_in_units(
    net: Network, settings: Settings, schema: Schema
) -> tuple[Array, Array] | None:
    """W and b, if the net is one weighted sum of the columns as they are."""
    if settings.hidden or settings.features != DEFAULTS.features:
        return None
    return line_in_units(net, schema)


def formula_of(net: Network, settings: Settings, schema: Schema, neuron: int = 0) -> str:
    """Empty if there is no such formula."""
    if (line := weights_in_units(net, settings, schema)) is None:
        return ""
    W, b = line
    names = input_names(schema, settings.features)
    terms = [f"{quantity(w)} × {name}" for w, name in zip(W[neuron], names, strict=True)]
    if len(terms) > _MOST_TERMS:
        terms[_MOST_TERMS:] = ["…"]
    result = value_name(settings, schema, 2 if schema.task.is_number else 1, neuron)
    return f"{result} = " + " + ".join([*terms, quantity(b[neuron])]).replace("+ −", "− ")
