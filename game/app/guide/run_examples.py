"""Worked examples of the figures of a whole run, race or flight."""

import math

import numpy as np

from game.app.guide.subject import Subject
from game.app.guide.working import LOSS_DECIMALS, Working, equation, filled, number, require
from game.data.map import EDGE
from game.experiment.race import Race
from game.experiment.stages import Stages
from game.widgets.figures import percent

_MISS_COST = 10


def _loss(subject: Subject) -> float:
    return subject.run.measures.training.loss or 0.0


def _steps_an_epoch(subject: Subject) -> int:
    return math.ceil(len(subject.run.learner.examples) / subject.settings.batch)


def guessing(subject: Subject) -> Working:
    require(not subject.task.is_number, "classes")
    counts = np.bincount(subject.data.y)
    share = equation("100 × most ÷ rows", 1, most=int(counts.max()), rows=len(subject.data))
    return filled("guessing", name=subject.task.labels[counts.argmax()], share=share)


def steps(subject: Subject) -> Working:
    rows, batch = len(subject.run.learner.examples), subject.settings.batch
    an_epoch = _steps_an_epoch(subject)
    return filled(
        "steps",
        batches=equation("rows ÷ batch", rows=rows, batch=batch),
        steps=equation("steps × epochs", 0, steps=an_epoch, epochs=subject.run.epoch),
    )


def _fall_since(subject: Subject, share: float, template: str) -> Working:
    epochs, losses = subject.run.history.curve(subject.run.epoch)
    then = int(share * (len(epochs) - 1))
    require(subject.run.epoch and not np.isnan(losses[then, 0]), "training")
    change = equation("now − then", LOSS_DECIMALS, now=_loss(subject), then=losses[then, 0])
    return filled(template, change=change, then=f"{epochs[then]:,}", now=f"{subject.run.epoch:,}")


def progress(subject: Subject) -> Working:
    return _fall_since(subject, 0.0, "progress")


def lately(subject: Subject) -> Working:
    return _fall_since(subject, 0.5, "lately")


def mean_loss(subject: Subject) -> Working:
    rows = subject.run.measures.training.rows
    mean = equation("total ÷ rows", total=_loss(subject) * rows, rows=rows)
    return filled("mean_loss", mean=mean)


def height(subject: Subject) -> Working:
    now, tenfold = (equation("ln(1 + L ÷ 0.3)", L=times * _loss(subject)) for times in (1, 10))
    return filled("height", height=now, tenfold=tenfold, loss=number(_loss(subject)))


def quality(subject: Subject) -> Working:
    tally = subject.run.measures.fairest
    rows = "held" if subject.run.measures.held.rows else "training"
    if tally.confusion is None:
        squares = (tally.rmse or 0.0) ** 2 * tally.rows
        error = equation("sqrt(squares ÷ rows)", squares=squares, rows=tally.rows)
        return filled(f"typical_error.{rows}", error=error)
    right = int(np.trace(tally.confusion))
    share = equation("100 × right ÷ rows", 1, right=right, rows=tally.rows)
    return filled(f"correct.{rows}", share=share)


def mistakes(subject: Subject) -> Working:
    """Of the class that has the lowest recall."""
    measures = subject.run.measures
    if measures.fairest.confusion is None:
        return quality(subject)
    table = np.array(measures.fairest.confusion)
    present = np.flatnonzero(table.sum(axis=1))
    worst = present[np.argmin(table.diagonal()[present] / table.sum(axis=1)[present])]
    right, rows, said = (int(n.sum()) for n in (table[worst, worst], table[worst], table[:, worst]))
    name, share = subject.task.labels[worst], "100 × right ÷ rows"
    recall = equation(share, 1, right=right, rows=rows)
    working = filled(
        f"recall.{'held' if measures.held.rows else 'training'}", name=name, share=recall
    )
    if not said:
        return working + filled("never_said", name=name)
    return working + filled(
        "precision", name=name, share=equation(share, 1, right=right, rows=said)
    )


def policy(subject: Subject) -> Working:
    require(subject.task.is_binary, "two_classes")
    tally = subject.run.measures.fairest
    cost = equation("c × m + f", 0, c=_MISS_COST, m=tally.misses, f=tally.false_alarms)
    threshold = percent(subject.run.threshold)
    rows = "held" if subject.run.measures.held.rows else "training"
    return filled(f"policy.{rows}", cost=cost, price=_MISS_COST, threshold=threshold)


def gap(subject: Subject) -> Working:
    held = subject.run.measures.held.loss
    require(held is not None, "holdout")
    difference = equation("held − own", LOSS_DECIMALS, held=held or 0.0, own=_loss(subject))
    return filled("gap", gap=difference)


def jitter(subject: Subject) -> Working:
    require(subject.data.schema.is_pictures, "pictures")
    amount, rows = subject.settings.jitter, len(subject.run.learner.examples)
    require(amount, "jitter")
    return filled(
        "jitter",
        turn=equation("15 × amount", amount=amount),
        seen=equation("rows × epochs", 0, rows=rows, epochs=subject.run.epoch),
    )


def _race(subject: Subject) -> Race:
    require(subject.modes.race.active, "race")
    return subject.modes.race.race


def race_work(subject: Subject) -> Working:
    race = _race(subject)
    values = {"rows": len(subject.run.learner.examples), "runners": len(race.runners)}
    return filled("race_work", seen=equation("rows × n × runners", 0, n=race.epoch, **values))


def race_opinions(subject: Subject) -> Working:
    row, task = subject.row, subject.task
    inputs = subject.stages[0]
    column = 0 if task.is_number else int(subject.data.y[row])
    said = [
        Stages(inputs, task).send(runner.run.net).outputs[0, column]
        for runner in _race(subject).runners
    ]
    spread = equation("high − low", None if task.is_number else 3, high=max(said), low=min(said))
    return filled(f"opinions.{task.kind}", spread=spread, **subject.names)


def race_lead(subject: Subject) -> Working:
    race = _race(subject)
    running = [runner for runner in race.runners if not race.is_out(runner)]
    require(running, "smaller")
    losses = {runner.name: runner.losses[runner.run.epoch] for runner in running}
    best, *_, worst = sorted([*losses] * 2, key=losses.__getitem__)
    lead = equation("worst − best", LOSS_DECIMALS, worst=losses[worst], best=losses[best])
    return filled("race_lead", lead=lead, best=best, worst=worst, epoch=f"{race.epoch:,}")


def leader(subject: Subject) -> Working:
    name = _race(subject).ranking(subject.modes.race.setup.target)[0].name
    return filled("leader", name=name) + quality(subject)


def _require_flight(subject: Subject) -> None:
    require(subject.modes.fly.active and not subject.modes.fly.choosing, "flight")


def coverage(subject: Subject) -> Working:
    _require_flight(subject)
    area = equation("side² ÷ reports", 1, side=2 * EDGE, reports=len(subject.data))
    return filled("coverage", area=area)


def flight_cost(subject: Subject) -> Working:
    _require_flight(subject)
    game = subject.modes.fly.game
    flown = game.debrief.own.km if game.debrief else game.plane.flown
    km, bumps, price = round(flown, 1), round(game.bumps, 1), game.mission.bump_cost
    cost = equation("km + price × bumps", 1, km=km, price=price, bumps=bumps)
    return filled("flight_cost", cost=cost, price=f"{price:g}")
