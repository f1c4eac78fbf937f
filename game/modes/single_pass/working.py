"""A step's working, and the words that its parts share."""

from collections.abc import Sequence
from typing import NamedTuple

from game.experiment.pass_steps import Focus
from game.experiment.single_pass import SinglePass
from game.texts import texts
from game.views.names import value_name
from game.widgets.matrices import Term


class Working(NamedTuple):
    """One part of the net in words and in numbers, and then the whole layer in matrices."""

    title: str
    lead: str
    lines: Sequence[str] = ()
    terms: Sequence[Term] = ()
    remark: str = ""


def said(key: str, **values: object) -> str:
    return texts("narration")["working"][key].format(**values)


def neuron_name(single: SinglePass, layer: int, neuron: int) -> str:
    """Layer −1 is the input."""
    schema, hidden = single.data.schema, len(single.settings.hidden)
    if layer < 0:
        return (
            said("pixel") if schema.is_pictures else value_name(single.settings, schema, 0, neuron)
        )
    if layer < hidden:
        return said("neuron" if hidden == 1 else "deep_neuron", number=neuron + 1, layer=layer + 1)
    if len(single.layers[-1].z) == 1:
        return said("output")
    return said("score", name=schema.task.labels[neuron])


def names_of(single: SinglePass, focus: Focus) -> dict[str, str]:
    """The two ends of a weight, for a sentence."""
    return {
        "neuron": neuron_name(single, focus.layer, focus.neuron),
        "source": neuron_name(single, focus.layer - 1, focus.source or 0),
    }
