"""The network that some settings ask for on some data, and what it is fed."""

import numpy as np
from numpy.typing import NDArray

from game.data.features import features_at
from game.data.schema import Schema, Values
from game.errors import UserError
from game.experiment.settings import DEFAULTS, MAX_MAP_WIDTH, Settings, write_value
from game.net.chance import stream
from game.net.losses import Objective
from game.net.network import MAX_INPUTS, Network


def check_fit(settings: Settings, schema: Schema) -> None:
    """Each setting may be in range, and still not suit this data."""
    task, inputs = schema.task, schema.input_count
    if inputs > MAX_INPUTS:
        raise UserError(f"This data makes {inputs:,} inputs, and the limit is {MAX_INPUTS:,}.")
    if settings.loss not in task.losses:
        subject = "a number" if task.is_number else "classes"
        raise UserError(
            f"For {subject}, loss must be one of {', '.join(task.losses)}, not '{settings.loss}'."
        )
    if settings.output == "sigmoid" and not task.is_binary:
        raise UserError("out=sigmoid is for two classes. Leave it out for this data.")
    if settings.jitter and not schema.is_pictures:
        raise UserError("jitter is for pictures. Leave it out for this data.")
    if not schema.has_map and settings.features != DEFAULTS.features:
        raise UserError(f"in= is for data with two inputs, and this has {inputs:,}.")
    if schema.has_map and max(settings.hidden, default=0) > MAX_MAP_WIDTH:
        raise UserError(
            f"With two inputs, h must be widths from 1 to {MAX_MAP_WIDTH},"
            f" not '{write_value(settings.hidden)}'."
        )


def widths_for(settings: Settings, schema: Schema) -> tuple[int, ...]:
    check_fit(settings, schema)
    inputs = len(settings.features) if schema.has_map else schema.input_count
    one_score = schema.task.is_number or settings.output == "sigmoid"
    return (inputs, *settings.hidden, 1 if one_score else len(schema.task.classes))


def net_for(settings: Settings, schema: Schema) -> Network:
    """With the seed's starting weights."""
    net = Network(widths_for(settings, schema), settings.activation)
    net.draw(stream(settings.seed, "weights", settings.start), settings.init)
    return net


def inputs_for(settings: Settings, points: Values) -> NDArray[np.float32]:
    """From scaled rows."""
    if points.shape[1] == 2:
        return features_at(points, settings.features)
    return points.astype(np.float32)


def objective_for(loss: str, schema: Schema) -> Objective:
    return Objective(loss, schema.task.is_number, schema.task.catch)
