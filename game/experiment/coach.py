"""Notices what is worth naming in a run, and knows a remedy for each."""

from collections.abc import Callable
from typing import Any

import numpy as np

from game.experiment.diagnosis import dead_neurons
from game.experiment.run import Run
from game.experiment.settings import FIELDS
from game.net.network import BIAS

Remedy = dict[str, Any]
_SETTLED = 60  # epochs since the start or the latest edit, before anything is judged


def _recent(run: Run) -> Any:
    """Training and held-out losses since the latest edit."""
    epochs, losses = run.history.curve(run.epoch)
    return losses[epochs >= max([0, *(e for e in run.history.edit_epochs[-1:] if e <= run.epoch)])]


def _overfitting(run: Run) -> Remedy | None:
    training, held = run.measures.training.loss or 0, run.measures.held.loss or 0
    curve = _recent(run)[:, 1]
    _, _, earlier, later = (part.mean() for part in np.array_split(curve, 4))
    climbing = later > 1.02 * earlier and held > 1.25 * curve.min() and held > curve.min() + 0.1
    if held > 1.5 * training and climbing and run.settings.l2 < 0.1:
        return {"l2": 0.03 if run.settings.l2 < 0.03 else 0.1}
    return None


def _is_stuck(run: Run) -> bool:
    curve = _recent(run)[:, 0]
    flat = curve[-1] > 0.98 * curve[len(curve) // 2]
    return flat and (run.measures.training.accuracy or 0) < 0.85 - run.settings.noise


def _straight(run: Run) -> Remedy | None:
    settings = run.settings
    linear = not settings.hidden or settings.activation == "linear"
    patternless = settings.weather == "scattered" and not run.reports.source
    if linear and set(settings.features) <= {"x1", "x2"} and not patternless and _is_stuck(run):
        return {"h": settings.hidden or (8,), "act": "tanh"}
    return None


def _jumpy(run: Run) -> Remedy | None:
    curve, settings = _recent(run)[-40:, 0], run.settings
    if (
        np.diff(curve).clip(0).mean() > max(0.02, 0.08 * curve.mean())
        and settings.optimizer != "adadelta"
    ):
        return {"lr": max(FIELDS["lr"].stops[0], float(f"{settings.rate / 10:.6g}"))}
    return None


def _dead(run: Run) -> Remedy | None:
    dead = len(dead_neurons(run.learner))
    return {"act": "leaky"} if dead >= max(3, 0.4 * sum(run.settings.hidden)) else None


def _vanishing(run: Run) -> Remedy | None:
    settings, start = run.settings, run.learner.twin()
    if len(settings.hidden) < 3 or run.epoch < 200 or not _is_stuck(run):
        return None
    start.restore(run.history.checkpoints[0])
    before, now = start.net.weights[0, :BIAS], run.net.weights[0, :BIAS]
    shrunk = before * (
        np.vdot(before, now) / max(float(np.vdot(before, before)), 1e-12)
    )  # by L2 alone
    if np.linalg.norm(now - shrunk) > 0.02 * np.linalg.norm(before):
        return None
    return (
        {"act": "tanh"}
        if settings.activation == "sigmoid"
        else None
        if settings.optimizer == "adam"
        else {"opt": "adam"}
    )


SYMPTOMS: dict[str, Callable[[Run], Remedy | None]] = {
    "jumpy": _jumpy,
    "dead": _dead,
    "straight": _straight,
    "vanishing": _vanishing,
    "overfitting": _overfitting,
}


def advise(run: Run) -> tuple[str, Remedy] | None:
    samples = len(_recent(run))
    if not run.can_train or run.diverged or samples < 8 or samples * run.history.stride < _SETTLED:
        return None
    return next(((name, remedy) for name, test in SYMPTOMS.items() if (remedy := test(run))), None)
