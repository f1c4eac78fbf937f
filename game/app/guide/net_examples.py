"""Worked examples of what a net does with a row: forward to an answer, and back to a gradient."""

from itertools import pairwise

import numpy as np

from game.app.guide import rule_examples
from game.app.guide.subject import Subject, class_scores
from game.app.guide.working import Working, equation, filled, require, weighted_sum
from game.data.wording import row_name
from game.experiment.architecture import net_for
from game.experiment.inference import evenly_along
from game.experiment.plane import path_of
from game.experiment.stages import Stages
from game.widgets.figures import percent

_FAR = 10.0


def _answer(subject: Subject, stages: Stages) -> Working:
    task = subject.task
    if task.is_number:
        z, target = stages.scores[0, 0], task.target
        forecast = equation("z × s + c", z=z, s=target.scale, c=target.centre)
        return filled("forecast", forecast=forecast, target=target.name)
    z = class_scores(stages)
    best = int(z.argmax())
    gaps = z[best] - np.delete(z, best)
    name, chance = task.labels[best], percent(float(stages.outputs[0, best]))
    if task.is_binary:
        odds = equation("1 ÷ (1 + exp(−m))", m=gaps[0])
        return filled("two_chances", name=name, chance=chance, softmax=odds)
    odds = equation("1 ÷ (1 + exp(−m) + rest)", m=gaps.min(), rest=np.exp(-np.sort(gaps)[1:]).sum())
    return filled("many_chances", name=name, chance=chance, softmax=odds)


def answer(subject: Subject) -> Working:
    return filled("row", **subject.names) + _answer(subject, subject.stages)


def asked(subject: Subject) -> Working:
    return filled("asked") + _answer(subject, subject.asked)


def far_away(subject: Subject) -> Working:
    stages = subject.stages_of([subject.row], _FAR)
    return filled("far_away", times=f"{_FAR:g}", **subject.names) + _answer(subject, stages)


def _against_threshold(subject: Subject, chance: float) -> Working:
    threshold, labels = subject.run.threshold, subject.task.labels
    margin = equation("p − t", 3, p=chance, t=threshold)
    template = "call.reached" if chance >= threshold else "call.short"
    return filled(template, margin=margin, catch=labels[0], other=labels[1])


def call(subject: Subject) -> Working:
    require(subject.task.is_binary, "two_classes")
    chance = subject.stages.outputs[0, 0]
    return filled("row", **subject.names) + _against_threshold(subject, chance)


def asked_call(subject: Subject) -> Working:
    if not subject.task.is_binary:
        return asked(subject)
    return filled("asked") + _against_threshold(subject, subject.asked.outputs[0, 0])


def route(subject: Subject) -> Working:
    modes = subject.modes
    require(subject.task.is_binary and subject.data.schema.has_map, "map")
    require(modes.inference.active and len(set(modes.inference.inquiry.route)) > 1, "route")
    points, _ = evenly_along(modes.inference.inquiry.route)
    chances = modes.context.snapshot().stages_at(points).outputs[:, 0]
    mean, peak = float(chances.mean()), float(chances.max())
    start = filled("route", catch=subject.task.labels[0], mean=percent(mean), peak=percent(peak))
    return start + _against_threshold(subject, peak)


def own_loss(subject: Subject) -> Working:
    return rule_examples.loss(subject, subject.settings.loss)


def scaling(subject: Subject) -> Working:
    columns = enumerate(subject.data.schema.columns)
    found = next(((n, column) for n, column in columns if column.is_scaled), None)
    require(found and subject.data.schema.is_fitted, "table")
    assert found
    index, column = found
    value = subject.modes.selection.values[index]
    scaled = equation("(x − c) ÷ s", x=value, c=column.centre, s=column.scale)
    return filled("scaling", column=column.name, value=column.text_of(value), scaled=scaled)


def folding(subject: Subject) -> Working:
    require(subject.settings.hidden, "hidden")
    data, row = subject.data, subject.row
    other = int(np.abs(data.y - data.y[row]).argmax())
    stages = subject.stages_of([row, other])
    before, after = (
        np.linalg.norm(np.diff(stages[stage].astype(float), axis=0))
        for stage in (0, 2 * len(subject.settings.hidden))
    )
    require(before, "variety")
    stretch = equation("after ÷ before", after=float(after), before=float(before))
    name = row_name(data.schema, int(data.ids[other]))
    return filled("folding", stretch=stretch, other=name, **subject.names)


def blame(subject: Subject) -> Working:
    """Of the weight with the largest gradient."""
    layers = subject.trial().layers
    sizes = [np.abs(layer.gradient[:, :-1]) for layer in layers]
    index = int(np.argmax([size.max() for size in sizes]))
    neuron, source = np.unravel_index(sizes[index].argmax(), sizes[index].shape)
    gradient = equation("dz × a", dz=layers[index].dz[neuron], a=layers[index].inputs[source])
    return filled("blame", gradient=gradient, **subject.names)


def chain(subject: Subject) -> Working:
    """Of the most blamed neuron in the last hidden layer."""
    require(subject.settings.hidden, "hidden")
    *_, layer, last = subject.trial().layers
    neuron, source = int(np.abs(layer.dz).argmax()), int(np.abs(layer.inputs).argmax())
    w = subject.run.net.layers[-1].W[:, neuron].astype(float)
    slope = layer.slope[neuron] * layer.keep[neuron]
    return filled(
        "chain",
        back=weighted_sum(w, last.dz),
        bent=equation("da × slope", da=layer.da[neuron], slope=slope),
        gradient=equation("dz × a", dz=layer.dz[neuron], a=layer.inputs[source]),
        neuron=neuron + 1,
        layer=len(subject.settings.hidden),
        **subject.names,
    )


def _layer_by_layer(subject: Subject, term: str) -> str:
    pairs = pairwise(subject.run.net.widths)
    return equation(" + ".join(term.format(inputs, width) for inputs, width in pairs), 0)


def weights(subject: Subject) -> Working:
    return filled("weights", count=_layer_by_layer(subject, "{1} × ({0} + 1)"))


def products(subject: Subject) -> Working:
    return filled("products", count=_layer_by_layer(subject, "{1} × {0}"))


def travel(subject: Subject) -> Working:
    require(subject.run.epoch, "training")
    path = path_of(subject.run)
    moves = path[-1] - path[0]
    largest = float(np.abs(moves).max())
    rest = max(0.0, moves @ moves - largest**2)
    distance = equation("sqrt(most² + rest)", most=largest, rest=rest)
    return filled("travel", weights=f"{len(moves):,}", distance=distance)


def next_start(subject: Subject) -> Working:
    settings, schema = subject.settings, subject.data.schema
    this, following = (
        net_for(each, schema).layers[0].W[0, 0]
        for each in (settings, settings.changed({"start": settings.start + 1}))
    )
    return filled("next_start", gap=equation("b − a", a=this, b=following))
